#include "formats/gltf/gltf_scene.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "formats/bare_scene.hpp"
#include "formats/gltf/model.hpp"
#include "formats/mesh_items.hpp"
#include "formats/name_hints.hpp"
#include "scene/nodes.hpp"
#include "scene/unchecked_kinds.hpp"

namespace plumb {
namespace {

const std::string& object_name_of(const GltfNode& node) {
    static const std::string nameless = "node";
    if (!node.name.empty()) return node.name;
    return node.mesh_name.empty() ? nameless : node.mesh_name;
}

class GltfSceneBuilder {
public:
    GltfSceneBuilder(GltfModel model, const std::string& path, const LoadOptions& options)
        : model_(std::move(model)), options_(options.obj), scene_{path}, items_(scene_, options) {}

    Scene build() {
        const std::vector<Frame> frames = world_frames(model_, items_.root_frame());
        trace_names();
        fill_node_table();
        const std::vector<std::uint32_t> shaped = shaped_nodes();
        scene_.items.reserve(count_objects(shaped));
        scene_.containers = {"", "/nodes"};
        std::vector<Object> objects = objects_of(shaped);
        for (std::size_t at = 0; at < shaped.size(); ++at)
            add_node(shaped[at], std::move(objects[at]), frames[shaped[at]]);
        for (std::uint32_t place = 0; place < frames.size(); ++place) add_colliders(place, frames[place]);
        if (!model_.other_scenes.empty())
            scene_.remarks.push_back(
                fmt::format("only its default scene is read, which lacks meshes that are in {}",
                            fmt::join(model_.other_scenes, ", ")));
        if (scene_.items.empty() && scene_.unchecked.empty())
            throw Error(
                scene_.path, 0, 0,
                "the scene has no objects: " +
                    (scene_.remarks.empty() ? "none of its nodes has triangles" : scene_.remarks.back()));
        scene_.ground.reset();
        scene_.profile = Profile::game;
        scene_.inputs = std::move(model_.inputs);
        finish_bare_scene(scene_, options_, "a glTF file");
        return std::move(scene_);
    }

private:
    /// The names above one node.
    struct Ancestry {
        std::optional<std::uint32_t> nearest_named;
        std::uint64_t bytes = 0;  ///< As tags.
    };

    static bool is_a_nameless_mesh(const GltfNode& node) {
        return node.mesh && !node.instances && node.name.empty() && node.mesh_name.empty();
    }

    /// gltfpack moves each mesh to a nameless child, which then goes by its parent's name.
    [[nodiscard]] bool borrows_its_name(const GltfNode& node) const {
        return is_a_nameless_mesh(node) && node.parent && nameless_meshes_[*node.parent] == 1 &&
               !model_.nodes[*node.parent].name.empty() && !model_.nodes[*node.parent].mesh;
    }
    [[nodiscard]] const std::string& shown_name(const GltfNode& node) const {
        return borrows_its_name(node) ? model_.nodes[*node.parent].name : object_name_of(node);
    }

    /// One that borrows its name takes no other node's id. The id that it has in its own right is its
    /// holder's, so that settings and baselines may use either.
    std::vector<Object> objects_of(const std::vector<std::uint32_t>& shaped) {
        for (const std::uint32_t place : shaped) items_.ids().reserve(object_name_of(model_.nodes[place]));
        std::vector<Object> objects;
        objects.reserve(shaped.size());
        for (const std::uint32_t place : shaped)
            objects.push_back({items_.ids().take(object_name_of(model_.nodes[place])), nullptr,
                               scene_.nodes[table_[place].index].source});
        for (const std::uint32_t place : shaped) items_.ids().reserve(shown_name(model_.nodes[place]));
        for (std::size_t at = 0; at < shaped.size(); ++at) {
            const GltfNode& node = model_.nodes[shaped[at]];
            const auto own = borrows_its_name(node) ? std::make_shared<const Object>(objects[at]) : nullptr;
            if (own) objects[at].id = items_.ids().take(shown_name(node));
            objects[at].labels = labels_of(shaped[at], own);
        }
        return objects;
    }

