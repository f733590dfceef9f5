#pragma once

#include <algorithm>
#include <plumb/scene.hpp>

namespace plumb {

inline bool has_objects(const Scene& scene) {
    return !scene.items.empty() || !scene.walls.empty() || !scene.slabs.empty() || !scene.ceilings.empty() ||
           !scene.blocks.empty() || !scene.unchecked.empty();
}

/// A file whose scene has neither is refused. One whose only objects were left out is reported through their
/// flaws.
inline bool has_objects_or_errors(const Scene& scene) {
    const auto is_error = [](const Flaw& flaw) { return flaw.severity == Severity::error; };
    return has_objects(scene) || !scene.colliders.empty() ||
           std::any_of(scene.flaws.begin(), scene.flaws.end(), is_error);
}

}  // namespace plumb
