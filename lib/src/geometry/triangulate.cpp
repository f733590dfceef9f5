#include "geometry/triangulate.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "geometry/bounds.hpp"

namespace plumb {
namespace {

using Triangles = std::vector<std::array<std::uint32_t, 3>>;

/// 1 if `c` is left of the line from `a` to `b`, -1 if right, and 0 if rounding could hide which.
int turn_sign(const Vec2& a, const Vec2& b, const Vec2& c) {
    const double left = (b.x - a.x) * (c.y - a.y);
    const double right = (b.y - a.y) * (c.x - a.x);
    const double doubt = 1e-15 * (std::abs(left) + std::abs(right));
    return left - right > doubt ? 1 : right - left > doubt ? -1 : 0;
}

/// A triangle that turns left, edges included.
struct Ear {
    Vec2 a, b, c;

    [[nodiscard]] bool angle_holds(const Vec2& point) const {
        return turn_sign(a, b, point) >= 0 && turn_sign(b, c, point) >= 0;
    }
    [[nodiscard]] bool holds(const Vec2& point) const {
        return angle_holds(point) && turn_sign(c, a, point) >= 0;
    }
    [[nodiscard]] bool may_meet(const Rect& rect) const {
        const auto reaches = [&](const Vec2& from, const Vec2& to) {
            const Vec2 leftmost{to.y > from.y ? rect.min.x : rect.max.x,
                                to.x > from.x ? rect.max.y : rect.min.y};
            return turn_sign(from, to, leftmost) >= 0;
        };
        const Rect own{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
        return meet(own, rect) && reaches(a, b) && reaches(b, c) && reaches(c, a);
    }
};

/// A corner of the flattened face, in a ring that runs counter-clockwise.
struct RingCorner {
    Vec2 point{0};
    std::uint32_t vertex = 0;
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    bool clipped = false;
};

/// A k-d tree of the corners that can spoil an ear, which keeps a face of many corners from being quadratic.
class DentTree {
public:
    void build(const std::vector<RingCorner>& ring, const std::vector<std::uint32_t>& dents) {
        for (const std::uint32_t dent : dents) nodes_.push_back({ring[dent].point, dent, {}});
        split(nodes_);
    }

    enum class Verdict : std::uint8_t { spoils, harmless, no_longer_a_dent };

    /// Whether `judge` finds that some corner spoils `ear`. Corners far from it or at its ends are not tried.
    template <class Judge>
    bool any_spoils(const Ear& ear, const Judge& judge) {
        return search(nodes_, ear, judge);
    }

private:
    /// The middle node of a run is its root, and has its bounds.
    struct Node {
        Vec2 point;
        std::uint32_t corner;
        Rect bounds;
        bool run_is_spent = false;  ///< It has no dents left.
    };

    static void split(std::span<Node> run) {
        if (run.empty()) return;
        Rect bounds;
        for (const Node& node : run) extend(bounds, node.point);
        const int axis = bounds.max.x - bounds.min.x >= bounds.max.y - bounds.min.y ? 0 : 1;
        const std::size_t middle = run.size() / 2;
        std::nth_element(run.data(), &run[middle], run.data() + run.size(),
                         [axis](const Node& a, const Node& b) {
                             return std::pair(a.point[axis], a.corner) < std::pair(b.point[axis], b.corner);
                         });
        run[middle].bounds = bounds;
        split(run.first(middle));
        split(run.subspan(middle + 1));
    }

    static bool is_spent(std::span<const Node> run) {
        return run.empty() || run[run.size() / 2].run_is_spent;
    }

    template <class Judge>
    static bool search(std::span<Node> run, const Ear& ear, const Judge& judge) {
        if (is_spent(run)) return false;
        const std::size_t middle = run.size() / 2;
        Node& root = run[middle];
        const bool one_point = root.bounds.min == root.bounds.max;
        if (!ear.may_meet(root.bounds) || (one_point && (root.point == ear.a || root.point == ear.c)))
            return false;
        const Verdict verdict = judge(root.corner);
        const std::span<Node> low = run.first(middle);
        const std::span<Node> high = run.subspan(middle + 1);
        if (verdict == Verdict::spoils || search(low, ear, judge) || search(high, ear, judge)) return true;
        root.run_is_spent = verdict == Verdict::no_longer_a_dent && is_spent(low) && is_spent(high);
        return false;
    }

    std::vector<Node> nodes_;
};

/// Ear clipping (Meisters, "Polygons have ears"). Clipping an ear can only change whether its two neighbours
/// are ears, so only they are tried again.
class EarClipper {
public:
    EarClipper(std::span<const Vec3> vertices, std::vector<RingCorner> ring, Triangles& out)
        : vertices_(vertices), ring_(std::move(ring)), left_(ring_.size()), out_(out) {
        std::vector<std::uint32_t> dents;
        for (std::uint32_t corner = 0; corner < ring_.size(); ++corner) {
            const Ear ear = ear_at(corner);
            if (turn_sign(ear.a, ear.b, ear.c) <= 0) dents.push_back(corner);
            waiting_.push_back(corner);
        }
        dents_.build(ring_, dents);
    }

    void run() {
        // Where the face touches itself, a clip can free an ear further away.
        int second_looks = 8;
        while (left_ > 2) {
            if (!waiting_.empty()) {
                clip_round();
            } else if (second_looks-- > 0) {
                waiting_.swap(spoilt_);
            } else {
                force_a_clip();
            }
        }
    }

private:
    [[nodiscard]] Ear ear_at(std::uint32_t corner) const {
        const RingCorner& tip = ring_[corner];
        return {ring_[tip.before].point, tip.point, ring_[tip.after].point};
    }

