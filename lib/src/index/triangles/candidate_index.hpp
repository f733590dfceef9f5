#pragma once

#include <plumb/triangle_index.hpp>

#include "index/triangles/checked_mesh.hpp"
#include "index/triangles/hit_search.hpp"

namespace plumb::mesh_index {

/// Answers every query from the candidates that a subclass finds. The deciding is all done here, so the
/// kinds of index cannot disagree.
class CandidateIndex : public TriangleIndex {
public:
    explicit CandidateIndex(CheckedMesh mesh) : mesh_(std::move(mesh)) {}

    [[nodiscard]] std::optional<TriangleHit> nearest_hit(const Ray& ray) const final;
    void nearest_hits(std::span<const Ray> rays, std::span<std::optional<TriangleHit>> hits) const override;
    [[nodiscard]] bool any_hit(const Ray& ray) const final;
    [[nodiscard]] std::vector<TriangleHit> all_hits(const Ray& ray) const final;
    [[nodiscard]] std::vector<std::uint32_t> triangles_in(const Bounds& box) const final;

protected:
    [[nodiscard]] const CheckedMesh& mesh() const { return mesh_; }

    /// Offers at least the triangles within reach of the search's path.
    virtual void offer_along(HitSearch& search, Until until) const = 0;
    /// At least the triangles that meet `box`, in any order, repeats allowed. `box` is in the mesh's bounds.
    [[nodiscard]] virtual std::vector<std::uint32_t> candidates_in(const Bounds& box) const = 0;

private:
    [[nodiscard]] std::optional<TriangleHit> search_until(const Ray& ray, Until until) const;

    CheckedMesh mesh_;
};

}  // namespace plumb::mesh_index
