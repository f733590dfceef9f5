// Measures the commands, and the triangle indexes alone, against Embree on the same meshes and rays.
// Arguments pick parts to run; `commands` may be followed by scene files to take the place of ours.
// The exit status tells whether the answers were right; a missed speed target is only printed.

#include <fmt/format.h>

#include <functional>
#include <plumb/runtime.hpp>
#include <set>
#include <string>

#include "base/parallel.hpp"
#include "bench/measure.hpp"
#include "commands.hpp"
#include "embree_scene.hpp"
#include "geometry/bounds.hpp"
#include "index/triangles/simd_paths.hpp"
#include "workloads.hpp"

namespace plumb::bench {
namespace {

using Hits = std::vector<std::optional<TriangleHit>>;
using Mesh = std::shared_ptr<const TriangleMesh>;

constexpr std::size_t ray_count = 500'000;
constexpr std::size_t rays_per_batch = 4096;
constexpr int rounds = 7;

Mesh with_float_vertices(TriangleMesh mesh) {
    for (Vec3& vertex : mesh.vertices) vertex = as_float_values(vertex);
    return std::make_shared<TriangleMesh>(std::move(mesh));
}

void cast_in_batches(const TriangleIndex& index, std::span<const Ray> rays, Hits& hits) {
    parallel_for(rays.size(), rays_per_batch, [&](std::size_t begin, std::size_t end) {
        index.nearest_hits(rays.subspan(begin, end - begin), std::span(hits).subspan(begin, end - begin));
    });
}

std::size_t count_differences(const Hits& a, const Hits& b, double within) {
    std::size_t count = 0;
    for (std::size_t n = 0; n < std::min(a.size(), b.size()); ++n) {
        const bool same = a[n] && b[n] ? std::abs(a[n]->distance - b[n]->distance) <= within : !a[n] && !b[n];
        count += same ? 0 : 1;
    }
    return count;
}

void measure_build(const std::string& name, const Mesh& mesh) {
    double ours = infinity;
    double on_two = infinity;
    double theirs = infinity;
    std::size_t bytes = 0;
    const auto build_on = [&](unsigned threads) {
        set_thread_count(threads);
        std::unique_ptr<TriangleIndex> index;
        const double seconds = seconds_for([&] { index = TriangleIndex::build(mesh); });
        bytes = index->memory_bytes();
        return seconds;
    };
    for (int turn = 0; turn < 3; ++turn) {
        on_two = std::min(on_two, build_on(2));
        ours = std::min(ours, build_on(1));
        EmbreeScene embree(*mesh);
        theirs = std::min(theirs, seconds_for([&] { embree.build(); }));
    }
    print_at_most(name + ": build time / Embree's", ours / theirs, 1.5,
                  fmt::format("{:.0f} ms, on two threads {:.0f}, Embree {:.0f}", ours * 1e3, on_two * 1e3,
                              theirs * 1e3));
    bytes += std::span(mesh->vertices).size_bytes() + std::span(mesh->triangles).size_bytes();
    print_at_most(name + ": bytes a triangle, with the mesh", double(bytes) / double(mesh->triangles.size()),
                  120, fmt::format("{} triangles", mesh->triangles.size()));
}

/// Embree works in floats, so a ray in a hundred thousand may graze an edge differently.
bool measure_rays(const TriangleIndex& index, const EmbreeScene& embree, const Workload& work) {
    Hits batch(ray_count);
    Hits single(ray_count);
    Hits theirs(ray_count);
    const auto one_by_one = [&] {
        for (std::size_t n = 0; n < ray_count; ++n) single[n] = index.nearest_hit(work.rays[n]);
    };
    const auto times = race(rounds, {[&] { cast_in_batches(index, work.rays, batch); }, one_by_one,
                                     [&] { embree.nearest_hits(work.rays, theirs); }});
    const std::size_t differences = count_differences(batch, theirs, 1e-3);
    const double millions = ray_count / 1e6;
    print_at_least(work.name + ": index alone / Embree", times[2] / times[0], 1,
                   fmt::format("{:.2f} M/s, singly {:.2f}, Embree {:.2f}; {} answers differ",
                               millions / times[0], millions / times[1], millions / times[2], differences));
    return differences <= ray_count / 100'000 && count_differences(batch, single, 0) == 0;
}

bool measure_threads(const TriangleIndex& index, const Workload& work) {
    std::array hits{Hits(ray_count), Hits(ray_count)};
    const auto on_threads = [&](unsigned count) {
        return [&, count] {
            set_thread_count(count);
            cast_in_batches(index, work.rays, hits[count - 1]);
        };
    };
    // A round lasts hundredths of a second, and it takes many to outlast a busy spell of the second core.
    const auto times = race(5 * rounds, {on_threads(1), on_threads(2)});
    set_thread_count(1);
    print_at_least(work.name + ": two threads / one", times[0] / times[1], 1.7,
                   fmt::format("{:.2f} M/s", ray_count / 1e6 / times[1]));
    return count_differences(hits[0], hits[1], 0) == 0;
}

/// `all_hits` never stops early, so its first hit stands for a grid that walks every cell on the ray.
bool measure_grids(const Mesh& mesh, const TriangleIndex& bvh, const Workload& work) {
    const auto automatic = TriangleIndex::build(mesh, {IndexKind::grid, std::nullopt});
    const auto coarse = TriangleIndex::build(mesh, {IndexKind::grid});
    const auto rays = std::span(work.rays).first(20'000);
    Hits stopped(rays.size());
    Hits walked(rays.size());
    const auto walk_every_cell = [&] {
        for (std::size_t n = 0; n < rays.size(); ++n) {
            const std::vector<TriangleHit> all = coarse->all_hits(rays[n]);
            walked[n] = all.empty() ? std::nullopt : std::optional(all.front());
        }
    };
    const auto times = race(2, {[&] { automatic->nearest_hits(rays, stopped); }, walk_every_cell});
    const double millions = double(rays.size()) / 1e6;
    print_at_least(work.name + ": auto grid / full 16^3 walk", times[1] / times[0], 5,
                   fmt::format("{:.2f} M/s, 16^3 {:.3f}", millions / times[0], millions / times[1]));
    Hits wanted(rays.size());
    bvh.nearest_hits(rays, wanted);
    return count_differences(stopped, wanted, 0) + count_differences(walked, wanted, 0) == 0;
}

bool measure_escapes(const Mesh& closed) {
    testing::Random random(2);
    std::vector<Ray> rays;
    for (const Vec3& vertex : closed->vertices) {
        const Vec3 origin = as_float_values(random.point(-4, 4));
        rays.push_back({origin, vertex - origin});
    }
    const auto escapes = [&](const auto& engine) {
        Hits hits(rays.size());
        engine.nearest_hits(rays, hits);
        return std::count(hits.begin(), hits.end(), std::nullopt);
    };
    EmbreeScene embree(*closed);
    embree.build();
    const auto ours = escapes(*TriangleIndex::build(closed)) +
                      escapes(*TriangleIndex::build(closed, {IndexKind::grid, std::nullopt}));
    print_at_most("rays aimed at vertices that escape", double(ours), 0,
                  fmt::format("of {} on each index; Embree {}", rays.size(), escapes(embree)));
    return ours == 0;
}

class Choice {
public:
    explicit Choice(std::set<std::string> words) : words_(std::move(words)) {}

    /// The words of `group` that were given, or all of them if none was.
    std::set<std::string> of(const std::set<std::string>& group) {
        std::set<std::string> chosen;
        for (const std::string& word : group) {
            if (words_.erase(word) != 0) chosen.insert(word);
        }
        return chosen.empty() ? group : chosen;
    }
    [[nodiscard]] std::vector<std::string> others() const { return {words_.begin(), words_.end()}; }

private:
    std::set<std::string> words_;
};

bool measure_mesh(const std::string& name, const std::set<std::string>& parts) {
    const bool blob = name == "blob";
    const Mesh mesh =
        with_float_vertices(blob ? testing::blob_mesh(1'000'000) : testing::interior_mesh(200'000));
    const auto index = TriangleIndex::build(mesh);
    const std::vector<Workload> workloads = workloads_for(name, *mesh, ray_count);
    bool right = true;
    if (parts.contains("build")) measure_build(name, mesh);
    if (parts.contains("rays")) {
        EmbreeScene embree(*mesh);
        embree.build();
        for (const Workload& work : workloads) right &= measure_rays(*index, embree, work);
    }
    for (const Workload& work : workloads) {
        if (parts.contains("threads")) right &= measure_threads(*index, work);
        if (parts.contains("grids")) right &= measure_grids(mesh, *index, work);
    }
    if (blob && parts.contains("escapes")) right &= measure_escapes(mesh);
    return right;
}

int run(Choice choice) {
    const auto meshes = choice.of({"blob", "interior"});
    const auto parts = choice.of({"build", "rays", "threads", "grids", "escapes", "commands"});
    const bool only_commands = parts == std::set<std::string>{"commands"};
    if (!only_commands && !choice.others().empty()) {
        fmt::print(stderr,
                   "usage: bench_rays [blob] [interior] [build] [rays] [threads] [grids] [escapes]\n"
                   "       bench_rays commands [SCENE...]\n");
        return 2;
    }
    set_thread_count(1);
    fmt::print("plumb on {} against Embree {}, robust\n", mesh_index::simd_paths().front().name,
               RTC_VERSION_STRING);
    bool right = !parts.contains("commands") || measure_commands(choice.others());
    for (const std::string& name : meshes) right &= only_commands || measure_mesh(name, parts);
    if (!right) fmt::print(stderr, "The answers do not agree.\n");
    return right ? 0 : 1;
}

}  // namespace
}  // namespace plumb::bench

int main(int count, char** arguments) {
    try {
        return plumb::bench::run(plumb::bench::Choice({arguments + 1, arguments + count}));
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
