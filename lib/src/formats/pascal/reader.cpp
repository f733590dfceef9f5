#include "formats/pascal/reader.hpp"

#include <fmt/format.h>

#include <plumb/runtime.hpp>

#include "formats/json/source.hpp"
#include "formats/pascal/assemblies.hpp"
#include "formats/pascal/finishing.hpp"
#include "formats/pascal/heights.hpp"
#include "formats/pascal/hosting.hpp"
#include "formats/pascal/models.hpp"
#include "formats/pascal/nodes.hpp"
#include "scene/contents.hpp"

namespace plumb {

/// Until the end it is not known whether the graph is wrapped, so pointers are kept from its nodes down.
struct PascalReader::State {
    explicit State(Scene& scene) : draft(scene) { scene.containers.emplace_back(); }

    static constexpr std::uint32_t nodes_container = 1;

    void add_node(std::string_view id, JsonValue value, const Source& source, bool is_inline) {
        using namespace pascal;
        const pascal::NodeId node = draft.graph.node_called(id);
        if (const pascal::Node& known = draft.graph[node]; known.type != NodeType::missing) {
            if (is_inline) return;
            if (!known.is_inline) {
                draft.scene.flaws.push_back(
                    {Severity::error,
                     std::string(id),
                     {},
                     fmt::format("Node {} has the id of the node at line {}", id, known.source.line),
                     source});
                return;
            }
            draft.node_flaws.erase(node);
            draft.unfollowed.erase(node);
            draft.asset_uses.erase(node);
        }
        draft.graph[node].source = source;
        draft.graph[node].is_inline = is_inline;

        Fields fields(value);
        labels.name = fields.take("name").text();
        draft.graph[node].name = labels.name;
        labels.tags.clear();
        if (const JsonValue visible = value["visible"];
            visible.type() == JsonType::boolean && !visible.is_true())
            labels.tags.emplace_back(hidden_tag);
        const JsonValue metadata = fields.take("metadata");
        labels.metadata = metadata && (!metadata.is_container() || metadata.size() > 0) ? metadata.to_json()
                                                                                        : std::string();
        const std::string_view parent_id = fields.take("parentId").text();
        const pascal::NodeId parent = parent_id.empty() ? no_node : draft.graph.node_called(parent_id);
        const NodeInput input{draft, fields, node, fields.take("type").text(), labels};
        const Stored stored = read_node(input);
        if (fields.problem()) input.add_flaw(Severity::error, "cannot be read: " + fields.problem()->message);
        draft.graph[node].type = stored.type;
        draft.graph[node].slot = stored.slot;
        draft.graph[node].parent = parent;
        add_children(input, value["children"], source);
    }

    void add_children(const pascal::NodeInput& input, JsonValue children, const Source& source) {
        std::uint32_t index = 0;
        std::vector<std::pair<JsonValue, std::uint32_t>> whole_nodes;
        for (const JsonValue child : children) {
            const std::string_view id = child.is_object() ? child["id"].text() : child.text();
            if (id.empty()) {
                input.add_flaw(
                    Severity::warning,
                    fmt::format("has {} among its children, where an id belongs", child.describe()));
            } else if (pascal::Node& listed = draft.graph[draft.graph.node_called(id)];
                       listed.listed_by == pascal::no_node || listed.parent == input.node) {
                listed.listed_by = input.node;
                listed.listed_at = index;
            }
            if (child.is_object() && !id.empty()) whole_nodes.emplace_back(child, index);
            ++index;
        }
        if (whole_nodes.empty()) return;
        const auto container = static_cast<std::uint32_t>(draft.scene.containers.size());
        draft.scene.containers.push_back(pointer_of(draft.scene, source, draft.graph.id_of(input.node)) +
                                         "/children");
        for (const auto& [child, at] : whole_nodes)
            add_node(child["id"].text(), child, source_of(child, container, at), true);
    }

    void mark_roots(JsonValue roots) {
        for (const JsonValue root : roots) {
            const pascal::NodeId node = draft.graph.find(root.text());
            if (node != pascal::no_node && draft.graph[node].type != pascal::NodeType::missing) {
                draft.graph[node].is_root = true;
            } else {
                draft.scene.flaws.push_back({Severity::warning,
                                             {},
                                             {},
                                             fmt::format("The root {} is not in the file", root.describe()),
                                             source_of(root)});
            }
        }
    }

    pascal::Draft draft;
    Labels labels;  ///< Reused from node to node.
};

PascalReader::PascalReader(Scene& scene, const std::string& assets) : state_(std::make_unique<State>(scene)) {
    state_->draft.assets = assets;
}
PascalReader::~PascalReader() = default;

void PascalReader::add_node(std::string_view key, JsonValue node) {
    state_->add_node(key, node, source_of(node, State::nodes_container, Source::by_id), false);
}

void PascalReader::finish(JsonValue graph, const std::string& pointer_of_graph,
                          const std::string& pointer_of_nodes) {
    pascal::Draft& draft = state_->draft;
    Scene& scene = draft.scene;
    for (std::string& container : scene.containers) container.insert(0, pointer_of_nodes);
    scene.containers[0] = pointer_of_graph;
    scene.is_converted = true;
    state_->mark_roots(graph["rootNodeIds"]);
    const std::vector<pascal::NodeId> order = draft.graph.resolve(scene.flaws);
    pascal::fit_models(draft, order);
    pascal::host_nodes(draft, order);
    pascal::shape_roofs(draft);
    pascal::shape_cabinets(draft);
    pascal::settle_heights(draft);
    pascal::finish_scene(draft);

    if (!scene.levels.empty() && has_objects_or_errors(scene)) return;
    const std::string cause = scene.levels.empty() ? "the export has no level that a root leads to"
                                                   : "the export has no objects to check";
    throw Error(scene.path, graph.start_position().line, graph.start_position().column,
                scene.flaws.empty() ? cause : cause + ". " + scene.flaws.front().message);
}

}  // namespace plumb
