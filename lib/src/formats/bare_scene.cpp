#include "formats/bare_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/names.hpp"

namespace plumb {
namespace {

/// With a colon, which a name in the file is unlikely to have, since all ids must differ.
constexpr std::string_view bare_level_id = "level:0";

Flaw nothing_to_compare(const Item& only, bool split) {
    return {Severity::warning, only.id, 0,
            fmt::format("{} is the only item, so nothing was compared: {}", only.id,
                        split ? "even with --split it is one connected piece"
                              : "use --split to make each connected piece an item"),
            only.source};
}

}  // namespace

void check_scale(const ObjOptions& options) {
    if (!(options.scale > 0) || std::isinf(options.scale)) throw Error("the scale of a file must be above 0");
}

bool is_marked_static(const Object& item, const ObjOptions& options) {
    return std::any_of(options.static_items.begin(), options.static_items.end(),
                       [&](const Selector& selector) { return selects(selector, item, Kind::item); });
}

bool has_a_bare_level(const Scene& scene) {
    return scene.levels.size() == 1 && scene.levels[0].id == bare_level_id;
}

bool is_bare_scene(const Scene& scene) {
    return scene.is_converted && has_a_bare_level(scene);
}

void finish_bare_scene(Scene& scene, const ObjOptions& options, std::string_view format) {
    scene.heights_from = HeightsFrom::level;
    scene.levels.emplace_back().id = bare_level_id;
    scene.allow.push_back({Rule::hanging, Selector{Selector::Field::id, "*"}, std::nullopt,
                           fmt::format("in {}, walls and roofs are items", format)});
    if (scene.items.size() == 1)
        scene.flaws.push_back(nothing_to_compare(scene.items.front(), options.split));
    scene.is_converted = true;
    scene.is_ground_guessed = true;
}

}  // namespace plumb
