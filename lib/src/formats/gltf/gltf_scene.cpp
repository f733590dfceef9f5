#include "formats/gltf/gltf_scene.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "formats/bare_scene.hpp"
#include "formats/face_list.hpp"
#include "formats/gltf/model.hpp"
#include "formats/mesh_poser.hpp"
#include "formats/unique_ids.hpp"
#include "scene/pose.hpp"

namespace plumb {
namespace {

const std::string& object_name_of(const GltfNode& node) {
    static const std::string nameless = "node";
    if (!node.name.empty()) return node.name;
    return node.mesh_name.empty() ? nameless : node.mesh_name;
}

class GltfSceneBuilder {
public:
    GltfSceneBuilder(GltfModel model, const std::string& path, const ObjOptions& options)
        : model_(std::move(model)), options_(options), scene_{path} {}

    Scene build() {
        const std::vector<Frame> frames =
            world_frames(model_, {Vec3(0), scaled_axes(Vec3(options_.scale), options_.up)});
        trace_names();
        const std::vector<std::uint32_t> shaped = shaped_nodes();
        scene_.items.reserve(count_objects(shaped));
        scene_.containers = {"", "/nodes"};
        for (const std::uint32_t place : shaped) ids_.reserve(object_name_of(model_.nodes[place]));
        for (const std::uint32_t place : shaped) add_node(place, frames[place]);
        if (scene_.items.empty() && scene_.unchecked.empty())
            throw Error(scene_.path, 0, 0, "the scene has no objects: none of its nodes has triangles");
        scene_.ground.reset();
        scene_.profile = Profile::game;
        scene_.inputs = std::move(model_.inputs);
        finish_bare_scene(scene_, options_, "a glTF file");
        return std::move(scene_);
    }

private:
    using Pieces = std::vector<std::shared_ptr<const Mesh>>;

    /// The names above one node.
    struct Ancestry {
        std::optional<std::uint32_t> nearest_named;
        std::uint64_t bytes = 0;  ///< As tags.
    };

    void trace_names() {
        for (const GltfNode& node : model_.nodes) {
            Ancestry own = node.parent ? ancestries_[*node.parent] : Ancestry();
            if (node.parent && !model_.nodes[*node.parent].name.empty())
                own = {node.parent, own.bytes + sizeof(std::string) + model_.nodes[*node.parent].name.size()};
            ancestries_.push_back(own);
        }
    }

    /// The places of the nodes that have triangles, in the file's order.
    [[nodiscard]] std::vector<std::uint32_t> shaped_nodes() const {
        std::vector<std::uint32_t> places(model_.nodes.size());
        std::iota(places.begin(), places.end(), 0);
        std::erase_if(places, [&](std::uint32_t place) { return !model_.nodes[place].mesh; });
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
            const std::size_t count = (node.instances ? node.instances->size() : 1) * pieces_of(node).size();
            if ((total += count) > limits::objects) {
                throw error_at(
                    scene_.path, node,
                    fmt::format("with --split, takes the scene past the limit of {} million objects",
                                limits::objects / 1'000'000));
            }
            if (!names.admits(ancestries_[place].bytes) || !names.admits(count, object_name_of(node).size()))
                throw error_at(scene_.path, node, "with its ancestors' names, " + DecodedSize::refusal());
        }
        return total;
    }

    const Pieces& pieces_of(const GltfNode& node) {
        Pieces& pieces = pieces_[node.mesh.get()];
        if (!pieces.empty()) return pieces;
        if (options_.split) {
            for (Mesh& piece : connected_pieces(node.mesh->geometry))
                pieces.push_back(std::make_shared<const Mesh>(std::move(piece)));
        }
        if (pieces.size() <= 1) pieces = {node.mesh};
        return pieces;
    }

    [[nodiscard]] std::shared_ptr<const Labels> labels_of(std::uint32_t place) const {
        const GltfNode& node = model_.nodes[place];
        Labels labels{.name = object_name_of(node), .metadata = node.extras};
        for (auto above = ancestries_[place].nearest_named; above; above = ancestries_[*above].nearest_named)
            labels.tags.push_back(model_.nodes[*above].name);
        std::reverse(labels.tags.begin(), labels.tags.end());
        return std::make_shared<const Labels>(std::move(labels));
    }

    void add_node(std::uint32_t place, const Frame& frame) {
        const GltfNode& node = model_.nodes[place];
        Object object{ids_.take(object_name_of(node)), labels_of(place), node.source};
        object.source.container = 1;
        const bool is_static = is_marked_static(object, options_);
        if (!node.instances) return add_object(node, object, frame, is_static);
        const std::string id = object.id;
        for (std::size_t n = 0; n < node.instances->size(); ++n) {
            object.id = ids_.take_instance(id, n);
            add_object(node, object, nested_in(frame, (*node.instances)[n]),
                       is_static || is_marked_static(object, options_));
        }
    }

    void add_object(const GltfNode& node, const Object& object, const Frame& frame, bool is_static) {
        const Mat3 sizes = absolute(frame.axes);
        const Vec3 reach = sizes[0] + sizes[1] + sizes[2];
        if (!(reach.x + reach.y + reach.z <= 9 * limits::coordinate))
            throw error_at(scene_.path, node, "its scale, with its ancestors', is past the limit of 1e9");
        if (node.is_skinned || leaves_no_surface(frame.axes)) {
            scene_.unchecked.push_back(
                {{object}, node.is_skinned ? "skinned mesh" : "mesh scaled to nothing"});
            return;
        }
        const Pieces& pieces = pieces_of(node);
        for (const std::shared_ptr<const Mesh>& piece : pieces) {
            Item& item = scene_.items.emplace_back();
            static_cast<Object&>(item) = object;
            if (pieces.size() > 1) item.id = ids_.take_piece(object.id);
            item.is_static = is_static || (pieces.size() > 1 && is_marked_static(item, options_));
            item.moves = node.moves;
            try {
                poser_.pose(item, piece, frame);
            } catch (const Error& error) {
                throw error_at(scene_.path, node, error.cause());
            }
        }
    }

    GltfModel model_;
    const ObjOptions& options_;
    Scene scene_;
    std::vector<Ancestry> ancestries_;
    std::unordered_map<const Mesh*, Pieces> pieces_;
    UniqueIds ids_;
    MeshPoser poser_;
};

}  // namespace

Scene read_gltf_scene(ByteInput& bytes, const LoadOptions& options) {
    check_scale(options.obj);
    return GltfSceneBuilder(read_gltf_model(bytes), bytes.name(), options.obj).build();
}

}  // namespace plumb
