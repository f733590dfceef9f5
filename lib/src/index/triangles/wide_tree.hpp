#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "base/function_ref.hpp"
#include "base/large_vector.hpp"
#include "index/float4.hpp"
#include "index/triangles/checked_mesh.hpp"

/// The BVH as rays walk it: eight boxes a node and eight triangles a leaf, in rows that one vector can load.
namespace plumb::mesh_index {

inline constexpr std::size_t tree_width = 8;

/// No path from the root has more nodes than this.
inline constexpr unsigned deepest_tree = 64;

/// What a node's slot, or an entry of a ray's stack, leads to.
class Link {
public:
    enum Kind : std::uint8_t { node, leaf, nothing, whole };

    Link() = default;
    constexpr Link(Kind kind, std::size_t index) : bits_(static_cast<std::uint32_t>(index) << 2U | kind) {}
    [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(bits_ & 3U); }
    [[nodiscard]] constexpr std::size_t index() const { return bits_ >> 2U; }
    /// Four times the index, plus the kind.
    [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }

private:
    std::uint32_t bits_;
};

inline constexpr Link no_link{Link::nothing, 0};

struct alignas(cache_line) WideNode {
    /// The children's bounds, rounded outward, in rows: low X, high X, low Y, and so on. An unused slot is
    /// inside out.
    std::array<float, 6 * tree_width> planes;
    std::array<Link, tree_width> children;

    static constexpr std::size_t low_row(std::size_t axis) { return 2 * axis * tree_width; }
    static constexpr std::size_t high_row(std::size_t axis) { return low_row(axis) + tree_width; }
};

/// Triangles with their corners rounded to a lattice: good enough to rule out nearly all that a ray misses.
struct alignas(cache_line) WideLeaf {
    static constexpr float last_step = 65535;
    static constexpr std::int32_t unused = -1;

    std::array<std::uint16_t, 9 * tree_width> steps;  ///< In rows, by axis and then by corner.
    Float4 lattice;  ///< Where it starts, and in the last lane its steps for each unit of length.
    std::array<std::int32_t, tree_width> triangles;

    static constexpr std::size_t row(std::size_t axis, std::size_t corner) {
        return (3 * axis + corner) * tree_width;
    }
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
    LargeVector<WideNode> nodes;
    LargeVector<WideLeaf> leaves;

    /// Whether it pays to fetch its parts ahead.
    [[nodiscard]] bool outgrows_the_cache() const { return nodes.size() > 256; }
};

/// What a tree is built over: triangles, and *instances*, of which it knows only the bounds.
struct TreeParts {
    std::uint32_t triangles;
    FunctionRef<Corners(std::uint32_t)> corners;
    std::span<const Bounds> instances;
    Bounds bounds;  ///< Around all of them.
};

/// Built on all threads, and the same to the byte on any number of them.
WideTree build_wide_tree(const TreeParts& parts);
WideTree build_wide_tree(const CheckedMesh& mesh);

}  // namespace plumb::mesh_index
