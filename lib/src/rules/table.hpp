#pragma once

#include <plumb/check.hpp>

namespace plumb {

class CheckContext;

/// The figure by which one finding of a rule is worse than another.
enum class Figure : std::uint8_t { none, depth, gap, overhang, length, distance, move };

/// All that there is to know about a rule.
struct RuleRow {
    std::string_view name;
    void (*run)(CheckContext&);  ///< Rules that one search serves have the same function, which runs once.
    Figure ranked_by;
    RuleInfo info;
};

/// In the order of `Rule`.
std::span<const RuleRow> rule_rows();

inline const RuleRow& row_of(Rule rule) {
    return rule_rows()[static_cast<std::size_t>(rule)];
}

}  // namespace plumb