    void trace_names() {
        nameless_meshes_.resize(model_.nodes.size());
        for (const GltfNode& node : model_.nodes) {
            Ancestry own = node.parent ? ancestries_[*node.parent] : Ancestry();
            if (node.parent && !model_.nodes[*node.parent].name.empty())
                own = {node.parent, own.bytes + sizeof(std::string) + model_.nodes[*node.parent].name.size()};
            ancestries_.push_back(own);
            if (node.parent && is_a_nameless_mesh(node)) ++nameless_meshes_[*node.parent];
        }
    }

    /// Where one of the model's nodes is in the scene's table. Its instances follow it there.
    struct Entry {
        std::uint32_t index = 0;
        ColliderHint collider = ColliderHint::none;  ///< By its name, or that of a proxy over it.
    };

    void fill_node_table() {
        for (const GltfNode& read : model_.nodes) {
            const NameHints hints = hints_in(shown_name(read));
            const Entry above = read.parent ? table_[*read.parent] : Entry();
            const Node* const parent = read.parent ? &scene_.nodes[above.index] : nullptr;
            Node node{
                .name = shown_name(read),
                .parent = read.parent ? NodeId{above.index} : NodeId::none,
                .local = transform_of(read.parent ? read.local : nested_in(items_.root_frame(), read.local)),
                .source = read.source,
                .mesh = read.instances || read.is_skinned ? nullptr : read.mesh,
                .kind = read.body,
                .is_hidden = read.is_hidden || (parent != nullptr && parent->is_hidden),
                .is_level_of_detail = read.is_level_of_detail,
                .moves = read.moves,
                .has_unknown_shape = read.is_skinned};
            node.source.container = 1;
            apply_hints(hints, parent, node);
            const bool inherits =
                hints.collider == ColliderHint::none && parent != nullptr && parent->is_proxy;
            const Entry entry{static_cast<std::uint32_t>(scene_.nodes.size()),
                              inherits ? above.collider : hints.collider};
            const bool has_a_collider = read.collider || (node.mesh && entry.collider != ColliderHint::none);
            if (node.kind == NodeKind::plain && has_a_collider)
                node.kind = hints.is_rigid ? NodeKind::rigid_body
                            : parent != nullptr && is_a_body(parent->kind) && read.collider ? NodeKind::shape
                            : node.moves ? NodeKind::kinematic_body
                                         : NodeKind::static_body;
            if (node.kind == NodeKind::plain && hints.is_a_spawn && !read.mesh) node.kind = NodeKind::spawn;
            table_.push_back(entry);
            scene_.nodes.push_back(node);
            for (std::size_t n = 0; read.instances && n < read.instances->size(); ++n) {
                Node& instance = scene_.nodes.emplace_back(node);
                instance.name = fmt::format("[{}]", n);
                instance.parent = NodeId{entry.index};
                instance.local = transform_of((*read.instances)[n]);
                instance.mesh = read.mesh;
                instance.kind = NodeKind::plain;
                instance.is_generated = true;
            }
        }
    }

    void add_colliders(std::uint32_t place, const Frame& frame) {
        const GltfNode& read = model_.nodes[place];
        const auto [index, hint] = table_[place];
        const Node& node = scene_.nodes[index];
        if (!read.collider && (!node.mesh || hint == ColliderHint::none)) return;
        const ColliderShape named{
            hint == ColliderHint::hull ? ColliderShape::Form::hull : ColliderShape::Form::mesh, node.mesh};
        try {
            items_.add_collider({node.name, labels_of(place), node.source}, NodeId{index},
                                read.collider.value_or(named), frame);
        } catch (const Error& error) {
            throw error_at(scene_.path, read, error.cause());
        }
    }

