#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "index/triangles/checked_mesh.hpp"
#include "index/triangles/large_array.hpp"

/// The BVH as rays walk it: eight boxes a node and eight triangles a leaf, in rows that one vector can load.
namespace plumb::mesh_index {

inline constexpr std::size_t tree_width = 8;

/// No path from the root has more nodes than this.
inline constexpr unsigned deepest_tree = 64;

/// What a node's slot, or an entry of a ray's stack, leads to.
class Link {
public:
    enum Kind : std::uint8_t { node, leaf, nothing };

    Link() = default;
    constexpr Link(Kind kind, std::size_t index) : bits_(static_cast<std::uint32_t>(index) << 2U | kind) {}
    [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(bits_ & 3U); }
    [[nodiscard]] constexpr std::size_t index() const { return bits_ >> 2U; }

private:
    std::uint32_t bits_;
};

inline constexpr Link no_link{Link::nothing, 0};

struct alignas(64) WideNode {
    /// The children's bounds, rounded outward: low X, high X, low Y, and so on. An unused slot is inside out.
    std::array<std::array<float, tree_width>, 6> planes;
    std::array<Link, tree_width> children;
};

/// Triangles with their corners rounded to a lattice: good enough to rule out nearly all that a ray misses.
struct alignas(64) WideLeaf {
    static constexpr float last_step = 65535;
    static constexpr std::int32_t unused = -1;

    std::array<std::array<std::array<std::uint16_t, tree_width>, 3>, 3> steps;  ///< By axis, then corner.
    std::array<float, 3> corner;                                                ///< Of the lattice.
    float steps_per_unit;
    std::array<std::int32_t, tree_width> triangles;
};

/// The tree's coordinates: from the thick of the mesh and within 1 of it, so floats lose as little as they
/// can.
struct TreeFrame {
    Vec3 centre{0};
    double scale = 1;

    [[nodiscard]] Vec3 local(const Vec3& point) const { return (point - centre) * scale; }
};

struct WideTree {
    TreeFrame frame;
    Link root = no_link;
    LargeArray<WideNode> nodes;
    LargeArray<WideLeaf> leaves;
};

/// Built on all threads, and the same to the byte on any number of them.
WideTree build_wide_tree(const CheckedMesh& mesh);

}  // namespace plumb::mesh_index
