#include "commands/check/baseline.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "report/paths.hpp"

namespace plumb {
namespace {

using BaselineEntry = Baseline::Entry;

/// Metres. A known depth or gap may grow by this much and stay hidden.
constexpr double growth_allowed = 0.01;
/// Of a depth that is an estimate. Release 1.0 made its own by another search.
constexpr double estimates_differ = 0.1;

bool is_an_overlap(Rule rule) {
    return rule == Rule::collision || rule == Rule::graze;
}

bool has_id(const Finding& finding, const std::string& id) {
    return std::binary_search(finding.ids.begin(), finding.ids.end(), id);
}

/// Matches one scene's findings with the entries about it, the surest matches first.
class SceneMatch {
public:
    /// `changes` is null unless the entries are of release 1.0.
    SceneMatch(const std::vector<Finding>& findings, std::span<BaselineEntry* const> entries,
               const SinceFirstRelease* changes)
        : findings_(findings),
          entries_(entries),
          changes_(changes),
          verdicts_(findings.size(), Verdict::unknown) {
        for (BaselineEntry* entry : entries) {
            keys_.insert(entry->scene);
            by_fingerprint_.emplace(entry->fingerprint, entry);
        }
    }

    /// For each finding, whether to hide it.
    std::vector<bool> run() && {
        for_each_unknown([&](const Finding& finding) { return by_fingerprint(finding); });
        if (changes_ != nullptr)
            for_each_unknown([&](const Finding& finding) { return as_first_released(finding); });
        follow_groups();
        std::vector<bool> is_hidden;
        is_hidden.reserve(verdicts_.size());
        for (const Verdict verdict : verdicts_) is_hidden.push_back(verdict == Verdict::known);
        return is_hidden;
    }

private:
    enum class Verdict : std::uint8_t { unknown, known, grown };

    template <class Match>
    void for_each_unknown(const Match& match) {
        for (std::size_t index = 0; index < findings_.size(); ++index) {
            if (verdicts_[index] == Verdict::unknown) verdicts_[index] = match(findings_[index]);
        }
    }

    Verdict claim(BaselineEntry& entry, const Finding& finding) const {
        entry.matched = true;
        if (changes_ != nullptr && changes_->is_remeasured(finding)) return Verdict::known;
        const double most = entry.size.value_or(infinity) *
                            (changes_ != nullptr && !finding.exact ? 1 + estimates_differ : 1);
        return depth_or_gap(finding).value_or(0) <= most + growth_allowed + recorded_step ? Verdict::known
                                                                                          : Verdict::grown;
    }

    /// An entry with the fingerprint of `finding`, of which only the rule, the severity and the ids count.
    [[nodiscard]] BaselineEntry* entry_like(const Finding& finding, bool may_be_matched) const {
        for (const std::string_view key : keys_) {
            const auto [first, last] = by_fingerprint_.equal_range(fingerprint_of(finding, key));
            const auto found = std::find_if(first, last, [&](const auto& known) {
                return known.second->severity == recorded_severity(finding) &&
                       (may_be_matched || !known.second->matched);
            });
            if (found != last) return found->second;
        }
        return nullptr;
    }

    /// An entry hides one finding at most.
    Verdict by_fingerprint(const Finding& finding) const {
        BaselineEntry* entry = entry_like(finding, false);
        return entry != nullptr ? claim(*entry, finding) : Verdict::unknown;
    }

    /// The same fault may have had another rule, and its objects other ids.
    Verdict as_first_released(const Finding& finding) const {
        const std::vector<std::string> ids = changes_->ids_then(finding);
        std::vector<Rule> rules;
        if (ids != finding.ids) rules.push_back(finding.rule);
        if (is_an_overlap(finding.rule) || finding.rule == Rule::duplicate)
            rules.insert(rules.end(), {Rule::collision, Rule::graze});
        if (finding.rule == Rule::unstable && changes_->rests_farther)
            rules.insert(rules.end(), {Rule::floating, Rule::hanging});
        if (finding.rule == Rule::buried) rules.push_back(Rule::hanging);
        for (const Rule rule : rules) {
            if (BaselineEntry* entry = entry_like({rule, finding.severity, ids}, true))
                return claim(*entry, finding);
        }
        return finding.rule == Rule::duplicate ? as_near_copies(finding) : Verdict::unknown;
    }

