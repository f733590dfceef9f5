#pragma once

#include <plumb/scene.hpp>

#include "base/json_writer.hpp"

/// The native fields of one object, written into a JSON object that is open. Fields at their default are left
/// out. Made-up ids rest on this text, so what is written for a given object must never change.
namespace plumb {

void write_labels(JsonWriter& json, const Labels* labels);
/// The id and the labels.
void write_identity(JsonWriter& json, const Object& object);

/// The rest, without an item's mesh and the lists inside an object: openings, cells, a level's contents.
void write_own_fields(JsonWriter& json, const Level& level);
void write_own_fields(JsonWriter& json, const Slab& slab);
void write_own_fields(JsonWriter& json, const Wall& wall);
void write_own_fields(JsonWriter& json, const Opening& opening);
void write_own_fields(JsonWriter& json, const Ceiling& ceiling);
void write_own_fields(JsonWriter& json, const Item& item);
void write_own_fields(JsonWriter& json, const Zone& zone);
void write_own_fields(JsonWriter& json, const Blocks& blocks);
void write_own_fields(JsonWriter& json, const Unchecked& unchecked);

}  // namespace plumb
