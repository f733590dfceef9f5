// Walks of one ray and of many. Included once for each instruction set, after simd_steps.inl.hpp.

HWY_FLATTEN inline void walk_one(const WideTree& tree, HitSearch& search, Until until) {
    TreeWalk walk;
    walk.begin(search, tree);
    const std::array<int, 3>& axes = search.frame().axes;
    for (Link next = tree.root; next.kind() != Link::nothing;) {
        if (next.kind() == Link::node) {
            const WideNode& node = tree.nodes[next.index()];
            NodeTest test;
            test_node(node, walk.ray, test);
            if (std::has_single_bit(test.met)) {
                next = node.children[std::countr_zero(test.met)];
                continue;
            }
            if (test.met != 0) push_children(node, test, walk.stack);
        } else {
            const WideLeaf& leaf = tree.leaves[next.index()];
            unsigned kept = sift_leaf(leaf, LeafRay(leaf, walk.ray), axes, walk.ray.shear);
            for (; kept != 0; kept &= kept - 1) {
                if (!search.offer(leaf.triangles[std::countr_zero(kept)])) continue;
                if (until == Until::first_hit) return;
                walk.ray.end_at(search.path().length, tree.frame);
                drop_beyond(walk.stack, walk.ray.length);
            }
        }
        next = walk.stack.pop();
    }
}

// The stages of `walk_many`. Each is cut into loops that are short and all but free of branches, so that the
// processor works on several rays at once.

template <class Pool>
HWY_NOINLINE HWY_FLATTEN void visit_nodes(const WideTree& tree, Pool& pool) {
    const auto flights = pool.take(Link::node);
    const WideNode* nodes = tree.nodes.data();
    std::array<NodeTest, most_flights> tests;
    for (std::size_t n = 0; n < flights.size(); ++n) {
        test_node(nodes[flights[n]->walk.next.index()], flights[n]->walk.ray, tests[n]);
    }
    typename Pool::Sender sender(pool);
    for (std::size_t n = 0; n < flights.size(); ++n) {
        auto& flight = *flights[n];
        push_children(nodes[flight.walk.next.index()], tests[n], flight.walk.stack);
        sender.send_on(flight);
    }
}

HWY_NOINLINE HWY_FLATTEN inline void sift_leaves(const WideTree& tree, std::span<Flight* const> flights,
                                                 CandidateBatch& batch) {
    const auto leaf_of = [leaves = tree.leaves.data(), flights](std::size_t n) -> const WideLeaf& {
        return leaves[flights[n]->walk.next.index()];
    };
    std::array<LeafRay, most_flights> rays;
    std::array<unsigned, most_flights> kept;
    for (std::size_t n = 0; n < flights.size(); ++n) rays[n] = LeafRay(leaf_of(n), flights[n]->walk.ray);
    for (std::size_t n = 0; n < flights.size(); ++n) {
        kept[n] = sift_leaf(leaf_of(n), rays[n], flights[n]->search.frame().axes, flights[n]->walk.ray.shear);
    }
    batch.clear();
    for (std::size_t n = 0; n < flights.size(); ++n) batch.add(*flights[n], leaf_of(n), kept[n]);
    batch.fetch_triangles();
}

HWY_NOINLINE HWY_FLATTEN inline void test_candidates(const WideTree& tree, CandidateBatch& batch) {
    batch.offer_all();
    for (const Candidate& candidate : batch.candidates()) {
        TreeWalk& walk = candidate.flight->walk;
        walk.ray.end_at(candidate.flight->search.path().length, tree.frame);
        drop_beyond(walk.stack, walk.ray.length);
    }
}

HWY_NOINLINE HWY_FLATTEN inline void leave_leaves(std::span<Flight* const> flights, FlightPool& pool) {
    FlightPool::Sender sender(pool);
    for (Flight* flight : flights) sender.send_on(*flight);
}

template <class Pool>
HWY_NOINLINE HWY_FLATTEN void replace_finished(Pool& pool) {
    pool.replace_finished();
}

/// Moves many rays on in turn. Nodes are visited between a leaf's stages, while its triangles and then their
/// vertices arrive from memory.
inline void walk_many(const WideTree& tree, const CheckedMesh& mesh, std::span<const Ray> rays,
                      std::span<std::optional<TriangleHit>> hits) {
    FlightPool pool(tree, mesh, rays, hits);
    CandidateBatch batch(mesh.data());
    FlightPool::Queue sifted;
    for (replace_finished(pool); pool.busy(); replace_finished(pool)) {
        const std::span<Flight* const> waiting = pool.take(Link::leaf);
        const std::span at_leaves(sifted.begin(), std::copy(waiting.begin(), waiting.end(), sifted.begin()));
        sift_leaves(tree, at_leaves, batch);
        visit_nodes(tree, pool);
        visit_nodes(tree, pool);
        batch.fetch_vertices();
        visit_nodes(tree, pool);
        test_candidates(tree, batch);
        leave_leaves(at_leaves, pool);
    }
}
