#pragma once

#include "rules/routes/network.hpp"

namespace plumb::routes {

/// What keeps a person from some floor.
struct Bottleneck {
    BodyId subject = no_body;
    BodyId other = no_body;    ///< Across the gap from the subject, if that is another object.
    Line gap;                  ///< At the narrowest point of the widest way. Of no length if it is shut.
    std::optional<Vec3> move;  ///< Of the subject: it opens the way, and neither collides nor blocks a door.
};

/// For `lost`, which are the parts of one group on one level. Nothing if no way leads there however narrow,
/// and taking away no one thing would make one.
std::optional<Bottleneck> bottleneck_before(const RouteNetwork& network, std::span<const Part* const> lost,
                                            double tolerance);

}  // namespace plumb::routes
