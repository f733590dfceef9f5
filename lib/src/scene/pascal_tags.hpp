#pragma once

#include <string_view>

/// What the reader of Pascal Editor exports writes, and reports and baselines look for.
namespace plumb::pascal {

/// In the warning about a node that no root leads to.
inline constexpr std::string_view orphan_words =
    "is left out with all that is on it, as the editor leaves it out";

/// Tags on objects that release 1.0 gave another shape or place.
inline constexpr std::string_view model_tag = "pascal:model";
inline constexpr std::string_view layered_tag = "pascal:layered";
inline constexpr std::string_view on_terrain_tag = "pascal:on-terrain";

}  // namespace plumb::pascal
