#pragma once

#include <map>
#include <optional>
#include <plumb/scene.hpp>
#include <plumb/world.hpp>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plumb {

struct RuleInfo {
    Rule rule;
    Severity severity;             ///< By default.
    std::string_view summary;      ///< One sentence.
    std::string_view explanation;  ///< When it is reported, and what its figures mean.
    std::string_view remedy;
};
/// Every rule, in the order of `Rule`.
std::span<const RuleInfo> rules();
/// The rule called `name`. Throws `Error`, with the nearest name, if there is none.
Rule parse_rule(std::string_view name);

/// A part is a prop, a character, an effect or a palette: where its pieces stand is not judged.
enum class SceneKind : std::uint8_t { level, part };
std::string_view name_of(SceneKind kind);

struct PlayerSettings {
    std::optional<Selector> match;  ///< Its node, by id or name. Without: the one that the scene controls.
    std::optional<double> radius;   ///< Metres. Without these, its collider gives its size.
    std::optional<double> height;
};

struct CheckSettings {
    Distances distances;
    std::optional<double> clearance;  ///< Turns the `clearance` rule on.
    std::set<Rule> off;
    std::map<Rule, Severity> severities;
    std::vector<Allow> allow;   ///< On top of the scene's own.
    std::string level;          ///< If not empty, only findings with an object on this level.
    bool data_warnings = true;  ///< With false, `data` reports only its errors.

    std::optional<Profile> profile;  ///< Without: the scene's own.
    /// Under the game profile, these are scenery and those are props, whatever their size. Scenery wins.
    std::vector<Selector> scenery;
    std::vector<Selector> props;

    double headroom = 2;     ///< The least over a stair's treads.
    double door_drop = 0.3;  ///< The highest step out of a door.

    std::optional<SceneKind> scene_kind;  ///< Without: what the scene shows itself to be.
    PlayerSettings player;

    double route_width = 0.5;  ///< Of a person who must get to every room.
};

/// Why the game profile took something as meant.
enum class Excuse : std::uint8_t { scenery, part, proxy, moves, copies, mounted, aloft, slight, unchecked };
std::string_view name_of(Excuse excuse);

/// Where an object was written, as in `Source`.
struct Location {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t end_line = 0;
    std::uint32_t end_column = 0;
    std::string pointer;  ///< A JSON pointer; empty in an OBJ file.
    std::string path;     ///< The real path of its file, if that is not the scene's own.
    std::string node;     ///< Its path from the root of that file, in a format that has a tree of nodes.
};

/// A safe fix is a short move that starts no other finding. An unsafe one is a longer move, a deletion or a
/// new size.
enum class FixSafety : std::uint8_t { safe, unsafe };
std::string_view name_of(FixSafety safety);

/// Lengths are metres. Each rule fills the figures that the manual lists for it.
struct Finding {
    Rule rule = Rule::data;
    Severity severity = Severity::error;
    std::vector<std::string> ids;  ///< Sorted.
    std::string level;             ///< Of the first id; empty if it has none.
    std::string message;           ///< Holds names as the user wrote them, control characters and all.
    Location location;

    std::optional<Vec3> point;  ///< Where to look, in the world.
    std::optional<double> depth;
    bool exact = true;                 ///< Whether `depth` is the shortest move, or only a move that does.
    std::optional<double> gap;         ///< `floating` and `hanging`: absent if the drop is endless.
    std::optional<std::string> below;  ///< Likewise.
    std::optional<double> overhang;
    std::optional<double> adjusted_y;
    std::optional<double> length;
    std::optional<double> distance;
    std::string kind;       ///< `unchecked`: what the objects are.
    std::size_t count = 0;  ///< `unchecked`: how many.

    std::string subject;  ///< The one of `ids` that should change; empty if there are none.
    Location subject_location;
    std::optional<Vec3> move;           ///< In the world. Applied to the subject, it ends this finding.
    std::optional<double> penetration;  ///< How far under the other's surface the subject reaches.
    std::uint32_t shape = 0;  ///< Under the game profile, the same for copies of one shape; otherwise 0.

    std::string other;               ///< What the subject is in, on, under or in the way of; may be empty.
    std::optional<Bounds> region;    ///< Around the fault, in the world.
    std::vector<std::string> moved;  ///< All that `move` applies to, sorted.
    std::optional<double> area;      ///< Square metres.
    std::optional<FixSafety> fix;    ///< If `fix` has an edit for it.

    /// `no-route`: the floor that is cut off, by the even-odd rule, at the bottom of `region`.
    std::vector<Polygon> outline;
    std::optional<std::array<Vec3, 2>> narrows;  ///< `no-route`: the two ends of `distance`.
};

struct CheckResult {
    std::vector<Finding> findings;  ///< Worst severity first, then by rule, then by ids.
    bool truncated = false;         ///< A search stopped at its limit, so findings may be missing.
    std::map<Kind, std::size_t> counts;
    std::vector<bool> allow_used;  ///< For each entry of `CheckSettings::allow`, whether it excused anything.
    Profile profile = Profile::strict;
    std::map<Excuse, std::size_t> excused;  ///< How many objects were taken as meant, for each reason.
    SceneKind scene_kind = SceneKind::level;
    std::size_t judged = 0;  ///< How many objects had their place or their collider judged.
    std::vector<std::pair<std::string, Excuse>> excused_objects;  ///< By id.
};

/// Runs the rules on all threads. Throws `Error` if the settings name a level that the scene lacks.
CheckResult check(const World& world, const CheckSettings& settings = {});

/// The findings of `check` that name one of `ids`. For items and openings under the strict profile, it looks
/// only at what is near them. Throws `Error` for an id that the world lacks.
CheckResult check_objects(const World& world, std::span<const std::string> ids,
                          const CheckSettings& settings = {});

/// What `check_objects` would say of `item` if it were added, and if `ignore_ids` and what descends from them
/// were gone. Its id must be new.
CheckResult check_placement(const World& world, const Item& item,
                            std::span<const std::string> ignore_ids = {}, const CheckSettings& settings = {});

}  // namespace plumb
