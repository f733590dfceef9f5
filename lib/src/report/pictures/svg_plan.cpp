#include "report/pictures/svg_plan.hpp"

#include <algorithm>
#include <filesystem>

#include "base/words.hpp"
#include "report/pictures/lettering.hpp"
#include "report/pictures/marks.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

// Pixels.
constexpr double page_margin = 28;
constexpr double heading_height = 72;
constexpr double footer_height = 48;
constexpr double legend_width = 340;
constexpr double legend_font = 12;
constexpr double legend_leading = 16;

constexpr std::size_t most_in_legend = 30;
constexpr std::size_t most_on_page = 5000;

constexpr std::string_view faint_ink = R"(fill="#6a727d")";

/// `attributes` come after the place.
void print_text(Printer& out, const Vec2& at, std::string_view text, std::string_view attributes = {}) {
    out.print("<text x=\"{:.0f}\" y=\"{:.0f}\" {}>{}</text>\n", at.x, at.y, attributes, markup_safe(text));
}

void paint_scale_bar(Printer& out, const Sheet& sheet, const Vec2& at) {
    constexpr double longest_bar = 200;
    const double most_metres = longest_bar / sheet.scale();
    const double power = std::pow(10, std::floor(std::log10(most_metres)));
    const int step = most_metres >= 5 * power ? 5 : most_metres >= 2 * power ? 2 : 1;
    const int parts = step == 2 ? 4 : 5;
    const double length = step * power * sheet.scale();
    for (int part = 0; part < parts; ++part) {
        out.print(
            "<rect x=\"{:.2f}\" y=\"{}\" width=\"{:.2f}\" height=\"5\" fill=\"{}\" stroke=\"#2c323b\" "
            "stroke-width=\"0.8\"/>\n",
            at.x + length * part / parts, at.y, length / parts, part % 2 == 0 ? "#2c323b" : "#fff");
    }
    print_text(out, at + Vec2(0, 19), "0", R"(font-size="10" text-anchor="middle")");
    print_text(out, at + Vec2(length, 19), fmt::format("{:g} m", step * power),
               R"(font-size="10" text-anchor="middle")");
}

/// With a no-break space between each figure and its unit.
std::string with_units_tied(std::string text) {
    for (std::size_t space = text.find(' ', 1); space != std::string::npos;
         space = text.find(' ', space + 1)) {
        const std::string word = text.substr(space + 1, text.find_first_of(" ;,", space + 1) - space - 1);
        const bool after_digit = text[space - 1] >= '0' && text[space - 1] <= '9';
        if (after_digit && (word == "m" || word == "cm" || word == "mm")) text.replace(space, 1, "\u00a0");
    }
    return text;
}

/// Moves `at` down past the text.
void print_paragraph(Printer& out, Vec2& at, std::string_view text, std::string_view attributes = {}) {
    for (const std::string& line :
         wrapped(with_units_tied(terminal_safe(text)), (legend_width - 2 * page_margin) / legend_font)) {
        print_text(out, at, line, attributes);
        at.y += legend_leading;
    }
}

/// Returns where it ends, down the page.
double paint_legend(Printer& out, std::span<const Mark> marks, bool truncated, Vec2 at) {
    for (const Mark& mark : marks.first(std::min(marks.size(), most_in_legend))) {
        const Finding& finding = *mark.finding;
        out.print("{}\n", badge_svg(mark, at + Vec2(-20, -4)));
        const Location& written = location_of_fault(finding);
        std::string line = markup_safe(std::filesystem::path(written.path).filename().native());
        if (written.line != 0) line += fmt::format("{}line {}", line.empty() ? "" : ", ", written.line);
        out.print(
            "<text x=\"{}\" y=\"{}\"><tspan font-weight=\"bold\" fill=\"{}\">{}</tspan> <tspan dx=\"5\" "
            "{}>{}</tspan></text>\n",
            at.x, at.y, severity_colour(finding.severity), name_of(finding.rule), faint_ink, line);
        at.y += legend_leading;
        print_paragraph(out, at, abridged(finding.message));
        at.y += 12;
    }
    if (marks.size() > most_in_legend) {
        print_paragraph(
            out, at, fmt::format("And {} more. \"plumb check\" lists them.", marks.size() - most_in_legend),
            faint_ink);
    }
    if (truncated) print_paragraph(out, at, truncation_notice, faint_ink);
    return at.y;
}

