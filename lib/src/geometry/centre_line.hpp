#pragma once

#include "geometry/polygon.hpp"

namespace plumb {

/// A straight line or a circular arc in the plan. Places on it are metres along it from its start.
class CentreLine {
public:
    /// The arc's middle lies `curve_offset` toward the back of the chord.
    CentreLine(const Vec2& start, const Vec2& end, double curve_offset);

    [[nodiscard]] double length() const { return length_; }
    [[nodiscard]] bool is_curved() const { return turn_ != 0; }
    [[nodiscard]] Vec2 heading(double along) const;
    /// The point `out` metres to the front of the line, never past the arc's centre.
    [[nodiscard]] Vec2 point(double along, double out = 0) const;
    /// Into how many equal straight pieces to cut it, so that faces `half_width` out stay true to the curve.
    [[nodiscard]] int steps(double half_width) const;
    /// The line that runs `out` metres to the front, in `steps` pieces.
    [[nodiscard]] Ring polyline(int steps, double out = 0) const;
    /// The figure between two places, `half_width` to each side.
    [[nodiscard]] Quad strip(const Interval& along, double half_width) const;

private:
    Vec2 start_;
    Vec2 end_;
    Vec2 chord_heading_{1, 0};
    double length_;
    double turn_ = 0;  ///< Radians from the heading at the start to that at the end, toward the front.
};

}  // namespace plumb
