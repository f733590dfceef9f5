#pragma once

#include <unordered_map>

#include "solids/mesh/edge_rings.hpp"
#include "solids/mesh/shells.hpp"

/// The borders of a mesh that is not closed. A border that runs along another is only a crack or a
/// T-junction, and joins the two. The rest are the rims of holes.
namespace plumb {

struct Hole {
    std::vector<TriangleCorners> lid;  ///< A fan from the middle of its rim, wound like the faces around it.
    Vec3 area{0};                      ///< Of the lid, as a vector along its normal.
    /// The cosine between the lid and the faces along the rim: 1 where a face is missing from a flat side, 0
    /// at the mouth of a tube, and -1 round a flat sheet.
    double mean_bend = 0;
    double least_bend = -1;  ///< The highest of those cosines.
    bool is_a_loop = true;   ///< The rim of a fin is not.
};

struct Border {
    std::vector<Hole> holes;
    std::vector<Shell::Edge> loose_edges;  ///< As in `Shell`.
};

/// For a part whose triangles have all been turned over.
void turn_over(Border& border);

struct OpenParts {
    std::vector<std::uint32_t>
        part_of;  ///< For each triangle that is open, the lowest of its part; else none.
    std::vector<std::uint32_t> sheet_of;                ///< As in `Shells`.
    std::unordered_map<std::uint32_t, Border> borders;  ///< By part.
};

/// `rings` joins the triangles that are open, and `facing` winds them alike.
OpenParts find_open_parts(const TriangleMesh& mesh, const EdgeRings& rings,
                          const std::vector<std::int8_t>& facing, const std::vector<bool>& is_open);

}  // namespace plumb
