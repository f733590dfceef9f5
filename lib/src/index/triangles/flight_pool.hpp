#pragma once

#include <new>
#include <span>
#include <utility>

#include "index/triangles/tree_ray.hpp"

namespace plumb::mesh_index {

/// Enough to hide the wait for memory, and few enough to stay in the first-level cache.
inline constexpr std::size_t most_flights = 32;

/// A ray of a batch that is under way.
struct alignas(cache_line) Flight {
    std::optional<TriangleHit>* answer;
    HitSearch search;
    TreeWalk walk;
};

/// The rays of a batch that are under way, queued by the kind of link that each follows next.
class FlightPool {
public:
    using Queue = std::array<Flight*, most_flights + 1>;

    FlightPool(const WideTree& tree, const CheckedMesh& mesh, std::span<const Ray> rays,
               std::span<std::optional<TriangleHit>> hits)
        : tree_(tree), mesh_(mesh), rays_(rays), hits_(hits) {
        for (std::size_t n = 0; n < most_flights; ++n) {
            queues_[Link::nothing][n] = new (&flights_[n * flight_stride]) Flight;
            queues_[Link::nothing][n]->answer = &unasked_;
        }
    }

    [[nodiscard]] bool busy() const { return counts_[Link::node] + counts_[Link::leaf] > 0; }

    /// Empties a queue. Sending a flight on overwrites none that come after it in the result.
    std::span<Flight* const> take(Link::Kind kind) {
        return {queues_[kind].data(), std::exchange(counts_[kind], 0)};
    }

    /// Writes the answers of the flights that lead nowhere, and gives them new rays while those last.
    void replace_finished() {
        const std::span<Flight* const> finished = take(Link::nothing);
        for (const Flight* flight : finished) *flight->answer = flight->search.nearest();
        const Link::Kind kind = tree_.root.kind();
        for (Flight* flight : finished.first(begin_searches(finished))) {
            flight->walk.begin(flight->search, tree_);
            queues_[kind][counts_[kind]++] = flight;
        }
    }

    /// Keeps the queues' lengths in registers for as long as it lives.
    class Sender {
    public:
        explicit Sender(FlightPool& pool) : pool_(pool), counts_(pool.counts_) {}
        Sender(const Sender&) = delete;
        Sender& operator=(const Sender&) = delete;
        ~Sender() { pool_.counts_ = counts_; }

        /// Queues the flight for the link on top of its stack, and starts to fetch what that leads to.
        void send_on(Flight& flight) {
            const Link next = flight.walk.next = flight.walk.stack.pop();
            for (const Link::Kind kind : {Link::node, Link::leaf, Link::nothing}) {
                pool_.queues_[kind][counts_[kind]] = &flight;
                counts_[kind] += static_cast<std::size_t>(next.kind() == kind);
            }
            const std::size_t size = sizes[next.kind()];
            const std::byte* address = pool_.arrays_[next.kind()] + next.index() * size;
            for (std::size_t line = 0; line < sizeof(WideLeaf); line += cache_line)
                __builtin_prefetch(address + line);
            __builtin_prefetch(address + size - 1);
        }

    private:
        FlightPool& pool_;
        std::array<std::size_t, 3> counts_;
    };

private:
    /// Answers at once the rays that come nowhere near the mesh. Returns how many flights got a ray.
    std::size_t begin_searches(std::span<Flight* const> idle) {
        constexpr std::size_t look_ahead = 16;
        std::size_t begun = 0;
        std::size_t ray = next_ray_;
        for (; begun < idle.size() && ray < rays_.size(); ++ray) {
            const std::size_t later = std::min(ray + look_ahead, rays_.size() - 1);
            __builtin_prefetch(&rays_[later]);
            __builtin_prefetch(&hits_[later]);
            hits_[ray] = std::optional<TriangleHit>();
            idle[begun]->answer = &hits_[ray];
            if (idle[begun]->search.begin(mesh_, rays_[ray])) ++begun;
        }
        next_ray_ = ray;
        return begun;
    }

    const WideTree& tree_;
    const CheckedMesh& mesh_;
    std::span<const Ray> rays_;
    std::span<std::optional<TriangleHit>> hits_;
    std::size_t next_ray_ = 0;
    std::optional<TriangleHit> unasked_;  ///< Flights start out as finished, with this to answer to.

    /// An odd number of cache lines, or the flights would crowd into a few of the cache's sets.
    static constexpr std::size_t flight_stride = sizeof(Flight) | cache_line;
    static_assert(most_flights * flight_stride > most_unaligned_bytes);
    LargeVector<std::byte> flights_ = LargeVector<std::byte>(most_flights * flight_stride);

    // By the kind of link. One that leads nowhere fetches the first leaf, which costs less than a branch.
    static constexpr std::array<std::size_t, 3> sizes{sizeof(WideNode), sizeof(WideLeaf), sizeof(WideLeaf)};
    std::array<const std::byte*, 3> arrays_{bytes_of(tree_.nodes).data(), bytes_of(tree_.leaves).data(),
                                            bytes_of(tree_.leaves).data()};
    std::array<Queue, 3> queues_;
    std::array<std::size_t, 3> counts_{0, 0, most_flights};
};

}  // namespace plumb::mesh_index
