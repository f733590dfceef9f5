#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <plumb/geometry.hpp>
#include <plumb/runtime.hpp>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// A scene as it was authored: plain data, with the fields and defaults of the native format.
/// Later releases may add fields and enumerators, at the end.
namespace plumb {

enum class Kind : std::uint8_t {
    item,
    wall,
    slab,
    ceiling,
    door,
    window,
    opening,
    block,
    column,
    shelf,
    fence,
    stair,
    spawn,
    roof,
    cabinet,
    duct,
    pipe,
    terrain
};
enum class Severity : std::uint8_t { info, warning, error };
enum class Rule : std::uint8_t {
    collision,
    graze,
    duplicate,
    floating,
    hanging,
    unstable,
    wall_fit,
    ceiling_fit,
    wall_overlap,
    door_blocked,
    clearance,
    data,
    unchecked,
    buried,
    truncated,
    stray,
    headroom,
    door_drop,
    opening_blocked,
    sealed_room,
    unjudged,
    collider_mismatch,
    missing_collider,
    spawn,
    leak,
    z_fighting,
    no_route
};
/// How a scene is judged: all of it to the millimetre, or only its props, as a level designer would.
enum class Profile : std::uint8_t { strict, game };
enum class Attachment : std::uint8_t { none, wall, wall_side, ceiling };
enum class Side : std::uint8_t { front, back };
/// How a door opens. Only `hinged` and `double_leaf` ones sweep the floor.
enum class DoorType : std::uint8_t { unknown, hinged, double_leaf, sliding, pocket, folding };
enum class UpAxis : std::uint8_t { y, z };
enum class HeightsFrom : std::uint8_t { slab, level };

/// The names that files and reports use, such as "wall-side".
std::string_view name_of(Kind kind);
std::string_view name_of(Severity severity);
std::string_view name_of(Rule rule);
std::string_view name_of(Profile profile);
std::string_view name_of(Attachment attachment);
std::string_view name_of(Side side);
std::string_view name_of(UpAxis axis);
std::string_view name_of(HeightsFrom origin);

/// Where an object was written. Lines and columns count from 1, columns in characters; 0 is nowhere.
struct Source {
    static constexpr std::uint32_t no_index = 0xffffffff;  ///< The container's pointer is the object's own.
    static constexpr std::uint32_t by_id = 0xfffffffe;     ///< The object's id is its key in the container.

    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t end_line = 0;
    std::uint32_t end_column = 0;  ///< Just past the last character.
    std::uint32_t container = 0;   ///< Index into `Scene::containers`.
    std::uint32_t index = no_index;
    std::uint32_t file = 0;  ///< Index into `Scene::files`.
};

struct Object;

/// What people say about an object. Objects that say the same may share one.
struct Labels {
    std::string name;
    std::string layer;  ///< Empty: the name of the object's kind.
    std::vector<std::string> tags;
    std::string metadata;  ///< Any JSON value as text, or empty. It is kept and never read.
    /// The instance that the object was taken out of, if any. What selects that selects the object too.
    std::shared_ptr<const Object> holder;
};

struct Object {
    std::string id;
    std::shared_ptr<const Labels> labels;  ///< May be null.
    Source source;
};

struct Level : Object {
    std::optional<double> elevation;  ///< World Y of its plane. Without: the top of the level before, or 0.
    double height = 2.5;
    std::optional<double> ground;  ///< World Y of the ground for this level's objects, if not the scene's.
};

struct LevelObject : Object {
    std::uint32_t level =
        0;  ///< Index into `Scene::levels`. A world puts an item with a parent on its parent's.
};

using Polygon = std::vector<Vec2>;

struct Slab : LevelObject {
    Polygon polygon;
    std::vector<Polygon> holes;
    double elevation = 0.05;      ///< Of its top, above the level's plane.
    double thickness = 0.05;      ///< Downward. 0 is a surface.
    std::optional<double> rim;    ///< A pool's: sides rise from its outline to this, above the level's plane.
    std::optional<double> skirt;  ///< Sides hang from its outline down to this, above the level's plane.
};

struct Ceiling : LevelObject {
    Polygon polygon;
    std::vector<Polygon> holes;
    std::optional<double> height;  ///< Without: the level's height.
    double drop = 0;               ///< How far its surface and its children's frame lie under `height`.
};

struct Opening : Object {
    Kind kind = Kind::door;  ///< `door`, `window` or `opening`.
    double offset = 0;       ///< Along the wall, from its start to the opening's middle.
    double width = 0;
    double height = 0;
    double sill = 0;
    double margin = 0;
    bool hinge_at_end = false;  ///< A door hangs on the jamb nearer the wall's end.
    Side swing = Side::front;   ///< The face that a door opens toward.
    double arch = 0;            ///< How much of its height is a half ellipse.
    /// Of its corners: the top two from the wall's start, and then the bottom two from the wall's end.
    std::array<double, 4> radii{};
    double reveal = 0;                       ///< How much larger the hole is, all round.
    DoorType door_type = DoorType::unknown;  ///< While it is unknown, the hinge and swing are only drawn.
    double depth = 0;  ///< Of its panel, in the middle of the wall and no thicker. 0: the wall's thickness.
};

/// A stretch of a wall, in metres along it, that reaches `depth` under the wall's base.
struct WallStep {
    double from = 0;
    double to = 0;
    double depth = 0;
};

struct Wall : LevelObject {
    Vec2 start{0};
    Vec2 end{0};
    double thickness = 0.1;
    std::optional<double> height;  ///< From its base.
    std::optional<double>
        top;  ///< From the level's plane, if there is no `height`. Without: the level's top.
    double curve_offset = 0;
    std::string support_slab;   ///< A slab's id, "ground" for none, or empty to elect one.
    double support_offset = 0;  ///< Added to its base.
    std::vector<Opening> openings;
    double shift = 0;  ///< How far its body lies to the front of the line from `start` to `end`.
    std::vector<WallStep> steps;
};

/// What a face looks like, as far as telling two faces apart goes.
struct Material {
    std::uint64_t identity = 0;  ///< The same for materials that look the same. 0 is the format's default.
    bool is_opaque = true;
    bool is_textured = false;
};

/// The triangles of a mesh from one on, up to the next surface's first.
struct Surface {
    std::uint32_t first_triangle = 0;
    Material material;
};

struct Mesh {
    TriangleMesh geometry;
    std::vector<std::uint32_t> faces;  ///< For each triangle, its face in the file. Empty: its own index.
    std::string path;                  ///< The absolute path of its file; empty if it lives in the scene.
    std::vector<std::string> inputs;   ///< The other files that it was read from, such as a glTF buffer.
    std::vector<Surface> surfaces;     ///< In order. Empty: all of it has the default material.
};

/// An index into `Scene::nodes`.
enum class NodeId : std::uint32_t { none = 0xffffffff };

enum class NodeKind : std::uint8_t {
    plain,
    static_body,
    kinematic_body,  ///< Animation or a script moves it, and nothing pushes it.
    rigid_body,
    character,
    trigger,  ///< It notices what enters it, and stops nothing.
    shape,    ///< It gives the body that is its parent a collider.
    camera,
    spawn  ///< It marks where the player starts.
};

/// One node of a level's tree, in no engine's terms. Its flags take its ancestors into account.
struct Node {
    std::string name;
    NodeId parent = NodeId::none;
    NodeId owner = NodeId::none;  ///< The root of the file that `source` is in, where it is instanced here.
    Transform local;              ///< In its parent's frame, or the scene's if it `is_top_level`.
    Source source;                ///< Of `local`.
    std::shared_ptr<const Mesh> mesh;  ///< What it draws, or would if it were not hidden. May be null.
    std::shared_ptr<const std::vector<Material>> materials;  ///< If set, one for each surface of `mesh`.
    std::uint32_t collision_layers = 1;  ///< Of a body: a bit for each layer that it is on.
    std::uint32_t collision_mask = 1;    ///< And for each that it meets.
    NodeKind kind = NodeKind::plain;
    bool is_top_level = false;
    bool is_instance = false;  ///< The root of another file.
    bool is_hidden = false;
    bool is_proxy = false;            ///< Its mesh is there for physics or navigation, and is never drawn.
    bool is_level_of_detail = false;  ///< Its mesh is drawn only from afar, in place of another.
    bool moves = false;               ///< By animation or physics.
    bool is_player = false;           ///< The body that the player controls.
    bool is_disabled = false;         ///< A shape that is switched off.
    bool is_frozen = false;           ///< A rigid body that stays where it is.
    bool has_script = false;          ///< Of its own, which may change it and what is under it.
    bool is_generated = false;  ///< A cell of a grid or one of many instances, which no one placed by hand.
    bool has_unknown_shape = false;  ///< It draws or holds something that could not be read.
};

struct Quaternion {
    double x = 0, y = 0, z = 0, w = 1;
};
/// Euler angles in radians (the matrix Rx * Ry * Rz), or a quaternion of any length but 0.
using Rotation = std::variant<Vec3, Quaternion>;

struct Item : LevelObject {
    Vec3 position{0};                  ///< Middle of the box's bottom face, or the mesh's origin.
    std::optional<Vec3> dimensions;    ///< Width, height and depth.
    std::shared_ptr<const Mesh> mesh;  ///< With both, the mesh is the shape.
    Rotation rotation = Vec3{0};
    Vec3 scale{1};
    std::string parent;        ///< An item, wall or ceiling; empty for a floor item.
    std::string support_slab;  ///< A slab's id, "ground" for no lift, or empty to elect one.
    double margin = 0;         ///< How far the shape may exceed the real object.
    double standoff = 0;       ///< For `wall_side`: its distance from the face, negative if sunk in.
    Kind kind = Kind::item;    ///< `item`, or any from `block` on.
    UpAxis mesh_up = UpAxis::y;
    Attachment attach_to = Attachment::none;
    Side side = Side::front;
    bool is_static = false;
    bool collides = true;
    bool recessed = false;  ///< A ceiling item that may rise into what is above.
    /// Slants a mesh after its scale: x gains `shear[0] * y + shear[1] * z`, and y gains `shear[2] * z`.
    Vec3 shear{0};
    /// It is moved by animation or physics, so where it starts is no fault under the game profile.
    bool moves = false;
    /// If set, the mesh is a real model and `dimensions` its declared box, which has this margin. The box
    /// picks its slab, and support is judged by it.
    std::optional<double> box_margin;
    double floor_margin = 0;     ///< Its margin against slabs and ceilings, if more than `margin`.
    double joint_margin = 0;     ///< The same against items that have one too; the smaller counts.
    NodeId node = NodeId::none;  ///< It stands for this node, with all under it that is no other item's.
};

using Cell = std::array<std::int32_t, 3>;

struct Blocks : LevelObject {
    std::vector<Cell> cells;
    double size = 1;
    Vec3 origin{0};
    bool is_static = false;
};

/// An object whose shape is not known.
struct Unchecked : LevelObject {
    std::string kind;
    /// Where it may be, from the level's plane. Nothing that touches this is said to lack support.
    std::optional<Bounds> extent;
    /// If its author can make it readable: why it is not, and how. It is then a warning.
    std::string remedy;
    bool is_extent_guessed =
        false;  ///< Its size is not known, so it may be the ground of a level that has no other.
    NodeId node = NodeId::none;
};

/// A named part of a level's plan, such as a room. It has no solid.
struct Zone : LevelObject {
    Polygon polygon;
};

/// Matches objects by one property. `*` in the pattern stands for any text.
struct Selector {
    enum class Field : std::uint8_t { id, name, tag, layer, kind };
    Field field = Field::id;
    std::string pattern;
};
/// Reads "tag:bush". Throws `Error` if the text is not a selector.
Selector parse_selector(std::string_view text);
std::string to_string(const Selector& selector);

/// Excuses findings: those with an object that `match` selects, or those `between` two selected objects.
struct Allow {
    std::optional<Rule> rule;  ///< Without: every rule but `data`.
    std::optional<Selector> match;
    std::optional<std::array<Selector, 2>> between;
    std::string reason;
};

/// Something wrong with one object as written. After an error the object is left out of the scene.
struct Flaw {
    Severity severity = Severity::error;
    std::string id;                      ///< Empty if it concerns no one object.
    std::optional<std::uint32_t> level;  ///< Index into `Scene::levels`.
    std::string message;                 ///< A whole sentence that names the object.
    Source source;
    std::string cause;  ///< The same for flaws that differ only in their objects. May be empty.
    NodeId node = NodeId::none;
};

/// What a file's project shows of its use.
enum class SceneUse : std::uint8_t {
    level,      ///< Its format holds nothing else.
    unknown,    ///< No other scene instances it.
    instanced,  ///< Another does.
};

/// The form of a file that people write, and that `fix` can therefore edit.
enum class SourceFormat : std::uint8_t { none, native, pascal, godot };

struct Scene {
    std::string path;  ///< As given to `load_scene`.
    std::shared_ptr<const Labels> labels;
    std::optional<double> ground = 0.0;
    HeightsFrom heights_from = HeightsFrom::slab;
    std::vector<Level> levels;
    std::vector<Slab> slabs;
    std::vector<Wall> walls;
    std::vector<Ceiling> ceilings;
    std::vector<Item> items;
    std::vector<Blocks> blocks;
    std::vector<Unchecked> unchecked;
    std::vector<Allow> allow;
    std::vector<Flaw> flaws;
    std::vector<std::string> containers{""};  ///< JSON pointers of what holds the objects.
    bool is_converted = false;  ///< Read from another format, of which a saved copy keeps only the shapes.
    std::vector<std::string> inputs;    ///< The other files that it was read from, apart from its meshes'.
    Profile profile = Profile::strict;  ///< Its format's own, which settings may overrule.
    bool is_ground_guessed = false;     ///< Its file has no ground, so the game profile does without.
    std::vector<Zone> zones;
    std::optional<double> gap;  ///< The drop that counts as resting, unless the settings choose another.
    std::vector<std::string> remarks;  ///< What its reader has to say that is no finding.
    std::vector<Node> nodes;           ///< Depth first, so each is followed by all that is under it.
    /// What physics meets. Each has a `node`, and ids of their own, which an item may share.
    std::vector<Item> colliders;
    std::vector<std::string> files{
        ""};  ///< The real paths of those that nodes are written in; "" is its own.
    SceneUse use = SceneUse::level;
    SourceFormat source_format = SourceFormat::none;
};

}  // namespace plumb
