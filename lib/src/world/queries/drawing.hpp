#pragma once

#include <plumb/world.hpp>

#include "base/function_ref.hpp"
#include "geometry/frame.hpp"
#include "geometry/polygon.hpp"
#include "solids/solid.hpp"
#include "world/store/body.hpp"

/// The world as pictures and exports need it. Everything is in world coordinates, in the order of a saved
/// scene, and refers to the world, which must outlive it unedited.
namespace plumb {

struct Drawn {
    const Object* object = nullptr;
    Kind kind = Kind::item;
    Interval heights;
};

struct DrawnOpening : Drawn {
    Quad cut;  ///< Through the wall. Corners 0 and 1 are on the back face, 2 and 3 on the front; 0 and 3 are
               ///< nearer the wall's start.
    bool hinge_at_end = false;
    Side swing = Side::front;
    DoorType door_type = DoorType::unknown;
};

struct DrawnWall : Drawn {
    std::vector<Quad> pieces;  ///< All its plan, joints included, but for where its openings are.
    std::vector<DrawnOpening> openings;
};

/// A slab or a ceiling.
struct DrawnArea : Drawn {
    const Polygon* outline = nullptr;
    const std::vector<Polygon>* holes =
        nullptr;  ///< They may overlap each other and the outline: see `outline_less_holes`.
};

struct DrawnItem : Drawn {
    const Item* item = nullptr;
    Ring hull;                           ///< Convex, around its plan.
    const TriangleMesh* mesh = nullptr;  ///< Null for a box.
    Frame frame;                         ///< Takes the mesh into the world; for a box, its middle and axes.
};

struct DrawnBlocks : Drawn {
    struct Column {
        std::int32_t i = 0;
        std::int32_t k = 0;
        double top = 0;  ///< Of its highest block.
    };
    Vec2 origin{0};
    double size = 1;
    std::vector<Column> columns;  ///< By `k`, and then by `i`.
};

struct LevelDrawing {
    const Level* level = nullptr;
    double plane = 0;
    std::vector<DrawnArea> slabs;
    std::vector<DrawnArea> ceilings;
    std::vector<DrawnWall> walls;
    std::vector<DrawnItem> items;
    std::vector<DrawnBlocks> blocks;
};

std::vector<LevelDrawing> draw_levels(const World& world);

/// As `solid_of`, but an opening that has none, or that its wall's end cuts short, is a box of its full size.
Solid visible_solid(const WorldState& world, const Ref& thing);

/// In the world, and wound outward.
TriangleMesh surface_of(const Solid& solid);

/// Calls `visit` with the surface of each solid, wound outward. A grid of blocks is one surface.
void for_each_surface(const World& world, FunctionRef<void(const Object&, Kind, const TriangleMesh&)> visit,
                      Purpose purpose = Purpose::drawn);

}  // namespace plumb
