#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <plumb/geometry.hpp>
#include <span>
#include <vector>

namespace plumb {

enum class CsgOperation : std::uint8_t { unite, intersect, subtract };

/// Whether two parts of a solid each have a face where they join. With those faces, which lie inside the
/// solid, every part is closed.
enum class CsgJoints : std::uint8_t { open, closed };

/// A node's solid is its brush, to which each of its children in turn applies its own solid.
struct CsgNode {
    TriangleMesh brush;        ///< Closed, or empty. One that is wound inward has the winding number -1.
    std::uint32_t parent = 0;  ///< The nodes are listed depth first, from the root.
    CsgOperation operation = CsgOperation::unite;
    bool is_inside_out = false;  ///< Its solid's winding number changes sign before its parent gets it.
    bool flips_faces = false;    ///< What is left of its brush's faces is turned over, and nothing else.
    /// Normals, of length 1 or 0, along which its faces are placed exactly. Such a face coincides with an
    /// earlier brush's parallel one only if they are at the very same place, and else leaves a film or a gap.
    std::array<Vec3, 3> exact_normals{};
};

/// What a brush or a solid has at some place.
struct CsgFill {
    static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

    std::uint32_t node = 0;   ///< Of the brush; for a solid, of the adding brush that owns the place.
    double winding = 0;       ///< A whole number, or `unknown`.
    bool is_watched = false;  ///< For a solid: a watched brush may have a say in where it has faces.
};

/// Works out a tree's solid at a place from the few brushes that are there. The operations are those on
/// winding numbers in Smith and Dodgson, "A topologically robust algorithm for Boolean operations on
/// polyhedral shapes using approximate arithmetic", which for 0 and 1 are the usual ones.
class CsgTree {
public:
    CsgTree(std::span<const CsgNode> nodes, CsgJoints joints);

    /// Whether a face lies between the two.
    [[nodiscard]] bool differ(const CsgFill& a, const CsgFill& b) const {
        return a.winding != b.winding || (joints_ == CsgJoints::closed && a.winding != 0 && a.node != b.node);
    }

    /// `brushes` are in the nodes' order, and all others have 0. Where adding brushes overlap, the first is
    /// the owner. Adds its work to `steps`.
    [[nodiscard]] CsgFill fill(std::span<const CsgFill> brushes, std::uint64_t& steps) const;

private:
    struct Links {
        std::uint32_t end = 0;  ///< Past its last descendant.
        std::uint32_t intersecting_children = 0;
        std::uint32_t intersecting_elders = 0;  ///< Among the siblings before it.
    };
    /// A node with some of its children applied.
    struct Partial {
        std::uint32_t node = 0;
        CsgFill fill;
        std::uint32_t intersections = 0;
    };

    [[nodiscard]] CsgFill finished(const Partial& partial) const;
    void apply_last(std::vector<Partial>& path) const;

    std::span<const CsgNode> nodes_;
    CsgJoints joints_;
    std::vector<Links> links_;
};

}  // namespace plumb
