#pragma once

#include <bit>
#include <span>

#include "solids/solid.hpp"

/// The quick test of a ray against a box or a few prisms. It leaves close calls to `clip_line`.
namespace plumb {

/// A convex piece as what lies between up to four pairs of parallel planes.
struct FacePairs {
    using Two [[gnu::vector_size(16)]] = double;
    using Four = std::array<Two, 2>;

    Vec3 origin;
    std::array<Four, 3> normals;  ///< By axis, and of unit length. An unused pair has none.
    Four low;                     ///< Along the normals, from `origin`.
    Four high;

    [[nodiscard]] Vec3 normal(std::size_t pair) const {
        return {normals[0][pair / 2][pair % 2], normals[1][pair / 2][pair % 2],
                normals[2][pair / 2][pair % 2]};
    }
};

inline constexpr std::size_t most_face_pairs = 12;
using FacePairsList = std::array<FacePairs, most_face_pairs>;

/// The solid's pieces, in `room`. None for a mesh, for too many pieces, or if one has too many sides.
std::span<const FacePairs> face_pairs_of(const Solid& solid, FacePairsList& room);

struct QuickLook {
    enum Verdict : std::uint8_t { miss, enters, leaves, close_call };

    Verdict verdict = miss;
    std::uint32_t pair = 0;
    double distance = infinity;
    const FacePairs* piece = nullptr;
};

/// The first crossing from the ray's `min_distance` on, however far. The direction is about a metre long.
inline QuickLook quick_look(const FacePairs& piece, const Ray& ray) {
    using Two = FacePairs::Two;
    using Bits [[gnu::vector_size(16)]] = std::int64_t;
    constexpr double margin = 1e-6;
    constexpr double least_slope = 1e-6;
    const auto lesser = [](Two a, Two b) { return a < b ? a : b; };
    const auto greater = [](Two a, Two b) { return a > b ? a : b; };
    const auto most_of = [&](Two a, Two b) { return std::max(greater(a, b)[0], greater(a, b)[1]); };
    const auto least_of = [&](Two a, Two b) { return std::min(lesser(a, b)[0], lesser(a, b)[1]); };

    const Vec3 from = ray.origin - piece.origin;
    FacePairs::Four in;
    FacePairs::Four out;
    FacePairs::Four doubt;
    for (std::size_t n = 0; n < 2; ++n) {
        const auto along = [&](const Vec3& v) {
            return piece.normals[0][n] * v.x + piece.normals[1][n] * v.y + piece.normals[2][n] * v.z;
        };
        // A ray along a pair of faces gets a speed that is all but none, so that every time is finite.
        const Two slowness = 1 / (along(ray.direction) + 1e-100);
        const Two first = (piece.low[n] - along(from)) * slowness;
        const Two second = (piece.high[n] - along(from)) * slowness;
        in[n] = lesser(first, second);
        out[n] = greater(first, second);
        doubt[n] = std::bit_cast<Two>(std::bit_cast<Bits>(slowness) & 0x7fffffffffffffff) * margin;
    }
    if (std::max(most_of(in[0] - doubt[0], in[1] - doubt[1]), ray.min_distance) >
        least_of(out[0] + doubt[0], out[1] + doubt[1]))
        return {};

    const auto through = [&](QuickLook::Verdict verdict, const FacePairs::Four& times, double time) {
        const unsigned reached = static_cast<unsigned>(times[0][0] == time) |
                                 static_cast<unsigned>(times[0][1] == time) << 1U |
                                 static_cast<unsigned>(times[1][0] == time) << 2U | 8U;
        const auto pair = static_cast<std::uint32_t>(std::countr_zero(reached));
        const bool is_steep = doubt[pair / 2][pair % 2] < margin / least_slope;
        return QuickLook{is_steep ? verdict : QuickLook::close_call, pair, time, &piece};
    };
    const double entry = most_of(in[0], in[1]);
    const double exit = least_of(out[0], out[1]);
    if (entry <= exit && entry > ray.min_distance + margin) return through(QuickLook::enters, in, entry);
    const bool starts_within = most_of(in[0] + doubt[0], in[1] + doubt[1]) < ray.min_distance &&
                               least_of(out[0] - doubt[0], out[1] - doubt[1]) > ray.min_distance;
    return starts_within ? through(QuickLook::leaves, out, exit) : QuickLook{QuickLook::close_call};
}

/// The same for a whole solid. With no pieces, it is a close call.
inline QuickLook quick_look(std::span<const FacePairs> pieces, const Ray& ray) {
    QuickLook nearest{pieces.empty() ? QuickLook::close_call : QuickLook::miss};
    for (const FacePairs& piece : pieces) {
        const QuickLook look = quick_look(piece, ray);
        if (pieces.size() == 1) return look;
        // Where a ray leaves one piece, it may go on in the next.
        if (look.verdict >= QuickLook::leaves) return {QuickLook::close_call};
        if (look.distance < nearest.distance) nearest = look;
    }
    return nearest;
}

}  // namespace plumb