    [[nodiscard]] DentTree::Verdict judge(std::uint32_t dent, const Ear& ear) const {
        using Verdict = DentTree::Verdict;
        const Ear other = ear_at(dent);
        if (ring_[dent].clipped || turn_sign(other.a, other.b, other.c) > 0) return Verdict::no_longer_a_dent;
        if (other.b == ear.a || other.b == ear.c) return Verdict::harmless;
        const bool inside =
            other.b == ear.b ? ear.angle_holds(other.a) && ear.angle_holds(other.c) : ear.holds(other.b);
        return inside ? Verdict::spoils : Verdict::harmless;
    }

    /// Never clips two neighbours in one round, which keeps triangles from fanning out into slivers.
    void clip_round() {
        std::vector<std::uint32_t> round = std::exchange(waiting_, {});
        std::sort(round.begin(), round.end());
        round.erase(std::unique(round.begin(), round.end()), round.end());
        for (const std::uint32_t corner : round) {
            const bool put_off = !waiting_.empty() && waiting_.back() == corner;
            if (left_ > 2 && !ring_[corner].clipped && !put_off) try_to_clip(corner);
        }
    }

    void try_to_clip(std::uint32_t corner) {
        const Ear ear = ear_at(corner);
        const int turn = turn_sign(ear.a, ear.b, ear.c);
        if (turn == 0 && glm::dot(ear.b - ear.a, ear.c - ear.b) <= 0) return clip(corner);
        if (turn <= 0) return;
        if (!dents_.any_spoils(ear, [&](std::uint32_t dent) { return judge(dent, ear); }))
            return clip(corner);
        spoilt_.push_back(corner);
    }

    /// Only a face whose edges cross runs out of ears.
    void force_a_clip() {
        while (!spoilt_.empty() && ring_[spoilt_.back()].clipped) spoilt_.pop_back();
        clip(spoilt_.empty() ? some_corner_ : spoilt_.back());
    }

    void clip(std::uint32_t corner) {
        RingCorner& tip = ring_[corner];
        const std::array<std::uint32_t, 3> triangle{ring_[tip.before].vertex, tip.vertex,
                                                    ring_[tip.after].vertex};
        const Vec3& origin = vertices_[triangle[1]];
        if (glm::cross(vertices_[triangle[0]] - origin, vertices_[triangle[2]] - origin) != Vec3(0)) {
            out_.push_back(triangle);
        }
        tip.clipped = true;
        ring_[tip.before].after = tip.after;
        ring_[tip.after].before = tip.before;
        waiting_.insert(waiting_.end(), {tip.before, tip.after});
        some_corner_ = tip.after;
        --left_;
    }

    std::span<const Vec3> vertices_;
    std::vector<RingCorner> ring_;
    std::size_t left_;
    Triangles& out_;
    DentTree dents_;
    std::vector<std::uint32_t> waiting_;
    std::vector<std::uint32_t> spoilt_;
    std::uint32_t some_corner_ = 0;
};

/// The face as seen along the axis nearest its normal, without corners that repeat the one before.
std::vector<RingCorner> flattened_ring(std::span<const Vec3> vertices,
                                       std::span<const std::uint32_t> corners) {
    const Vec3& origin = vertices[corners[0]];
    Vec3 normal{0};
    Vec3 spread{0};  // Stands in where the two halves of a crossed face cancel out.
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const Vec3 part = glm::cross(vertices[corners[i - 1]] - origin, vertices[corners[i]] - origin);
        normal += part;
        spread += glm::abs(part);
    }
    const Vec3 size = normal == Vec3(0) ? spread : glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;

    std::vector<RingCorner> ring;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3& vertex = vertices[corners[i]];
        if (vertex == vertices[corners[(i + 1) % corners.size()]]) continue;
        const Vec2 point{vertex[(axis + 1) % 3], vertex[(axis + 2) % 3]};
        ring.push_back({normal[axis] < 0 ? Vec2(point.y, point.x) : point, corners[i]});
    }
    const auto count = static_cast<std::uint32_t>(ring.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        ring[i].before = (i + count - 1) % count;
        ring[i].after = (i + 1) % count;
    }
    return ring;
}

/// Splits along the first diagonal that leaves both halves facing the same way.
bool split_quad(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners, Triangles& out) {
    assert(corners.size() == 4);
    for (std::size_t first = 0; first < 2; ++first) {
        const auto corner = [&](std::size_t step) { return corners[(first + step) % 4]; };
        const auto spoke = [&](std::size_t step) { return vertices[corner(step)] - vertices[corner(0)]; };
        if (glm::dot(glm::cross(spoke(1), spoke(2)), glm::cross(spoke(2), spoke(3))) > 0) {
            out.push_back({corner(0), corner(1), corner(2)});
            out.push_back({corner(0), corner(2), corner(3)});
            return true;
        }
    }
    return false;
}

}  // namespace

void triangulate_face(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                      Triangles& out) {
    assert(std::ranges::all_of(corners, [&](std::uint32_t corner) { return corner < vertices.size(); }));
    if (corners.size() < 3 || (corners.size() == 4 && split_quad(vertices, corners, out))) return;
    const std::size_t before = out.size();
    if (corners.size() > 3) EarClipper(vertices, flattened_ring(vertices, corners), out).run();
    if (out.size() == before) out.push_back({corners[0], corners[1], corners[2]});
}

}  // namespace plumb
