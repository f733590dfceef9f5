#pragma once

#include <plumb/world.hpp>

#include "report/printer.hpp"
#include "world/store/body.hpp"

namespace plumb {

/// Every solid's surface, in world coordinates, as an `o` named by its id.
void write_obj(Printer& out, const World& world, Purpose purpose = Purpose::drawn);

}  // namespace plumb