    /// The places of the nodes that show triangles, in the file's order.
    [[nodiscard]] std::vector<std::uint32_t> shaped_nodes() const {
        std::vector<std::uint32_t> places(model_.nodes.size());
        std::iota(places.begin(), places.end(), 0);
        std::erase_if(places, [&](std::uint32_t place) {
            return !model_.nodes[place].mesh || scene_.nodes[table_[place].index].is_hidden;
        });
        std::sort(places.begin(), places.end(), [&](std::uint32_t a, std::uint32_t b) {
            return model_.nodes[a].source.index < model_.nodes[b].source.index;
        });
        return places;
    }

    /// Splitting multiplies objects, and each repeats its names, so the limits are checked before any is
    /// made.
    std::size_t count_objects(const std::vector<std::uint32_t>& shaped) {
        DecodedSize names;
        std::size_t total = 0;
        for (const std::uint32_t place : shaped) {
            const GltfNode& node = model_.nodes[place];
            const std::size_t count =
                (node.instances ? node.instances->size() : 1) * items_.pieces_of(node.mesh).size();
            if ((total += count) > limits::objects)
                throw error_at(scene_.path, node, MeshItems::split_refusal());
            if (!names.admits(ancestries_[place].bytes) || !names.admits(count, object_name_of(node).size()))
                throw error_at(scene_.path, node, "with its ancestors' names, " + DecodedSize::refusal());
        }
        return total;
    }

    [[nodiscard]] std::shared_ptr<const Labels> labels_of(
        std::uint32_t place, std::shared_ptr<const Object> holder = nullptr) const {
        const GltfNode& node = model_.nodes[place];
        Labels labels{.name = shown_name(node), .metadata = node.extras, .holder = std::move(holder)};
        for (auto above = ancestries_[place].nearest_named; above; above = ancestries_[*above].nearest_named)
            labels.tags.push_back(model_.nodes[*above].name);
        std::reverse(labels.tags.begin(), labels.tags.end());
        return std::make_shared<const Labels>(std::move(labels));
    }

    void add_node(std::uint32_t place, Object object, const Frame& frame) {
        const GltfNode& node = model_.nodes[place];
        const bool is_static = is_marked_static(object, options_);
        if (!node.instances)
            return add_object(node, object, frame, {is_static, node.moves, NodeId{table_[place].index}});
        const std::string id = object.id;
        for (std::size_t n = 0; n < node.instances->size(); ++n) {
            object.id = items_.ids().take_instance(id, n);
            add_object(node, object, nested_in(frame, (*node.instances)[n]),
                       {is_static || is_marked_static(object, options_), node.moves,
                        NodeId{table_[place].index + 1 + static_cast<std::uint32_t>(n)}});
        }
    }

    void add_object(const GltfNode& node, const Object& object, const Frame& frame,
                    const MeshItems::Traits& traits) {
        if (node.is_skinned) {
            // By the specification a skin takes no notice of its node's transform, but exporters often give
            // its bones the same one.
            const Bounds rest = bounds_of(node.mesh->geometry);
            items_.add_unchecked(object, skinned_mesh_kind, traits.node).extent =
                merged(bounds_in(items_.root_frame(), rest), bounds_in(frame, rest));
            return;
        }
        try {
            items_.add(object, node.mesh, frame, traits);
        } catch (const Error& error) {
            throw error_at(scene_.path, node, error.cause());
        }
    }

    GltfModel model_;
    const ObjOptions& options_;
    Scene scene_;
    std::vector<Ancestry> ancestries_;
    std::vector<std::uint32_t> nameless_meshes_;  ///< How many of each node's children are such.
    std::vector<Entry> table_;
    MeshItems items_;
};

}  // namespace

Scene read_gltf_scene(ByteInput& bytes, const LoadOptions& options) {
    check_scale(options.obj);
    return GltfSceneBuilder(read_gltf_model(bytes), bytes.name(), options).build();
}

}  // namespace plumb
