#pragma once

#include <span>

#include "formats/godot/curve.hpp"
#include "geometry/csg/tree.hpp"

namespace plumb {

struct GodotCsgNode {
    std::string_view type;                        ///< CSGBox3D, CSGCombiner3D and so on.
    const GodotProperties* properties = nullptr;  ///< Never null.
    std::uint32_t parent =
        0;        ///< In the span, which is depth first, has only visible nodes, and starts with the root.
    Frame frame;  ///< In the root's frame.
    const TriangleMesh* mesh = nullptr;  ///< Of a CSGMesh3D, counter-clockwise, in the node's frame.
    const GodotCurve* curve = nullptr;   ///< Of a CSGPolygon3D's `path_node`.
    Frame path_frame;                    ///< That Path3D's global transform.
};

/// For each node, its part of the result in the root's frame, wound counter-clockwise; empty for one that
/// adds nothing. Throws `Error`, without a place, past a limit.
///
/// With open joints the parts together are the engine's surface, but one that joins others may surround no
/// space by itself. With closed ones, each part has its own inside.
///
/// As in the engine, a CSGMesh3D that is not closed is `left_out`, with all that is under it, and a node that
/// is mirrored within its parent is inside out: it faces inward, and subtracting it makes no hole.
std::vector<TriangleMesh> build_csg(std::span<const GodotCsgNode> nodes, DecodedSize& size,
                                    CsgJoints joints = CsgJoints::open,
                                    std::vector<bool>* left_out = nullptr);

}  // namespace plumb
