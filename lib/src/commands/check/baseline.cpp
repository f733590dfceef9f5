#include "commands/check/baseline.hpp"

#include <algorithm>

#include "report/paths.hpp"

namespace plumb {

Baseline::Baseline(TextInput& input) {
    BaselineFile file = read_baseline(input);
    written_by_ = !file.root                  ? WrittenBy::first_release
                  : file.release == version() ? WrittenBy::this_release
                                              : WrittenBy::another_release;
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
std::vector<BaselineEntry*> Baseline::entries_about(const std::string& path,
                                                    const std::string& settings_path) {
    const std::string file = scene_key(path, {});
    const std::string own_key = scene_key(path, settings_path);
    std::set<std::string> keys;
    const auto [first, last] = keys_of_file_.equal_range(file);
    for (auto known = first; known != last; ++known) keys.insert(known->second);
    const auto namesake = file_of_key_.find(own_key);
    // From a folder under the root, a key may be spelt like that of a different scene. From elsewhere it is
    // likelier to be another checkout of the same one.
    const bool is_another_file = settings_path.empty() && is_run_from_within_ &&
                                 namesake != file_of_key_.end() && !namesake->second.empty();
    if (namesake != file_of_key_.end() && !is_another_file) keys.insert(own_key);

    std::vector<BaselineEntry*> entries;
    for (const std::string& key : keys) {
        for (BaselineEntry& entry : by_key_.at(key)) {
            if (entry.file.empty() || entry.file == file) entries.push_back(&entry);
        }
    }
    return entries;
}

SceneMatches Baseline::match(const SceneReport& scene, std::span<BaselineEntry* const> own,
                             const std::string& settings_path, const SceneFacts& facts) {
    std::map<std::string, KnownEntries> others;
    const auto about = [&](const std::string& path) -> const KnownEntries& {
        const auto known = others.find(path);
        return known != others.end()
                   ? known->second
                   : others.try_emplace(path, entries_about(path, settings_path)).first->second;
    };
    return match_scene(scene.result.findings, facts, KnownEntries(own), about, written_by_);
}

std::vector<bool> Baseline::known_in(const SceneReport& scene, const std::string& settings_path,
                                     const SceneFacts& facts) {
    // Matching marks the entries, so it gets copies.
    std::vector<BaselineEntry*> entries = entries_about(scene.path, settings_path);
    std::vector<BaselineEntry> copies;
    copies.reserve(entries.size());
    for (BaselineEntry*& entry : entries) entry = &copies.emplace_back(*entry);
    return match(scene, entries, settings_path, facts).is_known;
}

void Baseline::hide_known(SceneReport& scene, const CheckSettings& settings, const std::string& settings_path,
                          const SceneFacts& facts) {
    if (scene.error) return;
    std::vector<Finding>& findings = scene.result.findings;
    const std::vector<BaselineEntry*> entries = entries_about(scene.path, settings_path);
    const SceneMatches matches = match(scene, entries, settings_path, facts);
    for (BaselineEntry* entry : matches.met_elsewhere) entry->is_met_elsewhere = true;
    hidden_ += std::erase_if(findings, [&](const Finding& finding) {
        return matches.is_known[static_cast<std::size_t>(&finding - findings.data())];
    });

    if (scene.result.truncated || !settings.level.empty()) return;
    for (BaselineEntry* entry : entries)
        entry->looked_for |= row_of(entry->rule).in(scene.result.profile).function != nullptr &&
                             !settings.off.contains(entry->rule) &&
                             (entry->rule != Rule::clearance || settings.clearance);
}

BaselineTally Baseline::tally() const {
    BaselineTally tally{hidden_};
    for (const auto& [key, entries] : by_key_) {
        for (const BaselineEntry& entry : entries)
            tally.gone += entry.looked_for && !entry.matched && !entry.is_met_elsewhere ? 1 : 0;
    }
    return tally;
}

}  // namespace plumb
