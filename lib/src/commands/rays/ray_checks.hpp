#pragma once

#include <array>
#include <plumb/streams.hpp>
#include <string_view>

namespace plumb {

/// What each row of a run is. A point travels as a ray that starts there, whose direction means nothing.
enum class ProbeKind : std::uint8_t { ray, segment, point };

/// The axes and unit in which a run's numbers are given and answered.
struct GivenAxes {
    UpAxis up = UpAxis::y;
    double scale = 1;

    [[nodiscard]] bool are_ours() const { return up == UpAxis::y && scale == 1; }
    [[nodiscard]] Vec3 turned_in(const Vec3& v) const {
        return up == UpAxis::z ? Vec3(v.x, v.z, 0 - v.y) : v;
    }
    [[nodiscard]] Vec3 turned_out(const Vec3& v) const {
        return up == UpAxis::z ? Vec3(v.x, 0 - v.z, v.y) : v;
    }
};

/// Makes rays of the numbers that a user gave.
class RayMaker {
public:
    /// Two triples, or for a point one, and then the row's own greatest distance.
    using Row = std::array<double, 7>;

    /// Throws `Error`, without a place, unless the options' distances run forward from 0 or more.
    RayMaker(ProbeKind probe, const RayOptions& options);

    [[nodiscard]] ProbeKind probe() const { return probe_; }
    [[nodiscard]] const GivenAxes& axes() const { return axes_; }
    /// In metres.
    [[nodiscard]] double max_distance() const { return max_distance_; }
    /// How many a row must have, and may have.
    [[nodiscard]] std::size_t least_numbers() const { return probe_ == ProbeKind::point ? 3 : 6; }
    [[nodiscard]] std::size_t most_numbers() const { return probe_ == ProbeKind::point ? 3 : 7; }
    /// "ray", "segment" or "point".
    [[nodiscard]] std::string_view noun() const;
    /// Says what a row holds, for a message.
    [[nodiscard]] std::string_view form() const;

    /// Throws `Error`, without a place, if the numbers are bad.
    [[nodiscard]] Ray ray_of(const Row& row) const;
    [[nodiscard]] Ray ray_of(const Vec3& first, const Vec3& second) const {
        return ray_of({first.x, first.y, first.z, second.x, second.y, second.z, infinity});
    }

private:
    [[noreturn]] void refuse_place(const Vec3& place, std::string_view verb) const;

    ProbeKind probe_;
    GivenAxes axes_;
    double min_distance_;
    double max_distance_;
};

}  // namespace plumb
