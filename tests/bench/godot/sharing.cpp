#include "bench/godot/sharing.hpp"

#include <numbers>

#include "bench/process.hpp"
#include "support/files.hpp"
#include "support/gltf_files.hpp"

namespace plumb::bench {
namespace {

/// A GLB of a closed, bumpy column of about 1 by 2 m, which stands on its origin.
std::string column_model(std::uint32_t sides, std::uint32_t rings) {
    TriangleMesh mesh{{{0, 0, 0}, {0, 2, 0}}};
    const auto at = [&](std::uint32_t ring, std::uint32_t side) { return 2 + ring * sides + side % sides; };
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            const double radius = 0.5 + 0.05 * std::sin(5 * angle + 9.0 * ring / rings);
            mesh.vertices.emplace_back(radius * std::sin(angle), 2.0 * ring / rings,
                                       radius * std::cos(angle));
            if (ring == 0) mesh.triangles.push_back({0, at(ring, side + 1), at(ring, side)});
            if (ring == rings) mesh.triangles.push_back({1, at(ring, side), at(ring, side + 1)});
            if (ring == rings) continue;
            mesh.triangles.push_back({at(ring, side), at(ring, side + 1), at(ring + 1, side + 1)});
            mesh.triangles.push_back({at(ring, side), at(ring + 1, side + 1), at(ring + 1, side)});
        }
    }
    testing::GltfDraft draft{{R"({"name": "Column", "mesh": 0})"}};
    draft.add_mesh(mesh);
    return draft.glb();
}

std::string scene_using(const std::vector<std::string>& files) {
    std::string text = "[gd_scene format=3]\n";
    for (const std::string& file : files)
        text += fmt::format("[ext_resource type=\"PackedScene\" path=\"res://{0}\" id=\"{0}\"]\n", file);
    return text + "[node name=\"Root\" type=\"Node3D\"]\n";
}

std::string level_using(const std::vector<std::string>& files) {
    return scene_using(files) +
           "[node name=\"Floor\" type=\"CSGBox3D\" parent=\".\"]\nposition = Vector3(0, -1, 0)\nsize = "
           "Vector3(900, 2, 900)\n";
}

std::string placed_instance(const std::string& name, const std::string& file, const Vec3& at) {
    return fmt::format(
        "[node name=\"{}\" parent=\".\" instance=ExtResource(\"{}\")]\nposition = Vector3({}, {}, {})\n",
        name, file, at.x, at.y, at.z);
}

/// In rows of 50 along X, `step` apart.
std::string instances_in_rows(const std::string& file, int count, double step, double z = 0) {
    std::string text;
    for (int n = 0; n < count; ++n) {
        const std::div_t place = std::div(n, 50);
        text += placed_instance(fmt::format("{}{}", file.substr(0, file.find('.')), n), file,
                                {place.rem * step, 0, z + place.quot * step});
    }
    return text;
}

class SharingRace {
public:
    SharingRace() { folder.write("project.godot", ""); }

    /// Prints the processor time for `subject` over that for `plain`. Neither has a fault.
    void run(const std::string& measure, const std::string& subject, const std::string& plain, double most) {
        std::array<ProcessCost, 2> costs;
        for (int turn = 0; turn < 3; ++turn) {
            for (const std::size_t which : {0, 1}) {
                costs[which].keep_best(
                    run_check(folder.path(which == 0 ? subject : plain), folder.path("report")));
                const std::string report = text_of(folder.path("report"));
                is_right &= expect(('\n' + report).find("\n0 errors, 0 warnings in") != std::string::npos,
                                   measure + ": " + report.substr(0, 300));
            }
        }
        print_at_most(measure, costs[0].processor_seconds / costs[1].processor_seconds, most,
                      fmt::format("{:.0f} ms and {:.0f} MB against {:.0f} ms and {:.0f} MB",
                                  costs[0].processor_seconds * 1e3, costs[0].peak_bytes / 1e6,
                                  costs[1].processor_seconds * 1e3, costs[1].peak_bytes / 1e6));
    }

    testing::ScratchFolder folder;
    bool is_right = true;
};

void write_shared_scenes(testing::ScratchFolder& folder) {
    const std::vector<std::string> models{"a.glb", "b.glb", "c.glb", "d.glb"};
    std::string level = level_using(models);
    for (std::size_t n = 0; n < models.size(); ++n) {
        folder.write(models[n], column_model(250, 200 + static_cast<std::uint32_t>(n)));
        level += instances_in_rows(models[n], 5, 3, 3.0 * static_cast<double>(n));
    }
    for (int n = 0; n < 20; ++n) folder.write(fmt::format("many/{}.tscn", n), level);
    for (int n = 0; n < 2; ++n) folder.write(fmt::format("few/{}.tscn", n), level);

    folder.write("tree.glb", column_model(50, 50));
    const std::string trees = instances_in_rows("tree.glb", 3000, 3);
    folder.write("trees.tscn", level_using({"tree.glb"}) + trees);
    folder.write("forest.tscn", scene_using({"tree.glb"}) + trees);
    folder.write("instanced.tscn",
                 level_using({"forest.tscn"}) + placed_instance("Forest", "forest.tscn", Vec3(0)));

    // Each copy has another column hidden, so no two are alike.
    folder.write("house.tscn", scene_using({"tree.glb"}) + instances_in_rows("tree.glb", 50, 1.5));
    std::string houses = level_using({"house.tscn"});
    std::string overridden = houses;
    for (int n = 0; n < 20; ++n) {
        const std::string house = placed_instance(fmt::format("House{}", n), "house.tscn", {0, 0, 10 * n});
        houses += house;
        overridden +=
            house + fmt::format("[node name=\"tree{0}\" parent=\"House{0}\"]\nvisible = false\n", n);
    }
    folder.write("houses.tscn", houses);
    folder.write("overridden.tscn", overridden);
}

}  // namespace

bool measure_sharing() {
    SharingRace race;
    // In a process of its own, so that this one stays small.
    run_in_child([&] { write_shared_scenes(race.folder); });
    race.run("ten times the levels over four heavy models", "many", "few", 3);
    race.run("3,000 trees instanced once, against in place", "instanced.tscn", "trees.tscn", 2);
    race.run("an override in each of 20 houses, against none", "overridden.tscn", "houses.tscn", 2);
    return race.is_right;
}

}  // namespace plumb::bench
