#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <plumb/runtime.hpp>

#include "command.hpp"

namespace plumb::app {
namespace {

constexpr const char* general_help = R"(Examples:
  plumb check scenes/                  check every scene in a folder
  plumb plan flat.json -o flat.svg     draw the findings on a floor plan
  plumb check --help                   one command's options and examples

Exit status: 0 passed, 1 findings, 2 bad usage, bad input or a failed write.)";

void declare(CLI::App& parser, const Argument& argument) {
    const auto take_each = [&argument](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) argument.take(value);
        } catch (const Error& error) {
            throw Error(argument.name.substr(argument.name.rfind(',') + 1) + ": " + error.what());
        }
        return true;
    };
    const bool positional = !argument.name.starts_with('-');
    if (!positional && argument.value.empty()) {
        parser.add_flag_callback(
            argument.name, [take_each] { take_each({""}); }, argument.help);
        return;
    }
    CLI::Option* option = parser.add_option(argument.name, CLI::callback_t(take_each), argument.help);
    option->required(argument.times == Times::required || argument.times == Times::at_least_once);
    if (!positional) option->option_text(argument.value);
    if (argument.times == Times::any || argument.times == Times::at_least_once) {
        option->take_all();
        if (positional) option->expected(1, -1)->allow_extra_args();
    } else if (!positional) {
        option->take_last();
    }
}

void refuse_unknown_command(const std::string& word, const std::vector<Command>& commands) {
    std::string names;
    for (const Command& command : commands) {
        if (command.name == word) return;
        names += (names.empty() ? "" : ", ") + command.name;
    }
    throw Error("there is no command \"" + word + "\"; the commands are " + names);
}

}  // namespace

const Command* read_command_line(int argc, const char* const* argv, const std::vector<Command>& commands) {
    CLI::App parser{"Finds collisions, floating objects and other faults in 3D scenes.", "plumb"};
    parser.set_version_flag("--version", "plumb " + std::string(version()), "Print the version and exit");
    parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
    parser.footer(general_help)->require_subcommand(0, 1);
    for (const Command& command : commands) {
        CLI::App* own = parser.add_subcommand(command.name, command.summary);
        own->group("Commands")->footer("Examples:\n" + command.examples);
        // Declaring them all would add a tenth to the check of a house.
        if (std::find(argv, argv + argc, command.name) == argv + argc) continue;
        for (const Argument& argument : command.arguments) declare(*own, argument);
    }

    if (argc > 1 && argv[1][0] != '-') refuse_unknown_command(argv[1], commands);
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() != 0) throw Error(std::string(error.what()) + " (see --help)");
        std::ostringstream text;
        parser.exit(error, text);
        print_result(text.str());
        return nullptr;
    }
    for (const Command& command : commands) {
        if (parser.got_subcommand(command.name)) return &command;
    }
    std::fputs(parser.help().c_str(), stderr);
    throw Error("name a command");
}

}  // namespace plumb::app
