#pragma once

#include <memory>

#include "formats/face_list.hpp"
#include "geometry/frame.hpp"
#include "geometry/polygon.hpp"

namespace plumb::pascal {

/// Gathers closed parts, each wound outward, into one mesh.
class MeshBuilder {
public:
    /// `ring` lies in the XZ plane of `frame`, and is drawn out along its Y.
    void add_prism(const Ring& ring, const Interval& heights, const Frame& frame = {});
    void add_box(const Bounds& box, const Frame& frame = {});
    /// `ring` at each (scale, height) of `profile`, from the bottom up.
    void add_turned(const Ring& ring, const std::vector<Vec2>& profile, const Frame& frame);
    /// Faces that are wound outward already.
    void add_faces(const std::vector<std::vector<Vec3>>& faces, const Frame& frame);

    /// Null if nothing was added.
    [[nodiscard]] std::shared_ptr<const Mesh> finish() const;

private:
    FaceList faces_;
};

/// A regular polygon around the origin, with a corner toward +Z.
Ring regular_ring(double radius, int sides);

}  // namespace plumb::pascal
