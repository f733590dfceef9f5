// The walk outward from a point. Included once for each instruction set, after simd_steps.inl.hpp.

HWY_INLINE Floats square_of(const std::array<Floats, 3>& v) {
    return hn::MulAdd(v[0], v[0], hn::MulAdd(v[1], v[1], hn::Mul(v[2], v[2])));
}

/// How far each child is from `from`, and which are within `radius`.
HWY_INLINE void measure_node(const WideNode& node, Float4 from, float radius, NodeTest& test) {
    test.met = 0;
    for (std::size_t at = 0; at < tree_width; at += lanes) {
        const auto gap = [&](int axis) HWY_ATTR {
            const Floats low = hn::Load(FloatLanes(), &node.planes[WideNode::low_row(axis) + at]);
            const Floats high = hn::Load(FloatLanes(), &node.planes[WideNode::high_row(axis) + at]);
            return hn::Max(hn::Max(hn::Sub(low, splat(from[axis])), hn::Sub(splat(from[axis]), high)),
                           splat(0));
        };
        const Floats distance = hn::Sqrt(square_of({gap(0), gap(1), gap(2)}));
        hn::Store(distance, FloatLanes(), &test.entries[at]);
        test.met |= bits_of(hn::Le(distance, splat(radius))) << at;
    }
}

/// The least that each triangle can be from `from`. Along any direction, a triangle is no nearer than its
/// nearest corner; those tried are the axes, the way to its middle, and its normal.
HWY_INLINE void measure_leaf(const WideLeaf& leaf, Float4 from, float radius, NodeTest& test) {
    const float step = 1 / leaf.lattice[3];
    const Float4 start = leaf.lattice - from;
    test.met = 0;
    for (std::size_t at = 0; at < tree_width; at += lanes) {
        std::array<std::array<Floats, 3>, 3> corners;
        std::array<Floats, 3> gaps;
        std::array<Floats, 3> middle;
        std::array<Floats, 3> first_edge;
        std::array<Floats, 3> second_edge;
        for (int axis = 0; axis < 3; ++axis) {
            std::array<Floats, 3> steps;
            for (std::size_t n = 0; n < 3; ++n) {
                steps[n] = load_steps(&leaf.steps[WideLeaf::row(axis, n) + at]);
                corners[n][axis] = hn::MulAdd(steps[n], splat(step), splat(start[axis]));
            }
            const Floats low = hn::Min(hn::Min(corners[0][axis], corners[1][axis]), corners[2][axis]);
            const Floats high = hn::Max(hn::Max(corners[0][axis], corners[1][axis]), corners[2][axis]);
            gaps[axis] = hn::Max(hn::Max(low, hn::Neg(high)), splat(0));
            middle[axis] = hn::Add(low, high);
            first_edge[axis] = hn::Sub(steps[1], steps[0]);
            second_edge[axis] = hn::Sub(steps[2], steps[0]);
        }
        const auto across = [&](int a, int b) HWY_ATTR {
            return hn::MulSub(first_edge[a], second_edge[b], hn::Mul(first_edge[b], second_edge[a]));
        };
        const auto least_along = [&](const std::array<Floats, 3>& way) HWY_ATTR {
            const auto projection = [&](std::size_t n) HWY_ATTR {
                return hn::MulAdd(corners[n][0], way[0],
                                  hn::MulAdd(corners[n][1], way[1], hn::Mul(corners[n][2], way[2])));
            };
            const std::array projections{projection(0), projection(1), projection(2)};
            const Floats low = hn::Min(hn::Min(projections[0], projections[1]), projections[2]);
            const Floats high = hn::Max(hn::Max(projections[0], projections[1]), projections[2]);
            return hn::Div(hn::Max(low, hn::Neg(high)), hn::Sqrt(hn::Add(square_of(way), splat(1e-30F))));
        };
        const Floats roughly = hn::Max(least_along(middle), hn::Sqrt(square_of(gaps)));
        if (bits_of(hn::Le(roughly, splat(radius + 2 * step))) == 0) continue;
        const Floats least = hn::Max(roughly, least_along({across(1, 2), across(2, 0), across(0, 1)}));
        const Floats distance = hn::Sub(least, splat(1.25F * step));
        hn::Store(distance, FloatLanes(), &test.entries[at]);
        const auto unused =
            hn::Eq(hn::Load(IntLanes(), &leaf.triangles[at]), hn::Set(IntLanes(), WideLeaf::unused));
        test.met |= bits_of(hn::AndNot(hn::RebindMask(FloatLanes(), unused), hn::Le(distance, splat(radius))))
                    << at;
    }
}

