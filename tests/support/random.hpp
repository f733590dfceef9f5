#pragma once

#include <cstdint>
#include <plumb/geometry.hpp>

namespace plumb::testing {

/// A sanitizer runs ten times slower, so under one the longest random tests divide their trials by this.
#ifdef PLUMB_VALIDATE
constexpr int thinning = 4;
#else
constexpr int thinning = 1;
#endif

/// A seeded generator (SplitMix64) that gives the same numbers with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
        z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
        z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
        return z ^ (z >> 31U);
    }
    /// In [low, high).
    double real(double low, double high) {
        return low + (high - low) * static_cast<double>(bits() >> 11U) * 0x1p-53;
    }
    /// In [low, high].
    int whole(int low, int high) {
        return low + static_cast<int>(bits() % static_cast<std::uint64_t>(high - low + 1));
    }
    bool chance(double probability) { return real(0, 1) < probability; }
    Vec3 point(double low, double high) { return {real(low, high), real(low, high), real(low, high)}; }

private:
    std::uint64_t state_;
};

}  // namespace plumb::testing
