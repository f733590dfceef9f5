#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/context.hpp"

namespace plumb {
namespace {

unsigned limit_of_search(Rule rule) {
    if (rule == Rule::graze) return limits::grazes_per_item;
    return rule == Rule::clearance ? limits::near_items_per_item : limits::collisions_per_item;
}

}  // namespace

void check_truncated(CheckContext& context) {
    Findings findings;
    for (const auto& [rule, subjects] : context.cut_searches()) {
        std::vector<Ref> refs(subjects.begin(), subjects.end());
        std::iter_swap(refs.begin(),
                       std::min_element(refs.begin(), refs.end(), [&](const Ref& a, const Ref& b) {
                           return has_lower_id(context.world, a, b);
                       }));
        // An entry that excuses one of them must not silence the warning about the rest.
        std::erase_if(refs, [&](const Ref& ref) { return !context.reports(Rule::truncated, {&ref, 1}); });
        std::optional<Finding> finding = refs.empty() ? std::nullopt : context.begin(Rule::truncated, refs);
        if (!finding) continue;
        finding->point = middle_of(solid_of(context.world, refs.front()).bounds);
        const std::string others =
            refs.size() > 1 ? fmt::format(", as for {},", counted(refs.size() - 1, "other")) : "";
        finding->message = fmt::format(
            "The search for {} findings of {}{} stopped at its limit of {}; mend those listed and check "
            "again",
            name_of(rule), context.label(refs.front()), others, limit_of_search(rule));
        findings.push_back(std::move(*finding));
    }
    if (context.has_too_many_findings()) {
        findings.push_back(
            {.rule = Rule::truncated,
             .severity = context.severity_of(Rule::truncated, Severity::warning),
             .message = fmt::format(
                 "The check stopped at its limit of {} findings; mend those listed and check again",
                 limits::findings)});
    }
    context.add(std::move(findings));
}

}  // namespace plumb
