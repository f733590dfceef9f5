// Measures reading and checking a Godot scene as its nodes grow.
// The exit status tells whether the answers were right; a missed target is only printed.

#include <plumb/check.hpp>
#include <plumb/files.hpp>

#include "bench/process.hpp"
#include "support/files.hpp"

namespace plumb::bench {
namespace {

/// Instances of the sample's crate in groups of a hundred, on a floor. One in ten overrides a child, and the
/// last one floats.
void write_yard(const std::string& path, int crates) {
    std::ofstream out(path);
    out << "[gd_scene format=3]\n"
           "[ext_resource type=\"PackedScene\" path=\"res://crate.tscn\" id=\"1\"]\n"
           "[node name=\"Yard\" type=\"Node3D\"]\n"
           "[node name=\"Floor\" type=\"CSGBox3D\" parent=\".\"]\n"
           "size = Vector3(9000, 2, 9000)\n";
    for (int n = 0; n < crates; ++n) {
        if (n % 100 == 0) out << fmt::format("[node name=\"Row{}\" type=\"Node3D\" parent=\".\"]\n", n / 100);
        out << fmt::format(
            "[node name=\"Crate{0}\" parent=\"Row{1}\" instance=ExtResource(\"1\")]\n"
            "transform = Transform3D({2:.6f}, 0, {3:.6f}, 0, 1, 0, {4:.6f}, 0, {2:.6f}, {5}, {6}, {7})\n",
            n, n / 100, std::cos(n), std::sin(n), -std::sin(n), n % 400 * 3, n + 1 < crates ? 1 : 1.5,
            n / 400 * 3);
        if (n % 10 == 0)
            out << fmt::format("[node name=\"Lid\" parent=\"Row{}/Crate{}\" index=\"1\"]\nvisible = false\n",
                               n / 100, n);
    }
}

bool measure_growth() {
    testing::ScratchFolder folder;
    folder.write("project.godot", "");
    folder.write("crate.tscn", testing::contents_of(PLUMB_SOURCE_DIR "/scenes/godot/props/crate.tscn"));
    const std::string mark = folder.path("wrong");
    // Each in a new process, which gets its memory afresh as a command does.
    const auto runner = [&](int crates, bool checks) -> std::function<void()> {
        const std::string path = folder.path(fmt::format("{}.tscn", crates));
        write_yard(path, crates);
        return [=] {
            run_in_child([&] {
                Scene scene = load_scene(path);
                const bool is_whole = std::ssize(scene.items) == crates + 1;
                if (!is_whole || (checks && check(World(std::move(scene))).findings.size() != 1))
                    std::ofstream(mark) << "wrong";
            });
        };
    };
    for (const bool checks : {false, true}) {
        const std::vector<double> seconds = race(5, {runner(200'000, checks), runner(20'000, checks)});
        print_at_most(fmt::format("ten times the nodes: time to {}", checks ? "read and check" : "read"),
                      seconds[0] / seconds[1], 13,
                      fmt::format("{:.0f} ms against {:.1f} ms", seconds[0] * 1e3, seconds[1] * 1e3));
    }
    return expect(!std::filesystem::exists(mark), "a scene was misread, or its one floating crate not found");
}

}  // namespace
}  // namespace plumb::bench

int main() try { return plumb::bench::measure_growth() ? 0 : 1; } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
