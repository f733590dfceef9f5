#include "solids/ray_crossings.hpp"

#include "geometry/clipping.hpp"

namespace plumb {
namespace {

using mesh_index::MeshView;

Crossing mesh_crossing(const Solid& solid, const MeshView& view, const TriangleHit& hit, const Ray& ray) {
    return {std::max(hit.distance, ray.min_distance),
            view.normal_of(corners_of(solid.mesh->geometry(), hit.triangle)), hit.triangle};
}

/// The normal of the face that a ray starts on and runs along, which clipping the ray does not show.
std::optional<Vec3> face_along(const Solid& from_origin, const Vec3& direction) {
    const bool is_box = from_origin.type == Solid::Type::box;
    for (int axis = is_box ? 0 : 1; axis < (is_box ? 3 : 2); ++axis) {
        const Vec3& normal = from_origin.frame.axes[axis];
        const double from_middle = glm::dot(middle_of(from_origin.bounds), normal);
        const double half = is_box ? from_origin.half[axis] : size_of(from_origin.bounds).y / 2;
        if (std::abs(glm::dot(direction, normal)) <= tolerances::rounding &&
            std::abs(std::abs(from_middle) - half) <= tolerances::rounding)
            return normal;
    }
    return std::nullopt;
}

/// Calls `visit` with the crossings of one unbroken stretch through a solid, until it returns false.
template <class Visit>
bool visit_ends(const LineSpan& span, const Solid& from_origin, const Ray& ray, const Visit& visit) {
    const auto offer = [&](double distance, const Vec3& normal) {
        if (distance < ray.min_distance - tolerances::rounding ||
            distance > ray.max_distance + tolerances::rounding)
            return true;
        return visit(Crossing{
            distance < ray.min_distance + tolerances::rounding ? ray.min_distance : distance, normal});
    };
    if (span.within.low < -tolerances::rounding && span.within.high > tolerances::rounding) {
        const std::optional<Vec3> face = face_along(from_origin, ray.direction);
        if (face && !offer(0, *face)) return false;
    }
    if (!offer(span.within.low, span.entry_normal)) return false;
    return span.within.length() <= 4 * tolerances::rounding || offer(span.within.high, span.exit_normal);
}

template <class Visit>
void visit_convex_crossings(const Solid& solid, const Ray& ray, const Visit& visit) {
    assert(!solid.is_mesh());
    const Solid near = moved(solid, -ray.origin);
    const auto span_of = [&](const Convex& piece) {
        return clip_line(piece, Vec3(0), ray.direction, tolerances::rounding);
    };
    if (solid.type == Solid::Type::box) {
        if (const std::optional<LineSpan> span = span_of({near.frame, near.half}))
            visit_ends(*span, near, ray, visit);
        return;
    }
    std::vector<LineSpan> spans;
    walk_pieces(near, ray.max_distance, RayEntry({Vec3(0), ray.direction, ray.min_distance}),
                [&](const Piece& piece) {
                    if (const std::optional<LineSpan> span = span_of(piece.shape)) spans.push_back(*span);
                });
    std::stable_sort(spans.begin(), spans.end(),
                     [](const LineSpan& a, const LineSpan& b) { return a.within.low < b.within.low; });
    for (std::size_t next = 0; next < spans.size();) {
        LineSpan joined = spans[next++];
        for (; next < spans.size() &&
               spans[next].within.low <= joined.within.high + tolerances::threshold_slack;
             ++next) {
            if (spans[next].within.high <= joined.within.high) continue;
            joined.within.high = spans[next].within.high;
            joined.exit_normal = spans[next].exit_normal;
        }
        if (!visit_ends(joined, near, ray, visit)) return;
    }
}

}  // namespace

std::optional<Crossing> nearest_crossing(const Solid& solid, const Ray& ray) {
    std::optional<Crossing> nearest;
    if (solid.is_mesh()) {
        const MeshView view(solid.frame);
        if (const std::optional<TriangleHit> hit = solid.mesh->ray_index().nearest_hit(view.local(ray)))
            nearest = mesh_crossing(solid, view, *hit, ray);
        return nearest;
    }
    FacePairsList room;
    if (const QuickLook look = quick_look(face_pairs_of(solid, room), ray);
        look.verdict != QuickLook::close_call)
        return is_a_hit(look, ray) ? std::optional(crossing_of(look)) : std::nullopt;
    visit_convex_crossings(solid, ray, [&](const Crossing& crossing) {
        nearest = crossing;
        return false;
    });
    return nearest;
}

std::vector<Crossing> all_crossings(const Solid& solid, const Ray& ray) {
    std::vector<Crossing> crossings;
    if (solid.is_mesh()) {
        const MeshView view(solid.frame);
        for (const TriangleHit& hit : solid.mesh->ray_index().all_hits(view.local(ray)))
            crossings.push_back(mesh_crossing(solid, view, hit, ray));
        return crossings;
    }
    visit_convex_crossings(solid, ray, [&](const Crossing& crossing) {
        crossings.push_back(crossing);
        return true;
    });
    return crossings;
}

}  // namespace plumb
