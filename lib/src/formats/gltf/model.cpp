#include "formats/gltf/model.hpp"

#include <charconv>
#include <cmath>
#include <numeric>

#include "base/output.hpp"
#include "formats/gltf/extensions.hpp"
#include "formats/gltf/meshes.hpp"
#include "formats/gltf/physics.hpp"
#include "formats/gltf/screen.hpp"
#include "formats/json/source.hpp"

namespace plumb {
namespace {

constexpr std::uint32_t no_gltf_node = 0xffffffff;

std::string node_pointer(std::size_t index) {
    return fmt::format("/nodes/{}", index);
}

/// `no_gltf_node` unless it is such as "/nodes/3/translation".
std::uint32_t node_moved_by(std::string_view pointer) {
    constexpr std::string_view start = "/nodes/";
    if (!pointer.starts_with(start)) return no_gltf_node;
    std::uint32_t node = no_gltf_node;
    const char* const end = pointer.data() + pointer.size();
    const std::string_view rest(std::from_chars(pointer.data() + start.size(), end, node).ptr, end);
    return rest == "/translation" || rest == "/rotation" || rest == "/scale" ? node : no_gltf_node;
}

Vec3 vector_or(const std::vector<double>& numbers, double fallback) {
    return numbers.empty() ? Vec3(fallback) : Vec3(numbers[0], numbers[1], numbers[2]);
}

/// Nothing if a number is not finite, or the quaternion is 0.
std::optional<Frame> frame_from(const Vec3& translation, const Vec3& vector, double scalar,
                                const Vec3& scale) {
    const Mat3 rotation = quaternion_rotation(vector, scalar);
    const Frame frame{translation, {rotation[0] * scale.x, rotation[1] * scale.y, rotation[2] * scale.z}};
    const Vec3 sum = frame.point(Vec3(1));
    const bool has_turn = vector != Vec3(0) || scalar != 0;
    return has_turn && std::isfinite(sum.x + sum.y + sum.z + vector.x + vector.y + vector.z + scalar)
               ? std::optional(frame)
               : std::nullopt;
}

/// The accessors of EXT_mesh_gpu_instancing, any of which may be absent.
struct GltfInstances {
    std::optional<GltfElements> translations;
    std::optional<GltfElements> rotations;
    std::optional<GltfElements> scales;
    std::size_t count = 1;

    [[nodiscard]] std::optional<Frame> frame(std::size_t n) const {
        return frame_from(translations ? translations->vector(n) : Vec3(0),
                          rotations ? rotations->vector(n) : Vec3(0), rotations ? rotations->number(n, 3) : 1,
                          scales ? scales->vector(n) : Vec3(1));
    }
};

class GltfModelReader {
public:
    explicit GltfModelReader(ByteInput& bytes)
        : file_(bytes),
          gltf_(screened_gltf(file_)),
          written_(file_.list("nodes")),
          accessors_(file_, gltf_),
          meshes_(file_, gltf_, accessors_),
          physics_(file_) {}

    GltfModel read() {
        const std::vector<int> roots = default_roots(checked_parents());
        const std::vector<bool> animated = animated_nodes();
        const std::vector<bool> joints = joint_nodes();
        const std::vector<bool> coarse = coarse_nodes();
        std::vector<bool> is_met(gltf_.nodes.size());
        std::vector<std::pair<int, std::optional<std::uint32_t>>> pending;
        for (auto root = roots.rbegin(); root != roots.rend(); ++root)
            pending.emplace_back(*root, std::nullopt);
        while (!pending.empty()) {
            const auto [index, parent] = pending.back();
            pending.pop_back();
            if (is_met[index]) file_.fail(node_pointer(index), "is in the scene twice");
            is_met[index] = true;
            const auto place = static_cast<std::uint32_t>(model_.nodes.size());
            add_node(index, parent, animated[index]);
            model_.nodes.back().is_joint = joints[index];
            model_.nodes.back().is_level_of_detail = coarse[index];
            const std::vector<int>& children = gltf_.nodes[index].children;
            for (auto child = children.rbegin(); child != children.rend(); ++child)
                pending.emplace_back(*child, place);
        }
        note_other_scenes(is_met, coarse);
        meshes_.decode();
        for (GltfNode& node : model_.nodes) {
            // Only decoding tells that Draco data is empty.
            if (node.mesh && node.mesh->geometry.triangles.empty()) node.mesh = nullptr;
            if (node.collider && node.collider->mesh && node.collider->mesh->geometry.triangles.empty())
                node.collider.reset();
        }
        for (const auto& [place, instances] : instanced_) add_instances(model_.nodes[place], instances);
        model_.inputs = accessors_.buffers().files();
        if (!gltf_.scenes.empty())
            model_.name = file_.list("scenes")[std::max(gltf_.defaultScene, 0)]["name"].text();
        for (const JsonValue extension : file_.root()["extensionsUsed"])
            model_.has_single_root |= extension.text() == "GODOT_single_root";
        return std::move(model_);
    }

private:
    /// Each node's parent. Fails unless the nodes make trees.
    [[nodiscard]] std::vector<std::uint32_t> checked_parents() const {
        const auto count = static_cast<std::uint32_t>(gltf_.nodes.size());
        std::vector<std::uint32_t> parents(count, no_gltf_node);
        for (std::uint32_t node = 0; node < count; ++node) {
            for (const int child : gltf_.nodes[node].children) {
                if (parents[child] != no_gltf_node) {
                    file_.fail(
                        node_pointer(child),
                        fmt::format("is a child of /nodes/{} and again of /nodes/{}, but nodes must make "
                                    "trees, with no cycle and one parent each",
                                    parents[child], node));
                }
                parents[child] = node;
            }
        }
        std::vector<std::uint32_t> reached_from(count, no_gltf_node);
        for (std::uint32_t first = 0; first < count; ++first) {
            std::uint32_t at = first;
            for (; at != no_gltf_node && reached_from[at] == no_gltf_node; at = parents[at])
                reached_from[at] = first;
            if (at != no_gltf_node && reached_from[at] == first)
                file_.fail(node_pointer(at), "is its own ancestor: the nodes form a cycle");
        }
        return parents;
    }

