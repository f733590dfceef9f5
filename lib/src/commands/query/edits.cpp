#include <fmt/format.h>

#include <array>

#include "base/output.hpp"
#include "commands/output_files.hpp"
#include "commands/query/objects.hpp"
#include "commands/query/service.hpp"
#include "formats/readers.hpp"

namespace plumb::ops {
namespace {

LevelObject& common_part_of(AnyObject& object) {
    return std::visit([](LevelObject& part) -> LevelObject& { return part; }, object);
}

JsonValue require_object(Fields& request, std::string_view key) {
    const JsonValue value = request.take(key);
    if (!value) request.report_missing(key);
    if (!value.is_object())
        request.report(fmt::format("\"{}\" must be an object, not {}", key, value.describe()));
    return value;
}

/// An item with a parent needs no `level`.
std::uint32_t level_for(const World& world, std::string_view level, const AnyObject& object) {
    const Item* item = std::get_if<Item>(&object);
    if (item != nullptr && !item->parent.empty()) {
        std::optional<AnyObject> parent = world.find(item->parent);
        if (!parent) throw Error(fmt::format("there is no {} to be its parent", in_quotes(item->parent)));
        const std::uint32_t parents = common_part_of(*parent).level;
        if (level.empty() || world.level_index(level) == parents) return parents;
        throw Error(fmt::format("an item is on its parent's level, and {} is not on {}",
                                in_quotes(item->parent), in_quotes(level)));
    }
    return world.level_index(level);
}

std::string create_opening(QueryService& service, Fields& request, JsonValue written) {
    const auto id = request.required<std::string_view>("wall");
    request.finish();
    std::optional<AnyObject> wall = service.world.find(id);
    if (!wall || !std::holds_alternative<Wall>(*wall))
        throw Error("there is no wall called " + in_quotes(id));
    std::string made = read_new_opening(service, written, std::get<Wall>(*wall));
    service.world.update(std::move(*wall));
    return made;
}

void update_opening(QueryService& service, std::string_view id, JsonValue changes) {
    std::optional<Wall> wall = service.world.wall_of_opening(id);
    if (!wall) throw Error("there is no item, wall, opening, slab or ceiling called " + in_quotes(id));
    for (Opening& opening : wall->openings) {
        if (opening.id == id) apply_changes(service, changes, opening);
    }
    service.world.update(std::move(*wall));
}

}  // namespace

void create(QueryService& service, Fields& request, JsonWriter& answer) {
    static constexpr std::array<std::string_view, 5> kinds{"item", "wall", "slab", "ceiling", "opening"};
    static const std::array<AnyObject, 4> blanks{Item(), Wall(), Slab(), Ceiling()};
    const std::optional<std::size_t> kind = request.choice("kind", kinds);
    if (!kind) request.report_missing("kind");
    const auto level = request.get<std::string_view>("level", {});
    const JsonValue written = require_object(request, "object");
    if (kind == blanks.size()) {
        if (!level.empty()) static_cast<void>(service.world.level_index(level));
        answer.key("id").string(create_opening(service, request, written));
        return;
    }
    request.finish();

    AnyObject object = blanks[*kind];
    read_new_object(service, written, object);
    common_part_of(object).level = level_for(service.world, level, object);
    answer.key("id").string(common_part_of(object).id);
    service.world.create(std::move(object));
}

void update(QueryService& service, Fields& request, JsonWriter& /*answer*/) {
    const auto id = request.required<std::string_view>("id");
    const auto level = request.get<std::string_view>("level", {});
    const JsonValue changes = require_object(request, "set");
    request.finish();

    std::optional<AnyObject> object = service.world.find(id);
    if (!object && !level.empty() && service.world.wall_of_opening(id))
        throw Error("an opening is on its wall's level, so move the wall");
    if (!object) return update_opening(service, id, changes);
    apply_changes(service, changes, *object);
    if (!level.empty() || changes["parent"])
        common_part_of(*object).level = level_for(service.world, level, *object);
    service.world.update(std::move(*object));
}

void remove(QueryService& service, Fields& request, JsonWriter& answer) {
    const auto id = request.required<std::string_view>("id");
    request.finish();
    answer.key("removedIds").strings(service.world.remove(id));
}

void set_block(QueryService& service, Fields& request, JsonWriter& /*answer*/) {
    const auto blocks = request.required<std::string_view>("blocks");
    const auto cell = request.required<Cell>("cell");
    const auto present = request.required<bool>("present");
    request.finish();
    service.world.set_block(blocks, cell, present);
}

void save(QueryService& service, Fields& request, JsonWriter& /*answer*/) {
    const auto path = request.required<std::string>("path");
    request.finish();
    if (path == "-" || has_model_name(path))
        throw Error("save writes native JSON to a file, so it cannot write to " + in_quotes(path));
    const Scene scene = service.world.scene();
    refuse_overwriting({path}, service.options.inputs);
    if (scene.is_converted) refuse_overwriting({path}, {service.options.scene_path});
    service.save(scene, path);
}

}  // namespace plumb::ops
