#include "world/solids/piece_pairs.hpp"

#include <glm/matrix.hpp>

#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

using TreeNode = BoxTree::Node;
using TriangleCorners = std::array<Vec3, 3>;

TriangleCorners corners_in(const Frame& frame, const Solid& solid, std::uint32_t triangle) {
    const TriangleMesh& mesh = solid.mesh->geometry();
    const auto [i, j, k] = mesh.triangles[triangle];
    return {frame.point(mesh.vertices[i]), frame.point(mesh.vertices[j]), frame.point(mesh.vertices[k])};
}

/// A triangle's plane. A large sloping triangle has a far larger box, so its plane rules out much that its
/// box cannot.
struct TrianglePlane {
    explicit TrianglePlane(const TriangleCorners& corners)
        : point(corners[0]), normal(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) {}

    /// The heights of a box over the plane, in lengths of the normal.
    [[nodiscard]] Interval heights_of(const Vec3& middle, const Vec3& half) const {
        const double height = glm::dot(middle - point, normal);
        const double reach = glm::dot(half + tolerances::rounding, glm::abs(normal));
        return {height - reach, height + reach};
    }
    [[nodiscard]] Interval heights_of(const TriangleCorners& corners) const {
        const Vec3 heights(glm::dot(corners[0] - point, normal), glm::dot(corners[1] - point, normal),
                           glm::dot(corners[2] - point, normal));
        const double slack = largest(glm::abs(normal)) * 2 * tolerances::rounding;
        return {smallest(heights) - slack, largest(heights) + slack};
    }
    /// How far something at these heights must travel along `motion`, at the least, to reach the plane.
    [[nodiscard]] double least_travel(const Interval& heights, const Vec3& motion) const {
        const double speed = glm::dot(motion, normal);
        constexpr double least_slope = 1e-6;
        if (std::abs(speed) <= least_slope * largest(glm::abs(normal))) return -infinity;
        return (speed < 0 ? heights.low : heights.high) / -speed;
    }

    Vec3 point;
    Vec3 normal;
};

bool straddles(const Interval& heights) {
    return heights.low <= 0 && heights.high >= 0;
}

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

    void descend(const Placed& first, const Placed& second, double own_score) const {
        if (!is_within(own_score, limit)) return;
        if (first.node->is_leaf() && second.node->is_leaf())
            return visit_leaves(first.node->right, second.node->right);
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
        std::array<double, 2> scores{score_of(halves[0]), score_of(halves[1])};
        if (const TreeNode& other = split_first ? *second.node : *first.node; motion && other.is_leaf()) {
            const Solid& owner = split_first ? b : a;
            const TrianglePlane plane(corners_in(owner.frame, owner, other.right));
            for (std::size_t half = 0; half < 2; ++half) {
                const Interval heights =
                    plane.heights_of(middle_of(halves[half].bounds), size_of(halves[half].bounds) / 2.0);
                scores[half] =
                    std::max(scores[half], plane.least_travel(heights, split_first ? *motion : -*motion));
            }
        }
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
    };

    /// Once the larger box is a single triangle, the triangle itself is tested against the rest of the other
    /// tree.
    [[nodiscard]] bool sift(bool is_of_first, std::uint32_t triangle, const Box& other) const {
        const Half& side = is_of_first ? first_ : second_;
        const TriangleCorners corners = corners_in(side.to_other, side.solid, triangle);
        const Bounds bounds{glm::min(glm::min(corners[0], corners[1]), corners[2]) - side.slack,
                            glm::max(glm::max(corners[0], corners[1]), corners[2]) + side.slack};
        return sift({is_of_first, triangle, TrianglePlane(corners), bounds}, *other.node);
    }

    [[nodiscard]] bool sift(const Sieve& sieve, const TreeNode& node) const {
        const Half& other = sieve.is_of_first ? second_ : first_;
        const Vec3& slack = (sieve.is_of_first ? first_ : second_).slack;
        const Bounds box = other.tree.bounds_of(node);
        if (!meet(box, sieve.bounds) ||
            !straddles(sieve.plane.heights_of(middle_of(box), size_of(box) / 2.0 + slack)))
            return true;
        if (!node.is_leaf())
            return sift(sieve, other.tree.node(node.left)) && sift(sieve, other.tree.node(node.right));
        // Most pairs of triangles are settled by one lying wholly to one side of the other.
        const std::uint32_t a = sieve.is_of_first ? sieve.triangle : node.right;
        const std::uint32_t b = sieve.is_of_first ? node.right : sieve.triangle;
        const TriangleCorners first = corners_in(first_.solid.frame, first_.solid, a);
        const TriangleCorners second = corners_in(second_.solid.frame, second_.solid, b);
        if (!straddles(TrianglePlane(first).heights_of(second)) ||
            !straddles(TrianglePlane(second).heights_of(first)))
            return true;
        return visit_(triangle_of(first_.solid, a), triangle_of(second_.solid, b));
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
                      FunctionRef<void(const Piece&, const Piece&)> visit,
                      const std::optional<Vec3>& motion) {
    if (are_meshes_with_faces(a, b)) {
        const auto first = ScoredMeshWalk::place(a, a.mesh->tree().tree().root());
        const auto second = ScoredMeshWalk::place(b, b.mesh->tree().tree().root());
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
