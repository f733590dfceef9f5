#include "geometry/csg/stitch.hpp"

#include "geometry/csg/decimate.hpp"
#include "geometry/csg/weld.hpp"
#include "geometry/triangle.hpp"

namespace plumb {
namespace {

class PatchStitcher {
public:
    PatchStitcher(std::span<const CsgPatch> patches, CsgContext& context)
        : patches_(patches), context_(context), slack_(2 * context.flush()) {}

    TriangleMesh run() && {
        PointWelder welder(slack_);
        std::vector<std::uint32_t> numbers;
        for (const CsgPatch& patch : patches_) {
            for (const Vec3& corner : patch.corners) numbers.push_back(welder.add(corner));
        }
        mesh_.vertices = std::move(welder).points();
        const bool is_cut = std::any_of(patches_.begin(), patches_.end(),
                                        [](const CsgPatch& patch) { return !patch.is_intact; });
        if (is_cut) index_vertices();

        std::span<const std::uint32_t> rest = numbers;
        for (const CsgPatch& patch : patches_) {
            const std::span<const std::uint32_t> corners = rest.first(patch.corners.size());
            rest = rest.subspan(corners.size());
            ring_.clear();
            for (std::size_t at = 0; at < corners.size(); ++at) {
                const std::uint32_t to = corners[(at + 1) % corners.size()];
                if (corners[at] == to) continue;
                ring_.push_back(corners[at]);
                if (is_cut) add_vertices_between(corners[at], to);
            }
            clip_ears(patch.plane.normal);
            planes_.resize(mesh_.triangles.size(), &patch.plane);
        }
        if (is_cut) decimate_flats(mesh_, planes_, slack_);
        return std::move(mesh_);
    }

private:
    void index_vertices() {
        std::vector<Bounds> boxes;
        boxes.reserve(mesh_.vertices.size());
        for (const Vec3& vertex : mesh_.vertices) boxes.push_back({vertex - slack_, vertex + slack_});
        vertices_near_ = context_.search_over(std::move(boxes));
    }

    void add_vertices_between(std::uint32_t from, std::uint32_t to) {
        const Vec3& start = mesh_.vertices[from];
        const Vec3& end = mesh_.vertices[to];
        const Vec3 step = end - start;
        const double square = glm::dot(step, step);
        const auto along = [&](std::uint32_t vertex) {
            return glm::dot(mesh_.vertices[vertex] - start, step);
        };
        vertices_near_({glm::min(start, end), glm::max(start, end)}, found_);
        if (found_.size() > 2) context_.spend(found_.size());
        std::erase_if(found_, [&](std::uint32_t vertex) {
            const Vec3 off = glm::cross(mesh_.vertices[vertex] - start, step);
            return along(vertex) <= 0 || along(vertex) >= square ||
                   glm::dot(off, off) > slack_ * slack_ * square;
        });
        std::sort(found_.begin(), found_.end(), [&](std::uint32_t a, std::uint32_t b) {
            return std::pair(along(a), a) < std::pair(along(b), b);
        });
        ring_.insert(ring_.end(), found_.begin(), found_.end());
    }

    /// The ring is convex, but many of its corners may be in line to within the slack. Those must not make
    /// a triangle of their own, as they would for `triangulate_face`.
    void clip_ears(const Vec3& normal) {
        const auto is_clear = [&](std::uint32_t from, std::uint32_t tip, std::uint32_t to) {
            const Vec3 chord = mesh_.vertices[to] - mesh_.vertices[from];
            return glm::dot(glm::cross(mesh_.vertices[tip] - mesh_.vertices[from], chord), normal) >
                   slack_ * glm::length(chord);
        };
        std::size_t left = ring_.size();
        after_.resize(left);
        for (std::size_t at = 0; at < left; ++at) after_[at] = (at + 1) % left;
        std::uint64_t tries = 0;
        for (std::size_t at = 0, misses = 0; left >= 3; ++tries) {
            const std::size_t tip = after_[at];
            const std::size_t next = after_[tip];
            const std::uint32_t a = ring_[at];
            const std::uint32_t b = ring_[tip];
            const std::uint32_t c = ring_[next];
            const bool is_flat = a == b || b == c || c == a;
            if (!is_flat && left > 3 && misses < left &&
                !(is_clear(a, b, c) && is_clear(c, ring_[after_[next]], a))) {
                ++misses;
                at = tip;
                continue;
            }
            // A ring that has passed a whole round without an ear is a sliver, and any triangles will do.
            if (misses < left) misses = 0;
            if (!is_flat) mesh_.triangles.push_back({a, b, c});
            after_[at] = next;
            --left;
            at = next;
        }
        if (tries > ring_.size()) context_.spend(tries);
    }

    std::span<const CsgPatch> patches_;
    CsgContext& context_;
    double slack_;  ///< Each of two patches may have ended up to `flush` from where they should meet.
    TriangleMesh mesh_;
    std::vector<const CsgPlane*> planes_;  ///< For each triangle.
    BoxSearch vertices_near_;
    std::vector<std::uint32_t> found_;
    std::vector<std::uint32_t> ring_;
    std::vector<std::size_t> after_;
};

}  // namespace

TriangleMesh stitched(std::span<const CsgPatch> patches, CsgContext& context) {
    return PatchStitcher(patches, context).run();
}

}  // namespace plumb
