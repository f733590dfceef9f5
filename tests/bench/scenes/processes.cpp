#include <nlohmann/json.hpp>
#include <plumb/files.hpp>

#include "bench/process.hpp"
#include "parts.hpp"
#include "support/files.hpp"
#include "support/town.hpp"
#include "terrain_level.hpp"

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

void write_terrain_level(const std::string& path, std::size_t rocks) {
    Scene scene = terrain_level(rocks);
    const auto saved = [&](const Item& item, const char* name) {
        const std::string file = std::filesystem::path(path).parent_path() / name;
        write_obj(file, item.mesh->geometry);
        return std::make_shared<const Mesh>(Mesh{.path = file});
    };
    const std::array meshes{saved(scene.items[0], "ground.obj"), saved(scene.items[1], "rock.obj")};
    for (Item& item : scene.items) item.mesh = meshes[item.is_static ? 0 : 1];
    save_scene(scene, path);
}

bool measure_terrain(const std::string& scene, const std::string& report) {
    constexpr std::size_t rocks = 100'000;
    run_in_child([&] { write_terrain_level(scene, rocks); });
    ProcessCost cost;
    for (int round = 0; round < process_rounds; ++round) cost.keep_best(run_check(scene, report));
    print_figure("meshes on terrain, 100000 items: whole process, s", cost.seconds, "");
    print_at_most("meshes on terrain: bytes an item", cost.peak_bytes / rocks, 1000, "");
    return reports_errors(report, rocks / 50);
}

}  // namespace

bool measure_game_profile() {
    const testing::ScratchFolder folder;
    const std::string scene = folder.path("scene.json");
    const std::string report = folder.path("report.txt");
    bool is_right = true;
    const auto seconds_under = [&](const char* profile) {
        std::ofstream(folder.path("plumb.json")) << fmt::format(R"({{"profile": "{}"}})", profile);
        ProcessCost cost;
        for (int round = 0; round < process_rounds; ++round) cost.keep_best(run_check(scene, report));
        return cost.seconds;
    };
    // Under the game profile, the rocks that hover are one fault.
    const auto seconds_for_props = [&](std::size_t rocks) {
        run_in_child([&] { write_terrain_level(scene, rocks); });
        const double seconds = seconds_under("game");
        const std::string text = text_of(report);
        is_right &=
            expect(text.find(fmt::format("(also in {} more places)", rocks / 100 - 1)) != std::string::npos &&
                       text.find("\n0 errors, 1 warning in") != std::string::npos,
                   "the report does not have exactly the rocks that hover");
        return seconds;
    };
    const double few = seconds_for_props(10'000);
    const double many = seconds_for_props(100'000);
    const double strict = seconds_under("strict");
    is_right &= reports_errors(report, 2000);
    print_at_most("game profile, 100000 props: time / strict", many / strict, 2,
                  fmt::format("{:.3f} s against {:.3f} s", many, strict));
    print_at_most("game profile: time for ten times the props", many / few, 13, "");
    return is_right;
}

bool measure_fix() {
    constexpr std::size_t items = 100'000;
    const testing::ScratchFolder folder;
    const std::string scene = folder.path("scene.json");
    const std::string report = folder.path("report.txt");
    ProcessCost check;
    ProcessCost fix;
    for (int round = 0; round < process_rounds; ++round) {
        run_in_child([&] {
            std::ofstream file(scene);
            testing::TownWriter(testing::town_scene(items), TownFormat::native, file).write();
        });
        check.keep_best(run_check(scene, report));
        fix.keep_best(run_check(scene, report, "fix"));
    }
    print_at_most("town, 100000 items: fix / check", fix.seconds / check.seconds, 3,
                  fmt::format("{:.3f} s against {:.3f} s", fix.seconds, check.seconds));
    const std::string told = text_of(report);
    std::size_t lowered = 0;
    for (std::size_t at = 0; (at = told.find("fixed[floating]", at + 1)) != std::string::npos;) ++lowered;
    return expect(lowered == testing::town_floaters(items), "not every floating item was set down");
}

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
