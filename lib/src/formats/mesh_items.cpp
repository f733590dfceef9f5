#include "formats/mesh_items.hpp"

#include <glm/matrix.hpp>

#include "base/large_vector.hpp"
#include "formats/bare_scene.hpp"
#include "formats/face_list.hpp"
#include "scene/nodes.hpp"
#include "scene/pose.hpp"

namespace plumb {
namespace {

void check_reach(const Mat3& axes) {
    const Mat3 sizes = absolute(axes);
    const Vec3 reach = sizes[0] + sizes[1] + sizes[2];
    if (!(reach.x + reach.y + reach.z <= 9 * limits::coordinate))
        throw Error("its scale, with its ancestors', is past the limit of 1e9");
}

}  // namespace

Frame MeshItems::root_frame() const {
    return {Vec3(0), scaled_axes(Vec3(options_.scale), options_.up)};
}

const MeshItems::Pieces& MeshItems::pieces_of(const std::shared_ptr<const Mesh>& mesh) {
    Pieces& pieces = pieces_[mesh.get()];
    if (!pieces.empty()) return pieces;
    if (options_.split) {
        for (Mesh& piece : connected_pieces(mesh->geometry))
            pieces.push_back(std::make_shared<const Mesh>(std::move(piece)));
    }
    if (pieces.size() <= 1) pieces = {mesh};
    return pieces;
}

void MeshItems::add(const Object& object, const std::shared_ptr<const Mesh>& mesh, const Frame& frame,
                    Traits traits) {
    check_reach(frame.axes);
    if (leaves_no_surface(frame.axes)) {
        add_unchecked(object, scaled_to_nothing, traits.node);
        return;
    }
    const Pieces& pieces = pieces_of(mesh);
    if (scene_.items.size() + pieces.size() > limits::objects) throw Error(split_refusal());
    for (const std::shared_ptr<const Mesh>& piece : pieces) {
        make_room_for_one(scene_.items);
        Item& item = scene_.items.emplace_back();
        static_cast<Object&>(item) = object;
        if (pieces.size() > 1) item.id = ids_.take_piece(object.id);
        item.is_static = traits.is_static || (pieces.size() > 1 && is_marked_static(item, options_));
        item.moves = traits.moves;
        item.node = traits.node;
        poser_.pose(item, piece, frame);
    }
}

std::string MeshItems::split_refusal() {
    return fmt::format("with --split, takes the scene past the limit of {} million objects",
                       limits::objects / 1'000'000);
}

void MeshItems::add_collider(Object object, NodeId node, const ColliderShape& shape, const Frame& frame) {
    const Frame own = nested_in(frame, shape.frame);
    check_reach(own.axes);
    if (leaves_no_surface(own.axes)) return;
    // Metres. Rays are cast at the static ones, and one that skims a face is off by several times as much.
    const double error = is_a_static_collider(scene_.nodes, node) ? 0.0015 : 0.01;
    const double scale =
        std::max({glm::length(own.axes[0]), glm::length(own.axes[1]), glm::length(own.axes[2])});
    const std::shared_ptr<const Mesh> mesh = mesh_of_collider(shape, error / scale, cache_);
    if (!mesh) return;
    if (scene_.colliders.size() >= limits::objects)
        throw Error(fmt::format("takes the scene past the limit of {} million colliders",
                                limits::objects / 1'000'000));
    object.id = collider_ids_.take(object.id);
    Item& item = scene_.colliders.emplace_back();
    static_cast<Object&>(item) = std::move(object);
    item.node = node;
    item.is_static = true;
    poser_.pose(item, mesh, own);
    if (shape.form != ColliderShape::Form::box || item.mesh != mesh || item.shear != Vec3(0)) return;
    item.mesh = nullptr;
    item.dimensions = glm::abs(std::exchange(item.scale, Vec3(1)));
    item.position -= own.axes[1] / 2.0;
}

Unchecked& MeshItems::add_unchecked(const Object& object, std::string_view kind, NodeId node) {
    Unchecked& added = scene_.unchecked.emplace_back(Unchecked{{object}, std::string(kind)});
    added.node = node;
    return added;
}

Bounds bounds_of(const TriangleMesh& mesh) {
    Bounds bounds;
    for (const Vec3& vertex : mesh.vertices) extend(bounds, vertex);
    return bounds;
}

void JoinedSize::add(const TriangleMesh& part, std::size_t copies) {
    if ((triangles_ += copies * part.triangles.size()) > limits::triangles)
        throw Error(fmt::format("takes the mesh past the limit of {} million triangles",
                                limits::triangles / 1'000'000));
    if (!size_.admits(copies,
                      part.vertices.size() * sizeof(Vec3) + part.triangles.size() * sizeof part.triangles[0]))
        throw Error(DecodedSize::refusal());
}

void add_placed_copy(const TriangleMesh& part, const Frame& frame, TriangleMesh& whole) {
    if (leaves_no_surface(frame.axes)) return;
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    for (const Vec3& vertex : part.vertices) whole.vertices.push_back(frame.point(vertex));
    const bool is_mirrored = glm::determinant(frame.axes) < 0;
    for (const auto& [a, b, c] : part.triangles)
        whole.triangles.push_back({first + a, first + (is_mirrored ? c : b), first + (is_mirrored ? b : c)});
}

}  // namespace plumb
