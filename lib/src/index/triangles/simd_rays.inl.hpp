// The work on rays that takes one to a lane: setting them up, and their triangle tests. Included once for
// each instruction set, after simd_steps.inl.hpp.

using DoubleLanes = hn::CappedTag<double, std::min<std::size_t>(4, HWY_LANES(double))>;
using Doubles = hn::Vec<DoubleLanes>;
inline constexpr std::size_t double_lanes = hn::MaxLanes(DoubleLanes());

template <class Lanes>
struct Triple {
    Lanes x, y, z;

    HWY_INLINE Triple operator+(const Triple& other) const { return {x + other.x, y + other.y, z + other.z}; }
    HWY_INLINE Triple operator-(const Triple& other) const { return {x - other.x, y - other.y, z - other.z}; }
    HWY_INLINE Triple operator*(Lanes factor) const { return {x * factor, y * factor, z * factor}; }
    HWY_INLINE Triple operator/(Lanes divisor) const { return {x / divisor, y / divisor, z / divisor}; }
    [[nodiscard]] HWY_INLINE Lanes dot(const Triple& other) const {
        return x * other.x + y * other.y + z * other.z;
    }
    [[nodiscard]] HWY_INLINE Lanes largest() const {
        return hn::Max(hn::Max(hn::Abs(x), hn::Abs(y)), hn::Abs(z));
    }
};
using Vectors = Triple<Doubles>;

/// Puts vectors in the order of `RayFrame::axes` for a direction.
template <class Tag>
class AxisOrder {
public:
    using Lanes = hn::Vec<Tag>;

    HWY_INLINE explicit AxisOrder(const Triple<Lanes>& direction)
        : is_y_(hn::Abs(direction.y) > hn::Abs(direction.x)),
          is_z_(hn::Abs(direction.z) == direction.largest()) {}
    HWY_INLINE Triple<Lanes> operator()(const Triple<Lanes>& v) const {
        return {pick(v.y, v.z, v.x), pick(v.z, v.x, v.y), pick(v.x, v.y, v.z)};
    }

private:
    [[nodiscard]] HWY_INLINE Lanes pick(Lanes if_x, Lanes if_y, Lanes if_z) const {
        return hn::IfThenElse(is_z_, if_z, hn::IfThenElse(is_y_, if_y, if_x));
    }

    hn::Mask<Tag> is_y_;
    hn::Mask<Tag> is_z_;
};

HWY_INLINE Doubles every(double value) {
    return hn::Set(DoubleLanes(), value);
}
HWY_INLINE Vectors every(const Vec3& v) {
    return {every(v.x), every(v.y), every(v.z)};
}

/// The numbers of a struct of doubles, in each lane from the one that `row_of` points to for that lane.
template <class Row, class RowOf>
HWY_INLINE auto gather(const RowOf& row_of) {
    constexpr std::size_t width = sizeof(Row) / sizeof(double);
    const auto numbers = [&](std::size_t lane)
                             HWY_ATTR { return reinterpret_cast<const double*>(row_of(lane)); };
    std::array<Doubles, width> columns;
#if HWY_TARGET == HWY_AVX2
    const hn::Half<DoubleLanes> two;
#pragma GCC unroll 8
    for (std::size_t pair = 0; pair < width; pair += 2) {
        const std::size_t at = std::min(pair, width - 2);
        const auto both = [&](std::size_t lane) HWY_ATTR {
            return hn::Combine(DoubleLanes(), hn::LoadU(two, numbers(lane + 2) + at),
                               hn::LoadU(two, numbers(lane) + at));
        };
        columns[at] = at == pair ? hn::InterleaveLower(DoubleLanes(), both(0), both(1)) : columns[at];
        columns[at + 1] = hn::InterleaveUpper(DoubleLanes(), both(0), both(1));
    }
#else
    for (std::size_t at = 0; at < width; ++at) {
        std::array<double, double_lanes> column;
        for (std::size_t lane = 0; lane < double_lanes; ++lane) column[lane] = numbers(lane)[at];
        columns[at] = hn::LoadU(DoubleLanes(), column.data());
    }
#endif
    return columns;
}

template <std::size_t Width>
HWY_INLINE Vectors vectors_at(const std::array<Doubles, Width>& columns, std::size_t first) {
    return {columns[first], columns[first + 1], columns[first + 2]};
}

