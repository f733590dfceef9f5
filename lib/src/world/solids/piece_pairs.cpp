#include "world/solids/piece_pairs.hpp"

#include <glm/matrix.hpp>

#include "geometry/tolerances.hpp"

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

    struct Placed {
        const TreeNode* node;
        Bounds bounds;
    };

    static Placed place(const Solid& solid, const TreeNode& node) {
        return {&node, bounds_in(solid.frame, solid.mesh->tree().tree().bounds_of(node))};
    }

    void descend(const Placed& first, const Placed& second, double own_score) const {
        if (!is_within(own_score, limit)) return;
        if (first.node->is_leaf() && second.node->is_leaf())
            return visit(triangle_of(a, first.node->right), triangle_of(b, second.node->right));
        const bool split_first =
            second.node->is_leaf() ||
            (!first.node->is_leaf() && largest(size_of(first.bounds)) > largest(size_of(second.bounds)));
        const Solid& solid = split_first ? a : b;
        const TreeNode& node = split_first ? *first.node : *second.node;
        const BoxTree& tree = solid.mesh->tree().tree();
        const std::array<Placed, 2> halves{place(solid, tree.node(node.left)),
                                           place(solid, tree.node(node.right))};
        const auto score_of = [&](const Placed& half) {
            return split_first ? score(half.bounds, second.bounds) : score(first.bounds, half.bounds);
        };
        const std::array<double, 2> scores{score_of(halves[0]), score_of(halves[1])};
        const std::size_t best = scores[1] < scores[0] ? 1 : 0;
        for (const std::size_t half : {best, 1 - best}) {
            descend(split_first ? halves[half] : first, split_first ? second : halves[half], scores[half]);
        }
    }
};

/// Goes down two meshes' trees where they touch. Each box is tested in its own mesh's frame, where it is
/// tight, against the other box taken there.
class TouchingMeshWalk {
public:
    TouchingMeshWalk(const Solid& a, const Solid& b, FunctionRef<bool(const Piece&, const Piece&)> visit)
        : first_(a, b), second_(b, a), visit_(visit) {}

    [[nodiscard]] bool run() const {
        const Box first = first_.box_of(first_.tree.root());
        const Box second = second_.box_of(second_.tree.root());
        return !boxes_meet(first, second) || descend(first, second);
    }

private:
    struct Box {
        const TreeNode* node;
        Vec3 middle, half;              ///< In its own frame.
        Vec3 middle_there, half_there;  ///< In the other mesh's.
    };
    struct Half {
        Half(const Solid& own, const Solid& other) : solid(own), tree(own.mesh->tree().tree()) {
            const Mat3 back = glm::inverse(other.frame.axes);
            to_other = {back * (own.frame.origin - other.frame.origin), back * own.frame.axes};
            spread = absolute(to_other.axes);
            slack = absolute(back) * Vec3(tolerances::rounding);
            scale = largest(absolute(own.frame.axes) * Vec3(1));
        }
        [[nodiscard]] Box box_of(const TreeNode& node) const {
            const Bounds bounds = tree.bounds_of(node);
            const Vec3 middle = middle_of(bounds);
            const Vec3 half = bounds.max - middle;
            return {&node, middle, half, to_other.point(middle), spread * half + slack};
        }
        [[nodiscard]] double size_of(const Box& box) const {
            return (box.half.x + box.half.y + box.half.z) * scale;
        }

        const Solid& solid;
        const BoxTree& tree;
        Frame to_other;
        Mat3 spread{1};
        Vec3 slack{0};
        double scale = 1;
    };

    static bool boxes_meet(const Box& a, const Box& b) {
        return largest(glm::max(glm::abs(a.middle - b.middle_there) - (a.half + b.half_there),
                                glm::abs(b.middle - a.middle_there) - (b.half + a.half_there))) <= 0;
    }

    [[nodiscard]] bool descend(const Box& a, const Box& b) const {
        if (a.node->is_leaf() && b.node->is_leaf()) return visit_leaves(a.node->right, b.node->right);
        const bool split_first =
            b.node->is_leaf() || (!a.node->is_leaf() && first_.size_of(a) > second_.size_of(b));
        const Half& side = split_first ? first_ : second_;
        const TreeNode& node = split_first ? *a.node : *b.node;
        for (const std::uint32_t child : {node.left, node.right}) {
            const Box half = side.box_of(side.tree.node(child));
            if (boxes_meet(half, split_first ? b : a) &&
                !descend(split_first ? half : a, split_first ? b : half))
                return false;
        }
        return true;
    }

    /// Most pairs of leaves are settled by one triangle lying wholly to one side of the other.
    [[nodiscard]] bool visit_leaves(std::uint32_t a, std::uint32_t b) const {
        using Corners = std::array<Vec3, 3>;
        const auto corners_of = [](const Solid& solid, std::uint32_t triangle) {
            const TriangleMesh& mesh = solid.mesh->geometry();
            const auto [i, j, k] = mesh.triangles[triangle];
            return Corners{solid.frame.point(mesh.vertices[i]), solid.frame.point(mesh.vertices[j]),
                           solid.frame.point(mesh.vertices[k])};
        };
        const auto is_clear_of = [](const Corners& plane, const Corners& other) {
            const Vec3 normal = glm::cross(plane[1] - plane[0], plane[2] - plane[0]);
            const Vec3 heights(glm::dot(other[0] - plane[0], normal), glm::dot(other[1] - plane[0], normal),
                               glm::dot(other[2] - plane[0], normal));
            const double slack = largest(glm::abs(normal)) * 2 * tolerances::rounding;
            return smallest(heights) > slack || largest(heights) < -slack;
        };
        const Corners first = corners_of(first_.solid, a);
        const Corners second = corners_of(second_.solid, b);
        return is_clear_of(first, second) || is_clear_of(second, first) ||
               visit_(triangle_of(first_.solid, a), triangle_of(second_.solid, b));
    }

    Half first_;
    Half second_;
    FunctionRef<bool(const Piece&, const Piece&)> visit_;
};

bool are_meshes_with_faces(const Solid& a, const Solid& b) {
    return a.is_mesh() && b.is_mesh() && !a.mesh->tree().tree().empty() && !b.mesh->tree().tree().empty();
}

}  // namespace

void walk_piece_pairs(const Solid& a, const Solid& b, const double& limit, PairScore score,
                      FunctionRef<void(const Piece&, const Piece&)> visit) {
    if (are_meshes_with_faces(a, b)) {
        const auto first = ScoredMeshWalk::place(a, a.mesh->tree().tree().root());
        const auto second = ScoredMeshWalk::place(b, b.mesh->tree().tree().root());
        return ScoredMeshWalk{a, b, limit, score, visit}.descend(first, second,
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

bool for_touching_pieces(const Solid& a, const Solid& b,
                         FunctionRef<bool(const Piece&, const Piece&)> visit) {
    if (are_meshes_with_faces(a, b)) return TouchingMeshWalk(a, b, visit).run();
    double limit = tolerances::rounding;
    walk_piece_pairs(
        a, b, limit, [](const Bounds& first, const Bounds& second) { return -depth_of(first, second); },
        [&](const Piece& first, const Piece& second) { limit = visit(first, second) ? limit : -infinity; });
    return limit > 0;
}

}  // namespace plumb
