#pragma once

#include <memory>

#include "index/prism_set.hpp"

namespace plumb {

/// An outline less its holes, between two heights, cut up for quick questions about the plan.
/// Every edge belongs to it, a hole's edge too, whichever way the edge runs.
class Region {
public:
    Region() = default;
    Region(const Ring& outline, const std::vector<Ring>& holes, const Interval& heights);

    [[nodiscard]] const PrismSet& solid() const { return solid_; }
    /// Adds a sheet along each edge, `thickness` outward or, if that is negative, inward. Only `with_sides`
    /// has them.
    void add_sides(const Ring& outline, double thickness, const Interval& heights);
    [[nodiscard]] const PrismSet& with_sides() const { return with_sides_ ? *with_sides_ : solid_; }
    /// Around the whole outline.
    [[nodiscard]] Rect rect() const { return in_plan(whole().bounds()); }

    [[nodiscard]] bool covers(const Vec2& point) const;
    [[nodiscard]] bool has_hole_at(const Vec2& point) const;
    /// Whether `figure` meets the outline, holes or not.
    [[nodiscard]] bool outline_meets(const Quad& figure) const;
    /// Whether the rectangle `figure` is wholly inside the outline, holes or not.
    [[nodiscard]] bool outline_holds(const Quad& figure) const;
    /// The stretches of a polyline that lie on the region, joined and in metres along it.
    [[nodiscard]] std::vector<Interval> stretches_of(std::span<const Vec2> line) const;

private:
    struct Holes {
        PrismSet outline;  ///< With the holes filled.
        PrismSet holes;
    };

    [[nodiscard]] const PrismSet& whole() const { return holes_ ? holes_->outline : solid_; }

    PrismSet solid_;
    std::unique_ptr<Holes> holes_;
    std::unique_ptr<PrismSet> with_sides_;
};

}  // namespace plumb
