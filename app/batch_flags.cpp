#include "batch_flags.hpp"

#include <plumb/runtime.hpp>

#include "values.hpp"

namespace plumb::app {
namespace {

Argument rules_option(const char* name, const char* help, std::set<Rule>& chosen) {
    const auto add = [&chosen](const std::string& text) {
        for (const std::string& rule : read_list(text)) chosen.insert(parse_rule(rule));
    };
    return {name, "RULE,...", help, add, Times::any};
}

void narrow_settings(const BatchFlags& flags, CheckSettings& settings) {
    if (!flags.selected.empty()) {
        if (flags.selected.contains(Rule::clearance) && !settings.clearance)
            throw Error("the clearance rule needs a distance: give --clearance M");
        // An object with an error is left out of the selected rules too, so that must not pass in silence.
        settings.data_warnings = flags.selected.contains(Rule::data);
        for (const RuleInfo& info : rules()) {
            if (flags.selected.contains(info.rule)) {
                settings.off.erase(info.rule);
            } else if (info.rule != Rule::data && info.rule != Rule::truncated) {
                settings.off.insert(info.rule);
            }
        }
    }
    settings.off.insert(flags.ignored.begin(), flags.ignored.end());
    settings.level = flags.level;
}

}  // namespace

std::vector<Argument> BatchFlags::around(const char* path_help, const std::vector<Argument>& own) {
    const auto onto = [](std::vector<std::string>& list) {
        return [&list](const std::string& text) { list.push_back(read_text(text)); };
    };
    std::vector<Argument> all{
        {"PATH", "", path_help, onto(lint.paths), Times::at_least_once},
        {"--include", "PATTERN", "In folders, also check these files, as in '*.glb'; repeatable",
         onto(include), Times::any},
        {"--exclude", "PATTERN", "In folders, leave these files out, as in 'tests/*'; repeatable",
         onto(exclude), Times::any}};
    all.insert(all.end(), own.begin(), own.end());
    all.insert(all.end(),
               {
                   common.tolerance(),
                   common.gap(),
                   common.clearance(),
                   common.scene_kind(),
                   rules_option("--select", "Run only these rules (see plumb rules)", selected),
                   rules_option("--ignore", "Leave these rules out", ignored),
                   {"--level", "ID", "Report only what concerns this level", into(level, read_text)},
                   choice_option("--fail-on", "info|warning|error",
                                 "The least severity that exits 1 (default error)", lint.fail_on),
                   {"--baseline", "FILE", "Hide the findings recorded here, unless they have grown",
                    into(lint.baseline, read_text)},
               });
    return common.after(std::move(all));
}

void BatchFlags::settle() {
    common.adjust([this](Settings& settings) {
        narrow_settings(*this, settings.check);
        settings.include.insert(settings.include.end(), include.begin(), include.end());
        settings.exclude.insert(settings.exclude.end(), exclude.begin(), exclude.end());
    });
    lint.settings = common.settings();
}

}  // namespace plumb::app
