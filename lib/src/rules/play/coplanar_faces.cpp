#include "rules/play/coplanar_faces.hpp"

#include <glm/matrix.hpp>
#include <unordered_map>

#include "geometry/triangle.hpp"
#include "rules/play/thresholds.hpp"

namespace plumb {
namespace {

/// The triangles of one surface of a mesh that lie in one plane, in the mesh's frame.
struct FlatFace {
    Vec3 area{0};
    Bounds bounds;
    std::vector<std::uint32_t> triangles;
};

std::vector<FlatFace> flat_faces_of(const Mesh& mesh, double least_area) {
    const TriangleMesh& geometry = mesh.geometry;
    // Only triangles of some size are worth sorting, and a face that fights is seldom cut finer.
    constexpr double finest_cut = 64;
    std::vector<std::pair<std::array<std::int64_t, 5>, std::uint32_t>> keyed;
    std::size_t surface = 0;
    for (std::uint32_t triangle = 0; triangle < geometry.triangles.size(); ++triangle) {
        while (surface + 1 < mesh.surfaces.size() && mesh.surfaces[surface + 1].first_triangle <= triangle)
            ++surface;
        const TriangleCorners corners = corners_of(geometry, triangle);
        const Vec3 area = area_of(corners);
        if (!(glm::length(area) * finest_cut >= least_area)) continue;
        const Vec3 normal = glm::normalize(area);
        // The odd offsets keep round figures away from the edges of the bins.
        const auto bin = [](double figure) { return std::llround(figure * 500 + 0.37); };
        keyed.push_back({{static_cast<std::int64_t>(surface), bin(normal.x), bin(normal.y), bin(normal.z),
                          bin(glm::dot(normal, corners[0]))},
                         triangle});
    }
    std::sort(keyed.begin(), keyed.end());
    std::vector<FlatFace> faces;
    FlatFace face;
    for (std::size_t at = 0; at < keyed.size(); ++at) {
        const TriangleCorners corners = corners_of(geometry, face.triangles.emplace_back(keyed[at].second));
        face.area += area_of(corners);
        face.bounds = merged(face.bounds, bounds_of(corners));
        if (at + 1 < keyed.size() && keyed[at + 1].first == keyed[at].first) continue;
        if (glm::length(face.area) >= least_area) faces.push_back(face);
        face.triangles.clear();
        face = {Vec3(0), {}, std::move(face.triangles)};
    }
    return faces;
}

struct PlacedFace {
    NodeId node;
    const FlatFace* face;
    Vec3 normal;
    Vec3 point;
    Bounds bounds;
    Material material;
};

/// What two triangles in one plane share, by Sutherland and Hodgman's clipping.
std::optional<CoplanarOverlap::Patch> shared_patch(const TriangleCorners& a, const TriangleCorners& b,
                                                   const Vec3& normal, double slack) {
    const Vec3 facing = glm::normalize(area_of(b));
    std::vector<Vec3> polygon(a.begin(), a.end());
    std::vector<Vec3> kept;
    for (std::size_t k = 0; k < 3 && !polygon.empty(); ++k) {
        const Vec3 inward = glm::cross(facing, b[(k + 1) % 3] - b[k]);
        kept.clear();
        for (std::size_t at = 0; at < polygon.size(); ++at) {
            const Vec3& next = polygon[(at + 1) % polygon.size()];
            const double from = glm::dot(polygon[at] - b[k], inward);
            const double to = glm::dot(next - b[k], inward);
            if (from >= 0) kept.push_back(polygon[at]);
            if ((from < 0) != (to < 0)) kept.push_back(glm::mix(polygon[at], next, from / (from - to)));
        }
        polygon.swap(kept);
    }
    CoplanarOverlap::Patch patch{Vec3(0), normal, 0};
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        if (at >= 2) patch.area += glm::length(area_of({polygon[0], polygon[at - 1], polygon[at]}));
        patch.middle += polygon[at] / static_cast<double>(polygon.size());
        extend(patch.bounds, polygon[at]);
    }
    const auto is_in_the_plane = [&](const Vec3& point) {
        return std::abs(glm::dot(point - b[0], facing)) <= slack;
    };
    return patch.area > 1e-6 && std::all_of(polygon.begin(), polygon.end(), is_in_the_plane)
               ? std::optional(patch)
               : std::nullopt;
}

class CoplanarSearch {
public:
    CoplanarSearch(const NodeTree& tree, double least_area, FunctionRef<bool(BodyId)> is_placed_by_hand)
        : tree_(tree), least_area_(least_area) {
        std::vector<NodeId> drawn;
        std::unordered_map<const Mesh*, double> stretches;
        for (std::uint32_t index = 0; index < tree.all().size(); ++index) {
            const Node& node = tree.all()[index];
            if (!node.mesh || node.is_hidden || node.is_proxy || node.is_level_of_detail || node.moves ||
                tree.item_at(NodeId{index}) == no_body || !is_placed_by_hand(tree.item_at(NodeId{index})))
                continue;
            const Mat3& axes = tree.frame(drawn.emplace_back(NodeId{index})).axes;
            double& stretch = stretches[node.mesh.get()];
            for (int axis = 0; axis < 3; ++axis)
                stretch = std::max(stretch, glm::length(glm::cross(axes[axis], axes[(axis + 1) % 3])));
        }
        const std::vector<std::pair<const Mesh*, double>> meshes(stretches.begin(), stretches.end());
        for (const auto& [mesh, stretch] : meshes) flat_[mesh];
        parallel_for(meshes.size(), 1, [&](std::size_t at, std::size_t /*end*/) {
            flat_.at(meshes[at].first) = flat_faces_of(*meshes[at].first, least_area / meshes[at].second);
        });
        // Only where the boxes of two items meet can their faces.
        const auto box_of = [&](NodeId node) {
            Bounds box;
            for (const FlatFace& face : flat_.at(tree[node].mesh.get())) box = merged(box, face.bounds);
            return box;
        };
        std::unordered_map<const Mesh*, Bounds> own_boxes;
        for (const NodeId node : drawn) {
            if (!own_boxes.contains(tree[node].mesh.get())) own_boxes[tree[node].mesh.get()] = box_of(node);
        }
        drawn_ = std::move(drawn);
        nodes_ = BoxTree(drawn_.size(), [&](BoxTree::Id at) {
            const Bounds& own = own_boxes.at(tree[drawn_[at]].mesh.get());
            return is_empty(own) ? own : grown(bounds_in(tree.frame(drawn_[at]), own), 1e-4);
        });
    }

