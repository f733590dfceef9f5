#include "bench/godot/play.hpp"

#include <plumb/check.hpp>
#include <plumb/files.hpp>

#include "bench/process.hpp"
#include "support/files.hpp"

namespace plumb::bench {
namespace {

std::string solid_box_scene(const Vec3& size) {
    return fmt::format(R"([gd_scene format=3]
[sub_resource type="BoxMesh" id="m"]
size = Vector3({0}, {1}, {2})
[sub_resource type="BoxShape3D" id="s"]
size = Vector3({0}, {1}, {2})
[node name="Body" type="StaticBody3D"]
[node name="Mesh" type="MeshInstance3D" parent="."]
mesh = SubResource("m")
[node name="Shape" type="CollisionShape3D" parent="."]
shape = SubResource("s")
)",
                       size.x, size.y, size.z);
}

/// Tiles of 4 m with a crate on each, inside a wall of which one block is missing.
std::string walled_level(int side) {
    std::string text = "[gd_scene format=3]\n";
    for (const char* const name : {"tile", "block", "crate"})
        text += fmt::format("[ext_resource type=\"PackedScene\" path=\"res://{0}.tscn\" id=\"{0}\"]\n", name);
    text +=
        "[node name=\"Level\" type=\"Node3D\"]\n[node name=\"PlayerStart\" type=\"Marker3D\" "
        "parent=\".\"]\nposition = Vector3(6, 0, 6)\n";
    int count = 0;
    const auto place = [&](const char* name, const Vec3& at) {
        text += fmt::format(
            "[node name=\"N{}\" parent=\".\" instance=ExtResource(\"{}\")]\nposition = Vector3({}, {}, {})\n",
            count++, name, at.x, at.y, at.z);
    };
    for (int x = -1; x <= side; ++x) {
        for (int z = -1; z <= side; ++z) {
            if (x >= 0 && z >= 0 && x < side && z < side) {
                place("tile", {4 * x, -0.5, 4 * z});
                place("crate", {4 * x, 0.5, 4 * z});
            } else if (x != 2 || z != -1) {
                place("block", {4 * x, 2.5, 4 * z});
            }
        }
    }
    return text;
}

}  // namespace

bool measure_play() {
    testing::ScratchFolder folder;
    folder.write("project.godot", "");
    folder.write("tile.tscn", solid_box_scene({4, 1, 4}));
    folder.write("block.tscn", solid_box_scene({4, 5, 4}));
    folder.write("crate.tscn", solid_box_scene(Vec3(1)));
    const std::string mark = folder.path("wrong");
    const auto runner = [&](int side, bool plays) -> std::function<void()> {
        const std::string name = fmt::format("{}.tscn", side);
        folder.write(name, walled_level(side));
        CheckSettings settings;
        if (!plays)
            settings.off = {Rule::collider_mismatch, Rule::missing_collider, Rule::spawn, Rule::leak,
                            Rule::z_fighting};
        return [=, path = folder.path(name)] {
            run_in_child([&] {
                const std::vector<Finding> found = check(World(load_scene(path)), settings).findings;
                const auto leaks = std::count_if(found.begin(), found.end(),
                                                 [](const Finding& each) { return each.rule == Rule::leak; });
                if (leaks != (plays ? 1 : 0)) std::ofstream(mark) << "wrong";
            });
        };
    };
    const std::vector<double> seconds =
        race(5, {runner(79, true), runner(79, false), runner(25, true), runner(25, false)});
    const auto print = [&](const char* measure, std::size_t subject, std::size_t plain, double most) {
        print_at_most(
            measure, seconds[subject] / seconds[plain], most,
            fmt::format("{:.0f} ms against {:.0f} ms", seconds[subject] * 1e3, seconds[plain] * 1e3));
    };
    print("a level of 100 m, with the rules of play against without", 2, 3, 2);
    print("a level of 316 m, with the rules of play against without", 0, 1, 2);
    print("ten times the area, with the rules of play", 0, 2, 13);
    return expect(!std::filesystem::exists(mark), "the one leak of a walled level was not found");
}

}  // namespace plumb::bench
