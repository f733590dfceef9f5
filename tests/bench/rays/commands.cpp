#include "commands.hpp"

#include <cstring>
#include <plumb/files.hpp>
#include <stdexcept>

#include "bench/process.hpp"
#include "embree_scene.hpp"
#include "formats/npy/npy_header.hpp"
#include "support/files.hpp"
#include "support/town.hpp"
#include "workloads.hpp"
#include "world/queries/drawing.hpp"

namespace plumb::bench {
namespace {

constexpr int command_turns = 3;

void write_as_obj(const std::string& path, const std::vector<TriangleMesh>& meshes) {
    std::string text;
    std::size_t first = 1;
    for (const TriangleMesh& mesh : meshes) {
        text += fmt::format("o mesh{}\n", first);
        for (const Vec3& v : mesh.vertices) text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", v.x, v.y, v.z);
        for (const auto& [a, b, c] : mesh.triangles)
            text += fmt::format("f {} {} {}\n", first + a, first + b, first + c);
        first += mesh.vertices.size();
    }
    std::ofstream(path) << text;
}

/// Rolling ground, 100 m across, with 299 rocks of 50 to 2,000 triangles.
std::vector<TriangleMesh> rocky_level() {
    const auto height_at = [](const Vec3& v) { return 2 * std::sin(v.x / 9) * std::cos(v.z / 7); };
    std::vector<TriangleMesh> meshes(1);
    testing::add_sheet(meshes[0], {-50, 0, -50}, {0, 0, 100}, {100, 0, 0}, 100);
    for (Vec3& vertex : meshes[0].vertices) vertex.y = height_at(vertex);
    testing::Random random(3);
    while (meshes.size() < 300) {
        Vec3 centre = random.point(-48, 48);
        const double radius = random.real(0.4, 2.5);
        centre.y = height_at(centre) + radius / 2;
        meshes.push_back(testing::blob_mesh(static_cast<std::size_t>(320 * radius * radius), centre, radius));
    }
    return meshes;
}

TriangleMesh all_surfaces_in(const std::string& path) {
    TriangleMesh all;
    for_each_surface(World(load_scene(path)),
                     [&](const Object& /*object*/, Kind /*kind*/, const TriangleMesh& one) {
                         const auto first = static_cast<std::uint32_t>(all.vertices.size());
                         all.vertices.insert(all.vertices.end(), one.vertices.begin(), one.vertices.end());
                         for (const auto& [a, b, c] : one.triangles)
                             all.triangles.push_back({first + a, first + b, first + c});
                     });
    return all;
}

/// One scene, put to the program and to Embree in turns.
class CommandRace {
public:
    CommandRace(std::string name, std::string scene, const testing::ScratchFolder& folder)
        : name_(std::move(name)),
          scene_(std::move(scene)),
          given_(folder.path("given.npy")),
          answers_(folder.path("answers.npy")),
          stats_(folder.path("stats.txt")),
          mesh_(all_surfaces_in(scene_)),
          embree_(mesh_) {
        embree_.build();
    }

