#pragma once

#include <map>
#include <optional>
#include <plumb/check.hpp>
#include <string>
#include <vector>

#include "formats/text/text_input.hpp"
#include "report/fingerprint.hpp"
#include "report/report.hpp"

namespace plumb {

/// Findings that a team knows of and does not want to be told again.
class Baseline {
public:
    /// Throws `Error`, with its place, if the input is not a baseline.
    explicit Baseline(TextInput& input);

    /// Takes the known findings out of `scene`, but not those that have grown. An entry hides one at most.
    void hide_known(SceneReport& scene, const CheckSettings& settings);
    /// An entry is gone if nothing matched it although its scene was searched in full for its rule.
    [[nodiscard]] BaselineTally tally() const;

private:
    struct Entry {
        Rule rule = Rule::data;
        std::optional<double> size;  ///< Its depth or gap.
        std::string file;  ///< From the current folder. Empty if it may be about any scene of its key.
        bool looked_for = false;
        bool matched = false;
    };

    /// An entry for this finding that has not matched another.
    Entry* claim(const Finding& finding, Fingerprint fingerprint, const std::string& file);

    std::vector<Entry> entries_;
    /// Indices into `entries_`. A matched entry leaves `unmatched_`.
    std::multimap<std::pair<Fingerprint, std::optional<Severity>>, std::size_t> unmatched_;
    std::map<std::string, std::vector<std::size_t>> of_scene_;
    std::size_t hidden_ = 0;
};

/// One line for each finding, in an order that does not depend on how the scenes are laid out.
/// Scenes under different settings files may share a key. `own_path`, unless it is empty, is the baseline's,
/// and each entry then also gives the way from there to its scene.
void write_baseline(Printer& out, const Report& report, const std::string& own_path = {});

}  // namespace plumb