    /// A file with no scenes gives all its trees.
    [[nodiscard]] std::vector<int> default_roots(const std::vector<std::uint32_t>& parents) const {
        if (!gltf_.scenes.empty()) return gltf_.scenes[std::max(gltf_.defaultScene, 0)].nodes;
        std::vector<int> roots(parents.size());
        std::iota(roots.begin(), roots.end(), 0);
        std::erase_if(roots, [&](int node) { return parents[node] != no_gltf_node; });
        return roots;
    }

    /// A node that several other scenes share counts for the first of them.
    void note_other_scenes(std::vector<bool> is_met, const std::vector<bool>& coarse) {
        const std::vector<JsonValue> scenes = file_.list("scenes");
        for (std::size_t scene = 0; scene < gltf_.scenes.size(); ++scene) {
            bool has_more = false;
            for (std::vector<int> pending = gltf_.scenes[scene].nodes; !pending.empty();) {
                const int index = pending.back();
                pending.pop_back();
                if (is_met[index] || coarse[index]) continue;
                is_met[index] = true;
                const tinygltf::Node& node = gltf_.nodes[index];
                has_more |= node.mesh >= 0;
                pending.insert(pending.end(), node.children.begin(), node.children.end());
            }
            const std::string_view name = scenes[scene]["name"].text();
            if (has_more)
                model_.other_scenes.push_back(name.empty() ? fmt::format("/scenes/{}", scene)
                                                           : in_quotes(name));
        }
    }

    [[nodiscard]] bool names_a_node(JsonValue index) const {
        return index.is_number() && index.number() >= 0 &&
               index.number() < static_cast<double>(gltf_.nodes.size());
    }

    /// Skins and animations are not screened, since a broken one harms no geometry.
    [[nodiscard]] std::vector<bool> joint_nodes() const {
        std::vector<bool> joints(gltf_.nodes.size());
        for (const JsonValue skin : file_.root()["skins"]) {
            for (const JsonValue joint : skin["joints"]) {
                if (names_a_node(joint)) joints[whole_number(joint)] = true;
            }
        }
        return joints;
    }

    /// Those that MSFT_lod shows from afar in place of another.
    [[nodiscard]] std::vector<bool> coarse_nodes() const {
        std::vector<bool> coarse(gltf_.nodes.size());
        for (const JsonValue node : written_) {
            for (const JsonValue id : node["extensions"][msft_lod]["ids"]) {
                if (names_a_node(id)) coarse[whole_number(id)] = true;
            }
        }
        return coarse;
    }

    std::shared_ptr<const Mesh> mesh_at(JsonValue index) {
        if (!index.is_number() || index.number() < 0 ||
            index.number() >= static_cast<double>(gltf_.meshes.size()))
            return nullptr;
        tinygltf::Node user;
        user.mesh = static_cast<int>(index.number());
        return meshes_.request(user);
    }

