#pragma once

#include "formats/pascal/draft.hpp"
#include "geometry/polygon.hpp"

namespace plumb::pascal {

/// The figures by which a stair finds the slab that it stands on, in its own frame: one for each flight or
/// step.
std::vector<Quad> stair_footprints(const StairDraft& stair);

/// Gives a stair its `rise`. The flights of a straight one are stretched to it, if they `follow`.
void set_stair_rise(StairDraft& stair, double rise, bool follow);

/// A stair's solid in its own frame; null if it has none.
std::shared_ptr<const Mesh> stair_mesh(const StairDraft& stair);

/// What a stair cuts out of a floor or a ceiling `height` above its foot, in its own frame.
std::vector<Polygon> stair_holes(const StairDraft& stair, double height);

}  // namespace plumb::pascal
