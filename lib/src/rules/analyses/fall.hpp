#pragma once

#include "rules/context.hpp"
#include "world/queries/support.hpp"

namespace plumb {

/// How far something would fall, and onto what.
struct Fall {
    std::optional<Support> support;
    Ref lowest;  ///< The one that would land, or else any.
};
/// The shortest fall of any of `things`, onto what `counts`.
Fall shortest_fall(const CheckContext& context, std::span<const Ref> things, Counts counts);
/// Fills in a finding's subject, `gap`, `below`, `point`, `move` and evidence, and returns "30 cm above Table
/// (table)", or nothing if the fall is endless. The move is of `fall.lowest`, until a group calls
/// `set_moved`.
std::optional<std::string> describe_fall(const CheckContext& context, const Fall& fall, Finding& finding);

}  // namespace plumb
