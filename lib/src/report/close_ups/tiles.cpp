#include "report/close_ups/tiles.hpp"

#include <meshoptimizer.h>

#include <map>
#include <numeric>

namespace plumb {
namespace {

constexpr std::size_t most_in_a_tile = 1024;
/// Metres between the places that a vertex can take; less in a tiny mesh, and more in one of over 4 km.
constexpr double usual_step = 0.00025;
constexpr double fewest_steps = 1 << 10;
constexpr double most_steps = 1 << 24;
/// A mesh of more triangles is simplified, as far as that moves its surface by no more than a few steps.
constexpr std::size_t most_kept_whole = 20'000;
constexpr float steps_of_error = 4;

using Place = std::array<float, 3>;

void append_packed(std::string& text, std::int64_t number) {
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    auto rest = static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number);
    for (; rest >= 32; rest /= 32) text += letters[32 + rest % 32];
    text += letters[rest];
}

}  // namespace

double thin_out(const TriangleMesh& mesh, const Vec3& scale, std::size_t triangles, TriangleMesh& thin) {
    std::vector<Place> places;
    places.reserve(mesh.vertices.size());
    for (const Vec3& vertex : mesh.vertices) {
        const glm::vec<3, float> at = (vertex - mesh.vertices[0]) * scale;
        places.push_back({at.x, at.y, at.z});
    }
    std::vector<unsigned> corners;
    for (const auto& triangle : mesh.triangles)
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    // Vertices in one place become one, or the seams between them would be kept.
    std::vector<unsigned> welded(corners.size());
    meshopt_generateShadowIndexBuffer(welded.data(), corners.data(), corners.size(), places.data(),
                                      places.size(), sizeof(Place), sizeof(Place));
    float error = 0;
    corners.resize(meshopt_simplify(corners.data(), welded.data(), welded.size(), places[0].data(),
                                    places.size(), sizeof(Place), 3 * triangles, 0.01F, 0, &error));
    thin.vertices = mesh.vertices;
    for (std::size_t i = 0; i < corners.size(); i += 3)
        thin.triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
    return error * meshopt_simplifyScale(places[0].data(), places.size(), sizeof(Place));
}

TiledMesh::TiledMesh(const TriangleMesh& mesh, const Vec3& scale)
    : mesh_(mesh), order_(mesh.triangles.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    root_ = tile_of(0, order_.size());
    const double size = largest(size_of(root_.bounds) * scale);
    if (size > 0) step_ = std::clamp(usual_step, size / most_steps, size / fewest_steps) / scale;
}

TiledMesh::Tile TiledMesh::tile_of(std::size_t begin, std::size_t end) const {
    Tile tile{begin, end};
    for (std::size_t i = begin; i < end; ++i) {
        for (const std::uint32_t corner : mesh_.triangles[order_[i]])
            extend(tile.bounds, mesh_.vertices[corner]);
    }
    return tile;
}

void TiledMesh::for_tiles_near(const Bounds& box, FunctionRef<void(const Tile&)> visit) {
    walk(root_, box, visit);
}

void TiledMesh::walk(Tile& tile, const Bounds& box, FunctionRef<void(const Tile&)> visit) {
    if (!meet(tile.bounds, box)) return;
    if (tile.end - tile.begin <= most_in_a_tile) return visit(tile);
    if (!tile.halves[0]) {
        const Vec3 size = size_of(tile.bounds) / step_;
        const int axis = size.x == largest(size) ? 0 : size.z == largest(size) ? 2 : 1;
        const auto place = [&](std::uint32_t triangle) {
            const auto& [a, b, c] = mesh_.triangles[triangle];
            return mesh_.vertices[a][axis] + mesh_.vertices[b][axis] + mesh_.vertices[c][axis];
        };
        const std::size_t half = (tile.begin + tile.end) / 2;
        std::nth_element(order_.data() + tile.begin, order_.data() + half, order_.data() + tile.end,
                         [&](std::uint32_t a, std::uint32_t b) { return place(a) < place(b); });
        tile.halves = {std::make_unique<Tile>(tile_of(tile.begin, half)),
                       std::make_unique<Tile>(tile_of(half, tile.end))};
    }
    for (const std::unique_ptr<Tile>& half : tile.halves) walk(*half, box, visit);
}

std::string TiledMesh::encoded(const Tile& tile) const {
    // A float holds each count of steps exactly.
    std::map<Place, unsigned> numbers;
    std::vector<Place> places;
    std::vector<unsigned> corners;
    for (std::size_t i = tile.begin; i < tile.end; ++i) {
        for (const std::uint32_t corner : mesh_.triangles[order_[i]]) {
            const glm::vec<3, float> at = glm::round((mesh_.vertices[corner] - middle()) / step_);
            const auto [entry, is_new] = numbers.try_emplace({at.x, at.y, at.z}, places.size());
            if (is_new) places.push_back(entry->first);
            corners.push_back(entry->second);
        }
    }
    if (mesh_.triangles.size() > most_kept_whole) {
        const float size =
            std::max(1.0F, meshopt_simplifyScale(places[0].data(), places.size(), sizeof(Place)));
        corners.resize(meshopt_simplify(corners.data(), corners.data(), corners.size(), places[0].data(),
                                        places.size(), sizeof(Place), 0, steps_of_error / size,
                                        meshopt_SimplifyLockBorder, nullptr));
    }
    // In this order a corner is mostly a recent vertex, or near one.
    meshopt_optimizeVertexCache(corners.data(), corners.data(), corners.size(), places.size());

    std::string text;
    std::vector<std::int64_t> written_as(places.size(), -1);
    std::int64_t written = 0;
    Place last{};
    for (const unsigned corner : corners) {
        append_packed(text, written_as[corner] < 0 ? 0 : written - written_as[corner]);
        if (written_as[corner] >= 0) continue;
        written_as[corner] = written++;
        for (std::size_t axis = 0; axis < 3; ++axis)
            append_packed(text, std::llround(places[corner][axis] - last[axis]));
        last = places[corner];
    }
    return text;
}

}  // namespace plumb
