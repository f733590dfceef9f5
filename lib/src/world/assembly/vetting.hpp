#pragma once

#include "scene/validate.hpp"
#include "world/store/state.hpp"

/// What keeps an object out of a world, whether it is loaded, made by an edit or only tried.
namespace plumb {

/// What is wrong with an object, short of its id being taken and of its parent.
template <class Type>
Fault own_fault(const WorldState& world, const Type& object) {
    if (object.id.empty()) return "has an empty id";
    if (object.level >= world.levels.size()) return "is on a level that the scene does not have";
    return fault_in(object);
}
/// What is wrong with an item's mesh, or with its size as the item scales it.
Fault mesh_fault(const WorldState& world, const Item& item);
/// What is wrong with `parent`, which may be `no_body`, as the parent that `item` names.
Fault parent_fault(const WorldState& world, const Item& item, BodyId parent);

}  // namespace plumb
