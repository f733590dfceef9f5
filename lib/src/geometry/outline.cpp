#include "geometry/outline.hpp"

#include <polyclipping/clipper.hpp>

#include "geometry/trapezoids.hpp"

namespace plumb {
namespace {

/// Clipper works in whole numbers. In nanometres, the coordinate limit is within its range.
constexpr double clipper_steps_a_metre = 1e9;

ClipperLib::Path to_clipper(const Ring& ring, const Vec2& origin) {
    ClipperLib::Path path;
    for (const Vec2& point : ring) {
        const Vec2 steps = (point - origin) * clipper_steps_a_metre;
        path.emplace_back(std::llround(steps.x), std::llround(steps.y));
    }
    // Wound alike, holes that overlap add up instead of cancelling.
    if (signed_area(ring) < 0) ClipperLib::ReversePath(path);
    return path;
}

/// Holes heaped on each other cross a number of times that grows with its square. Joined by halves, they
/// hardly do.
ClipperLib::Paths union_by_halves(std::span<const Ring> holes, const Vec2& origin) {
    if (holes.size() == 1) return {to_clipper(holes[0], origin)};
    ClipperLib::Clipper clipper;
    for (const auto half : {holes.first(holes.size() / 2), holes.subspan(holes.size() / 2)})
        clipper.AddPaths(union_by_halves(half, origin), ClipperLib::ptSubject, true);
    ClipperLib::Paths joined;
    clipper.Execute(ClipperLib::ctUnion, joined, ClipperLib::pftNonZero);
    return joined;
}

bool are_heaped(std::span<const Ring> holes) {
    constexpr double deepest_plain_heap = 3;
    const auto area_of = [](const Rect& rect) {
        return (rect.max.x - rect.min.x) * (rect.max.y - rect.min.y);
    };
    Rect all;
    double summed = 0;
    for (const Ring& hole : holes) {
        all = merged(all, rect_of(hole));
        summed += area_of(rect_of(hole));
    }
    return holes.size() > 1 && summed > deepest_plain_heap * area_of(all);
}

}  // namespace

std::vector<Ring> outline_less_holes(const Ring& outline, std::span<const Ring> holes) {
    if (outline.empty()) return {};
    const Vec2 origin = glm::round(outline.front());
    ClipperLib::Clipper clipper;
    clipper.AddPath(to_clipper(outline, origin), ClipperLib::ptSubject, true);
    if (are_heaped(holes)) {
        clipper.AddPaths(union_by_halves(holes, origin), ClipperLib::ptClip, true);
    } else {
        for (const Ring& hole : holes) clipper.AddPath(to_clipper(hole, origin), ClipperLib::ptClip, true);
    }
    ClipperLib::Paths paths;
    clipper.Execute(ClipperLib::ctDifference, paths, ClipperLib::pftNonZero, ClipperLib::pftNonZero);

    std::vector<Ring> rings;
    for (const ClipperLib::Path& path : paths) {
        Ring& ring = rings.emplace_back();
        for (const ClipperLib::IntPoint& point : path)
            ring.push_back(origin + Vec2(point.X, point.Y) / clipper_steps_a_metre);
    }
    return rings;
}

std::vector<Quad> convex_pieces(const Ring& outline, std::span<const Ring> holes) {
    if (holes.empty() && is_convex_quad(outline)) return {{outline[0], outline[1], outline[2], outline[3]}};
    if (holes.empty()) {
        const Ring ring = without_spikes(outline);
        Trapezoids plain = cut_into_trapezoids({&ring, 1}, AtCrossing::stop);
        if (!plain.crossing) return std::move(plain.pieces);
    }
    return cut_into_trapezoids(outline_less_holes(outline, holes), AtCrossing::go_on).pieces;
}

}  // namespace plumb
