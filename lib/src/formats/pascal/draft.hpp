#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "formats/labels_pool.hpp"
#include "formats/pascal/cabinets.hpp"
#include "formats/pascal/graph.hpp"
#include "formats/pascal/roof_segment.hpp"
#include "formats/pascal/terrain.hpp"
#include "geometry/polygon.hpp"
#include "scene/pascal_tags.hpp"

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
inline constexpr std::string_view hidden_tag = "pascal:hidden";
inline constexpr std::string_view plant_tag = "pascal:plant";
inline constexpr std::string_view seat_box_tag = "pascal:seat-box";
inline constexpr std::string_view table_box_tag = "pascal:table-box";

/// For a shape that is the real one, or was measured from it.
inline constexpr double measured_margin = 0.02;
/// The editor's items hover a little over what they stand on.
inline constexpr double resting_gap = 0.025;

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
    std::vector<std::uint32_t> slabs, walls, ceilings, floor_items;  ///< Slots in the scene.
};

struct SlabTraits {
    bool has_thickness = true;
    bool is_recessed = false;
    bool grows = true;
    bool fills_to_terrain = false;
    bool is_base_plate = false;
    double rim = 0;  ///< Of a pool, above the level's plane.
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
    double rise = 0;  ///< Once it is settled.
    bool cuts_floors = false;
    double hole_offset = 0;
    std::string from_level, to_level;
};

struct ElevatorDraft {
    Polygon hole;
    std::string from_level, to_level, default_level;
    std::vector<std::string> served_levels;
};

struct RoofDraft {
    std::vector<RoofSegment> segments;
    std::optional<RoofSegment> if_empty;
};

struct TerrainDraft {
    HeightField field;
    NodeId site = no_node;
    Object object;
};

/// What an item says of its model.
struct AssetUse {
    Item item;  ///< As read.
    std::string name;
    std::string slug;
    Frame frame;  ///< Of the model, in the item's before its scale.
    Vec3 declared{1};
    bool is_fence = false;
};

struct UnknownDraft {
    std::string kind;
    std::shared_ptr<const Labels> labels;
    Frame frame;                   ///< In its parent's.
    std::optional<Bounds> extent;  ///< In its own frame: a generous guess, if it has a position.
};

struct Draft {
    explicit Draft(Scene& target) : scene(target) {}

    void add_tag(Object& object, std::string_view tag) {
        Labels own = object.labels ? *object.labels : Labels();
        if (std::find(own.tags.begin(), own.tags.end(), tag) == own.tags.end()) own.tags.emplace_back(tag);
        object.labels = labels.share(own);
    }

    Scene& scene;
    std::string assets;  ///< The folder of models, if there is one.
    Graph graph;
    LabelsPool labels;

    std::vector<BuildingDraft> buildings;
    std::vector<LevelDraft> level_nodes;  ///< As read.
    std::vector<LevelDraft> levels;       ///< Those that are in the scene, in its order.
    std::vector<SlabTraits> slab_traits;  ///< By slot, as are the next two.
    std::vector<bool> ceiling_follows_walls;
    std::vector<bool> wall_fills_to_terrain;
    std::vector<Opening> openings;
    std::vector<RoofSegment> roof_segments;
    std::vector<CabinetPart> cabinets;
    std::vector<StairSegment> stair_segments;
    std::vector<UnknownDraft> unknowns;
    std::optional<TerrainDraft> terrain;
    std::map<NodeId, ElevatorDraft> elevators;
    std::unordered_map<NodeId, AssetUse> asset_uses;
    bool has_floor_openings = false;

    /// These few are by the slot of their item.
    std::map<std::uint32_t, StairDraft> stairs;
    std::map<std::uint32_t, RoofDraft> roofs;
    /// In its own frame, for one whose bounds may take in a slab that it only goes around.
    std::unordered_map<std::uint32_t, std::vector<Quad>> footprints;
    std::unordered_map<std::uint32_t, Vec2> fence_starts;
    std::unordered_set<std::uint32_t> never_lifted, wall_hung;
    std::unordered_map<std::uint32_t, std::unordered_map<std::string, Frame>> block_faces;
    std::unordered_map<std::uint32_t, std::string> host_faces;

    /// They count only if their node is in the scene.
    std::multimap<NodeId, Flaw> node_flaws;
    std::multimap<NodeId, std::string> unfollowed;
    std::array<std::shared_ptr<const Mesh>, 3> unit_columns;
};

}  // namespace plumb::pascal
