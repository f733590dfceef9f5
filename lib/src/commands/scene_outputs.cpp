#include <algorithm>
#include <cctype>
#include <plumb/report.hpp>
#include <plumb/runtime.hpp>
#include <set>

#include "base/words.hpp"
#include "commands/output_files.hpp"
#include "commands/stopwatch.hpp"
#include "formats/readers.hpp"
#include "report/obj_export.hpp"
#include "report/pictures/svg_plan.hpp"
#include "report/wording.hpp"
#include "scene/nodes.hpp"
#include "world/queries/filter.hpp"

namespace plumb {
namespace {

constexpr std::string_view svg_extension = ".svg";

/// "house-attic.svg" for each level, from "house.svg". No two are alike, even where letter case is ignored.
std::vector<std::string> level_file_names(const std::string& path, const ScenePictures& pictures) {
    constexpr std::size_t longest_part = 40;
    const auto is_unsafe = [](unsigned char byte) {
        return byte < 0x80 && std::isalnum(byte) == 0 && byte != '-';
    };
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const LevelPicture& level : pictures.levels) {
        std::string part = clipped(level.id, longest_part);
        std::replace_if(part.begin(), part.end(), is_unsafe, '_');
        std::string folded = part;
        std::transform(folded.begin(), folded.end(), folded.begin(), lower_case);
        if (!taken.insert(folded).second) part += fmt::format(".{}", names.size() + 1);
        names.push_back(
            fmt::format("{}-{}{}", path.substr(0, path.size() - svg_extension.size()), part, svg_extension));
    }
    return names;
}

/// Its static colliders, as the items of a scene.
Scene scene_of_colliders(const World& world) {
    Scene scene = world.scene();
    scene.items = std::exchange(scene.colliders, {});
    std::erase_if(scene.items,
                  [&](const Item& item) { return !is_a_static_collider(scene.nodes, item.node); });
    scene.unchecked.clear();
    return scene;
}

}  // namespace

void write_plans(OpenScene& scene, const std::string& path, const std::string& level) {
    if (!has_extension(path, svg_extension)) throw Error(path, 0, 0, "a plan's file name must end in .svg");
    const Stopwatch watch(scene.timings.query_seconds);
    const std::size_t first = level.empty() ? 0 : scene.world.level_index(level);
    const CheckResult result = check(scene.world, scene.settings.check);
    const ScenePictures pictures = draw_pictures(scene.world, result.findings, Viewer::still);
    const std::vector<PlanPage> all = lay_out_pages(pictures, result, scene.inputs.front());
    const std::span pages = std::span(all).subspan(first, level.empty() ? all.size() : 1);

    std::vector<std::string> paths =
        pages.size() > 1 ? level_file_names(path, pictures) : std::vector<std::string>();
    paths.push_back(path);
    refuse_overwriting(paths, scene.inputs);
    for (std::size_t i = 0; i + 1 < paths.size(); ++i) {
        write_output(paths[i], [&](Printer& out) { write_svg_plan(out, pages.subspan(i, 1)); });
        print_remark("Wrote " + paths[i]);
    }
    write_output(path, [&](Printer& out) { write_svg_plan(out, pages); });
    if (pages.size() > 1) print_remark(fmt::format("Wrote {}, with all {} levels", path, pages.size()));
}

void export_scene(OpenScene& scene, const std::string& path, bool colliders) {
    const Stopwatch watch(scene.timings.query_seconds);
    refuse_overwriting({path}, scene.inputs);
    const Purpose purpose = purpose_of({.colliders = colliders});
    require_shapes(scene.world.state(), purpose);
    if (has_extension(path, ".json"))
        return save_scene(colliders ? scene_of_colliders(scene.world) : scene.world.scene(), path);
    if (!has_extension(path, ".obj"))
        throw Error(path, 0, 0, "an export's file name must end in .obj or .json");
    write_output(path, [&](Printer& out) { write_obj(out, scene.world, purpose); });
}

}  // namespace plumb
