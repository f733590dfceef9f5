#include "formats/pascal/models.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <glm/matrix.hpp>
#include <plumb/runtime.hpp>
#include <set>

#include "base/parallel.hpp"
#include "base/words.hpp"
#include "formats/gltf/model.hpp"
#include "formats/pascal/nodes.hpp"
#include "scene/pose.hpp"

namespace plumb::pascal {
namespace {

/// Real models sink a little into floors and ceilings, and the panels of a fence into each other.
constexpr double sinking_margin = 0.05;

/// A model file, in its own frame.
struct AssetModel {
    std::string path;
    Mesh drawn;
    std::vector<Vec3> cutout;
    std::string failure;  ///< Why it cannot be used, if it cannot.
};

void load_asset(AssetModel& asset) {
    std::error_code unreadable;
    if (!std::filesystem::exists(asset.path, unreadable)) {
        asset.failure = "missing";
        return;
    }
    try {
        ByteInput bytes = ByteInput::open(asset.path, InputKind::regular_file);
        GltfModel model = read_gltf_model(bytes);
        const std::vector<Frame> frames = world_frames(model);
        std::vector<bool> is_hidden(frames.size());
        for (std::size_t index = 0; index < frames.size(); ++index) {
            GltfNode& node = model.nodes[index];
            is_hidden[index] = node.name == "cutout" || (node.parent && is_hidden[*node.parent]);
            if (!is_hidden[index] || !node.mesh) continue;
            for (const Vec3& vertex : node.mesh->geometry.vertices)
                asset.cutout.push_back(frames[index].point(vertex));
            node.mesh = nullptr;
        }
        asset.drawn = mesh_of_model(std::move(model), asset.path);
        if (asset.drawn.geometry.triangles.empty()) asset.failure = "empty";
    } catch (const Error& error) {
        asset.failure = fmt::format("unreadable: {}", error.cause());
    }
}

Bounds bounds_of_points(const std::vector<Vec3>& points, const Frame& frame) {
    Bounds bounds;
    for (const Vec3& point : points) extend(bounds, frame.point(point));
    return bounds;
}

/// A declared box may be much padded, but a model in other units, or remade since the save, is off by more.
bool is_near_its_size(const Bounds& model, const Vec3& declared) {
    const double longest = largest(size_of(model));
    return longest <= 2 * largest(declared) && longest >= largest(declared) / 4;
}

class ModelFitter {
public:
    explicit ModelFitter(Draft& draft) : draft_(draft) {}

    void run(const std::vector<NodeId>& nodes) {
        std::vector<std::pair<NodeId, const AssetUse*>> uses;
        std::vector<AssetModel*> files;
        for (const NodeId node : nodes) {
            const auto use = draft_.asset_uses.find(node);
            if (use == draft_.asset_uses.end()) continue;
            uses.emplace_back(node, &use->second);
            const std::string& slug = use->second.slug;
            if (slug.empty() || assets_.contains(slug)) continue;
            files.push_back(&assets_[slug]);
            files.back()->path = std::filesystem::path(draft_.assets) / slug / "model.glb";
        }
        parallel_for(files.size(), 1,
                     [&](std::size_t index, std::size_t /*end*/) { load_asset(*files[index]); });
        for (const AssetModel* file : files) {
            if (file->failure.empty()) draft_.scene.inputs.push_back(file->path);
        }
        for (const auto& [node, use] : uses) fit(draft_.graph[node], *use);
        if (boxes_.empty()) return;
        std::vector<std::string> lists;
        lists.reserve(boxes_.size());
        for (const auto& [why, names] : boxes_)
            lists.push_back(fmt::format("{} ({})", fmt::join(names, ", "), why));
        draft_.scene.remarks.push_back(fmt::format(
            "{}, for want of a usable model in {}: {}",
            boxed_ == 1 ? "1 item is checked as a box" : counted(boxed_, "item") + " are checked as boxes",
            draft_.assets, fmt::join(lists, "; ")));
    }

private:
    struct Fitted {
        std::shared_ptr<const Mesh> mesh;
        Bounds bounds;
    };

    void keep_box(const std::string& name, std::string_view why) {
        boxes_[std::string(why)].insert(name);
        ++boxed_;
    }

