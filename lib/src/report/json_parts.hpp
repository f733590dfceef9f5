#pragma once

#include <functional>
#include <plumb/check.hpp>
#include <plumb/world.hpp>
#include <string_view>

#include "base/json_writer.hpp"

/// The JSON that reports and the query protocol have in common.
namespace plumb {

/// A whole object. `scene_key` is as report/paths.hpp makes it. Other files are spelt as `scene_path` is.
void write_finding(JsonWriter& json, const Finding& finding, std::string_view scene_key,
                   const std::string& scene_path = {});
/// The same, in an open object.
void write_finding_members(JsonWriter& json, const Finding& finding, std::string_view scene_key,
                           const std::string& scene_path);

/// The members `levels`, `walls`, `ceilings` and `items` of an open object. `after_row` may drain the text.
void write_elevations_members(
    JsonWriter& json, const Elevations& elevations, const std::function<void()>& after_row = [] {});

/// The members `id`, `supported`, `below` and `gap` of an open object.
void write_below_members(JsonWriter& json, const Below& result);

}  // namespace plumb
