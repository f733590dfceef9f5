#include <algorithm>

#include "geometry/outline.hpp"
#include "report/pictures/layers.hpp"
#include "report/wording.hpp"
#include "scene/doors.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

constexpr std::string_view floor_colour = "#f5f1e8";

void paint_hole(Printer& out, const Ring& hole, const Sheet& sheet) {
    const Ring corners = without_spikes(hole);
    std::string data = sheet.ring(corners);
    if (corners.size() == 4) {
        data +=
            sheet.line(std::array{corners[0], corners[2]}) + sheet.line(std::array{corners[1], corners[3]});
    }
    out.print("<path d=\"{}\" fill=\"none\"{}/>\n", data, dashes(sheet));
}

/// A leaf that stands open at `hinge`, and the arc that it sweeps to `latch`.
std::string door_swing(const Vec2& hinge, const Vec2& latch, const Vec2& outward, const Sheet& sheet) {
    const double width = glm::distance(hinge, latch);
    const Vec2 tip = hinge + outward * width;
    const bool clockwise = cross(tip - hinge, latch - hinge) > 0;
    return fmt::format("{}A{} 0 0 {:d} {}", sheet.line(std::array{hinge, tip}),
                       sheet.pair(Vec2(width * sheet.scale())), clockwise, sheet.pair(sheet.at(latch)));
}

/// Empty for a door that does not swing.
std::string door_swings(const DrawnOpening& door, const Sheet& sheet) {
    const bool front = door.swing == Side::front;
    const Vec2 start = door.cut[front ? 3 : 0];
    const Vec2 end = door.cut[front ? 2 : 1];
    const double width = glm::distance(start, end);
    const bool is_garage = selects({Selector::Field::tag, "garage"}, *door.object, Kind::door);
    const DoorType type = door.door_type == DoorType::unknown ? swinging_door_of(width) : door.door_type;
    if (is_garage || width == 0 || (type != DoorType::hinged && type != DoorType::double_leaf)) return {};

    const Vec2 outward = front_of((end - start) / width) * (front ? 1.0 : -1.0);
    if (type == DoorType::hinged) {
        return door.hinge_at_end ? door_swing(end, start, outward, sheet)
                                 : door_swing(start, end, outward, sheet);
    }
    const Vec2 middle = (start + end) * 0.5;
    return door_swing(start, middle, outward, sheet) + door_swing(end, middle, outward, sheet);
}

void paint_opening(Printer& out, const DrawnOpening& opening, const Sheet& sheet) {
    const Quad& cut = opening.cut;
    const std::string pane = sheet.line(std::array{(cut[0] + cut[3]) * 0.5, (cut[1] + cut[2]) * 0.5});
    if (opening.kind == Kind::window) {
        return paint_object(out, *opening.object, sheet.ring(cut) + pane,
                            R"( fill="#dcedf8" stroke="#41698a")");
    }
    const std::string swings = opening.kind == Kind::door ? door_swings(opening, sheet) : "";
    if (swings.empty()) {
        const std::string data = sheet.ring(cut) + (opening.kind == Kind::door ? pane : "");
        return paint_object(out, *opening.object, data, dashes(sheet));
    }
    paint_object(out, *opening.object, sheet.ring(cut), R"( stroke="none")");
    out.print("<path d=\"{}\" fill=\"none\"/>\n", swings);
}

}  // namespace

void paint_object(Printer& out, const Object& object, std::string_view data, std::string_view attributes) {
    constexpr std::size_t longest_title = 160;
    out.print("<path d=\"{}\"{}><title>{}</title></path>\n", data, attributes,
              markup_safe(clipped(label_of(object), longest_title)));
}

std::string dashes(const Sheet& sheet) {
    return fmt::format(R"( stroke-dasharray="{:.2g} {:.2g}")", 4 * sheet.pen(), 3 * sheet.pen());
}

void paint_slabs(Printer& out, const LevelDrawing& level, const Sheet& sheet) {
    std::vector<DrawnArea> slabs = level.slabs;
    std::stable_sort(slabs.begin(), slabs.end(),
                     [](const DrawnArea& a, const DrawnArea& b) { return a.heights.high < b.heights.high; });
    out.print("<g fill=\"{}\" fill-rule=\"evenodd\" stroke=\"#b9b19f\">\n", floor_colour);
    for (const DrawnArea& slab : slabs) {
        // Metres from the level's plane, past which a slab is a pit or a platform.
        constexpr double step = 0.12;
        const double rise = slab.heights.high - level.plane;
        const std::string_view tone = rise < -step  ? R"( fill="#e3ecf0")"
                                      : rise > step ? R"( fill="#ece4d3")"
                                                    : "";
        paint_object(out, *slab.object, sheet.rings(outline_less_holes(*slab.outline, *slab.holes)), tone);
        for (const Ring& hole : *slab.holes) paint_hole(out, hole, sheet);
    }
    out.write("</g>\n");
}

void paint_walls(Printer& out, const LevelDrawing& level, const Sheet& sheet) {
    // A plan is a cut at this many metres, so lower walls are seen from above and drawn paler.
    constexpr double cut_height = 1.3;
    for (const bool low : {true, false}) {
        // The stroke hides the seams between pieces.
        out.print("<g fill=\"{0}\" stroke=\"{0}\">\n", low ? "#9aa1ab" : "#2c323b");
        for (const DrawnWall& wall : level.walls) {
            if ((wall.heights.length() < cut_height) != low) continue;
            std::string data;
            for (const Quad& piece : wall.pieces) data += sheet.ring(piece);
            paint_object(out, *wall.object, data);
        }
        out.write("</g>\n");
    }
}

void paint_openings(Printer& out, const LevelDrawing& level, const Sheet& sheet) {
    out.print("<g fill=\"{}\" stroke=\"#6f7782\">\n", floor_colour);
    for (const DrawnWall& wall : level.walls) {
        for (const DrawnOpening& opening : wall.openings) paint_opening(out, opening, sheet);
    }
    out.write("</g>\n");
}

}  // namespace plumb
