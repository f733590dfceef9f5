#include <unordered_map>

#include "report/annotations.hpp"
#include "report/paths.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

struct JunitCounts {
    std::size_t tests = 0;
    std::size_t failures = 0;
    std::size_t errors = 0;
    std::size_t skipped = 0;

    [[nodiscard]] std::string attributes() const {
        return fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests, failures, errors);
    }
};

struct JunitSuite {
    JunitCounts counts;
    std::string cases;
};

/// How a test case ends, and the count that it adds to.
struct JunitOutcome {
    std::string_view element;
    std::size_t JunitCounts::*count;
};

JunitOutcome junit_outcome(const Annotation& note, Severity fail_on) {
    if (note.subject == Annotation::Subject::unusable_file) return {"error", &JunitCounts::errors};
    if (note.finding != nullptr && note.severity >= fail_on) return {"failure", &JunitCounts::failures};
    return {"skipped", &JunitCounts::skipped};
}

std::string junit_case(const Annotation& note, std::string_view element) {
    std::string name(note.name);
    if (note.finding != nullptr && !note.finding->ids.empty()) name += " " + first_few(note.finding->ids);
    return fmt::format(
        "    <testcase classname=\"{0}\" name=\"{1} [{2}]\">\n"
        "      <{4} message=\"{5}\">{0}:{3}:{6}: {7}[{8}] {5}</{4}>\n"
        "    </testcase>\n",
        markup_safe(note.path), markup_safe(name), note.identity, note.region.line, element,
        markup_safe(note.message), note.region.column, name_of(note.severity), note.name);
}

void write_junit_notes(Printer& out, const Report& report) {
    out.write("    <system-out>");
    for (const std::string& note : notes_on(report)) out.print("{}\n", markup_safe(note));
    out.print("{}</system-out>\n", summary_line(report));
}

}  // namespace

/// It keeps to the strictest schema in use, junit-10.xsd of Jenkins's xUnit plug-in.
void write_junit_report(Printer& out, const Report& report) {
    std::unordered_map<const SceneReport*, JunitSuite> suites;
    JunitCounts all;
    for_each_annotation(report, [&](const Annotation& note) {
        const JunitOutcome outcome = junit_outcome(note, report.fail_on);
        JunitSuite& suite = suites[note.scene];
        suite.cases += junit_case(note, outcome.element);
        for (JunitCounts* counts : {&suite.counts, &all}) {
            ++counts->tests;
            ++(counts->*outcome.count);
        }
    });
    // A scene with nothing to say is one test that passed.
    all.tests += report.scenes.size() - suites.size();

    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.print("<testsuites name=\"plumb\" {}>\n", all.attributes());
    for (const SceneReport& scene : report.scenes) {
        const std::string path = markup_safe(repository_path(scene.path));
        JunitSuite& suite = suites[&scene];
        if (suite.cases.empty()) {
            suite = {{.tests = 1},
                     fmt::format("    <testcase classname=\"{0}\" name=\"no findings\"/>\n", path)};
        }
        out.print("  <testsuite name=\"{0}\" {1} skipped=\"{2}\" file=\"{0}\">\n{3}", path,
                  suite.counts.attributes(), suite.counts.skipped, suite.cases);
        // The schema has no place for what concerns the whole run.
        if (&scene == report.scenes.data()) write_junit_notes(out, report);
        out.write("  </testsuite>\n");
    }
    out.write("</testsuites>\n");
}

}  // namespace plumb
