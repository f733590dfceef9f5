// The vector steps of a ray's walk. simd_paths.cpp includes this once for each instruction set, inside that
// set's namespace, so it has no include guard. They may round differently, as they only rule triangles out.

namespace hn = hwy::HWY_NAMESPACE;

// Highway 0.16 caps its scalar target wrongly, so the cap is never more than a whole vector.
using FloatLanes = hn::CappedTag<float, std::min<std::size_t>(tree_width, HWY_LANES(float))>;
using IntLanes = hn::RebindToSigned<FloatLanes>;
using Floats = hn::Vec<FloatLanes>;
using Ints = hn::Vec<IntLanes>;

/// A row of a node or a leaf takes one vector or several.
inline constexpr std::size_t lanes = hn::MaxLanes(FloatLanes());

HWY_INLINE Floats splat(float value) {
    return hn::Set(FloatLanes(), value);
}

HWY_INLINE unsigned bits_of(hn::Mask<FloatLanes> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(FloatLanes(), mask, bytes.data());
    return bytes[0];
}

/// Pushes the lanes whose bits are set in `chosen` onto a stack of `size` entries, and returns the new size.
HWY_INLINE std::size_t push_lanes(LinkStack& stack, std::size_t size, const Link* links, Floats entries,
                                  unsigned chosen) {
    const Ints numbers =
        hn::PromoteTo(IntLanes(), hn::LoadU(hn::Rebind<std::uint8_t, IntLanes>(), set_bits[chosen].data()));
    const Ints packed = hn::LoadU(IntLanes(), reinterpret_cast<const std::int32_t*>(links));
    hn::StoreU(hn::TableLookupLanes(packed, hn::IndicesFromVec(IntLanes(), numbers)), IntLanes(),
               reinterpret_cast<std::int32_t*>(&stack.links[size]));
    hn::StoreU(hn::TableLookupLanes(entries, hn::IndicesFromVec(FloatLanes(), numbers)), FloatLanes(),
               &stack.entries[size]);
    return size + hwy::PopCount(chosen);
}

/// The slab test, on all children at once.
HWY_INLINE void test_node(const WideNode& node, const TreeRay& ray, NodeTest& test) {
    const Ints missed = hn::Set(IntLanes(), std::numeric_limits<std::int32_t>::max());
    Ints nearest = missed;
    unsigned met = 0;
    for (std::size_t at = 0; at < tree_width; at += lanes) {
        const auto run_to = [&](const Int4& rows, const Float4& offsets, int axis) HWY_ATTR {
            const Floats planes = hn::Load(FloatLanes(), &node.planes[at] + rows[axis]);
            return hn::MulSub(planes, splat(ray.inverse[axis]), splat(offsets[axis]));
        };
        const auto in = [&](int axis) HWY_ATTR { return run_to(ray.entry_rows, ray.entry_offset, axis); };
        const auto out = [&](int axis) HWY_ATTR { return run_to(ray.exit_rows, ray.exit_offset, axis); };
        const Floats entry = hn::Max(hn::Max(in(0), in(1)), hn::Max(in(2), splat(0)));
        const Floats exit = hn::Min(hn::Min(out(0), out(1)), hn::Min(out(2), splat(ray.length)));
        const auto meets = hn::Le(entry, hn::Mul(exit, splat(1 + float_doubt)));
        hn::Store(entry, FloatLanes(), &test.entries[at]);
        met |= bits_of(meets) << at;

        // Floats that are not negative sort as their bits do, so the lowest bits can carry the slot.
        const Ints rough = hn::AndNot(hn::Set(IntLanes(), tree_width - 1), hn::BitCast(IntLanes(), entry));
        const Ints ranked = hn::Or(rough, hn::Load(IntLanes(), &slot_numbers[at]));
        const Ints if_met = hn::IfThenElse(hn::RebindMask(IntLanes(), meets), ranked, missed);
        nearest = at == 0 ? if_met : hn::Min(nearest, if_met);
    }
    test.met = met;
    test.nearest = static_cast<unsigned>(hn::GetLane(hn::MinOfLanes(IntLanes(), nearest))) % tree_width;
}

