#pragma once

#include <plumb/world.hpp>

#include "report/printer.hpp"

namespace plumb {

/// Every solid's surface, in world coordinates, as an `o` named by its id.
void write_obj(Printer& out, const World& world);

}  // namespace plumb
