#pragma once

#include "index/triangles/candidate_index.hpp"
#include "index/triangles/simd_paths.hpp"
#include "index/triangles/wide_tree.hpp"

namespace plumb::mesh_index {

class BvhIndex final : public CandidateIndex {
public:
    /// `path` is one of `simd_paths()`.
    BvhIndex(CheckedMesh checked, const SimdPath& path);

    void nearest_hits(std::span<const Ray> rays, std::span<std::optional<TriangleHit>> hits) const override;
    [[nodiscard]] std::size_t memory_bytes() const override;

private:
    void offer_along(HitSearch& search, Until until) const override;
    [[nodiscard]] std::vector<std::uint32_t> candidates_in(const Bounds& box) const override;

    SceneTree scene_;
    const SimdPath* path_;
};

}  // namespace plumb::mesh_index
