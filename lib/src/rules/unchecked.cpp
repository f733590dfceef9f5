#include <fmt/format.h>

#include <map>

#include "base/words.hpp"
#include "rules/context.hpp"
#include "world/queries/objects.hpp"

namespace plumb {

void check_unchecked(CheckContext& context) {
    const Scene& scene = authored(context.world);
    std::map<std::pair<std::string_view, std::string_view>, std::vector<const Unchecked*>> by_kind;
    for (const Unchecked& object : scene.unchecked) {
        const Selectable selectable{&object};
        if (context.wants_level(object.level) && !context.is_allowed(Rule::unchecked, {&selectable, 1}))
            by_kind[{object.kind, object.remedy}].push_back(&object);
    }
    Findings findings;
    for (auto& [key, objects] : by_kind) {
        const auto [kind, remedy] = key;
        std::sort(objects.begin(), objects.end(),
                  [](const Unchecked* a, const Unchecked* b) { return a->id < b->id; });
        const Unchecked& first = *objects.front();
        Finding& finding = findings.emplace_back(Finding{
            Rule::unchecked,
            context.severity_of(Rule::unchecked, first.remedy.empty() ? Severity::info : Severity::warning)});
        for (const Unchecked* object : objects) finding.ids.push_back(object->id);
        if (first.level < scene.levels.size()) finding.level = scene.levels[first.level].id;
        finding.subject = first.id;
        finding.location = finding.subject_location = context.location_of(first.source, first.id, first.node);
        finding.kind = kind;
        finding.count = objects.size();
        finding.message =
            fmt::format("{} of kind \"{}\" {} not checked: plumb has no shape or place for {}",
                        counted(objects.size(), "object"), kind, objects.size() == 1 ? "was" : "were",
                        objects.size() == 1 ? "it" : "them");
        if (body_called(context.world, first.id) != no_body)
            finding.message =
                fmt::format("{} {} checked only in part: plumb does not follow the {}",
                            counted(objects.size(), "object"), objects.size() == 1 ? "was" : "were", kind);
        if (!remedy.empty())
            finding.message = fmt::format(
                "{}{} not checked: {}", first.id,
                objects.size() == 1 ? " was"
                                    : fmt::format(" and {} were", counted(objects.size() - 1, "other")),
                remedy);
    }
    context.add(std::move(findings));
}

}  // namespace plumb
