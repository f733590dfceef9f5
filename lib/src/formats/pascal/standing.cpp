#include "formats/pascal/standing.hpp"

#include "base/limits.hpp"
#include "geometry/tolerances.hpp"
#include "index/wall_support.hpp"
#include "scene/names.hpp"
#include "scene/pose.hpp"

namespace plumb::pascal {
namespace {

/// The rectangle that an item takes in the plan, drawn in by `inset`.
Quad plan_of_item(const Item& item, double inset) {
    Bounds mesh_bounds;
    if (item.mesh && !item.box_margin) {
        for (const Vec3& vertex : item.mesh->geometry.vertices) extend(mesh_bounds, vertex);
    }
    return footprint_of(standing_bounds(item, mesh_bounds), in_plan(item.position),
                        plan_heading(item.rotation, rotation_matrix(item.rotation)), inset);
}

bool can_be_placed(const Item& item) {
    return largest(glm::abs(item.position)) <= limits::coordinate && (item.mesh || item.dimensions);
}

}  // namespace

LevelGround::LevelGround(const Draft& draft, const LevelDraft& level)
    : is_at_site_height_(std::abs(level.level.elevation.value_or(0)) < tolerances::slab_edge) {
    if (is_at_site_height_ && draft.terrain) field_ = &draft.terrain->field;
    if (level.building == no_node) return;
    const BuildingDraft& building = draft.buildings[draft.graph[level.building].slot];
    building_ = {building.position, rotation_about_y(building.yaw)};
}

double LevelGround::height_at(const Vec2& point) const {
    return field_ != nullptr ? field_->height_at(in_plan(building_.point(at_height(point, 0)))) : 0;
}

int LevelGround::parts_in(double length) const {
    constexpr double parts_a_cell = 8;
    return field_ != nullptr ? static_cast<int>(std::clamp(
                                   std::ceil(length / field_->spacing() * parts_a_cell), 1.0, 4096.0))
                             : 1;
}

bool stand_item(const Draft& draft, const LevelSlabs& slabs, const LevelGround& ground, std::uint32_t slot,
                Item& item) {
    if (largest(glm::abs(item.position)) > limits::coordinate) return false;
    const auto own = draft.footprints.find(slot);
    if (own != draft.footprints.end() && item.support_slab.empty()) {
        const Frame frame{item.position, rotation_matrix(item.rotation)};
        std::vector<Quad> footprints = own->second;
        for (Quad& footprint : footprints) {
            for (Vec2& corner : footprint) corner = in_plan(frame.point(at_height(corner, 0)));
        }
        const Slab* lifter = slabs.lifter_of(footprints);
        item.support_slab = lifter != nullptr ? std::string_view(lifter->id) : ground_id;
    }
    if (!ground.is_sculpted() || draft.never_lifted.contains(slot)) return false;
    if (item.support_slab != ground_id) {
        if (!item.support_slab.empty() || !can_be_placed(item)) return false;
        const Quad footprint = plan_of_item(item, tolerances::footprint_inset);
        if (slabs.lifter_of({&footprint, 1}) != nullptr) return false;
    }
    const auto start = draft.fence_starts.find(slot);
    const bool rests = item.position.y <= resting_gap;
    item.position.y +=
        ground.height_at(start != draft.fence_starts.end() ? start->second : in_plan(item.position));
    return rests;
}

std::vector<WallStep> steps_under(const Wall& wall, const LevelSlabs& slabs, const LevelGround& ground,
                                  bool fills) {
    const CentreLine line = centre_line_of(wall);
    std::vector<WallStep> steps;
    const auto add = [&](const Interval& share, double depth) {
        if (depth > tolerances::slab_edge && share.length() * line.length() > tolerances::wall_joint)
            steps.push_back({share.low * line.length(), share.high * line.length(), depth});
    };
    double base = wall.support_offset;
    if (wall.support_slab != ground_id && !slabs.is_empty()) {
        const WallSupport support = slabs.support_of(wall);
        if (const std::optional<WallSupport::Slab> carrier = support.elect(wall.support_slab)) {
            base += carrier->elevation;
            for (const WallSupport::Stretch& stretch : support.stretches())
                add(stretch.share,
                    carrier->elevation - stretch.elevation.value_or(ground.height_at(wall.start)));
        }
    }
    const int parts = fills && ground.is_sculpted() ? ground.parts_in(line.length()) : 0;
    for (int part = 0; part < parts; ++part) {
        const Interval share{static_cast<double>(part) / parts, (part + 1.0) / parts};
        double lowest = infinity;
        for (const Vec2& corner :
             line.strip({share.low * line.length(), share.high * line.length()}, wall.thickness / 2))
            lowest = std::min(lowest, ground.height_at(corner));
        add(share, base - lowest);
    }
    return steps;
}

void add_slab_sides(const SlabTraits& traits, const LevelGround& ground, Slab& slab) {
    if (traits.is_recessed && traits.rim > slab.elevation) slab.rim = traits.rim;
    if (traits.is_recessed || !traits.fills_to_terrain || !ground.is_at_site_height()) return;
    double lowest = infinity;
    for (std::size_t i = 0; i < slab.polygon.size(); ++i) {
        const Vec2 edge = slab.polygon[(i + 1) % slab.polygon.size()] - slab.polygon[i];
        const int parts = ground.parts_in(glm::length(edge));
        for (int part = 0; part < parts; ++part)
            lowest = std::min(lowest,
                              ground.height_at(slab.polygon[i] + edge * (static_cast<double>(part) / parts)));
    }
    if (lowest < slab.elevation - slab.thickness - tolerances::slab_edge) slab.skirt = lowest;
}

void mount_by_walls(Draft& draft, const LevelDraft& level) {
    constexpr double near_a_wall = 0.05;
    std::vector<std::uint32_t> hung;
    std::copy_if(level.floor_items.begin(), level.floor_items.end(), std::back_inserter(hung),
                 [&](std::uint32_t slot) {
                     const Item& item = draft.scene.items[slot];
                     return (item.kind == Kind::shelf || item.kind == Kind::cabinet ||
                             draft.wall_hung.contains(slot)) &&
                            can_be_placed(item);
                 });
    if (hung.empty()) return;
    std::vector<Prism> strips;
    for (const std::uint32_t slot : level.walls) {
        const Wall& wall = draft.scene.walls[slot];
        const CentreLine line = centre_line_of(wall);
        const int steps = line.steps(wall.thickness / 2);
        for (int step = 0; step < steps; ++step) {
            strips.push_back({line.strip({line.length() * step / steps, line.length() * (step + 1) / steps},
                                         wall.thickness / 2),
                              {0, wall.height ? *wall.height + wall.support_offset
                                              : wall.top.value_or(level.level.height)}});
        }
    }
    const PrismSet walls(std::move(strips));
    for (const std::uint32_t slot : hung) {
        Item& item = draft.scene.items[slot];
        const Quad plan = plan_of_item(item, 0);
        const double reach = near_a_wall + tolerances::threshold_slack;
        if (walls.any_near(grown(rect_of(plan), reach), [&](const Prism& wall) {
                return item.position.y <= wall.heights.high && quads_meet(wall.base, plan, reach);
            }))
            draft.add_tag(item, mounted_tag);
    }
}

}  // namespace plumb::pascal
