#pragma once

#include <vector>

#include "formats/godot/shapes.hpp"

namespace plumb {

/// A Curve3D, baked as the engine bakes it: into points no further apart than its `bake_interval`. Offsets
/// are metres along those points, and stop at the ends. Only a curve with some length may be sampled.
class GodotCurve {
public:
    enum class Interpolation : std::uint8_t { linear, cubic };

    /// Throws `Error`, with its place, if the resource is malformed or too large.
    GodotCurve(const GodotSection& resource, DecodedSize& size);

    [[nodiscard]] std::size_t control_points() const { return control_points_; }
    [[nodiscard]] double length() const { return baked_.empty() ? 0 : baked_.back().offset; }

    [[nodiscard]] Vec3 point_at(double offset, Interpolation interpolation = Interpolation::linear) const;
    /// With -Z along the curve, and before its tilt.
    [[nodiscard]] Mat3 posture_at(double offset) const;
    /// The turn about the curve that tilts that posture.
    [[nodiscard]] Mat3 tilt_at(double offset) const;
    /// Tilted. It is +Y if the curve has no up vectors.
    [[nodiscard]] Vec3 up_at(double offset) const;

private:
    struct Span;
    struct Baked {
        Vec3 point{0};
        Vec3 forward{0};
        double tilt = 0;
        double offset = 0;
        Vec3 up{0, 1, 0};
    };
    struct Place {
        std::size_t before = 0;
        double fraction = 0;
    };

    void bake_between(const Span& span, double from, double to, int halvings, double interval);
    void bake_at(const Span& span, double t);
    void carry_up_vectors();
    [[nodiscard]] Place place_of(double offset) const;

    std::vector<Baked> baked_;
    std::size_t control_points_ = 0;
    bool has_up_vectors_ = true;
};

/// The rotation that turns -Z along `forward`, with +Y toward `up`. None if `forward` has no length.
Mat3 godot_looking_at(const Vec3& forward, const Vec3& up);

/// Where a PathFollow3D stands in its Path3D's frame: progress, h_offset, v_offset, rotation_mode, tilt,
/// use_model_front. `saved` is its transform in the file, which gives its scale and which an empty curve
/// leaves. The engine wraps `progress` only when it is set in a running scene, so `loop` changes nothing.
Frame followed_frame(const GodotCurve& curve, const GodotProperties& follower, const Frame& saved);

}  // namespace plumb
