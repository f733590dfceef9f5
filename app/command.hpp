#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

/// Commands are declared as plain data, so that only command_line.cpp needs the parser.
namespace plumb::app {

enum class Times : std::uint8_t { optional, required, any, at_least_once };

/// Takes one value from the command line. It throws `Error` to refuse it.
using Take = std::function<void(const std::string&)>;

struct Argument {
    std::string name;   ///< "--gap", "-o,--output", or "SCENE" for one that is told by its place.
    std::string value;  ///< What help calls an option's value; empty for a switch.
    std::string help;
    Take take;
    Times times = Times::optional;
};

struct Command {
    std::string name;
    std::string summary;
    std::string examples;
    std::vector<Argument> arguments;
    std::function<void()> run;  ///< If it returns, it has passed.
};

Command check_command();
Command fix_command();
Command objects_command();
Command elevations_command();
Command below_command();
Command raycast_command();
Command nearest_command();
Command query_command();
Command plan_command();
Command export_command();
Command rules_command();

/// Hands the arguments to the command that they name, and returns it; or prints the help or the version that
/// they ask for, and returns null. Throws `Error` on bad usage.
const Command* read_command_line(int argc, const char* const* argv, const std::vector<Command>& commands);

/// Writes to standard output. Throws `Error` if that fails.
void print_result(const std::string& text);

enum class ExitStatus : std::uint8_t { passed = 0, findings = 1, unusable = 2 };

/// Ends the process at once: a large scene takes longer to free piece by piece than to check.
[[noreturn]] void finish(ExitStatus status);

}  // namespace plumb::app
