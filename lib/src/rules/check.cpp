#include <algorithm>
#include <plumb/runtime.hpp>

#include "rules/context.hpp"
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
        if (row.info.rule != Rule::truncated) run(row);
    }
    run(row_of(Rule::truncated));
    return context.finish();
}

/// Real models sink and hover, so the rules of support look at a world that has their declared boxes instead.
CheckResult run_rules_on_models(const World& checked, const CheckSettings& settings) {
    CheckSettings of_models = settings;
    CheckSettings of_boxes = settings;
    for (const RuleRow& row : rule_rows()) {
        const Rule rule = row.info.rule;
        const bool is_of_support =
            rule == Rule::floating || rule == Rule::hanging || rule == Rule::unstable || rule == Rule::buried;
        (is_of_support ? of_models : of_boxes).off.insert(rule);
    }
    Scene boxes = checked.scene();
    for (Item& item : boxes.items) {
        if (!item.box_margin) continue;
        item.margin = *std::exchange(item.box_margin, std::nullopt);
        item.mesh = nullptr;
        item.shear = Vec3(0);
    }
    CheckResult result = run_rules(checked, of_models);
    CheckResult support = run_rules(World(std::move(boxes)), of_boxes);
    std::move(support.findings.begin(), support.findings.end(), std::back_inserter(result.findings));
    std::stable_sort(result.findings.begin(), result.findings.end(), [](const Finding& a, const Finding& b) {
        return std::pair(b.severity, a.rule) < std::pair(a.severity, b.rule);
    });
    result.truncated = result.truncated || support.truncated;
    for (std::size_t entry = 0; entry < result.allow_used.size(); ++entry)
        result.allow_used[entry] = result.allow_used[entry] || support.allow_used[entry];
    return result;
}

}  // namespace

CheckResult check(const World& checked, const CheckSettings& settings) {
    if (!(settings.distances.tolerance >= 0 && settings.distances.gap >= 0 &&
          settings.clearance.value_or(0) >= 0)) {
        throw Error("tolerance, gap and clearance must not be negative");
    }
    const std::vector<Item>& items = authored(checked.state()).items;
    const bool has_models =
        has_meshes(checked.state()) &&
        std::any_of(items.begin(), items.end(), [](const Item& item) { return item.box_margin.has_value(); });
    return has_models ? run_rules_on_models(checked, settings) : run_rules(checked, settings);
}

}  // namespace plumb
