#include "geometry/free_space.hpp"

#include <numbers>
#include <polyclipping/clipper.hpp>

namespace plumb {
namespace {

/// Clipper's whole numbers: hundredths of a millimetre from a point nearby, with which it needs only 64 bits.
class PlanLattice {
public:
    static constexpr double steps_a_metre = 1e5;

    explicit PlanLattice(const Vec2& near) : origin_(glm::round(near)) {}

    [[nodiscard]] ClipperLib::IntPoint point(const Vec2& at) const {
        const Vec2 steps = (at - origin_) * steps_a_metre;
        return {static_cast<ClipperLib::cInt>(steps.x), static_cast<ClipperLib::cInt>(steps.y)};
    }
    [[nodiscard]] ClipperLib::Path path(const Ring& corners) const {
        ClipperLib::Path made;
        made.reserve(corners.size());
        for (const Vec2& corner : corners) made.push_back(point(corner));
        return made;
    }
    [[nodiscard]] Ring ring(const ClipperLib::Path& corners) const {
        Ring made;
        made.reserve(corners.size());
        for (const ClipperLib::IntPoint& corner : corners)
            made.push_back(origin_ + Vec2(corner.X, corner.Y) / steps_a_metre);
        return made;
    }
    [[nodiscard]] std::vector<PlanPatch> patches(const ClipperLib::PolyTree& tree) const {
        std::vector<PlanPatch> made;
        for (const ClipperLib::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
            if (node->IsHole()) continue;
            PlanPatch& patch = made.emplace_back();
            patch.rings.push_back(ring(node->Contour));
            patch.rect = rect_of(patch.rings[0]);
            for (const ClipperLib::PolyNode* hole : node->Childs) patch.rings.push_back(ring(hole->Contour));
        }
        return made;
    }

private:
    Vec2 origin_;
};

/// A convex figure grown by `radius`, with chords or tangents for the arcs round its corners.
void grow_figure(const Ring& figure, double radius, GrownCorners corners, const PlanLattice& lattice,
                 ClipperLib::Path& path) {
    static const double cosine = std::cos(std::numbers::pi / 8);
    static const double sine = std::sin(std::numbers::pi / 8);
    constexpr double hair = 1e-6;
    const auto outward = [&](std::size_t edge) {
        return -front_of(glm::normalize(figure[(edge + 1) % figure.size()] - figure[edge]));
    };
    path.clear();
    Vec2 way = outward(figure.size() - 1);
    for (std::size_t corner = 0; corner < figure.size(); ++corner) {
        const Vec2 last = outward(corner);
        if (corners == GrownCorners::mitred) {
            const auto turn_to = [&](const Vec2& next) {
                path.push_back(
                    lattice.point(figure[corner] + (way + next) * (radius / (1 + glm::dot(way, next)))));
                way = next;
            };
            if (glm::dot(way, last) < -hair) turn_to(front_of(way));
            turn_to(last);
            continue;
        }
        path.push_back(lattice.point(figure[corner] + way * radius));
        while (glm::dot(way, last) < cosine - hair) {
            way = way * cosine + front_of(way) * sine;
            path.push_back(lattice.point(figure[corner] + way * radius));
        }
        way = last;
        path.push_back(lattice.point(figure[corner] + way * radius));
    }
}

/// Joined by halves, heaped figures hardly cross each other.
ClipperLib::Paths join_by_halves(std::span<const Ring> figures, const PlanLattice& lattice) {
    constexpr std::size_t few = 8;
    ClipperLib::Clipper clipper;
    if (figures.size() <= few) {
        for (const Ring& figure : figures) clipper.AddPath(lattice.path(figure), ClipperLib::ptSubject, true);
    } else {
        for (const auto half : {figures.first(figures.size() / 2), figures.subspan(figures.size() / 2)})
            clipper.AddPaths(join_by_halves(half, lattice), ClipperLib::ptSubject, true);
    }
    ClipperLib::Paths joined;
    clipper.Execute(ClipperLib::ctUnion, joined, ClipperLib::pftNonZero);
    return joined;
}

}  // namespace

bool PlanPatch::holds(const Vec2& point) const {
    const auto is_round_it = [&](const Ring& ring) { return encloses(ring, point); };
    return meet(rect, {point, point}) && is_round_it(rings[0]) &&
           std::none_of(rings.begin() + 1, rings.end(), is_round_it);
}

double PlanPatch::distance_to(const Vec2& point) const {
    double least = holds(point) ? 0 : infinity;
    for (const Ring& ring : rings)
        least = std::min(least, glm::distance(point, nearest_on_ring(point, ring)));
    return least;
}

Vec2 PlanPatch::inner_point() const {
    // No share is round, so that the line runs along no edge.
    Vec2 best = rings[0][0];
    double widest = 0;
    for (const double share : {0.4987, 0.2513, 0.7519}) {
        const double z = glm::mix(rect.min.y, rect.max.y, share);
        const Vec2 from(rect.min.x, z);
        const Vec2 to(rect.max.x, z);
        for (const Interval& stretch : stretches_of(from, to)) {
            if (stretch.length() <= widest) continue;
            widest = stretch.length();
            best = glm::mix(from, to, (stretch.low + stretch.high) / 2);
        }
    }
    return best;
}

std::vector<Interval> PlanPatch::stretches_of(const Vec2& from, const Vec2& to) const {
    if (!meet(rect, {glm::min(from, to), glm::max(from, to)})) return {};
    const Vec2 step = to - from;
    std::vector<double> crossings;
    for (const Ring& ring : rings) {
        Vec2 last = ring.back() - from;
        for (const Vec2& corner : ring) {
            const Vec2 next = corner - from;
            const double before = cross(step, last);
            const double after = cross(step, next);
            if ((before < 0) != (after < 0))
                crossings.push_back(glm::dot(glm::mix(last, next, before / (before - after)), step) /
                                    glm::dot(step, step));
            last = next;
        }
    }
    std::sort(crossings.begin(), crossings.end());
    std::vector<Interval> stretches;
    for (std::size_t entry = 0; entry + 1 < crossings.size(); entry += 2) {
        const Interval stretch = common_part(Interval{crossings[entry], crossings[entry + 1]}, {0, 1});
        if (!stretch.empty()) stretches.push_back(stretch);
    }
    return stretches;
}

std::vector<PlanPatch> free_patches(std::span<const Ring> domain, std::span<const Ring* const> obstacles,
                                    double radius, GrownCorners corners) {
    if (domain.empty()) return {};
    const PlanLattice lattice(domain[0][0]);
    ClipperLib::Clipper clipper;
    for (const Ring& ring : domain) clipper.AddPath(lattice.path(ring), ClipperLib::ptSubject, true);
    ClipperLib::Path path;
    for (const Ring* obstacle : obstacles) {
        grow_figure(*obstacle, radius, corners, lattice, path);
        clipper.AddPath(path, ClipperLib::ptClip, true);
    }
    ClipperLib::PolyTree tree;
    clipper.Execute(ClipperLib::ctDifference, tree, ClipperLib::pftPositive, ClipperLib::pftNonZero);
    return lattice.patches(tree);
}

std::vector<Ring> covered_from(std::span<const PlanPatch* const> patches, double radius,
                               const Ring& outline) {
    constexpr double arc_error = 0.002;
    const PlanLattice lattice(outline[0]);
    ClipperLib::ClipperOffset offset(2, arc_error * PlanLattice::steps_a_metre);
    for (const PlanPatch* patch : patches) {
        for (const Ring& ring : patch->rings)
            offset.AddPath(lattice.path(ring), ClipperLib::jtRound, ClipperLib::etClosedPolygon);
    }
    ClipperLib::Paths paths;
    offset.Execute(paths, radius * PlanLattice::steps_a_metre);
    ClipperLib::Clipper clipper;
    clipper.AddPaths(paths, ClipperLib::ptSubject, true);
    clipper.AddPath(lattice.path(outline), ClipperLib::ptClip, true);
    ClipperLib::Paths within;
    clipper.Execute(ClipperLib::ctIntersection, within, ClipperLib::pftNonZero);
    std::vector<Ring> rings;
    for (const ClipperLib::Path& path : within) rings.push_back(lattice.ring(path));
    return rings;
}

std::vector<PlanPatch> joined_figures(std::span<const Ring> figures) {
    constexpr double fine_enough = 0.0005;
    if (figures.empty()) return {};
    const PlanLattice lattice(figures[0][0]);
    ClipperLib::Paths joined = join_by_halves(figures, lattice);
    ClipperLib::CleanPolygons(joined, fine_enough * PlanLattice::steps_a_metre);
    ClipperLib::Clipper clipper;
    clipper.AddPaths(joined, ClipperLib::ptSubject, true);
    ClipperLib::PolyTree tree;
    clipper.Execute(ClipperLib::ctUnion, tree, ClipperLib::pftNonZero);
    return lattice.patches(tree);
}

std::array<Vec2, 2> gap_between(const Ring& a, const Ring& b) {
    constexpr double tie = 1e-6;
    // Of the shortest segments, the first that was found and the one farthest from it.
    std::array<Vec2, 2> first{Vec2(0), Vec2(0)};
    std::array<Vec2, 2> last = first;
    double least = infinity;
    const auto consider = [&](const Vec2& on_a, const Vec2& on_b) {
        const double length = glm::distance(on_a, on_b);
        if (length < least - tie) {
            least = length;
            first = last = {on_a, on_b};
        } else if (length < least + tie && glm::distance(on_a, first[0]) > glm::distance(last[0], first[0])) {
            last = {on_a, on_b};
        }
    };
    for (const Vec2& corner : a) consider(corner, nearest_on_ring(corner, b));
    for (const Vec2& corner : b) consider(nearest_on_ring(corner, a), corner);
    // They are apart only if that segment's direction separates them.
    const Vec2 across = first[1] - first[0];
    const bool are_apart =
        std::all_of(a.begin(), a.end(), [&](const Vec2& p) { return glm::dot(p - first[1], across) < 0; }) &&
        std::all_of(b.begin(), b.end(), [&](const Vec2& p) { return glm::dot(p - first[0], across) > 0; });
    if (!are_apart) return {first[0], first[0]};
    return {(first[0] + last[0]) / 2.0, (first[1] + last[1]) / 2.0};
}

}  // namespace plumb
