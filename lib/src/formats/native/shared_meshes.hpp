#pragma once

#include <plumb/scene.hpp>
#include <string>
#include <unordered_map>
#include <vector>

namespace plumb {

/// What starts an item's `mesh` that names an entry of the scene's `meshes` rather than a file.
inline constexpr char shared_mesh_mark = '#';

/// The meshes without a file that several items use. Each is written once, under the id of its first user.
class SharedMeshes {
public:
    /// `levels` has each level's items, as they will be written.
    explicit SharedMeshes(const std::vector<std::vector<const Item*>>& levels);

    /// What the item's `mesh` says; empty if it is not shared.
    [[nodiscard]] std::string reference_of(const Item& item) const;
    /// The name and the mesh of each, in order.
    [[nodiscard]] const std::vector<std::pair<std::string, const Mesh*>>& entries() const { return entries_; }

private:
    std::vector<std::pair<std::string, const Mesh*>> entries_;
    std::unordered_map<const Mesh*, std::size_t> places_;
};

}  // namespace plumb