    [[nodiscard]] std::vector<CoplanarOverlap> run() const {
        return parallel_collect<CoplanarOverlap>(
            drawn_.size(), 32, [&](std::size_t at, std::vector<CoplanarOverlap>& found) {
                const Bounds own = nodes_.bounds_of(static_cast<BoxTree::Id>(at));
                std::vector<BoxTree::Id> near;
                nodes_.query(own, [&](BoxTree::Id other) {
                    if (other > at && tree_.item_at(drawn_[other]) != tree_.item_at(drawn_[at]))
                        near.push_back(other);
                    return true;
                });
                std::sort(near.begin(), near.end());
                for (const BoxTree::Id other : near) {
                    CoplanarOverlap overlap{{drawn_[at], drawn_[other]}};
                    compare(common_part(own, nodes_.bounds_of(other)), overlap);
                    if (!overlap.patches.empty()) found.push_back(std::move(overlap));
                }
            });
    }

private:
    [[nodiscard]] std::vector<PlacedFace> faces_in(NodeId node, const Bounds& space) const {
        const Frame& frame = tree_.frame(node);
        std::vector<PlacedFace> faces;
        if (glm::determinant(frame.axes) == 0) return faces;
        const Frame back = inverse_of(frame);
        const Bounds local = bounds_in(back, space);
        for (const FlatFace& face : flat_.at(tree_[node].mesh.get())) {
            if (!meet(face.bounds, local)) continue;
            const Material material = material_of(tree_[node], face.triangles[0]);
            const Bounds bounds = common_part(grown(bounds_in(frame, face.bounds), 1e-4), space);
            if (material.is_opaque && can_hold_enough(bounds))
                faces.push_back({node, &face, glm::normalize(face.area * back.axes),
                                 frame.point(corners_of(tree_[node].mesh->geometry, face.triangles[0])[0]),
                                 bounds, material});
        }
        return faces;
    }

