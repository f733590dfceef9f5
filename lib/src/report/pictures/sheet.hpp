#pragma once

#include <span>
#include <string>

#include "geometry/polygon.hpp"

namespace plumb {

/// Where a stretch of the plan lands on paper. Pictures are written in the sheet's own units, pixels from its
/// top left corner, since viewers compute in floats and would ruin a plan that lies far from the origin.
class Sheet {
public:
    explicit Sheet(const Rect& area);

    [[nodiscard]] Vec2 size() const { return size_; }
    /// Whether it shows no area at all.
    [[nodiscard]] bool is_blank() const { return size_.y <= 1; }
    /// Pixels to a metre.
    [[nodiscard]] double scale() const { return scale_; }
    /// The width of an ordinary line, which is finer on a large plan.
    [[nodiscard]] double pen() const;

    [[nodiscard]] Vec2 at(const Vec2& point) const { return (point - middle_) * scale_ + size_ * 0.5; }
    [[nodiscard]] Rect at(const Rect& rect) const { return {at(rect.min), at(rect.max)}; }

    /// Pixels as text, true to a few millimetres of the plan.
    [[nodiscard]] std::string figure(double pixels) const;
    /// "X Y", for a point of the sheet.
    [[nodiscard]] std::string pair(const Vec2& pixels) const;
    /// SVG path data through points of the plan.
    [[nodiscard]] std::string line(std::span<const Vec2> points) const;
    [[nodiscard]] std::string ring(std::span<const Vec2> points) const;
    [[nodiscard]] std::string rings(std::span<const Ring> outline) const;

private:
    Vec2 middle_{0};
    Vec2 size_{0};
    double scale_ = 1;
    double steps_ = 10;  ///< Figures are rounded to this many in a pixel.
};

}  // namespace plumb
