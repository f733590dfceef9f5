#pragma once

#include <plumb/streams.hpp>

#include "formats/text/text_input.hpp"

namespace plumb {

/// The public `cast_rays`, from any input.
double cast_rays(const World& world, TextInput& input, std::ostream& out, const RayOptions& options = {});

}  // namespace plumb
