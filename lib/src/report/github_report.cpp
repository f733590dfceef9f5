#include "report/annotations.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

std::string workflow_data(std::string_view text) {
    return terminal_safe(replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A"));
}

std::string workflow_property(std::string_view text) {
    return replace_all(replace_all(workflow_data(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

void write_github_report(Printer& out, const Report& report) {
    for_each_annotation(report, [&](const Annotation& note) {
        const FileRegion& region = note.region;
        out.print("::{} file={},line={},endLine={}",
                  note.severity == Severity::info ? "notice" : name_of(note.severity),
                  workflow_property(note.path), region.line, region.end_line);
        // GitHub takes columns only within one line.
        if (region.line == region.end_line)
            out.print(",col={},endColumn={}", region.column, region.end_column);
        // The job's log shows only the message, so that names the place too.
        out.print(",title=plumb ({})::{}:{}:{}: {}\n", note.name, workflow_data(note.path), region.line,
                  region.column, workflow_data(note.message));
    });
    // Plain lines of the log, which take none of the few annotations that a step may have.
    for (const std::string& note : notes_on(report)) out.print("{}\n", log_safe(note));
    out.print("{}\n", summary_line(report));
}

}  // namespace plumb
