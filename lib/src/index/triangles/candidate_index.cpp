#include "index/triangles/candidate_index.hpp"

#include <algorithm>
#include <cassert>

#include "index/triangles/triangle_box.hpp"

namespace plumb::mesh_index {

std::optional<TriangleHit> CandidateIndex::search_until(const Ray& ray, Until until) const {
    HitSearch search;
    if (search.begin(mesh_, ray)) offer_along(search, until);
    return search.nearest();
}

std::optional<TriangleHit> CandidateIndex::nearest_hit(const Ray& ray) const {
    return search_until(ray, Until::end_of_path);
}

void CandidateIndex::nearest_hits(std::span<const Ray> rays,
                                  std::span<std::optional<TriangleHit>> hits) const {
    assert(rays.size() == hits.size());
    for (std::size_t n = 0; n < rays.size(); ++n) hits[n] = nearest_hit(rays[n]);
}

bool CandidateIndex::any_hit(const Ray& ray) const {
    return search_until(ray, Until::first_hit).has_value();
}

std::vector<TriangleHit> CandidateIndex::all_hits(const Ray& ray) const {
    std::vector<FoundHit> found;
    HitSearch search;
    if (!search.begin(mesh_, ray, &found)) return {};
    offer_along(search, Until::end_of_path);
    return search.distinct_crossings(std::move(found));
}

std::vector<std::uint32_t> CandidateIndex::triangles_in(const Bounds& box) const {
    const bool has_points = meet(box, box);
    if (!has_points || mesh_.size() == 0 || !meet(box, mesh_.bounds())) return {};
    std::vector<std::uint32_t> found = candidates_in(common_part(box, mesh_.bounds()));
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    std::erase_if(found, [&](std::uint32_t one) { return !triangle_meets_box(mesh_.corners(one), box); });
    return found;
}

}  // namespace plumb::mesh_index
