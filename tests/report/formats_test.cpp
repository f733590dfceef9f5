#include <doctest/doctest.h>

#include <set>

#include "formats/json/document.hpp"
#include "report/digest.hpp"
#include "report/fingerprint.hpp"
#include "report/json_parts.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

Finding collision_of(const std::string& a, const std::string& b, double depth, std::uint32_t line = 1) {
    return {.rule = Rule::collision,
            .ids = {a, b},
            .message = fmt::format("{} is {} m inside {}", a, depth, b),
            .location = {line, 3, line, 9},
            .depth = depth,
            .subject = a,
            .subject_location = {line, 3, line, 9},
            .other = b};
}

Report report_of(std::vector<Finding> findings, const std::string& path = "s.json") {
    return {{{.path = path, .key = path, .result = {.findings = std::move(findings)}}}};
}

template <class Write, class... More>
std::string written(Write write, const Report& report, const More&... more) {
    Printer out;
    write(out, report, more...);
    return out.pending();
}

std::string as_text(const Report& report) {
    return written(write_text_report, report, TextStyle{});
}

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

TEST_CASE("a fingerprint rests on the rule, the ids and the scene, and on nothing else") {
    const Finding finding = collision_of("ab", "c", 0.1);
    Finding graze = finding;
    graze.rule = Rule::graze;
    const Fingerprint print = fingerprint_of(finding, "s.json");
    CHECK(print == fingerprint_of(collision_of("ab", "c", 0.7, 99), "s.json"));
    CHECK(print != fingerprint_of(collision_of("a", "bc", 0.1), "s.json"));
    CHECK(print != fingerprint_of(graze, "s.json"));
    CHECK(print != fingerprint_of(finding, "t.json"));
}

TEST_CASE("an endless drop is written as null, and a depth says whether it is exact") {
    std::string text;
    JsonWriter json(text);
    Finding estimate = collision_of("a", "b", 0.5);
    estimate.exact = false;
    write_finding(json.begin_array(), {.rule = Rule::floating}, "s.json");
    write_finding(json, estimate, "s.json");
    CHECK(has(text, R"("below":null,"gap":null)"));
    CHECK(has(text, R"("depth":0.5,"exact":false)"));
}

TEST_CASE("text puts the worst first, groups repeats and only counts infos") {
    std::vector<Finding> findings{collision_of("cup", "jug", 0.01, 2), collision_of("bed", "wall", 0.4, 90)};
    for (std::uint32_t n = 10; n < 20; ++n)
        findings.push_back(collision_of(fmt::format("chair{}", n), "table", 0.1, n));
    findings.push_back({.rule = Rule::unchecked, .severity = Severity::info, .kind = "roof", .count = 2});
    Report report = report_of(findings, "b.json");
    const Finding warning{.rule = Rule::hanging, .severity = Severity::warning, .message = "shelf hangs"};
    report.scenes.insert(report.scenes.begin(), report_of({warning}, "a.json").scenes[0]);
    CHECK(as_text(report) ==
          "b.json:90:3: error[collision] bed is 0.4 m inside wall\n"
          "b.json:10:3: error[collision] chair10 is 0.1 m inside table\n"
          "  and 9 more like it, at lines 11, 12, 13, 14, 15, 16, …\n"
          "b.json:2:3: error[collision] cup is 0.01 m inside jug\n"
          "a.json: warning[hanging] shelf hangs\n"
          "Not listed: 1 unchecked (2 roof). --format json lists all.\n"
          "12 errors, 1 warning, 1 info in 2 scenes; 0 objects judged\n");
}

TEST_CASE("text groups by names, figures and causes, whatever the messages say") {
    std::vector<Finding> findings;
    for (const char* id : {"k", "q", "x", "z"}) {
        findings.push_back(collision_of(id, "table", 0.1));
        findings.back().message = id;
        findings.push_back({.rule = Rule::data, .ids = {id}, .message = id, .kind = "has no size"});
    }
    Report report = report_of(findings);
    const auto groups = [&] { return digest_of(findings_of(report), Severity::info, 50).entries.size(); };
    CHECK(groups() == 5);
    report.scenes[0].names = {{"k", "Chair"}, {"q", "Chair"}, {"x", "Chair"}, {"z", "Chair"}};
    CHECK(groups() == 2);
    report.scenes[0].result.findings[0].depth = 0.2;
    CHECK(groups() == 5);
}

TEST_CASE("text keeps the largest faults of each rule and counts the overflow") {
    std::vector<Finding> findings;
    for (int depth = 1; depth <= 500; ++depth) findings.push_back(collision_of("a", "b", depth));
    findings.push_back({.rule = Rule::floating, .message = "kite floats"});
    const std::string text = as_text(report_of(findings));
    CHECK(has(text, "is 451 m"));
    CHECK(!has(text, "is 450 m"));
    CHECK(has(text, "kite floats"));
    CHECK(has(text, "Not listed: 450 collision."));
}

