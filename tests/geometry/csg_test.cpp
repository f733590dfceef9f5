#include <doctest/doctest.h>

#include <glm/matrix.hpp>
#include <map>
#include <numbers>
#include <optional>

#include "base/limits.hpp"
#include "geometry/csg/boolean.hpp"
#include "support/files.hpp"
#include "support/shapes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

std::vector<TriangleMesh> surface_of_tree(const std::vector<CsgNode>& nodes,
                                          CsgJoints joints = CsgJoints::open) {
    return csg_surface(nodes, joints, [](const std::vector<Bounds>& boxes) -> BoxSearch {
        return [count = boxes.size()](const Bounds&, std::vector<std::uint32_t>& found) {
            for (std::uint32_t at = 0; at < count; ++at) found.push_back(at);
        };
    });
}

/// The sum of solid angles (Van Oosterom and Strackee), in whole spheres.
double solid_angle_winding(const TriangleMesh& mesh, const Vec3& point) {
    double sum = 0;
    for (const auto& triangle : mesh.triangles) {
        const auto ray = [&](std::size_t k) { return glm::normalize(mesh.vertices[triangle[k]] - point); };
        const Vec3 a = ray(0), b = ray(1), c = ray(2);
        sum +=
            std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
    return sum / (2 * std::numbers::pi);
}

/// The first adding brush whose volume is left at the point, if the solid has it.
std::optional<std::size_t> owner_by_brute_force(const std::vector<CsgNode>& nodes, const Vec3& point,
                                                std::size_t node = 0) {
    std::optional<std::size_t> owner;
    if (solid_angle_winding(nodes[node].brush, point) > 0.5) owner = node;
    for (std::size_t child = node + 1; child < nodes.size(); ++child) {
        if (nodes[child].parent != node) continue;
        const std::optional<std::size_t> other = owner_by_brute_force(nodes, point, child);
        const CsgOperation operation = nodes[child].operation;
        if (operation == CsgOperation::unite && !owner) owner = other;
        if (operation == (other ? CsgOperation::subtract : CsgOperation::intersect)) owner.reset();
    }
    return owner;
}

enum class CsgLayout : std::uint8_t { on_a_grid, on_a_noisy_grid, anyhow };

std::vector<CsgNode> seeded_csg_tree(Random& random, CsgLayout layout, int count) {
    const Mat3 common = random.chance(0.3) ? Mat3(1) : euler_rotation(random.point(-3, 3));
    const auto cell = [&](int low, int high) {
        return Vec3{random.whole(low, high), random.whole(low, high), random.whole(low, high)};
    };
    std::vector<CsgNode> nodes;
    std::vector<std::uint32_t> path{0};
    for (int at = 0; at < count; ++at) {
        CsgNode node;
        while (path.size() > 1 && random.chance(0.75)) path.pop_back();
        node.parent = path.back();
        if (at > 0) path.push_back(static_cast<std::uint32_t>(at));
        if (random.chance(0.35)) node.operation = CsgOperation::subtract;
        if (random.chance(0.6 / count)) node.operation = CsgOperation::intersect;
        const int kind = random.whole(0, 9);
        if (kind < 7) node.brush = boxes_mesh({{Vec3(0), cell(1, 3)}});
        if (kind == 7) node.brush = lathe({{0, 0}, {1, 0}, {random.whole(0, 1), 2}, {0, 2}}, 8);
        if (kind == 8) node.brush = lathe({{1, 0}, {2, 0}, {2, 1}, {1, 2}, {1, 0}}, 6);
        if (solid_angle_winding(node.brush, kind == 8 ? Vec3(1.3, 0.5, 0) : Vec3(0.1)) < -0.5) {
            for (auto& triangle : node.brush.triangles) std::swap(triangle[0], triangle[1]);
        }
        Frame frame{common * cell(-2, 1), common};
        if (layout == CsgLayout::anyhow)
            frame = {random.point(-1.5, 1.5), euler_rotation(random.point(-3, 3))};
        if (layout == CsgLayout::on_a_noisy_grid)
            frame = {frame.origin + random.point(-1e-6, 1e-6),
                     frame.axes * euler_rotation(random.point(-5e-7, 5e-7))};
        for (Vec3& vertex : node.brush.vertices) vertex = frame.point(vertex);
        nodes.push_back(std::move(node));
    }
    return nodes;
}

/// Edges that no other triangle runs the other way.
int unmatched_edges_in(const TriangleMesh& mesh) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
    for (const auto& triangle : mesh.triangles) {
        for (std::size_t k = 0; k < 3; ++k)
            balance[std::minmax(triangle[k], triangle[(k + 1) % 3])] +=
                triangle[k] < triangle[(k + 1) % 3] ? 1 : -1;
    }
    return static_cast<int>(
        std::count_if(balance.begin(), balance.end(), [](const auto& edge) { return edge.second != 0; }));
}

}  // namespace

