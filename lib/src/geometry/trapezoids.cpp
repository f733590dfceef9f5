#include "geometry/trapezoids.hpp"

#include <cstdint>

#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

/// Clipped outlines are rounded, so their edges may cross by a hair. Less than this is touching.
constexpr double least_crossing = 100 * tolerances::rounding;

struct SweptEdge {
    Vec2 left;
    Vec2 right;
    double since = 0;  ///< The X up to which the area beside this edge has been given out.

    [[nodiscard]] double y_at(double x) const {
        if (x == right.x) return right.y;
        return left.y + (right.y - left.y) * ((x - left.x) / (right.x - left.x));
    }
    /// How far `point` is to the side of greater Y.
    [[nodiscard]] double offset_of(const Vec2& point) const {
        return cross(right - left, point - left) / glm::distance(left, right);
    }
    [[nodiscard]] bool straddled_by(const SweptEdge& other) const {
        const double first = offset_of(other.left);
        const double last = offset_of(other.right);
        return std::min(first, last) < -least_crossing && std::max(first, last) > least_crossing;
    }
};

class TrapezoidSweep {
public:
    explicit TrapezoidSweep(std::span<const Ring> rings) {
        for (const Ring& ring : rings) {
            for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
                const bool forward = ring[before].x < ring[i].x;
                const Vec2& left = forward ? ring[before] : ring[i];
                if (ring[before] != ring[i])
                    edges_.push_back({left, forward ? ring[i] : ring[before], left.x});
            }
        }
    }

    Trapezoids run(AtCrossing at_crossing) && {
        std::stable_sort(edges_.begin(), edges_.end(),
                         [](const SweptEdge& a, const SweptEdge& b) { return a.left.x < b.left.x; });
        std::vector<Index> ends;
        for (Index edge = 0; edge < edges_.size(); ++edge) {
            if (!is_upright(edge)) ends.push_back(edge);
        }
        std::stable_sort(ends.begin(), ends.end(),
                         [&](Index a, Index b) { return edges_[a].right.x < edges_[b].right.x; });

        Index next_start = 0;
        for (std::size_t next_end = 0; next_end < ends.size();) {
            if (result_.crossing && at_crossing == AtCrossing::stop) break;
            x_ = edges_[ends[next_end]].right.x;
            if (next_start < edges_.size()) x_ = std::min(x_, edges_[next_start].left.x);
            const Index first_start = next_start;
            const std::size_t first_end = next_end;
            while (next_start < edges_.size() && edges_[next_start].left.x == x_) ++next_start;
            while (next_end < ends.size() && edges_[ends[next_end]].right.x == x_) ++next_end;
            step(std::span(ends).subspan(first_end, next_end - first_end), first_start, next_start);
        }
        return std::move(result_);
    }

private:
    using Index = std::uint32_t;

    [[nodiscard]] bool is_upright(Index edge) const { return edges_[edge].left.x == edges_[edge].right.x; }

    /// Closes the trapezoids that end at the sweep line, and then brings the active edges up to date.
    void step(std::span<const Index> ending, Index first_start, Index last_start) {
        places_.clear();
        for (const Index edge : ending) places_.push_back(place_of(edge));
        for (const std::size_t place : places_) close_pair(place);
        for (Index edge = first_start; edge < last_start; ++edge) {
            const std::size_t place = place_for(edges_[edge]);
            if (place % 2 == 1) close_pair(place);
        }
        std::sort(places_.rbegin(), places_.rend());
        for (const std::size_t place : places_) {
            active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(place));
            test_neighbours(place);
        }
        for (Index edge = first_start; edge < last_start; ++edge) {
            if (is_upright(edge)) test_upright(edges_[edge]);
        }
        for (Index edge = first_start; edge < last_start; ++edge) {
            if (is_upright(edge)) continue;
            const std::size_t place = place_for(edges_[edge]);
            active_.insert(active_.begin() + static_cast<std::ptrdiff_t>(place), edge);
            test_neighbours(place);
            test_neighbours(place + 1);
        }
    }

    /// How many active edges lie below `edge` where it starts; where it starts on one, its other end decides.
    [[nodiscard]] std::size_t place_for(const SweptEdge& edge) const {
        const auto is_below = [&](Index other) {
            const double rise = edge.left.y - edges_[other].y_at(x_);
            const bool starts_on_it =
                rise == 0 ||
                (edges_[other].left.x < x_ && std::abs(edges_[other].offset_of(edge.left)) <= least_crossing);
            return starts_on_it ? edges_[other].offset_of(edge.right) > 0 : rise > 0;
        };
        return search(is_below);
    }

    [[nodiscard]] std::size_t place_of(Index edge) const {
        const std::size_t near =
            search([&](Index other) { return edges_[other].y_at(x_) < edges_[edge].right.y; });
        for (std::size_t away = 0;; ++away) {
            if (near + away < active_.size() && active_[near + away] == edge) return near + away;
            if (away < near && active_[near - away - 1] == edge) return near - away - 1;
        }
    }

    /// A binary search that, unlike the standard one, allows for edges a rounding error out of order.
    template <class IsBelow>
    [[nodiscard]] std::size_t search(const IsBelow& is_below) const {
        std::size_t low = 0;
        for (std::size_t high = active_.size(); low < high;) {
            const std::size_t middle = (low + high) / 2;
            if (is_below(active_[middle])) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    void close_pair(std::size_t place) {
        SweptEdge& lower = edges_[active_[place - place % 2]];
        SweptEdge& upper = edges_[active_[place - place % 2 + 1]];
        const double from = std::max(lower.since, upper.since);
        lower.since = upper.since = x_;
        Quad piece{
            {{from, lower.y_at(from)}, {x_, lower.y_at(x_)}, {x_, upper.y_at(x_)}, {from, upper.y_at(from)}}};
        piece[2].y = std::max(piece[2].y, piece[1].y);
        piece[3].y = std::max(piece[3].y, piece[0].y);
        const double width = std::max(piece[2].y - piece[1].y, piece[3].y - piece[0].y);
        if (from < x_ && width > tolerances::rounding) result_.pieces.push_back(piece);
    }

    void test_neighbours(std::size_t upper_place) {
        if (upper_place > 0 && upper_place < active_.size())
            test(edges_[active_[upper_place - 1]], edges_[active_[upper_place]]);
    }

    void test_upright(const SweptEdge& edge) {
        const double low = std::min(edge.left.y, edge.right.y);
        const double high = std::max(edge.left.y, edge.right.y);
        std::size_t place = search([&](Index other) { return edges_[other].y_at(x_) < low; });
        for (; place < active_.size() && edges_[active_[place]].y_at(x_) < high; ++place)
            test(edges_[active_[place]], edge);
    }

    void test(const SweptEdge& a, const SweptEdge& b) {
        if (!a.straddled_by(b) || !b.straddled_by(a)) return;
        const double before = a.offset_of(b.left);
        result_.crossing = b.left + (b.right - b.left) * (before / (before - a.offset_of(b.right)));
    }

    std::vector<SweptEdge> edges_;
    std::vector<Index> active_;  ///< The edges on the sweep line by rising Y: each pair bounds a piece.
    std::vector<std::size_t> places_;
    double x_ = 0;
    Trapezoids result_;
};

}  // namespace

Trapezoids cut_into_trapezoids(std::span<const Ring> rings, AtCrossing at_crossing) {
    return TrapezoidSweep(rings).run(at_crossing);
}

}  // namespace plumb
