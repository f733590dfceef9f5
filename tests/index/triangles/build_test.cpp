#include <plumb/runtime.hpp>

#include "index/triangles/every_index.hpp"
#include "index/triangles/grid_layout.hpp"

namespace plumb::testing {
namespace {

using mesh_index::CheckedMesh;
using mesh_index::GridCell;
using mesh_index::Link;
using mesh_index::WideTree;

CheckedMesh checked_copy(const TriangleMesh& mesh) {
    return CheckedMesh(std::make_shared<TriangleMesh>(mesh));
}

template <class Action>
bool fails_with(const std::string& words, const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.cause().find(words) != std::string::npos;
    }
    return false;
}

unsigned depth_below(const WideTree& tree, Link link) {
    if (link.kind() != Link::node) return 0;
    unsigned deepest = 0;
    for (const Link child : tree.nodes[link.index()].children)
        deepest = std::max(deepest, depth_below(tree, child));
    return deepest + 1;
}

bool same_bytes(std::span<const std::byte> a, std::span<const std::byte> b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

}  // namespace

TEST_CASE("a mesh that cannot be indexed is refused with its fault") {
    TriangleMesh mesh = floor_mesh(1);
    mesh.triangles[1][2] = 4;
    CHECK(fails_with("triangle 1 names vertex 4", [&] { grid_of(mesh, std::nullopt); }));
    for (const double bad : {std::nan(""), -infinity, 1e200}) {
        mesh = floor_mesh(1);
        mesh.vertices[2].y = bad;
        CHECK(fails_with("vertex 2 is not finite",
                         [&] { TriangleIndex::build(std::make_shared<TriangleMesh>(mesh)); }));
    }
    CHECK(fails_with("no mesh", [] { TriangleIndex::build(nullptr); }));
}

TEST_CASE("a grid past the limit is refused by naming the limit") {
    const TriangleMesh mesh = gridded_cube(1);
    CHECK(fails_with("512^3", [&] { grid_of(mesh, {{512, 513, 512}}); }));
    CHECK(fails_with("512^3", [&] { grid_of(mesh, {{1U << 31U, 1U << 31U, 4}}); }));
    CHECK(fails_with("at least 1", [&] { grid_of(mesh, {{4, 0, 4}}); }));
    CHECK(grid_of(mesh, {{1U << 27U, 1, 1}})->any_hit({{0.5, 2, 0.5}}));
}

TEST_CASE("a grid has the cells asked for, unless the mesh is flat or too small for them") {
    const auto counts = [](const TriangleMesh& mesh, const std::optional<mesh_index::GridCounts>& wanted) {
        return mesh_index::lay_out_grid(checked_copy(mesh), wanted).counts;
    };
    CHECK(counts(blob_mesh(500), IndexOptions().grid_cells) == GridCell(16));
    CHECK(counts(blob_mesh(500), {{3, 1, 70}}) == GridCell(3, 1, 70));
    CHECK(counts(floor_mesh(8), IndexOptions().grid_cells) == GridCell(16, 1, 16));
    CHECK(counts(floor_mesh(8), std::nullopt).x > 8);

    const auto finest = grid_of(gridded_cube(1), {{512, 512, 512}});
    CHECK(finest->memory_bytes() < 13'000);
    CHECK(distance_of(finest->nearest_hit({{0.3, 2, 0.4}})) == 1);
}

TEST_CASE("the BVH is the same on any number of threads, and within its memory target") {
    const CheckedMesh mesh = checked_copy(interior_mesh(140'000));
    set_thread_count(1);
    const WideTree alone = mesh_index::build_wide_tree(mesh);
    set_thread_count(3);
    const WideTree shared = mesh_index::build_wide_tree(mesh);
    set_thread_count(0);
    CHECK(same_bytes(bytes_of(alone.nodes), bytes_of(shared.nodes)));
    CHECK(same_bytes(bytes_of(alone.leaves), bytes_of(shared.leaves)));
    CHECK(bytes_of(alone.nodes).size() + bytes_of(alone.leaves).size() < 60 * std::size_t{mesh.size()});
}

TEST_CASE("triangles that nest ever smaller do not make the BVH too deep") {
    TriangleMesh mesh;
    for (int n = 0; n < 4000; ++n) {
        const double size = std::pow(0.98, n);
        add_triangle(mesh, {size, 0, 0}, {0, size, 0}, {0, 0, size});
    }
    const WideTree tree = mesh_index::build_wide_tree(checked_copy(mesh));
    CHECK(depth_below(tree, tree.root) <= mesh_index::deepest_tree);
    on_every_index(mesh, [](const TriangleIndex& index) {
        CHECK(index.nearest_hit({Vec3(1), Vec3(-1)}).value().triangle == 0);
        CHECK(index.all_hits({Vec3(1), Vec3(-1), 0, 1 - std::pow(0.98, 99.5) / 3}).size() == 100);
    });
}

}  // namespace plumb::testing
