#include "formats/godot/curve.hpp"

#include <glm/gtc/quaternion.hpp>

#include "geometry/triangle.hpp"

namespace plumb {
namespace {

/// The engine's own margins, for lengths and for cosines.
constexpr double godot_nearly_zero = 1e-5;
constexpr double godot_nearly_one = 0.999;

bool godot_takes_as_equal(const Vec3& a, const Vec3& b) {
    return largest(glm::abs(a - b) / glm::max(glm::abs(a), 1.0)) < godot_nearly_zero;
}

/// None if `axis` is 0.
Mat3 turn_about_unit(const Vec3& axis, double angle) {
    return axis == Vec3(0) ? Mat3(1) : glm::mat3_cast(glm::angleAxis(angle, axis));
}

double angle_between_units(const Vec3& a, const Vec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// What is left of a posture under a PathFollow3D's `rotation_mode`.
Mat3 locked_posture(const Mat3& posture, std::int64_t mode) {
    enum Mode : std::uint8_t { yaw_only = 1, yaw_and_pitch = 2, oriented = 4 };
    const Vec3& back = posture[2];
    if (mode == oriented) return godot_looking_at(-back, {0, 1, 0});
    if (mode != yaw_only && mode != yaw_and_pitch) return posture;
    const double level = glm::length(in_plan(back));
    const Mat3 yaw = rotation_about_y(level > godot_nearly_zero ? std::atan2(back.x, back.z)
                                                                : std::atan2(-posture[0].z, posture[0].x));
    return mode == yaw_only ? yaw : yaw * turn_about_unit({1, 0, 0}, std::atan2(-back.y, level));
}

}  // namespace

/// A cubic Bézier curve from one control point to the next.
struct GodotCurve::Span {
    std::array<Vec3, 4> points;
    std::array<double, 2> tilts;

