#include <algorithm>

#include "base/words.hpp"
#include "report/annotations.hpp"
#include "report/digest.hpp"
#include "report/faults.hpp"
#include "report/page/account.hpp"
#include "report/page/embedding.hpp"
#include "report/page/page_assets.hpp"
#include "report/page/storeys.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

/// The files that could not be used, and then the worst findings.
struct PageRows {
    std::vector<Annotation> notes;
    std::vector<SceneFinding> findings;  ///< Of each.
    std::size_t unlisted = 0;
    /// Those of a scene have one row, which is that of the first.
    std::map<const SceneReport*, std::vector<const Finding*>> orphans;
};

PageRows page_rows(const Report& report) {
    PageRows rows;
    std::size_t findings = 0;
    for_each_annotation(report, [&](const Annotation& note) {
        if (note.subject == Annotation::Subject::truncation) return;
        if (note.finding != nullptr && is_about_an_orphan(*note.finding)) {
            std::vector<const Finding*>& own = rows.orphans[note.scene];
            own.push_back(note.finding);
            if (own.size() > 1) return;
        }
        if (note.finding != nullptr && ++findings > most_html_findings) return;
        rows.notes.push_back(note);
        rows.findings.push_back({note.scene, note.finding, note.more_places});
    });
    rows.unlisted = findings - std::min(findings, most_html_findings);
    return rows;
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

void write_html_header(Printer& out, const Report& report, std::size_t unlisted, const Embedding& embedding) {
    std::vector<std::string> notes;
    if (unlisted > 0) {
        notes.push_back(fmt::format("The list is truncated to the worst {}; {} left out.", most_html_findings,
                                    counted(unlisted, "finding")));
    }
    for (const SceneReport& scene : report.scenes) {
        if (scene.only_level.empty()) continue;
        notes.push_back(
            fmt::format("Only the level {} was checked; the others are left out.", scene.only_level));
        break;
    }
    for (std::string& note : notes_on(report)) notes.push_back(std::move(note));
    if (std::string note = embedding.note(); !note.empty()) notes.push_back(std::move(note));
    out.print("<header><h1>{}</h1>{}<div class=\"notes\">\n",
              report.scenes.size() == 1 ? markup_safe(report.scenes[0].path) : "plumb", summary_line(report));
    for (const std::string& note : notes) out.print("<p>{}</p>\n", markup_safe(abridged(note)));
    out.write("</div></header>\n");
}

void write_html_filters(Printer& out, const PageRows& rows, const Storeys& storeys) {
    std::map<std::string_view, std::size_t> counts;
    std::size_t without_level = 0;
    for (std::size_t i = 0; i < rows.notes.size(); ++i) {
        ++counts[rows.notes[i].name];
        ++counts[name_of(rows.notes[i].severity)];
        without_level += storeys.index_of(rows.findings[i]) ? 0 : 1;
    }
    const auto write_option = [&](std::string_view name, std::string_view remedy,
                                  std::string_view advice = {}) {
        if (counts.contains(name))
            out.print("<option value=\"{0}\" data-remedy=\"{1}\" data-advice=\"{2}\">{0} ({3})</option>\n",
                      name, markup_safe(remedy), markup_safe(advice), counts[name]);
    };
    out.write(R"(<form autocomplete="off">
<select id="severity" aria-label="Severity"><option value="">All severities</option>
)");
    for (const Severity severity : {Severity::error, Severity::warning, Severity::info})
        write_option(name_of(severity), "");
    out.write("</select>\n<select id=\"rule\" aria-label=\"Rule\"><option value=\"\">All rules</option>\n");
    write_option("unusable-file", "Nothing in this file was checked. Correct it, and check again.");
    for (const RuleInfo& info : rules())
        write_option(name_of(info.rule), info.remedy, advice_for_an_editor(info));
    out.print(
        "</select>\n<select id=\"level\" aria-label=\"Level\"><option value=\"\">All levels</option>\n{}",
        storeys.options());
    if (without_level > 0) out.print("<option value=\"none\">No level ({})</option>\n", without_level);
    out.write(R"(</select>
<input id="words" type="search" placeholder="Search" aria-label="Search">
</form>
<div id="layers" role="group" aria-label="Also show"></div>
<p id="shown" role="status"></p>
)");
}

/// A browser would break the line between a sign and its axis.
std::string with_axes_tied(std::string markup) {
    for (const std::string_view axis : {"-X", "+X", "-Z", "+Z"})
        markup = replace_all(markup, fmt::format("toward {}", axis), fmt::format("toward <i>{}</i>", axis));
    return markup;
}

std::string close_up_attributes(const Embedding::Share& share) {
    if (share.extent == Embedding::Extent::no_place) return {};
    if (share.extent == Embedding::Extent::left_out) return R"( data-cut="all")";
    return fmt::format(R"( data-view="{}"{})", share.view,
                       share.extent == Embedding::Extent::in_part ? R"( data-cut="part")" : "");
}

/// "7 nodes are left out ...: window-large (5), door (2)".
std::string message_on_orphans(std::span<const Finding* const> orphans) {
    std::map<std::string_view, std::size_t> counts;
    for (const Finding* orphan : orphans) ++counts[name_of_orphan(*orphan)];
    std::string names;
    for (const auto& [name, count] : counts)
        names += fmt::format("{}{}{}", names.empty() ? "" : ", ", name,
                             count > 1 ? fmt::format(" ({})", count) : "");
    return fmt::format(
        "{} are left out, as the editor leaves them out, since nothing in the file leads to them: {}",
        counted(orphans.size(), "node"), names);
}

/// A row's message and its facts. For many orphans, those are their ids and lines.
std::pair<std::string, std::string> words_of_row(const PageRows& rows, const SceneFinding& row) {
    if (row.finding == nullptr) return {abridged(row.scene->error->what()), ""};
    if (!is_about_an_orphan(*row.finding) || rows.orphans.at(row.scene).size() == 1)
        return {abridged(row.finding->message) + where_it_shows(row),
                fact_attributes(*row.scene, *row.finding)};
    std::string ids;
    for (const Finding* orphan : rows.orphans.at(row.scene))
        ids += fmt::format("{}{} (line {})", ids.empty() ? "" : ", ", orphan->subject, orphan->location.line);
    return {abridged(message_on_orphans(rows.orphans.at(row.scene))),
            fmt::format(R"( data-editor data-nodes="{}")", markup_safe(abridged(ids, 20'000)))};
}

void write_html_list(Printer& out, const Report& report, const PageRows& rows, const Storeys& storeys,
                     const Embedding& embedding) {
    // A browser skips the layout of a whole list that is out of sight.
    constexpr std::size_t rows_in_a_list = 50;
    out.write("<div id=\"rows\"><ol>\n");
    for (std::size_t i = 0; i < rows.notes.size(); ++i) {
        const Annotation& note = rows.notes[i];
        const std::optional<std::size_t> storey = storeys.index_of(rows.findings[i]);
        if (i > 0 && i % rows_in_a_list == 0) out.print("</ol><ol start=\"{}\">\n", i + 1);
        const auto [message, facts] = words_of_row(rows, rows.findings[i]);
        out.print(R"(<li id="{}" class="{}" data-rule="{}" data-level="{}" data-file="{}"{}{}>)",
                  note.identity, name_of(note.severity), note.name, storey ? std::to_string(*storey) : "none",
                  note.scene - report.scenes.data(), close_up_attributes(embedding.share_of(i)), facts);
        const bool is_a_finding = note.finding != nullptr;
        out.print(
            "<button tabindex=\"-1\"><b>{}</b> <strong>{}: {}</strong> <span>{}</span> "
            "<small>{}</small></button>"
            "</li>\n",
            i + 1, name_of(note.severity), note.name, with_axes_tied(markup_safe(message)),
            markup_safe(
                place_of(note.scene->path, is_a_finding ? location_of_fault(*note.finding) : Location())));
    }
    out.write("</ol>\n");
    write_account(out, report, storeys);
    out.write("</div>\n");
}

void write_html_pictures(Printer& out, const Storeys& storeys) {
    out.write(R"(<main>
<section id="close-up" tabindex="0" aria-label="Close-up" hidden>
<canvas role="img"></canvas><svg id="signs" aria-hidden="true"></svg><div id="legend"></div>
</section>
<section id="overview" tabindex="0" aria-label="Plan">
)");
    storeys.write_plans(out);
    out.print(R"(<svg id="pins"></svg>
<select id="plan" aria-label="Level of the plan">{}</select><div id="scale"></div><div id="axes"></div><p id="caveat"></p>
</section>
<nav><span id="panes"><button value="close-up">3D</button><button value="both">Both</button><button value="overview">Plan</button></span>
<button id="zoom-out" aria-label="Zoom out">−</button><button id="zoom-in" aria-label="Zoom in">+</button><button id="fit">Fit</button></nav>
</main>
<footer><span><kbd>↑</kbd><kbd>↓</kbd> choose</span> <span><kbd>←</kbd><kbd>→</kbd> turn</span>
<span><kbd>PgUp</kbd><kbd>PgDn</kbd> tilt</span> <span><kbd>Shift</kbd> + arrows pan</span> <span><kbd>+</kbd><kbd>−</kbd> zoom</span>
<span><kbd>0</kbd> fit</span> <span><kbd>V</kbd> 3D, plan or both</span> <span><kbd>/</kbd> search</span> <span><kbd>Esc</kbd> overview</span></footer>
)",
              storeys.options());
}

}  // namespace

void write_html_report(Printer& out, const Report& report) {
    const PageRows rows = page_rows(report);
    const Storeys storeys(report, rows.findings);
    const Embedding embedding(rows.findings);

    write_html_head(out, report);
    write_html_header(out, report, rows.unlisted, embedding);
    out.write("<aside>\n");
    write_html_filters(out, rows, storeys);
    write_html_list(out, report, rows, storeys, embedding);
    out.write("</aside>\n");
    write_html_pictures(out, storeys);
    for (std::size_t scene = 0; scene < report.scenes.size(); ++scene)
        embedding.write(out, report.scenes[scene], scene);
    out.write("<script>\n'use strict';\n");
    for (const std::string_view script : page_scripts) out.write(script);
    out.write("</script>\n</html>\n");
}

}  // namespace plumb
