#include "solids/mesh/holes.hpp"

#include <map>

#include "base/disjoint_sets.hpp"
#include "index/box_tree.hpp"

namespace plumb {
namespace {

/// A crack is no wider than this share of the longer of its two edges. A mesh has no unit of its own.
constexpr double crack_width = 0.02;

/// An edge with a triangle on one side only, as that triangle runs along it.
struct RimEdge {
    std::uint32_t triangle;
    std::uint32_t from, to;  ///< Welded vertices.
    bool is_a_crack = false;
};

class BorderFinder {
public:
    BorderFinder(const TriangleMesh& mesh, const EdgeRings& rings, const std::vector<std::int8_t>& facing)
        : mesh_(mesh), rings_(rings), facing_(facing), parts_(facing.size()), sheets_(facing.size()) {}

    OpenParts run(const std::vector<bool>& is_open) && {
        follow_edges(is_open);
        const BoxTree tree(rims_.size(), [&](BoxTree::Id rim) { return reach_of(rims_[rim]); });
        find_cracks(tree);

        OpenParts found;
        for (const std::vector<RimEdge>& rim : rims_of_holes(tree))
            add_hole(rim, found.borders[parts_.find(rim[0].triangle)]);
        for (const RimEdge& rim : rims_) {
            if (rim.is_a_crack) unmatched_.push_back(rim);
        }
        for (const RimEdge& edge : unmatched_)
            found.borders[parts_.find(edge.triangle)].loose_edges.push_back({start(edge), end(edge)});
        found.part_of = std::move(parts_).names();
        for (std::size_t triangle = 0; triangle < is_open.size(); ++triangle) {
            if (!is_open[triangle]) found.part_of[triangle] = Shell::none;
        }
        found.sheet_of = std::move(sheets_).names();
        return found;
    }

private:
    [[nodiscard]] const Vec3& start(const RimEdge& edge) const { return mesh_.vertices[edge.from]; }
    [[nodiscard]] const Vec3& end(const RimEdge& edge) const { return mesh_.vertices[edge.to]; }
    [[nodiscard]] double length(const RimEdge& edge) const { return glm::distance(start(edge), end(edge)); }
    [[nodiscard]] Bounds reach_of(const RimEdge& edge) const {
        return grown(Bounds{glm::min(start(edge), end(edge)), glm::max(start(edge), end(edge))},
                     crack_width * length(edge));
    }
    /// Zero for a triangle with no area.
    [[nodiscard]] Vec3 normal_of(std::uint32_t triangle) const {
        return unit_or_zero(area_of(corners_of(mesh_, triangle))) * static_cast<double>(facing_[triangle]);
    }

    void join(std::uint32_t a, std::uint32_t b) {
        parts_.unite(a, b);
        // The two faces of a sheet meet at its border, and what is in front of one is behind the other.
        if (glm::dot(normal_of(a), normal_of(b)) > -0.99) sheets_.unite(a, b);
    }

    void follow_edges(const std::vector<bool>& is_open) {
        std::vector<bool> seen(is_open.size() * 3);
        for (std::uint32_t first = 0; first < seen.size(); ++first) {
            if (seen[first] || !is_open[first / 3]) continue;
            int balance = 0;
            int sides = 0;
            for (std::uint32_t side = first; !seen[side]; side = rings_.next(side), ++sides) {
                seen[side] = true;
                balance += facing_[side / 3] * rings_.direction(side) * rings_.direction(first);
                parts_.unite(first / 3, side / 3);
            }
            if (sides == 2 && balance == 0) join(first / 3, rings_.next(first) / 3);
            RimEdge edge{first / 3, rings_.start_of(first), rings_.end_of(first)};
            if (balance < 0) std::swap(edge.from, edge.to);
            std::vector<RimEdge>& list = sides == 1 ? rims_ : unmatched_;
            list.insert(list.end(), static_cast<std::size_t>(std::abs(balance)), edge);
        }
    }

    /// Whether `other` runs the opposite way past the middle of `own`.
    [[nodiscard]] bool runs_along(const RimEdge& own, const RimEdge& other) const {
        const Vec3 step = end(other) - start(other);
        if (glm::dot(end(own) - start(own), step) > -0.99 * length(own) * length(other)) return false;
        const Vec3 middle = (start(own) + end(own)) / 2.0;
        return glm::distance(middle, nearest_on_edge(middle, start(other), end(other))) <=
               crack_width * std::max(length(own), length(other));
    }

