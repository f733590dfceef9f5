#pragma once

#include <map>

#include "commands/check/baseline_file.hpp"
#include "commands/check/since_first_release.hpp"

namespace plumb {

/// Findings that a team knows of and does not want to be told again.
class Baseline {
public:
    /// Throws `Error`, with its place, if the input is not a baseline.
    explicit Baseline(TextInput& input);

    /// Takes the known findings out of `scene`, but not those that have grown.
    void hide_known(SceneReport& scene, const CheckSettings& settings, bool has_settings_file,
                    const SinceFirstRelease& changes);

    /// For each of the scene's findings, whether `hide_known` will take it out. It changes nothing, so
    /// several threads may ask at once.
    std::vector<bool> known_in(const SceneReport& scene, bool has_settings_file,
                               const SinceFirstRelease& changes);

    /// An entry is gone if nothing matched it although its scene was searched in full for its rule.
    [[nodiscard]] BaselineTally tally() const;

    struct Entry : KnownFinding {
        bool looked_for = false;
        bool matched = false;
    };

private:
    std::vector<Entry*> entries_about(const SceneReport& scene, bool has_settings_file);

    bool is_of_first_release_ = false;
    bool is_run_from_within_ = false;  ///< Whether the current folder is known to be the root, or under it.
    std::map<std::string, std::vector<Entry>> by_key_;
    /// The file of each key, if it counts from the baseline's root, and the other way round.
    std::map<std::string, std::string> file_of_key_;
    std::multimap<std::string, std::string> keys_of_file_;
    std::size_t hidden_ = 0;
};

}  // namespace plumb
