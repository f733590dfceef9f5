#pragma once

#include <cstdint>
#include <optional>

#include "geometry/polygon.hpp"

namespace plumb {

/// Rings that have been clipped cross only by rounding, so for them the sweep may go on.
enum class AtCrossing : std::uint8_t { stop, go_on };

struct Trapezoids {
    std::vector<Quad> pieces;
    /// Where two edges properly cross, if any do. The pieces are not to be trusted near it.
    std::optional<Vec2> crossing;
};

/// Cuts what the rings enclose by the even-odd rule into trapezoids, about one for each corner.
/// It is one sweep along X, which finds crossings as in Shamos and Hoey, "Geometric intersection problems".
Trapezoids cut_into_trapezoids(std::span<const Ring> rings, AtCrossing at_crossing);

}  // namespace plumb
