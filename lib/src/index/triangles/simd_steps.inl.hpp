// The vector steps of a ray's walk. simd_paths.cpp includes this once for each instruction set, inside that
// set's namespace, so it has no include guard. They may round differently, as they only rule triangles out.

namespace hn = hwy::HWY_NAMESPACE;

using FloatLanes = hn::CappedTag<float, tree_width>;
using IntLanes = hn::RebindToSigned<FloatLanes>;
using Floats = hn::Vec<FloatLanes>;
using Ints = hn::Vec<IntLanes>;

/// A row of a node or a leaf takes one vector or several.
inline constexpr std::size_t lanes = hn::MaxLanes(FloatLanes());
inline constexpr std::size_t vectors_per_row = tree_width / lanes;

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

/// Stacks the children that the ray meets and gives the nearest, or failing that the top of the stack.
/// It has no branch, so the processor can overlap it with the next ray's.
HWY_INLINE Link visit_node(const WideNode& node, const TreeRay& ray, LinkStack& stack) {
    std::array<Floats, vectors_per_row> entries;
    unsigned met = 0;
    const Ints missed = hn::Set(IntLanes(), std::numeric_limits<std::int32_t>::max());
    Ints nearest = missed;
    for (std::size_t part = 0; part < vectors_per_row; ++part) {
        Floats entry = splat(0);
        Floats exit = splat(ray.length);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Floats inverse = splat(ray.inverse[axis]);
            const Floats front = hn::Load(FloatLanes(), &node.planes[ray.entry_plane[axis]][part * lanes]);
            const Floats back =
                hn::Load(FloatLanes(), &node.planes[ray.entry_plane[axis] ^ 1U][part * lanes]);
            entry = hn::Max(entry, hn::MulSub(front, inverse, splat(ray.entry_offset[axis])));
            exit = hn::Min(exit, hn::MulSub(back, inverse, splat(ray.exit_offset[axis])));
        }
        const auto meets = hn::Le(entry, hn::Mul(exit, splat(1 + float_doubt)));
        entries[part] = entry;
        met |= bits_of(meets) << (part * lanes);

        // Floats that are not negative sort as their bits do, so the lowest bits can carry the slot.
        const Ints rough = hn::AndNot(hn::Set(IntLanes(), tree_width - 1), hn::BitCast(IntLanes(), entry));
        const Ints ranked = hn::Or(rough, hn::Load(IntLanes(), &slot_numbers[part * lanes]));
        nearest = hn::Min(nearest, hn::IfThenElse(hn::RebindMask(IntLanes(), meets), ranked, missed));
    }
    const unsigned first =
        static_cast<unsigned>(hn::GetLane(hn::MinOfLanes(IntLanes(), nearest))) % tree_width;
    const unsigned others = met & ~(1U << first);
    std::size_t size = stack.size;
    const Link top = stack.links[size - 1];
    for (std::size_t part = 0; part < vectors_per_row; ++part) {
        size = push_lanes(stack, size, &node.children[part * lanes], entries[part],
                          (others >> (part * lanes)) % (1U << lanes));
    }
    const auto none = static_cast<std::uint32_t>(met == 0);
    stack.size = size - none;
    const std::array choices{node.children[first], top};
    return choices[none];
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

/// A bit for each triangle that the ray might hit if its corners were off by as much as they can be.
/// It is the test of `find_crossing`, in steps of the leaf's lattice, with every comparison widened.
HWY_INLINE unsigned sift_leaf(const WideLeaf& leaf, const TreeRay& ray, const std::array<int, 3>& axes) {
    const float scale = leaf.steps_per_unit;
    std::array<float, 3> from{};
    for (std::size_t n = 0; n < 3; ++n) from[n] = (ray.start[n] - leaf.corner[axes[n]]) * scale;
    const float away = std::abs(from[0]) + std::abs(from[1]) + std::abs(from[2]);
    const float blur = 1.25F + 2 * ray.thickness * scale + float_doubt * away;
    const float to = from[2] + ray.forward * ray.length * scale;
    const float low = std::max(std::min(from[2], to), -blur);
    const float high = std::min(std::max(from[2], to), WideLeaf::last_step + blur);
    const Floats middle = splat((low + high) / 2);
    const Floats depth_range = splat((high - low) / 2 + 2 * blur);

    unsigned kept = 0;
    for (std::size_t at = 0; at < tree_width; at += lanes) {
        std::array<Floats, 3> x;
        std::array<Floats, 3> y;
        std::array<Floats, 3> z;
        Floats radius = splat(0);
        for (std::size_t n = 0; n < 3; ++n) {
            z[n] = load_steps(&leaf.steps[axes[2]][n][at]);
            const Floats depth = hn::Sub(z[n], splat(from[2]));
            x[n] = hn::NegMulAdd(splat(ray.shear[0]), depth,
                                 hn::Sub(load_steps(&leaf.steps[axes[0]][n][at]), splat(from[0])));
            y[n] = hn::NegMulAdd(splat(ray.shear[1]), depth,
                                 hn::Sub(load_steps(&leaf.steps[axes[1]][n][at]), splat(from[1])));
            radius = hn::Max(radius, hn::Max(hn::Abs(x[n]), hn::Abs(y[n])));
        }
        const Floats a = hn::MulSub(x[1], y[2], hn::Mul(y[1], x[2]));
        const Floats b = hn::MulSub(x[2], y[0], hn::Mul(y[2], x[0]));
        const Floats c = hn::MulSub(x[0], y[1], hn::Mul(y[0], x[1]));
        const Floats doubt = hn::Mul(splat(4 * blur), hn::Add(radius, splat(blur)));
        const Floats outside = hn::Min(hn::Neg(hn::Min(hn::Min(a, b), c)), hn::Max(hn::Max(a, b), c));

        // How far the crossing is from the middle of the depths that the ray covers, times the area.
        const Floats area = hn::Add(hn::Add(a, b), c);
        const Floats off_middle =
            hn::NegMulAdd(area, middle, hn::MulAdd(a, z[0], hn::MulAdd(b, z[1], hn::Mul(c, z[2]))));
        const Floats allowed = hn::MulAdd(hn::Abs(area), depth_range,
                                          hn::Mul(doubt, splat(4 * (WideLeaf::last_step + 2 * blur))));

        const auto unused =
            hn::Eq(hn::Load(IntLanes(), &leaf.triangles[at]), hn::Set(IntLanes(), WideLeaf::unused));
        const auto near = hn::And(hn::Le(outside, doubt), hn::Le(hn::Abs(off_middle), allowed));
        kept |= bits_of(hn::AndNot(hn::RebindMask(FloatLanes(), unused), near)) << at;
    }
    return kept;
}
