// Highway compiles this file once for each instruction set. Only its headers are used: its shared library
// spends several milliseconds timing the clock when it loads, so the processor is asked directly.

#ifndef PLUMB_SIMD_PATHS_PRELUDE
#define PLUMB_SIMD_PATHS_PRELUDE

#include "index/triangles/simd_paths.hpp"

#include <bit>
#include <limits>
#include <utility>
#include <vector>

#include "index/triangles/flight_pool.hpp"
#include "index/triangles/tree_ray.hpp"

#define HWY_IS_DEBUG_BUILD 0  // Its assertions call into the library.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C
#if defined(__x86_64__) && !defined(__SSSE3__)
#define PLUMB_CHOOSE_X86_PATH
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
#else
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS \
    (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)  // Of no fixed width.
#endif

namespace plumb::mesh_index {

/// For each byte, the numbers of its set bits, lowest first.
constexpr auto set_bits = [] {
    std::array<std::array<std::uint8_t, tree_width>, 1U << tree_width> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        std::size_t count = 0;
        for (unsigned rest = byte; rest != 0; rest &= rest - 1) {
            table[byte][count++] = static_cast<std::uint8_t>(std::countr_zero(rest));
        }
    }
    return table;
}();

alignas(32) constexpr std::array<std::int32_t, tree_width> slot_numbers{0, 1, 2, 3, 4, 5, 6, 7};

}  // namespace plumb::mesh_index

#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/triangles/simd_paths.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plumb::mesh_index::HWY_NAMESPACE {
#include "index/triangles/simd_steps.inl.hpp"
// The rest build on the steps, and the walks on the rays.
#include "index/triangles/simd_rays.inl.hpp"
#include "index/triangles/simd_walks.inl.hpp"
#include "index/triangles/simd_walks_outward.inl.hpp"
#include "index/triangles/simd_walks_scene.inl.hpp"
}  // namespace plumb::mesh_index::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plumb::mesh_index {

std::span<const SimdPath> simd_paths() {
    static const std::vector<SimdPath> paths = [] {
        std::vector<SimdPath> found;
#ifdef PLUMB_CHOOSE_X86_PATH
        __builtin_cpu_init();
        if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
            __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
            found.push_back({"AVX2", N_AVX2::walk_one, N_AVX2::walk_scene, N_AVX2::run_triangle_tests,
                             N_AVX2::walk_outward});
        }
        if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")) {
            found.push_back({"SSE4", N_SSE4::walk_one, N_SSE4::walk_scene, N_SSE4::run_triangle_tests,
                             N_SSE4::walk_outward});
        }
#endif
        found.push_back({hwy::TargetName(HWY_STATIC_TARGET), HWY_STATIC_DISPATCH(walk_one),
                         HWY_STATIC_DISPATCH(walk_scene), HWY_STATIC_DISPATCH(run_triangle_tests),
                         HWY_STATIC_DISPATCH(walk_outward)});
        return found;
    }();
    return paths;
}

}  // namespace plumb::mesh_index
#endif
