#include "formats/godot/trees.hpp"

#include <fmt/format.h>

#include "base/output.hpp"
#include "formats/gltf/model.hpp"
#include "formats/mesh_cache.hpp"

namespace plumb {

std::string node_path_of(const GodotSection& heading) {
    if (!heading.attribute("parent")) return ".";
    std::string path = heading.attribute("parent").text() + '/';
    if (path.starts_with("./")) path.erase(0, 2);
    return path + heading.attribute("name").text();
}

/// Goes through the `[node]` headings of one file.
class GodotTrees::Builder {
public:
    Builder(GodotTrees& trees, const GodotDocument& document, bool is_checked)
        : trees_(trees),
          nodes_(trees.nodes_),
          document_(document),
          is_checked_(is_checked),
          owner_(nodes_.new_owner()) {}

    GodotTree build() {
        std::vector<std::string> animated;
        for (const GodotSection& section : document_.sections()) {
            if (section.tag != "node") continue;
            try {
                const GodotNode* const node = add(section);
                if (section["unique_name_in_owner"].flag(false))
                    unique_names_[section.attribute("name").text()] = node_path_of(section);
                if (node == nullptr || node->type != "AnimationPlayer") continue;
                for (std::string& path : animated_paths(section)) animated.push_back(std::move(path));
            } catch (const Error& error) {
                if (!is_checked_ || error.path() == document_.text().path) throw;
                section.fail(fmt::format("{} needs a file that is at fault: {}",
                                         section.attribute("name").text(), error.what()));
            }
        }
        if (tree_.root == nullptr) document_.sections().front().fail("the scene has no nodes");
        for (const std::string& path : animated) {
            if (const Reach reach = follow(without_unique_name(path)); reach.rest.empty())
                reach.node->is_animated = true;
        }
        return tree_;
    }

private:
    /// How far a path leads.
    struct Reach {
        GodotNode* node = nullptr;
        std::string_view rest;
        bool is_under_an_opaque = false;
        bool is_in_an_object = false;  ///< Other than the root.
    };

    /// "%Name" stands for the node of this file that has that unique name, wherever it is.
    [[nodiscard]] std::string without_unique_name(const std::string& path) const {
        const std::size_t mark = path.rfind('%');
        if (mark == std::string::npos) return path;
        const std::size_t end = std::min(path.find('/', mark), path.size());
        const auto found = unique_names_.find(path.substr(mark + 1, end - mark - 1));
        return found == unique_names_.end() ? path : found->second + path.substr(end);
    }