    /// Copies that are not quite in one place were collisions, each with each.
    Verdict as_near_copies(const Finding& finding) const {
        std::set<std::string_view> covered;
        std::vector<BaselineEntry*> within;
        for (const std::string& id : finding.ids) {
            for (BaselineEntry* entry : entries_naming(id)) {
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
                for (BaselineEntry* entry : entries_naming(id)) {
                    const auto was_listed = [&](const std::string& member) {
                        return std::count(entry->ids.begin(), entry->ids.end(), member) > 0;
                    };
                    if (entry->matched || entry->rule != finding.rule ||
                        (finding.rule == Rule::duplicate &&
                         !std::all_of(finding.ids.begin(), finding.ids.end(), was_listed)))
                        continue;
                    pairs.emplace_back(
                        entry->size == depth_or_gap(finding)
                            ? 0
                            : std::abs(entry->size.value_or(0) - depth_or_gap(finding).value_or(0)),
                        index, entry);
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

    const std::vector<BaselineEntry*>& entries_naming(std::string_view id) const {
        if (by_id_.empty()) {
            for (BaselineEntry* entry : entries_) {
                for (const std::string& named : entry->ids) by_id_[named].push_back(entry);
                if (!entry->subject.empty()) by_id_[entry->subject].push_back(entry);
            }
        }
        return by_id_[id];
    }

    const std::vector<Finding>& findings_;
    std::span<BaselineEntry* const> entries_;
    const SinceFirstRelease* changes_;
    std::vector<Verdict> verdicts_;
    std::set<std::string_view> keys_;
    std::multimap<Fingerprint, BaselineEntry*> by_fingerprint_;
    mutable std::unordered_map<std::string_view, std::vector<BaselineEntry*>> by_id_;
};

}  // namespace

Baseline::Baseline(TextInput& input) {
    BaselineFile file = read_baseline(input);
    is_of_first_release_ = !file.root;
    if (file.root)
        is_run_from_within_ = !real_folder_of({})
                                   .lexically_relative(real_folder_of(*file.root + "/-"))
                                   .native()
                                   .starts_with("..");
    for (KnownFinding& known : file.findings) {
        const auto [group, is_new] = by_key_.try_emplace(known.scene);
        if (is_new)
            keys_of_file_.emplace(
                file_of_key_[known.scene] = file_meant(file.root.value_or(file.folder), known.scene),
                known.scene);
        group->second.push_back({std::move(known)});
    }
}

/// A key counts from the scene's settings file. Without one it counts from the folder that plumb is run in,
/// so the scene is then found from the baseline's own place.
std::vector<Baseline::Entry*> Baseline::entries_about(const SceneReport& scene, bool has_settings_file) {
    const std::string file = scene_key(scene.path, {});
    std::set<std::string> keys;
    const auto [first, last] = keys_of_file_.equal_range(file);
    for (auto known = first; known != last; ++known) keys.insert(known->second);
    const auto namesake = file_of_key_.find(scene.key);
    // From a folder under the root, a key may be spelt like that of a different scene. From elsewhere it is
    // likelier to be another checkout of the same one.
    const bool is_another_file = !has_settings_file && is_run_from_within_ &&
                                 namesake != file_of_key_.end() && !namesake->second.empty();
    if (namesake != file_of_key_.end() && !is_another_file) keys.insert(scene.key);

    std::vector<Entry*> entries;
    for (const std::string& key : keys) {
        for (Entry& entry : by_key_.at(key)) {
            if (entry.file.empty() || entry.file == file) entries.push_back(&entry);
        }
    }
    return entries;
}

std::vector<bool> Baseline::known_in(const SceneReport& scene, bool has_settings_file,
                                     const SinceFirstRelease& changes) {
    // Matching marks the entries, so it gets copies.
    std::vector<Entry*> entries = entries_about(scene, has_settings_file);
    std::vector<Entry> copies;
    copies.reserve(entries.size());
    for (Entry*& entry : entries) entry = &copies.emplace_back(*entry);
    return SceneMatch(scene.result.findings, entries, is_of_first_release_ ? &changes : nullptr).run();
}

void Baseline::hide_known(SceneReport& scene, const CheckSettings& settings, bool has_settings_file,
                          const SinceFirstRelease& changes) {
    if (scene.error) return;
    std::vector<Finding>& findings = scene.result.findings;
    const std::vector<Entry*> entries = entries_about(scene, has_settings_file);
    const std::vector<bool> is_hidden =
        SceneMatch(findings, entries, is_of_first_release_ ? &changes : nullptr).run();
    hidden_ += std::erase_if(findings, [&](const Finding& finding) {
        return is_hidden[static_cast<std::size_t>(&finding - findings.data())];
    });

    if (scene.result.truncated || !settings.level.empty()) return;
    for (Entry* entry : entries)
        entry->looked_for |= row_of(entry->rule).in(scene.result.profile).function != nullptr &&
                             !settings.off.contains(entry->rule) &&
                             (entry->rule != Rule::clearance || settings.clearance);
}

BaselineTally Baseline::tally() const {
    BaselineTally tally{hidden_};
    for (const auto& [key, entries] : by_key_) {
        for (const Entry& entry : entries) tally.gone += entry.looked_for && !entry.matched ? 1 : 0;
    }
    return tally;
}

}  // namespace plumb
