#pragma once

#include "rules/context.hpp"
#include "world/queries/block_neighbours.hpp"

/// The broad phases that rules share.
namespace plumb {

/// The bodies whose bounds overlap another's, which are all that can be copies or collide in space.
struct Crowd {
    explicit Crowd(const CheckContext& context)
        : bodies(crowded_bodies(context.world, context.tolerance / 2)) {}

    std::vector<BodyId> bodies;
};

struct NearBlocks : BlockNeighbours {
    explicit NearBlocks(const CheckContext& context)
        : BlockNeighbours(context.world, context.gap + context.tolerance) {}
};

}  // namespace plumb
