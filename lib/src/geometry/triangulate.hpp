#pragma once

#include <array>
#include <cstdint>
#include <plumb/geometry.hpp>
#include <span>
#include <vector>

namespace plumb {

/// Appends triangles that cover a face, wound as it is and made of its own `corners`, which index `vertices`.
///
/// The face may be concave, bent, touch itself (a hole joined to the outline by a slit), repeat corners or
/// have corners in line. Fewer than three corners give nothing. Any other face gives at least one triangle
/// and at most two fewer than its corners, even if it has no area or its edges cross.
void triangulate_face(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                      std::vector<std::array<std::uint32_t, 3>>& out);

}  // namespace plumb