    [[nodiscard]] std::vector<bool> animated_nodes() const {
        std::vector<bool> animated(gltf_.nodes.size());
        for (const JsonValue animation : file_.root()["animations"]) {
            for (const JsonValue channel : animation["channels"]) {
                const JsonValue node = channel["target"]["node"];
                const std::string_view path = channel["target"]["path"].text();
                if (names_a_node(node) && (path == "translation" || path == "rotation" || path == "scale"))
                    animated[whole_number(node)] = true;
                if (const auto pointed = node_moved_by(
                        channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"].text());
                    pointed < animated.size())
                    animated[pointed] = true;
            }
        }
        return animated;
    }

    [[nodiscard]] Frame local_frame(std::size_t index) const {
        const tinygltf::Node& node = gltf_.nodes[index];
        if (const std::vector<double>& m = node.matrix; !m.empty())
            return {{m[12], m[13], m[14]}, Mat3(m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10])};
        const std::optional<Frame> frame =
            frame_from(vector_or(node.translation, 0), vector_or(node.rotation, 0),
                       node.rotation.empty() ? 1 : node.rotation[3], vector_or(node.scale, 1));
        if (!frame)
            file_.fail(node_pointer(index), "has a rotation of length 0, or a number that is too large");
        return *frame;
    }

    void add_node(std::uint32_t index, std::optional<std::uint32_t> parent, bool is_animated) {
        const tinygltf::Node& read = gltf_.nodes[index];
        const JsonValue written = written_[index];
        GltfNode node{read.name, file_.has_lines() ? source_of(written, 0, index) : Source{.index = index},
                      parent, local_frame(index)};
        physics_.read(
            written, [&](JsonValue mesh) { return mesh_at(mesh); }, node);
        node.is_hidden =
            written["extensions"]["KHR_node_visibility"]["visible"].type() == JsonType::boolean &&
            !written["extensions"]["KHR_node_visibility"]["visible"].is_true();
        node.moves = is_animated || (node.body != NodeKind::plain && node.body != NodeKind::static_body) ||
                     (parent && model_.nodes[*parent].moves);
        node.is_skinned = read.skin >= 0;
        if (const JsonValue extras = written["extras"]) node.extras = extras.to_json();
        if (read.mesh >= 0) node.mesh = meshes_.request(read);
        if (node.mesh) {
            const std::string& mesh_name = gltf_.meshes[read.mesh].name;
            file_.charge(node_pointer(index), mesh_name.size());
            node.mesh_name = mesh_name;
            count_objects(index, written["extensions"][ext_instancing]["attributes"]);
        }
        model_.nodes.push_back(std::move(node));
    }

    void count_objects(std::size_t index, JsonValue attributes) {
        GltfInstances instances;
        bool is_instanced = false;
        const auto take = [&](const char* key, int width, std::optional<GltfElements>& elements) {
            if (!attributes[key]) return;
            elements = accessors_.vectors(whole_number(attributes[key]), width);
            if (is_instanced && elements->count != instances.count)
                file_.fail(node_pointer(index), "the accessors of its instances differ in their counts");
            instances.count = elements->count;
            is_instanced = true;
        };
        take("TRANSLATION", 3, instances.translations);
        take("ROTATION", 4, instances.rotations);
        take("SCALE", 3, instances.scales);
        // Attributes that name no accessor are what exporters write for a pool that is empty.
        bool names_an_accessor = false;
        for (const JsonValue attribute : attributes) names_an_accessor |= attribute.is_number();
        if (attributes && !names_an_accessor) instances.count = 0;
        if ((objects_ += instances.count) > limits::objects) {
            file_.fail(node_pointer(index),
                       fmt::format("takes the scene past the limit of {} million objects",
                                   limits::objects / 1'000'000));
        }
        if (is_instanced || instances.count == 0) instanced_.emplace_back(model_.nodes.size(), instances);
    }

    void add_instances(GltfNode& node, const GltfInstances& instances) const {
        std::vector<Frame>& frames = node.instances.emplace();
        frames.reserve(instances.count);
        for (std::size_t n = 0; n < instances.count; ++n) {
            const std::optional<Frame> frame = instances.frame(n);
            if (!frame) {
                file_.fail(
                    node_pointer(node.source.index),
                    fmt::format("instance {} has a rotation of length 0, or a number that is not finite", n));
            }
            frames.push_back(*frame);
        }
    }

    GltfFile file_;
    tinygltf::Model gltf_;
    std::vector<JsonValue> written_;
    GltfAccessors accessors_;
    GltfMeshes meshes_;
    GltfPhysics physics_;
    GltfModel model_;
    std::vector<std::pair<std::size_t, GltfInstances>> instanced_;  ///< With their places in the model.
    std::uint64_t objects_ = 0;
};

}  // namespace

GltfModel read_gltf_model(ByteInput& bytes) {
    return GltfModelReader(bytes).read();
}

std::vector<Frame> world_frames(const GltfModel& model, const Frame& root) {
    std::vector<Frame> frames;
    frames.reserve(model.nodes.size());
    for (const GltfNode& node : model.nodes)
        frames.push_back(nested_in(node.parent ? frames[*node.parent] : root, node.local));
    return frames;
}

Error error_at(const std::string& path, const GltfNode& node, const std::string& cause) {
    return {path, node.source.line, node.source.column, node_pointer(node.source.index) + ": " + cause};
}

}  // namespace plumb
