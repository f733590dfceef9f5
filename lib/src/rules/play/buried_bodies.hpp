#pragma once

#include "rules/context.hpp"

namespace plumb {

/// `buried` for the pickups, triggers and characters of a level that are inside a collider or under the
/// floor, apart from those whose item `has_a_finding` already.
void report_buried_bodies(CheckContext& context, FunctionRef<bool(BodyId item)> has_a_finding);

}  // namespace plumb
