#include "formats/pascal/hosting.hpp"

#include <tuple>

#include "formats/gltf/model.hpp"
#include "geometry/tolerances.hpp"
#include "scene/names.hpp"
#include "scene/pose.hpp"

namespace plumb::pascal {
namespace {

/// From a wall-side item's origin, on the back of its box, to the middle of its bottom face, in its own
/// frame.
Vec3 back_to_middle(const Item& item) {
    return {0, 0, item.dimensions.value_or(Vec3(0)).z * item.scale.z / 2};
}

class Hosting {
public:
    explicit Hosting(Draft& draft)
        : draft_(draft), scene_(draft.scene), graph_(draft.graph), places_(graph_.size()) {}

    void run(const std::vector<NodeId>& order) {
        order_levels(order);
        for (const NodeId node : order) host(node);
        for (const auto& [node, what] : draft_.unfollowed) {
            if (places_[node].is_reached && !places_[node].is_unchecked) add_unchecked(node, what);
        }
        if (draft_.terrain && !places_[draft_.terrain->site].is_reached) draft_.terrain.reset();
        std::erase_if(draft_.elevators, [&](const auto& entry) { return !places_[entry.first].is_reached; });
        for (auto& [node, flaw] : draft_.node_flaws) {
            if (!places_[node].is_reached) continue;
            if (places_[node].level != no_level) flaw.level = places_[node].level;
            scene_.flaws.push_back(std::move(flaw));
        }
    }

private:
    struct Place {
        std::uint32_t level = no_level;
        bool is_reached = false;
        bool is_unchecked = false;
        bool origin_is_at_back =
            false;  ///< Its children count from there, where native ones count from its middle.
    };

    void order_levels(const std::vector<NodeId>& order) {
        std::vector<NodeId> levels;
        for (const NodeId node : order) {
            if (graph_[node].type != NodeType::level) continue;
            const NodeId parent = graph_[node].parent;
            if (parent != no_node && graph_[parent].type == NodeType::building)
                draft_.level_nodes[graph_[node].slot].building = parent;
            levels.push_back(node);
        }
        const auto rank = [&](NodeId node) {
            const LevelDraft& level = draft_.level_nodes[graph_[node].slot];
            return std::tuple(level.building == no_node ? no_node : graph_[level.building].slot, level.number,
                              graph_[node].slot);
        };
        std::sort(levels.begin(), levels.end(), [&](NodeId a, NodeId b) { return rank(a) < rank(b); });
        for (const NodeId node : levels) {
            places_[node].level = static_cast<std::uint32_t>(draft_.levels.size());
            draft_.levels.push_back(std::move(draft_.level_nodes[graph_[node].slot]));
        }
    }

    void host(NodeId id) {
        const Node& node = graph_[id];
        Place& place = places_[id];
        place.is_reached = true;
        if (node.type == NodeType::level || node.type == NodeType::building || node.type == NodeType::site)
            return;
        if (node.parent != no_node) place.level = places_[node.parent].level;
        if (node.type == NodeType::annotation || node.type == NodeType::flawed) return;
        if (node.type == NodeType::zone) {
            scene_.zones[node.slot].level = place.level;
            return;
        }
        const bool has_a_host = place.level != no_level && !places_[node.parent].is_unchecked;
        if (has_a_host && join(id, node, graph_[node.parent])) return;
        place.is_unchecked = true;
        add_unchecked(id, kind_name(node));
        if (has_a_host || unknown_places_.contains(node.parent)) note_extent(id, node);
    }

    /// Whether the node can be where it is.
    bool join(NodeId id, const Node& node, const Node& parent) {
        const std::uint32_t level = places_[id].level;
        const auto join_level = [&](auto& objects, std::vector<std::uint32_t>& list) {
            if (parent.type != NodeType::level) return false;
            objects[node.slot].level = level;
            list.push_back(node.slot);
            return true;
        };
        switch (node.type) {
            case NodeType::slab:
                return join_level(scene_.slabs, draft_.levels[level].slabs);
            case NodeType::ceiling:
                return join_level(scene_.ceilings, draft_.levels[level].ceilings);
            case NodeType::wall:
                drop_stale_pin(scene_.walls[node.slot].support_slab, node.parent);
                return join_level(scene_.walls, draft_.levels[level].walls);
            case NodeType::opening:
                if (parent.type == NodeType::wall)
                    scene_.walls[parent.slot].openings.push_back(draft_.openings[node.slot]);
                return parent.type == NodeType::wall;
            case NodeType::stair_segment:
                return join_stair(node, parent);
            case NodeType::roof_segment:
                return join_roof(id, node, parent);
            case NodeType::cabinet:
                return join_cabinet(id, node, parent);
            case NodeType::item:
                return join_item(id, node, parent);
            default:
                return false;
        }
    }

