#pragma once

#include <new>
#include <utility>

#include "index/triangles/flight_pool.hpp"
#include "index/triangles/scene_tree.hpp"

namespace plumb::mesh_index {

/// A ray that is under way through a `SceneTree`.
struct alignas(cache_line) SceneFlight {
    std::uint32_t ray;
    std::array<int, 3> axes;  ///< As in `RayFrame`.
    double pace;              ///< The run for each length of the ray's direction.
    double skipped_run;       ///< From the ray's origin to the start of its path, less the path's reach.
    TreeWalk walk;
};

/// As `FlightPool`, with a queue for wholes as well.
class SceneFlights {
public:
    using Queue = std::array<SceneFlight*, most_flights + 1>;

    SceneFlights(const SceneTree& scene, std::span<const Ray> rays) : scene_(scene), rays_(rays) {
        for (std::size_t n = 0; n < most_flights; ++n)
            queues_[Link::nothing][n] = new (&flights_[n * flight_stride]) SceneFlight;
    }

    [[nodiscard]] bool busy() const {
        return counts_[Link::node] + counts_[Link::leaf] + counts_[Link::whole] > 0;
    }

    /// Empties a queue. Sending a flight on overwrites none that come after it in the result.
    std::span<SceneFlight* const> take(Link::Kind kind) {
        return {queues_[kind].data(), std::exchange(counts_[kind], 0)};
    }

    /// Gives the flights that lead nowhere new rays, while those last.
    void replace_finished() {
        const std::span<SceneFlight* const> idle = take(Link::nothing);
        std::array<RayPath, most_flights> paths;
        std::size_t begun = 0;
        for (; begun < idle.size() && next_ray_ < rays_.size(); ++next_ray_)
            begun += static_cast<std::size_t>(find_path(*idle[begun], paths[begun]));
        const Link::Kind kind = scene_.tree.root.kind();
        for (std::size_t n = 0; n < begun; ++n) {
            SceneFlight& flight = *idle[n];
            const double* step = glm::value_ptr(paths[n].step);
            const Vec2 shear = Vec2(step[flight.axes[0]], step[flight.axes[1]]) * step[flight.axes[2]];
            flight.walk.ray.begin(paths[n], shear, scene_.tree.frame);
            flight.walk.next = scene_.tree.root;
            flight.walk.stack.begin();
            queues_[kind][counts_[kind]++] = &flight;
        }
    }

    /// Ends the flight's path where its ray now ends.
    void shorten(SceneFlight& flight) const {
        flight.walk.ray.end_at(rays_[flight.ray].max_distance * flight.pace - flight.skipped_run,
                               scene_.tree.frame);
    }

    /// Keeps the queues' lengths in a register for as long as it lives, a byte for each.
    class Sender {
    public:
        explicit Sender(SceneFlights& pool) : pool_(pool) {
            for (unsigned kind = 0; kind < 4; ++kind) counts_ |= pool.counts_[kind] << 8 * kind;
        }
        Sender(const Sender&) = delete;
        Sender& operator=(const Sender&) = delete;
        ~Sender() {
            for (unsigned kind = 0; kind < 4; ++kind) pool_.counts_[kind] = counts_ >> 8 * kind & 255U;
        }

        /// Queues the flight for the link on top of its stack, and starts to fetch what that leads to.
        void send_on(SceneFlight& flight) {
            const Link next = flight.walk.next = flight.walk.stack.pop();
            const unsigned shift = 8U * next.kind();
            pool_.queues_[next.kind()][counts_ >> shift & 255U] = &flight;
            counts_ += std::size_t{1} << shift;
            const std::byte* address = pool_.arrays_[next.kind()] + next.index() * sizes[next.kind()];
            for (std::size_t line = 0; line < sizeof(WideLeaf); line += cache_line)
                __builtin_prefetch(address + line);
            __builtin_prefetch(address + std::max(sizes[next.kind()], cache_line) - 1);
        }

    private:
        SceneFlights& pool_;
        std::size_t counts_ = 0;
    };

private:
    /// For the next ray. False if it comes nowhere near the tree.
    bool find_path(SceneFlight& flight, RayPath& path) const {
        const Ray& ray = rays_[next_ray_];
        const Vec3 size = magnitudes(ray.direction);
        const double pace = largest_part(size);
        flight.axes = axes_along(size, pace);
        const auto main_part = [axis = flight.axes[2]](const Vec3& v) { return glm::value_ptr(v)[axis]; };
        const double reach = scene_.reach_from(ray.origin);
        const double sign = std::copysign(1.0, main_part(ray.direction));
        const double to_min = (main_part(scene_.bounds.min) - main_part(ray.origin)) * sign;
        const double to_max = (main_part(scene_.bounds.max) - main_part(ray.origin)) * sign;
        const double enter = std::max(std::min(to_min, to_max), ray.min_distance * pace) - reach;
        const double leave = std::min(std::max(to_min, to_max), ray.max_distance * pace) + reach;
        const Vec3 step = ray.direction / pace;
        path = {ray.origin + step * enter, step, leave - enter, reach};
        flight.ray = static_cast<std::uint32_t>(next_ray_);
        flight.pace = pace;
        flight.skipped_run = enter - reach;
        return enter <= leave;
    }

    const SceneTree& scene_;
    std::span<const Ray> rays_;
    std::size_t next_ray_ = 0;

    static constexpr std::size_t flight_stride = sizeof(SceneFlight) | cache_line;
    LargeVector<std::byte> flights_ = LargeVector<std::byte>(most_flights * flight_stride);

    // By the kind of link. The last two fetch what is at hand anyway, which costs less than a branch.
    static constexpr std::array<std::size_t, 4> sizes{sizeof(WideNode), sizeof(WideLeaf), 0, 0};
    std::array<const std::byte*, 4> arrays_{bytes_of(scene_.tree.nodes).data(),
                                            bytes_of(scene_.tree.leaves).data(), flights_.data(),
                                            flights_.data()};
    std::array<Queue, 4> queues_;
    std::array<std::size_t, 4> counts_{0, 0, most_flights, 0};
};

}  // namespace plumb::mesh_index