    static std::string_view take_name(std::string_view& path) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(path.size(), name.size() + 1));
        return name;
    }

    Reach follow(std::string_view path) {
        Reach reach{tree_.root, path, tree_.root->is_opaque};
        while (!reach.rest.empty()) {
            const std::string_view name = take_name(path);
            GodotNode* const child = name == "." ? reach.node : nodes_.child_to_edit(*reach.node, name);
            if (child == nullptr) break;
            reach = {child, path, reach.is_under_an_opaque || child->is_opaque,
                     reach.is_in_an_object || (child != tree_.root && child->item != nullptr)};
        }
        return reach;
    }

    /// Null for a change to a node that is not there, which Godot passes over too.
    GodotNode* add(const GodotSection& section) {
        if (!section.attribute("name")) section.fail("this node has no name");
        const GodotValue parent = section.attribute("parent");
        if (static_cast<bool>(parent) != (tree_.root != nullptr))
            section.fail(parent ? "the first node is the root, and can have no parent"
                                : "this node has no parent, and is not the first");
        GodotNode* node = make(section);
        if (node == nullptr) {
            if (!parent) section.fail("the root has neither a type nor an instance");
            return change(section);
        }
        if (is_checked_) node->item = &section;
        apply(section, *node);
        if (!parent) return tree_.root = node;

        const std::string path = parent.text();
        Reach reach = follow(path);
        if (!reach.rest.empty() && !reach.is_under_an_opaque) {
            node->shape = trees_.resources_.keep(
                {.failure = fmt::format("has the parent {}, which no node before it is", in_quotes(path))});
        }
        while (!reach.rest.empty()) {
            GodotNode& stand_in = nodes_.make(owner_, std::string(take_name(reach.rest)), "Node3D");
            stand_in.is_stand_in = true;
            nodes_.adopt(*std::exchange(reach.node, &stand_in), stand_in);
            count(section, 1);
        }
        nodes_.adopt(*reach.node, *node);
        return node;
    }

    GodotNode* make(const GodotSection& section) {
        GodotTree inner;
        if (const GodotValue scene = section.attribute("instance")) {
            inner = trees_.instance(document_.target_of(scene));
        } else if (section.attribute("instance_placeholder")) {
            inner = trees_.leaf(trees_.resources_.keep({.unchecked = "placeholder"}));
        } else if (const GodotValue type = section.attribute("type")) {
            count(section, 1);
            return &nodes_.make(owner_, section.attribute("name").text(), type.text());
        } else {
            return nullptr;
        }
        count(section, inner.size);
        GodotNode& node = nodes_.copy(owner_, *inner.root);
        node.name = section.attribute("name").text();
        return &node;
    }

    GodotNode* change(const GodotSection& section) {
        const std::string path = node_path_of(section);
        const Reach reach = follow(path);
        if (!reach.rest.empty()) return nullptr;
        apply(section, *reach.node);
        // An inherited node that this file moves is this file's to answer for.
        for (const char* key :
             {"transform", "position", "rotation", "rotation_degrees", "quaternion", "basis", "scale"}) {
            if (is_checked_ && !reach.is_in_an_object && section[key]) reach.node->item = &section;
        }
        return reach.node;
    }

    void apply(const GodotSection& section, GodotNode& node) {
        const std::vector<GodotCell>* const before = node.cells;
        apply_section(section, node, nodes_, trees_.resources_);
        if (node.cells != nullptr && node.cells != before) count(section, node.cells->size());
    }

    void count(const GodotSection& section, std::uint64_t more) {
        if ((tree_.size += more) <= limits::objects) return;
        section.fail(fmt::format(
            "with all that it instances, this node takes the scene past the limit of {} million objects",
            limits::objects / 1'000'000));
    }

    GodotTrees& trees_;
    GodotNodes& nodes_;
    const GodotDocument& document_;
    bool is_checked_;
    GodotOwner owner_;
    GodotTree tree_{nullptr, 0};
    std::unordered_map<std::string, std::string> unique_names_;  ///< Their paths.
};

GodotTree GodotTrees::read(const GodotDocument& document) {
    files_[real_path_of(document.text().path)] = {};
    return Builder(*this, document, true).build();
}

GodotTree GodotTrees::leaf(const GodotShape* shape) {
    GodotNode& node = nodes_.make(nodes_.new_owner(), "", "Node3D");
    node.shape = shape;
    node.is_opaque = true;
    return {&node};
}

GodotTree GodotTrees::instance(const GodotSection& resource) {
    if (const auto known = headings_.find(&resource); known != headings_.end()) return known->second;
    if (project_.kind_of(resource) == GodotFileKind::binary)
        return headings_[&resource] = leaf(resources_.keep({.unchecked = godot_binary_kind}));
    if (++depth_ > limits::json_nesting)
        resource.fail(fmt::format("scenes are nested more than {} deep", limits::json_nesting));
    const std::string path = project_.locate(resource);
    const auto [place, is_new] = files_.try_emplace(path);
    GodotTree& tree = place->second;
    if (is_new) tree = read_instance(resource, path);
    --depth_;
    if (tree.root != nullptr) return headings_[&resource] = tree;
    return headings_[&resource] = leaf(resources_.keep(
               {.failure = project_.cannot_use(resource, Error("that scene instances itself"))}));
}

GodotTree GodotTrees::read_instance(const GodotSection& resource, const std::string& path) {
    const GodotFileKind kind = project_.kind_of(resource);
    if (kind == GodotFileKind::obj) return leaf(&resources_.model_as_mesh(resource));
    GodotShape instead;
    if (kind == GodotFileKind::gltf) {
        std::shared_ptr<const GltfModel> model;
        try {
            project_.note_input(path);
            model = meshes_.load_model(path);
        } catch (const Error& error) {
            return leaf(resources_.keep({.failure = project_.cannot_use(resource, error)}));
        }
        for (const std::string& input : model->inputs) project_.note_input(input);
        return imported_tree(*model, std::filesystem::path(path).stem(), project_.import_settings(path),
                             nodes_, resources_);
    }
    if (const GodotDocument* const document = resources_.text_file(resource, instead)) {
        if (document->sections().front().tag == "gd_scene") return Builder(*this, *document, false).build();
        instead.failure = project_.cannot_use(resource, Error("it is not a scene"));
    }
    return leaf(resources_.keep(std::move(instead)));
}

}  // namespace plumb