    bool rays(double target) {
        bool right = true;
        for (const Workload& work : workloads_for(name_, mesh_, 500'000)) {
            write_given(work.rays, 6);
            std::vector<std::optional<TriangleHit>> theirs(work.rays.size());
            const auto [ours, embree] = in_turns(
                [&] {
                    return run({"raycast", "--rays"});
                },
                [&] { embree_.nearest_hits(work.rays, theirs); });
            right &= report(work.name + ": raycast / Embree", ours, embree, target, theirs);
        }
        return right;
    }

    /// Embree does not say whether a point is inside, so the figure with a target leaves that out.
    bool points(std::size_t count) {
        const std::vector<Ray> rays = workloads_for(name_, mesh_, count)[0].rays;
        write_given(rays, 3);
        std::vector<std::optional<TriangleHit>> theirs(count);
        const auto [ours, embree] = in_turns(
            [&] {
                return run({"nearest", "--points"}, "hit,object,distance,point");
            },
            [&] { embree_.nearest_points(rays, theirs); });
        const bool right = report(name_ + ": nearest / Embree", ours, embree, 1, theirs);
        print_figure(name_ + ": the same with inside", embree / run({"nearest", "--points"}), "");
        return right;
    }

    void whole_process() {
        const std::vector<Ray> rays = workloads_for(name_, mesh_, 2'000'000)[0].rays;
        write_given(rays, 6);
        std::vector<std::optional<TriangleHit>> theirs(rays.size());
        double ours = infinity;
        double embree = infinity;
        for (int turn = 0; turn < command_turns; ++turn) {
            ours = std::min(ours, seconds_for([&] { run({"raycast", "--rays"}, "object,distance"); }));
            EmbreeScene fresh(mesh_);
            embree = std::min(embree, seconds_for([&] {
                                  fresh.build();
                                  fresh.nearest_hits(rays, theirs);
                              }));
        }
        print_at_most(name_ + ": whole process / Embree's work", ours / embree, 1.5,
                      fmt::format("2 M rays in {:.2f} s, Embree {:.2f}", ours, embree));
    }

private:
    static std::pair<double, double> in_turns(const std::function<double()>& ours,
                                              const std::function<void()>& theirs) {
        std::pair best(infinity, infinity);
        for (int turn = 0; turn < command_turns; ++turn)
            best = {std::min(best.first, ours()), std::min(best.second, seconds_for(theirs))};
        return best;
    }

    void write_given(std::span<const Ray> rays, std::size_t columns) const {
        const std::string header = fmt::format(
            "{{'descr': '=f8', 'fortran_order': False, 'shape': ({}, {})}}\n", rays.size(), columns);
        std::ofstream file(given_, std::ios::binary);
        file << npy_mark << '\1' << '\0' << static_cast<char>(header.size()) << '\0' << header;
        for (const Ray& ray : rays)
            file.write(reinterpret_cast<const char*>(&ray), static_cast<std::streamsize>(8 * columns));
    }

    /// Returns the `querySeconds` of `--stats`.
    double run(const std::array<const char*, 2>& command, const char* fields = nullptr) const {
        run_in_child([&] {
            dup2(open(stats_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
            execl(PLUMB_PROGRAM, "plumb", command[0], scene_.c_str(), command[1], given_.c_str(), "-o",
                  answers_.c_str(), "--threads", "1", "--stats", fields != nullptr ? "--fields" : nullptr,
                  fields, nullptr);
        });
        const std::string stats = text_of(stats_);
        if (stats.find("querySeconds") == std::string::npos) throw std::runtime_error(stats);
        return std::stod(stats.substr(stats.rfind(':') + 1));
    }

    /// Embree works in floats, and has the faces between a wall's pieces, so a few answers in 1,000 may
    /// differ.
    [[nodiscard]] bool report(const std::string& measure, double ours, double embree, double target,
                              const std::vector<std::optional<TriangleHit>>& theirs) const {
        constexpr std::size_t bytes_before_distance = 5;
        const std::string bytes = text_of(answers_);
        const std::size_t start = bytes.find('\n', npy_mark.size() + 4) + 1;
        const std::size_t record = (bytes.size() - start) / theirs.size();
        std::size_t differences = 0;
        for (std::size_t n = 0; n < theirs.size(); ++n) {
            double distance = 0;
            std::memcpy(&distance, &bytes[start + n * record + bytes_before_distance], sizeof distance);
            const std::optional<TriangleHit>& hit = theirs[n];
            differences += (hit ? std::abs(hit->distance - distance) <= 1e-3 : distance == infinity) ? 0 : 1;
        }
        const double millions = double(theirs.size()) / 1e6;
        print_at_least(measure, embree / ours, target,
                       fmt::format("{:.3g} M/s, Embree {:.3g}; {} answers differ", millions / ours,
                                   millions / embree, differences));
        return differences <= theirs.size() / 500;
    }

    std::string name_;
    std::string scene_;
    std::string given_;
    std::string answers_;
    std::string stats_;
    TriangleMesh mesh_;
    EmbreeScene embree_;
};

}  // namespace

bool measure_commands(const std::vector<std::string>& paths) {
    const testing::ScratchFolder folder;
    bool right = true;
    const auto measure = [&](const std::string& name, const std::string& scene, double target,
                             std::size_t points) {
        CommandRace race(name, scene, folder);
        right &= race.rays(target);
        right &= race.points(points);
        if (name == "town") race.whole_process();
    };
    for (const std::string& path : paths) measure(std::filesystem::path(path).stem(), path, 1, 100'000);
    if (!paths.empty()) return right;

    const std::string model = folder.path("model.obj");
    write_as_obj(model, {testing::blob_mesh(1'000'000)});
    measure("blob", model, 1.5, 20'000);
    write_as_obj(model, {testing::interior_mesh(200'000)});
    measure("interior", model, 1.5, 100'000);
    const std::string town = folder.path("town.json");
    std::ofstream file(town);
    testing::TownWriter(testing::town_scene(20'000), testing::TownFormat::native, file).write();
    file.close();
    measure("town", town, 1, 100'000);
    measure("game level", PLUMB_SOURCE_DIR "/scenes/game-level.json", 1, 100'000);
    write_as_obj(model, rocky_level());
    measure("rocks", model, 1, 100'000);
    return right;
}

}  // namespace plumb::bench
