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
    std::string outline;
    Rect rect;
    std::optional<Vec2> point;
};

double span_of(const Rect& rect) {
    return glm::distance(rect.min, rect.max);
}

Tint tint_of(const Finding& finding, const ScenePictures& pictures, std::size_t level) {
    const Sheet& sheet = pictures.levels[level].sheet;
    std::vector<const Spot*> spots;
    double least_span = infinity;
    for (const std::string& id : marked_ids(finding)) {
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
        tint.outline += spot->outline;
        tint.rect = merged(tint.rect, spot->rect);
    }
    if (!tint.outline.empty()) tint.point = (tint.rect.min + tint.rect.max) * 0.5;
    if (finding.point) tint.point = glm::clamp(sheet.at(in_plan(*finding.point)), Vec2(0), sheet.size());
    if (tint.point) extend(tint.rect, *tint.point);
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

void paint_pin(Printer& out, const Mark& mark, const std::optional<Vec2>& badge, Viewer viewer) {
    const std::string_view colour = severity_colour(mark.finding->severity);
    if (badge || viewer == Viewer::zooming) {
        const Vec2 step = badge.value_or(Vec2(18, -18));
        out.print(R"(<g{}><path d="M0 0 {} {}" stroke="{}" stroke-width="1.2"/>{}</g>)",
                  badge ? "" : R"( class="spare")", step.x, step.y, colour, badge_svg(mark, step));
    }
    if (badge != Vec2(0))
        out.print(R"(<circle r="2.8" fill="{}" stroke="#fff" stroke-width="0.8"/>)", colour);
}

}  // namespace

std::string_view severity_colour(Severity severity) {
    if (severity == Severity::error) return "#cf3434";
    return severity == Severity::warning ? "#c47600" : "#3c76b5";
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
        for (const std::string& id : marked_ids(*mark.finding)) {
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
    std::vector<std::optional<Vec2>> steps(marks.size());
    for (std::size_t i = 0; i < std::min(badges, marks.size()); ++i) {
        if (tints[i].point) steps[i] = place_badge(*tints[i].point, sheet, taken);
    }

    out.write("<g class=\"marks\" stroke-linejoin=\"round\">\n");
    // The worst is painted last, on top.
    for (std::size_t i = marks.size(); i-- > 0;) {
        const Finding& finding = *marks[i].finding;
        const Tint& tint = tints[i];
        out.print(R"(<g class="mark {}" data-number="{}")", name_of(finding.severity), marks[i].number);
        if (!tint.point) {
            out.write("/>\n");
            continue;
        }
        out.print(R"( data-box="{}"><title>{}</title>)", surroundings_of(tint.rect, sheet),
                  markup_safe(abridged(finding.message)));
        out.print(
            R"(<path class="tint" d="{0}" fill="{1}" fill-opacity="0.16" stroke="{1}" stroke-width="{2:.2g}"/>)",
            tint.outline, severity_colour(finding.severity), 1.5 * sheet.pen());
        out.print(R"svg(<g transform="translate({})"><g class="pin">)svg", sheet.pair(*tint.point));
        paint_pin(out, marks[i], steps[i], viewer);
        out.write("</g></g></g>\n");
    }
    out.write("</g>\n");
}

}  // namespace plumb