/// The slot with the least entry among `slots`, which has a bit set.
HWY_INLINE unsigned least_among(const NodeTest& test, unsigned slots) {
    auto best = static_cast<unsigned>(std::countr_zero(slots));
    for (unsigned rest = slots & (slots - 1); rest != 0; rest &= rest - 1) {
        const auto slot = static_cast<unsigned>(std::countr_zero(rest));
        best = test.entries[slot] < test.entries[best] ? slot : best;
    }
    return best;
}

/// Stacks the children that are met, the nearest on top, and starts to fetch them.
HWY_INLINE void push_in_order(const WideTree& tree, const WideNode& node, const NodeTest& test,
                              LinkStack& stack) {
    const std::size_t bottom = stack.size;
    for (unsigned rest = test.met; rest != 0; rest &= rest - 1) {
        const int slot = std::countr_zero(rest);
        const Link child = node.children[slot];
        if (child.kind() == Link::node) prefetch(&tree.nodes[child.index()]);
        if (child.kind() == Link::leaf) prefetch(&tree.leaves[child.index()]);
        unsigned further = 0;
        for (std::size_t at = 0; at < tree_width; at += lanes) {
            const Floats entries = hn::Load(FloatLanes(), &test.entries[at]);
            const Floats own = splat(test.entries[slot]);
            further |= bits_of(hn::Gt(entries, own)) << at |
                       (bits_of(hn::Eq(entries, own)) << at & ((1U << slot) - 1));
        }
        const std::size_t place = bottom + hwy::PopCount(further & test.met);
        stack.links[place] = child;
        stack.entries[place] = test.entries[slot];
    }
    stack.size += hwy::PopCount(test.met);
}

/// Visits at least the parts within `limit` of `point`, roughly the nearest first. `visit` may lower `limit`.
HWY_FLATTEN inline void walk_outward(const SceneTree& scene, const Vec3& point, const double& limit,
                                     PartVisitor visit) {
    const WideTree& tree = scene.tree;
    // The limits keep the floats finite, and bring no part any further.
    constexpr double furthest = 1e6;
    const Float4 from = to_floats(glm::clamp(tree.frame.local(point), -furthest, furthest));
    const float blur = largest_of(magnitudes(from))[0] * (float_doubt / 2) + 0x1p-28F;
    const double reach = scene.reach_from(point);
    const auto current_radius = [&] {
        return static_cast<float>(std::min((limit + reach) * tree.frame.scale, 4 * furthest)) *
                   (1 + float_doubt) +
               blur;
    };
    float radius = current_radius();
    LinkStack stack;
    stack.begin();
    for (Link next = tree.root; next.kind() != Link::nothing; next = stack.pop()) {
        NodeTest test;
        if (next.kind() == Link::node) {
            const WideNode& node = tree.nodes[next.index()];
            measure_node(node, from, radius, test);
            push_in_order(tree, node, test, stack);
            continue;
        }
        const float before = radius;
        if (next.kind() == Link::whole) {
            visit(Link::whole, static_cast<std::uint32_t>(next.index()));
            radius = current_radius();
        } else {
            const WideLeaf& leaf = tree.leaves[next.index()];
            measure_leaf(leaf, from, radius, test);
            for (unsigned rest = test.met; rest != 0;) {
                const unsigned slot = least_among(test, rest);
                if (test.entries[slot] > radius) break;
                visit(Link::leaf, static_cast<std::uint32_t>(leaf.triangles[slot]));
                radius = current_radius();
                rest &= ~(1U << slot);
            }
        }
        if (radius < before) drop_beyond(stack, radius);
    }
}
