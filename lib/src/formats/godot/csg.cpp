#include "formats/godot/csg.hpp"

#include <glm/matrix.hpp>

#include "formats/godot/csg_brushes.hpp"
#include "geometry/csg/boolean.hpp"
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

}  // namespace

std::vector<TriangleMesh> build_csg(std::span<const GodotCsgNode> nodes, DecodedSize& size) {
    if (nodes.size() > limits::csg_nodes)
        throw Error(fmt::format("this CSG tree has more than the limit of {} nodes", limits::csg_nodes));
    const auto is_mirrored = [&](std::size_t at) { return glm::determinant(nodes[at].frame.axes) < 0; };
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
        for (Vec3& vertex : own.brush.vertices) vertex = node.frame.point(vertex);
        check_reach_of_brush(own.brush);
        if (is_mirrored(at)) turn_brush_over(own.brush);
    }
    if (tree.size() == 1) {
        if (tree[0].flips_faces) turn_brush_over(tree[0].brush);
        std::vector<TriangleMesh> alone;
        alone.push_back(std::move(tree[0].brush));
        return alone;
    }
    std::vector<TriangleMesh> parts =
        csg_surface(tree, [](const std::vector<Bounds>& boxes) { return box_tree_search(boxes); });
    for (const TriangleMesh& part : parts) {
        if (!size.admits(part.triangles.size(), sizeof(Vec3)))
            throw Error("this CSG tree " + DecodedSize::refusal());
    }
    return parts;
}

}  // namespace plumb
