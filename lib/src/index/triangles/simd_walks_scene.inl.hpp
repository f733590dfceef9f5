// The walk of many rays through a `SceneTree`. Included once for each instruction set, after
// simd_steps.inl.hpp. Its stages are short loops that are all but free of branches, so that the processor
// works on several rays at once.

/// The leads of one round, and the flights that wait for them to be judged.
struct LeadRound {
    FlightList flights;
    std::size_t flight_count = 0;
    std::array<Lead, most_flights * tree_width + 1> leads;
    std::span<const Lead> triangles;
    std::span<const Lead> wholes;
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

HWY_NOINLINE HWY_FLATTEN inline void find_triangle_leads(const WideTree& tree, FlightPool& pool,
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
    FlightList without_leads;
    for (std::size_t n = 0; n < flights.size(); ++n) {
        unsigned rest = kept[n];
        Flight* flight = flights[n];
        const WideLeaf& leaf = leaf_of(n);
        round.flights[waiting] = without_leads[n - waiting] = flight;
        waiting += static_cast<std::size_t>(rest != 0);
        do {
            const int slot = std::countr_zero(rest | 1U << (tree_width - 1));
            round.leads[count] = {flight->number, static_cast<std::uint32_t>(leaf.triangles[slot])};
            count += static_cast<std::size_t>(rest != 0);
            rest &= rest - 1;
        } while (rest != 0);
    }
    round.triangles = {round.leads.data(), count};
    round.flight_count = waiting;
    pool.send_on(tree, {without_leads.data(), flights.size() - waiting},
                 [](Flight& flight) { return flight.stack.pop(); });
}

/// After `find_triangle_leads`.
HWY_INLINE void find_whole_leads(FlightPool& pool, LeadRound& round) {
    const std::span<Flight* const> flights = pool.take(Link::whole);
    Lead* leads = &round.leads[round.triangles.size()];
    round.wholes = {leads, flights.size()};
    for (Flight* flight : flights) {
        round.flights[round.flight_count++] = flight;
        *leads++ = {flight->number, static_cast<std::uint32_t>(flight->next.index())};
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

/// Nodes are visited while the leads' parts, and then their vertices or faces, arrive from memory.
inline void walk_scene(const SceneTree& scene, std::span<const Ray> rays, RayJudge& judge) {
    const WideTree& tree = scene.tree;
    if (tree.root.kind() == Link::nothing) return;
    LargeVector<FlightPool> room(1);
    FlightPool& pool = room.front();
    find_paths(scene, rays, pool.paths);
    pool.begin(tree.root, rays);
    LeadRound round;
    for (pool.replace_finished(); pool.busy(); pool.replace_finished()) {
        find_triangle_leads(tree, pool, round);
        find_whole_leads(pool, round);
        for (const bool is_second_call : {false, true}) {
            if (tree.outgrows_the_cache()) judge.fetch(round.triangles, round.wholes, is_second_call);
            visit_nodes(tree, pool);
        }
        for (std::span<const Lead> rest = round.triangles; !rest.empty();) {
            const std::size_t count = std::min(rest.size(), Trials::most);
            judge.judge_triangles(rest.first(count));
            rest = rest.subspan(count);
        }
        judge.judge_wholes(round.wholes);
        end_round(tree, pool, round);
    }
}
