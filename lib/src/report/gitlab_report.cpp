#include "base/json_writer.hpp"
#include "report/annotations.hpp"

namespace plumb {
namespace {

std::string_view gitlab_severity(const Annotation& note) {
    if (note.subject == Annotation::Subject::unusable_file) return "blocker";
    if (note.severity == Severity::error) return "major";
    return note.severity == Severity::warning ? "minor" : "info";
}

}  // namespace

void write_gitlab_report(Printer& out, const Report& report) {
    JsonWriter json(out.pending(), JsonWriter::Layout::indented);
    json.begin_array();
    for_each_annotation(report, [&](const Annotation& note) {
        json.begin_object(JsonWriter::Layout::one_line);
        json.key("check_name").string(note.name).key("description").string(note.message);
        json.key("severity").string(gitlab_severity(note)).key("fingerprint").string(note.identity);
        json.key("location").begin_object().key("path").string(note.path);
        json.key("lines").begin_object().key("begin").count(note.region.line);
        json.key("end").count(note.region.end_line).end_object();
        json.end_object().end_object();
        out.pass_on();
    });
    json.end_array();
    out.write("\n");
}

}  // namespace plumb
