#include <fmt/core.h>

#include <array>

#include "base/output.hpp"
#include "commands/output_files.hpp"
#include "commands/query_objects.hpp"
#include "commands/query_session.hpp"
#include "commands/scene_files.hpp"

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

std::string create_opening(QuerySession& session, Fields& request, JsonValue written) {
    const auto id = request.required<std::string_view>("wall");
    request.finish();
    std::optional<AnyObject> wall = session.world.find(id);
    if (!wall || !std::holds_alternative<Wall>(*wall))
        throw Error("there is no wall called " + in_quotes(id));
    std::string made = read_new_opening(session, written, std::get<Wall>(*wall));
    session.world.update(std::move(*wall));
    return made;
}

void update_opening(QuerySession& session, std::string_view id, JsonValue changes) {
    std::optional<Wall> wall = session.world.wall_of_opening(id);
    if (!wall) throw Error("there is no item, wall, opening, slab or ceiling called " + in_quotes(id));
    for (Opening& opening : wall->openings) {
        if (opening.id == id) apply_changes(session, changes, opening);
    }
    session.world.update(std::move(*wall));
}

}  // namespace

void create(QuerySession& session, Fields& request, JsonWriter& answer) {
    static constexpr std::array<std::string_view, 5> kinds{"item", "wall", "slab", "ceiling", "opening"};
    static const std::array<AnyObject, 4> blanks{Item(), Wall(), Slab(), Ceiling()};
    const std::optional<std::size_t> kind = request.choice("kind", kinds);
    if (!kind) request.report_missing("kind");
    const auto level = request.get<std::string_view>("level", {});
    const JsonValue written = require_object(request, "object");
    if (kind == blanks.size()) {
        if (!level.empty()) static_cast<void>(session.world.level_index(level));
        answer.key("id").string(create_opening(session, request, written));
        return;
    }
    request.finish();

    AnyObject object = blanks[*kind];
    read_new_object(session, written, object);
    common_part_of(object).level = level_for(session.world, level, object);
    answer.key("id").string(common_part_of(object).id);
    session.world.create(std::move(object));
}

void update(QuerySession& session, Fields& request, JsonWriter& /*answer*/) {
    const auto id = request.required<std::string_view>("id");
    const auto level = request.get<std::string_view>("level", {});
    const JsonValue changes = require_object(request, "set");
    request.finish();

    std::optional<AnyObject> object = session.world.find(id);
    if (!object && !level.empty() && session.world.wall_of_opening(id))
        throw Error("an opening is on its wall's level, so move the wall");
    if (!object) return update_opening(session, id, changes);
    apply_changes(session, changes, *object);
    if (!level.empty() || changes["parent"])
        common_part_of(*object).level = level_for(session.world, level, *object);
    session.world.update(std::move(*object));
}

void remove(QuerySession& session, Fields& request, JsonWriter& answer) {
    const auto id = request.required<std::string_view>("id");
    request.finish();
    answer.key("removedIds").strings(session.world.remove(id));
}

void set_block(QuerySession& session, Fields& request, JsonWriter& /*answer*/) {
    const auto blocks = request.required<std::string_view>("blocks");
    const auto cell = request.required<Cell>("cell");
    const auto present = request.required<bool>("present");
    request.finish();
    session.world.set_block(blocks, cell, present);
}

void save(QuerySession& session, Fields& request, JsonWriter& /*answer*/) {
    const auto path = request.required<std::string>("path");
    request.finish();
    if (path == "-" || has_extension(path, ".obj"))
        throw Error("save writes native JSON to a file, so it cannot write to " + in_quotes(path));
    const Scene scene = session.world.scene();
    refuse_overwriting({path}, session.options.inputs);
    if (scene.is_converted) refuse_overwriting({path}, {session.options.scene_path});
    session.save(scene, path);
}

}  // namespace plumb::ops
