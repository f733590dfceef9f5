#include "geometry/convex_hull_3d.hpp"

#include <cassert>
#include <glm/ext/vector_int3_sized.hpp>
#include <numeric>
#include <unordered_map>

#include "geometry/bounds.hpp"

namespace plumb {
namespace {

/// Barber, Dobkin and Huhdanpaa, "The Quickhull algorithm for convex hulls". The points are rounded to 20
/// bits, so that every test of a side is exact in 64.
class Quickhull {
public:
    explicit Quickhull(std::span<const Vec3> points) : points_(points) {
        Bounds bounds;
        for (const Vec3& point : points) extend(bounds, point);
        const double steps = 0x1p20 / std::max(largest(size_of(bounds)), 1e-30);
        for (const Vec3& point : points) grid_.emplace_back(glm::round((point - bounds.min) * steps));
    }

    TriangleMesh run() && {
        const auto from = [&](std::uint32_t a, std::uint32_t b) { return Vec3(grid_[b] - grid_[a]); };
        const std::uint32_t a = best([&](std::uint32_t n) { return glm::length(from(0, n)); });
        const std::uint32_t b = best([&](std::uint32_t n) { return glm::length(from(a, n)); });
        const std::uint32_t c =
            best([&](std::uint32_t n) { return glm::length(glm::cross(from(a, b), from(a, n))); });
        const Vec3 normal = glm::cross(from(a, b), from(a, c));
        if (normal == Vec3(0)) return {};
        auto d = best([&](std::uint32_t n) { return std::abs(static_cast<double>(height({a, b, c}, n))); });
        // A flat hull is the base of a pyramid.
        const bool is_flat = height({a, b, c}, d) == 0;
        if (is_flat) {
            const Vec3 size = glm::abs(normal);
            const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
            d = static_cast<std::uint32_t>(grid_.size());
            grid_.push_back(grid_[a]);
            grid_[d][axis] += grid_[d][axis] > 0 ? -1 : 1;
        }
        const Corners base = height({a, b, c}, d) > 0 ? Corners{a, c, b} : Corners{a, b, c};
        add_face(base);
        for (std::size_t k = 0; k < 3; ++k) add_face({base[(k + 1) % 3], base[k], d});
        std::vector<std::uint32_t> all(points_.size());
        std::iota(all.begin(), all.end(), 0);
        share_out(all, 0);
        for (std::uint32_t face = 0; face < faces_.size(); ++face) {
            if (!faces_[face].outside.empty()) add_farthest_point(face);
        }
        return mesh();
    }

private:
    using Corners = std::array<std::uint32_t, 3>;
    struct Face {
        Corners corners;
        std::vector<std::uint32_t> outside;
        bool is_gone = false;
    };

    template <class Score>
    [[nodiscard]] std::uint32_t best(const Score& score) const {
        std::uint32_t found = 0;
        for (std::uint32_t n = 1; n < points_.size(); ++n) found = score(n) > score(found) ? n : found;
        return found;
    }

    /// Positive in front of the face.
    [[nodiscard]] std::int64_t height(const Corners& face, std::uint32_t point) const {
        const glm::i64vec3 u = grid_[face[1]] - grid_[face[0]];
        const glm::i64vec3 v = grid_[face[2]] - grid_[face[0]];
        const glm::i64vec3 w = grid_[point] - grid_[face[0]];
        return w.x * (u.y * v.z - u.z * v.y) + w.y * (u.z * v.x - u.x * v.z) + w.z * (u.x * v.y - u.y * v.x);
    }

    static std::uint64_t edge(std::uint32_t from, std::uint32_t to) {
        return std::uint64_t{from} << 32U | to;
    }

    void add_face(const Corners& corners) {
        for (std::size_t k = 0; k < 3; ++k)
            face_of_edge_[edge(corners[k], corners[(k + 1) % 3])] = static_cast<std::uint32_t>(faces_.size());
        faces_.push_back({corners});
    }

    void share_out(std::span<const std::uint32_t> points, std::size_t first_face) {
        for (const std::uint32_t point : points) {
            const auto over =
                std::find_if(faces_.begin() + static_cast<std::ptrdiff_t>(first_face), faces_.end(),
                             [&](const Face& face) { return height(face.corners, point) > 0; });
            if (over != faces_.end()) over->outside.push_back(point);
        }
    }

    void add_farthest_point(std::uint32_t start) {
        const Face& first = faces_[start];
        const std::uint32_t eye = *std::max_element(
            first.outside.begin(), first.outside.end(), [&](std::uint32_t p, std::uint32_t q) {
                return height(first.corners, p) < height(first.corners, q);
            });
        std::vector<std::uint32_t> seen{start};
        std::vector<std::uint32_t> orphans;
        std::vector<Corners> cone;
        faces_[start].is_gone = true;
        for (std::size_t next = 0; next < seen.size(); ++next) {
            Face& face = faces_[seen[next]];
            orphans.insert(orphans.end(), face.outside.begin(), face.outside.end());
            face.outside = {};
            for (std::size_t k = 0; k < 3; ++k) {
                const std::uint32_t beside =
                    face_of_edge_.at(edge(face.corners[(k + 1) % 3], face.corners[k]));
                if (faces_[beside].is_gone) continue;
                faces_[beside].is_gone = height(faces_[beside].corners, eye) > 0;
                faces_[beside].is_gone ? seen.push_back(beside)
                                       : cone.push_back({face.corners[k], face.corners[(k + 1) % 3], eye});
            }
        }
        assert(cone.size() >= 3);
        const std::size_t first_new = faces_.size();
        for (const Corners& corners : cone) add_face(corners);
        share_out(orphans, first_new);
    }

    [[nodiscard]] TriangleMesh mesh() const {
        TriangleMesh hull;
        std::unordered_map<std::uint32_t, std::uint32_t> places;
        for (const Face& face : faces_) {
            if (face.is_gone || *std::max_element(face.corners.begin(), face.corners.end()) == points_.size())
                continue;
            Corners& own = hull.triangles.emplace_back();
            for (std::size_t k = 0; k < 3; ++k) {
                const auto [place, is_new] = places.try_emplace(face.corners[k], hull.vertices.size());
                if (is_new) hull.vertices.push_back(points_[face.corners[k]]);
                own[k] = place->second;
            }
        }
        return hull;
    }

    std::span<const Vec3> points_;
    std::vector<glm::i64vec3> grid_;
    std::vector<Face> faces_;
    std::unordered_map<std::uint64_t, std::uint32_t> face_of_edge_;
};

}  // namespace

TriangleMesh hull_of_points(std::span<const Vec3> points) {
    return points.size() < 3 ? TriangleMesh() : Quickhull(points).run();
}

}  // namespace plumb
