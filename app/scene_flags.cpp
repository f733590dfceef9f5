#include "scene_flags.hpp"

#include <cstdio>
#include <plumb/runtime.hpp>

#include "values.hpp"

namespace plumb::app {
namespace {

double read_scale(std::string_view text) {
    const double scale = read_number(text);
    if (scale <= 0) throw Error("the scale must be more than 0");
    return scale;
}

Profile read_profile(std::string_view text) {
    return read_choice<Profile>(text, "strict|game");
}

UpAxis read_up_axis(std::string_view text) {
    return read_choice<UpAxis>(text, "y|z");
}

}  // namespace

template <class Read, class Set>
Take SceneFlags::setting(Read read, Set set) {
    return [this, read, set](const std::string& text) {
        adjust([value = read(text), set](Settings& settings) { set(settings, value); });
    };
}

Argument SceneFlags::scene() {
    return {"SCENE", "", "Native JSON, a Pascal Editor export, glTF, GLB, Godot or OBJ; - is standard input",
            into(path_, read_text), Times::required};
}

Argument SceneFlags::tolerance() {
    return {
        "--tolerance", "M", "An overlap no deeper is touching (default 0.001)",
        setting(read_length, [](Settings& all, double metres) { all.check.distances.tolerance = metres; })};
}

Argument SceneFlags::gap() {
    return {"--gap", "M", "A drop no larger is resting (default 0.01)",
            setting(read_length, [](Settings& all, double metres) {
                all.check.distances.gap = metres;
                all.check.distances.insist_on_gap = true;
            })};
}

Argument SceneFlags::clearance() {
    return {"--clearance", "M", "Report items that are nearer than this without touching",
            setting(read_length, [](Settings& all, double metres) { all.check.clearance = metres; })};
}

Argument SceneFlags::scene_kind() {
    return {"--as", "level|part",
            "Game profile: what to take a scene for (default: what it shows itself to be)",
            setting([](std::string_view text) { return read_choice<SceneKind>(text, "level|part"); },
                    [](Settings& all, SceneKind kind) { all.check.scene_kind = kind; })};
}

std::vector<Argument> SceneFlags::after(std::vector<Argument> own) {
    const std::vector<Argument> shared{
        {"--config", "FILE", "Settings to use in place of the nearest plumb.json", into(config_, read_text)},
        {"--profile", "strict|game", "How to judge (default: game for glTF and Godot, else strict)",
         setting(read_profile, [](Settings& all, Profile profile) { all.check.profile = profile; })},
        {"--up", "y|z", "OBJ, glTF, Godot: the file's upward axis (default y)",
         setting(read_up_axis, [](Settings& all, UpAxis axis) { all.obj.up = axis; })},
        {"--scale", "S", "OBJ, glTF, Godot: metres to one unit of the file (default 1)",
         setting(read_scale, [](Settings& all, double scale) { all.obj.scale = scale; })},
        {"--split", "", "OBJ, glTF, Godot: make each connected piece an item",
         [this](const std::string&) { adjust([](Settings& all) { all.obj.split = true; }); }},
        {"--static", "SELECTOR",
         "OBJ, glTF, Godot: these items are structure, as in 'name:wall*'; repeatable",
         [this](const std::string& text) { static_items_.push_back(parse_selector(text)); }, Times::any},
        {"--assets", "DIR", "Pascal Editor: the folder of the items' models, as SLUG/model.glb",
         setting(read_text, [](Settings& all, const std::string& folder) { all.assets = folder; })},
        {"--threads", "N", "How many threads to use (default: one for each core)",
         [](const std::string& text) { set_thread_count(read_whole_number(text, 1)); }},
        switch_option("--stats", "End standard error with a line of timings, as JSON", stats_)};
    own.insert(own.end(), shared.begin(), shared.end());
    return own;
}

void SceneFlags::adjust(std::function<void(Settings&)> change) {
    changes_.push_back(std::move(change));
}

SettingsSource SceneFlags::settings() const {
    return {config_, [this](Settings& all) {
                for (const auto& change : changes_) change(all);
                if (!static_items_.empty()) all.obj.static_items = static_items_;
            }};
}

OpenScene SceneFlags::open(const IndexOptions& index) const {
    return open_scene(path_, settings(), index);
}

void SceneFlags::finish_with(const Timings& timings, ExitStatus status) const {
    if (stats_) {
        std::fprintf(stderr, "{\"loadSeconds\": %.6f, \"buildSeconds\": %.6f, \"querySeconds\": %.6f}\n",
                     timings.load_seconds, timings.build_seconds, timings.query_seconds);
    }
    finish(status);
}

Argument colliders_option(bool& colliders) {
    return switch_option("--colliders", "Use the static colliders in place of what is drawn", colliders);
}

Argument layers_option(Filter& filter) {
    return list_option("--layers", "See only these layers", filter.layers);
}

Argument exclude_layers_option(Filter& filter) {
    return list_option("--exclude-layers", "See through these layers", filter.exclude_layers);
}

}  // namespace plumb::app
