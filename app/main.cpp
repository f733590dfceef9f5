#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <plumb/report.hpp>
#include <plumb/runtime.hpp>
#include <string_view>
#include <system_error>

#include "command.hpp"

namespace plumb::app {
namespace {

void end_by_signal(int number) {
    remove_unfinished_files();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

/// Says why the exception that is being handled ends the run.
[[noreturn]] void give_up() {
    remove_unfinished_files();
    try {
        if (std::current_exception() == nullptr) std::abort();
        throw;
    } catch (const Error& error) {
        print_remark(error.path().empty() ? "plumb: " + error.cause() : error.what());
    } catch (const std::bad_alloc&) {
        std::fputs("plumb: out of memory\n", stderr);
    } catch (const std::exception& error) {
        // oneTBB has no type for this.
        if (std::string_view(error.what()).starts_with("pthread_create")) {
            std::fputs("plumb: out of memory: there is no room for another thread; try --threads 1\n",
                       stderr);
        } else {
            print_remark(std::string("plumb: ") + error.what());
        }
    }
    finish(ExitStatus::unusable);
}

}  // namespace

void print_result(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
}

void finish(ExitStatus status) {
    std::_Exit(static_cast<int>(status));
}

}  // namespace plumb::app

int main(int argc, char** argv) {
    using namespace plumb::app;
    // A reader that has seen enough ends the program quietly, even if the caller ignores the signal.
    std::signal(SIGPIPE, SIG_DFL);
    // A limit on file size is then a failed write like any other.
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int stop : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(stop, SIG_IGN) != SIG_IGN) std::signal(stop, end_by_signal);
    }
    // oneTBB's threads start one another, and nothing can catch their failure to.
    std::set_terminate(give_up);
    try {
        const std::vector<Command> commands{check_command(),      fix_command(),   objects_command(),
                                            elevations_command(), below_command(), raycast_command(),
                                            nearest_command(),    query_command(), plan_command(),
                                            export_command(),     rules_command()};
        if (const Command* command = read_command_line(argc, argv, commands)) command->run();
        finish(ExitStatus::passed);
    } catch (...) {
        give_up();
    }
}
