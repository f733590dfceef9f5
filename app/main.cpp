#include <CLI/CLI.hpp>
#include <plumb/runtime.hpp>

int main(int argc, char** argv) {
    CLI::App app{"A linter for 3D scenes", "plumb"};
    app.set_version_flag("--version", "plumb " + std::string(plumb::version()));
    CLI11_PARSE(app, argc, argv);
}
