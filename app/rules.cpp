#include <plumb/report.hpp>

#include "values.hpp"

namespace plumb::app {

Command rules_command() {
    const auto rule = std::make_shared<std::optional<Rule>>();
    return {"rules",
            "List the rules, or explain one",
            "  plumb rules\n  plumb rules floating",
            {{"RULE", "", "The rule to explain, with its remedy", into(*rule, parse_rule)}},
            [rule] { print_rules(*rule); }};
}

}  // namespace plumb::app
