#include "solids/piece_pairs.hpp"

#include <glm/matrix.hpp>

#include "geometry/triangle_plane.hpp"
#include "index/float4.hpp"

namespace plumb {
namespace {

using TreeNode = BoxTree::Node;

/// Goes down two meshes' trees, always splitting the larger box, nearest score first.
struct ScoredMeshWalk {
    const Solid& a;
    const Solid& b;
    const double& limit;
    PairScore score;
    FunctionRef<void(const Piece&, const Piece&)> visit;
    std::optional<Vec3> motion;

    struct Placed {
        const TreeNode* node;
        Bounds bounds;
    };

    static Placed place(const Solid& solid, const TreeNode& node) {
        return {&node, bounds_in(solid.frame, solid.mesh->tree().tree().bounds_of(node))};
    }

    void visit_leaves(std::uint32_t first, std::uint32_t second) const {
        if (motion) {
            const TriangleCorners moving = corners_in(a.frame, a, first);
            const TrianglePlane fixed(corners_in(b.frame, b, second));
            if (fixed.least_travel(fixed.heights_of(moving), *motion) > limit) return;
        }
        visit(triangle_of(a, first), triangle_of(b, second));
    }

    /// `path` is that of the one which is a single triangle, once it is known.
    void descend(const Placed& first, const Placed& second, double own_score,
                 const TrianglePath* path = nullptr) const {
        if (!is_within(own_score, limit)) return;
        if (first.node->is_leaf() && second.node->is_leaf())
            return visit_leaves(first.node->right, second.node->right);
        const bool split_first =
            second.node->is_leaf() ||
            (!first.node->is_leaf() && largest(size_of(first.bounds)) > largest(size_of(second.bounds)));
        if (const TreeNode& other = split_first ? *second.node : *first.node;
            motion && other.is_leaf() && path == nullptr) {
            const Solid& owner = split_first ? b : a;
            const TrianglePath own(corners_in(owner.frame, owner, other.right),
                                   split_first ? *motion : -*motion);
            return descend(first, second,
                           std::max(own_score, own.least_travel((split_first ? first : second).bounds)),
                           &own);
        }
        const Solid& solid = split_first ? a : b;
        const TreeNode& node = split_first ? *first.node : *second.node;
        const BoxTree& tree = solid.mesh->tree().tree();
        const std::array<Placed, 2> halves{place(solid, tree.node(node.left)),
                                           place(solid, tree.node(node.right))};
        const auto score_of = [&](const Placed& half) {
            const double travel = path != nullptr ? path->least_travel(half.bounds) : -infinity;
            if (!is_within(travel, limit)) return infinity;
            return std::max(
                travel, split_first ? score(half.bounds, second.bounds) : score(first.bounds, half.bounds));
        };
        const std::array<double, 2> scores{score_of(halves[0]), score_of(halves[1])};
        const std::size_t best = scores[1] < scores[0] ? 1 : 0;
        for (const std::size_t half : {best, 1 - best}) {
            descend(split_first ? halves[half] : first, split_first ? second : halves[half], scores[half],
                    path);
        }
    }
};

/// Goes down two meshes' trees where they come within reach. Each box is tested in its own mesh's frame,
/// where it is tight, against the other box taken there.
class TouchingMeshWalk {
public:
    TouchingMeshWalk(const Solid& a, const Solid& b, double reach,
                     FunctionRef<bool(const Piece&, const Piece&)> visit)
        : first_(a, b, reach), second_(b, a, reach), reach_(reach), visit_(visit) {}

