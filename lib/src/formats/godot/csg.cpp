#include "formats/godot/csg.hpp"

#include <glm/matrix.hpp>

#include "formats/godot/csg_brushes.hpp"
#include "geometry/csg/boolean.hpp"
#include "geometry/triangle.hpp"
#include "index/box_tree.hpp"

namespace plumb {
namespace {

BoxSearch box_tree_search(const std::vector<Bounds>& boxes) {
    const auto tree =
        std::make_shared<const BoxTree>(boxes.size(), [&](BoxTree::Id id) { return boxes[id]; });
    return [tree](const Bounds& box, std::vector<std::uint32_t>& found) {
        tree->query(box, [&](BoxTree::Id id) {
            found.push_back(id);
            return true;
        });
    };
}

CsgOperation csg_operation_of(const GodotProperties& own) {
    const std::int64_t number = own["operation"].whole();
    return number == 1 ? CsgOperation::intersect : number == 2 ? CsgOperation::subtract : CsgOperation::unite;
}

void turn_brush_over(TriangleMesh& brush) {
    for (auto& triangle : brush.triangles) std::swap(triangle[1], triangle[2]);
}

/// The engine takes a brush up its tree a node at a time, in single precision, and then cuts exactly. So a
/// door that is flush on paper may stop one bit short, and leave a film that is drawn and collides. Where a
/// coordinate is only scaled and shifted, that rounding is known and is repeated here. Under a rotation it is
/// noise, and what is nearly flush is flush.
class CsgPlacer {
public:
    explicit CsgPlacer(std::span<const GodotCsgNode> nodes) : nodes_(nodes), steps_(nodes.size()) {
        for (std::size_t at = 1; at < nodes.size(); ++at) {
            const Frame& above = nodes[nodes[at].parent].frame;
            Step& step = steps_[at];
            step.depth = steps_[nodes[at].parent].depth + 1;
            if (step.depth > limits::csg_nesting)
                throw Error(
                    fmt::format("this CSG tree is nested deeper than the limit of {}", limits::csg_nesting));
            const Mat3 back = glm::inverse(above.axes);
            step.local = {back * (nodes[at].frame.origin - above.origin), back * nodes[at].frame.axes};
            // A parent that is squashed flat hides its child's own transform.
            const Mat3 size = absolute(step.local.axes);
            const Vec3 sum = size[0] + size[1] + size[2] + glm::abs(step.local.origin);
            step.is_known = sum.x + sum.y + sum.z <= limits::coordinate;
            for (int row = 0; row < 3 && step.is_known; ++row) {
                const Vec3 entries = glm::transpose(size)[row];
                if (entries.x + entries.y + entries.z > largest(entries) * (1 + 1e-12)) continue;
                step.source[row] = entries.x == largest(entries) ? 0 : entries.y == largest(entries) ? 1 : 2;
                step.exact_normals[row] = unit_or_zero(glm::transpose(back)[row]);
            }
        }
    }

    /// Moves a node's brush from its own frame to the root's.
    void place(std::size_t at, CsgNode& node) const {
        node.exact_normals = steps_[at].exact_normals;
        std::vector<Vec3>& vertices = node.brush.vertices;
        check_reach_of_brush(node.brush);
        if (nodes_.size() > 1) {
            for (Vec3& vertex : vertices) vertex = glm::vec3(vertex);
        }
        for (glm::bvec3 is_exact(true); steps_[at].is_known; at = nodes_[at].parent) {
            const Step& step = steps_[at];
            const glm::bvec3 was_exact = is_exact;
            for (int row = 0; row < 3; ++row)
                is_exact[row] = step.source[row] >= 0 && was_exact[step.source[row]];
            for (Vec3& vertex : vertices) vertex = step.moved(vertex, is_exact);
            check_reach_of_brush(node.brush);
        }
        for (Vec3& vertex : vertices) vertex = nodes_[at].frame.point(vertex);
    }

private:
    /// From a node's frame to its parent's.
    struct Step {
        Frame local;
        glm::ivec3 source{-1};  ///< For each coordinate, the only one that it is made from, or -1.
        std::array<Vec3, 3> exact_normals{};
        unsigned depth = 0;
        bool is_known = false;

        [[nodiscard]] Vec3 moved(const Vec3& vertex, const glm::bvec3& is_exact) const {
            Vec3 point = local.point(vertex);
            for (int row = 0; row < 3; ++row) {
                if (!is_exact[row]) continue;
                point[row] = static_cast<float>(local.axes[source[row]][row]) *
                                 static_cast<float>(vertex[source[row]]) +
                             static_cast<float>(local.origin[row]);
            }
            return point;
        }
    };

    std::span<const GodotCsgNode> nodes_;
    std::vector<Step> steps_;
};

}  // namespace

std::vector<TriangleMesh> build_csg(std::span<const GodotCsgNode> nodes, DecodedSize& size, CsgJoints joints,
                                    std::vector<bool>* left_out) {
    if (nodes.size() > limits::csg_nodes)
        throw Error(fmt::format("this CSG tree has more than the limit of {} nodes", limits::csg_nodes));
    const auto is_mirrored = [&](std::size_t at) { return glm::determinant(nodes[at].frame.axes) < 0; };
    const CsgPlacer placer(nodes);
    GodotBrushes brushes(size);
    std::vector<CsgNode> tree(nodes.size());
    std::vector<bool> is_void(nodes.size());
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const GodotCsgNode& node = nodes[at];
        std::optional<TriangleMesh> brush = is_void[node.parent] ? std::nullopt : brushes.brush_of(node);
        is_void[at] = !brush;
        CsgNode& own = tree[at] = {
            std::move(brush).value_or(TriangleMesh()), node.parent, csg_operation_of(*node.properties),
            is_mirrored(at) != is_mirrored(node.parent), (*node.properties)["flip_faces"].flag(false)};
        placer.place(at, own);
        check_reach_of_brush(own.brush);
        if (is_mirrored(at)) turn_brush_over(own.brush);
    }
    if (left_out != nullptr) *left_out = is_void;
    if (tree.size() == 1) {
        if (tree[0].flips_faces) turn_brush_over(tree[0].brush);
        std::vector<TriangleMesh> alone;
        alone.push_back(std::move(tree[0].brush));
        return alone;
    }
    std::vector<TriangleMesh> parts =
        csg_surface(tree, joints, [](const std::vector<Bounds>& boxes) { return box_tree_search(boxes); });
    for (const TriangleMesh& part : parts) {
        if (!size.admits(part.triangles.size(), sizeof(Vec3)))
            throw Error("this CSG tree " + DecodedSize::refusal());
    }
    return parts;
}

}  // namespace plumb
