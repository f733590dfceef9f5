// The walk of many rays through a `SceneTree`, in stages like those of `walk_many`. Included once for each
// instruction set, after simd_walks.inl.hpp.

/// The leads of one round, and the flights that wait for them to be judged.
struct LeadRound {
    SceneFlights::Queue flights;
    std::size_t flight_count = 0;
    static_assert(most_leads == most_flights * tree_width);
    std::array<Lead, most_leads + 1> leads;
    std::size_t lead_count = 0;

    [[nodiscard]] std::span<const Lead> found() const { return {leads.data(), lead_count}; }
};

HWY_NOINLINE HWY_FLATTEN inline void find_triangle_leads(const WideTree& tree, SceneFlights& pool,
                                                         LeadRound& round) {
    const std::span<SceneFlight* const> flights = pool.take(Link::leaf);
    const auto leaf_of = [leaves = tree.leaves.data(), flights](std::size_t n) -> const WideLeaf& {
        return leaves[flights[n]->walk.next.index()];
    };
    std::array<LeafRay, most_flights> rays;
    std::array<unsigned, most_flights> kept;
    for (std::size_t n = 0; n < flights.size(); ++n) rays[n] = LeafRay(leaf_of(n), flights[n]->walk.ray);
    for (std::size_t n = 0; n < flights.size(); ++n)
        kept[n] = sift_leaf(leaf_of(n), rays[n], flights[n]->axes, flights[n]->walk.ray.shear);
    std::size_t count = 0;
    std::size_t waiting = 0;
    std::size_t free = 0;
    SceneFlights::Queue without_leads;
    for (std::size_t n = 0; n < flights.size(); ++n) {
        unsigned rest = kept[n];
        round.flights[waiting] = without_leads[free] = flights[n];
        waiting += static_cast<std::size_t>(rest != 0);
        free += static_cast<std::size_t>(rest == 0);
        do {
            const int slot = std::countr_zero(rest | 1U << (tree_width - 1));
            round.leads[count] = {flights[n]->ray, static_cast<std::uint32_t>(leaf_of(n).triangles[slot])};
            count += static_cast<std::size_t>(rest != 0);
            rest &= rest - 1;
        } while (rest != 0);
    }
    round.flight_count = waiting;
    round.lead_count = count;
    SceneFlights::Sender sender(pool);
    for (std::size_t n = 0; n < free; ++n) sender.send_on(*without_leads[n]);
}

HWY_INLINE void find_whole_leads(SceneFlights& pool, LeadRound& round) {
    const std::span<SceneFlight* const> flights = pool.take(Link::whole);
    round.flight_count = round.lead_count = flights.size();
    for (std::size_t n = 0; n < flights.size(); ++n) {
        round.flights[n] = flights[n];
        round.leads[n] = {flights[n]->ray, static_cast<std::uint32_t>(flights[n]->walk.next.index())};
    }
}

HWY_NOINLINE HWY_FLATTEN inline void end_round(const LeadRound& round, SceneFlights& pool) {
    const std::span flights(round.flights.data(), round.flight_count);
    for (SceneFlight* flight : flights) {
        pool.shorten(*flight);
        drop_beyond(flight->walk.stack, flight->walk.ray.length);
    }
    SceneFlights::Sender sender(pool);
    for (SceneFlight* flight : flights) sender.send_on(*flight);
}

inline void walk_scene(const SceneTree& scene, std::span<const Ray> rays, RayJudge& judge) {
    const WideTree& tree = scene.tree;
    if (tree.root.kind() == Link::nothing) return;
    SceneFlights pool(scene, rays);
    LeadRound triangles;
    LeadRound wholes;
    for (replace_finished(pool); pool.busy(); replace_finished(pool)) {
        find_triangle_leads(tree, pool, triangles);
        judge.fetch_triangles(triangles.found(), false);
        visit_nodes(tree, pool);
        judge.fetch_triangles(triangles.found(), true);
        visit_nodes(tree, pool);
        judge.judge_triangles(triangles.found());
        end_round(triangles, pool);
        find_whole_leads(pool, wholes);
        judge.judge_wholes(wholes.found());
        end_round(wholes, pool);
    }
}
