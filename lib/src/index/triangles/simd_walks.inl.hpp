// The walk of one ray. Included once for each instruction set, after simd_steps.inl.hpp.

HWY_FLATTEN inline void walk_one(const WideTree& tree, HitSearch& search, Until until) {
    const TreeRay ray = in_tree(search.path(), tree.frame);
    float end = ray.end_after(search.path().length * tree.frame.scale);
    LinkStack stack;
    stack.begin();
    for (Link next = tree.root; next.kind() != Link::nothing;) {
        if (next.kind() == Link::node) {
            const WideNode& node = tree.nodes[next.index()];
            NodeTest test;
            test_node(node, ray, end, test);
            next = std::has_single_bit(test.met) ? node.children[std::countr_zero(test.met)]
                   : test.met == 0               ? stack.pop()
                                                 : go_down(test, stack);
            continue;
        }
        const WideLeaf& leaf = tree.leaves[next.index()];
        for (unsigned kept = sift_leaf(leaf, ray, end); kept != 0; kept &= kept - 1) {
            if (!search.offer(leaf.triangles[std::countr_zero(kept)])) continue;
            if (until == Until::first_hit) return;
            end = ray.end_after(search.path().length * tree.frame.scale);
            drop_beyond(stack, end);
        }
        next = stack.pop();
    }
}
