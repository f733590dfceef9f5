#include "rules/analyses/clash_figures.hpp"

#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/analyses/moves.hpp"
#include "solids/deepest_point.hpp"
#include "solids/surface.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

/// The shortest way out may be down through the other's base, or through terrain. Nobody means that.
bool leads_underground(const CheckContext& context, const Solid& subject, const Solid& other,
                       const Overlap& overlap) {
    if (overlap.move.y >= -context.tolerance) return false;
    const double over_its_base = subject.bounds.min.y - other.bounds.min.y;
    if (size_of(other.bounds).y > context.gap && over_its_base >= -context.gap &&
        over_its_base + overlap.move.y < -context.tolerance)
        return true;
    const std::optional<SurfacePoint> sheet =
        other.is_mesh() ? nearest_surface(other, overlap.point, Surfaces::sheets, overlap.depth)
                        : std::nullopt;
    return sheet && sheet->facet.front.y > 0 && glm::dot(sheet->facet.front, overlap.move) < 0;
}

/// Whether the subject reaches the middle of a wall, a floor or a roof, and out on both sides of it.
bool cuts_through(const Solid& subject, const PlacedSolid& other, const Vec3& point, double penetration) {
    if (other.kind != Kind::wall && other.kind != Kind::slab && other.kind != Kind::roof) return false;
    const std::optional<SurfacePoint> face = nearest_surface(other.solid, point, Surfaces::outer);
    if (!face) return false;
    const Vec3& front = face->facet.front;
    const double past_it = 2.5 * penetration;
    if (contains(other.solid, face->point - front * past_it)) return false;
    Interval heights = nowhere;
    for_facets_of(subject, [&](const Facet& facet) {
        for (const Vec3& corner : facet.corners) {
            const double height = glm::dot(corner - face->point, front);
            heights = {std::min(heights.low, height), std::max(heights.high, height)};
        }
    });
    return heights.low < -past_it && heights.high > penetration / 2;
}

}  // namespace

void word_clash(const CheckContext& context, const PlacedSolid& subject, const PlacedSolid& other,
                Finding& finding) {
    const std::string length = spoken_length(finding.depth.value_or(0));
    const std::string depth = (finding.exact ? "" : "about ") + length;
    const std::string one = context.label(subject.ref);
    const std::string two = context.label(other.ref);
    std::string advice = !finding.move ? "; no move within its room parts them"
                         : spoken_length(glm::length(*finding.move)) != length
                             ? "; move it " + spoken_move(*finding.move)
                             : "";
    constexpr double far_less = 4;
    const double penetration = finding.penetration.value_or(0);
    if (finding.rule == Rule::graze) {
        finding.message = fmt::format("{} grazes {} by {}, which is within the margin", one, two, depth);
    } else if (share_a_wall(subject, other)) {
        finding.message =
            fmt::format("{} and {} overlap by {} on {}", one, two, depth, context.label({subject.parent}));
    } else if (penetration > context.tolerance && penetration * far_less < finding.depth) {
        finding.message = cuts_through(subject.solid, other, finding.point.value_or(Vec3(0)), penetration)
                              ? fmt::format("{} cuts through {}", one, two)
                              : fmt::format("{} reaches {} into {}", one, spoken_length(penetration), two);
        if (advice.empty()) advice = "; parting them takes a move of " + depth;
    } else {
        finding.message = fmt::format("{} is {} inside {}", one, depth, two);
    }
    finding.message += advice;
}

void describe_clash(const CheckContext& context, const PlacedSolid& subject, const PlacedSolid& other,
                    Figures figures, Finding& finding) {
    const bool is_on_a_wall = share_a_wall(subject, other);
    const bool is_rough =
        figures == Figures::rough && !is_on_a_wall && (subject.solid.is_mesh() || other.solid.is_mesh());
    const std::optional<Overlap> measured =
        is_rough ? std::nullopt : clash_of(context.world, subject, other, context.tolerance);
    const Overlap overlap = measured ? *measured : rough_overlap_of(subject.solid, other.solid);
    finding.depth = overlap.depth;
    finding.exact = overlap.exact;
    finding.point = overlap.point;
    finding.move = overlap.move;
    if (measured)
        finding.penetration =
            is_on_a_wall ? overlap.depth : penetration_of(subject.solid, other.solid, overlap.depth);
    if (!is_on_a_wall && leads_underground(context, subject.solid, other.solid, overlap)) {
        finding.move = measured ? overlap_of(subject.solid, other.solid, context.tolerance, Ways::not_down)
                                      .value_or(overlap)
                                      .move
                                : rough_overlap_of(subject.solid, other.solid, Ways::not_down).move;
    }
    if (!is_on_a_wall) {
        finding.move = move_open_to(context.world, subject, finding.move, [&](const Vec3& move) {
            return !overlaps(moved(subject.solid, move), other.solid, context.tolerance / 100);
        });
    }
    set_evidence(context.world, subject.ref, other.ref,
                 region_between(subject.solid.bounds, other.solid.bounds), finding);
    word_clash(context, subject, other, finding);
}

}  // namespace plumb
