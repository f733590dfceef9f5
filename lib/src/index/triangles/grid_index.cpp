#include "index/triangles/grid_index.hpp"

#include <numeric>

namespace plumb::mesh_index {
namespace {

/// True if the search is over.
bool offer_each(std::span<const std::uint32_t> triangles, HitSearch& search, Until until) {
    for (const std::uint32_t triangle : triangles) {
        if (search.offer(triangle) && until == Until::first_hit) return true;
    }
    return false;
}

int axis_of_smallest(const Vec3& v) {
    if (v.x <= v.y && v.x <= v.z) return 0;
    return v.y <= v.z ? 1 : 2;
}

/// Huge but finite for a zero of either sign, so that no product with it is NaN.
double finite_inverse(double step) {
    return std::copysign(std::min(1 / std::abs(step), 0x1p60), step);
}

}  // namespace

GridIndex::GridIndex(CheckedMesh checked, const std::optional<GridCounts>& cells)
    : CandidateIndex(std::move(checked)),
      layout_(lay_out_grid(mesh(), cells)),
      starts_(layout_.cell_count() + 1) {
    for (std::uint32_t triangle = 0; triangle < mesh().size(); ++triangle) {
        layout_.for_each_cell_near(mesh().bounds_of(triangle), [&](std::size_t cell) { ++starts_[cell]; });
    }
    // The sums are the lists' ends; filling each list backward leaves its start.
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    listed_.resize(starts_.back());
    for (std::uint32_t triangle = mesh().size(); triangle-- > 0;) {
        layout_.for_each_cell_near(mesh().bounds_of(triangle),
                                   [&](std::size_t cell) { listed_[--starts_[cell]] = triangle; });
    }
}

std::size_t GridIndex::memory_bytes() const {
    return sizeof(*this) + (starts_.capacity() + listed_.capacity()) * sizeof(std::uint32_t);
}

std::span<const std::uint32_t> GridIndex::listed_in(std::size_t cell) const {
    return std::span(listed_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
}

std::vector<std::uint32_t> GridIndex::candidates_in(const Bounds& box) const {
    std::vector<std::uint32_t> found;
    layout_.for_each_cell_near(box, [&](std::size_t cell) {
        const auto listed = listed_in(cell);
        found.insert(found.end(), listed.begin(), listed.end());
    });
    return found;
}

void GridIndex::offer_along(HitSearch& search, Until until) const {
    const RayPath& path = search.path();
    if (2 * path.reach <= layout_.margin) return walk_cells(search, until);

    // The ray comes from so far away that its rounding is wider than the cells' margin.
    Bounds around{path.start, path.start};
    extend(around, path.start + path.step * path.length);
    offer_each(candidates_in(grown(around, 2 * path.reach)), search, until);
}

// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987).
void GridIndex::walk_cells(HitSearch& search, Until until) const {
    const RayPath& path = search.path();
    const Vec3 inverse{finite_inverse(path.step.x), finite_inverse(path.step.y), finite_inverse(path.step.z)};
    const Vec3 to_corner = layout_.corner - path.start;
    const Vec3 to_low = to_corner * inverse;
    const Vec3 to_high = (to_corner + layout_.cell_size * Vec3(layout_.counts)) * inverse;
    const double enter = std::max(largest(glm::min(to_low, to_high)), 0.0);
    if (enter > std::min(smallest(glm::max(to_low, to_high)), path.length)) return;

    GridCell cell = layout_.cell_at(path.start + path.step * enter);
    const GridCell forward(glm::sign(inverse));
    const Vec3 run_per_cell = layout_.cell_size * glm::abs(inverse);
    Vec3 run_to_face = (to_corner + Vec3(cell + glm::max(forward, 0)) * layout_.cell_size) * inverse;
    while (!offer_each(listed_in(layout_.number_of(cell)), search, until)) {
        const int axis = axis_of_smallest(run_to_face);
        if (run_to_face[axis] > path.length) return;
        cell[axis] += forward[axis];
        if (cell[axis] < 0 || cell[axis] >= layout_.counts[axis]) return;
        run_to_face[axis] += run_per_cell[axis];
    }
}

}  // namespace plumb::mesh_index
