#pragma once

#include <plumb/scene.hpp>

namespace plumb {

/// A file whose scene has none is refused.
inline bool has_objects(const Scene& scene) {
    return !scene.items.empty() || !scene.walls.empty() || !scene.slabs.empty() || !scene.ceilings.empty() ||
           !scene.blocks.empty() || !scene.unchecked.empty();
}

}  // namespace plumb
