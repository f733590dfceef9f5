#pragma once

#include <map>
#include <memory>
#include <plumb/scene.hpp>
#include <tuple>

#include "formats/decoded_size.hpp"
#include "geometry/frame.hpp"

namespace plumb {

inline bool is_finite(const Frame& frame) {
    const Vec3 sum = frame.point(Vec3(1));
    return std::isfinite(sum.x + sum.y + sum.z);
}

/// Whether `axes` shrinks every shape to a line or a point, as engines do to hide a thing.
bool leaves_no_surface(const Mat3& axes);

/// Turns any affine transform into an item's position, rotation, scale and shear, so that the mesh stays
/// shared.
class MeshPoser {
public:
    /// Sets those and the mesh. `frame` must leave a surface. An item's scale cannot be 0, so a frame that
    /// flattens gets a flattened copy of the mesh, which throws `Error`, without a place, past the size
    /// limit.
    void pose(Item& item, const std::shared_ptr<const Mesh>& mesh, Frame frame);

private:
    std::shared_ptr<const Mesh> flattened(const std::shared_ptr<const Mesh>& mesh, const Vec3& along);

    std::map<std::tuple<std::shared_ptr<const Mesh>, double, double, double>, std::shared_ptr<const Mesh>>
        flat_;
    DecodedSize size_;
};

}  // namespace plumb
