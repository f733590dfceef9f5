#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/function_ref.hpp"
#include "geometry/bounds.hpp"

namespace plumb {

/// Appends, in any order, the places of at least those boxes that meet a box. Threads may share it.
using BoxSearch = std::function<void(const Bounds&, std::vector<std::uint32_t>&)>;
/// Makes the search over some boxes, of which some may be empty. Geometry has no index of its own.
using BoxIndexer = FunctionRef<BoxSearch(const std::vector<Bounds>&)>;

/// What all the steps of evaluating one CSG tree share.
class CsgContext {
public:
    CsgContext(double flush, BoxIndexer indexer) : flush_(flush), indexer_(indexer) {}

    /// Faces this near to each other coincide.
    [[nodiscard]] double flush() const { return flush_; }
    /// Faces coincide through those between them, but only up to this far apart.
    [[nodiscard]] double reach() const { return 4 * flush_; }
    /// Its search replaces the list with exactly the boxes that meet, in their order.
    [[nodiscard]] BoxSearch search_over(std::vector<Bounds> boxes) const;
    /// Throws `Error` once the steps of all threads are past the limit.
    void spend(std::uint64_t steps);

private:
    double flush_;
    BoxIndexer indexer_;
    std::atomic<std::uint64_t> steps_ = 0;
};

struct CsgPlane {
    Vec3 normal{0};  ///< Of length 1.
    double offset = 0;

    [[nodiscard]] double height_of(const Vec3& point) const { return glm::dot(normal, point) - offset; }
};

}  // namespace plumb