/// Writes a `TreeRay` for each lane, from row `row` on. `start` and `reach` are those of a
/// `RayPath`, in the tree's frame.
template <std::size_t Length>
HWY_INLINE void write_tree_rays(const Vectors& start, const Vectors& exact_step, Doubles reach,
                                Columns<TreeRay, float, Length>& rays, std::size_t row) {
    using Tag = hn::Rebind<float, DoubleLanes>;
    using Lanes = hn::Vec<Tag>;
    const auto all = [](float value) HWY_ATTR { return hn::Set(Tag(), value); };
    const auto whole = [&](std::size_t value)
                           HWY_ATTR { return all(std::bit_cast<float>(static_cast<std::uint32_t>(value))); };
    const auto narrow = [](Doubles value) HWY_ATTR { return hn::DemoteTo(Tag(), value); };
    // The limits keep the floats finite. A ray that hits reaches them only if it is thicker than the tree.
    const auto within = [&](Doubles value)
                            HWY_ATTR { return hn::Max(hn::Min(narrow(value), all(8)), all(-8)); };
    const Triple<Lanes> from{within(start.x), within(start.y), within(start.z)};
    const Triple<Lanes> step{narrow(exact_step.x), narrow(exact_step.y), narrow(exact_step.z)};
    const Lanes thickness = within(reach) * all(4) + from.largest() * all(float_doubt / 2) + all(0x1p-28F);

    std::size_t column = 0;
    const auto write = [&](Lanes value) HWY_ATTR { hn::StoreU(value, Tag(), &rays.cells[column++][row]); };
    const auto write_axis = [&](std::size_t axis, Lanes own_start, Lanes own_step) HWY_ATTR {
        const Lanes run_per_unit = all(1) / hn::Max(hn::Abs(own_step), all(0x1p-60F));
        const auto is_backward = own_step < all(0);
        const Lanes inverse = hn::IfThenElse(is_backward, hn::Neg(run_per_unit), run_per_unit);
        write(inverse);
        write(own_start * inverse + thickness * run_per_unit);
        write(own_start * inverse - thickness * run_per_unit);
        write(hn::IfThenElse(is_backward, whole(WideNode::high_row(axis)), whole(WideNode::low_row(axis))));
        write(hn::IfThenElse(is_backward, whole(WideNode::low_row(axis)), whole(WideNode::high_row(axis))));
    };
    write_axis(0, from.x, step.x);
    write_axis(1, from.y, step.y);
    write_axis(2, from.z, step.z);
    const AxisOrder<Tag> order(step);
    const Triple<Lanes> steps = order(step);
    for (const Triple<Lanes>& ways : {order(from), Triple<Lanes>{steps.x, steps.y, all(0)} * steps.z,
                                      order({whole(0), whole(1), whole(2)})}) {
        write(ways.x);
        write(ways.y);
        write(ways.z);
    }
    write(thickness);
}

HWY_INLINE TreeRay in_tree(const RayPath& path, const TreeFrame& frame) {
    Columns<TreeRay, float, double_lanes> rays;
    write_tree_rays(every(frame.local(path.start)), every(path.step), every(path.reach * frame.scale), rays,
                    0);
    return rays.at(0);
}

/// As `HitSearch::begin` finds them.
HWY_NOINLINE HWY_FLATTEN inline void find_paths(const SceneTree& scene, std::span<const Ray> rays,
                                                RayPaths& paths) {
    const Vectors centre = every(scene.tree.frame.centre);
    const Doubles scale = every(scene.tree.frame.scale);
    for (std::size_t row = 0; row < rays.size(); row += double_lanes) {
        const auto ray = gather<Ray>([&](std::size_t lane)
                                         HWY_ATTR { return &rays[std::min(row + lane, rays.size() - 1)]; });
        const Vectors origin = vectors_at(ray, 0);
        const Vectors direction = vectors_at(ray, 3);
        const Doubles pace = direction.largest();
        const Vectors step = direction / pace;
        const AxisOrder<DoubleLanes> order(direction);
        const Doubles reach =
            every(scene.own_reach) + every(scene.reach_per_length) * (origin - centre).largest();
        const Doubles to_min = order(every(scene.bounds.min) - origin).z * order(step).z;
        const Doubles to_max = order(every(scene.bounds.max) - origin).z * order(step).z;
        const Doubles enter = hn::Max(hn::Min(to_min, to_max), ray[6] * pace) - reach;
        const Doubles leave = hn::Min(hn::Max(to_min, to_max), ray[7] * pace) + reach;
        write_tree_rays((origin + step * enter - centre) * scale, step, reach * scale, paths.rays, row);
        const auto is_near = hn::And(enter <= leave, ray[6] <= ray[7]);
        hn::StoreU(hn::IfThenElse(is_near, (leave - enter) * scale, every(-1)), DoubleLanes(),
                   &paths.lengths[row]);
        hn::StoreU(pace * scale, DoubleLanes(), &paths.paces[row]);
        hn::StoreU((enter - reach) * scale, DoubleLanes(), &paths.skipped[row]);
    }
}

