#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <plumb/check.hpp>
#include <plumb/files.hpp>
#include <plumb/world.hpp>
#include <span>
#include <string>
#include <vector>

/// The work of the `plumb` program's commands. As there, results go to standard output and remarks to
/// standard error, and a file is written whole or not at all and never over an input. All throw `Error`.
namespace plumb {

/// What a settings file holds.
struct Settings {
    CheckSettings check;
    ObjOptions obj;
    std::vector<std::string> include;  ///< Patterns for what a folder stands for besides its JSON scenes.
    std::string assets;                ///< As in `LoadOptions`.
    std::vector<std::string> exclude;  ///< Patterns for what is left out of a folder.
    /// Patterns for the scenes of each kind, which give `check.scene_kind` where it is not set. Of those that
    /// fit a scene, the longest counts.
    std::vector<std::string> levels;
    std::vector<std::string> parts;
};

/// Where a scene's settings come from.
struct SettingsSource {
    std::string file;                       ///< Empty: the nearest plumb.json above the scene, if any.
    std::function<void(Settings&)> adjust;  ///< If set, it has the last word, as flags do.
};

struct Timings {
    double load_seconds = 0;
    double build_seconds = 0;
    double query_seconds = 0;
};

enum class ReportFormat : std::uint8_t { text, json, sarif, github, gitlab, junit, html };

struct ReportTarget {
    ReportFormat format = ReportFormat::text;
    std::string path;  ///< Empty: standard output.
};

struct LintOptions {
    std::vector<std::string> paths;  ///< Scenes and folders of them.
    SettingsSource settings;
    std::vector<ReportTarget> reports;
    Severity fail_on = Severity::error;
    bool list_infos = false;  ///< Text lists infos, and does not only count them.
    std::string baseline;
    std::string write_baseline;
    /// If set, is told how many files are done and how many there are, at the start and after each, by one
    /// thread at a time.
    std::function<void(std::size_t, std::size_t)> progress;
};

struct LintResult {
    std::size_t unusable_files = 0;
    std::size_t failing_findings = 0;  ///< At or above `fail_on`, and in no baseline read or written.
    Timings timings;                   ///< Summed over the scenes.
    /// What the run built. Freeing it takes a while, which a program about to exit can skip.
    std::shared_ptr<const void> memory;
};

/// Checks many scenes at once and writes the reports. A file that cannot be used does not stop the others.
LintResult lint(const LintOptions& options);

struct FixOptions {
    LintOptions lint;     ///< Its `paths`, `settings`, `fail_on` and `baseline` count.
    bool unsafe = false;  ///< Whether to make the unsafe fixes too.
    bool diff = false;    ///< Prints a unified diff, and writes nothing.
};

struct FixResult {
    std::size_t changed_files = 0;  ///< With `diff`, those that would change.
    LintResult after;               ///< What `lint` would say of the mended files.
};

/// Mends native JSON, Pascal saves and Godot's text scenes in place, and lists what it changed. An edit is
/// kept only if a fresh check shows its finding gone and no new one.
FixResult fix(const FixOptions& options);

/// A scene that is fit to answer questions.
struct OpenScene {
    World world;
    Settings settings;
    std::vector<std::string> inputs;  ///< The files that it rests on, the scene's own first.
    Timings timings;                  ///< The calls below add their work to it.
    std::string settings_path;        ///< Empty if there is no settings file.
};

/// Refuses a scene with `data` errors, after listing them.
OpenScene open_scene(const std::string& path, const SettingsSource& source, const IndexOptions& index = {});

/// Prints a remark for each layer that `filter` names and nothing is on, since it may be misspelt.
void remark_on_empty_layers(const OpenScene& scene, const Filter& filter);

/// Each object that has a solid, with its bounds in the world. `format` is `text` or `json`.
std::string list_objects(OpenScene& scene, ReportFormat format, bool colliders = false);
/// `format` is `text` or `json`.
void print_elevations(OpenScene& scene, ReportFormat format);
/// Without `ids`, for everything that `World::below_all` takes. `format` is `text` or `json`.
void print_below(OpenScene& scene, std::span<const std::string> ids, const BelowOptions& options,
                 ReportFormat format);
/// Draws `level` as SVG, with its findings. Without one it draws them all: if there are several, each also
/// gets a file of its own, named after `path` and the level.
void write_plans(OpenScene& scene, const std::string& path, const std::string& level = {});
/// Writes the solids as OBJ, or the scene as native JSON, as `path` ends. With `colliders`, here and in
/// `list_objects`, the static colliders take the place of what is drawn.
void export_scene(OpenScene& scene, const std::string& path, bool colliders = false);

/// Lists the rules, or explains one.
void print_rules(std::optional<Rule> rule = {});
/// Writes a line to standard error, with whatever a terminal would obey made harmless.
void print_remark(std::string_view text);

}  // namespace plumb
