#include "solids/face_pairs.hpp"

namespace plumb {
namespace {

FacePairs all_of_space(const Vec3& origin) {
    return {origin,
            {},
            {FacePairs::Two{-1, -1}, FacePairs::Two{-1, -1}},
            {FacePairs::Two{1, 1}, FacePairs::Two{1, 1}}};
}

void set_pair(FacePairs& piece, std::size_t pair, const Vec3& normal, const Interval& range) {
    for (int axis = 0; axis < 3; ++axis) piece.normals[axis][pair / 2][pair % 2] = normal[axis];
    piece.low[pair / 2][pair % 2] = range.low;
    piece.high[pair / 2][pair % 2] = range.high;
}

/// False if no two of its four sides are parallel, or it has no area.
bool pair_faces(const Prism& prism, const Vec3& offset, FacePairs& piece) {
    constexpr double least_bend = 1e-11;  // In metres, over the length of a side.
    piece = all_of_space(at_height(prism.base[0], 0) + offset);
    set_pair(piece, 0, {0, 1, 0}, prism.heights);
    std::size_t count = 1;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 side = prism.base[(i + 1) % 4] - prism.base[i];
        bool is_new = side != Vec2(0);
        for (std::size_t pair = 1; pair < count; ++pair)
            is_new = is_new && std::abs(glm::dot(in_plan(piece.normal(pair)), side)) > least_bend;
        if (!is_new) continue;
        if (count == 4) return false;
        const Vec2 normal = front_of(side) / glm::length(side);
        Interval range = nowhere;
        for (const Vec2& corner : prism.base) {
            const double at = glm::dot(corner - prism.base[0], normal);
            range = {std::min(range.low, at), std::max(range.high, at)};
        }
        set_pair(piece, count++, at_height(normal, 0), range);
    }
    return count >= 3;
}

}  // namespace

std::span<const FacePairs> face_pairs_of(const Solid& solid, FacePairsList& room) {
    if (solid.type == Solid::Type::box) {
        room[0] = all_of_space(solid.frame.origin);
        // In the order of `Convex::normals`, which settles the normal of a hit on an edge.
        std::size_t pair = 0;
        for (const int axis : {1, 0, 2})
            set_pair(room[0], pair++, solid.frame.axes[axis], {-solid.half[axis], solid.half[axis]});
        return {room.data(), 1};
    }
    if (solid.type != Solid::Type::prisms || solid.prisms->prisms().size() > room.size()) return {};
    std::size_t count = 0;
    for (const Prism& prism : solid.prisms->prisms()) {
        if (!pair_faces(prism, solid.frame.origin, room[count++])) return {};
    }
    return {room.data(), count};
}

}  // namespace plumb
