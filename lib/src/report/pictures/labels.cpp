#include <algorithm>
#include <numbers>
#include <optional>

#include "report/pictures/layers.hpp"
#include "report/pictures/lettering.hpp"
#include "report/pictures/taken_space.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

/// Pixels, for labels of the usual size, in the order in which they are tried.
constexpr std::array<double, 3> label_fonts{10.5, 9, 7.5};
constexpr double label_leading = 1.1;

/// A rectangle inside an item, in pixels, that text can run along.
struct LabelRoom {
    Vec2 middle;
    Vec2 along;  ///< Unit length, and never upside down.
    Vec2 size;   ///< Along the text and across it.
};

struct Label {
    std::vector<std::string> lines;
    double font = 0;
    LabelRoom box;
};

/// The two ways that text can run in a hull: the nearer to level first.
std::array<LabelRoom, 2> rooms_in(const Ring& hull, const Sheet& sheet) {
    Vec2 longest{0};
    for (std::size_t i = 0; i < hull.size(); ++i) {
        const Vec2 edge = hull[(i + 1) % hull.size()] - hull[i];
        if (glm::length(edge) > glm::length(longest)) longest = edge;
    }
    const bool is_boxy = hull.size() <= 6 && glm::length(longest) > 0;
    Vec2 along = is_boxy ? glm::normalize(longest) : Vec2(1, 0);
    while (along.x < std::abs(along.y) - 1e-6) along = front_of(along);
    const Vec2 across = front_of(along);

    Rect turned;
    for (const Vec2& corner : hull)
        extend(turned, Vec2(glm::dot(sheet.at(corner), along), glm::dot(sheet.at(corner), across)));
    const Vec2 middle =
        along * ((turned.min.x + turned.max.x) / 2) + across * ((turned.min.y + turned.max.y) / 2);
    const Vec2 size = turned.max - turned.min;
    return {{{middle, along, size}, {middle, across.x > 0.01 ? across : -across, {size.y, size.x}}}};
}

Rect rect_around(const LabelRoom& box) {
    return rect_of(rotated_rectangle(box.middle, box.along, box.size * 0.5));
}

/// `name` on one line or two, without breaking a word, in the middle of the room.
std::optional<Label> set_label(const std::string& name, const LabelRoom& room, double font) {
    const double width = room.size.x / font - 0.3;
    if (width < 1 || room.size.y < font * label_leading) return std::nullopt;
    Label label{wrapped(name, width), font, room};
    const bool breaks_word = label.lines.size() == 2 && name[label.lines[0].size()] != ' ';
    if (label.lines.size() > 2 || breaks_word) return std::nullopt;
    label.box.size = font * Vec2(std::max(text_width(label.lines.front()), text_width(label.lines.back())),
                                 label_leading * static_cast<double>(label.lines.size()));
    return label.box.size.y <= room.size.y ? std::optional(label) : std::nullopt;
}

struct Obstacles {
    TakenSpace taken;        ///< A label never covers this.
    const TakenSpace& pins;  ///< It keeps off these if it can.
};

/// Slides the label about its room until it is clear.
bool find_clear_place(Label& label, const LabelRoom& room, const Obstacles& obstacles) {
    constexpr std::array<Vec2, 9> shifts{
        {{0, 0}, {0, 0.5}, {0, -0.5}, {0.7, 0}, {-0.7, 0}, {0, 0.9}, {0, -0.9}, {1, 0}, {-1, 0}}};
    const Vec2 slack = (room.size - label.box.size) * 0.5;
    for (const bool minds_pins : {true, false}) {
        for (const Vec2& shift : shifts) {
            label.box.middle =
                room.middle + room.along * (shift.x * slack.x) + front_of(room.along) * (shift.y * slack.y);
            const Rect rect = rect_around(label.box);
            if (obstacles.taken.is_free(rect) && (!minds_pins || obstacles.pins.is_free(rect))) return true;
        }
    }
    return false;
}

std::optional<Label> place_label(const DrawnItem& item, const Sheet& sheet, double size,
                                 const Obstacles& obstacles) {
    constexpr std::size_t longest_label = 40;
    const Object& object = *item.object;
    const std::string name = terminal_safe(clipped(
        object.labels && !object.labels->name.empty() ? object.labels->name : object.id, longest_label));
    if (name.empty()) return std::nullopt;
    for (const LabelRoom& room : rooms_in(item.hull, sheet)) {
        for (const double font : label_fonts) {
            std::optional<Label> label = set_label(name, room, font * size);
            if (label && find_clear_place(*label, room, obstacles)) return label;
        }
    }
    return std::nullopt;
}

std::string label_svg(const Label& label, const Sheet& sheet) {
    // A line's middle is this many font sizes above its baseline.
    constexpr double baseline = 0.35;
    const double degrees =
        std::round(std::atan2(label.box.along.y, label.box.along.x) * 180 / std::numbers::pi);
    std::string svg;
    double down = baseline - label_leading * static_cast<double>(label.lines.size() - 1) / 2;
    for (const std::string& line : label.lines) {
        // Scaled rather than set small, since browsers round small fonts. Its lines close up if a viewer
        // shrinks it.
        svg +=
            fmt::format("<text transform=\"translate({}){} scale({:.3g})\" y=\"{:.2f}em\">{}</text>\n",
                        sheet.pair(label.box.middle), degrees == 0 ? "" : fmt::format(" rotate({})", degrees),
                        label.font / 10, down, markup_safe(line));
        down += label_leading;
    }
    return svg;
}

}  // namespace

Labelling label_items(const std::vector<StackedItem>& items, const Sheet& sheet, double size,
                      const TakenSpace& pins) {
    Labelling labelling;
    if (items.size() > most_detailed_items) return labelling;
    // Top down, so that a name keeps clear of the names and the items above it.
    Obstacles obstacles{{sheet.size(), std::max(size, 0.25)}, pins};
    TakenSpace& taken = obstacles.taken;
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
        // The middle of a large mesh's hull may be nowhere near the mesh.
        if (item->drawn->mesh != nullptr && is_scenery(item->rect)) continue;
        if (item->overhead && is_scenery(item->rect)) continue;
        const Kind kind = item->drawn->kind;
        const bool needs_name = !item->overhead && kind != Kind::stair && kind != Kind::column &&
                                kind != Kind::fence && kind != Kind::terrain;
        if (const auto label =
                needs_name ? place_label(*item->drawn, sheet, size, obstacles) : std::nullopt) {
            labelling.svg += label_svg(*label, sheet);
            labelling.taken.push_back(rect_around(label->box));
            taken.take(labelling.taken.back());
        }
        // Only its core, since the rectangle around a turned item reaches over its neighbours.
        const Vec2 rim = (item->rect.max - item->rect.min) * 0.15;
        taken.take({item->rect.min + rim, item->rect.max - rim});
    }
    labelling.svg = fmt::format(
        "<g font-size=\"10\" text-anchor=\"middle\" fill=\"#3b424c\" pointer-events=\"none\" "
        "stroke=\"#fff\" stroke-opacity=\"0.6\" stroke-width=\"2.4\" stroke-linejoin=\"round\" "
        "paint-order=\"stroke\">\n{}</g>\n",
        labelling.svg);
    return labelling;
}

}  // namespace plumb
