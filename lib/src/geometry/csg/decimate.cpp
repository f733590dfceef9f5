#include "geometry/csg/decimate.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "geometry/triangle.hpp"

namespace plumb {
namespace {

class FlatDecimator {
public:
    FlatDecimator(TriangleMesh& mesh, std::span<const CsgPlane* const> planes, double slack)
        : mesh_(mesh),
          planes_(planes),
          slack_(slack),
          first_(mesh.vertices.size(), none),
          next_(3 * mesh.triangles.size()),
          is_gone_(mesh.triangles.size()),
          is_waiting_(mesh.vertices.size(), true) {
        for (std::uint32_t corner = 0; corner < next_.size(); ++corner) link(corner);
    }

    void run() {
        waiting_.resize(mesh_.vertices.size());
        std::iota(waiting_.begin(), waiting_.end(), 0U);
        while (!waiting_.empty()) {
            for (const std::uint32_t vertex : std::exchange(waiting_, {})) {
                is_waiting_[vertex] = false;
                try_to_remove(vertex);
            }
        }
        compact();
    }

private:
    static constexpr std::uint32_t none = 0xffffffff;

    /// A triangle at the vertex in hand, with its other two corners in order.
    struct Blade {
        std::uint32_t corner, from, to;
    };

    /// Corners are numbered three to a triangle.
    std::uint32_t& vertex_at(std::uint32_t corner, std::uint32_t step = 0) {
        return mesh_.triangles[corner / 3][(corner + step) % 3];
    }
    void link(std::uint32_t corner) { next_[corner] = std::exchange(first_[vertex_at(corner)], corner); }

    /// False for a vertex with too many triangles to be worth the time.
    bool gather_fan(std::uint32_t vertex) {
        constexpr std::size_t widest = 32;
        fan_.clear();
        for (std::uint32_t* at = &first_[vertex]; *at != none;) {
            if (is_gone_[*at / 3]) {
                *at = next_[*at];
                continue;
            }
            if (fan_.size() == widest) return false;
            fan_.push_back({*at, vertex_at(*at, 1), vertex_at(*at, 2)});
            at = &next_[*at];
        }
        return true;
    }

    void try_to_remove(std::uint32_t vertex) {
        if (!gather_fan(vertex)) return;
        targets_.clear();
        for (const Blade& blade : fan_) {
            const auto count = [&](std::uint32_t Blade::*end, std::uint32_t other) {
                return std::count_if(fan_.begin(), fan_.end(),
                                     [&](const Blade& any) { return any.*end == other; });
            };
            if (count(&Blade::from, blade.from) > 1 || count(&Blade::to, blade.to) > 1) return;
            if (count(&Blade::to, blade.from) == 0) targets_.push_back(blade.from);
            if (count(&Blade::from, blade.to) == 0) targets_.push_back(blade.to);
        }
        const Vec3& point = mesh_.vertices[vertex];
        if (targets_.empty()) {
            for (const Blade& blade : fan_) targets_.push_back(blade.from);
        } else if (targets_.size() != 2 ||
                   glm::distance(point, nearest_on_edge(point, mesh_.vertices[targets_[0]],
                                                        mesh_.vertices[targets_[1]])) > slack_) {
            return;  // The border turns here.
        }
        std::uint32_t nearest = none;
        double least = infinity;
        for (const std::uint32_t target : targets_) {
            const double distance = glm::distance(point, mesh_.vertices[target]);
            if (distance < least && keeps_its_shape(target))
                std::tie(least, nearest) = std::pair(distance, target);
        }
        if (nearest != none) collapse(vertex, nearest);
    }

    [[nodiscard]] bool keeps_its_shape(std::uint32_t target) const {
        const Vec3& tip = mesh_.vertices[target];
        return std::all_of(fan_.begin(), fan_.end(), [&](const Blade& blade) {
            if (blade.from == target || blade.to == target) return true;
            const CsgPlane& plane = *planes_[blade.corner / 3];
            if (std::abs(plane.height_of(tip)) > slack_) return false;
            const TriangleCorners corners{tip, mesh_.vertices[blade.from], mesh_.vertices[blade.to]};
            return glm::dot(area_of(corners), plane.normal) > slack_ * largest(size_of(bounds_of(corners)));
        });
    }

    void collapse(std::uint32_t vertex, std::uint32_t target) {
        first_[vertex] = none;
        for (const Blade& blade : fan_) {
            if (blade.from == target || blade.to == target) {
                is_gone_[blade.corner / 3] = true;
            } else {
                vertex_at(blade.corner) = target;
                link(blade.corner);
            }
            for (const std::uint32_t other : {blade.from, blade.to}) {
                if (!is_waiting_[other]) waiting_.push_back(other);
                is_waiting_[other] = true;
            }
        }
    }

    void compact() {
        TriangleMesh kept;
        std::vector<std::uint32_t> numbers(mesh_.vertices.size(), none);
        for (std::size_t triangle = 0; triangle < is_gone_.size(); ++triangle) {
            if (is_gone_[triangle]) continue;
            for (std::uint32_t& corner : kept.triangles.emplace_back(mesh_.triangles[triangle])) {
                if (numbers[corner] == none) {
                    numbers[corner] = static_cast<std::uint32_t>(kept.vertices.size());
                    kept.vertices.push_back(mesh_.vertices[corner]);
                }
                corner = numbers[corner];
            }
        }
        mesh_ = std::move(kept);
    }

    TriangleMesh& mesh_;
    std::span<const CsgPlane* const> planes_;
    double slack_;
    std::vector<std::uint32_t> first_;  ///< For each vertex, the head of a list of the corners at it.
    std::vector<std::uint32_t> next_;
    std::vector<bool> is_gone_;
    std::vector<bool> is_waiting_;
    std::vector<std::uint32_t> waiting_;
    std::vector<Blade> fan_;
    std::vector<std::uint32_t> targets_;
};

}  // namespace

void decimate_flats(TriangleMesh& mesh, std::span<const CsgPlane* const> planes, double slack) {
    FlatDecimator(mesh, planes, slack).run();
}

}  // namespace plumb
