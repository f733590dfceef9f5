#include "world/queries/rooms.hpp"

#include <numeric>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "scene/pose.hpp"

namespace plumb {
namespace {

/// A straight stretch of a wall, with the inside to the `front_of` each edge. Each is grown by an amount of
/// its own, so that no two have an edge or a corner in common and no tie ever has to be broken.
struct Strip {
    Quad corners;
    BodyId wall;
    std::uint32_t level;

    [[nodiscard]] Bounds bounds() const { return at_heights(rect_of(corners), level, level); }
};

/// A part of a strip's edge that no other strip covers. Edge `4 * s + k` runs from corner `k` of strip `s`.
struct BareEdge {
    std::uint32_t edge;
    std::uint32_t before;  ///< The edges along which the outline comes to it, and goes on.
    std::uint32_t after;
    Vec2 start;
};

void add_strips(const WorldState& world, BodyId body, std::vector<Strip>& strips) {
    const Wall& wall = world.wall(body);
    const CentreLine line = centre_line_of(wall);
    const Ring points = line.polyline(line.steps(0));
    for (std::size_t step = 1; step < points.size(); ++step) {
        const double own = static_cast<double>(mix_bits(stable_hash(wall.id) + step) >> 11U) * 0x1p-53;
        const Vec2 run = points[step] - points[step - 1];
        const Vec2 half =
            Vec2(glm::length(run), wall.thickness) / 2.0 + (tolerances::closed_gap / 2) * (1 + own / 100);
        Quad corners = rotated_rectangle(points[step - 1] + run / 2.0, glm::normalize(run), half);
        if (signed_area(corners) < 0) std::swap(corners[1], corners[3]);
        strips.push_back({corners, body, world.bodies[body].level});
    }
}

/// The part of a segment within a strip, as fractions of it, and the edges where it goes in and comes out.
struct Covered {
    Interval part;
    std::uint32_t entry = 0;
    std::uint32_t exit = 0;
};

Covered covered_by(const Quad& corners, std::uint32_t strip, const Vec2& from, const Vec2& step) {
    Covered covered;
    for (std::uint32_t k = 0; k < 4; ++k) {
        const Vec2 side = corners[(k + 1) % 4] - corners[k];
        const double inset = cross(side, from - corners[k]);
        const double speed = cross(side, step);
        if (inset < 0 && inset + speed < 0) return {nowhere};
        if (inset < 0 && -inset / speed > covered.part.low)
            std::tie(covered.part.low, covered.entry) = std::pair(-inset / speed, 4 * strip + k);
        if (inset + speed < 0 && -inset / speed < covered.part.high)
            std::tie(covered.part.high, covered.exit) = std::pair(-inset / speed, 4 * strip + k);
    }
    return covered;
}

void add_bare_edges(std::span<const Strip> strips, const BoxTree& tree, std::uint32_t own,
                    std::vector<BareEdge>& bare) {
    thread_local std::array<std::vector<Covered>, 4> covers;
    for (std::vector<Covered>& list : covers) list.clear();
    const Quad& corners = strips[own].corners;
    tree.query(strips[own].bounds(), [&](BoxTree::Id other) {
        for (std::size_t k = 0; k < 4 && other != own; ++k) {
            const Covered covered =
                covered_by(strips[other].corners, other, corners[k], corners[(k + 1) % 4] - corners[k]);
            if (!covered.part.empty()) covers[k].push_back(covered);
        }
        return true;
    });
    for (std::uint32_t k = 0; k < 4; ++k) {
        std::sort(covers[k].begin(), covers[k].end(),
                  [](const Covered& a, const Covered& b) { return a.part.low < b.part.low; });
        covers[k].push_back({{1, infinity}, 4 * own + (k + 1) % 4});
        double reached = 0;
        std::uint32_t before = 4 * own + (k + 3) % 4;
        for (const Covered& cover : covers[k]) {
            if (cover.part.low > reached)
                bare.push_back(
                    {4 * own + k, before, cover.entry, glm::mix(corners[k], corners[(k + 1) % 4], reached)});
            if (cover.part.high > reached) std::tie(reached, before) = std::pair(cover.part.high, cover.exit);
        }
    }
}

/// Follows the outline of all the strips together. Where it runs with the walls outside it, it is a room's.
std::vector<Room> trace_rooms(std::span<const Strip> strips, std::span<const BareEdge> bare) {
    std::vector<std::uint32_t> first_of_edge(strips.size() * 4 + 1);
    for (const BareEdge& piece : bare) ++first_of_edge[piece.edge + 1];
    std::partial_sum(first_of_edge.begin(), first_of_edge.end(), first_of_edge.begin());
    const auto next_of = [&](std::size_t at) {
        std::size_t next = first_of_edge[bare[at].after];
        const std::size_t end = first_of_edge[bare[at].after + 1];
        while (next < end && bare[next].before != bare[at].edge) ++next;
        return next < end ? next : at;
    };

    std::vector<Room> rooms;
    std::vector<bool> is_traced(bare.size());
    Room room;
    for (std::size_t first = 0; first < bare.size(); ++first) {
        room.outline.clear();
        room.walls.clear();
        std::size_t at = first;
        for (; !is_traced[at]; at = next_of(at)) {
            is_traced[at] = true;
            room.outline.push_back(bare[at].start);
            room.walls.push_back(strips[bare[at].edge / 4].wall);
        }
        if (at != first || room.outline.size() < 3 || (room.area = -signed_area(room.outline)) <= 0) continue;
        // Gives back what growing the strips took.
        for (std::size_t k = 0; k < room.outline.size(); ++k)
            room.area += glm::distance(room.outline[k], room.outline[(k + 1) % room.outline.size()]) *
                         tolerances::closed_gap / 2;
        room.level = strips[bare[first].edge / 4].level;
        std::sort(room.walls.begin(), room.walls.end());
        room.walls.erase(std::unique(room.walls.begin(), room.walls.end()), room.walls.end());
        rooms.push_back(room);
    }
    return rooms;
}

}  // namespace

Rooms::Rooms(const WorldState& world, const std::vector<bool>& wanted) {
    const std::vector<Strip> strips =
        parallel_collect<Strip>(world.bodies.size(), 8192, [&](std::size_t index, std::vector<Strip>& found) {
            const auto body = static_cast<BodyId>(index);
            const Body& own = world.bodies[body];
            if (own.role != Role::wall || !wanted[own.level] ||
                glm::distance(world.wall(body).start, world.wall(body).end) < tolerances::wall_joint)
                return;
            const bool is_a_lintel = world.wall(body).support_offset >= tolerances::doorway_height;
            if (!is_a_lintel &&
                world.height_of(body) >= tolerances::least_enclosing_height - tolerances::threshold_slack)
                add_strips(world, body, found);
        });
    const BoxTree tree(strips.size(), [&](BoxTree::Id strip) { return strips[strip].bounds(); });
    rooms_ = trace_rooms(
        strips,
        parallel_collect<BareEdge>(strips.size(), 1024, [&](std::size_t strip, std::vector<BareEdge>& bare) {
            add_bare_edges(strips, tree, static_cast<std::uint32_t>(strip), bare);
        }));
    tree_ = BoxTree(rooms_.size(), [&](BoxTree::Id room) {
        return at_heights(rect_of(rooms_[room].outline), rooms_[room].level, rooms_[room].level);
    });
}

std::optional<std::size_t> Rooms::room_at(std::uint32_t level, const Vec2& point) const {
    std::optional<std::size_t> innermost;
    tree_.query({at_height(point, level), at_height(point, level)}, [&](BoxTree::Id room) {
        if ((!innermost || rooms_[room].area < rooms_[*innermost].area) &&
            encloses(rooms_[room].outline, point))
            innermost = room;
        return true;
    });
    return innermost;
}

std::optional<std::size_t> Rooms::room_around(std::size_t room) const {
    const Room& own = rooms_[room];
    std::optional<std::size_t> innermost;
    for (const std::size_t other : rooms_near(own.level, {own.outline[0], own.outline[0]})) {
        if (rooms_[other].area > own.area && (!innermost || rooms_[other].area < rooms_[*innermost].area) &&
            encloses(rooms_[other].outline, own.outline[0]))
            innermost = other;
    }
    return innermost;
}

std::vector<std::size_t> Rooms::rooms_near(std::uint32_t level, const Rect& rect) const {
    std::vector<std::size_t> near;
    tree_.query(at_heights(rect, level, level), [&](BoxTree::Id room) {
        near.push_back(room);
        return true;
    });
    std::sort(near.begin(), near.end());
    return near;
}

}  // namespace plumb
