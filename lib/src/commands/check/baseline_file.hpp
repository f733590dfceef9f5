#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/text/text_input.hpp"
#include "report/fingerprint.hpp"
#include "report/report.hpp"

/// A baseline as it is saved.
namespace plumb {

class SceneFacts;

/// The figures that a baseline records, by their keys. `move` is the length of the move.
inline constexpr std::array<std::string_view, 7> figure_keys{"depth",    "gap",  "overhang", "length",
                                                             "distance", "area", "move"};
using RecordedFigures = std::array<std::optional<double>, figure_keys.size()>;

struct KnownFinding {
    /// The ids are for people and for following a group, while the fingerprint stands for them all.
    static constexpr std::size_t ids_listed = 8;

    std::string scene;  ///< Its `scene_key`.
    std::string file;   ///< From the current folder. It is given where scenes may share a key.
    Rule rule = Rule::data;
    std::vector<std::string> ids;
    std::string subject;
    std::optional<Severity> severity;
    RecordedFigures figures;
    std::string node;            ///< The subject's, if it is written in the scene's own file.
    std::vector<Bounds> places;  ///< As `SceneFacts::places_of`. Releases 1.0 and 1.1 recorded none.
    bool has_a_shifting_id = false;
    std::uint32_t members = 0;  ///< How many ids it had, if they are not all listed.
    Fingerprint fingerprint{};
};

struct BaselineFile {
    std::vector<KnownFinding> findings;
    /// The folder from which the keys of scenes with no settings file count. Without it, the baseline is of
    /// release 1.0, which did not say.
    std::optional<std::string> root;
    std::string folder;   ///< Its own.
    std::string release;  ///< The one that wrote it; empty for 1.0 and 1.1.
};

/// Metres. Figures are recorded to this, so that rounding does not show in a diff.
inline constexpr double recorded_step = 1e-6;
/// The same for places.
inline constexpr double place_step = 1e-4;

/// An object's `data` findings share a fingerprint, and a known warning must not hide a new error.
std::optional<Severity> recorded_severity(const Finding& finding);
/// An endless drop is an infinite gap.
RecordedFigures figures_of(const Finding& finding);

/// The file at `path` from `folder`, as a path from the current folder. A path that leads nowhere, as when
/// the baseline has been moved, says nothing and gives nothing.
std::string file_meant(const std::string& folder, const std::string& path);

/// Throws `Error`, with its place, if the input is not a baseline.
BaselineFile read_baseline(TextInput& input);

/// One line for each finding, in an order that does not depend on how the scenes are laid out. Scenes under
/// different settings files may share a key, and each entry then also gives the way to its scene.
/// `settings_paths` has one for each scene, which is empty if it has none, as has `facts`.
void write_baseline(Printer& out, const Report& report, const std::string& own_path,
                    std::span<const std::string> settings_paths, std::span<const SceneFacts> facts);

}  // namespace plumb
