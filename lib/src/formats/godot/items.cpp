#include "formats/godot/items.hpp"

#include <fmt/format.h>

#include "formats/bare_scene.hpp"
#include "formats/godot/objects.hpp"
#include "scene/nodes.hpp"

namespace plumb {
namespace {

struct JoinedMesh {
    Mesh mesh;
    std::vector<std::shared_ptr<const Mesh>> parts;  ///< Their addresses are in the key, so they must stay.
};

const GodotColliders* colliders_of(const GodotEntry& entry) {
    if (entry.cell != nullptr) return &entry.cell->tile->colliders;
    return entry.csg_collider != nullptr ? entry.csg_collider : entry.node->colliders;
}

/// A world lists the colliders after the items, so those get room for both.
void reserve_items(const GodotTable& table, Scene& scene) {
    std::size_t meshes = 0;
    std::size_t colliders = 0;
    for (std::size_t index = 0; index < table.nodes.size(); ++index) {
        meshes += table.nodes[index].mesh ? 1 : 0;
        if (const GodotColliders* const own = colliders_of(table.entries[index]))
            colliders += own->shapes.size();
    }
    colliders = std::min(colliders, table.nodes.size());
    reserve_large(scene.items, meshes + colliders);
    reserve_large(scene.colliders, colliders);
}

class GodotItemMaker {
public:
    GodotItemMaker(GodotTable& table, GodotResources& resources, const ObjOptions& options, MeshItems& items,
                   Scene& scene)
        : table_(table),
          nodes_(table.nodes),
          entries_(table.entries),
          resources_(resources),
          options_(options),
          items_(items),
          scene_(scene) {}

    void add(const GodotObject& drawn) try {
        while (!holders_.empty() && holders_.back().end <= drawn.index) holders_.pop_back();
        if (!drawn.parts.empty() || !drawn.gaps.empty()) add_drawn(drawn);
        if (drawn.is_opened && drawn.index != 0)
            holders_.push_back(
                {std::make_shared<const Object>(object_at(drawn.index)), entries_[drawn.index].end});
        for (const std::uint32_t end = drawn.is_opened || !nodes_[drawn.index].is_instance
                                           ? drawn.index + 1
                                           : entries_[drawn.index].end;
             next_solid_ < end; ++next_solid_)
            add_colliders(next_solid_);
    } catch (const Error& error) {
        if (!error.path().empty()) throw;
        table_.fail(drawn.index, error);
    }

private:
    struct Holder {
        std::shared_ptr<const Object> object;
        std::uint32_t end;
    };

    std::string path_of(std::uint32_t index) {
        std::string path = path_from(nodes_, NodeId{0}, NodeId{index});
        if (nodes_[index].is_generated && nodes_[index].parent == NodeId{0}) path.insert(0, nodes_[0].name);
        if (!resources_.size().admits(path.size()))
            throw Error("with its nodes' paths, it " + DecodedSize::refusal());
        return path;
    }

    /// Its id may be another's too.
    Object object_at(std::uint32_t index) {
        const GodotEntry& entry = entries_[index];
        const std::shared_ptr<const Object> holder = holders_.empty() ? nullptr : holders_.back().object;
        const auto make = [&](const std::string& name, std::shared_ptr<const Object> within) {
            Labels labels{.name = name, .tags = groups_of(*entry.node), .holder = std::move(within)};
            labels.tags.insert(labels.tags.begin(), entry.node->type);
            return std::make_shared<const Labels>(std::move(labels));
        };
        if (entry.cell == nullptr && entry.declarer == 0)
            return {path_of(index), make(entry.node->name, holder), nodes_[index].source};
        if (entry.cell == nullptr) {
            std::shared_ptr<const Labels>& last = instanced_labels_[entry.node];
            if (!last || last->holder != holder) last = make(entry.node->name, holder);
            return {path_of(index), last, nodes_[index].source};
        }
        const std::uint32_t grid = index_of(nodes_[index].parent);
        std::shared_ptr<const Labels>& shared = cell_labels_[{grid, entry.cell->tile}];
        if (!shared) {
            const std::string& name = entry.cell->tile->name;
            shared = make(name.empty() && entry.node->type != "GridMap" ? entry.node->name : name,
                          std::make_shared<const Object>(object_at(grid)));
        }
        return {path_of(index), shared, nodes_[index].source};
    }

