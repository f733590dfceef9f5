#pragma once

#include "rules/context.hpp"

namespace plumb {

/// Terrain is a static mesh with no inside that faces up, is wide both ways and has no structure under it.
class Terrains {
public:
    explicit Terrains(const CheckContext& context);

    [[nodiscard]] bool empty() const { return bodies_.empty(); }

    struct Cover {
        BodyId terrain = no_body;
        double rise = 0;  ///< The move up that puts the thing on it.
    };
    /// The terrain that `thing` is wholly under, if no object is under the thing.
    [[nodiscard]] std::optional<Cover> cover_of(const Ref& thing) const;

private:
    const CheckContext& context_;
    std::vector<BodyId> bodies_;
    BoxTree tree_;
};

/// Fills in the `point` and the `move`, and returns "under Hill (hill); raise it 1.4 m".
std::string describe_cover(const CheckContext& context, const Ref& thing, const Terrains::Cover& cover,
                           Finding& finding);

}  // namespace plumb
