#include "geometry/csg/weld.hpp"

#include "base/hash.hpp"
#include "geometry/bounds.hpp"

namespace plumb {

std::uint32_t PointWelder::add(const Vec3& point) {
    using WeldCell = glm::vec<3, std::int64_t>;
    const auto cell_of = [&](const Vec3& place) {
        return WeldCell(glm::floor(place / (16 * radius_) + 0.5));
    };
    const auto hash_of = [](const WeldCell& cell) {
        std::uint64_t hash = 0;
        for (int axis = 0; axis < 3; ++axis) hash = mix_bits(hash + static_cast<std::uint64_t>(cell[axis]));
        return hash;
    };
    const auto is_near = [&](std::uint32_t other) {
        return largest(glm::abs(points_[other] - point)) <= radius_;
    };
    const WeldCell low = cell_of(point - radius_);
    const WeldCell high = cell_of(point + radius_);
    for (std::int64_t x = low.x; x <= high.x; ++x) {
        for (std::int64_t y = low.y; y <= high.y; ++y) {
            for (std::int64_t z = low.z; z <= high.z; ++z) {
                const std::uint32_t found = by_cell_.find(hash_of({x, y, z}), is_near);
                if (found != HashSlots::none) return found;
            }
        }
    }
    const auto number = static_cast<std::uint32_t>(points_.size());
    points_.push_back(point);
    by_cell_.insert(hash_of(cell_of(point)), number);
    return number;
}

TriangleMesh welded_within(const TriangleMesh& mesh, double radius) {
    PointWelder welder(radius);
    std::vector<std::uint32_t> numbers(mesh.vertices.size(), HashSlots::none);
    TriangleMesh welded;
    for (std::array<std::uint32_t, 3> triangle : mesh.triangles) {
        for (std::uint32_t& corner : triangle) {
            if (numbers[corner] == HashSlots::none) numbers[corner] = welder.add(mesh.vertices[corner]);
            corner = numbers[corner];
        }
        const auto [a, b, c] = triangle;
        if (a != b && b != c && c != a) welded.triangles.push_back(triangle);
    }
    welded.vertices = std::move(welder).points();
    return welded;
}

bool is_watertight(const TriangleMesh& mesh) {
    std::array<std::vector<std::pair<std::uint32_t, std::uint32_t>>, 2> edges;
    for (const auto& triangle : mesh.triangles) {
        for (std::size_t side = 0; side < 3; ++side) {
            const std::uint32_t from = triangle[side];
            const std::uint32_t to = triangle[(side + 1) % 3];
            edges[from < to ? 0 : 1].emplace_back(std::min(from, to), std::max(from, to));
        }
    }
    for (auto& one_way : edges) std::sort(one_way.begin(), one_way.end());
    return edges[0] == edges[1];
}

}  // namespace plumb