    [[nodiscard]] Vec3 point_at(double t) const {
        const double s = 1 - t;
        return points[0] * (s * s * s) + points[1] * (3 * s * s * t) + points[2] * (3 * s * t * t) +
               points[3] * (t * t * t);
    }
    [[nodiscard]] Vec3 forward_at(double t) const {
        const auto& [start, leaving, arriving, end] = points;
        // An end with no handle has no derivative.
        const bool has_one_handle = godot_takes_as_equal(leaving, arriving);
        if (t == 0 && godot_takes_as_equal(leaving, start))
            return unit_or_zero((has_one_handle ? end : arriving) - start);
        if (t == 1 && godot_takes_as_equal(arriving, end))
            return unit_or_zero(end - (has_one_handle ? start : leaving));
        const double s = 1 - t;
        return unit_or_zero((leaving - start) * (s * s) + (arriving - leaving) * (2 * s * t) +
                            (end - arriving) * (t * t));
    }
};

GodotCurve::GodotCurve(const GodotSection& resource, DecodedSize& size)
    : has_up_vectors_(resource["up_vector_enabled"].flag(true)) {
    const GodotValue data = resource["_data"];
    if (!data) return;
    // Each point has its handle in, its handle out and its position.
    const std::vector<double> numbers = data["points"].numbers();
    const std::vector<double> tilts = data["tilts"].numbers();
    if (numbers.size() != 9 * tilts.size())
        data.fail("this curve needs three vectors and a tilt for each point");
    if (std::any_of(numbers.begin(), numbers.end(),
                    [](double n) { return std::abs(n) > limits::coordinate; }))
        data.fail(fmt::format("this curve reaches past the limit of {:.0f} m", limits::coordinate));
    control_points_ = tilts.size();
    if (control_points_ < 2) return;

    const auto vector = [&](std::size_t point, std::size_t which) {
        const std::size_t at = 9 * point + 3 * which;
        return Vec3(numbers[at], numbers[at + 1], numbers[at + 2]);
    };
    const double interval = resource["bake_interval"].number(0.2);
    const std::size_t spans = control_points_ - (resource["closed"].flag(false) ? 0 : 1);
    for (std::size_t from = 0; from < spans; ++from) {
        const std::size_t to = (from + 1) % control_points_;
        const Span span{{vector(from, 2), vector(from, 2) + vector(from, 1), vector(to, 2) + vector(to, 0),
                         vector(to, 2)},
                        {tilts[from], tilts[to]}};
        const std::size_t before = baked_.size();
        if (from == 0) bake_at(span, 0);
        constexpr int most_halvings = 10;
        bake_between(span, 0, 1, most_halvings, interval);
        bake_at(span, 1);
        if (!size.admits(baked_.size() - before, 2 * sizeof(Baked)))
            resource.fail("this curve " + DecodedSize::refusal());
    }
    if (has_up_vectors_ && length() > 0) carry_up_vectors();
}

void GodotCurve::bake_between(const Span& span, double from, double to, int halvings, double interval) {
    if (halvings == 0 || glm::distance(span.point_at(from), span.point_at(to)) <= interval) return;
    const double middle = (from + to) / 2;
    bake_between(span, from, middle, halvings - 1, interval);
    bake_at(span, middle);
    bake_between(span, middle, to, halvings - 1, interval);
}

void GodotCurve::bake_at(const Span& span, double t) {
    Baked next{span.point_at(t), span.forward_at(t), glm::mix(span.tilts[0], span.tilts[1], t)};
    // In single precision: a polygon takes one more step along a length that rounds to just over a whole one.
    if (!baked_.empty()) {
        next.offset = static_cast<float>(baked_.back().offset) +
                      glm::distance(glm::vec3(baked_.back().point), glm::vec3(next.point));
    }
    baked_.push_back(next);
}

/// Dougan, "The parallel transport frame".
void GodotCurve::carry_up_vectors() {
    const Baked& first = baked_.front();
    Mat3 posture = godot_looking_at(
        first.forward, std::abs(first.forward.y) > godot_nearly_one ? Vec3(1, 0, 0) : Vec3(0, 1, 0));
    for (Baked& baked : baked_) {
        const Vec3 square = glm::cross(-posture[2], baked.forward);
        if (glm::length(square) > 1e-12)
            posture =
                turn_about_unit(glm::normalize(square), angle_between_units(-posture[2], baked.forward)) *
                posture;
        baked.up = posture[1];
    }
    const Baked& last = baked_.back();
    if (!godot_takes_as_equal(first.point, last.point) ||
        glm::dot(first.forward, last.forward) < godot_nearly_one)
        return;
    // A loop is twisted evenly, so that its ends agree.
    const double twist = std::copysign(angle_between_units(last.up, first.up),
                                       glm::dot(glm::cross(last.up, first.up), first.forward));
    for (Baked& baked : baked_)
        baked.up = turn_about_unit(baked.forward, twist * baked.offset / length()) * baked.up;
}

GodotCurve::Place GodotCurve::place_of(double offset) const {
    assert(length() > 0);
    offset = std::clamp(offset, 0.0, length());
    const auto after = std::partition_point(baked_.begin() + 1, baked_.end() - 1,
                                            [&](const Baked& baked) { return baked.offset < offset; });
    const double start = (after - 1)->offset;
    return {static_cast<std::size_t>(after - baked_.begin()) - 1,
            after->offset > start ? (offset - start) / (after->offset - start) : 0.5};
}

Vec3 GodotCurve::point_at(double offset, Interpolation interpolation) const {
    const auto [at, t] = place_of(offset);
    const Vec3& from = baked_[at].point;
    const Vec3& to = baked_[at + 1].point;
    if (interpolation == Interpolation::linear) return glm::mix(from, to, t);
    // Catmull-Rom, as a line and how far each end's slope bends it.
    const Vec3 step = to - from;
    const Vec3 leaving = (to - baked_[at == 0 ? 0 : at - 1].point) / 2.0 - step;
    const Vec3 arriving = (baked_[std::min(at + 2, baked_.size() - 1)].point - from) / 2.0 - step;
    return from + step * t + (leaving * (1 - t) - arriving * t) * (t * (1 - t));
}

Mat3 GodotCurve::posture_at(double offset) const {
    const Place place = place_of(offset);
    const auto turn = [&](std::size_t at) {
        return glm::quat_cast(godot_looking_at(baked_[at].forward, baked_[at].up));
    };
    return glm::mat3_cast(
        glm::normalize(glm::slerp(turn(place.before), turn(place.before + 1), place.fraction)));
}

Mat3 GodotCurve::tilt_at(double offset) const {
    const auto [at, t] = place_of(offset);
    return turn_about_unit(-posture_at(offset)[2], glm::mix(baked_[at].tilt, baked_[at + 1].tilt, t));
}

Vec3 GodotCurve::up_at(double offset) const {
    return has_up_vectors_ ? tilt_at(offset) * posture_at(offset)[1] : Vec3(0, 1, 0);
}

Mat3 godot_looking_at(const Vec3& forward, const Vec3& up) {
    if (largest(glm::abs(forward)) < godot_nearly_zero) return Mat3(1);
    const Vec3 back = -glm::normalize(forward);
    Vec3 right = glm::cross(up, back);
    if (largest(glm::abs(right)) < godot_nearly_zero)
        right = glm::cross(up, std::abs(up.x) == smallest(glm::abs(up)) ? Vec3(1, 0, 0) : Vec3(0, 1, 0));
    right = glm::normalize(right);
    return {right, glm::cross(back, right), back};
}

Frame followed_frame(const GodotCurve& curve, const GodotProperties& follower, const Frame& saved) {
    if (curve.length() == 0) return saved;
    const double progress = follower["progress"].number();
    Frame frame{curve.point_at(progress, follower["cubic_interp"].flag(true)
                                             ? GodotCurve::Interpolation::cubic
                                             : GodotCurve::Interpolation::linear)};
    constexpr std::int64_t all_axes = 3;
    if (const std::int64_t mode = follower["rotation_mode"].whole(all_axes); mode != 0) {
        frame.axes = locked_posture(curve.posture_at(progress), mode);
        if (follower["use_model_front"].flag(false))
            frame.axes = {-frame.axes[0], frame.axes[1], -frame.axes[2]};
        if (follower["tilt_enabled"].flag(true)) frame.axes = curve.tilt_at(progress) * frame.axes;
    }
    frame.origin = frame.point({follower["h_offset"].number(), follower["v_offset"].number(), 0});
    const double sign = glm::determinant(saved.axes) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis) frame.axes[axis] *= sign * glm::length(saved.axes[axis]);
    return frame;
}

}  // namespace plumb
