#include "geometry/centre_line.hpp"

#include <cassert>

#include "geometry/tolerances.hpp"

namespace plumb {

CentreLine::CentreLine(const Vec2& start, const Vec2& end, double curve_offset)
    : start_(start), end_(end), length_(glm::distance(start, end)) {
    if (length_ == 0) return;
    chord_heading_ = (end - start) / length_;
    if (std::abs(curve_offset) < tolerances::same_pose || length_ < tolerances::wall_joint) return;
    const double radius = length_ * length_ / (8 * curve_offset) + curve_offset / 2;
    turn_ = 4 * std::atan(2 * curve_offset / length_);
    length_ = radius * turn_;
}

Vec2 CentreLine::heading(double along) const {
    if (!is_curved()) return chord_heading_;
    const double angle = (along / length_ - 0.5) * turn_;
    return chord_heading_ * std::cos(angle) + front_of(chord_heading_) * std::sin(angle);
}

Vec2 CentreLine::point(double along, double out) const {
    if (!is_curved())
        return (along == length_ ? end_ : start_ + chord_heading_ * along) + front_of(chord_heading_) * out;
    const double radius = length_ / turn_;
    const Vec2 on_line =
        along == length_ ? end_ : start_ + heading(along / 2) * (2 * radius * std::sin(along / radius / 2));
    return on_line + front_of(heading(along)) * (out / radius > 1 ? radius : out);
}

int CentreLine::steps(double half_width) const {
    if (!is_curved()) return 1;
    // Enough for a half circle 400 m across; beyond that the error grows, not the cost.
    constexpr double most_pairs = 512;
    const double outer_radius = length_ / std::abs(turn_) + half_width;
    const double widest_turn = std::sqrt(8 * tolerances::curve_error / outer_radius);
    // An even count puts a corner at the arc's middle, the one point that the author gave.
    return 2 * static_cast<int>(std::min(std::ceil(std::abs(turn_) / widest_turn / 2), most_pairs));
}

Ring CentreLine::polyline(int steps, double out) const {
    assert(steps > 0);
    Ring points;
    points.reserve(static_cast<std::size_t>(steps) + 1);
    for (int step = 0; step <= steps; ++step)
        points.push_back(point(step == steps ? length_ : length_ * step / steps, out));
    return points;
}

Quad CentreLine::strip(const Interval& along, double half_width) const {
    return {point(along.low, -half_width), point(along.high, -half_width), point(along.high, half_width),
            point(along.low, half_width)};
}

}  // namespace plumb
