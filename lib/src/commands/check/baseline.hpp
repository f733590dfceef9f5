#pragma once

#include <map>

#include "commands/check/scene_match.hpp"

namespace plumb {

/// Findings that a team knows of and does not want to be told again.
class Baseline {
public:
    /// Throws `Error`, with its place, if the input is not a baseline.
    explicit Baseline(TextInput& input);

    /// Takes the known findings out of `scene`, but not those that have grown.
    void hide_known(SceneReport& scene, const CheckSettings& settings, const std::string& settings_path,
                    const SceneFacts& facts);

    /// For each of the scene's findings, whether `hide_known` will take it out. It changes nothing, so
    /// several threads may ask at once.
    std::vector<bool> known_in(const SceneReport& scene, const std::string& settings_path,
                               const SceneFacts& facts);

    /// An entry is gone if nothing matched it although its scene was searched in full for its rule.
    [[nodiscard]] BaselineTally tally() const;

private:
    std::vector<BaselineEntry*> entries_about(const std::string& path, const std::string& settings_path);
    SceneMatches match(const SceneReport& scene, std::span<BaselineEntry* const> own,
                       const std::string& settings_path, const SceneFacts& facts);

    WrittenBy written_by_ = WrittenBy::this_release;
    bool is_run_from_within_ = false;  ///< Whether the current folder is known to be the root, or under it.
    std::map<std::string, std::vector<BaselineEntry>> by_key_;
    /// The file of each key, if it counts from the baseline's root, and the other way round.
    std::map<std::string, std::string> file_of_key_;
    std::multimap<std::string, std::string> keys_of_file_;
    std::size_t hidden_ = 0;
};

}  // namespace plumb
