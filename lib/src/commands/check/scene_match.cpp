#include "commands/check/scene_match.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/bounds.hpp"
#include "report/faults.hpp"

namespace plumb {
namespace {

/// Of a depth that is an estimate. Another release may have made its own by another search.
constexpr double estimates_differ = 0.1;

bool is_an_overlap(Rule rule) {
    return rule == Rule::collision || rule == Rule::graze;
}

bool has_id(const Finding& finding, const std::string& id) {
    return std::binary_search(finding.ids.begin(), finding.ids.end(), id);
}

double difference_between(const RecordedFigures& a, const RecordedFigures& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += a[i] == b[i] ? 0 : std::abs(a[i].value_or(0) - b[i].value_or(0));
    return sum;
}

/// Whether the rule says that something is in the wrong place. One such may take over from another.
bool judges_a_place(Rule rule) {
    return !judges_make_up(rule) && rule != Rule::unchecked && rule != Rule::truncated;
}

class SceneMatch {
public:
    SceneMatch(std::span<const Finding> findings, const SceneFacts& facts, const KnownEntries& own,
               FunctionRef<const KnownEntries&(const std::string&)> entries_about, WrittenBy written_by)
        : findings_(findings),
          facts_(facts),
          own_(own),
          entries_about_(entries_about),
          written_by_(written_by),
          verdicts_(findings.size(), Verdict::unknown) {}

    SceneMatches run() && {
        for (const Likeness least : {Likeness::ids, Likeness::rule, Likeness::place})
            for_each_unknown([&](const Finding& finding) { return by_place(finding, least); });
        for_each_unknown([&](const Finding& finding) { return by_fingerprint(finding); });
        if (written_by_ == WrittenBy::first_release)
            for_each_unknown([&](const Finding& finding) { return as_first_released(finding); });
        follow_groups();
        for_each_unknown([&](const Finding& finding) { return through_instances(finding); });
        for (const Verdict verdict : verdicts_) matches_.is_known.push_back(verdict == Verdict::known);
        return std::move(matches_);
    }

private:
    enum class Verdict : std::uint8_t { unknown, known, grown };
    /// What an entry has in common with a finding. Each implies the next.
    enum class Likeness : std::uint8_t { ids, rule, place };

    template <class Match>
    void for_each_unknown(const Match& match) {
        for (std::size_t index = 0; index < findings_.size(); ++index) {
            if (verdicts_[index] == Verdict::unknown) verdicts_[index] = match(findings_[index]);
        }
    }

    [[nodiscard]] Verdict by_figures(const BaselineEntry& entry, const Finding& finding) const {
        if (written_by_ == WrittenBy::first_release && facts_.changes.is_remeasured(finding))
            return Verdict::known;
        const double share = written_by_ != WrittenBy::this_release && !finding.exact ? estimates_differ : 0;
        return entry.is_outgrown_by(finding, share) ? Verdict::grown : Verdict::known;
    }

    Verdict claim(BaselineEntry& entry, const Finding& finding) const {
        entry.matched = true;
        return by_figures(entry, finding);
    }

    /// What has not moved is the same fault, whatever it is called and however it is measured. An entry hides
    /// one finding at most.
    Verdict by_place(const Finding& finding, Likeness least) const {
        const std::vector<Bounds> places = facts_.places_of(finding);
        if (places.empty()) return Verdict::unknown;
        const std::size_t members = finding.ids.size() > KnownFinding::ids_listed ? finding.ids.size() : 0;
        for (BaselineEntry* entry : own_.at(places)) {
            if (entry->matched || entry->members != members || entry->severity != recorded_severity(finding))
                continue;
            if (least == Likeness::ids && entry->fingerprint != fingerprint_of(finding, entry->scene))
                continue;
            if (entry->rule != finding.rule &&
                (least != Likeness::place || !may_have_become(entry->rule, finding.rule)))
                continue;
            entry->matched = true;
            return Verdict::known;
        }
        return Verdict::unknown;
    }

    /// Within one release a graver rule means a graver fault, as when what held a hanging thing is gone.
    [[nodiscard]] bool may_have_become(Rule then, Rule now) const {
        return judges_a_place(then) && judges_a_place(now) &&
               (written_by_ != WrittenBy::this_release ||
                row_of(now).info.severity <= row_of(then).info.severity);
    }

