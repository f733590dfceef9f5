#pragma once

#include <cassert>
#include <span>
#include <utility>

#include "index/triangles/columns.hpp"
#include "index/triangles/scene_tree.hpp"
#include "index/triangles/tree_ray.hpp"

namespace plumb::mesh_index {

/// A ray of a batch that is under way.
struct alignas(cache_line) Flight {
    std::uint32_t number;
    float end;
    Link next;
    LinkStack stack;
};
static_assert(sizeof(Flight) / cache_line % 2 == 1, "or flights would crowd into a few of the cache's sets");

using FlightList = std::array<Flight*, most_flights>;

/// The part of each ray of a walk that is level with the tree. Runs are in the tree's frame.
struct RayPaths {
    /// A line longer than it need be, so that columns use different sets of the cache.
    static constexpr std::size_t rows = rays_per_walk + 16;

    Columns<TreeRay, float, rows> rays;
    std::array<double, rows> lengths;  ///< Negative for a ray that comes nowhere near.
    std::array<double, rows> paces;    ///< The run for each length of the ray's direction.
    std::array<double, rows> skipped;  ///< From the ray's origin to the start of its path, less its reach.
};

/// The rays of one walk. Those under way are queued by the kind of link that each follows next.
class FlightPool {
public:
    RayPaths paths;

    /// Comes first. It refers to `rays` from then on.
    void begin(Link root, std::span<const Ray> rays) {
        assert(rays.size() <= rays_per_walk);
        rays_ = rays;
        root_ = root;
        next_ray_ = 0;
        for (std::size_t n = 0; n < most_flights; ++n) queues_[queue_room * Link::nothing + n] = &flights_[n];
        ends_ = all_empty + (most_flights << 8U * Link::nothing);
    }

    [[nodiscard]] TreeRay ray_of(const Flight& flight) const { return paths.rays.at(flight.number); }
    [[nodiscard]] bool busy() const { return ((ends_ - all_empty) & ~(255U << 8U * Link::nothing)) != 0; }

    /// Queues each flight for the link that `step` gives it, and starts to fetch what that leads to.
    template <class Step>
    void send_on(const WideTree& tree, std::span<Flight* const> flights, const Step& step) {
        // By the kind of link. The last two fetch what is at hand anyway, which costs less than a branch.
        static constexpr std::array<std::size_t, 4> sizes{sizeof(WideNode), sizeof(WideLeaf), 0, 0};
        const std::byte* leaves = bytes_of(tree.leaves).data();
        const std::array<const std::byte*, 4> arrays{bytes_of(tree.nodes).data(), leaves, leaves, leaves};
        const bool fetches = tree.outgrows_the_cache();
        std::uint32_t ends = ends_;
        for (Flight* flight : flights) {
            const Link next = flight->next = step(*flight);
            const unsigned shift = next.bits() * 8 % 32;
            queues_[ends >> shift & 255U] = flight;
            ends += 1U << shift;
            if (!fetches) continue;
            const std::byte* address = arrays[next.kind()] + next.index() * sizes[next.kind()];
            for (std::size_t line = 0; line < sizeof(WideNode); line += cache_line)
                __builtin_prefetch(address + line);
        }
        ends_ = ends;
    }
    /// Empties a queue. Putting a flight back overwrites none that come after it in the result.
    std::span<Flight* const> take(Link::Kind kind) {
        const std::uint32_t count = (ends_ - all_empty) >> 8U * kind & 255U;
        ends_ -= count << 8U * kind;
        return {&queues_[queue_room * kind], count};
    }

    /// Gives the flights that lead nowhere new rays, while those last.
    void replace_finished() {
        const Link root = root_;
        Flight** queued = &queues_[queue_room * root.kind()];
        std::size_t count = take(root.kind()).size();
        std::size_t ray = next_ray_;
        for (Flight* flight : take(Link::nothing)) {
            while (ray < rays_.size() && !(paths.lengths[ray] >= 0)) ++ray;
            if (ray == rays_.size()) break;
            flight->end = paths.rays.at(ray).end_after(paths.lengths[ray]);
            flight->number = static_cast<std::uint32_t>(ray++);
            flight->next = root;
            flight->stack.begin();
            queued[count++] = flight;
        }
        ends_ += count << 8U * root.kind();
        next_ray_ = ray;
    }

    /// Ends the flight's path where its ray now ends.
    void shorten(Flight& flight) const {
        const std::uint32_t ray = flight.number;
        flight.end =
            ray_of(flight).end_after(rays_[ray].max_distance * paths.paces[ray] - paths.skipped[ray]);
    }

private:
    static constexpr std::size_t queue_room = 64;
    static constexpr std::uint32_t all_empty = queue_room * 0x03020100;
    static_assert(most_flights < queue_room);

    std::array<Flight, most_flights> flights_;
    std::array<Flight*, 4 * queue_room> queues_;
    std::uint32_t ends_;  ///< Of the queues, a byte for each kind, so that one register holds them.
    std::span<const Ray> rays_;
    std::size_t next_ray_;
    Link root_;
};

}  // namespace plumb::mesh_index
