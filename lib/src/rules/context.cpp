#include "rules/context.hpp"

#include <tuple>

#include "scene/names.hpp"
#include "scene/nodes.hpp"

namespace plumb {
namespace {

bool is_listed_first(const Finding* a, const Finding* b) {
    return std::tie(b->severity, a->rule, a->ids, a->location.line, a->location.column, a->message) <
           std::tie(a->severity, b->rule, b->ids, b->location.line, b->location.column, b->message);
}

}  // namespace

CheckContext::CheckContext(const World& checked, const CheckSettings& chosen)
    : world(checked.state()),
      settings(chosen),
      profile(profile_of(world, chosen)),
      tolerance(chosen.distances.tolerance),
      gap(resting_drop(world, chosen.distances) + tolerances::threshold_slack),
      allow_used_(chosen.allow.size()),
      settings_allow_(chosen.allow),
      scene_allow_(authored(world).allow) {
    if (!chosen.level.empty()) level_ = checked.level_index(chosen.level);
}

bool CheckContext::is_allowed(Rule rule, std::span<const Selectable> objects) const {
    bool allowed = false;
    settings_allow_.for_excuses(rule, objects,
                                [&](std::size_t entry) { allow_used_[entry] = allowed = true; });
    if (!allowed) scene_allow_.for_excuses(rule, objects, [&](std::size_t /*entry*/) { allowed = true; });
    return allowed;
}

Severity CheckContext::severity_of(Rule rule, Severity usual) const {
    const auto chosen = settings.severities.find(rule);
    return chosen == settings.severities.end() ? usual : chosen->second;
}

Location CheckContext::location_of(const Source& source, std::string_view id, NodeId node) const {
    const Scene& scene = authored(world);
    Location location{source.line, source.column, source.end_line, source.end_column,
                      pointer_of(scene, source, id)};
    if (source.file < scene.files.size()) location.path = scene.files[source.file];
    if (index_of(node) < scene.nodes.size() && scene.nodes[index_of(node)].owner != NodeId::none)
        location.node = path_from(scene.nodes, scene.nodes[index_of(node)].owner, node);
    return location;
}

bool CheckContext::reports(Rule rule, std::span<const Ref> refs) const {
    const auto is_on_the_level = [&](const Ref& ref) { return wants_level(level_of(world, ref.body)); };
    if (!wants(rule) || std::none_of(refs.begin(), refs.end(), is_on_the_level)) return false;
    if (settings.allow.empty() && authored(world).allow.empty()) return true;
    std::vector<Selectable> objects;
    objects.reserve(refs.size());
    for (const Ref& ref : refs) objects.push_back(selectable_of(world, ref));
    return !is_allowed(rule, objects);
}

std::optional<Finding> CheckContext::begin(Rule rule, std::span<const Ref> refs) const {
    if (!reports(rule, refs)) return std::nullopt;
    Finding finding{
        rule, severity_of(rule, row_of(rule).in(profile).severity.value_or(row_of(rule).info.severity))};
    finding.ids.reserve(refs.size());
    for (const Ref& ref : refs) finding.ids.push_back(id_of(world, ref));
    const BodyId first =
        refs[static_cast<std::size_t>(std::min_element(finding.ids.begin(), finding.ids.end()) -
                                      finding.ids.begin())]
            .body;
    std::sort(finding.ids.begin(), finding.ids.end());
    finding.level = authored(world).levels[level_of(world, first)].id;
    finding.location =
        location_of(object_of(world, first).source, object_of(world, first).id, node_id_of(world, first));
    blame(refs.front(), finding);
    return finding;
}

void CheckContext::blame(const Ref& subject, Finding& finding) const {
    const Object& object = object_of(world, subject.body);
    finding.subject = id_of(world, subject);
    finding.subject_location = location_of(object.source, object.id, node_id_of(world, subject.body));
}

void CheckContext::truncate(Rule rule, const Ref& subject) const {
    const std::lock_guard lock(cutting_);
    cut_searches_[rule].insert(subject);
}

void CheckContext::add(Findings findings) {
    found_ += findings.size();
    if (!findings.empty()) batches_.push_back(std::move(findings));
}

std::size_t CheckContext::judged() const {
    if (profile == Profile::game)
        return static_cast<std::size_t>(std::count(is_judged_.begin(), is_judged_.end(), true));
    std::size_t all = 0;
    for (const auto& [kind, count] : count_objects(world, level_)) all += count;
    return all;
}

CheckResult CheckContext::finish() {
    std::vector<Finding*> order;
    order.reserve(found_);
    for (Findings& batch : batches_) {
        for (Finding& finding : batch) order.push_back(&finding);
    }
    std::stable_sort(order.begin(), order.end(), is_listed_first);
    CheckResult result{.truncated = !cut_searches_.empty() || has_too_many_findings(),
                       .counts = count_objects(world, level_),
                       .allow_used = {allow_used_.begin(), allow_used_.end()},
                       .profile = profile,
                       .judged = judged()};
    for (const auto& [body, reason] : excused_) {
        ++result.excused[reason];
        result.excused_objects.emplace_back(object_of(world, body).id, reason);
    }
    std::sort(result.excused_objects.begin(), result.excused_objects.end());
    if (has_too_many_findings()) {
        const auto says_nothing_of_it = [](const Finding* finding) {
            return finding->rule != Rule::truncated;
        };
        order.erase(std::remove_if(order.begin() + limits::findings, order.end(), says_nothing_of_it),
                    order.end());
    }
    result.findings.reserve(order.size());
    for (Finding* finding : order) result.findings.push_back(std::move(*finding));
    return result;
}

}  // namespace plumb