    /// Where an id may have passed to another object, the subject must still be about where it was in the
    /// plan.
    [[nodiscard]] bool is_of_a_namesake(const BaselineEntry& entry, const Finding& finding) const {
        if (entry.places.empty() || !(entry.has_a_shifting_id || facts_.has_a_shifting_id(finding)))
            return false;
        const std::vector<Bounds> places = facts_.places_of(finding);
        return !places.empty() &&
               !meet(grown(in_plan(places.front()), place_step), in_plan(entry.places.front()));
    }

    Verdict by_fingerprint(const Finding& finding) const {
        for (BaselineEntry* entry : own_.like(finding)) {
            if (!entry->matched && !is_of_a_namesake(*entry, finding)) return claim(*entry, finding);
        }
        return Verdict::unknown;
    }

    /// The same fault may have had another rule, and its objects other ids.
    Verdict as_first_released(const Finding& finding) const {
        const std::vector<std::string> ids = facts_.changes.ids_then(finding);
        std::vector<Rule> rules;
        if (ids != finding.ids) rules.push_back(finding.rule);
        if (is_an_overlap(finding.rule) || finding.rule == Rule::duplicate)
            rules.insert(rules.end(), {Rule::collision, Rule::graze});
        if (finding.rule == Rule::unstable && facts_.changes.rests_farther)
            rules.insert(rules.end(), {Rule::floating, Rule::hanging});
        if (finding.rule == Rule::buried) rules.push_back(Rule::hanging);
        for (const Rule rule : rules) {
            const std::vector<BaselineEntry*> entries = own_.like({rule, finding.severity, ids});
            if (!entries.empty()) return claim(*entries.front(), finding);
        }
        return finding.rule == Rule::duplicate ? as_near_copies(finding) : Verdict::unknown;
    }

    /// Copies that are not quite in one place were collisions, each with each.
    Verdict as_near_copies(const Finding& finding) const {
        std::set<std::string_view> covered;
        std::vector<BaselineEntry*> within;
        for (const std::string& id : finding.ids) {
            for (BaselineEntry* entry : own_.naming(id)) {
                const auto is_a_member = [&](const std::string& other) { return has_id(finding, other); };
                if ((!is_an_overlap(entry->rule) && entry->rule != Rule::duplicate) ||
                    !std::all_of(entry->ids.begin(), entry->ids.end(), is_a_member))
                    continue;
                covered.insert(id);
                within.push_back(entry);
            }
        }
        if (covered.size() < finding.ids.size()) return Verdict::unknown;
        for (BaselineEntry* entry : within) entry->matched = true;
        return Verdict::known;
    }

    /// A group is known by its members, which may come and go. Copies may only go. If a group has come apart,
    /// its entry goes to the part whose drop is most like it.
    void follow_groups() {
        std::vector<std::tuple<double, std::size_t, BaselineEntry*>> pairs;
        for (std::size_t index = 0; index < findings_.size(); ++index) {
            const Finding& finding = findings_[index];
            if (verdicts_[index] != Verdict::unknown ||
                (!has_drop(finding.rule) && finding.rule != Rule::duplicate))
                continue;
            for (const std::string& id : finding.ids) {
                for (BaselineEntry* entry : own_.naming(id)) {
                    const auto was_listed = [&](const std::string& member) { return entry->names(member); };
                    if (entry->matched || entry->rule != finding.rule || is_of_a_namesake(*entry, finding) ||
                        (finding.rule == Rule::duplicate &&
                         !std::all_of(finding.ids.begin(), finding.ids.end(), was_listed)))
                        continue;
                    pairs.emplace_back(difference_between(entry->figures, figures_of(finding)), index, entry);
                }
            }
        }
        std::stable_sort(pairs.begin(), pairs.end(),
                         [](const auto& a, const auto& b) { return std::get<0>(a) < std::get<0>(b); });
        for (const auto& [unlikeness, index, entry] : pairs) {
            if (verdicts_[index] == Verdict::unknown && !entry->matched)
                verdicts_[index] = claim(*entry, findings_[index]);
        }
    }

    /// One of the files that a subject is in, and what comes before that file's own names in the scene's ids.
    struct Instance {
        std::string_view file;  ///< Empty for the scene's own.
        std::string prefix;
    };

