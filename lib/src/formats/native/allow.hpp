#pragma once

#include <plumb/scene.hpp>

#include "base/json_writer.hpp"
#include "formats/json/fields.hpp"

/// An `allow` entry, which scenes and settings write alike.
namespace plumb {

/// What is wrong with the entry is left in `fields`.
Allow read_allow(Fields& fields);
void write_allow(JsonWriter& json, const Allow& allow);

}  // namespace plumb