/// `first_look` and the end of `distance_to`, as `RayTriangleTests::distances` has them.
HWY_INLINE Doubles first_distances(const Vectors& a, const Vectors& b, const Vectors& c, Doubles slack,
                                   Doubles pace) {
    const auto from_axis = [](const Vectors& point)
                               HWY_ATTR { return hn::Max(hn::Abs(point.x), hn::Abs(point.y)); };
    const Vectors sides{b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
    const Doubles least = hn::Min(hn::Min(sides.x, sides.y), sides.z);
    const Doubles most = hn::Max(hn::Max(sides.x, sides.y), sides.z);
    const Doubles area = sides.x + sides.y + sides.z;
    const Doubles radius = hn::Max(hn::Max(from_axis(a), from_axis(b)), from_axis(c));
    const Doubles slack_area = every(slacks_in_doubt) * slack * radius;
    const Doubles doubt = slack_area + every(relative_doubt) * radius * radius;
    const Doubles depth = a.z + (sides.y * (b.z - a.z) + sides.z * (c.z - a.z)) / area;
    const Doubles size = radius + hn::Abs(b.z - a.z) + hn::Abs(c.z - a.z);
    const auto hits =
        hn::And(hn::Max(least, hn::Neg(most)) > doubt, hn::Abs(depth * area) > slack_area * size);
    const auto misses = hn::Min(hn::Neg(least), most) > doubt;
    return hn::IfThenElse(
        hits, depth / pace + every(0),
        hn::IfThenElse(misses, every(-infinity), every(std::numeric_limits<double>::quiet_NaN())));
}

HWY_NOINLINE HWY_FLATTEN inline void run_triangle_tests(RayTriangleTests& tests, std::size_t count) {
    std::fill_n(&tests.given[count], double_lanes - 1, tests.given[0]);
    for (std::size_t row = 0; row < count; row += double_lanes) {
        const RayTriangleTests::Given* given = &tests.given[row];
        const auto ray = gather<Ray>([&](std::size_t lane) HWY_ATTR { return given[lane].ray; });
        const auto view = gather<MeshView>([&](std::size_t lane) HWY_ATTR { return given[lane].view; });
        const auto corner = [&](std::size_t n) HWY_ATTR {
            return vectors_at(gather<Vec3>([&](std::size_t lane) HWY_ATTR { return given[lane].corners[n]; }),
                              0);
        };
        const std::array corners{corner(0), corner(1), corner(2)};
        const std::array back{vectors_at(view, 3), vectors_at(view, 6), vectors_at(view, 9)};
        const auto turned = [&](const Vectors& v)
                                HWY_ATTR { return back[0] * v.x + back[1] * v.y + back[2] * v.z; };
        const Vectors origin = vectors_at(ray, 0);
        const Vectors direction = vectors_at(ray, 3);

        const Vectors from = turned(origin - vectors_at(view, 0));
        const AxisOrder<DoubleLanes> order(turned(direction));
        const Vectors along = order(turned(direction));
        const auto seen = [&](std::size_t n) HWY_ATTR {
            const Vectors offset = order(corners[n] - from);
            return Vectors{offset.x - along.x / along.z * offset.z, offset.y - along.y / along.z * offset.z,
                           offset.z};
        };
        const Doubles distance =
            first_distances(seen(0), seen(1), seen(2),
                            view[12] + from.largest() * every(CheckedMesh::relative_slack), along.z);

        const Vectors u = corners[1] - corners[0];
        const Vectors v = corners[2] - corners[0];
        const Vectors across{u.y * v.z - v.y * u.z, u.z * v.x - v.z * u.x, u.x * v.y - v.x * u.y};
        const Vectors way{back[0].dot(across), back[1].dot(across), back[2].dot(across)};
        const Doubles square = way.dot(way);
        hn::StoreU(
            hn::IfThenElse(square > every(0), distance, every(std::numeric_limits<double>::quiet_NaN())),
            DoubleLanes(), &tests.distances[row]);
        const Vectors normal =
            way / hn::CopySign(hn::Sqrt(square), every(0) - way.dot(direction)) + every(Vec3(0));
        const Vectors point = origin + direction * distance;
        const std::array place{distance * hn::Sqrt(direction.dot(direction)),
                               point.x,
                               point.y,
                               point.z,
                               normal.x,
                               normal.y,
                               normal.z};
        for (std::size_t column = 0; column < place.size(); ++column)
            hn::StoreU(place[column], DoubleLanes(), &tests.places[column][row]);
    }
}
