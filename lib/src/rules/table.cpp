#include "rules/table.hpp"

#include <fmt/format.h>

#include <plumb/runtime.hpp>

#include "scene/names.hpp"

namespace plumb {

// Each is in the file of its name, and adds its findings to the context.
void check_collisions(CheckContext& context);
void check_duplicates(CheckContext& context);
void check_floating(CheckContext& context);
void check_hanging(CheckContext& context);
void check_unstable(CheckContext& context);
void check_wall_fit(CheckContext& context);
void check_ceiling_fit(CheckContext& context);
void check_wall_overlap(CheckContext& context);
void check_door_blocked(CheckContext& context);
void check_clearance(CheckContext& context);
void check_data(CheckContext& context);
void check_unchecked(CheckContext& context);
void check_buried(CheckContext& context);
void check_truncated(CheckContext& context);
void check_headroom(CheckContext& context);
void check_door_drop(CheckContext& context);
void check_opening_blocked(CheckContext& context);
void check_sealed_room(CheckContext& context);
// In routes/.
void check_no_route(CheckContext& context);
// In game/.
void check_props(CheckContext& context);
void check_unjudged(CheckContext& context);
// In play/.
void check_collider_mismatch(CheckContext& context);
void check_missing_collider(CheckContext& context);
void check_spawn(CheckContext& context);
void check_leak(CheckContext& context);
void check_z_fighting(CheckContext& context);

namespace {

// clang-format off
constexpr std::array rule_table{
    RuleRow{"collision", {check_collisions}, {check_props, {},
         "A wall cuts off a fifth of a prop, or 10 cm of one whose copies are clear of walls; or over a "
         "third of it is inside another prop, while both stand on a floor. Scenery may overlap, and so may "
         "rocks, plants and whatever most of its copies do. Move the prop, or add an `allow` entry."},
        Figure::depth,
        {Rule::collision, Severity::error,
         "Two solids overlap by more than the tolerance.",
         "The test uses true shapes: turned boxes, a mesh's triangles, walls less their openings and slabs"
         " less their holes. Touching is fine, and one solid wholly inside another is not. `depth` is the "
         "length of the shortest move that parts the two, and `point` lies in both. With `exact` false, a "
         "move of that length parts them but a shorter one may too. `penetration` is how far under the "
         "other's surface the subject reaches.",
         "Move the subject by the `move`. If the overlap is meant, mark both `static`, set `collides` to "
         "false, or add an `allow` entry."}},
    RuleRow{"graze", {check_collisions}, {}, Figure::depth,
        {Rule::graze, Severity::info,
         "Two solids overlap, but by no more than the margin of one of them.",
         "A `margin` says that a shape may be larger than the real object, as a padded bounding box is. An"
         " overlap within the margin may not be real, so it is reported here and not as a collision.",
         "Usually nothing. Look at the pair if the real objects fill their boxes."}},
    RuleRow{"duplicate", {check_duplicates}, {check_duplicates, {},
         "The same, but for collision proxies, levels of detail, scattered copies and outlines. It is a "
         "warning if they move or can be seen through, and in a prop, where only a mesh that lies under an "
 "instance of itself is reported."},
        Figure::none,
        {Rule::duplicate, Severity::error,
         "Items have the same shape and stand in the same place.",
         "Their surfaces agree to within the tolerance, however they are cut into triangles. This is "
         "nearly always something pasted twice. Each set of copies is one finding, and its members get no "
         "collision findings with each other.",
         "Delete all but one."}},
    RuleRow{"floating", {check_floating}, {check_props, {},
         "A prop is over 10 cm up, and does not rest on, sit in or lie flat against anything that the "
         "scenery holds. Something large is judged too if it touches no other scenery. Platforms, bodies "
         "that will fall, pickups and whatever most of its copies do may hover. Lower it by the `gap`, or "
         "list it under `scenery` in plumb.json."},
        Figure::gap,
        {Rule::floating, Severity::error,
         "A group of items or blocks is in the air, touching nothing that holds it.",
         "Things within the gap of each other form a group. A group floats unless it reaches the ground, "
         "the structure or an attached item. `gap` is how far it would fall, and `below` is what it would "
         "land on; both are null if it would fall for ever.",
         "Lower the group by the gap. If it is meant to fly, mark one of its members `static`."}},
    RuleRow{"hanging", {check_hanging}, {}, Figure::gap,
        {Rule::hanging, Severity::warning,
         "An item or a patch of blocks has nothing under it and is held only from the side or above.",
         "It touches something that is itself held, so it does not float, but nothing says that it is "
         "fixed there. `gap` and `below` give its drop.",
         "Lower it by the gap, attach it with `attachTo`, or mark it `static`."}},
    RuleRow{"unstable", {check_unstable}, {}, Figure::none,
        {Rule::unstable, Severity::warning,
         "An item rests so far off its support that it would tip.",
         "Seen from above, the item's centre of mass is outside the convex hull of the places where it is "
         "held, and there is a drop of more than 0.1 m under that centre.",
         "Move it until its middle is over its support, or put something under the overhang."}},
    RuleRow{"wall-fit", {check_wall_fit}, {check_wall_fit}, Figure::overhang,
        {Rule::wall_fit, Severity::warning,
         "An opening or a wall item reaches past the ends, the base or the top of its wall.",
         "`overhang` is the farthest that it reaches past, which must be more than its margin and the "
         "tolerance. `adjustedY` is given when a move up or down is enough: it is the `sill`, or the Y of "
         "the `position`, that would fit.",
         "Move it back onto the wall, make it smaller, or make the wall larger."}},
    RuleRow{"ceiling-fit", {check_ceiling_fit}, {check_ceiling_fit}, Figure::none,
        {Rule::ceiling_fit, Severity::warning,
         "A ceiling item reaches outside its ceiling, or hangs under a hole.",
         "The item's plan, less its margin and the tolerance, must lie inside the ceiling's outline, and "
         "its middle must not be in one of the ceiling's holes.",
         "Move it under the ceiling, or extend the ceiling."}},
    RuleRow{"wall-overlap", {check_wall_overlap}, {check_wall_overlap}, Figure::length,
        {Rule::wall_overlap, Severity::warning,
         "Two walls run along each other and share volume.",
         "Walls within 5 degrees of parallel overlap where they are nearer than their thicknesses allow, "
         "at heights that both reach. Corners, T-joints and crossings are not reported. `length` is how "
         "far they run together.",
         "Delete the copy, or shorten one wall by the length."}},
    RuleRow{"door-blocked", {check_door_blocked}, {check_door_blocked}, Figure::depth,
        {Rule::door_blocked, Severity::warning,
         "An item stands in the space that a door needs.",
         "That space is as wide and as tall as the door, and reaches 0.65 m out from each face of the "
         "wall. Where the file says how the door swings, the sweep of its leaf counts too. `depth` is the "
         "shortest move that takes the item out. Items with `collides` false and doors tagged `garage` are "
         "left out.",
         "Move the item away from the door by the depth."}},
    RuleRow{"clearance", {check_clearance}, {check_clearance}, Figure::nearness,
        {Rule::clearance, Severity::warning,
         "Two items are nearer to each other than the clearance, without touching.",
         "This rule runs only when a clearance is set. `distance` is the shortest distance between the two"
         " shapes. An item is not compared with one that it rests on or descends from.",
         "Move them apart until the clearance is met, or push them together."}},
    RuleRow{"data", {check_data}, {check_data}, Figure::none,
        {Rule::data, Severity::error,
         "An object is not written correctly.",
         "An error, such as a missing field, a polygon that crosses itself or a repeated id, leaves the "
         "object out while the rest of the scene is still checked. A warning, such as an unknown key or a "
         "wall of no length, may mean that the file does not say what was meant.",
         "Correct the file at the line given."}},
    RuleRow{"unchecked", {check_unchecked}, {check_unchecked}, Figure::none,
        {Rule::unchecked, Severity::info,
         "The scene has objects whose shape plumb does not know.",
         "Elevators, roof fittings and plug-in objects in a Pascal Editor export have no solid, so "
         "nothing is tested against them. There is one finding for each `kind`, with a `count`.",
         "Look over these objects by eye."}},
    RuleRow{"buried", {check_buried}, {check_props, Severity::error,
         "Nine tenths of a prop are inside scenery or under the ground, or most of it while its copies "
         "stand clear; or a pickup, a trigger or a character is inside a collider or under the floor."},
        Figure::move,
        {Rule::buried, Severity::warning,
         "An item lies under the terrain, with no object under it.",
         "Terrain is a static mesh with no inside that faces up, is 15 m or more both ways and has no "
         "structure under it, so a roof is none. An item that is also in the air is reported as `floating`"
         " instead.",
         "Raise it by the `move`."}},
    RuleRow{"truncated", {check_truncated}, {check_truncated}, Figure::none,
        {Rule::truncated, Severity::warning,
         "A search stopped at its limit, so findings may be missing.",
         "It names the objects that have more findings of one rule than are listed, as in a pile of things"
         " dropped in one place.",
         "Mend the findings that are listed, and check again."}},
    RuleRow{"stray", {}, {check_props}, Figure::distance,
        {Rule::stray, Severity::error,
         "A prop is far under all the scenery, or far away from it.",
         "The prop is more than 5 m under all the scenery, or farther"
         " from it than the scenery is wide. A sky does not count. `distance` is how far.",
         "Put it back into the level, or delete it."}},
    RuleRow{"headroom", {check_headroom}, {check_headroom}, Figure::nearness,
        {Rule::headroom, Severity::warning,
         "Structure is too low over a stair.",
         "Over the middle of some tread, a slab, a ceiling, a wall or something static is less than 2 m "
         "up, or the `headroom` setting. `distance` is the least such height, and 0 if a tread is inside "
         "it. Doors do not count.",
         "Cut a hole over the stair, or lengthen the one that is there."}},
    RuleRow{"door-drop", {check_door_drop}, {check_door_drop}, Figure::gap,
        {Rule::door_drop, Severity::warning,
         "A door opens on a drop.",
         "0.3 m out from either face, at its middle, the first thing to stand on is more than 0.3 m under "
         "the sill, or the `doorDrop` setting. `gap` is how far, and null if there is nothing at all.",
         "Put a landing or steps there, or make it a window."}},
    RuleRow{"opening-blocked", {check_opening_blocked}, {check_opening_blocked}, Figure::length,
        {Rule::opening_blocked, Severity::warning,
         "Another wall, a column, a roof or a stair stands in a door, a window or an opening.",
         "It is within 5 cm of the faces of the opening's own wall, and covers more than 6 cm of its width"
         " and of its height. Its own holes count as open. `length` is the width covered.",
         "Move the opening along its wall, or move or open what is in the way."}},
    RuleRow{"sealed-room", {check_sealed_room}, {check_sealed_room}, Figure::none,
        {Rule::sealed_room, Severity::warning,
         "A furnished room has no way in.",
         "Walls enclose 2 square metres or more with a floor item in it, and no door, stair or opening "
         "down to the floor leads in. Levels with no door at all are passed over.",
         "Put a door in one of its walls."}},
    RuleRow{"unjudged", {}, {check_unjudged}, Figure::none,
        {Rule::unjudged, Severity::error,
         "A level could not be judged, so that passing it would mean nothing.",
         "No object in it was judged, or most of its props or its player stand on something that could not "
         "be read, or it seems to be in another unit than metres.",
         "Do as the message says. If the scene is no level, list it under `parts` in plumb.json."}},
    RuleRow{"collider-mismatch", {}, {check_collider_mismatch}, Figure::distance,
        {Rule::collider_mismatch, Severity::error,
         "A body's colliders and its own meshes disagree.",
         "A collider is shifted by 25 cm, has under two thirds of its mesh's size or several times that, is "
         "flat, or is still solid under a hidden mesh whose copies are drawn. `distance` is how far it is "
         "off. A body with no mesh is a fence, and a trunk may stand for its tree.",
         "Move the collider by the `move`, or resize it."}},
    RuleRow{"missing-collider", {}, {check_missing_collider}, Figure::none,
        {Rule::missing_collider, Severity::warning,
         "Something that looks solid is not.",
         "A body's shape is empty or disabled and no script can fill it, or a shape has no body, or a mesh "
         "has no collider while its copies have, or the floor and walls around it.",
         "Give it a collider, or allow it if the player is meant to pass through."}},
    RuleRow{"spawn", {}, {check_spawn}, Figure::move,
        {Rule::spawn, Severity::error,
         "The player starts inside a collider, or over none.",
         "Only colliders on the layers of its mask count, and a drop of any height is fine. The player is "
         "the body that the scene controls, or else a spawn marker, or what `player` in plumb.json selects.",
         "Move the start onto a floor, or mend the floor's collider or layer."}},
    RuleRow{"leak", {}, {check_leak}, Figure::length,
        {Rule::leak, Severity::warning,
         "The player can walk to a place where it falls out of the level.",
         "It is a hole, or a break of at most 12 m in a boundary that is otherwise closed, with no floor or "
         "trigger below. `length` is how wide it is. An island has its edges on purpose.",
         "Close it with a collider, or put a trigger under the level."}},
    RuleRow{"z-fighting", {}, {check_z_fighting}, Figure::area,
        {Rule::z_fighting, Severity::warning,
         "Faces lie in one plane, and will flicker.",
         "They are opaque, look the same way, have different materials or a texture, and can be seen from "
         "where one walks. `area` is how much of them, in square metres.",
         "Move one of them by the `move`, or trim it."}},
    RuleRow{"no-route", {check_no_route}, {}, Figure::area,
        {Rule::no_route, Severity::warning,
         "A person cannot get to part of a furnished room.",
         "From the doors to the outside, through doors, openings and stairs, someone 0.5 m wide, or the "
         "`routeWidth` setting, cannot reach 1.5 square metres or more of its floor. `area` is how much is "
         "cut off, and `distance` the width left at the narrowest point of the best way there.",
         "Widen the way, or add a door or a stair."}},
};
// clang-format on

static_assert(
    [] {
        for (std::size_t row = 0; row < rule_table.size(); ++row) {
            if (rule_table[row].info.rule != static_cast<Rule>(row)) return false;
        }
        return true;
    }(),
    "the rows are in the order of Rule");

/// One member of every row.
template <class Value>
constexpr auto column_of_rules(Value RuleRow::*member) {
    std::array<Value, rule_table.size()> column{};
    for (std::size_t row = 0; row < column.size(); ++row) column[row] = rule_table[row].*member;
    return column;
}

}  // namespace

std::span<const RuleInfo> rules() {
    static constexpr auto infos = column_of_rules(&RuleRow::info);
    return infos;
}

std::span<const std::string_view> rule_names() {
    static constexpr auto names = column_of_rules(&RuleRow::name);
    return names;
}

std::span<const RuleRow> rule_rows() {
    return rule_table;
}

Rule parse_rule(std::string_view name) {
    for (const RuleRow& row : rule_table) {
        if (same_word(name, row.name)) return row.info.rule;
    }
    throw Error(
        fmt::format("there is no rule \"{}\"; did you mean \"{}\"?", name, nearest_word(name, rule_names())));
}

}  // namespace plumb
