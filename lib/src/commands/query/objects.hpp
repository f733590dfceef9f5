#pragma once

#include <string>

#include "commands/query/service.hpp"

/// Objects as requests write them: in the native format, but with no fault or unknown key let through.
namespace plumb {

/// Reads a new object. One without an id gets one made from its content that is not yet in use.
void read_new_object(QueryService& service, JsonValue written, AnyObject& object);
/// Reads a new opening into `wall`, and returns its id.
std::string read_new_opening(QueryService& service, JsonValue written, Wall& wall);

/// Reads the `mesh` of a request, if it has one, and gives the item an id that is not in use.
void read_tried_item(QueryService& service, Fields& request, Item& item);

/// Puts the fields of `changes` in place of the object's own; null restores a default.
void apply_changes(QueryService& service, JsonValue changes, AnyObject& object);
void apply_changes(QueryService& service, JsonValue changes, Opening& opening);

}  // namespace plumb
