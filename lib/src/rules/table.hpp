#pragma once

#include <plumb/check.hpp>

namespace plumb {

class CheckContext;

/// The figure by which one finding of a rule is worse than another.
enum class Figure : std::uint8_t { none, depth, gap, overhang, length, nearness, distance, move, area };

/// What a rule does in one profile. Rules that one search serves have the same function, which runs once.
struct RuleRun {
    void (*function)(CheckContext&) = nullptr;  ///< Null if the profile does without the rule.
    std::optional<Severity> severity;           ///< If not the rule's own.
    std::string_view explanation;               ///< Likewise.
};

/// All that there is to know about a rule.
struct RuleRow {
    std::string_view name;
    RuleRun strict;
    RuleRun game;
    Figure ranked_by;
    RuleInfo info;

    [[nodiscard]] const RuleRun& in(Profile profile) const {
        return profile == Profile::game ? game : strict;
    }
};

/// In the order of `Rule`.
std::span<const RuleRow> rule_rows();

inline const RuleRow& row_of(Rule rule) {
    return rule_rows()[static_cast<std::size_t>(rule)];
}

}  // namespace plumb
