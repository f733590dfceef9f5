#pragma once

#include <optional>
#include <plumb/check.hpp>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "report/fingerprint.hpp"

/// Findings in three dimensions, as JSON for the page's script, that outlives the world. page/solids.js
/// gives its types.
namespace plumb {

/// A page lists this many findings, and holds this many bytes of bodies and tiles for their close-ups.
inline constexpr std::size_t most_html_findings = 5000;
inline constexpr std::size_t close_up_budget = 3'000'000;

/// Indexes `SceneCloseUps::records`.
using RecordId = std::uint32_t;

struct CloseUp {
    RecordId view = 0;
    std::vector<RecordId> essentials;    ///< The bodies and tiles that the view colours.
    std::vector<RecordId> surroundings;  ///< Nearest first.
    bool is_whole = false;               ///< Whether nothing within its reach was left out.
};

struct SceneCloseUps {
    /// Each is a view, a body or a tile of a mesh, which all who need it share.
    std::vector<std::string> records;
    /// By `close_up_key`. Nothing for a finding that has no place, and no entry for one past the budget.
    std::unordered_map<Fingerprint, std::optional<CloseUp>> by_finding;
};

/// Findings of a rule may have the same ids, or none, and differ only in their place.
Fingerprint close_up_key(const Finding& finding);

/// `findings` are those that a page may list, worst first.
SceneCloseUps stage_close_ups(const World& world, const CheckSettings& settings,
                              std::span<const Finding* const> findings);

}  // namespace plumb
