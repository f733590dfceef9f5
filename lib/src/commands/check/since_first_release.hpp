#pragma once

#include <map>
#include <plumb/check.hpp>
#include <set>
#include <string>

namespace plumb {

/// How release 1.0 saw the objects of a scene's findings, for matching a baseline that it wrote. Later
/// upgrades need no such table, as entries now record where their objects were.
struct SinceFirstRelease {
    SinceFirstRelease() = default;
    SinceFirstRelease(const World& world, const CheckResult& result);

    std::map<std::string, std::string> former_ids;  ///< It took "crate~2" for a part of "crate".
    std::set<std::string> remeasured;  ///< It saw another solid, so its figures say nothing of today's.
    bool rests_farther = false;        ///< What it saw float a little may now rest, and tip.

    /// Sorted.
    [[nodiscard]] std::vector<std::string> ids_then(const Finding& finding) const;
    [[nodiscard]] bool is_remeasured(const Finding& finding) const;
};

}  // namespace plumb
