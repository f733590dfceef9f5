#include "world/solids/open_crossings.hpp"

#include "geometry/separating_axes.hpp"
#include "geometry/tolerances.hpp"
#include "world/solids/piece_pairs.hpp"

namespace plumb {
namespace {

/// How far `point` is inside a triangle's sides, whatever its height above it.
double inset_from_sides(const Convex& triangle, const Vec3& point) {
    double inset = infinity;
    for (std::size_t side = 0; side < 3; ++side) {
        inset = std::min(
            inset, glm::dot(point - triangle.corners()[side], glm::normalize(triangle.normals()[side + 1])));
    }
    return inset;
}

}  // namespace

void OpenCrossings::add(const Piece& first, const Piece& second, double depth) {
    if (first.facing == 0) add_departures(first, std::uint64_t{first.triangle} * 2, second);
    if (second.facing == 0) add_departures(second, std::uint64_t{second.triangle} * 2 + 1, first);

    constexpr double fine = 8;  // Tolerances across: larger triangles that cross do so deeply somewhere.
    constexpr std::size_t most_normals = 8;
    if (first.facing != 0 || second.facing != 0 || depth <= tolerances::threshold_slack ||
        fine_normals_.size() >= most_normals)
        return;
    const double first_size = largest(size_of(first.shape.bounds()));
    const double second_size = largest(size_of(second.shape.bounds()));
    if (std::min(first_size, second_size) > fine * tolerance_) return;
    fine_normals_.insert(fine_normals_.end(), {first.shape.normals()[0], second.shape.normals()[0]});
    fine_crossing_ = (first_size < second_size ? first : second).shape.middle();
}

void OpenCrossings::add_departures(const Piece& sheet, std::uint64_t key, const Piece& other) {
    if (is_null(sheet.shape.normals()[1])) return;
    const Vec3 normal = glm::normalize(sheet.shape.normals()[0]);
    const auto height_of = [&](const Vec3& point) {
        return glm::dot(point - sheet.shape.corners()[0], normal);
    };
    for (const Vec3& corner : other.shape.corners()) {
        if (std::abs(height_of(corner)) > tolerance_ || inset_from_sides(sheet.shape, corner) <= tolerance_)
            continue;
        for (const Vec3& end : other.shape.corners()) {
            const double height = height_of(end);
            if (std::abs(height) <= tolerance_) continue;
            const double part =
                (std::copysign(tolerance_, height) - height_of(corner)) / (height - height_of(corner));
            if (inset_from_sides(sheet.shape, corner + (end - corner) * part) <= tolerance_) continue;
            departures_.push_back({key, {corner.x, corner.y, corner.z}, height > 0});
        }
    }
}

bool OpenCrossings::no_small_move_parts() const {
    std::vector<Vec3> directions{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    directions.insert(directions.end(), fine_normals_.begin(), fine_normals_.end());
    const auto only_touch = [](const Piece& first, const Piece& second) {
        return penetration(first.shape, second.shape, tolerances::rounding).depth <= tolerances::rounding;
    };
    for (const Vec3& direction : directions) {
        if (is_null(direction)) continue;
        for (const double length : {tolerance_, -tolerance_}) {
            if (for_touching_pieces(moved(a_, glm::normalize(direction) * length), b_, only_touch))
                return false;
        }
    }
    return true;
}

std::optional<Vec3> OpenCrossings::find() {
    std::sort(departures_.begin(), departures_.end());
    const auto both_ways = std::adjacent_find(
        departures_.begin(), departures_.end(), [](const Departure& one, const Departure& next) {
            return one.triangle == next.triangle && one.corner == next.corner &&
                   one.goes_in_front != next.goes_in_front;
        });
    if (both_ways != departures_.end())
        return Vec3(both_ways->corner[0], both_ways->corner[1], both_ways->corner[2]);
    if (!fine_normals_.empty() && no_small_move_parts()) return fine_crossing_;
    return std::nullopt;
}

}  // namespace plumb