/// "3 errors, 1 warning; 2 roof not checked".
std::string verdict_of(std::span<const Mark> marks) {
    std::map<Severity, std::size_t> counts;
    std::string unchecked;
    for (const Mark& mark : marks) {
        ++counts[mark.finding->severity];
        if (mark.finding->rule != Rule::unchecked) continue;
        unchecked +=
            fmt::format("{}{}", unchecked.empty() ? " · not drawn or checked: " : ", ", mark.finding->kind);
    }
    return fmt::format("{}, {}{}", counted(counts[Severity::error], "error"),
                       counted(counts[Severity::warning], "warning"), unchecked);
}

PlanPage lay_out_page(const ScenePictures& pictures, std::size_t level, std::vector<Mark> marks,
                      bool truncated, const std::string& file_name) {
    const LevelPicture& picture = pictures.levels[level];
    const Vec2 sheet = picture.sheet.size();
    const bool goes_by_file = pictures.levels.size() == 1 && picture.name == picture.id && file_name != "-";
    const std::string subtitle =
        clipped(fmt::format("{}{} · {}", goes_by_file ? "" : clipped(file_name, 40) + " · ", picture.caption,
                            verdict_of(marks)),
                170);
    std::erase_if(marks, [](const Mark& mark) { return mark.finding->severity == Severity::info; });
    for (std::size_t i = 0; i < marks.size(); ++i) marks[i].number = i + 1;
    Vec2 size{sheet.x + (marks.empty() ? 0 : legend_width), heading_height + sheet.y + footer_height};

    Printer out;
    const std::string title = clipped(goes_by_file ? file_name : picture.name, 60);
    print_text(out, {page_margin, 38}, title, R"(font-size="19" font-weight="bold")");
    print_text(out, {page_margin, 58}, subtitle, faint_ink);
    size.x = std::max(size.x, std::ceil(2 * page_margin + std::max(text_width(title) * 20,
                                                                   text_width(subtitle) * legend_font)));

    out.print("<svg y=\"{}\" width=\"{}\" height=\"{}\">\n{}{}", heading_height, sheet.x, sheet.y,
              picture.svg, picture.labels.svg);
    paint_marks(out, pictures, level, std::span(marks).first(std::min(marks.size(), most_on_page)),
                most_in_legend, Viewer::still);
    out.write("</svg>\n");
    if (!picture.sheet.is_blank())
        paint_scale_bar(out, picture.sheet, {page_margin + 16, heading_height + sheet.y + 4});
    if (!marks.empty()) {
        size.y = std::max(
            size.y, paint_legend(out, marks, truncated, {sheet.x + 32, heading_height + 54}) + page_margin);
    }
    return {std::move(out.pending()), size};
}

}  // namespace

std::vector<PlanPage> lay_out_pages(const ScenePictures& pictures, const CheckResult& result,
                                    const std::string& scene_path) {
    std::vector<Mark> marks;
    marks.reserve(result.findings.size());
    for (const Finding* finding : worst_first(result)) marks.push_back({finding});
    const std::string file_name = std::filesystem::path(scene_path).filename();

    std::vector<PlanPage> pages;
    for (std::vector<Mark>& own : marks_by_level(pictures, marks)) {
        pages.push_back(lay_out_page(pictures, pages.size(), std::move(own), result.truncated, file_name));
    }
    return pages;
}

void write_svg_plan(Printer& out, std::span<const PlanPage> pages) {
    Vec2 size{0};
    for (const PlanPage& page : pages) size = {std::max(size.x, page.size.x), size.y + page.size.y};
    out.print(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
        "font-family=\"{2}\" font-size=\"{3}\" fill=\"#23282f\">\n<rect width=\"{0}\" height=\"{1}\" "
        "fill=\"#fff\"/>\n",
        size.x, size.y, font_family, legend_font);
    double top = 0;
    for (const PlanPage& page : pages) {
        out.print("<g transform=\"translate(0 {})\">\n{}</g>\n", top, page.svg);
        top += page.size.y;
    }
    out.write("</svg>\n");
}

}  // namespace plumb
