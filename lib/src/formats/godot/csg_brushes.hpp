#pragma once

#include <optional>

#include "formats/godot/csg.hpp"

namespace plumb {

/// Makes the brushes of one CSG tree, with the engine's defaults and its corners.
class GodotBrushes {
public:
    explicit GodotBrushes(DecodedSize& size) : size_(size) {}

    /// In the node's own frame, welded and before `flip_faces`. Nothing for a mesh that is not closed. Throws
    /// `Error`, without a place, past a limit.
    std::optional<TriangleMesh> brush_of(const GodotCsgNode& node);

private:
    using Outline = std::vector<Vec2>;  ///< Clockwise in X and Y.
    enum class Ends : std::uint8_t { capped, joined };

    /// Called before they are made.
    void count_triangles(double triangles);
    /// Carries an outline through some frames, each along the -Z of the one before.
    static TriangleMesh swept(const Outline& outline, std::span<const Frame> frames, Ends ends);
    /// About Y, in radians from +X toward -Z.
    TriangleMesh spun(const Outline& outline, std::int64_t sides, double start, double angle);
    TriangleMesh sphere(const GodotProperties& own);
    TriangleMesh torus(const GodotProperties& own);
    TriangleMesh polygon(const GodotCsgNode& node);
    TriangleMesh along_path(const Outline& outline, const GodotCsgNode& node);

    DecodedSize& size_;
    double triangles_ = 0;
};

/// Throws `Error`, without a place, if a vertex is past `limits::coordinate`.
void check_reach_of_brush(const TriangleMesh& brush);

}  // namespace plumb
