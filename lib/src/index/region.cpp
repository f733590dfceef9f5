#include "index/region.hpp"

#include "geometry/outline.hpp"
#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

PrismSet raised(const std::vector<Quad>& pieces, const Interval& heights) {
    std::vector<Prism> prisms;
    prisms.reserve(pieces.size());
    for (const Quad& piece : pieces) prisms.push_back({piece, heights});
    return PrismSet(std::move(prisms));
}

bool any_piece_meets(const PrismSet& set, const Quad& figure, double reach) {
    return set.any_near(grown(rect_of(figure), reach),
                        [&](const Prism& prism) { return quads_meet(prism.base, figure, reach); });
}

std::vector<Interval> stretches_on(const PrismSet& set, std::span<const Vec2> line) {
    std::vector<Interval> stretches;
    double before = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double length = glm::distance(line[i - 1], line[i]);
        set.any_near(grown(rect_of(line.subspan(i - 1, 2)), tolerances::slab_edge), [&](const Prism& prism) {
            const Interval part = part_on(prism.base, line[i - 1], line[i], tolerances::slab_edge);
            if (!part.empty()) stretches.push_back({before + part.low * length, before + part.high * length});
            return false;
        });
        before += length;
    }
    join_intervals(stretches, tolerances::threshold_slack);
    return stretches;
}

}  // namespace

Region::Region(const Ring& outline, const std::vector<Ring>& holes, const Interval& heights)
    : solid_(raised(convex_pieces(outline, holes), heights)) {
    if (holes.empty()) return;
    std::vector<Quad> cut_out;
    for (const Ring& hole : holes) {
        const std::vector<Quad> pieces = convex_pieces(hole, {});
        cut_out.insert(cut_out.end(), pieces.begin(), pieces.end());
    }
    holes_ =
        std::make_unique<Holes>(Holes{raised(convex_pieces(outline, {}), heights), raised(cut_out, heights)});
}

void Region::add_sides(const Ring& outline, double thickness, const Interval& heights) {
    if (heights.length() <= tolerances::rounding) return;
    const Ring ring = without_spikes(outline);
    const double inward = signed_area(ring) > 0 ? -thickness : thickness;
    std::vector<Prism> prisms = with_sides().prisms();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2& next = ring[(i + 1) % ring.size()];
        const Vec2 across = front_of(glm::normalize(next - ring[i])) * inward;
        prisms.push_back({{ring[i], next, next + across, ring[i] + across}, heights});
    }
    with_sides_ = std::make_unique<PrismSet>(std::move(prisms));
}

bool Region::covers(const Vec2& point) const {
    return any_piece_meets(solid_, {point, point, point, point}, tolerances::threshold_slack);
}

bool Region::has_hole_at(const Vec2& point) const {
    return holes_ && any_piece_meets(holes_->holes, {point, point, point, point}, tolerances::rounding) &&
           !covers(point);
}

bool Region::outline_meets(const Quad& figure) const {
    return any_piece_meets(whole(), figure, tolerances::threshold_slack);
}

bool Region::outline_holds(const Quad& figure) const {
    // An outline has no holes, so what lies within a border that is on it is on it too.
    const std::array<Vec2, 5> border{figure[0], figure[1], figure[2], figure[3], figure[0]};
    const double around = 2 * (glm::distance(figure[0], figure[1]) + glm::distance(figure[1], figure[2]));
    return outline_meets(figure) &&
           total_length(stretches_on(whole(), border)) >= around - tolerances::slab_edge;
}

std::vector<Interval> Region::stretches_of(std::span<const Vec2> line) const {
    return stretches_on(solid_, line);
}

}  // namespace plumb