TEST_CASE("huge names and lists of ids leave what people read short") {
    Finding finding =
        collision_of(std::string(100'000, 'x'), replace_all(std::string(50'000, '.'), ".", "é"), 0.5);
    finding.ids.resize(100'000, "block");
    const Report report = report_of({finding});
    for (const std::string& text :
         {as_text(report), written(write_github_report, report), written(write_junit_report, report)}) {
        CHECK(text.size() < 2000);
        CHECK(has(text, "x is 0.5 m inside é"));
        CHECK(!has(text, "\\x"));
    }
}

TEST_CASE("names cannot give orders to a terminal, a CI service or a parser") {
    const Report report = report_of(
        {collision_of("\x1b[2J\n::stop::", "##[error]<a href=\"x\">&{0}[a](b)%", 1)}, "::a,b c.json");
    CHECK(as_text(report).starts_with(
        "\\::a,b c.json:1:3: error[collision] \\x1b[2J\\n::stop:: is 1 m inside ##\\[error]"));
    CHECK(written(write_github_report, report) ==
          "::error file=%3A%3Aa%2Cb c.json,line=1,endLine=1,col=3,endColumn=9,title=plumb (collision)::"
          "::a,b c.json:1:3: \\x1b[2J%0A::stop:: is 1 m inside ##[error]<a href=\"x\">&{0}[a](b)%25\n"
          "1 error, 0 warnings in 1 scene; 0 objects judged\n");
    CHECK(has(written(write_junit_report, report), "&lt;a href=&quot;x&quot;&gt;&amp;"));
    const std::string sarif = written(write_sarif_report, report);
    CHECK(has(sarif, "&{{0}}[a] (b)"));
    CHECK(has(sarif, R"("uri": "%3A%3Aa%2Cb%20c.json")"));
    CHECK(markup_safe("\x01\xff\xef\xbf\xbf") == "\\x01\\xff\\uffff");
}

TEST_CASE("findings that share a fingerprint stay apart for GitLab") {
    const Finding flaw{.ids = {"a"}};
    JsonDocument document;
    std::set<std::string> prints;
    const std::string text = written(write_gitlab_report, report_of({flaw, flaw, flaw}));
    for (const JsonValue issue : document.read(text)) {
        prints.emplace(issue["fingerprint"].text());
        CHECK(issue["location"]["lines"]["begin"].number() == 1);
    }
    CHECK(prints.size() == 3);
}

TEST_CASE("every format tells of an unusable file and of truncation") {
    Report report = report_of({});
    report.scenes[0].result.truncated = true;
    report.scenes.push_back({.path = "t.json", .error = Error("t.json", 4, 2, "the text stops short")});
    CHECK(has(as_text(report), "truncated"));
    CHECK(has(as_text(report), "1 file could not be checked"));
    for (const auto write : {write_json_report, write_sarif_report, write_github_report, write_gitlab_report,
                             write_junit_report}) {
        CHECK(has(written(write, report), "truncated"));
        CHECK(has(written(write, report), "the text stops short"));
    }
    CHECK(has(written(write_sarif_report, report), R"("executionSuccessful": false)"));
}

TEST_CASE("JUnit fails what fails the run, and passes a clean scene") {
    Report report =
        report_of({collision_of("a", "b", 1), {.rule = Rule::hanging, .severity = Severity::warning}});
    report.scenes.push_back({.path = "clean.json"});
    CHECK(has(written(write_junit_report, report), R"(name="plumb" tests="3" failures="1" errors="0">)"));
    report.fail_on = Severity::warning;
    CHECK(has(written(write_junit_report, report), R"(name="plumb" tests="3" failures="2" errors="0">)"));
}

TEST_CASE("SARIF keeps the worst 25,000 results and says so") {
    Report report =
        report_of(std::vector<Finding>(25'000, {.rule = Rule::graze, .severity = Severity::info}));
    report.scenes.push_back(report_of({collision_of("a", "b", 1)}, "z.json").scenes[0]);
    JsonDocument document;
    const std::string text = written(write_sarif_report, report);
    const JsonValue results = document.read(text)["runs"].at(0)["results"];
    CHECK(results.size() == 25'000);
    CHECK(results.at(0)["level"].text() == "error");
    CHECK(results.at(1)["level"].text() == "note");
    CHECK(has(text, "truncated to the worst 25000 of 25001"));
}

}  // namespace
}  // namespace plumb