    bool join_stair(const Node& node, const Node& parent) {
        const auto stair =
            parent.type == NodeType::item ? draft_.stairs.find(parent.slot) : draft_.stairs.end();
        if (stair == draft_.stairs.end()) return false;
        stair->second.segments.push_back(draft_.stair_segments[node.slot]);
        stair->second.segments.back().order = node.listed_by == node.parent ? node.listed_at : no_node;
        return true;
    }

    bool join_roof(NodeId id, const Node& node, const Node& parent) {
        const auto roof = parent.type == NodeType::item ? draft_.roofs.find(parent.slot) : draft_.roofs.end();
        if (roof == draft_.roofs.end()) return false;
        roof->second.segments.push_back(draft_.roof_segments[node.slot]);
        unknown_places_.emplace(
            id, nested_in(unknown_places_.at(node.parent), roof->second.segments.back().frame));
        return true;
    }

    bool join_cabinet(NodeId id, const Node& node, const Node& parent) {
        CabinetPart& part = draft_.cabinets[node.slot];
        if (parent.type == NodeType::cabinet) {
            CabinetPart& holder = draft_.cabinets[parent.slot];
            part.slot = holder.slot;
            part.in_item = nested_in(holder.in_item, part.frame);
            if (part.body != CabinetPart::Body::run) holder.modules.push_back(node.slot);
        }
        if (parent.type != NodeType::level) return part.slot.has_value();
        part.slot = static_cast<std::uint32_t>(scene_.items.size());
        part.item.level = places_[id].level;
        drop_stale_pin(part.item.support_slab, node.parent);
        draft_.levels[part.item.level].floor_items.push_back(*part.slot);
        scene_.items.push_back(part.item);
        return true;
    }

    /// The editor passes over a pin to a slab that has been deleted, so it is no fault.
    const Slab* drop_stale_pin(std::string& pin, NodeId level) const {
        if (pin.empty() || pin == ground_id) return nullptr;
        const NodeId slab = graph_.find(pin);
        if (slab != no_node && graph_[slab].type == NodeType::slab && graph_[slab].parent == level)
            return &scene_.slabs[graph_[slab].slot];
        pin.clear();
        return nullptr;
    }

    bool join_item(NodeId id, const Node& node, const Node& parent) {
        Item& item = scene_.items[node.slot];
        const Kind host_kind = parent.type == NodeType::item ? scene_.items[parent.slot].kind : Kind::item;
        const bool is_a_host = parent.type == NodeType::wall || parent.type == NodeType::ceiling ||
                               (parent.type == NodeType::item && host_kind != Kind::fence &&
                                host_kind != Kind::stair && !draft_.never_lifted.contains(parent.slot));
        if (parent.type != NodeType::level &&
            (!is_a_host || item.kind == Kind::fence || item.kind == Kind::stair ||
             draft_.never_lifted.contains(node.slot)))
            return false;

        item.level = places_[id].level;
        const Slab* pinned = drop_stale_pin(item.support_slab, node.parent);
        if (draft_.roofs.contains(node.slot))
            unknown_places_.emplace(id, Frame{item.position, rotation_matrix(item.rotation)});
        if (parent.type == NodeType::level) draft_.levels[item.level].floor_items.push_back(node.slot);
        if (item.kind == Kind::fence) {
            // A fence elects no slab: it stands on the one it names, wherever that is, or else on the level's
            // plane.
            item.position.y += pinned != nullptr ? pinned->elevation : 0;
            if (pinned != nullptr) draft_.never_lifted.insert(node.slot);
            item.support_slab = ground_id;
        } else if (pinned != nullptr &&
                   draft_.slab_traits[graph_[graph_.find(pinned->id)].slot].is_base_plate) {
            // A platform on a base plate lifts what is pinned to the plate.
            item.support_slab.clear();
        }
        if (parent.type != NodeType::level) item.parent = graph_.id_of(node.parent);
        if (item.attach_to == Attachment::wall_side) move_origin_to_middle(id, item);
        if (parent.type == NodeType::item) enter_host_frame(node, item);
        if (parent.type == NodeType::ceiling) item.attach_to = Attachment::ceiling;
        const bool has_its_host =
            parent.type == (item.attach_to == Attachment::ceiling ? NodeType::ceiling : NodeType::wall);
        if (item.attach_to != Attachment::none && !has_its_host) mount(item);
        return true;
    }

