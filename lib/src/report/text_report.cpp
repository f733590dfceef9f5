#include <algorithm>
#include <set>

#include "base/words.hpp"
#include "report/digest.hpp"
#include "report/faults.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"

namespace plumb {
namespace {

constexpr std::size_t most_lines_per_rule = 50;

/// The parameters of a terminal's "select graphic rendition".
enum class Ink : std::uint8_t { bold = 1, faint = 2, red = 31, green = 32, yellow = 33, cyan = 36 };

Ink ink_of(Severity severity) {
    if (severity == Severity::error) return Ink::red;
    return severity == Severity::warning ? Ink::yellow : Ink::cyan;
}

std::string inked(const std::string& text, Ink ink, const TextStyle& style) {
    return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text) : text;
}

/// "and 39 more like it, at lines 15, 16, 17, …", or at pointers in a file that has no lines.
std::string repeats_line(std::span<const SceneFinding> repeats) {
    constexpr std::size_t most_listed = 6;
    std::set<std::uint32_t> lines;
    for (const SceneFinding& each : repeats) {
        if (const std::uint32_t line = location_of_fault(*each.finding).line; line != 0) lines.insert(line);
        if (lines.size() > most_listed + 1) lines.erase(*lines.rbegin());
    }
    std::string text = fmt::format("and {} more like it", repeats.size());
    std::size_t listed = 0;
    for (const std::uint32_t line : lines) {
        text += listed > 0 ? ", " : lines.size() == 1 ? ", at line " : ", at lines ";
        text += ++listed > most_listed ? "…" : std::to_string(line);
    }
    if (!lines.empty()) return text;
    std::set<std::string_view> pointers;
    for (const SceneFinding& each : repeats) {
        const std::string& pointer = location_of_fault(*each.finding).pointer;
        if (pointer.empty() || !pointers.insert(pointer).second) continue;
        text += pointers.size() == 1 ? ", at " : ", ";
        if (pointers.size() > most_listed) return text + "…";
        text += log_safe(pointer);
    }
    return text;
}

void print_entry(Printer& out, const DigestEntry& entry, const TextStyle& style) {
    const Finding& finding = *entry.shown.finding;
    const std::string label = fmt::format("{}[{}]", name_of(finding.severity), name_of(finding.rule));
    out.print(
        "{}: {} {}",
        inked(log_safe(place_of(entry.shown.scene->path, location_of_fault(finding))), Ink::bold, style),
        inked(label, ink_of(finding.severity), style),
        log_safe(abridged(finding.message) + where_it_shows(entry.shown)));
    if (!entry.repeats.empty()) {
        const bool runs_on = is_about_an_orphan(finding);
        out.print("{}{}", runs_on ? "" : "\n",
                  inked((runs_on ? "; " : "  ") + repeats_line(entry.repeats), Ink::faint, style));
    }
    out.write("\n");
}

/// What the scenes hold that plumb cannot shape, such as "2 roof, 1 duct".
std::string unchecked_kinds(std::span<const SceneFinding> faults) {
    std::map<std::string, std::size_t> kinds;
    for (const SceneFinding& fault : faults) {
        if (fault.finding->rule == Rule::unchecked) kinds[fault.finding->kind] += fault.finding->count;
    }
    std::string text;
    for (const auto& [kind, count] : kinds)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, kind);
    return log_safe(abridged(text));
}

/// "Not listed: 120 collision, 3 graze (--format json lists all)".
std::string unlisted_line(std::span<const SceneFinding> faults, std::map<Rule, std::size_t> unlisted,
                          Severity least) {
    for (const SceneFinding& fault : faults) {
        if (fault.finding->severity < least) ++unlisted[fault.finding->rule];
    }
    std::string text;
    for (const auto& [rule, count] : unlisted) {
        text += fmt::format("{}{} {}", text.empty() ? "Not listed: " : ", ", count, name_of(rule));
        if (rule == Rule::unchecked) text += fmt::format(" ({})", unchecked_kinds(faults));
    }
    return text.empty() ? text : text + ". --format json lists all.";
}

}  // namespace

void write_text_report(Printer& out, const Report& report, const TextStyle& style) {
    const Severity least = style.list_infos ? Severity::info : Severity::warning;
    const std::vector<SceneFinding> faults = faults_of(report);
    const Digest digest = digest_of(faults, least, most_lines_per_rule);
    for (const DigestEntry& entry : digest.entries) print_entry(out, entry, style);

    for (const SceneReport& scene : report.scenes) {
        for (std::size_t at = 0; style.list_infos && at < scene.result.excused_objects.size(); ++at) {
            const auto& [id, reason] = scene.result.excused_objects[at];
            out.print(
                "{}\n",
                inked(log_safe(abridged(fmt::format("{}: excused[{}] {}", scene.path, name_of(reason), id))),
                      Ink::faint, style));
        }
    }
    if (const std::string line = unlisted_line(faults, digest.overflow, least); !line.empty()) {
        out.print("{}\n", inked(line, Ink::faint, style));
    }
    for (const std::string& note : notes_on(report)) out.print("{}\n", log_safe(note));
    if (const std::string line = fixes_line(report); !line.empty()) out.print("{}\n", line);

    const Totals totals = totals_of(report);
    const bool passed = totals.failing == 0 && totals.failed_files + totals.partly_checked == 0;
    out.print("{}\n", inked(summary_line(report), passed ? Ink::green : Ink::red, style));
}

}  // namespace plumb
