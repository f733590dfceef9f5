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
HWY_INLINE void test_node(const WideNode& node, const TreeRay& ray, float end, NodeTest& test) {
    Ints nearest;
    unsigned met = 0;
    for (std::size_t at = 0; at < tree_width; at += lanes) {
        const auto run_to = [&](std::uint32_t row, float inverse, float offset) HWY_ATTR {
            return hn::MulSub(hn::Load(FloatLanes(), &node.planes[at] + row), splat(inverse), splat(offset));
        };
        const auto in = [&](int n) HWY_ATTR {
            return run_to(ray.axes[n].entry_row, ray.axes[n].inverse, ray.axes[n].entry_offset);
        };
        const auto out = [&](int n) HWY_ATTR {
            return run_to(ray.axes[n].exit_row, ray.axes[n].inverse, ray.axes[n].exit_offset);
        };
        const Floats entry = hn::Max(hn::Max(in(0), in(1)), hn::Max(in(2), splat(0)));
        const Floats exit = hn::Min(hn::Min(out(0), out(1)), hn::Min(out(2), splat(end)));
        const auto meets = hn::Le(entry, hn::Mul(exit, splat(1 + float_doubt)));
        hn::Store(entry, FloatLanes(), &test.entries[at]);
        met |= bits_of(meets) << at;

        // Floats that are not negative sort as their bits do, so the lowest bits can carry the slot.
        const Ints rough = hn::AndNot(hn::Set(IntLanes(), tree_width - 1), hn::BitCast(IntLanes(), entry));
        const Ints ranked = hn::IfThenElse(hn::RebindMask(IntLanes(), meets),
                                           hn::Or(rough, hn::Load(IntLanes(), &slot_numbers[at])),
                                           hn::Set(IntLanes(), std::numeric_limits<std::int32_t>::max()));
        nearest = at == 0 ? ranked : hn::Min(nearest, ranked);
    }
    test.node = &node;
    test.met = met;
    test.nearest = static_cast<unsigned>(hn::GetLane(hn::MinOfLanes(IntLanes(), nearest))) % tree_width;
}

/// Gives the nearest child that is met and stacks the others, or with none, takes the top of the stack. It
/// has no branch for the processor to guess.
HWY_INLINE Link go_down(const NodeTest& test, LinkStack& stack) {
    const WideNode& node = *test.node;
    const unsigned others = test.met & ~(1U << test.nearest);
    std::size_t size = stack.size;
    const std::array choices{stack.links[size - 1], node.children[test.nearest]};
    const std::size_t is_met = test.met != 0 ? 1 : 0;
    for (std::size_t at = 0; at < tree_width; at += lanes) {
        const Floats entries = hn::Load(FloatLanes(), &test.entries[at]);
        size = push_lanes(stack, size, &node.children[at], entries,
                          lanes == tree_width ? others : (others >> at) % (1U << lanes));
    }
    stack.size = size + is_met - 1;
    return choices[is_met];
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

/// A bit for each triangle that the ray might cross, were the corners off by as much as they can be.
/// It is the test of `first_look`, in steps of the leaf's lattice and with a wider doubt.
HWY_INLINE unsigned sift_leaf(const WideLeaf& leaf, const TreeRay& ray, float end) {
    const Floats scale = splat(leaf.lattice[3]);
    const auto start_along = [&](std::size_t way) HWY_ATTR {
        return hn::Mul(hn::Sub(splat(ray.start[way]), splat(leaf.lattice[ray.order[way]])), scale);
    };
    const std::array start{start_along(0), start_along(1), start_along(2)};
    // How far rounding may have moved a corner against the ray. The lattice adds half a step across the ray,
    // half along it, and some to spare.
    const Floats away = hn::Max(hn::Max(hn::Abs(start[0]), hn::Abs(start[1])), hn::Abs(start[2]));
    const Floats blur = hn::MulAdd(away, splat(2 * float_doubt),
                                   hn::MulAdd(splat(ray.thickness), hn::Add(scale, scale), splat(1.25F)));
    unsigned kept = 0;
    for (std::size_t at = 0; at < tree_width; at += lanes) {
        const auto offset = [&](std::size_t way, std::size_t corner) HWY_ATTR {
            return hn::Sub(
                load_steps(&leaf.steps[WideLeaf::row(ray.order[way], 0) + at] + corner * tree_width),
                start[way]);
        };
        const auto across = [&](std::size_t way, std::size_t corner) HWY_ATTR {
            return hn::NegMulAdd(splat(ray.shear[way]), offset(2, corner), offset(way, corner));
        };
        const std::array x{across(0, 0), across(0, 1), across(0, 2)};
        const std::array y{across(1, 0), across(1, 1), across(1, 2)};
        const auto off_ray = [&](std::size_t n) HWY_ATTR { return hn::Max(hn::Abs(x[n]), hn::Abs(y[n])); };
        const Floats radius = hn::Max(hn::Max(off_ray(0), off_ray(1)), off_ray(2));
        const Floats doubt = hn::Mul(hn::Add(radius, blur), hn::Mul(blur, splat(4)));

        const Floats a = hn::MulSub(x[1], y[2], hn::Mul(y[1], x[2]));
        const Floats b = hn::MulSub(x[2], y[0], hn::Mul(y[2], x[0]));
        const Floats c = hn::MulSub(x[0], y[1], hn::Mul(y[0], x[1]));
        const Floats outside = hn::Min(hn::Neg(hn::Min(hn::Min(a, b), c)), hn::Max(hn::Max(a, b), c));
        const auto run = [&](std::size_t corner)
                             HWY_ATTR { return hn::Xor(offset(2, corner), splat(ray.shear[2])); };
        const auto is_level =
            hn::And(hn::Ge(hn::Max(hn::Max(run(0), run(1)), run(2)), hn::Neg(blur)),
                    hn::Le(hn::Min(hn::Min(run(0), run(1)), run(2)), hn::MulAdd(splat(end), scale, blur)));
        const auto unused =
            hn::Eq(hn::Load(IntLanes(), &leaf.triangles[at]), hn::Set(IntLanes(), WideLeaf::unused));
        kept |= bits_of(hn::AndNot(hn::RebindMask(FloatLanes(), unused),
                                   hn::And(is_level, hn::Le(outside, doubt))))
                << at;
    }
    return kept;
}
