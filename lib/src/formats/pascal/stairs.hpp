#pragma once

#include "formats/pascal/draft.hpp"
#include "geometry/polygon.hpp"

namespace plumb::pascal {

/// The figures by which a stair finds the slab that it stands on, in its own frame: one for each flight or
/// step.
std::vector<Quad> stair_footprints(const StairDraft& stair);

/// A stair's solid in its own frame; null if it has none. Only a curved or spiral stair takes its height from
/// `rise`.
std::shared_ptr<const Mesh> stair_mesh(const StairDraft& stair, double rise);

}  // namespace plumb::pascal
