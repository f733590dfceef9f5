#include "commands/open_scene.hpp"

#include <fmt/format.h>

#include <iostream>
#include <plumb/runtime.hpp>
#include <unordered_set>

#include "base/words.hpp"
#include "commands/settings.hpp"
#include "commands/stopwatch.hpp"
#include "report/paths.hpp"
#include "report/wording.hpp"
#include "scene/names.hpp"
#include "world/store/state.hpp"

namespace plumb {
namespace {

void refuse_data_errors(const World& world, const std::string& path) {
    constexpr std::size_t most_listed = 20;
    std::size_t errors = 0;
    for (const Flaw& flaw : world.flaws()) {
        if (flaw.severity != Severity::error || ++errors > most_listed) continue;
        const std::vector<std::string>& files = world.state().scene.files;
        const Location at{.line = flaw.source.line,
                          .column = flaw.source.column,
                          .pointer = pointer_of(world.state().scene, flaw.source, flaw.id),
                          .path = flaw.source.file < files.size() ? files[flaw.source.file] : std::string()};
        print_remark(fmt::format("{}: error[data] {}", place_of(path, at), flaw.message));
    }
    if (errors == 0) return;
    throw Error(
        path, 0, 0,
        fmt::format("mend {} first: no answer rests on part of a scene", counted(errors, "data error")));
}

}  // namespace

World load_world(const std::string& path, const LoadOptions& options, const IndexOptions& index,
                 std::vector<std::string>& inputs, Timings& timings, ShapeCache* shapes) {
    Scene scene = timed(timings.load_seconds, [&] { return load_scene(path, options); });
    // These are lists that the user has to work through, so only their longest words are cut.
    for (const std::string& remark : scene.remarks)
        std::cerr << log_safe(abridged(fmt::format("{}: {}", path, remark), std::string::npos)) + "\n";
    std::unordered_set<const Mesh*> seen;
    for (const Item& item : scene.items) {
        if (!item.mesh || item.mesh->path.empty() || !seen.insert(item.mesh.get()).second) continue;
        inputs.push_back(item.mesh->path);
        inputs.insert(inputs.end(), item.mesh->inputs.begin(), item.mesh->inputs.end());
    }
    inputs.insert(inputs.end(), scene.inputs.begin(), scene.inputs.end());
    return timed(timings.build_seconds, [&] { return World(std::move(scene), index, shapes); });
}

OpenScene open_scene(const std::string& path, const SettingsSource& source, const IndexOptions& index) {
    std::vector<std::string> inputs{path};
    const std::string settings_path = settings_path_for(path, source);
    if (!settings_path.empty()) inputs.push_back(settings_path);
    Settings settings = load_settings(settings_path, source);
    settings.check = settings_for_scene(settings, scene_key(path, settings_path));
    Timings timings;
    World world = load_world(path, {settings.obj, nullptr, settings.assets}, index, inputs, timings);
    refuse_data_errors(world, path);
    return {std::move(world), std::move(settings), std::move(inputs), timings, settings_path};
}

}  // namespace plumb