/// Stacks the children that the ray meets, the nearest on top. It has no branch for the processor to guess.
HWY_INLINE void push_children(const WideNode& node, const NodeTest& test, LinkStack& stack) {
    const unsigned others = test.met & ~(1U << test.nearest);
    std::size_t size = stack.size;
    for (std::size_t at = 0; at < tree_width; at += lanes) {
        const Floats entries = hn::Load(FloatLanes(), &test.entries[at]);
        size = push_lanes(stack, size, &node.children[at], entries, (others >> at) % (1U << lanes));
    }
    stack.links[size] = node.children[test.nearest];  // It is taken off at once, so it needs no entry.
    stack.size = size + static_cast<std::size_t>(test.met != 0);
}

/// Drops what the ray would enter only after its end.
HWY_INLINE void drop_beyond(LinkStack& stack, float length) {
    const std::size_t size = stack.size;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < size; at += lanes) {
        const Floats entries = hn::LoadU(FloatLanes(), &stack.entries[at]);
        const unsigned in_stack = (1U << std::min(size - at, lanes)) - 1;
        kept = push_lanes(stack, kept, &stack.links[at], entries,
                          bits_of(hn::Le(entries, splat(length))) & in_stack);
    }
    stack.size = kept;
}

HWY_INLINE Floats load_steps(const std::uint16_t* steps) {
    return hn::ConvertTo(FloatLanes(),
                         hn::PromoteTo(IntLanes(), hn::LoadU(hn::Rebind<std::uint16_t, IntLanes>(), steps)));
}

/// A bit for each triangle that the ray's line might cross, were the corners off by as much as they can be.
/// It is the test of `first_look`, in steps of the leaf's lattice and with a wider doubt.
HWY_INLINE unsigned sift_leaf(const WideLeaf& leaf, const LeafRay& ray, const std::array<int, 3>& axes,
                              const std::array<float, 2>& shear) {
    unsigned kept = 0;
    for (std::size_t at = 0; at < tree_width; at += lanes) {
        const auto offset = [&](int axis, std::size_t corner) HWY_ATTR {
            return hn::Sub(load_steps(&leaf.steps[WideLeaf::row(axis, 0) + at] + corner * tree_width),
                           splat(ray.start[axis]));
        };
        const auto across = [&](std::size_t way, std::size_t corner) HWY_ATTR {
            return hn::NegMulAdd(splat(shear[way]), offset(axes[2], corner), offset(axes[way], corner));
        };
        const std::array x{across(0, 0), across(0, 1), across(0, 2)};
        const std::array y{across(1, 0), across(1, 1), across(1, 2)};
        const auto off_ray = [&](std::size_t n) HWY_ATTR { return hn::Max(hn::Abs(x[n]), hn::Abs(y[n])); };
        const Floats radius = hn::Max(hn::Max(off_ray(0), off_ray(1)), off_ray(2));
        const Floats doubt = hn::MulAdd(radius, splat(4 * ray.blur), splat(4 * ray.blur * ray.blur));

        const Floats a = hn::MulSub(x[1], y[2], hn::Mul(y[1], x[2]));
        const Floats b = hn::MulSub(x[2], y[0], hn::Mul(y[2], x[0]));
        const Floats c = hn::MulSub(x[0], y[1], hn::Mul(y[0], x[1]));
        const Floats outside = hn::Min(hn::Neg(hn::Min(hn::Min(a, b), c)), hn::Max(hn::Max(a, b), c));
        const auto unused =
            hn::Eq(hn::Load(IntLanes(), &leaf.triangles[at]), hn::Set(IntLanes(), WideLeaf::unused));
        kept |= bits_of(hn::AndNot(hn::RebindMask(FloatLanes(), unused), hn::Le(outside, doubt))) << at;
    }
    return kept;
}
