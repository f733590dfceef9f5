// Measures reading a GLB into a scene, against tinygltf's own load, and as its nodes grow.
// The exit status tells whether the answers were right; a missed target is only printed.

#include <fmt/ranges.h>

#include <cmath>
#include <plumb/files.hpp>

#include "bench/process.hpp"
#include "formats/gltf/tinygltf.hpp"
#include "support/files.hpp"
#include "support/gltf_files.hpp"

namespace plumb::bench {
namespace {

/// Hills of twice `side` squared triangles.
TriangleMesh hilly_sheet(std::uint32_t side) {
    TriangleMesh mesh;
    for (std::uint32_t x = 0; x <= side; ++x) {
        for (std::uint32_t z = 0; z <= side; ++z) {
            const std::uint32_t at = x * (side + 1) + z;
            mesh.vertices.emplace_back(x, std::sin(x / 9.0) * std::cos(z / 7.0), z);
            if (x == side || z == side) continue;
            mesh.triangles.push_back({at, at + 1, at + side + 1});
            mesh.triangles.push_back({at + 1, at + side + 2, at + side + 1});
        }
    }
    return mesh;
}

/// Named, turned nodes in groups of a hundred, which use the meshes in turn. The memory that this takes stays
/// in a process of its own.
void write_level(const std::string& path, int nodes, int meshes, std::uint32_t side) {
    run_in_child([&] {
        testing::GltfDraft draft;
        for (int mesh = 0; mesh < meshes; ++mesh) draft.add_mesh(hilly_sheet(side));
        std::vector<std::size_t> groups;
        std::vector<std::size_t> members;
        for (int n = 0; n < nodes; ++n) {
            members.push_back(draft.nodes.size());
            draft.nodes.push_back(fmt::format(
                R"({{"name": "Rock", "mesh": {}, "translation": [{}, 0, {}], "rotation": [0, {:.7f}, 0, {:.7f}]}})",
                n % meshes, n % 300 * 50, n / 300 * 50, std::sin(n), std::cos(n)));
            if (members.size() < 100 && n + 1 < nodes) continue;
            groups.push_back(draft.nodes.size());
            draft.nodes.push_back(
                fmt::format(R"({{"name": "Group {}", "children": [{}]}})", n / 100, fmt::join(members, ",")));
            members.clear();
        }
        draft.more = fmt::format(R"(, "scenes": [{{"nodes": [{}]}}])", fmt::join(groups, ","));
        std::ofstream(path, std::ios::binary) << draft.glb();
    });
}

/// Runs `load` in a new process, which gets its memory afresh as a command does. It leaves a file at `mark`
/// if it says that the result was wrong.
std::function<void()> in_new_process(const std::string& mark, const std::function<bool()>& load) {
    return [=] {
        run_in_child([&] {
            if (!load()) std::ofstream(mark) << "wrong";
        });
    };
}

bool measure_levels() {
    testing::ScratchFolder folder;
    const std::string mark = folder.path("wrong");
    const auto ours = [&](const std::string& path, std::size_t nodes, std::size_t side) {
        return in_new_process(mark, [=] {
            const Scene scene = load_scene(path);
            return scene.items.size() == nodes &&
                   scene.items.back().mesh->geometry.triangles.size() == 2 * side * side;
        });
    };
    const std::string level = folder.path("level.glb");
    const auto theirs = in_new_process(mark, [&] {
        tinygltf::Model model;
        std::string error;
        std::string warning;
        // As its `LoadBinaryFromFile` does, which the library's copy is built without.
        const std::string bytes = text_of(level);
        return tinygltf::TinyGLTF().LoadBinaryFromMemory(&model, &error, &warning,
                                                         reinterpret_cast<const unsigned char*>(bytes.data()),
                                                         static_cast<unsigned>(bytes.size()));
    });
    const auto detail = [](const std::vector<double>& seconds) {
        return fmt::format("{:.1f} ms against {:.1f} ms", seconds[0] * 1e3, seconds[1] * 1e3);
    };
    for (const auto& [meshes, side] : {std::pair(1, 708U), std::pair(2000, 16U)}) {
        write_level(level, meshes, meshes, side);
        const std::vector<double> seconds = race(15, {ours(level, meshes, side), theirs});
        print_at_most(
            fmt::format("1M triangles in {} mesh{}: against tinygltf", meshes, meshes == 1 ? "" : "es"),
            seconds[0] / seconds[1], 2, detail(seconds));
    }
    const std::string smaller = folder.path("smaller.glb");
    write_level(level, 200'000, 20, 4);
    write_level(smaller, 20'000, 20, 4);
    const std::vector<double> seconds = race(5, {ours(level, 200'000, 4), ours(smaller, 20'000, 4)});
    print_at_most("time for ten times the nodes", seconds[0] / seconds[1], 13, detail(seconds));
    return expect(!std::filesystem::exists(mark), "a level was not read whole");
}

}  // namespace
}  // namespace plumb::bench

int main() try { return plumb::bench::measure_levels() ? 0 : 1; } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
