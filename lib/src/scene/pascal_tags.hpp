#pragma once

#include <string_view>

/// What the reader of Pascal Editor exports writes, and reports and baselines look for.
namespace plumb::pascal {

/// The cause of the flaw of a node that no root leads to, before the node's name.
inline constexpr std::string_view orphan_cause = "orphan:";

/// Tags on objects that release 1.0 gave another shape or place.
inline constexpr std::string_view model_tag = "pascal:model";
inline constexpr std::string_view layered_tag = "pascal:layered";
inline constexpr std::string_view on_terrain_tag = "pascal:on-terrain";

}  // namespace plumb::pascal