TEST_CASE(
    "a CSG tree's parts surround what a point-in-solid brute force finds, and each face has its owner behind "
    "it") {
    int inside = 0;
    int faces = 0;
    int wrong_faces = 0;
    for (int trial = 0; trial < 150 / thinning; ++trial) {
        CAPTURE(trial);
        Random random(trial);
        const std::vector<CsgNode> nodes =
            seeded_csg_tree(random, static_cast<CsgLayout>(trial % 3), trial % 10 == 0 ? 30 : 8);
        const std::vector<TriangleMesh> parts = surface_of_tree(nodes);
        // A face that is missing or doubled shows as a fraction, from anywhere.
        for (int sample = 0; sample < 40; ++sample) {
            const Vec3 point = random.point(-3, 3);
            double winding = 0;
            for (const TriangleMesh& part : parts) winding += solid_angle_winding(part, point);
            const int wanted = owner_by_brute_force(nodes, point) ? 1 : 0;
            inside += wanted;
            REQUIRE(std::abs(winding - wanted) < 2e-3);
        }
        for (std::size_t node = 0; node < parts.size(); ++node) {
            for (const auto& [a, b, c] : parts[node].triangles) {
                if (!random.chance(0.15)) continue;
                const std::vector<Vec3>& at = parts[node].vertices;
                const Vec3 normal = glm::cross(at[b] - at[a], at[c] - at[a]);
                if (glm::length(normal) < 0.01) continue;
                const Vec3 point = at[a] * 0.31 + at[b] * 0.42 + at[c] * 0.27;
                const Vec3 step = glm::normalize(normal) * 5e-5;
                ++faces;
                if (owner_by_brute_force(nodes, point - step) != node ||
                    owner_by_brute_force(nodes, point + step))
                    ++wrong_faces;
            }
        }
        REQUIRE(wrong_faces == 0);
    }
    CHECK(inside > 400 / thinning);
    CHECK(faces > 2000 / thinning);
}

TEST_CASE("with closed joints, each part of a CSG tree surrounds just what its node owns") {
    for (int trial = 0; trial < 90 / thinning; ++trial) {
        CAPTURE(trial);
        Random random(trial);
        const std::vector<CsgNode> nodes = seeded_csg_tree(random, static_cast<CsgLayout>(trial % 3), 10);
        const std::vector<TriangleMesh> parts = surface_of_tree(nodes, CsgJoints::closed);
        for (int sample = 0; sample < 30; ++sample) {
            const Vec3 point = random.point(-3, 3);
            const std::optional<std::size_t> owner = owner_by_brute_force(nodes, point);
            for (std::size_t node = 0; node < parts.size(); ++node)
                REQUIRE(std::abs(solid_angle_winding(parts[node], point) - (owner == node ? 1 : 0)) < 2e-3);
        }
    }
}

TEST_CASE("a brush that is only cut stays closed, with no T-junction") {
    for (int trial = 0; trial < 120 / thinning; ++trial) {
        CAPTURE(trial);
        Random random(trial);
        std::vector<CsgNode> nodes = seeded_csg_tree(random, static_cast<CsgLayout>(trial % 3), 7);
        for (CsgNode& node : nodes) {
            node.parent = 0;
            node.operation = CsgOperation::subtract;
        }
        CHECK(unmatched_edges_in(surface_of_tree(nodes)[0]) == 0);
    }
}

TEST_CASE("a slab with hundreds of holes has hardly a corner but theirs and its own") {
    std::vector<CsgNode> nodes{{boxes_mesh({{Vec3(0), {41, 1, 41}}})}};
    for (int x = 1; x < 41; x += 2) {
        for (int z = 1; z < 21; z += 2)
            nodes.push_back({boxes_mesh({{{x, 0, 2 * z + x % 3 * 0.25}, {x + 1, 1, 2 * z + 1}}}), 0,
                             CsgOperation::subtract});
    }
    const TriangleMesh slab = surface_of_tree(nodes)[0];
    CHECK(unmatched_edges_in(slab) == 0);
    CHECK(slab.vertices.size() >= 8 * nodes.size());
    CHECK(slab.vertices.size() <= 8 * nodes.size() * 105 / 100);
}

TEST_CASE("faces that are each flush with the next give one face, though the outer two are not flush") {
    std::vector<CsgNode> nodes;
    for (const double top : {1.0, 1.00001, 1.00002}) nodes.push_back({boxes_mesh({{Vec3(0), {1, top, 1}}})});
    const std::vector<TriangleMesh> parts = surface_of_tree(nodes);
    CHECK(parts[0].triangles.size() == 12);
    CHECK(parts[1].triangles.size() + parts[2].triangles.size() == 0);
}

TEST_CASE("the work on a CSG tree is refused past its limit") {
    const auto no_index = [](const std::vector<Bounds>&) { return BoxSearch(); };
    CsgContext context(1e-5, no_index);
    context.spend(limits::csg_steps);
    CHECK(error_from([&] { context.spend(1); }).find("the limit of 1000000000 steps") != std::string::npos);
}
