#include "formats/pascal/mesh_builder.hpp"

#include <glm/matrix.hpp>
#include <numbers>

#include "geometry/tolerances.hpp"

namespace plumb::pascal {

void MeshBuilder::add_prism(const Ring& ring, const Interval& heights, const Frame& frame) {
    if (heights.length() > tolerances::rounding)
        add_turned(ring, {{1, heights.low}, {1, heights.high}}, frame);
}

void MeshBuilder::add_turned(const Ring& ring, const std::vector<Vec2>& profile, const Frame& frame) {
    Ring corners = without_spikes(ring);
    if (corners.size() < 3) return;
    if ((signed_area(corners) < 0) != (glm::determinant(frame.axes) < 0))
        std::reverse(corners.begin(), corners.end());
    const auto first = static_cast<std::uint32_t>(faces_.vertices.size());
    const auto count = static_cast<std::uint32_t>(corners.size());
    for (const Vec2& tier : profile) {
        for (const Vec2& corner : corners)
            faces_.vertices.push_back(frame.point(at_height(corner * tier.x, tier.y)));
    }
    const auto last = static_cast<std::uint32_t>(faces_.vertices.size()) - count;
    for (std::uint32_t i = 0; i < count; ++i) faces_.corners.push_back(first + i);
    faces_.end_face();
    for (std::uint32_t i = count; i-- > 0;) faces_.corners.push_back(last + i);
    faces_.end_face();
    for (std::uint32_t low = first; low < last; low += count) {
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t next = (i + 1) % count;
            faces_.corners.insert(faces_.corners.end(),
                                  {low + i, low + count + i, low + count + next, low + next});
            faces_.end_face();
        }
    }
}

void MeshBuilder::add_box(const Bounds& box, const Frame& frame) {
    add_prism({in_plan(box.min), {box.max.x, box.min.z}, in_plan(box.max), {box.min.x, box.max.z}},
              {box.min.y, box.max.y}, frame);
}

void MeshBuilder::add_faces(const std::vector<std::vector<Vec3>>& faces, const Frame& frame) {
    for (const std::vector<Vec3>& face : faces) {
        for (const Vec3& corner : face) {
            faces_.corners.push_back(static_cast<std::uint32_t>(faces_.vertices.size()));
            faces_.vertices.push_back(frame.point(corner));
        }
        faces_.end_face();
    }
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
