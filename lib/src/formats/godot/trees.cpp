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
    Builder(GodotTrees& trees, const GodotDocument& document, const std::string& path)
        : trees_(trees), nodes_(trees.nodes_), document_(document), path_(path), owner_(nodes_.new_owner()) {}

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
                if (&document_ != &trees_.checked_ || error.path() == document_.file().path) throw;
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
        bool is_under_an_unread = false;
        bool is_in_an_instance = false;
        std::uint32_t depth = 0;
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
        Reach reach{tree_.root, path, tree_.root->is_unread, tree_.root->is_instance};
        while (!reach.rest.empty()) {
            const std::string_view name = take_name(path);
            GodotNode* const child = name == "." ? reach.node : nodes_.child_to_edit(*reach.node, name);
            if (child == nullptr) break;
            reach = {child, path, reach.is_under_an_unread || child->is_unread,
                     reach.is_in_an_instance || child->is_instance, reach.depth + (name == "." ? 0 : 1)};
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
        node->unique_id = section.attribute("unique_id").whole();
        if (!parent) {
            apply(section, 0, *node);
            node->declared = node->placed = {&path_, section.source(), 0};
            return tree_.root = node;
        }
        const std::string path = parent_path_of(section);
        Reach reach = follow(path);
        const bool is_lost = !reach.rest.empty() && !reach.is_under_an_unread;
        for (; !reach.rest.empty(); ++reach.depth) {
            GodotNode& stand_in = nodes_.make(owner_, std::string(take_name(reach.rest)), "Node3D");
            stand_in.is_stand_in = true;
            stand_in.declared = stand_in.placed = {&path_, section.source(), reach.depth + 1};
            nodes_.adopt(*std::exchange(reach.node, &stand_in), stand_in);
            count(section, 1);
        }
        apply(section, reach.depth + 1, *node);
        node->declared = node->placed = {&path_, section.source(), reach.depth + 1};
        if (is_lost && node->is_3d) {
            const char* const why =
                reach.is_in_an_instance
                    ? "its scene or model no longer has, so Godot puts it elsewhere; give it one that exists"
                    : "no node before it is";
            node->shape = trees_.resources_.keep(
                {.failure = fmt::format("has the parent {}, which {}", in_quotes(path), why)});
        }
        if (path != parent.text()) renamed_[node_path_of(section)] = path + '/' + node->name;
        nodes_.adopt(*reach.node, *node);
        return node;
    }

    /// The way from `top` to the node of its own file that has a `unique_id`; empty if there is none.
    static std::string path_to_id(const GodotNode& top, std::int64_t id) {
        std::vector<std::pair<const GodotNode*, std::string>> pending{{&top, "."}};
        while (!pending.empty() && id != 0) {
            const auto [node, path] = std::move(pending.back());
            pending.pop_back();
            if (node->children == nullptr) continue;
            for (const GodotNode* child : node->children->nodes) {
                if (child->unique_id == id) return path + '/' + child->name;
                if (!child->is_instance) pending.emplace_back(child, path + '/' + child->name);
            }
        }
        return {};
    }

    /// Since 4.6, a parent that its own scene has renamed or moved is found by the ids of the instances on
    /// the way to it.
    std::string parent_path_of(const GodotSection& section) {
        std::string written = section.attribute("parent").text();
        if (const auto known = renamed_.find(written); known != renamed_.end()) return known->second;
        if (!section.attribute("parent_id_path") || follow(written).rest.empty()) return written;
        std::string path = ".";
        for (const double id : section.attribute("parent_id_path").numbers()) {
            const std::string step =
                path_to_id(*follow(path).node, std::abs(id) < 0x1p53 ? static_cast<std::int64_t>(id) : 0);
            if (step.empty()) return written;
            path += '/' + step;
        }
        return path;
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
        node.is_instance = true;
        return &node;
    }

    GodotNode* change(const GodotSection& section) {
        const std::string parent = parent_path_of(section);
        std::string path = parent + '/' + section.attribute("name").text();
        if (const Reach above = follow(parent); above.rest.empty() && !follow(path).rest.empty()) {
            const std::string step = path_to_id(*above.node, section.attribute("unique_id").whole());
            if (!step.empty()) path = renamed_[node_path_of(section)] = parent + '/' + step;
        }
        const Reach reach = follow(path);
        if (!reach.rest.empty()) return nullptr;
        apply(section, reach.depth, *reach.node);
        return reach.node;
    }

    void apply(const GodotSection& section, std::uint32_t depth, GodotNode& node) {
        const std::vector<GodotCell>* const before = node.cells;
        apply_section(section, {&path_, section.source(), depth}, node, nodes_, trees_.resources_);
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
    const std::string& path_;
    GodotOwner owner_;
    GodotTree tree_{nullptr, 0};
    std::unordered_map<std::string, std::string> unique_names_;  ///< Their paths.
    std::unordered_map<std::string, std::string>
        renamed_;  ///< The paths that were written, and those that they now are.
};

GodotTree GodotTrees::read() {
    return Builder(*this, checked_, files_.try_emplace(real_path_of(checked_.file().path)).first->first)
        .build();
}

GodotTree GodotTrees::leaf(const GodotShape* shape) {
    GodotNode& node = nodes_.make(nodes_.new_owner(), "", "Node3D");
    node.shape = shape;
    node.is_unread = true;
    return {&node};
}

GodotTree GodotTrees::instance(const GodotSection& resource) {
    if (const auto known = headings_.find(&resource); known != headings_.end()) return known->second;
    if (resource.tag != "ext_resource")
        return headings_[&resource] = leaf(resources_.keep({.unchecked = "built-in scene"}));
    if (++depth_ > limits::json_nesting)
        resource.fail(fmt::format("scenes are nested more than {} deep", limits::json_nesting));
    const std::string path = project_.locate(resource);
    const auto [place, is_new] = files_.try_emplace(path);
    GodotTree& tree = place->second;
    if (is_new) tree = read_instance(resource, place->first);
    --depth_;
    if (tree.root != nullptr) return headings_[&resource] = tree;
    return headings_[&resource] = leaf(resources_.keep(
               {.failure = project_.cannot_use(resource, Error("that scene instances itself"))}));
}

GodotTree GodotTrees::read_instance(const GodotSection& resource, const std::string& path) {
    const GodotFileKind kind = GodotProject::kind_of(path);
    if (kind == GodotFileKind::obj) return leaf(&resources_.model_as_mesh(resource));
    GodotShape instead;
    if (kind == GodotFileKind::gltf) {
        std::shared_ptr<const GltfModel> model;
        try {
            project_.note_input(path);
            model = project_.cache().load_model(path);
        } catch (const Error& error) {
            return leaf(resources_.keep({.failure = project_.cannot_use(resource, error)}));
        }
        for (const std::string& input : model->inputs) project_.note_input(input);
        return imported_tree(*model, path, project_.import_settings(path), nodes_, resources_);
    }
    if (const GodotDocument* const document = resources_.document_of(resource, instead)) {
        if (document->sections().front().tag == "gd_scene") return Builder(*this, *document, path).build();
        instead.failure = project_.cannot_use(resource, Error("it is not a scene"));
    }
    return leaf(resources_.keep(std::move(instead)));
}

}  // namespace plumb
