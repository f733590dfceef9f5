#include "index/triangles/every_index.hpp"

namespace plumb::testing {
namespace {

using mesh_index::CheckedMesh;

/// Möller and Trumbore's test, which shares nothing with ours. It is unsure near edges, where random rays
/// do not go.
std::optional<double> textbook_distance(const mesh_index::Corners& corners, const Ray& ray) {
    const Vec3 first = corners[1] - corners[0];
    const Vec3 second = corners[2] - corners[0];
    const Vec3 offset = ray.origin - corners[0];
    const double volume = glm::dot(first, glm::cross(ray.direction, second));
    const double u = glm::dot(offset, glm::cross(ray.direction, second)) / volume;
    const double v = glm::dot(ray.direction, glm::cross(offset, first)) / volume;
    const double distance = glm::dot(second, glm::cross(offset, first)) / volume;
    if (u >= 0 && v >= 0 && u + v <= 1 && distance >= ray.min_distance && distance <= ray.max_distance)
        return distance;
    return std::nullopt;
}

std::vector<TriangleHit> textbook_hits(const CheckedMesh& mesh, const Ray& ray) {
    std::vector<TriangleHit> hits;
    for (std::uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
        if (const auto distance = textbook_distance(mesh.corners(triangle), ray))
            hits.push_back({*distance, triangle});
    }
    std::sort(hits.begin(), hits.end(), [](const auto& a, const auto& b) { return a.distance < b.distance; });
    return hits;
}

/// Puts every triangle to the shared test.
class NoIndex final : public mesh_index::CandidateIndex {
public:
    using CandidateIndex::CandidateIndex;
    [[nodiscard]] std::size_t memory_bytes() const override { return 0; }

private:
    void offer_along(mesh_index::HitSearch& search, mesh_index::Until /*until*/) const override {
        for (std::uint32_t triangle = 0; triangle < mesh().size(); ++triangle) search.offer(triangle);
    }
    [[nodiscard]] std::vector<std::uint32_t> candidates_in(const Bounds& /*box*/) const override {
        return {};
    }
};

/// From inside and outside, with directions of many lengths, some along an axis and some with limits.
std::vector<Ray> random_rays(const CheckedMesh& mesh, std::size_t count) {
    Random random(11);
    const double size = largest(size_of(mesh.bounds()));
    std::vector<Ray> rays(count);
    for (Ray& ray : rays) {
        const double pace = std::pow(10, random.real(-3, 3));
        ray.origin = random_point_in(random, grown(mesh.bounds(), random.chance(0.7) ? 0 : size / 4));
        ray.direction = random_direction(random) * pace;
        while (random.chance(0.3) && smallest(glm::abs(ray.direction)) > 0) {
            ray.direction[random.whole(0, 1)] = random.chance(0.5) ? 0.0 : -0.0;
            if (random.chance(0.5)) ray.direction.z = -0.0;
        }
        if (random.chance(0.2)) ray.min_distance = random.real(-0.3, 0.3) * size / pace;
        if (random.chance(0.2)) ray.max_distance = random.real(0, 0.6) * size / pace;
    }
    return rays;
}

/// Rays that end or start at corners, on edges and on faces, or lie in a face, from near and very far.
std::vector<Ray> awkward_rays(const CheckedMesh& mesh, std::size_t count) {
    Random random(12);
    const double size = largest(size_of(mesh.bounds()));
    std::vector<Ray> rays(count);
    for (Ray& ray : rays) {
        const auto [a, b, c] = mesh.corners(static_cast<std::uint32_t>(random.bits() % mesh.size()));
        const Vec3 target = a + (b - a) * (0.25 * random.whole(0, 2)) + (c - a) * (0.25 * random.whole(0, 2));
        Vec3 along_axis(0);
        along_axis[random.whole(0, 2)] = random.chance(0.5) ? size : -size;
        const std::array ways{random_direction(random) * size, along_axis, b - a, (b - a) + (c - a) * 0.3};
        const std::array backs{0.0, 0.0, 0.01, 1.0, 1e3, 1e7, 1e12};
        const double back = backs[random.whole(0, 6)];
        ray.direction = ways[random.whole(0, 3)];
        ray.origin = target - ray.direction * back;
        if (random.chance(0.2)) ray.max_distance = back;
        if (random.chance(0.2)) ray.min_distance = back;
    }
    return rays;
}

bool same_hits(const std::vector<TriangleHit>& a, const std::vector<TriangleHit>& b, double within = 0) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](const auto& one, const auto& other) {
        return one.triangle == other.triangle && std::abs(one.distance - other.distance) <= within;
    });
}

