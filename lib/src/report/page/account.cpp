#include "report/page/account.hpp"

#include "base/words.hpp"
#include "report/page/survey.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

/// Bytes for all the scenes' excused objects, and as many for what the player meets.
constexpr std::size_t survey_budget = 2'000'000;

std::string pasteable(const Vec3& vector) {
    const Vec3 near = glm::round(vector * 1e4) / 1e4 + 0.0;
    return fmt::format("{}, {}, {}", near.x, near.y, near.z);
}

std::string label_in(const SceneSurvey& survey, const std::string& id) {
    const auto found = survey.names.find(id);
    return abridged(found == survey.names.end() ? id : found->second.label);
}

/// The rest of what moves, or else of the subject's group.
std::string companions_of(const SceneSurvey& survey, const Finding& finding) {
    std::string names;
    std::size_t count = 0;
    for (const std::string& id : finding.moved.empty() ? finding.ids : finding.moved) {
        if (id == finding.subject || id == finding.other || ++count > most_named_companions) continue;
        names += (count > 1 ? ", " : "") + label_in(survey, id);
    }
    return count > most_named_companions ? fmt::format("{} and {} more", names, count - most_named_companions)
                                         : names;
}

void write_scenes_judged(Printer& out, const Report& report) {
    const std::size_t judged = totals_of(report).judged;
    out.print("<details id=\"scenes\"{}><summary>{} judged</summary><dl>\n",
              report.scenes.size() == 1 ? " open" : "", counted(judged, "object"));
    for (const SceneReport& scene : report.scenes) {
        const CheckResult& result = scene.result;
        out.print("<dt>{}</dt><dd>{}</dd>\n", markup_safe(scene.path),
                  scene.error
                      ? "It could not be used."
                      : fmt::format("A {}, under the {} profile: {} judged.", name_of(result.scene_kind),
                                    name_of(result.profile), counted(result.judged, "object")));
    }
    out.write("</dl></details>\n");
}

void write_rules_run(Printer& out, const Report& report) {
    std::set<Rule> run;
    for (const SceneReport& scene : report.scenes) {
        if (scene.survey) run.insert(scene.survey->rules.begin(), scene.survey->rules.end());
    }
    out.print("<details id=\"rules\"><summary>{} looked for these faults</summary><dl>\n",
              counted(run.size(), "rule"));
    for (const Rule rule : run)
        out.print("<dt>{}</dt><dd>{}</dd>\n", name_of(rule), markup_safe(row_of(rule).info.summary));
    out.write("</dl></details>\n");
}

}  // namespace

std::string_view advice_for_an_editor(const RuleInfo& info) {
    switch (info.rule) {
        case Rule::collision:
            return "Select it in your editor and move it clear. If the overlap is meant, add an `allow` "
                   "entry to plumb.json.";
        case Rule::floating:
        case Rule::hanging:
            return "Select it in your editor and lower it onto something. If it is meant to be in the air, "
                   "add an `allow` entry to plumb.json.";
        case Rule::buried:
            return "Select it in your editor and raise it. If it is meant to be hidden, add an `allow` entry "
                   "to plumb.json.";
        case Rule::data:
            return "Correct it in your editor, and save or export the scene again.";
        case Rule::collider_mismatch:
            return "Move or resize the collision shape until it fits its mesh.";
        case Rule::z_fighting:
            return "Move one of them a little off the other, or trim it.";
        default:
            return info.remedy;
    }
}

std::string fact_attributes(const SceneReport& scene, const Finding& finding) {
    if (!scene.survey) return {};
    const SceneSurvey& survey = *scene.survey;
    std::string attributes = survey.is_from_an_editor ? " data-editor" : "";
    const auto add = [&](std::string_view name, const std::string& value) {
        if (!value.empty()) attributes += fmt::format(" data-{}=\"{}\"", name, markup_safe(value));
    };
    add("subject", label_in(survey, finding.subject));
    // The path within the file that the row names, if its format gives one.
    const auto names = survey.names.find(finding.subject);
    const std::string& written = finding.subject_location.node;
    add("node", written.empty() && names != survey.names.end() ? names->second.node : written);
    if (const std::optional<Vec3> point = point_of(finding)) add("at", pasteable(*point));
    if (finding.move) add("move", pasteable(*finding.move));
    add("with", companions_of(survey, finding));
    if (finding.below && finding.rule != Rule::door_drop) add("onto", label_in(survey, *finding.below));
    if (finding.fix) add("fix", finding.fix == FixSafety::safe ? "plumb fix" : "plumb fix --unsafe");
    return attributes;
}

void write_account(Printer& out, const Report& report, const Storeys& storeys) {
    out.write("<div id=\"account\"><h2>What was checked</h2>\n");
    write_scenes_judged(out, report);
    write_rules_run(out, report);
    out.write("<div id=\"exempt\"></div>\n");
    std::set<const SceneReport*> drawn;
    for (const Storey& storey : storeys.all()) drawn.insert(storey.scene);
    struct Share {
        std::string_view what;
        std::size_t bytes = 0;
        std::size_t left_out = 0;

        std::string_view take(std::string_view json, std::string_view otherwise) {
            if (json.empty() || json == otherwise) return otherwise;
            const bool fits = bytes <= survey_budget;
            bytes += json.size();
            left_out += fits ? 0 : 1;
            return fits ? json : otherwise;
        }
    };
    Share exempt{"excused objects"};
    Share play{"colliders, start and floor"};
    for (const SceneReport& scene : report.scenes) {
        if (!scene.survey) continue;
        out.print(R"(<script type="application/json" class="survey" data-file="{}" data-path="{}">)"
                  R"({{"exempt":{},"play":{}}}</script>)"
                  "\n",
                  &scene - report.scenes.data(), markup_safe(scene.path),
                  exempt.take(scene.survey->exempt, "[]"),
                  drawn.contains(&scene) ? play.take(scene.survey->play, "null") : "null");
    }
    for (const Share& share : {exempt, play}) {
        if (share.left_out > 0)
            out.print("<p>To keep the page small, the {} of {} are left out.</p>\n", share.what,
                      counted(share.left_out, "scene"));
    }
    out.write("</div>\n");
}

}  // namespace plumb
