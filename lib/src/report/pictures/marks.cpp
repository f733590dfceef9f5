#include "report/pictures/marks.hpp"

#include <algorithm>
#include <numbers>
#include <optional>
#include <set>

#include "report/pictures/taken_space.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

constexpr double badge_radius = 10;

/// What a mark covers of one sheet.
struct Tint {
    std::vector<const Spot*> spots;
    Rect rect;
    Rect floor;  ///< Around the finding's own outline.
    std::optional<Vec2> point;
};

double span_of(const Rect& rect) {
    return glm::distance(rect.min, rect.max);
}

Tint tint_of(const Finding& finding, const ScenePictures& pictures, std::size_t level) {
    const Sheet& sheet = pictures.levels[level].sheet;
    std::vector<const Spot*> spots;
    double least_span = infinity;
    for (const std::string& id : marked_ids(finding.ids)) {
        const auto found = pictures.spots.find(id);
        if (found == pictures.spots.end()) continue;
        least_span = std::min(least_span, span_of(found->second.rect));
        if (found->second.level == level) spots.push_back(&found->second);
    }
    Tint tint;
    // The blocks of a column share an outline.
    std::set<std::string_view> outlines;
    for (const Spot* spot : spots) {
        // A whole floor or a long wall, tinted, would hide the small thing that is sunk into it.
        const bool dwarfs_others = span_of(spot->rect) > std::max(4 * least_span, sheet.size().x / 4);
        const bool is_backdrop = finding.rule == Rule::data && span_of(spot->rect) > sheet.size().x / 2;
        if (dwarfs_others || is_backdrop || !outlines.insert(spot->outline).second) continue;
        tint.spots.push_back(spot);
        tint.rect = merged(tint.rect, spot->rect);
    }
    if (!tint.spots.empty()) tint.point = (tint.rect.min + tint.rect.max) * 0.5;
    if (tint.spots.empty() && finding.region) tint.rect = sheet.at(in_plan(*finding.region));
    if (const std::optional<Vec3> point = point_of(finding)) tint.point = sheet.at(in_plan(*point));
    if (tint.point) extend(tint.rect, *tint.point);
    for (const Ring& ring : finding.outline) tint.floor = merged(tint.floor, sheet.at(rect_of(ring)));
    return tint;
}

/// The nearest place for a badge that is on the sheet and covers nothing, as a step from `point`.
Vec2 place_badge(const Vec2& point, const Sheet& sheet, TakenSpace& taken) {
    constexpr int directions = 8;
    for (const double reach : {26.0, 38.0, 52.0, 68.0, 88.0}) {
        for (const int turn : {7, 5, 1, 3, 6, 0, 4, 2}) {
            const double angle = 2 * std::numbers::pi * turn / directions;
            const Vec2 step = glm::round(Vec2(std::cos(angle), std::sin(angle)) * reach);
            const Rect disc = grown(Rect{point + step, point + step}, badge_radius + 1);
            const bool on_sheet = disc.min.x > 0 && disc.min.y > 0 && disc.max.x < sheet.size().x &&
                                  disc.max.y < sheet.size().y;
            if (!on_sheet || !taken.is_free(disc)) continue;
            taken.take(disc);
            return step;
        }
    }
    return {0, 0};
}

/// What a viewer frames to show a mark: it, and enough around it to tell where it is.
std::string surroundings_of(const Rect& rect, const Sheet& sheet) {
    constexpr double metres_around = 2;
    const Rect frame =
        grown(rect, std::max(span_of(rect) * 0.4, std::min(metres_around * sheet.scale(), 200.0)));
    return sheet.pair(frame.min) + " " + sheet.pair(frame.max - frame.min);
}

/// Writes each long outline once, and refers to it after that.
class TintPainter {
public:
    TintPainter(Printer& out, std::size_t level) : out_(out), level_(level) {}

