// Measures reading and checking a Godot scene as its nodes grow.
// The exit status tells whether the answers were right; a missed target is only printed.

#include <plumb/check.hpp>
#include <plumb/files.hpp>

#include "bench/godot/play.hpp"
#include "bench/godot/sharing.hpp"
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

/// One CSG tree: rooms in a grid on one floor, each of four walls and a pillar, with a flush doorway.
void write_rooms(const std::string& path, int rooms) {
    std::ofstream out(path);
    const int row = static_cast<int>(std::ceil(std::sqrt(rooms)));
    out << "[gd_scene format=3]\n"
           "[node name=\"Level\" type=\"Node3D\"]\n"
           "[node name=\"Rooms\" type=\"CSGCombiner3D\" parent=\".\"]\n";
    int boxes = 0;
    const auto box = [&](const Vec3& at, const Vec3& size, double yaw = 0, int operation = 0) {
        out << fmt::format(
            "[node name=\"Box{0}\" type=\"CSGBox3D\" parent=\"Rooms\"]\n"
            "transform = Transform3D({1:g}, 0, {2:g}, 0, 1, 0, {3:g}, 0, {1:g}, {4}, {5}, {6})\n"
            "operation = {7}\nsize = Vector3({8}, {9}, {10})\n",
            boxes++, std::cos(yaw), std::sin(yaw), -std::sin(yaw), at.x, at.y, at.z, operation, size.x,
            size.y, size.z);
    };
    box({3 * row - 3, -0.5, 3 * row - 3}, {6 * row + 2, 1, 6 * row + 2});
    for (int room = 0; room < rooms; ++room) {
        const std::div_t place = std::div(room, row);
        const Vec3 middle(6 * place.rem, 1.5, 6 * place.quot);
        for (const double side : {-2.875, 2.875}) {
            box(middle + Vec3(0, 0, side), {6, 3, 0.25});
            box(middle + Vec3(side, 0, 0), {0.25, 3, 6});
        }
        if (room > 0) box(middle, {1, 3, 1}, room);
        box(middle + Vec3(0, -0.5, -3), {1, 2, 0.5}, 0, 2);
    }
}

bool measure_csg_growth() {
    testing::ScratchFolder folder;
    folder.write("project.godot", "");
    const std::string mark = folder.path("wrong");
    const auto runner = [&](int rooms) -> std::function<void()> {
        const std::string path = folder.path(fmt::format("{}.tscn", rooms));
        write_rooms(path, rooms);
        return [=] {
            run_in_child([&] {
                const Scene scene = load_scene(path);
                if (std::ssize(scene.items) != std::ptrdiff_t{5} * rooms || !scene.unchecked.empty())
                    std::ofstream(mark) << "wrong";
            });
        };
    };
    const std::vector<double> seconds = race(5, {runner(1000), runner(100)});
    print_at_most("ten times a CSG tree of 500 boxes and 100 cuts: time to read", seconds[0] / seconds[1], 15,
                  fmt::format("{:.0f} ms against {:.1f} ms", seconds[0] * 1e3, seconds[1] * 1e3));
    return expect(!std::filesystem::exists(mark), "a CSG tree did not give an item for each box that adds");
}

}  // namespace
}  // namespace plumb::bench

int main() try {
    const bool reads_nodes = plumb::bench::measure_growth();
    const bool builds_csg = plumb::bench::measure_csg_growth();
    const bool plays = plumb::bench::measure_play();
    return plumb::bench::measure_sharing() && plays && reads_nodes && builds_csg ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
