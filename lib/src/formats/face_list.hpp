#pragma once

#include <cstdint>
#include <plumb/scene.hpp>
#include <span>
#include <vector>

namespace plumb {

/// Faces as a file lists them, with any number of corners each.
struct FaceList {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> starts{0};  ///< Of each face in `corners`, and then the end.

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(starts.size() - 1); }
    [[nodiscard]] std::span<const std::uint32_t> corners_of(std::uint32_t face) const {
        return std::span(corners).subspan(starts[face], starts[face + 1] - starts[face]);
    }
    /// Makes a face of the corners added since the last one, three or more. Throws `Error`, without a place,
    /// past the limit on triangles.
    void end_face();
};

using FaceNumbers = std::vector<std::uint32_t>;

/// Works on parts of one list, each in time that follows the part's own size.
class FaceParts {
public:
    explicit FaceParts(const FaceList& list);

    /// The faces as triangles, with only the vertices they use, in the list's order.
    Mesh mesh_of(std::span<const std::uint32_t> faces);
    /// The sets of faces that are joined through vertices at the same position, in order of their first
    /// faces.
    std::vector<FaceNumbers> pieces_of(std::span<const std::uint32_t> faces);

private:
    /// Returns the vertices that `faces` use, in order, and leaves each one's place among them in `places_`.
    template <class Faces, class CornersOf>
    std::vector<std::uint32_t> number_vertices(const Faces& faces, const CornersOf& corners_of);

    const FaceList& list_;
    std::vector<std::uint32_t> places_;
};

/// `mesh_of` all the faces.
Mesh whole_mesh(const FaceList& list);
/// `mesh_of` each of the mesh's `pieces_of`.
std::vector<Mesh> connected_pieces(const TriangleMesh& mesh);

}  // namespace plumb