    /// The model in an item's frame before its scale, shared by the items that have it so.
    const Fitted& fitted(const AssetUse& use, const AssetModel& asset, const Frame& frame) {
        std::array<double, 12> numbers{};
        for (int i = 0; i < 12; ++i) numbers.at(i) = i < 3 ? frame.origin[i] : frame.axes[i / 3 - 1][i % 3];
        Fitted& made = fitted_[{use.slug, numbers}];
        if (made.mesh) return made;
        Mesh mesh{asset.drawn.geometry};
        for (Vec3& vertex : mesh.geometry.vertices) extend(made.bounds, vertex = frame.point(vertex));
        if (glm::determinant(frame.axes) < 0) {
            for (auto& [a, b, c] : mesh.geometry.triangles) std::swap(b, c);
        }
        made.mesh = std::make_shared<const Mesh>(std::move(mesh));
        return made;
    }

    void fit(Node& node, const AssetUse& use) {
        if (use.slug.empty()) return keep_box(use.name, "not a SLUG/model.glb");
        const AssetModel& asset = assets_.at(use.slug);
        if (!asset.failure.empty()) return keep_box(use.slug, asset.failure);
        Frame frame = use.frame;
        // The editor counts a wall-side item from the back of its box, and we from the middle.
        if (use.item.attach_to == Attachment::wall_side) frame.origin.z -= use.declared.z / 2;
        const Fitted& model = fitted(use, asset, frame);
        if (!is_near_its_size(model.bounds, use.declared))
            return keep_box(use.slug, "far from its declared size");

        const bool is_in_a_wall = node.parent != no_node && draft_.graph[node.parent].type == NodeType::wall;
        if (node.type == NodeType::item && use.item.attach_to == Attachment::wall && is_in_a_wall &&
            !asset.cutout.empty()) {
            const bool is_door = use.slug.find("door") != std::string::npos;
            draft_.openings.push_back({draft_.scene.items[node.slot], is_door ? Kind::door : Kind::window});
            node.type = NodeType::opening;
            node.slot = static_cast<std::uint32_t>(draft_.openings.size() - 1);
        }
        if (node.type == NodeType::opening)
            return measure(use, asset.cutout.empty() ? asset.drawn.geometry.vertices : asset.cutout,
                           draft_.openings[node.slot]);
        Item& item = draft_.scene.items[node.slot];
        item.mesh = model.mesh;
        item.box_margin = std::exchange(item.margin, measured_margin);
        item.floor_margin = sinking_margin;
        if (use.is_fence) item.joint_margin = sinking_margin;
        draft_.add_tag(item, model_tag);
    }

    void measure(const AssetUse& use, const std::vector<Vec3>& points, Opening& opening) {
        const Item& item = use.item;
        const Bounds hole = bounds_of_points(
            points, nested_in({item.position, rotation_matrix(item.rotation) * mesh_axes(item)}, use.frame));
        // A cutout overshoots its door's foot, so as to leave no sliver of wall.
        opening.sill =
            opening.kind == Kind::door ? std::max(hole.min.y, std::min(item.position.y, 0.0)) : hole.min.y;
        opening.offset = middle_of(hole).x;
        opening.width = size_of(hole).x;
        opening.height = hole.max.y - opening.sill;
        opening.margin = measured_margin;
        draft_.add_tag(opening, model_tag);
    }

    Draft& draft_;
    std::map<std::string, AssetModel> assets_;
    std::map<std::pair<std::string, std::array<double, 12>>, Fitted> fitted_;
    std::map<std::string, std::set<std::string>> boxes_;  ///< The assets that stay so, by the reason.
    std::size_t boxed_ = 0;
};

}  // namespace

std::string_view model_slug(std::string_view source) {
    constexpr std::string_view ending = "/model.glb";
    source = source.substr(0, source.find_first_of("?#"));
    if (!source.ends_with(ending)) return {};
    source.remove_suffix(ending.size());
    const std::string_view slug = source.substr(source.rfind('/') + 1);
    return slug == "." || slug == ".." || slug.find('\0') != std::string_view::npos ? std::string_view()
                                                                                    : slug;
}

void fit_models(Draft& draft, const std::vector<NodeId>& nodes) {
    if (draft.assets.empty()) return;
    std::error_code unreadable;
    if (!std::filesystem::is_directory(draft.assets, unreadable))
        throw Error(draft.scene.path, 0, 0, fmt::format("its assets, {}, are not a folder", draft.assets));
    ModelFitter(draft).run(nodes);
}

}  // namespace plumb::pascal
