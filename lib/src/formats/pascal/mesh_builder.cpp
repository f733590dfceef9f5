#include "formats/pascal/mesh_builder.hpp"

#include <glm/matrix.hpp>
#include <numbers>

#include "geometry/tolerances.hpp"

namespace plumb::pascal {

void MeshBuilder::add_prism(const Ring& ring, const Interval& heights, const Frame& frame) {
    Ring corners = without_spikes(ring);
    if (corners.size() < 3 || heights.length() <= tolerances::rounding) return;
    if ((signed_area(corners) < 0) != (glm::determinant(frame.axes) < 0))
        std::reverse(corners.begin(), corners.end());
    const auto first = static_cast<std::uint32_t>(faces_.vertices.size());
    const auto count = static_cast<std::uint32_t>(corners.size());
    for (const double height : {heights.low, heights.high}) {
        for (const Vec2& corner : corners) faces_.vertices.push_back(frame.point(at_height(corner, height)));
    }
    for (std::uint32_t i = 0; i < count; ++i) faces_.corners.push_back(first + i);
    faces_.end_face();
    for (std::uint32_t i = count; i-- > 0;) faces_.corners.push_back(first + count + i);
    faces_.end_face();
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t next = (i + 1) % count;
        faces_.corners.insert(faces_.corners.end(),
                              {first + i, first + count + i, first + count + next, first + next});
        faces_.end_face();
    }
}

void MeshBuilder::add_box(const Bounds& box) {
    add_prism({in_plan(box.min), {box.max.x, box.min.z}, in_plan(box.max), {box.min.x, box.max.z}},
              {box.min.y, box.max.y});
}

std::shared_ptr<const Mesh> MeshBuilder::finish() const {
    return faces_.size() == 0 ? nullptr : std::make_shared<const Mesh>(whole_mesh(faces_));
}

Ring regular_ring(double radius, int sides) {
    Ring ring;
    for (int side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        ring.emplace_back(radius * std::sin(angle), radius * std::cos(angle));
    }
    return ring;
}

}  // namespace plumb::pascal
