#include <glm/common.hpp>
#include <nlohmann/json.hpp>
#include <plumb/triangle_index.hpp>

#include "bench/process.hpp"
#include "parts.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "support/town.hpp"

namespace plumb::bench {
namespace {

using testing::TownFormat;

constexpr int process_rounds = 3;

struct Race {
    ProcessCost check;
    ProcessCost parse;
};

/// The parse is spared freeing its document, as plumb is spared freeing its world.
Race race_on(const std::string& scene, const std::string& report) {
    Race best;
    for (int round = 0; round < process_rounds; ++round) {
        best.check.keep_best(run_check(scene, report));
        best.parse.keep_best(run_in_child([&] {
            const nlohmann::json document = nlohmann::json::parse(text_of(scene));
            _exit(document.empty() ? 1 : 0);
        }));
    }
    return best;
}

void print_race(const std::string& name, const Race& race) {
    print_at_most(name + ": check / parse", race.check.seconds / race.parse.seconds, 1.5,
                  fmt::format("{:.3f} s against {:.3f} s", race.check.seconds, race.parse.seconds));
}

bool measure_towns(const std::string& name, TownFormat format, const std::string& scene,
                   const std::string& report) {
    bool is_right = true;
    std::vector<double> seconds;
    for (const std::size_t items : {100'000, 1'000'000}) {
        run_in_child([&] {
            std::ofstream file(scene);
            testing::TownWriter(testing::town_scene(items), format, file).write();
        });
        const Race race = race_on(scene, report);
        const std::string title = fmt::format("{}, {} items", name, items);
        print_race(title, race);
        print_at_most(title + ": bytes an item", race.check.peak_bytes / static_cast<double>(items), 1000,
                      "");
        is_right &= reports_errors(report, testing::town_collisions(items) + testing::town_floaters(items));
        seconds.push_back(race.check.seconds);
    }
    print_at_most(name + ": time for ten times the items", seconds[1] / seconds[0], 13, "");
    return is_right;
}

void write_obj(const std::string& path, const TriangleMesh& mesh) {
    std::ofstream file(path);
    for (const Vec3& v : mesh.vertices) file << fmt::format("v {:.6f} {:.6f} {:.6f}\n", v.x, v.y, v.z);
    for (const auto& [a, b, c] : mesh.triangles) file << fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
}

/// Rocks of 528 triangles on rolling ground of 131,072. Each rests within the gap, but for every 100th, which
/// is sunk, and the 50th after it, which floats.
void write_terrain_level(const std::string& scene, std::size_t rocks) {
    const std::filesystem::path folder = std::filesystem::path(scene).parent_path();
    const auto across = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(rocks))));
    const double side = 3.0 * static_cast<double>(across);
    TriangleMesh ground;
    testing::add_sheet(ground, Vec3(0), {side, 0, 0}, {0, 0, side}, 256);
    for (Vec3& vertex : ground.vertices) vertex.y = 4 * std::sin(vertex.x / 31) * std::cos(vertex.z / 23);
    const TriangleMesh rock = testing::blob_mesh(528, Vec3(0), 0.5);
    write_obj(folder / "ground.obj", ground);
    write_obj(folder / "rock.obj", rock);

    const std::unique_ptr<TriangleIndex> index = TriangleIndex::build(std::make_shared<TriangleMesh>(ground));
    testing::Random random(1);
    std::ofstream file(scene);
    file
        << R"({"ground": null, "levels": [{"id": "land", "items": [{"id": "ground", "position": [0, 0, 0], "mesh": "ground.obj", "static": true})";
    for (std::size_t n = 0; n < rocks; ++n) {
        const Vec2 spot =
            glm::round((Vec2(n % across, n / across) * 3.0 + Vec2{random.real(1, 2), random.real(1, 2)}) *
                       1000.0) /
            1000.0;
        const double yaw = std::round(random.real(-3, 3) * 1000) / 1000;
        double y = -infinity;
        for (const Vec3& vertex : rock.vertices) {
            if (vertex.y > -0.3) continue;
            const Vec3 above(spot.x + vertex.x * std::cos(yaw) + vertex.z * std::sin(yaw), 10,
                             spot.y - vertex.x * std::sin(yaw) + vertex.z * std::cos(yaw));
            y = std::max(y, 10 - index->nearest_hit({above}).value_or(TriangleHit{}).distance - vertex.y);
        }
        y += n % 100 == 0 ? -0.2 : n % 100 == 50 ? 0.3 : 0.003;
        file << fmt::format(
            R"(,{}{{"id": "rock_{}", "position": [{}, {:.4f}, {}], "rotation": [0, {}, 0], "mesh": "rock.obj"}})",
            "\n", n, spot.x, y, spot.y, yaw);
    }
    file << "\n]}]}\n";
}

bool measure_terrain(const std::string& scene, const std::string& report) {
    constexpr std::size_t rocks = 100'000;
    run_in_child([&] { write_terrain_level(scene, rocks); });
    const Race race = race_on(scene, report);
    print_race("meshes on terrain, 100000 items", race);
    print_at_most("meshes on terrain: bytes an item", race.check.peak_bytes / rocks, 1000, "");
    return reports_errors(report, rocks / 50);
}

}  // namespace

bool measure_processes() {
    const testing::ScratchFolder folder;
    const std::string scene = folder.path("scene.json");
    const std::string report = folder.path("report.txt");
    ProcessCost home;
    for (int round = 0; round < 50; ++round)
        home.keep_best(run_check(PLUMB_SOURCE_DIR "/scenes/home.json", report));
    print_figure("sample home: whole process, ms", home.seconds * 1000, "");

    bool is_right = measure_towns("town", TownFormat::native, scene, report);
    is_right &= measure_towns("Pascal town", TownFormat::pascal, scene, report);
    return measure_terrain(scene, report) && is_right;
}

}  // namespace plumb::bench
