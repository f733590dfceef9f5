#pragma once

#include "rules/context.hpp"

namespace plumb {

/// Whether a scene is a level or a part, under the game profile.
struct SceneKindOf {
    explicit SceneKindOf(CheckContext& context);

    SceneKind kind = SceneKind::level;
    /// The `--scale` that would give it the size of a level, if it is shaped like one in another unit.
    std::optional<double> likely_scale;
};

inline bool is_a_level(CheckContext& context) {
    return context.profile == Profile::strict || context.shared<SceneKindOf>().kind == SceneKind::level;
}

}  // namespace plumb
