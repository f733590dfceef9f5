#include <algorithm>
#include <plumb/runtime.hpp>

#include "rules/context.hpp"
#include "rules/fixes/offers.hpp"
#include "rules/game/scene_kind.hpp"
#include "rules/table.hpp"

namespace plumb {
namespace {

CheckResult run_rules(const World& checked, const CheckSettings& settings) {
    CheckContext context(checked, settings);
    std::vector<void (*)(CheckContext&)> done;
    const auto run = [&](const RuleRow& row) {
        const auto function = row.in(context.profile).function;
        if (!context.wants(row.info.rule) || std::find(done.begin(), done.end(), function) != done.end())
            return;
        done.push_back(function);
        function(context);
    };
    // What was left out of the scene must be told even if the other rules reach the limit on findings.
    run(row_of(Rule::data));
    run(row_of(Rule::unchecked));
    for (const RuleRow& row : rule_rows()) {
        if (row.info.rule != Rule::truncated && row.info.rule != Rule::unjudged) run(row);
    }
    run(row_of(Rule::unjudged));
    run(row_of(Rule::truncated));
    CheckResult result = context.finish();
    result.scene_kind = is_a_level(context) ? SceneKind::level : SceneKind::part;
    offer_fixes(context, result.findings);
    return result;
}

}  // namespace

std::string_view name_of(SceneKind kind) {
    return kind == SceneKind::level ? "level" : "part";
}

CheckResult check(const World& checked, const CheckSettings& settings) {
    if (!(settings.distances.tolerance >= 0 && settings.distances.gap >= 0 &&
          settings.clearance.value_or(0) >= 0)) {
        throw Error("tolerance, gap and clearance must not be negative");
    }
    return run_rules(checked, settings);
}

}  // namespace plumb
