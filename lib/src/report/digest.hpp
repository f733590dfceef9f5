#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "report/report.hpp"

/// Which findings a person is shown, when there are more than anyone reads.
namespace plumb {

struct DigestEntry {
    SceneFinding shown;
    /// Findings of the same scene that are the same but for their ids, and are only counted.
    std::vector<SceneFinding> repeats;
};

struct Digest {
    /// By severity, scene and rule, and then the largest fault first.
    std::vector<DigestEntry> entries;
    std::map<Rule, std::size_t> overflow;  ///< How many are in no entry, although their severity is listed.
};

/// Whether it is about a node that nothing in its file leads to. Those of a scene are one entry.
bool is_about_an_orphan(const Finding& finding);

/// What the editor calls such a node, or else its id.
std::string_view name_of_orphan(const Finding& finding);

/// Of the findings of severity `least` or more, at most `most_per_rule` entries for each rule and severity.
Digest digest_of(std::span<const SceneFinding> faults, Severity least, std::size_t most_per_rule);

}  // namespace plumb
