#pragma once

#include <optional>
#include <plumb/check.hpp>
#include <plumb/world.hpp>
#include <vector>

#include "world/store/body.hpp"

namespace plumb {

/// It refers to the world, which must outlive it unedited.
struct SolidObject {
    const Object* object = nullptr;
    Kind kind = Kind::item;
    const Level* level = nullptr;
    Bounds bounds;                  ///< In the world, and tight.
    std::optional<bool> is_a_prop;  ///< Or else scenery. Only the game profile says.
    std::optional<Excuse> excused;  ///< Why that took it as meant.
};

/// Each object that has a solid, by id. A grid of blocks is one object.
std::vector<SolidObject> solid_objects(const World& world, Purpose purpose = Purpose::drawn);

}  // namespace plumb
