#pragma once

#include <string>

#include "formats/json/document.hpp"
#include "formats/json/feed.hpp"

namespace plumb {

/// Why the parser stopped at the feed's token, in words that say how to mend it. `tape` has all that came
/// before. `awaits_value` is whether a key has been read and its value has not.
std::string why_json_is_broken(const JsonFeed& feed, const JsonTape& tape, bool awaits_value);

}  // namespace plumb