    [[nodiscard]] bool run() const {
        const Box first = first_.box_of(first_.solid.first_node());
        const Box second = second_.box_of(second_.solid.first_node());
        return !boxes_meet(first, second) || descend(first, second);
    }

private:
    /// In floats, and from the origin of each tree, as its nodes are.
    struct Box {
        const TreeNode* node;
        Float4 middle, half;              ///< In its own frame.
        Float4 middle_there, half_there;  ///< In the other mesh's.
    };
    struct Half {
        Half(const Solid& own, const Solid& other, double reach) : solid(own), tree(own.mesh->tree().tree()) {
            const Mat3 back = glm::inverse(other.frame.axes);
            to_other = {back * (own.frame.origin - other.frame.origin), back * own.frame.axes};
            slack = absolute(back) * Vec3(reach);
            scale = largest(absolute(own.frame.axes) * Vec3(1));

            const BoxTree& there = other.mesh->tree().tree();
            const Vec3 between = to_other.point(origin_of(tree)) - origin_of(there);
            const Vec3 longest =
                absolute(to_other.axes) * farthest_in(own) + glm::abs(between) + farthest_in(other) + slack;
            offset = to_floats(between);
            margin = to_floats(slack + longest * 0x1p-20);  // For a dozen roundings of floats that long.
            for (int axis = 0; axis < 3; ++axis) axes[axis] = to_floats(to_other.axes[axis]);
        }
        [[nodiscard]] Box box_of(const TreeNode& node) const {
            const Float4 low{node.box.min[0], node.box.min[1], node.box.min[2], 0};
            const Float4 high{node.box.max[0], node.box.max[1], node.box.max[2], 0};
            const Float4 middle = (low + high) * 0.5F;
            const Float4 half = high - middle;
            return {&node, middle, half,
                    offset + axes[0] * middle[0] + axes[1] * middle[1] + axes[2] * middle[2],
                    margin + magnitudes(axes[0]) * half[0] + magnitudes(axes[1]) * half[1] +
                        magnitudes(axes[2]) * half[2]};
        }
        [[nodiscard]] double size_of(const Box& box) const {
            return (box.half[0] + box.half[1] + box.half[2]) * scale;
        }

        const Solid& solid;
        const BoxTree& tree;
        Frame to_other;
        Vec3 slack{0};
        double scale = 1;
        std::array<Float4, 3> axes{};
        Float4 offset{};
        Float4 margin{};
    };

    static Vec3 origin_of(const BoxTree& tree) { return tree.bounds_of(TreeNode{}).min; }
    /// From the origin of its tree.
    static Vec3 farthest_in(const Solid& mesh) {
        const auto& [low, high] = mesh.first_node().box;
        return glm::max(-Vec3(low[0], low[1], low[2]), Vec3(high[0], high[1], high[2]));
    }

    /// Where floats overflow, they meet.
    static bool boxes_meet(const Box& a, const Box& b) {
        const Int4 is_apart = (magnitudes(a.middle - b.middle_there) > a.half + b.half_there) |
                              (magnitudes(b.middle - a.middle_there) > b.half + a.half_there);
        const auto lanes = std::bit_cast<std::array<std::uint64_t, 2>>(is_apart);
        return (lanes[0] | lanes[1]) == 0;
    }

    [[nodiscard]] bool descend(const Box& a, const Box& b) const {
        const bool split_first = first_.size_of(a) > second_.size_of(b);
        const Box& larger = split_first ? a : b;
        if (larger.node->is_leaf()) return sift(split_first, larger.node->right, split_first ? b : a);
        const Half& side = split_first ? first_ : second_;
        for (const std::uint32_t child : {larger.node->left, larger.node->right}) {
            const Box half = side.box_of(side.tree.node(child));
            if (boxes_meet(half, split_first ? b : a) &&
                !descend(split_first ? half : a, split_first ? b : half))
                return false;
        }
        return true;
    }

    /// One triangle, taken into the other mesh's frame.
    struct Sieve {
        bool is_of_first;
        std::uint32_t triangle;
        TrianglePlane plane;
        Bounds bounds;
        const TrianglePath* sides = nullptr;
    };

    /// Once the larger box is a single triangle, the triangle itself is tested against the rest of the other
    /// tree.
    [[nodiscard]] bool sift(bool is_of_first, std::uint32_t triangle, const Box& other) const {
        const Half& side = is_of_first ? first_ : second_;
        const TriangleCorners corners = corners_in(side.to_other, side.solid, triangle);
        const Bounds bounds{glm::min(glm::min(corners[0], corners[1]), corners[2]) - side.slack,
                            glm::max(glm::max(corners[0], corners[1]), corners[2]) + side.slack};
        const TrianglePlane plane(corners);
        const MeshTree& rest = (is_of_first ? second_ : first_).solid.mesh->tree();
        if (other.node != &rest.tree().root())
            return sift({is_of_first, triangle, plane, bounds}, *other.node);

        // A whole mesh that rests on a large triangle has many boxes that dip into it, but no vertex.
        const TrianglePath sides(corners, plane.normal);
        const Bounds whole = rest.tree().bounds();
        if (sides.misses(middle_of(whole), size_of(whole) / 2.0 + side.slack)) return true;
        const Interval projection = rest.projection(plane.normal);
        const double level = glm::dot(plane.point, plane.normal);
        const double slack = plane.heights_of(plane.point, side.slack).high;
        return !straddles({projection.low - level - slack, projection.high - level + slack}) ||
               sift({is_of_first, triangle, plane, bounds, &sides}, *other.node);
    }

