#include "commands/rays/ray_checks.hpp"

#include <fmt/format.h>

#include <cmath>
#include <plumb/runtime.hpp>

#include "world/queries/ray_search.hpp"

namespace plumb {
namespace {

bool has_only_numbers(const Vec3& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

}  // namespace

RayMaker::RayMaker(ProbeKind probe, const RayOptions& options)
    : probe_(probe),
      axes_{options.up, options.scale},
      min_distance_(options.min_distance * options.scale),
      max_distance_(options.max_distance * options.scale) {
    if (!(options.scale > 0) || std::isinf(options.scale)) throw Error("the scale must be above 0");
    if (!(min_distance_ >= 0 && max_distance_ >= 0))
        throw Error(fmt::format("a {}'s distances cannot be negative", noun()));
    if (min_distance_ > max_distance_) throw Error("a ray's least distance is more than its greatest");
}

std::string_view RayMaker::noun() const {
    static constexpr std::array<std::string_view, 3> nouns{"ray", "segment", "point"};
    return nouns[static_cast<std::size_t>(probe_)];
}

std::string_view RayMaker::form() const {
    static constexpr std::array<std::string_view, 3> forms{
        "a ray is ox,oy,oz,dx,dy,dz and perhaps a greatest distance",
        "a segment is x0,y0,z0,x1,y1,z1 and perhaps a greatest distance", "a point is x,y,z"};
    return forms[static_cast<std::size_t>(probe_)];
}

void RayMaker::refuse_place(const Vec3& place, std::string_view verb) const {
    if (!has_only_numbers(place))
        throw Error(fmt::format("the {} has a coordinate that is not finite", noun()));
    throw Error(fmt::format("the {} {} past the limit of {:.0f} m from the origin", noun(), verb,
                            limits::coordinate));
}

Ray RayMaker::ray_of(const Row& row) const {
    const Vec3 origin = axes_.turned_in({row[0], row[1], row[2]}) * axes_.scale;
    if (!is_within_limits(origin)) refuse_place(origin, probe_ == ProbeKind::point ? "is" : "starts");
    if (probe_ == ProbeKind::point) return {origin};
    if (!(row[6] >= 0))
        throw Error(fmt::format("the {}'s greatest distance is {}", noun(),
                                row[6] < 0 ? "negative" : "not a number"));
    double limit = std::min(max_distance_, row[6] * axes_.scale);
    Vec3 direction = axes_.turned_in({row[3], row[4], row[5]});
    if (probe_ == ProbeKind::segment) {
        const Vec3 end = direction * axes_.scale;
        if (!is_within_limits(end)) refuse_place(end, "ends");
        if (end == origin) return {.origin = origin, .min_distance = 1, .max_distance = 0};
        direction = end - origin;
        limit = std::min(limit, glm::length(direction));
    }
    if (!has_only_numbers(direction)) throw Error("the ray's direction is not finite");
    const double size = largest_part(magnitudes(direction));
    if (size == 0) throw Error("the ray's direction is zero");
    // Its length must survive being squared.
    if (size < 1e-100 || size > 1e100) direction /= size;
    return {origin, direction, min_distance_, limit};
}

}  // namespace plumb
