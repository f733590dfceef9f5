#include "formats/native/shared_meshes.hpp"

#include "formats/unique_ids.hpp"

namespace plumb {
namespace {

/// Pascal's columns share a few small prisms, which programs written for 1.0 expect to find in each column.
bool may_share_its_mesh(const Item& item) {
    return item.mesh && item.mesh->path.empty() && item.kind != Kind::column;
}

}  // namespace

SharedMeshes::SharedMeshes(const std::vector<std::vector<const Item*>>& levels) {
    std::unordered_map<const Mesh*, const Item*> first_users;
    for (const std::vector<const Item*>& items : levels) {
        for (const Item* item : items) {
            if (!may_share_its_mesh(*item)) continue;
            const auto [first, is_first] = first_users.try_emplace(item->mesh.get(), item);
            if (!is_first && places_.try_emplace(first->first, entries_.size()).second)
                entries_.emplace_back(first->second->id, first->first);
        }
    }
    // A scene that no world has seen may repeat an id.
    UniqueIds names;
    for (const auto& entry : entries_) names.reserve(entry.first);
    for (auto& entry : entries_) entry.first = names.take(entry.first);
}

std::string SharedMeshes::reference_of(const Item& item) const {
    const auto place = may_share_its_mesh(item) ? places_.find(item.mesh.get()) : places_.end();
    return place == places_.end() ? std::string() : shared_mesh_mark + entries_[place->second].first;
}

}  // namespace plumb