    [[nodiscard]] bool sift(const Sieve& sieve, const TreeNode& node) const {
        const Half& other = sieve.is_of_first ? second_ : first_;
        const Vec3& slack = (sieve.is_of_first ? first_ : second_).slack;
        const Bounds box = other.tree.bounds_of(node);
        if (!meet(box, sieve.bounds) ||
            !straddles(sieve.plane.heights_of(middle_of(box), size_of(box) / 2.0 + slack)))
            return true;
        if (sieve.sides != nullptr && sieve.sides->misses(middle_of(box), size_of(box) / 2.0 + slack))
            return true;
        if (!node.is_leaf())
            return sift(sieve, other.tree.node(node.left)) && sift(sieve, other.tree.node(node.right));
        // Most pairs of triangles are settled by one lying wholly to one side of the other.
        const std::uint32_t a = sieve.is_of_first ? sieve.triangle : node.right;
        const std::uint32_t b = sieve.is_of_first ? node.right : sieve.triangle;
        const TriangleCorners first = corners_in(first_.solid.frame, first_.solid, a);
        const TriangleCorners second = corners_in(second_.solid.frame, second_.solid, b);
        if (!straddles(TrianglePlane(first).heights_of(second, reach_)) ||
            !straddles(TrianglePlane(second).heights_of(first, reach_)))
            return true;
        return visit_(triangle_of(first_.solid, a), triangle_of(second_.solid, b));
    }

    Half first_;
    Half second_;
    double reach_;
    FunctionRef<bool(const Piece&, const Piece&)> visit_;
};

bool are_meshes_with_faces(const Solid& a, const Solid& b) {
    return a.is_mesh() && b.is_mesh() && !a.mesh->tree().tree().empty() && !b.mesh->tree().tree().empty();
}

}  // namespace

void walk_piece_pairs(const Solid& a, const Solid& b, const double& limit, PairScore score,
                      FunctionRef<void(const Piece&, const Piece&)> visit,
                      const std::optional<Vec3>& motion) {
    if (are_meshes_with_faces(a, b)) {
        const auto first = ScoredMeshWalk::place(a, a.first_node());
        const auto second = ScoredMeshWalk::place(b, b.first_node());
        return ScoredMeshWalk{a, b, limit, score, visit, motion}.descend(first, second,
                                                                         score(first.bounds, second.bounds));
    }
    // The solid of fewer pieces goes outside, and the types are listed in that order.
    const bool a_is_outer = a.type <= b.type;
    const Solid& inner = a_is_outer ? b : a;
    const auto score_of = [&](const Bounds& out, const Bounds& in) {
        return a_is_outer ? score(out, in) : score(in, out);
    };
    walk_pieces(
        a_is_outer ? a : b, limit, [&](const Bounds& box) { return score_of(box, inner.bounds); },
        [&](const Piece& out) {
            const Bounds bounds = out.shape.bounds();
            walk_pieces(
                inner, limit, [&](const Bounds& box) { return score_of(bounds, box); },
                [&](const Piece& in) { a_is_outer ? visit(out, in) : visit(in, out); });
        });
}

bool for_pieces_within(const Solid& a, const Solid& b, double reach,
                       FunctionRef<bool(const Piece&, const Piece&)> visit) {
    assert(reach >= 0);
    if (are_meshes_with_faces(a, b))
        return TouchingMeshWalk(cropped(a, grown(b.bounds, reach)), cropped(b, grown(a.bounds, reach)), reach,
                                visit)
            .run();
    double limit = reach;
    walk_piece_pairs(
        a, b, limit, [](const Bounds& first, const Bounds& second) { return -depth_of(first, second); },
        [&](const Piece& first, const Piece& second) { limit = visit(first, second) ? limit : -infinity; });
    return limit > 0;
}

}  // namespace plumb