    void add_drawn(const GodotObject& drawn) {
        Object object = object_at(drawn.index);
        object.id = items_.ids().take(object.id);
        const auto broken = std::find_if(drawn.gaps.begin(), drawn.gaps.end(), [&](std::uint32_t gap) {
            return !entries_[gap].gap->failure.empty();
        });
        if (broken != drawn.gaps.end()) add_flaw(object.id, *broken, entries_[*broken].gap->failure);
        const bool has_item = broken == drawn.gaps.end() && !drawn.parts.empty();
        if (has_item) add_item(object, drawn);
        std::map<std::string_view, std::size_t> places;
        for (const std::uint32_t gap : drawn.gaps)
            add_gap(object, drawn.index, gap, !has_item && places.empty(), places);
    }

    void add_flaw(const std::string& id, std::uint32_t index, const std::string& failure) {
        const std::string path = path_of(index);
        scene_.flaws.push_back({Severity::error, id, 0,
                                fmt::format("{} {}", index == 0 ? nodes_[0].name : path, failure),
                                nodes_[index].source, failure, NodeId{index}});
    }

    void add_item(Object object, const GodotObject& drawn) {
        std::int64_t moving_lead = 0;
        bool all_move = true;
        for (const GodotObject::Part& part : drawn.parts) {
            moving_lead += std::ssize(nodes_[part.index].mesh->geometry.triangles) *
                           (entries_[part.index].is_carried ? 1 : -1);
            all_move &= nodes_[part.index].moves;
        }
        const GodotEntry& top = entries_[drawn.index];
        const std::uint32_t first = drawn.parts[0].index;
        const bool is_one = drawn.parts.size() == 1;
        // Where the one mesh of an instance is moved within it, that is where its place is written.
        for (std::uint32_t at = first; is_one && at != drawn.index; at = index_of(nodes_[at].parent)) {
            if (nodes_[at].owner == nodes_[drawn.index].owner && nodes_[at].source.file == object.source.file)
                object.source = nodes_[at].source;
        }
        const std::shared_ptr<const Mesh> mesh = is_one ? nodes_[first].mesh : joined(drawn.parts);
        if (mesh->geometry.triangles.empty()) {
            items_.add_unchecked(object, MeshItems::scaled_to_nothing, NodeId{drawn.index});
            return;
        }
        const bool is_a_cell = top.cell != nullptr && top.node->type == "GridMap";
        items_.add(object, mesh,
                   is_one                 ? entries_[first].world
                   : drawn.has_free_parts ? Frame()
                                          : top.world,
                   {is_a_cell || is_marked_static(object, options_), moving_lead > 0 || all_move,
                    NodeId{drawn.index}});
    }

    /// The instances of one scene share a mesh, unless they override something that changes it.
    std::shared_ptr<const Mesh> joined(const std::vector<GodotObject::Part>& parts) {
        std::string key;
        for (const GodotObject::Part& part : parts) {
            const auto address = reinterpret_cast<std::uintptr_t>(nodes_[part.index].mesh.get());
            key.append(reinterpret_cast<const char*>(&address), sizeof address);
            key.append(reinterpret_cast<const char*>(&part.frame), sizeof part.frame);
        }
        const auto known = resources_.cache().once<JoinedMesh>(key, [&] {
            auto made = std::make_shared<JoinedMesh>();
            JoinedSize total(resources_.size());
            for (const GodotObject::Part& part : parts)
                total.add(made->parts.emplace_back(nodes_[part.index].mesh)->geometry);
            for (const GodotObject::Part& part : parts)
                add_placed_copy(nodes_[part.index].mesh->geometry, part.frame, made->mesh.geometry);
            return made;
        });
        return {known, &known->mesh};
    }

