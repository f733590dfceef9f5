#pragma once

#include <optional>
#include <plumb/scene.hpp>
#include <span>
#include <string>

/// What can be wrong with one object on its own. An answer completes the sentence "Item sofa ...".
namespace plumb {

using Fault = std::optional<std::string>;

Fault fault_in(const Level& level);
Fault fault_in(const Slab& slab);
Fault fault_in(const Ceiling& ceiling);
/// Without its openings.
Fault fault_in(const Wall& wall);
Fault fault_in(const Opening& opening);
Fault fault_in(const Blocks& blocks);
Fault fault_in(const Blocks& blocks, const Cell& cell);
/// Of a whole table of nodes, and the items that refer to it.
Fault fault_in(std::span<const Node> nodes, std::span<const Item> items);
Fault fault_in(const Mesh& mesh);
/// Without its mesh's own faults.
Fault fault_in(const Item& item);
Fault fault_in_polygon(const Polygon& polygon, std::string_view what);

/// "Item Sofa (sofa) " and the fault.
std::string fault_sentence(std::string_view noun, const Object& object, std::string_view fault);

}  // namespace plumb