    /// The fault may be recorded under the file that it is written in, or as that of a whole instance. Such
    /// an entry hides any number of findings.
    Verdict through_instances(const Finding& finding) {
        const Location& at = finding.subject_location;
        std::vector<Instance> instances{{}};
        if (!at.path.empty()) {
            instances.push_back({at.path, std::string(instance_prefix_of(finding))});
            if (is_recorded_at_home(finding, instances.back())) return Verdict::known;
        }
        if (written_by_ == WrittenBy::this_release) return Verdict::unknown;
        const std::vector<SceneFacts::Holder>& holders = facts_.holders_of(finding.subject);
        for (std::size_t depth = 1; depth < holders.size(); ++depth)
            instances.push_back({holders[depth].file, holders[depth - 1].id + '/'});
        const auto was_whole = [&](const Instance& instance) {
            return is_recorded_unopened(finding, instance);
        };
        return std::any_of(instances.begin(), instances.end(), was_whole) ? Verdict::known : Verdict::unknown;
    }

    bool is_recorded_at_home(const Finding& finding, const Instance& home) {
        const std::string& node = finding.subject_location.node;
        const bool is_about_one_node = has_drop(finding.rule) || judges_make_up(finding.rule);
        for (BaselineEntry* entry : entries_of(home).naming(node)) {
            const auto was_listed = [&](std::string_view id) {
                return id == finding.subject ||
                       (id.starts_with(home.prefix) && entry->names(id.substr(home.prefix.size())));
            };
            if (entry->rule != finding.rule || entry->severity != recorded_severity(finding) ||
                by_figures(*entry, finding) == Verdict::grown ||
                !(is_about_one_node || std::all_of(finding.ids.begin(), finding.ids.end(), was_listed)))
                continue;
            matches_.met_elsewhere.push_back(entry);
            return true;
        }
        return false;
    }

    /// A release that kept an instance closed named it, and measured it, in place of what is in it.
    bool is_recorded_unopened(const Finding& finding, const Instance& instance) {
        std::set<std::string_view> names;
        bool was_closed = false;
        bool was_measured_alike = true;
        for (const std::string& id : finding.ids) {
            if (!id.starts_with(instance.prefix)) return false;
            const std::vector<SceneFacts::Holder>& holders = facts_.holders_of(id);
            const auto whole = std::find_if(
                holders.begin(), holders.end(),
                [&](const SceneFacts::Holder& holder) { return holder.id.starts_with(instance.prefix); });
            was_closed |= whole != holders.end();
            was_measured_alike &= whole == holders.end() || whole->is_an_alias;
            names.insert(
                std::string_view(whole != holders.end() ? whole->id : id).substr(instance.prefix.size()));
        }
        // What clashes within one instance could not be seen then.
        const bool is_between_two = is_an_overlap(finding.rule) || finding.rule == Rule::duplicate;
        if (!was_closed || (is_between_two && names.size() < 2)) return false;
        for (BaselineEntry* entry : entries_of(instance).naming(*names.begin())) {
            if (entry->rule != finding.rule || entry->severity != recorded_severity(finding) ||
                !std::all_of(names.begin(), names.end(),
                             [&](std::string_view name) { return entry->names(name); }) ||
                (was_measured_alike && by_figures(*entry, finding) == Verdict::grown))
                continue;
            matches_.met_elsewhere.push_back(entry);
            return true;
        }
        return false;
    }

    [[nodiscard]] const KnownEntries& entries_of(const Instance& instance) const {
        return instance.file.empty() ? own_ : entries_about_(std::string(instance.file));
    }

    std::span<const Finding> findings_;
    const SceneFacts& facts_;
    const KnownEntries& own_;
    FunctionRef<const KnownEntries&(const std::string&)> entries_about_;
    WrittenBy written_by_;
    std::vector<Verdict> verdicts_;
    SceneMatches matches_;
};

}  // namespace

SceneMatches match_scene(std::span<const Finding> findings, const SceneFacts& facts, const KnownEntries& own,
                         FunctionRef<const KnownEntries&(const std::string&)> entries_about,
                         WrittenBy written_by) {
    return SceneMatch(findings, facts, own, entries_about, written_by).run();
}

}  // namespace plumb
