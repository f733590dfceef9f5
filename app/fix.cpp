#include "batch_flags.hpp"

namespace plumb::app {
namespace {

constexpr const char* fix_examples = R"(  plumb fix flat.json --diff              see what would change
  plumb fix flat.json
  plumb fix game/ --select floating       only set down what floats
  plumb fix levels/ --unsafe              also long moves, duplicates and colliders)";

struct FixFlags : BatchFlags {
    bool unsafe = false;
    bool diff = false;
};

void run_fix(FixFlags& flags) {
    flags.settle();
    const FixResult result = fix({flags.lint, flags.unsafe, flags.diff});
    const bool fails = (flags.diff ? result.changed_files : result.after.failing_findings) > 0;
    const ExitStatus verdict = fails ? ExitStatus::findings : ExitStatus::passed;
    flags.common.finish_with(result.after.timings,
                             result.after.unusable_files > 0 ? ExitStatus::unusable : verdict);
}

}  // namespace

Command fix_command() {
    const auto flags = std::make_shared<FixFlags>();
    const auto turn_on = [](bool& flag) { return [&flag](const std::string& /*text*/) { flag = true; }; };
    return {"fix", "Mend the faults that a small move ends, in place", fix_examples,
            flags->around("Native JSON, Pascal saves, .tscn files, and folders as for check",
                          {{"--diff", "", "Print a unified diff and write nothing; exit 1 if there is one",
                            turn_on(flags->diff)},
                           {"--unsafe", "", "Also move far, delete duplicates and resize box colliders",
                            turn_on(flags->unsafe)}}),
            [flags] { run_fix(*flags); }};
}

}  // namespace plumb::app
