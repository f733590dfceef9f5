// The walk of many rays through a `SceneTree`. Included once for each instruction set, after
// simd_steps.inl.hpp. Its stages are short loops that are all but free of branches, so that the processor
// works on several rays at once.

/// The candidates of one round, and the flights that wait for them to be judged.
struct LeadRound {
    FlightList flights;
    std::size_t flight_count = 0;
    std::array<Candidate, most_flights * tree_width + 1> candidates;
    std::span<const Candidate> triangles;
    std::span<const Candidate> instances;
};

HWY_NOINLINE HWY_FLATTEN inline void visit_nodes(const WideTree& tree, FlightPool& pool) {
    const std::span<Flight* const> flights = pool.take(Link::node);
    const WideNode* nodes = tree.nodes.data();
    std::array<NodeTest, most_flights> tests;
    for (std::size_t n = 0; n < flights.size(); ++n)
        test_node(nodes[flights[n]->next.index()], pool.ray_of(*flights[n]), flights[n]->end, tests[n]);
    const NodeTest* test = tests.data();
    pool.send_on(tree, flights, [&test](Flight& flight) HWY_ATTR { return go_down(*test++, flight.stack); });
}

HWY_NOINLINE HWY_FLATTEN inline void find_triangle_candidates(const WideTree& tree, FlightPool& pool,
                                                              LeadRound& round) {
    const std::span<Flight* const> flights = pool.take(Link::leaf);
    const auto leaf_of = [leaves = tree.leaves.data(), flights](std::size_t n) -> const WideLeaf& {
        return leaves[flights[n]->next.index()];
    };
    std::array<unsigned, most_flights> kept;
    for (std::size_t n = 0; n < flights.size(); ++n)
        kept[n] = sift_leaf(leaf_of(n), pool.ray_of(*flights[n]), flights[n]->end);
    std::size_t count = 0;
    std::size_t waiting = 0;
    FlightList without_candidates;
    for (std::size_t n = 0; n < flights.size(); ++n) {
        unsigned rest = kept[n];
        Flight* flight = flights[n];
        const WideLeaf& leaf = leaf_of(n);
        round.flights[waiting] = without_candidates[n - waiting] = flight;
        waiting += static_cast<std::size_t>(rest != 0);
        do {
            const int slot = std::countr_zero(rest | 1U << (tree_width - 1));
            round.candidates[count] = {flight->number, static_cast<std::uint32_t>(leaf.triangles[slot])};
            count += static_cast<std::size_t>(rest != 0);
            rest &= rest - 1;
        } while (rest != 0);
    }
    round.triangles = {round.candidates.data(), count};
    round.flight_count = waiting;
    pool.send_on(tree, {without_candidates.data(), flights.size() - waiting},
                 [](Flight& flight) { return flight.stack.pop(); });
}

/// After `find_triangle_candidates`.
HWY_INLINE void find_instance_candidates(FlightPool& pool, LeadRound& round) {
    const std::span<Flight* const> flights = pool.take(Link::whole);
    Candidate* candidates = &round.candidates[round.triangles.size()];
    round.instances = {candidates, flights.size()};
    for (Flight* flight : flights) {
        round.flights[round.flight_count++] = flight;
        *candidates++ = {flight->number, static_cast<std::uint32_t>(flight->next.index())};
    }
}

HWY_NOINLINE HWY_FLATTEN inline void end_round(const WideTree& tree, FlightPool& pool, LeadRound& round) {
    const std::span flights(round.flights.data(), round.flight_count);
    for (Flight* flight : flights) {
        pool.shorten(*flight);
        drop_beyond(flight->stack, flight->end);
    }
    pool.send_on(tree, flights, [](Flight& flight) { return flight.stack.pop(); });
}

/// Nodes are visited while the candidates' parts, and then their vertices or faces, arrive from memory.
inline void walk_scene(const SceneTree& scene, std::span<const Ray> rays, RayJudge& judge) {
    const WideTree& tree = scene.tree;
    if (tree.root.kind() == Link::nothing) return;
    LargeVector<FlightPool> room(1);
    FlightPool& pool = room.front();
    find_paths(scene, rays, pool.paths);
    pool.begin(tree.root, rays);
    LeadRound round;
    for (pool.replace_finished(); pool.busy(); pool.replace_finished()) {
        find_triangle_candidates(tree, pool, round);
        find_instance_candidates(pool, round);
        for (const bool is_second_call : {false, true}) {
            if (tree.outgrows_the_cache()) judge.fetch(round.triangles, round.instances, is_second_call);
            visit_nodes(tree, pool);
        }
        for (std::span<const Candidate> rest = round.triangles; !rest.empty();) {
            const std::size_t count = std::min(rest.size(), RayTriangleTests::most);
            judge.judge_triangles(rest.first(count));
            rest = rest.subspan(count);
        }
        judge.judge_instances(round.instances);
        end_round(tree, pool, round);
    }
}