    void paint(const Tint& tint, std::size_t number) {
        constexpr std::size_t longest_repeated = 2000;
        for (std::size_t i = 0; i < tint.spots.size(); ++i) {
            const std::string& outline = tint.spots[i]->outline;
            if (outline.size() <= longest_repeated) {
                out_.print(R"(<path class="tint" d="{}"/>)", outline);
            } else if (std::string& name = names_[tint.spots[i]]; !name.empty()) {
                out_.print(R"(<use class="tint" href="#{}"/>)", name);
            } else {
                name = fmt::format("tint-{}-{}-{}", level_, number, i);
                out_.print(R"(<path class="tint" id="{}" d="{}"/>)", name, outline);
            }
        }
    }

private:
    Printer& out_;
    std::size_t level_;
    std::unordered_map<const Spot*, std::string> names_;
};

/// With a bar across the narrow place.
void paint_cut_off_floor(Printer& out, const Finding& finding, const Sheet& sheet) {
    if (!finding.outline.empty())
        out.print(R"(<path class="tint" fill-rule="evenodd" stroke-dasharray="2 3" d="{}"/>)",
                  sheet.rings(finding.outline));
    if (const auto& ends = finding.narrows)
        out.print(R"(<path class="narrows" stroke-width="{:.2g}" d="{}"/>)", 4 * sheet.pen(),
                  sheet.line(std::array{in_plan((*ends)[0]), in_plan((*ends)[1])}));
}

void paint_pin(Printer& out, const Mark& mark, const std::optional<Vec2>& badge) {
    const std::string_view colour = severity_colour(mark.finding->severity);
    if (badge) {
        out.print(R"(<path d="M0 0 {} {}" stroke="{}" stroke-width="1.2"/>{})", badge->x, badge->y, colour,
                  badge_svg(mark, *badge));
    }
    if (badge != Vec2(0))
        out.print(R"(<circle r="2.8" fill="{}" stroke="#fff" stroke-width="0.8"/>)", colour);
}

}  // namespace

std::string_view severity_colour(Severity severity) {
    if (severity == Severity::error) return "#c22b2b";
    return severity == Severity::warning ? "#a35f00" : "#2f69a8";
}

std::string badge_svg(const Mark& mark, const Vec2& middle) {
    const int font = mark.number < 100 ? 11 : mark.number < 1000 ? 9 : 7;
    return fmt::format(
        R"(<circle class="badge" cx="{0}" cy="{1}" r="{2}" fill="{3}" stroke="#fff"/>)"
        R"(<text x="{0}" y="{4:.1f}" font-size="{5}" font-weight="bold" text-anchor="middle" fill="#fff">{6}</text>)",
        middle.x, middle.y, badge_radius, severity_colour(mark.finding->severity), middle.y + 0.36 * font,
        font, mark.number);
}

std::vector<std::vector<Mark>> marks_by_level(const ScenePictures& pictures, std::span<const Mark> marks) {
    std::unordered_map<std::string_view, std::size_t> level_named;
    for (std::size_t level = 0; level < pictures.levels.size(); ++level)
        level_named[pictures.levels[level].id] = level;

    std::vector<std::vector<Mark>> by_level(pictures.levels.size());
    if (by_level.empty()) return by_level;
    for (const Mark& mark : marks) {
        std::set<std::size_t> levels{level_named[mark.finding->level]};
        for (const std::string& id : marked_ids(mark.finding->ids)) {
            if (const auto spot = pictures.spots.find(id); spot != pictures.spots.end())
                levels.insert(spot->second.level);
        }
        for (const std::size_t level : levels) by_level[level].push_back(mark);
    }
    return by_level;
}

void paint_marks(Printer& out, const ScenePictures& pictures, std::size_t level, std::span<const Mark> marks,
                 std::size_t badges, Viewer viewer) {
    const Sheet& sheet = pictures.levels[level].sheet;
    TakenSpace taken(sheet.size(), 2);
    for (const Rect& label : pictures.levels[level].labels.taken) taken.take(label);
    std::vector<Tint> tints;
    for (const Mark& mark : marks) {
        const Tint& tint = tints.emplace_back(tint_of(*mark.finding, pictures, level));
        const bool is_small = span_of(tint.rect) < 90;
        if (tint.point && tints.size() <= badges)
            taken.take(is_small ? tint.rect : grown(Rect{*tint.point, *tint.point}, 4));
    }
    // What lies outside the sheet is pinned to its edge.
    const auto pin_of = [&](const Tint& tint) {
        return glm::clamp(tint.point.value_or(Vec2(0)), Vec2(0), sheet.size());
    };
    std::vector<std::optional<Vec2>> steps(marks.size());
    for (std::size_t i = 0; i < std::min(badges, marks.size()); ++i) {
        if (tints[i].point) steps[i] = place_badge(pin_of(tints[i]), sheet, taken);
    }

    out.print("<g class=\"marks\" stroke-linejoin=\"round\" fill-opacity=\"0.16\" stroke-width=\"{:.2g}\">\n",
              1.5 * sheet.pen());
    // The worst is painted last, on top.
    TintPainter painter(out, level);
    for (std::size_t i = marks.size(); i-- > 0;) {
        const Finding& finding = *marks[i].finding;
        const Tint& tint = tints[i];
        if (!tint.point) continue;
        out.print(R"(<g class="mark {0}" data-number="{1}" fill="{2}" stroke="{2}")",
                  name_of(finding.severity), marks[i].number, severity_colour(finding.severity));
        if (viewer == Viewer::zooming) {
            out.print(R"( data-box="{}" data-point="{}"{}>)",
                      surroundings_of(merged(tint.rect, tint.floor), sheet), sheet.pair(*tint.point),
                      steps[i] ? fmt::format(R"( data-step="{}")", sheet.pair(*steps[i])) : "");
        } else {
            out.print("><title>{}</title>", markup_safe(abridged(finding.message)));
        }
        painter.paint(tint, marks[i].number);
        paint_cut_off_floor(out, finding, sheet);
        out.write("</g>\n");
    }
    out.write("</g>\n");
    for (std::size_t i = viewer == Viewer::still ? marks.size() : 0; i-- > 0;) {
        if (!tints[i].point) continue;
        out.print(R"svg(<g transform="translate({})">)svg", sheet.pair(pin_of(tints[i])));
        paint_pin(out, marks[i], steps[i]);
        out.write("</g>\n");
    }
}

}  // namespace plumb