    /// The parts of one kind are one unchecked object, which `places` finds.
    void add_gap(Object object, std::uint32_t top, std::uint32_t index, bool is_the_object,
                 std::map<std::string_view, std::size_t>& places) {
        const GodotEntry& entry = entries_[index];
        const GodotShape& gap = *entry.gap;
        const std::string_view kind = gap.failure.empty() ? gap.unchecked : "unreadable file";
        const auto [place, is_new] = places.try_emplace(kind, scene_.unchecked.size());
        if (is_new) {
            if (!is_the_object) object.id = items_.ids().take(index == top ? object.id : path_of(index));
            items_.add_unchecked(object, kind, NodeId{index}).remedy = gap.remedy;
        }
        if (!is_finite(entry.world)) return;
        Unchecked& unknown = scene_.unchecked[place->second];
        const bool is_guessed = is_empty(gap.extent) || entry.is_adrift;
        unknown.is_extent_guessed |= is_guessed && !nodes_[index].moves;
        const Bounds anywhere = grown(Bounds{Vec3(0), Vec3(0)}, limits::coordinate);
        const Bounds extent =
            common_part(anywhere, kind == godot_terrain_kind ? anywhere
                                  : is_guessed ? merged(bounds_in(entry.world, unknown_godot_extent()),
                                                        moved(unknown_godot_extent(), entry.world.origin))
                                               : bounds_in(entry.world, gap.extent));
        if (glm::all(glm::lessThanEqual(extent.min, extent.max)))
            unknown.extent = merged(unknown.extent.value_or(Bounds()), extent);
    }

    void add_colliders(std::uint32_t index) {
        const GodotEntry& entry = entries_[index];
        const GodotColliders* const own = colliders_of(entry);
        static const GodotShape hidden{.unchecked = "hidden node that may have colliders"};
        static const GodotShape adrift{.unchecked = "collider under an unknown node"};
        if (nodes_[index].is_hidden && entry.gap != nullptr &&
            (entry.node->is_unread || entry.node->type == "GridMap"))
            add_unread_collider(index, hidden);
        if (own == nullptr || !is_finite(entry.world)) return;
        if (entry.is_adrift) {
            if (entry.gap == nullptr) add_unread_collider(index, adrift);
            return;
        }
        const Frame frame = entry.cell != nullptr
                                ? nested_in(entries_[index_of(nodes_[index].parent)].world, entry.cell->frame)
                                : entry.world;
        for (const ColliderShape& shape : own->shapes)
            items_.add_collider(object_at(index), NodeId{index}, shape, frame);
        if (own->unread != nullptr &&
            (entry.cell == nullptr || broken_tiles_.insert(entry.cell->tile).second))
            add_unread_collider(index, *own->unread);
    }

    /// It gets no extent, since nothing that is drawn can be said to stand on it.
    void add_unread_collider(std::uint32_t index, const GodotShape& why) {
        if (!why.failure.empty()) return add_flaw(path_of(index), index, why.failure);
        if (why.unchecked.empty()) return;
        Object object = object_at(index);
        object.id = items_.ids().take(object.id);
        items_.add_unchecked(object, why.unchecked, NodeId{index}).remedy = why.remedy;
    }

    GodotTable& table_;
    std::span<const Node> nodes_;
    std::span<const GodotEntry> entries_;
    GodotResources& resources_;
    const ObjOptions& options_;
    MeshItems& items_;
    Scene& scene_;
    std::vector<Holder> holders_;  ///< The opened instances over the node at hand.
    std::uint32_t next_solid_ = 0;
    std::map<std::pair<std::uint32_t, const GodotTile*>, std::shared_ptr<const Labels>> cell_labels_;
    std::unordered_map<const GodotNode*, std::shared_ptr<const Labels>> instanced_labels_;
    std::set<const GodotTile*> broken_tiles_;
};

}  // namespace

void add_godot_items(GodotTable& table, GodotResources& resources, const ObjOptions& options,
                     MeshItems& items, Scene& scene) {
    reserve_items(table, scene);
    GodotItemMaker maker(table, resources, options, items, scene);
    for_godot_objects(table, [&](const GodotObject& object) { maker.add(object); });
}

}  // namespace plumb
