#pragma once

#include <vector>

#include "solids/solid.hpp"

namespace plumb {

/// Proof that two solids overlap: no move shorter than `depth` can part them.
struct Witness {
    double depth = 0;
    Vec3 point{0};
    std::vector<Vec3>
        ways_out;  ///< Directions worth trying for the first solid, the likeliest first; of any length.
};

enum class Effort : std::uint8_t {
    any,  ///< Stop at the first proof, and fill in only its depth.
    deepest,
};

/// Looks for proof of an overlap deeper than `tolerance`: two pieces that take a longer move to part, or a
/// point that far inside both solids. Faces that only touch give neither, however snug the fit.
std::optional<Witness> find_witness(const Solid& a, const Solid& b, double tolerance, Effort effort);

}  // namespace plumb
