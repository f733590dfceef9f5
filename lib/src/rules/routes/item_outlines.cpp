#include "rules/routes/item_outlines.hpp"

#include "geometry/free_space.hpp"
#include "geometry/outline.hpp"
#include "geometry/tolerances.hpp"
#include "geometry/trapezoids.hpp"
#include "rules/routes/thresholds.hpp"
#include "solids/surface.hpp"

namespace plumb::routes {
namespace {

/// Appends the corners, in the plan, of the part of a piece that lies between two heights.
void add_corners_between(const Convex& piece, const Interval& band, Ring& points) {
    for (const Vec3& corner : piece.corners()) {
        if (corner.y >= band.low && corner.y <= band.high) points.push_back(in_plan(corner));
    }
    for (const auto [from, to] : piece.edges()) {
        const Vec3& a = piece.corners()[from];
        const Vec3& b = piece.corners()[to];
        for (const double y : {band.low, band.high}) {
            if ((a.y < y) != (b.y < y)) points.push_back(in_plan(a + (b - a) * ((y - a.y) / (b.y - a.y))));
        }
    }
}

/// Each face in the band, seen from above.
std::vector<Ring> faces_between(const Solid& solid, const Interval& band) {
    std::vector<Ring> faces;
    for_pieces_near(solid, at_heights(in_plan(solid.bounds), band.low, band.high), [&](const Piece& piece) {
        Ring corners;
        add_corners_between(piece.shape, band, corners);
        if (corners.empty()) return true;
        // An upright face needs some breadth.
        Ring points;
        points.reserve(4 * corners.size());
        for (const Vec2& corner : corners) {
            for (const Vec2& way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)})
                points.push_back(corner + way * squeeze / 2.0);
        }
        Ring& face = faces.emplace_back(convex_hull(std::move(points)));
        if (signed_area(face) < 0) std::reverse(face.begin(), face.end());
        return true;
    });
    return faces;
}

/// What its faces in the band cover from above, and what they enclose of its inside.
std::vector<Ring> traced_outline(const Item& item, const Solid& solid, const Interval& band) {
    if (!item.is_static && largest(size_of(solid.bounds) * Vec3(1, 0, 1)) <= compact_furniture)
        return {convex_hull(corners_between(solid, band))};
    std::vector<Ring> figures;
    const bool may_hold_people = item.is_static && item.kind != Kind::stair;
    for (PlanPatch& patch : joined_figures(faces_between(solid, band))) {
        const Ring hull = convex_hull(patch.rings[0]);
        const auto is_filled = [&](const Ring& hole) {
            const Vec2 point = PlanPatch{{hole}, rect_of(hole)}.inner_point();
            return !may_hold_people || contains(solid, at_height(point, (band.low + band.high) / 2));
        };
        patch.rings.erase(std::remove_if(patch.rings.begin() + 1, patch.rings.end(), is_filled),
                          patch.rings.end());
        const auto is_on_the_hull = [&](const Vec2& corner) {
            return glm::distance(corner, nearest_on_ring(corner, hull)) < 2 * squeeze;
        };
        const double spare = std::abs(signed_area(hull)) - std::abs(signed_area(patch.rings[0]));
        if (patch.rings.size() == 1 && spare < tolerances::least_tread_area &&
            std::all_of(patch.rings[0].begin(), patch.rings[0].end(), is_on_the_hull)) {
            figures.push_back(hull);
            continue;
        }
        for (const Quad& piece : cut_into_trapezoids(patch.rings, AtCrossing::go_on).pieces)
            figures.emplace_back(piece.begin(), piece.end());
    }
    return figures;
}

}  // namespace

Ring corners_between(const Solid& solid, const Interval& band) {
    Ring points;
    for_pieces_near(solid, solid.bounds, [&](const Piece& piece) {
        add_corners_between(piece.shape, band, points);
        return true;
    });
    return points;
}

const std::vector<Ring>& MeshOutlines::of(BodyId item, const Interval& band) const {
    std::unique_lock lock(mutex_);
    const Lazy<std::vector<Ring>>& outline = known_[{item, band.low, band.high}];
    lock.unlock();
    return outline.get([&] {
        return std::make_unique<std::vector<Ring>>(
            traced_outline(item_of(world_, item), solid_of(world_, {item}), band));
    });
}

}  // namespace plumb::routes