std::vector<TriangleHit> listed(const std::optional<TriangleHit>& hit) {
    return hit ? std::vector{*hit} : std::vector<TriangleHit>();
}

void check_against_textbook(const CheckedMesh& mesh) {
    const NoIndex plain(mesh);
    std::size_t crossings = 0;
    for (const Ray& ray : random_rays(mesh, 300)) {
        const double within = 1e-9 * largest(size_of(mesh.bounds())) / glm::length(ray.direction);
        const std::vector<TriangleHit> wanted = textbook_hits(mesh, ray);
        REQUIRE(same_hits(plain.all_hits(ray), wanted, within));
        REQUIRE(same_hits(listed(plain.nearest_hit(ray)), {wanted.begin(), wanted.begin() + !wanted.empty()},
                          within));
        crossings += wanted.size();
    }
    CHECK(crossings > 30);
}

void check_indexes_agree(const CheckedMesh& mesh, const std::vector<Ray>& rays) {
    const NoIndex plain(mesh);
    const auto nearest = cast_batch(plain, rays);
    std::vector<std::vector<TriangleHit>> all(rays.size());
    for (std::size_t n = 0; n < rays.size(); ++n) all[n] = plain.all_hits(rays[n]);
    on_every_index(mesh.data(), [&](const TriangleIndex& index) {
        const auto batch = cast_batch(index, rays);
        for (std::size_t n = 0; n < rays.size(); ++n) {
            CAPTURE(n);
            REQUIRE(same_hits(listed(batch[n]), listed(nearest[n])));
            REQUIRE(same_hits(listed(index.nearest_hit(rays[n])), listed(nearest[n])));
            REQUIRE(index.any_hit(rays[n]) == nearest[n].has_value());
            REQUIRE(same_hits(index.all_hits(rays[n]), all[n]));
        }
    });
}

std::vector<CheckedMesh> varied_meshes() {
    TriangleMesh speck_on_a_plain = blob_mesh(500, Vec3(3, 1, 2), 0.01);
    add_sheet(speck_on_a_plain, Vec3(-1e4, 0, -1e4), Vec3(2e4, 9000, 0), Vec3(0, 0, 2e4));
    std::vector<CheckedMesh> meshes;
    for (const TriangleMesh& mesh :
         {blob_mesh(1500), blob_mesh(600, far_place, 2), blob_mesh(200, Vec3(0), 1e-6), interior_mesh(1600),
          soup_mesh(800), gridded_cube(4), blob_mesh(8), speck_on_a_plain}) {
        meshes.emplace_back(std::make_shared<TriangleMesh>(mesh));
    }
    return meshes;
}

}  // namespace

TEST_CASE("the ray test agrees with a textbook one") {
    for (const CheckedMesh& mesh : varied_meshes()) {
        CAPTURE(mesh.size());
        check_against_textbook(mesh);
    }
}

TEST_CASE("every triangle index agrees with brute force to the bit") {
    for (const CheckedMesh& mesh : varied_meshes()) {
        CAPTURE(mesh.size());
        check_indexes_agree(mesh, random_rays(mesh, 300));
        check_indexes_agree(mesh, awkward_rays(mesh, 300));
    }
}

}  // namespace plumb::testing
