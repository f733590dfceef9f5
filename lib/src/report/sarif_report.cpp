#include "base/json_writer.hpp"
#include "base/words.hpp"
#include "report/annotations.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

/// GitHub code scanning refuses a run with more.
constexpr std::size_t most_sarif_results = 25'000;

std::string_view sarif_level(Severity severity) {
    return severity == Severity::info ? "note" : name_of(severity);
}

std::string sarif_uri(std::string_view path) {
    constexpr std::string_view unreserved = "-._~/";
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char byte : path) {
        const char letter = lower_case(byte);
        const bool plain = (letter >= 'a' && letter <= 'z') || (byte >= '0' && byte <= '9') ||
                           unreserved.find(byte) != std::string_view::npos;
        uri += plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return uri;
}

void write_sarif_text(JsonWriter& json, std::string_view key, std::string_view text) {
    json.key(key).begin_object(JsonWriter::Layout::one_line).key("text").string(text).end_object();
}

/// In SARIF's plain text, braces mark a placeholder and "[...](...)" is a link.
std::string sarif_literal(std::string_view message) {
    return replace_all(replace_all(replace_all(message, "{", "{{"), "}", "}}"), "](", "] (");
}

void write_sarif_rule(JsonWriter& json, const RuleInfo& info) {
    json.begin_object().key("id").string(name_of(info.rule));
    write_sarif_text(json, "shortDescription", info.summary);
    write_sarif_text(json, "fullDescription", info.explanation);
    write_sarif_text(json, "help", info.remedy);
    json.key("defaultConfiguration").begin_object(JsonWriter::Layout::one_line);
    json.key("level").string(sarif_level(info.severity)).end_object().end_object();
}

void write_sarif_tool(JsonWriter& json) {
    json.key("tool").begin_object().key("driver").begin_object();
    json.key("name")
        .string("plumb")
        .key("version")
        .string(version())
        .key("semanticVersion")
        .string(version());
    json.key("rules").begin_array();
    for (const RuleInfo& info : rules()) write_sarif_rule(json, info);
    json.end_array().end_object().end_object();
}

/// What a result and a notification share.
void write_sarif_remark(JsonWriter& json, const Annotation& note) {
    json.key("level").string(sarif_level(note.severity));
    write_sarif_text(json, "message", sarif_literal(note.message));
    if (note.path.empty()) return;
    json.key("locations").begin_array().begin_object().key("physicalLocation").begin_object();
    json.key("artifactLocation").begin_object().key("uri").string(sarif_uri(note.path)).end_object();
    json.key("region").begin_object();
    json.key("startLine").count(note.region.line).key("startColumn").count(note.region.column);
    json.key("endLine").count(note.region.end_line).key("endColumn").count(note.region.end_column);
    json.end_object().end_object();
    if (!note.pointer.empty()) {
        json.key("logicalLocations").begin_array().begin_object();
        json.key("fullyQualifiedName")
            .string(note.pointer)
            .key("kind")
            .string("object")
            .end_object()
            .end_array();
    }
    json.end_object().end_array();
}

void write_sarif_result(JsonWriter& json, const Annotation& note) {
    json.begin_object(JsonWriter::Layout::one_line).key("ruleId").string(note.name);
    json.key("ruleIndex").count(static_cast<std::size_t>(note.finding->rule));
    write_sarif_remark(json, note);
    // The one key that GitHub reads.
    json.key("partialFingerprints").begin_object().key("primaryLocationLineHash").string(note.identity);
    json.end_object().end_object();
}

/// Returns the notifications, as JSON.
std::vector<std::string> write_sarif_results(Printer& out, JsonWriter& json, const Report& report) {
    std::vector<std::string> notifications;
    const auto notify = [&](const Annotation& note) {
        JsonWriter own(notifications.emplace_back(), JsonWriter::Layout::one_line);
        write_sarif_remark(own.begin_object(), note);
        own.end_object();
    };
    std::size_t results = 0;
    json.key("results").begin_array();
    for_each_annotation(report, [&](const Annotation& note) {
        if (note.finding == nullptr) return notify(note);
        if (++results <= most_sarif_results) write_sarif_result(json, note);
        out.pass_on();
    });
    json.end_array();
    if (results > most_sarif_results) {
        notify({.severity = Severity::warning,
                .message = fmt::format("The report is truncated to the worst {} of {} results.",
                                       most_sarif_results, results)});
    }
    return notifications;
}

}  // namespace

void write_sarif_report(Printer& out, const Report& report) {
    JsonWriter json(out.pending(), JsonWriter::Layout::indented);
    json.begin_object().key("$schema").string("https://json.schemastore.org/sarif-2.1.0.json");
    json.key("version").string("2.1.0").key("runs").begin_array().begin_object();
    write_sarif_tool(json);
    json.key("columnKind").string("unicodeCodePoints");
    const std::vector<std::string> notifications = write_sarif_results(out, json, report);

    const Totals totals = totals_of(report);
    json.key("invocations").begin_array().begin_object();
    json.key("executionSuccessful").boolean(totals.failed_files + totals.partly_checked == 0);
    json.key("toolExecutionNotifications").begin_array();
    for (const std::string& notification : notifications) json.raw(notification);
    json.end_array().key("properties").begin_object(JsonWriter::Layout::one_line);
    json.key("judged").count(totals.judged).key("rulesOff").strings(rules_off_in(report));
    json.key("passedOver").strings(report.passed_over).end_object();
    json.end_object().end_array();
    json.end_object().end_array().end_object();
    out.write("\n");
}

}  // namespace plumb
