#pragma once

#include <cstdint>
#include <plumb/geometry.hpp>
#include <vector>

namespace plumb {

/// Which parts of a mesh enclose a volume. Corners at the same position count as one.
struct Shells {
    static constexpr std::uint32_t open = 0xffffffff;

    struct Shell {
        Bounds bounds;
        double volume = 0;  ///< Negative if, as wound in the file, it mostly faces inward.
    };

    std::vector<Shell> shells;
    std::vector<std::uint32_t> shell_of;  ///< For each triangle: its shell, or `open`.
    std::vector<std::int8_t> facing;      ///< For each triangle: 1 if wound outward, -1 if inward, 0 if open.
    std::vector<std::uint32_t> parts;     ///< One vertex of each connected part, open or closed.
};

Shells find_shells(const TriangleMesh& mesh);

}  // namespace plumb
