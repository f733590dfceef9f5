#pragma once

#include <map>
#include <unordered_map>

#include "formats/labels_pool.hpp"
#include "formats/pascal/graph.hpp"
#include "geometry/frame.hpp"

/// An export on its way to being a scene. Objects go straight into the scene's lists, in their building's
/// frame and with the editor's meanings; what the scene has no field for waits here until the whole graph is
/// known.
namespace plumb::pascal {

/// The `level` of an object that has not been found a place, and will be dropped.
inline constexpr std::uint32_t no_level = 0xffffffff;

/// Tags that the scene's own `allow` entries look for.
inline constexpr std::string_view seat_tag = "pascal:seat";
inline constexpr std::string_view table_tag = "pascal:table";
inline constexpr std::string_view mounted_tag = "pascal:mounted";
inline constexpr std::string_view wall_shelf_tag = "pascal:wall-shelf";

struct BuildingDraft {
    Vec3 position{0};
    double yaw = 0;
};

struct LevelDraft {
    Level level;
    double number = 0;
    double base_elevation = 0;
    bool is_old = false;  ///< It has no height.

    NodeId building = no_node;
    double floor_to_floor = 0;
    std::uint32_t above = no_level;
    std::vector<std::uint32_t> slabs, walls, ceilings;  ///< Slots in the scene.
};

struct SlabTraits {
    bool has_thickness = true;
    bool is_recessed = false;
};

struct StairSegment {
    enum class Joint : std::uint8_t { front, left, right };

    bool is_landing = false;
    Joint joint = Joint::front;  ///< The side of the segment before that it leaves from.
    double width = 1;
    double length = 3;
    double height = 2.5;
    double step_count = 10;
    double thickness = 0.25;
    bool fills_to_floor = true;
    std::uint32_t order = 0;
};

struct StairDraft {
    enum class Form : std::uint8_t { straight, curved, spiral };

    Form form = Form::straight;
    std::vector<StairSegment> segments;
    std::optional<double> total_rise;
    std::string deck_slab;
    double width = 1;
    double step_count = 10;
    double thickness = 0.25;
    double inner_radius = 0.9;
    double sweep = 0;
    bool fills_to_floor = true;
    bool has_centre_column = true;
    std::optional<double> top_landing_depth;
};

struct UnknownDraft {
    std::string kind;
    std::shared_ptr<const Labels> labels;
    Frame frame;                   ///< In its parent's.
    std::optional<Bounds> extent;  ///< In its own frame: a generous guess, if it has a position.
};

struct Draft {
    explicit Draft(Scene& target) : scene(target) {}

    Scene& scene;
    Graph graph;
    LabelsPool labels;

    std::vector<BuildingDraft> buildings;
    std::vector<LevelDraft> level_nodes;  ///< As read.
    std::vector<LevelDraft> levels;       ///< Those that are in the scene, in its order.
    std::vector<SlabTraits> slab_traits;  ///< By slot, as is the next.
    std::vector<bool> ceiling_follows_walls;
    std::vector<Opening> openings;
    std::vector<StairSegment> stair_segments;
    std::vector<UnknownDraft> unknowns;
    std::vector<NodeId> sculpted_sites;

    /// These few are by the slot of their item.
    std::map<std::uint32_t, StairDraft> stairs;
    std::unordered_map<std::uint32_t, std::unordered_map<std::string, Frame>> block_faces;
    std::unordered_map<std::uint32_t, std::string> host_faces;

    /// They count only if their node is in the scene.
    std::multimap<NodeId, Flaw> node_flaws;
    std::array<std::shared_ptr<const Mesh>, 3> unit_columns;
};

}  // namespace plumb::pascal
