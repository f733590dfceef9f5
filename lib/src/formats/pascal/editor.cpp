#include "formats/pascal/editor.hpp"

#include <map>
#include <set>

#include "formats/json/typed.hpp"
#include "formats/json/written_object.hpp"
#include "geometry/triangle.hpp"

namespace plumb {
namespace {

/// As the file turns a node, before its building or its host's face does.
Mat3 written_turn(const WrittenObject& node, Change::Target target) {
    if (target == Change::Target::wall) {
        const Vec2 run = value_as<Vec2>(node["end"]) - value_as<Vec2>(node["start"]);
        return rotation_toward(in_plan(unit_or_zero(at_height(run, 0))));
    }
    const JsonValue rotation = node["rotation"];
    if (!rotation) return Mat3(1);
    return rotation.is_array() ? euler_rotation(value_as<Vec3>(rotation))
                               : rotation_about_y(value_as<double>(rotation));
}

/// The ids that leave one node's `children`.
struct Departures {
    Source parent;
    std::set<std::string, std::less<>> ids;
};

}  // namespace

std::vector<Splice> edit_pascal_scene(SavedText& file, std::span<const Change> changes) {
    std::vector<Splice> splices;
    std::vector<Splice> removed;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Departures> departures;
    for (const Change& change : changes) {
        WrittenObject node(file, change.source, splices);
        if (change.action == Change::Action::remove) {
            removed.push_back(node.span());
            Departures& from = departures[{change.holder.line, change.holder.column}];
            from.parent = change.holder;
            from.ids.emplace(node["id"].text());
            continue;
        }
        // The reader has turned the node and its place alike, so undoing the one undoes the other.
        const Vec3 by = change.target == Change::Target::opening
                            ? change.by
                            : written_turn(node, change.target) * (change.by * change.pose.axes);
        if (change.target == Change::Target::wall) {
            node.move_wall(change, in_plan(by));
        } else {
            node.add_to(node["position"], {by.x, by.y, by.z}, change.precision);
        }
    }
    for (const auto& [place, from] : departures) {
        const WrittenObject parent(file, from.parent, splices);
        for (const JsonValue child : parent["children"]) {
            if (child.is_string() && from.ids.contains(child.text()))
                removed.push_back(parent.span_of(child));
        }
    }
    remove_json_entries(file.plain(), std::move(removed), splices);
    return splices;
}

}  // namespace plumb
