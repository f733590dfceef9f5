#include <algorithm>

#include "base/words.hpp"
#include "report/pictures/lettering.hpp"
#include "report/pictures/marks.hpp"
#include "report/pictures/page_assets.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

constexpr std::size_t most_html_findings = 5000;
constexpr std::size_t most_html_badges = 60;
/// In a report of more scenes, those without findings get no plan.
constexpr std::size_t most_scenes_all_drawn = 10;

struct HtmlPlan {
    const SceneReport* scene = nullptr;
    std::size_t level = 0;
    std::vector<Mark> marks;
};

std::vector<HtmlPlan> html_plans(const Report& report, std::span<const SceneFinding> listed) {
    std::unordered_map<const SceneReport*, std::vector<Mark>> marks;
    for (std::size_t i = 0; i < listed.size(); ++i)
        marks[listed[i].scene].push_back({listed[i].finding, i + 1});
    std::vector<HtmlPlan> plans;
    for (const SceneReport& scene : report.scenes) {
        if (!scene.pictures || (!marks.contains(&scene) && report.scenes.size() > most_scenes_all_drawn))
            continue;
        std::size_t level = 0;
        for (std::vector<Mark>& own : marks_by_level(*scene.pictures, marks[&scene])) {
            plans.push_back({&scene, level++, std::move(own)});
        }
    }
    return plans;
}

std::string plan_options(const Report& report, std::span<const HtmlPlan> plans) {
    std::string options;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const std::string level = clipped(plans[i].scene->pictures->levels[plans[i].level].name, 60);
        const std::string name = report.scenes.size() > 1 ? plans[i].scene->path + ": " + level : level;
        options += fmt::format("<option value=\"{}\">{} ({})</option>\n", i, markup_safe(name),
                               plans[i].marks.size());
    }
    return options;
}

void write_html_head(Printer& out, const Report& report) {
    out.write(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
)");
    out.print("<title>plumb: {}</title>\n<style>\n{}</style>\n", summary_line(report), page_css);
}

void write_html_header(Printer& out, const Report& report, std::size_t unlisted) {
    std::vector<std::string> notes = notes_on(report);
    for (const SceneReport& scene : report.scenes) {
        if (scene.error) notes.emplace_back(scene.error->what());
    }
    if (unlisted > 0) {
        notes.push_back(fmt::format("The list is truncated to the worst {}; {} left out.", most_html_findings,
                                    counted(unlisted, "finding")));
    }
    out.print("<header><h1>{}</h1>{}<div class=\"notes\">\n",
              report.scenes.size() == 1 ? markup_safe(report.scenes[0].path) : "plumb", summary_line(report));
    for (const std::string& note : notes) out.print("<p>{}</p>\n", markup_safe(abridged(note)));
    out.write("</div></header>\n");
}

void write_html_filters(Printer& out, std::span<const SceneFinding> listed, const std::string& levels) {
    std::map<Rule, std::size_t> counts;
    for (const SceneFinding& each : listed) ++counts[each.finding->rule];
    out.write(
        "<form autocomplete=\"off\">\n<select id=\"rule\" aria-label=\"Rule\"><option value=\"\">All "
        "rules</option>\n");
    for (const RuleInfo& info : rules()) {
        if (!counts.contains(info.rule)) continue;
        out.print("<option value=\"{0}\" data-remedy=\"{1}\">{0} ({2})</option>\n", name_of(info.rule),
                  markup_safe(info.remedy), counts[info.rule]);
    }
    out.print(
        "</select>\n<select id=\"level\" aria-label=\"Level\"><option value=\"\">All "
        "levels</option>\n{}</select>\n",
        levels);
    out.write(R"(<input id="words" type="search" placeholder="Search names and files" aria-label="Search">
</form>
<p id="shown" role="status"></p>
)");
}

void write_html_list(Printer& out, std::span<const SceneFinding> listed) {
    out.write("<ol>\n");
    std::size_t number = 0;
    for (const auto& [scene, finding] : listed) {
        out.print(
            "<li class=\"{0}\" data-rule=\"{1}\"><button><b>{2}</b><strong>{0}: {1}</strong><span>{3}</span>"
            "<small>{4}</small><em></em></button></li>\n",
            name_of(finding->severity), name_of(finding->rule), ++number,
            markup_safe(abridged(finding->message)),
            markup_safe(place_of(scene->path, finding->subject_location)));
    }
    out.write("</ol>\n");
}

void write_html_plan(Printer& out, const HtmlPlan& plan) {
    const LevelPicture& picture = plan.scene->pictures->levels[plan.level];
    const Sheet& sheet = picture.sheet;
    out.print(
        "<svg hidden font-family=\"{}\" data-box=\"0 0 {}\" data-scale=\"{:.6g}\" data-close=\"{:.3g}\">\n",
        font_family, sheet.pair(sheet.size()), sheet.scale(), picture.close_size);
    out.print("{}<g class=\"far\">{}</g><g class=\"close\">{}</g>\n", picture.svg, picture.labels.svg,
              picture.close_labels);
    const auto is_fault = [](const Mark& mark) { return mark.finding->severity != Severity::info; };
    const auto faults =
        static_cast<std::size_t>(std::count_if(plan.marks.begin(), plan.marks.end(), is_fault));
    paint_marks(out, *plan.scene->pictures, plan.level, plan.marks, std::min(faults, most_html_badges),
                Viewer::zooming);
    out.write("</svg>\n");
}

}  // namespace

void write_html_report(Printer& out, const Report& report) {
    const std::vector<SceneFinding> all = worst_first(report);
    const std::span listed(all.data(), std::min(all.size(), most_html_findings));
    const std::vector<HtmlPlan> plans = html_plans(report, listed);
    const std::string levels = plan_options(report, plans);

    write_html_head(out, report);
    write_html_header(out, report, all.size() - listed.size());
    out.write("<aside>\n");
    write_html_filters(out, listed, levels);
    write_html_list(out, listed);
    out.write("</aside>\n<main>\n");
    for (const HtmlPlan& plan : plans) write_html_plan(out, plan);
    out.print(R"(<nav{}><select id="plan" aria-label="Plan">{}</select>
<button id="zoom-out" aria-label="Zoom out">−</button><button id="zoom-in" aria-label="Zoom in">+</button><button id="fit">Fit</button></nav>
<div id="scale"{}></div>
</main>
<script>
{}</script>
</html>
)",
              plans.empty() ? " hidden" : "", levels, plans.empty() ? " hidden" : "", page_js);
}

}  // namespace plumb
