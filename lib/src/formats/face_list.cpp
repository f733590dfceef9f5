#include "formats/face_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <plumb/runtime.hpp>
#include <tuple>

#include "base/disjoint_sets.hpp"
#include "base/limits.hpp"
#include "geometry/triangulate.hpp"

namespace plumb {
namespace {

std::vector<std::uint32_t> counting_to(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

}  // namespace

void FaceList::end_face() {
    if (corners.size() - 2 * starts.size() > limits::triangles) {
        throw Error(fmt::format("there are more than the limit of {} million triangles",
                                limits::triangles / 1'000'000));
    }
    starts.push_back(static_cast<std::uint32_t>(corners.size()));
}

FaceParts::FaceParts(const FaceList& list) : list_(list), places_(list.vertices.size()) {}

template <class Faces, class CornersOf>
std::vector<std::uint32_t> FaceParts::number_vertices(const Faces& faces, const CornersOf& corners_of) {
    std::vector<std::uint32_t> used;
    for (const auto& face : faces) {
        for (const std::uint32_t vertex : corners_of(face)) {
            // A place left over from another part does not point back at its vertex.
            if (places_[vertex] < used.size() && used[places_[vertex]] == vertex) continue;
            places_[vertex] = static_cast<std::uint32_t>(used.size());
            used.push_back(vertex);
        }
    }
    std::sort(used.begin(), used.end());
    for (std::uint32_t place = 0; place < used.size(); ++place) places_[used[place]] = place;
    return used;
}

Mesh FaceParts::mesh_of(std::span<const std::uint32_t> faces) {
    Mesh mesh;
    auto& [vertices, triangles] = mesh.geometry;
    std::size_t most_triangles = 0;
    for (const std::uint32_t face : faces) most_triangles += list_.corners_of(face).size() - 2;
    triangles.reserve(most_triangles);
    mesh.faces.reserve(most_triangles);
    for (const std::uint32_t face : faces) {
        triangulate_face(list_.vertices, list_.corners_of(face), triangles);
        mesh.faces.resize(triangles.size(), face);
    }
    if (triangles.size() == faces.size() && faces.back() + 1 == faces.size()) mesh.faces = FaceNumbers();

    const std::vector<std::uint32_t> used = number_vertices(triangles, std::identity());
    vertices.reserve(used.size());
    for (const std::uint32_t vertex : used) vertices.push_back(list_.vertices[vertex]);
    for (auto& triangle : triangles) {
        for (std::uint32_t& vertex : triangle) vertex = places_[vertex];
    }
    return mesh;
}

std::vector<FaceNumbers> FaceParts::pieces_of(std::span<const std::uint32_t> faces) {
    std::vector<std::uint32_t> used =
        number_vertices(faces, [&](std::uint32_t face) { return list_.corners_of(face); });
    DisjointSets sets(used.size());
    const auto position = [&](std::uint32_t vertex) {
        const Vec3& point = list_.vertices[vertex];
        return std::tie(point.x, point.y, point.z);
    };
    std::sort(used.begin(), used.end(),
              [&](std::uint32_t a, std::uint32_t b) { return position(a) < position(b); });
    for (std::size_t i = 1; i < used.size(); ++i) {
        if (position(used[i - 1]) == position(used[i])) sets.unite(places_[used[i - 1]], places_[used[i]]);
    }
    for (const std::uint32_t face : faces) {
        const std::span<const std::uint32_t> corners = list_.corners_of(face);
        for (const std::uint32_t vertex : corners) sets.unite(places_[corners[0]], places_[vertex]);
    }

    std::vector<FaceNumbers> pieces;
    std::vector<std::size_t> piece_numbers(used.size());  // From 1, for each root.
    for (const std::uint32_t face : faces) {
        std::size_t& number = piece_numbers[sets.find(places_[list_.corners_of(face)[0]])];
        if (number == 0) pieces.resize(number = pieces.size() + 1);
        pieces[number - 1].push_back(face);
    }
    return pieces;
}

Mesh whole_mesh(const FaceList& list) {
    return FaceParts(list).mesh_of(counting_to(list.size()));
}

std::vector<Mesh> connected_pieces(const TriangleMesh& mesh) {
    FaceList list{mesh.vertices};
    for (const auto& triangle : mesh.triangles) {
        list.corners.insert(list.corners.end(), triangle.begin(), triangle.end());
        list.end_face();
    }
    FaceParts parts(list);
    std::vector<Mesh> pieces;
    for (const FaceNumbers& faces : parts.pieces_of(counting_to(list.size())))
        pieces.push_back(parts.mesh_of(faces));
    return pieces;
}

}  // namespace plumb
