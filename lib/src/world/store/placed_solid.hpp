#pragma once

#include "scene/allow.hpp"
#include "world/store/state.hpp"

/// Bodies and blocks as the tests between them see them.
namespace plumb {

struct PlacedSolid {
    Ref ref;  ///< No body for something that is only being tried.
    const Object* object = nullptr;
    Kind kind = Kind::item;
    std::uint32_t level = 0;
    BodyId parent = no_body;
    Solid solid;
    std::optional<WallPatch> patch;  ///< For an opening or an item attached to `parent`.
    double margin = 0;
    bool is_structure = true;
    bool is_attached = false;
    bool collides = true;
    bool is_recessed = false;
    double floor_margin = 0;
    double joint_margin = 0;
};

Solid solid_of(const WorldState& world, const Ref& ref, Purpose purpose = Purpose::drawn);
Solid solid_of(const Item& item, const PlacedItem& placed);
/// For a grid, around all its cells.
Bounds body_bounds(const WorldState& world, BodyId body);
/// What its tree holds for it: around its shapes of every purpose.
Bounds indexed_bounds(const WorldState& world, BodyId body);
/// The space of a box given in a grid's cells.
Bounds grid_to_world(const WorldState& world, BodyId grid, const Bounds& cells);

/// Around the item's shape after its own turn, from its origin.
Bounds rotated_bounds(const Item& item, const MeshShape* mesh, const Mat3& rotation);
WallPatch patch_of(const Item& item, const MeshShape* mesh);
WallPatch patch_of(const Opening& opening);

PlacedSolid placed_solid_of(const WorldState& world, const Ref& ref, Purpose purpose = Purpose::drawn);
PlacedSolid placed_solid_of(const Item& item, const PlacedItem& placed, BodyId parent);

/// Whether it is an item that nothing but contact holds, or a block of a grid that is not static.
bool needs_support(const WorldState& world, BodyId body);

std::string id_of(const WorldState& world, const Ref& ref);
/// The name and the id, for a message.
std::string label_of(const WorldState& world, const Ref& ref);
/// It refers to `ref`, which must outlive it.
Selectable selectable_of(const WorldState& world, const Ref& ref);
/// Orders by id, which is how every tie is broken.
bool has_lower_id(const WorldState& world, const Ref& a, const Ref& b);
/// The body or the block called `id`. A grid's own id gives its body.
std::optional<Ref> find_ref(const WorldState& world, std::string_view id, Purpose purpose = Purpose::drawn);

/// As `BoxTree::walk`, over the things of one body: itself, or its cells.
void walk_body(const WorldState& world, BodyId body, const double& limit,
               FunctionRef<double(const Bounds&)> score, FunctionRef<void(const Ref&)> visit);
/// Calls `visit` with `body`, or with each of its cells that meets `box`, until it returns false. Returns
/// whether none did.
bool for_things_of(const WorldState& world, BodyId body, const Bounds& box,
                   FunctionRef<bool(const Ref&)> visit);
/// The same for every body whose bounds meet `box`.
bool for_things_near(const WorldState& world, const Bounds& box, FunctionRef<bool(const Ref&)> visit,
                     Purpose purpose = Purpose::drawn);

/// Calls `visit` with each cell of one chunk of a grid, if any other body comes within `reach` of the chunk.
void for_exposed_cells(const WorldState& world, BodyId grid, std::size_t chunk, double reach,
                       FunctionRef<void(const Ref&)> visit);

}  // namespace plumb
