#include <algorithm>

#include "report/pictures/layers.hpp"
#include "report/pictures/relief.hpp"
#include "report/pictures/taken_space.hpp"

namespace plumb {
namespace {

/// Pixels across. A smaller mesh is drawn as its hull.
constexpr double least_shaped_mesh = 12;
/// Pixels across, both ways.
constexpr double least_scenery = 170;
/// For all the meshes of a level, as `most_relief_triangles`.
constexpr std::size_t most_relief_bytes = std::size_t{8} << 20U;

/// A roof or a gallery: large, and wholly above head height over other items.
bool hides_others(const StackedItem& item, std::span<const StackedItem> lower) {
    constexpr double head_height = 1.9;
    const auto is_under = [&](const StackedItem& other) {
        return other.drawn->heights.low + head_height <= item.drawn->heights.low &&
               encloses(item.drawn->hull, in_plan(other.drawn->frame.origin)) && !is_scenery(other.rect);
    };
    return std::any_of(lower.begin(), lower.end(), is_under);
}

std::string item_attributes(const StackedItem& item, const Sheet& sheet) {
    const Item& own = *item.drawn->item;
    if (item.overhead) return R"( fill="none")" + dashes(sheet);
    if (own.kind == Kind::column) return R"( fill="#5d6571" stroke="#2c323b")";
    if (own.kind == Kind::stair) return {};
    if (own.is_static) return R"( fill="#dfe2e6")";
    return own.collides ? "" : R"( fill="#e9e0cc" stroke="#c8bca1")";
}

/// An arrow that climbs the flight.
void paint_way_up(Printer& out, const Relief& relief, const Sheet& sheet) {
    const std::vector<Relief::Band> bands = relief.bands(7);
    if (bands.size() < 2) return;
    const Vec2 tip = bands.back().middle;
    const Vec2 last_step = tip - bands[bands.size() - 2].middle;
    if (glm::length(last_step) < 1) return;
    const Vec2 back = glm::normalize(last_step) * (-7 * sheet.pen());
    std::string data;
    for (const Relief::Band& band : bands) data += (data.empty() ? "M" : " ") + sheet.pair(band.middle);
    out.print("<path d=\"{}M{} {} {}\" fill=\"none\" stroke=\"#2c323b\"/>\n", data,
              sheet.pair(tip + back + front_of(back) * 0.5), sheet.pair(tip),
              sheet.pair(tip + back - front_of(back) * 0.5));
}

/// Shaded by height, with its walls showing through whatever covers them.
void paint_scenery(Printer& out, const DrawnItem& item, const Relief& relief) {
    for (const Relief::Band& band : relief.bands(10)) {
        paint_object(
            out, *item.object, band.rims,
            fmt::format(R"( fill="{0}" fill-opacity="1" stroke="{0}")", relief_colour(band.height * 0.7)));
    }
    out.print("<path d=\"{}\" fill=\"none\" stroke=\"#9b9a8c\"/>\n", relief.rims());
    out.print("<path d=\"{}\" fill=\"none\" stroke=\"#4b525c\"/>\n", relief.uprights());
}

void paint_mesh(Printer& out, const StackedItem& item, const Sheet& sheet) {
    const DrawnItem& drawn = *item.drawn;
    const Relief relief(drawn, sheet);
    const std::string attributes = item_attributes(item, sheet);
    if (drawn.kind == Kind::stair) {
        paint_object(out, *drawn.object, relief.rims(), attributes);
        return paint_way_up(out, relief, sheet);
    }
    if (is_scenery(item.rect) && !item.overhead) return paint_scenery(out, drawn, relief);
    paint_object(out, *drawn.object, relief.outline(), attributes);
}

void paint_specks(Printer& out, const std::vector<StackedItem>& items, const Sheet& sheet) {
    constexpr double speck = 2;
    TakenSpace taken(sheet.size(), speck);
    out.write(R"(<path fill="#aab1ba" fill-opacity="0.6" d=")");
    for (const StackedItem& item : items) {
        const Vec2 middle = (item.rect.min + item.rect.max) * 0.5;
        if (!taken.is_free({middle, middle})) continue;
        taken.take({middle, middle});
        out.write(sheet.ring(item.drawn->hull));
    }
    out.write("\"/>\n");
}

}  // namespace

bool is_scenery(const Rect& rect) {
    return std::min(rect.max.x - rect.min.x, rect.max.y - rect.min.y) >= least_scenery;
}

std::vector<StackedItem> stack_items(const LevelDrawing& level, const Sheet& sheet) {
    std::vector<StackedItem> items;
    for (const DrawnItem& drawn : level.items) {
        items.push_back(
            {&drawn, sheet.at(rect_of(drawn.hull)), drawn.item->attach_to == Attachment::ceiling});
    }
    // Terrain may rise above what stands on it, so scenery goes by its underside.
    const auto height = [](const StackedItem& item) {
        return is_scenery(item.rect) ? item.drawn->heights.low : item.drawn->heights.high;
    };
    std::stable_sort(items.begin(), items.end(),
                     [&](const StackedItem& a, const StackedItem& b) { return height(a) < height(b); });
    std::size_t searches_left = 100;
    for (std::size_t i = items.size(); i-- > 0 && searches_left > 0;) {
        if (!is_scenery(items[i].rect)) continue;
        --searches_left;
        items[i].overhead = items[i].overhead || hides_others(items[i], {items.data(), i});
    }
    return items;
}

void paint_items(Printer& out, const std::vector<StackedItem>& items, const Sheet& sheet) {
    out.write("<g fill=\"#fff\" fill-opacity=\"0.88\" stroke=\"#6f7782\">\n");
    if (items.size() > most_detailed_items) {
        paint_specks(out, items, sheet);
    } else {
        std::size_t triangles = 0;
        for (const StackedItem& item : items) {
            const DrawnItem& drawn = *item.drawn;
            const bool shaped =
                drawn.mesh != nullptr &&
                (item.is_marked || glm::distance(item.rect.min, item.rect.max) >= least_shaped_mesh) &&
                triangles + drawn.mesh->triangles.size() <= most_relief_triangles &&
                out.pending().size() < most_relief_bytes;
            triangles += shaped ? drawn.mesh->triangles.size() : 0;
            shaped ? paint_mesh(out, item, sheet)
                   : paint_object(out, *drawn.object, sheet.ring(drawn.hull), item_attributes(item, sheet));
        }
    }
    out.write("</g>\n");
}

}  // namespace plumb