    [[nodiscard]] bool can_hold_enough(const Bounds& box) const {
        const Vec3 size = size_of(box);
        return smallest(size) >= 0 && glm::length(size * Vec3(size.y, size.z, size.x)) >= least_area_;
    }

    void compare(const Bounds& space, CoplanarOverlap& overlap) const {
        if (!can_hold_enough(space)) return;
        const std::vector<PlacedFace> first = faces_in(overlap.nodes[0], space);
        if (first.empty()) return;
        std::vector<PlacedFace> second = faces_in(overlap.nodes[1], space);
        // Sorted along a skew line, so that those that look one way stand together.
        const auto way_of = [](const PlacedFace& face) {
            return glm::dot(face.normal, Vec3(0.53, 0.31, 0.79));
        };
        std::sort(second.begin(), second.end(), [&](const PlacedFace& a, const PlacedFace& b) {
            return std::pair(way_of(a), a.face) < std::pair(way_of(b), b.face);
        });
        constexpr double turn = 0.002;
        for (const PlacedFace& a : first) {
            for (auto b = std::partition_point(
                     second.begin(), second.end(),
                     [&](const PlacedFace& face) { return way_of(face) < way_of(a) - turn; });
                 b != second.end() && way_of(*b) <= way_of(a) + turn; ++b) {
                const bool is_one_material = a.material.identity == b->material.identity;
                if (glm::distance(a.normal, b->normal) > turn ||
                    std::abs(glm::dot(b->point - a.point, a.normal)) > 0.005 ||
                    (is_one_material && !a.material.is_textured) ||
                    !can_hold_enough(common_part(a.bounds, b->bounds)))
                    continue;
                if (add_patches(a, *b, overlap.patches)) overlap.is_one_material &= is_one_material;
            }
        }
    }

    /// Returns whether they share enough.
    bool add_patches(const PlacedFace& a, const PlacedFace& b,
                     std::vector<CoplanarOverlap::Patch>& patches) const {
        const Bounds space = common_part(a.bounds, b.bounds);
        const auto triangles_of = [&](const PlacedFace& face) {
            std::vector<TriangleCorners> placed;
            for (const std::uint32_t triangle : face.face->triangles) {
                TriangleCorners corners = corners_of(tree_[face.node].mesh->geometry, triangle);
                for (Vec3& corner : corners) corner = tree_.frame(face.node).point(corner);
                if (meet(bounds_of(corners), space)) placed.push_back(corners);
            }
            return placed;
        };
        const std::vector<TriangleCorners> second = triangles_of(b);
        const BoxTree near(second.size(), [&](BoxTree::Id at) { return grown(bounds_of(second[at]), 1e-4); });
        // Files keep single precision, which blurs a plane far from the origin.
        const double slack = play::same_plane + 0x1p-23 * std::abs(glm::dot(a.point, a.normal));
        const std::size_t before = patches.size();
        double area = 0;
        for (const TriangleCorners& corners : triangles_of(a)) {
            near.query(bounds_of(corners), [&](BoxTree::Id other) {
                if (const auto patch = shared_patch(corners, second[other], a.normal, slack))
                    area += patches.emplace_back(*patch).area;
                return true;
            });
        }
        if (area < least_area_) patches.resize(before);
        return area >= least_area_;
    }

    const NodeTree& tree_;
    double least_area_;
    std::unordered_map<const Mesh*, std::vector<FlatFace>> flat_;
    std::vector<NodeId> drawn_;
    BoxTree nodes_;  ///< Around the flat faces of each of those.
};

}  // namespace

std::vector<CoplanarOverlap> coplanar_overlaps(const NodeTree& tree, double least_area,
                                               FunctionRef<bool(BodyId)> is_placed_by_hand) {
    return CoplanarSearch(tree, least_area, is_placed_by_hand).run();
}

}  // namespace plumb
