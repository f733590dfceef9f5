// Walks of one ray and of many. Included once for each instruction set, after simd_steps.inl.hpp.

/// True if the triangle is the nearest hit so far.
HWY_INLINE bool offer_triangle(TreeWalk& walk, std::uint32_t triangle, const TreeFrame& frame) {
    if (!walk.search->offer(triangle)) return false;
    walk.ray.end_with(walk.search->path(), frame);
    drop_beyond(walk.stack, walk.ray.length);
    return true;
}

inline void walk_one(const WideTree& tree, HitSearch& search, Until until) {
    TreeWalk walk;
    walk.begin(search, tree);
    for (Link next = tree.root; next.kind() != Link::nothing;) {
        if (next.kind() == Link::node) {
            next = visit_node(tree.nodes[next.index()], walk.ray, walk.stack);
            continue;
        }
        const WideLeaf& leaf = tree.leaves[next.index()];
        for (unsigned kept = sift_leaf(leaf, walk.ray, search.frame().axes); kept != 0; kept &= kept - 1) {
            const bool hit = offer_triangle(walk, leaf.triangles[std::countr_zero(kept)], tree.frame);
            if (hit && until == Until::first_hit) return;
        }
        next = walk.stack.pop();
    }
}

/// Keeps many rays under way and moves each on by one step in turn. What a ray needs next is fetched while
/// the others take theirs, and rays that need the same kind of step take it together, without a branch.
class InterleavedWalks {
public:
    InterleavedWalks(const WideTree& tree, const CheckedMesh& mesh, std::span<const Ray> rays,
                     std::span<std::optional<TriangleHit>> hits)
        : tree_(tree), mesh_(mesh), rays_(rays), hits_(hits), flights_(std::min(most_flights, rays.size())) {}

    void run() {
        for (std::size_t n = 0; n < flights_.size(); ++n) launch(flights_[n]);
        while (counts_[Link::node] + counts_[Link::leaf] > 0) {
            sift_leaves();
            visit_nodes();
            fetch_vertices();
            visit_nodes();
            test_candidates();
            replace_finished();
        }
    }

private:
    static constexpr std::size_t most_flights = 64;

    struct Flight {
        std::size_t ray;
        HitSearch search;
        TreeWalk walk;
    };
    struct Candidate {
        Flight* flight;
        std::uint32_t triangle;
    };
    using Queue = std::array<Flight*, most_flights + 1>;
    using Counts = std::array<std::size_t, 3>;

    /// Gives the flight the next ray that comes near the mesh, if there is one.
    HWY_INLINE void launch(Flight& flight) {
        while (launched_ < rays_.size()) {
            flight.ray = launched_++;
            if (flight.search.begin(mesh_, rays_[flight.ray])) {
                flight.walk.begin(flight.search, tree_);
                queues_[tree_.root.kind()][counts_[tree_.root.kind()]++] = &flight;
                return;
            }
            hits_[flight.ray] = std::nullopt;
        }
    }

    /// Writes to every queue and lengthens one, which keeps the counts in registers.
    HWY_INLINE void send(Flight& flight, Link next, Counts& counts) {
        flight.walk.next = next;
        for (const Link::Kind kind : {Link::node, Link::leaf, Link::nothing}) {
            queues_[kind][counts[kind]] = &flight;
            counts[kind] += static_cast<std::size_t>(next.kind() == kind);
        }
        const std::size_t size = sizes[next.kind()];
        const char* address = arrays_[next.kind()] + next.index() * size;
        for (const std::size_t offset : {std::size_t{0}, std::size_t{64}, std::size_t{128}, size - 1})
            __builtin_prefetch(address + offset);
    }

    HWY_NOINLINE void visit_nodes() {
        Counts counts = counts_;
        const std::size_t waiting = std::exchange(counts[Link::node], 0);
        const WideNode* nodes = tree_.nodes.data();
        for (std::size_t n = 0; n < waiting; ++n) {
            Flight& flight = *queues_[Link::node][n];
            TreeWalk& walk = flight.walk;
            send(flight, visit_node(nodes[walk.next.index()], walk.ray, walk.stack), counts);
        }
        counts_ = counts;
    }

    HWY_NOINLINE void sift_leaves() {
        sifted_count_ = std::exchange(counts_[Link::leaf], 0);
        std::size_t count = 0;
        for (std::size_t n = 0; n < sifted_count_; ++n) {
            Flight* flight = sifted_[n] = queues_[Link::leaf][n];
            const WideLeaf& leaf = tree_.leaves[flight->walk.next.index()];
            unsigned kept = sift_leaf(leaf, flight->walk.ray, flight->search.frame().axes);
            do {  // Most leaves keep one triangle or none, so the first is written either way.
                candidates_[count] = {flight, static_cast<std::uint32_t>(leaf.triangles[set_bits[kept][0]])};
                count += static_cast<std::size_t>(kept != 0);
                kept &= kept - 1;
            } while (kept != 0);
        }
        candidate_count_ = count;
        for (std::size_t n = 0; n < count; ++n)
            __builtin_prefetch(&mesh_.data().triangles[candidates_[n].triangle]);
    }

    HWY_NOINLINE void fetch_vertices() const {
        const TriangleMesh& mesh = mesh_.data();
        for (std::size_t n = 0; n < candidate_count_; ++n) {
            for (const std::uint32_t vertex : mesh.triangles[candidates_[n].triangle]) {
                __builtin_prefetch(&mesh.vertices[vertex].x);
                __builtin_prefetch(&mesh.vertices[vertex].z);
            }
        }
    }

    HWY_NOINLINE void test_candidates() {
        for (std::size_t n = 0; n < candidate_count_; ++n) {
            offer_triangle(candidates_[n].flight->walk, candidates_[n].triangle, tree_.frame);
        }
        Counts counts = counts_;
        for (std::size_t n = 0; n < sifted_count_; ++n)
            send(*sifted_[n], sifted_[n]->walk.stack.pop(), counts);
        counts_ = counts;
    }

    HWY_NOINLINE void replace_finished() {
        const std::size_t finished = std::exchange(counts_[Link::nothing], 0);
        for (std::size_t n = 0; n < finished; ++n) {
            Flight& flight = *queues_[Link::nothing][n];
            hits_[flight.ray] = flight.search.nearest();
            launch(flight);
        }
    }

    const WideTree& tree_;
    const CheckedMesh& mesh_;
    std::span<const Ray> rays_;
    std::span<std::optional<TriangleHit>> hits_;
    std::size_t launched_ = 0;
    LargeArray<Flight> flights_;

    // By the kind of link that a flight follows next. One that leads nowhere fetches a leaf, harmlessly.
    static constexpr Counts sizes{sizeof(WideNode), sizeof(WideLeaf), sizeof(WideLeaf)};
    std::array<const char*, 3> arrays_{reinterpret_cast<const char*>(tree_.nodes.data()),
                                       reinterpret_cast<const char*>(tree_.leaves.data()),
                                       reinterpret_cast<const char*>(tree_.leaves.data())};
    std::array<Queue, 3> queues_;
    Counts counts_{};

    Queue sifted_;  ///< Flights whose leaf's candidates are yet to be tested.
    std::size_t sifted_count_ = 0;
    std::array<Candidate, most_flights * tree_width> candidates_;
    std::size_t candidate_count_ = 0;
};

inline void walk_many(const WideTree& tree, const CheckedMesh& mesh, std::span<const Ray> rays,
                      std::span<std::optional<TriangleHit>> hits) {
    InterleavedWalks(tree, mesh, rays, hits).run();
}
