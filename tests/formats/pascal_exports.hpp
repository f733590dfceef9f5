#pragma once

#include "formats/load.hpp"
#include "support/scenes.hpp"

namespace plumb::testing {

/// A node with `fields`, in which single quotes stand for double ones.
inline std::string node(std::string_view id, std::string_view type, std::string fields,
                        std::string_view parent = "L") {
    std::replace(fields.begin(), fields.end(), '\'', '"');
    return fmt::format(R"(, "{0}": {{"id": "{0}", "type": "{1}", "parentId": "{2}", {3}}})", id, type, parent,
                       fields);
}

inline std::string item_node(std::string_view id, std::string_view position, std::string_view asset,
                             std::string_view parent = "L", std::string_view more = "") {
    return node(id, "item", fmt::format("'position': {}, 'asset': {{{}}}{}", position, asset, more), parent);
}

inline std::string wall_node(std::string_view more = "") {
    return node("w", "wall", fmt::format("'start': [0, 0], 'end': [4, 0]{}", more));
}

inline std::string slab_node(std::string_view id, double z0, double z1, std::string_view more,
                             std::string_view level = "L") {
    return node(id, "slab",
                fmt::format("'polygon': [[0, {0}], [4, {0}], [4, {1}], [0, {1}]], {2}", z0, z1, more), level);
}

/// A building, "B", with the level "L" and these nodes.
inline Scene export_of(const std::string& nodes, const std::string& level = "'height': 2.5",
                       const std::string& building = "'visible': true", const LoadOptions& options = {}) {
    return load_scene_from_memory(R"({"rootNodeIds": ["B"], "nodes": {)" +
                                      node("B", "building", building, "").substr(2) +
                                      node("L", "level", level, "B") + nodes + "}}",
                                  "scene.json", options);
}

/// The height of the top of whatever is at a point of the plan; -9 for nothing.
inline double top_at(const World& world, double x, double z, const Filter& filter = {}) {
    return std::round(world.raycast({{x, 20, z}}, filter).value_or(RayHit{.point = Vec3(-9)}).point.y * 1e6) /
           1e6;
}

}  // namespace plumb::testing
