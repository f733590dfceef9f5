#include "solids/mesh/shell_openness.hpp"

#include <algorithm>

#include "geometry/polygon.hpp"

namespace plumb {
namespace {

/// Faces that leave a rim at under 20 degrees to its lid only lie on it.
constexpr double flat_bend = -0.94;

/// A hole in the top is a mouth if it takes this share of the plan. A face that is missing from a flat top
/// may be large, while the neck of a vase is narrow.
double least_mouth(const Hole& hole) {
    constexpr double in_a_flat_side = 0.98;
    constexpr double steep = 0.3;
    return hole.least_bend > in_a_flat_side ? 0.6 : hole.mean_bend < steep ? 0.02 : 0.08;
}
/// A shell has no floor if this share of its plan is missing underneath.
constexpr double least_missing_floor = 1.0 / 3;
/// It is open all round if its sides lack this share of its area. A cube with one side missing lacks a fifth.
constexpr double least_open_sides = 0.25;

Vec2 across_axis(const Vec3& point, int axis) {
    return {point[(axis + 1) % 3], point[(axis + 2) % 3]};
}

Vec3 narrowest_across(const Skin& skin, int axis) {
    Ring points;
    points.reserve(skin.triangles.size() * 3);
    for (const std::uint32_t triangle : skin.triangles) {
        for (const Vec3& corner : corners_of(skin.mesh, triangle))
            points.push_back(across_axis(corner, axis));
    }
    const Vec2 span = narrowest_span(convex_hull(std::move(points)));
    Vec3 lifted{0};
    lifted[(axis + 1) % 3] = span.x;
    lifted[(axis + 2) % 3] = span.y;
    return lifted;
}

ShellOpenness openness_of(const Skin& skin, const Bounds& bounds, std::span<const Hole> holes, int axis,
                          double sign) {
    double plan = 0;
    for (const std::uint32_t triangle : skin.triangles)
        plan += std::abs(area_of(skin.corners(triangle))[axis]) / 2;
    for (const Hole& hole : holes) plan += std::abs(hole.area[axis]) / 2;

    ShellOpenness openness;
    double mouths = 0;
    double missing_floor = 0;
    double open_sides = 0;
    for (const Hole& hole : holes) {
        const bool is_a_fin = !hole.is_a_loop && hole.mean_bend < flat_bend;
        if (is_a_fin) continue;
        const double upward = hole.area[axis] * sign;
        if (upward > glm::length(hole.area) / 2) mouths = std::max(mouths, upward / least_mouth(hole));
        missing_floor += std::max(-upward, 0.0);

        Bounds rim;
        for (const TriangleCorners& corners : hole.lid) {
            open_sides += glm::length(across_axis(area_of(corners), axis));
            extend(rim, corners[0]);
            extend(rim, corners[1]);
        }
        const double height = size_of(rim)[axis];
        const double sill = sign > 0 ? rim.min[axis] - bounds.min[axis] : bounds.max[axis] - rim.max[axis];
        const double upright_area = glm::length(across_axis(hole.area, axis));
        if (sill < height / 4 && upright_area > openness.door_height * openness.door_width)
            std::tie(openness.door_height, openness.door_width) = std::pair(height, upright_area / height);
    }
    openness.is_open = mouths > plan || open_sides > least_open_sides * skin.area;
    openness.has_floor = missing_floor < least_missing_floor * plan;
    return openness;
}

}  // namespace

bool is_a_sheet(const Skin& skin, std::span<const Hole> holes) {
    const auto widest = std::max_element(holes.begin(), holes.end(), [](const Hole& a, const Hole& b) {
        return glm::length(a.area) < glm::length(b.area);
    });
    if (widest == holes.end() || glm::length(widest->area) < skin.area / 4) return false;
    if (widest->mean_bend < flat_bend) return true;
    // Something with a side missing lies to one side of it. Terrain has valleys as well as hills.
    Interval heights{0, 0};
    for (const std::uint32_t triangle : skin.triangles) {
        for (const Vec3& corner : corners_of(skin.mesh, triangle)) {
            const double height = glm::dot(corner - widest->lid[0][2], widest->area);
            heights = {std::min(heights.low, height), std::max(heights.high, height)};
        }
    }
    return std::min(-heights.low, heights.high) > heights.length() / 5;
}

std::vector<ShellOpenness> openness_by_axis(const Skin& skin, const Shell& shell,
                                            std::span<const Hole> holes) {
    std::vector<ShellOpenness> openness;
    for (int axis = 0; axis < 3; ++axis) {
        ShellOpenness up = openness_of(skin, shell.bounds, holes, axis, 1);
        ShellOpenness down = openness_of(skin, shell.bounds, holes, axis, -1);
        const auto may_be_a_room = [&](const ShellOpenness& way) {
            return !way.is_open && (shell.is_wound_inward || !way.has_floor || way.door_height > 0);
        };
        if (may_be_a_room(up) || may_be_a_room(down))
            up.narrowest = down.narrowest = narrowest_across(skin, axis);
        openness.insert(openness.end(), {up, down});
    }
    return openness;
}

bool is_solid(const Shell& shell, const Mat3& axes) {
    assert(shell.openness.empty() || shell.openness.size() == 6);
    if (shell.openness.empty()) return true;
    const Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const Vec3 steepness = glm::abs(Vec3(axes[0].y, axes[1].y, axes[2].y)) / scale;
    const int up = steepness.y == largest(steepness) ? 1 : steepness.z >= steepness.x ? 2 : 0;
    const ShellOpenness& openness =
        shell.openness[static_cast<std::size_t>(up) * 2 + (axes[up].y < 0 ? 1 : 0)];
    if (openness.is_open) return false;

    const Vec3 size = size_of(shell.bounds) * scale;
    const Vec2 plan = across_axis(size, up);
    const bool holds_a_person = size[up] >= tolerances::person_height - tolerances::same_pose &&
                                std::min({plan.x, plan.y, glm::length(axes * openness.narrowest)}) >
                                    tolerances::person_width + tolerances::same_pose;
    const Vec2 stretch = across_axis(scale, up);
    const bool has_a_doorway =
        openness.door_height * scale[up] >= tolerances::doorway_height &&
        openness.door_width * std::max(stretch.x, stretch.y) >= tolerances::doorway_width;
    return !holds_a_person || (!shell.is_wound_inward && openness.has_floor && !has_a_doorway);
}

}  // namespace plumb