    void find_cracks(const BoxTree& tree) {
        for (RimEdge& own : rims_) {
            const Vec3 middle = (start(own) + end(own)) / 2.0;
            const RimEdge* nearest = nullptr;
            double least = infinity;
            tree.query(grown(Bounds{middle, middle}, crack_width * length(own)), [&](BoxTree::Id index) {
                const RimEdge& other = rims_[index];
                if (other.triangle == own.triangle || !runs_along(own, other)) return true;
                const double distance =
                    glm::distance(middle, nearest_on_edge(middle, start(other), end(other)));
                if (distance < least) std::tie(least, nearest) = std::pair(distance, &other);
                return true;
            });
            own.is_a_crack = nearest != nullptr;
            if (nearest != nullptr) join(own.triangle, nearest->triangle);
        }
    }

    /// The edges that are no cracks, in sets that follow on from each other.
    std::vector<std::vector<RimEdge>> rims_of_holes(const BoxTree& tree) {
        DisjointSets loops(rims_.size());
        for (std::uint32_t index = 0; index < rims_.size(); ++index) {
            const RimEdge& own = rims_[index];
            if (own.is_a_crack) continue;
            tree.query(grown(Bounds{end(own), end(own)}, crack_width * length(own)), [&](BoxTree::Id other) {
                const RimEdge& next = rims_[other];
                if (!next.is_a_crack && parts_.find(next.triangle) == parts_.find(own.triangle) &&
                    glm::distance(end(own), start(next)) <= crack_width * std::max(length(own), length(next)))
                    loops.unite(index, other);
                return true;
            });
        }
        std::map<std::uint32_t, std::vector<RimEdge>> by_loop;
        for (std::uint32_t index = 0; index < rims_.size(); ++index) {
            if (!rims_[index].is_a_crack) by_loop[loops.find(index)].push_back(rims_[index]);
        }
        std::vector<std::vector<RimEdge>> rims;
        rims.reserve(by_loop.size());
        for (auto& [loop, edges] : by_loop) rims.push_back(std::move(edges));
        return rims;
    }

    void add_hole(std::span<const RimEdge> rim, Border& border) const {
        assert(!rim.empty());
        double perimeter = 0;
        Vec3 middle{0};
        Vec3 shortfall{0};
        for (const RimEdge& edge : rim) {
            perimeter += length(edge);
            middle += ((start(edge) + end(edge)) / 2.0 - start(rim[0])) * length(edge);
            shortfall += end(edge) - start(edge);
        }
        middle = start(rim[0]) + middle / perimeter;

        Hole hole{.is_a_loop = glm::length(shortfall) <= crack_width * perimeter};
        std::map<std::uint32_t, int> spokes;
        for (const RimEdge& edge : rim) {
            hole.area += area_of(hole.lid.emplace_back(TriangleCorners{end(edge), start(edge), middle}));
            ++spokes[edge.from];
            --spokes[edge.to];
        }
        for (const RimEdge& edge : rim) {
            const double bend = glm::dot(normal_of(edge.triangle), unit_or_zero(hole.area));
            hole.mean_bend += bend * length(edge) / perimeter;
            hole.least_bend = std::max(hole.least_bend, bend);
        }
        for (const auto& [vertex, balance] : spokes) {
            const Vec3& point = mesh_.vertices[vertex];
            border.loose_edges.insert(border.loose_edges.end(), static_cast<std::size_t>(std::abs(balance)),
                                      balance > 0 ? Shell::Edge{point, middle} : Shell::Edge{middle, point});
        }
        border.holes.push_back(std::move(hole));
    }

    const TriangleMesh& mesh_;
    const EdgeRings& rings_;
    const std::vector<std::int8_t>& facing_;
    DisjointSets parts_;
    DisjointSets sheets_;
    std::vector<RimEdge> rims_;
    std::vector<RimEdge>
        unmatched_;  ///< Edges that are run more often one way, as where an inner face joins.
};

}  // namespace

void turn_over(Border& border) {
    for (Hole& hole : border.holes) {
        for (TriangleCorners& corners : hole.lid) std::swap(corners[0], corners[1]);
        hole.area = -hole.area;
    }
    for (Shell::Edge& edge : border.loose_edges) std::swap(edge[0], edge[1]);
}

OpenParts find_open_parts(const TriangleMesh& mesh, const EdgeRings& rings,
                          const std::vector<std::int8_t>& facing, const std::vector<bool>& is_open) {
    assert(facing.size() == mesh.triangles.size() && is_open.size() == facing.size());
    return BorderFinder(mesh, rings, facing).run(is_open);
}

}  // namespace plumb
