#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "commands/check/baseline_file.hpp"

namespace plumb {

struct BaselineEntry : KnownFinding {
    bool looked_for = false;
    bool matched = false;           ///< By a finding of its own scene.
    bool is_met_elsewhere = false;  ///< By one about what is in an instance.

    [[nodiscard]] bool names(std::string_view id) const;
    /// Whether a figure of `finding` is worse than the recorded one by more than a centimetre, and than
    /// `share` of itself.
    [[nodiscard]] bool is_outgrown_by(const Finding& finding, double share) const;
};

/// A baseline's entries about one file, and the ways to look them up.
class KnownEntries {
public:
    explicit KnownEntries(std::span<BaselineEntry* const> entries);

    /// Those with the fingerprint of `finding`, of which only the rule, the severity and the ids count.
    [[nodiscard]] std::vector<BaselineEntry*> like(const Finding& finding) const;
    /// Those that name an object or a node.
    [[nodiscard]] std::span<BaselineEntry* const> naming(std::string_view id) const;
    /// Those with these places, in any order, to a millimetre.
    [[nodiscard]] std::vector<BaselineEntry*> at(std::span<const Bounds> places) const;

private:
    std::set<std::string_view> keys_;
    std::multimap<Fingerprint, BaselineEntry*> by_fingerprint_;
    std::unordered_map<std::string_view, std::vector<BaselineEntry*>> by_id_;
    std::multimap<double, BaselineEntry*> by_places_;
};

}  // namespace plumb