    void move_origin_to_middle(NodeId id, Item& item) {
        const Mat3 rotation = rotation_matrix(item.rotation);
        const Vec3 shift = rotation * back_to_middle(item);
        const Bounds shape = bounds_in({shift, rotation}, box_bounds(item));
        const double standoff = item.side == Side::front ? shape.min.z : -shape.max.z;
        item.position += shift;
        item.standoff = std::abs(standoff) < tolerances::same_pose ? 0 : standoff;
        places_[id].origin_is_at_back = true;
    }

    void enter_host_frame(const Node& node, Item& item) {
        const std::uint32_t host = graph_[node.parent].slot;
        if (places_[node.parent].origin_is_at_back) item.position -= back_to_middle(scene_.items[host]);
        const auto face_id = draft_.host_faces.find(node.slot);
        const auto faces = draft_.block_faces.find(host);
        if (face_id == draft_.host_faces.end() || faces == draft_.block_faces.end()) return;
        const auto face = faces->second.find(face_id->second);
        if (face == faces->second.end()) return;
        item.position = face->second.point(item.position);
        item.rotation = euler_angles(face->second.axes * rotation_matrix(item.rotation));
    }

    /// For an item that is fixed to something other than a wall or a ceiling. It stays where it is, and needs
    /// no support.
    void mount(Item& item) {
        item.attach_to = Attachment::none;
        item.standoff = 0;
        item.side = Side::front;
        if (item.parent.empty()) item.support_slab = ground_id;
        draft_.add_tag(item, mounted_tag);
    }

    [[nodiscard]] std::string_view kind_name(const Node& node) const {
        switch (node.type) {
            case NodeType::unknown:
                return draft_.unknowns[node.slot].kind;
            case NodeType::item:
                return name_of(scene_.items[node.slot].kind);
            case NodeType::opening:
                return name_of(draft_.openings[node.slot].kind);
            case NodeType::stair_segment:
                return "stair-segment";
            case NodeType::roof_segment:
                return "roof-segment";
            case NodeType::cabinet:
                return "cabinet";
            default:
                return name_of(node.type == NodeType::wall   ? Kind::wall
                               : node.type == NodeType::slab ? Kind::slab
                                                             : Kind::ceiling);
        }
    }

    [[nodiscard]] std::shared_ptr<const Labels> labels_of(const Node& node) const {
        switch (node.type) {
            case NodeType::unknown:
                return draft_.unknowns[node.slot].labels;
            case NodeType::item:
                return scene_.items[node.slot].labels;
            case NodeType::opening:
                return draft_.openings[node.slot].labels;
            case NodeType::wall:
                return scene_.walls[node.slot].labels;
            case NodeType::slab:
                return scene_.slabs[node.slot].labels;
            case NodeType::ceiling:
                return scene_.ceilings[node.slot].labels;
            default:
                return nullptr;
        }
    }

    void add_unchecked(NodeId node, std::string_view kind) {
        Unchecked& object = scene_.unchecked.emplace_back();
        object.id = graph_.id_of(node);
        object.labels = labels_of(graph_[node]);
        object.source = graph_[node].source;
        object.level = places_[node].level == no_level ? 0 : places_[node].level;
        object.kind = kind;
    }

    /// Of the node just added: where it may be, so that what stands on it is not said to float.
    void note_extent(NodeId id, const Node& node) {
        if (node.type != NodeType::unknown) return;
        const UnknownDraft& unknown = draft_.unknowns[node.slot];
        const auto above = unknown_places_.find(node.parent);
        if (above == unknown_places_.end() && graph_[node.parent].type != NodeType::level) return;
        const Frame parent = above == unknown_places_.end() ? Frame() : above->second;
        const Frame frame = nested_in(parent, unknown.frame);
        unknown_places_.emplace(id, frame);
        if (unknown.extent) scene_.unchecked.back().extent = bounds_in(frame, *unknown.extent);
    }

    Draft& draft_;
    Scene& scene_;
    const Graph& graph_;
    std::vector<Place> places_;
    std::unordered_map<NodeId, Frame>
        unknown_places_;  ///< The frames, on their level, of roofs and the nodes of unknown shape.
};

}  // namespace

void host_nodes(Draft& draft, const std::vector<NodeId>& order) {
    Hosting(draft).run(order);
}

}  // namespace plumb::pascal
