#pragma once

#include <plumb/streams.hpp>

#include "commands/rays/ray_source.hpp"

namespace plumb {

struct RayRun {
    StreamResult timings;
    std::uint64_t count = 0;  ///< Of the rays or points.
};

/// Answers all that `source` has, into `options.output` if there is one, and else into `out`.
RayRun answer_rays(const World& world, RaySource& source, const RayMaker& maker, std::ostream& out,
                   const RayOptions& options);

/// The public `cast_rays` and `find_nearest`, from any input.
RayRun answer_rays(const World& world, ByteInput& input, ProbeKind probe, std::ostream& out,
                   const RayOptions& options = {});

inline ProbeKind probe_for_rays(const RayOptions& options) {
    return options.segments ? ProbeKind::segment : ProbeKind::ray;
}

}  // namespace plumb
