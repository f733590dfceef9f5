#pragma once

#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <functional>
#include <plumb/geometry.hpp>
#include <string>
#include <vector>

/// Timing and printing, for every benchmark.
namespace plumb::bench {

template <class Action>
double seconds_for(const Action& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Each one's best time. They take turns, so that a busy spell of the machine falls on all alike.
inline std::vector<double> race(int turns, const std::vector<std::function<void()>>& runners) {
    std::vector<double> best(runners.size(), infinity);
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t n = 0; n < runners.size(); ++n) best[n] = std::min(best[n], seconds_for(runners[n]));
    }
    return best;
}

inline void print_row(const std::string& measure, double value, const std::string& target, bool met,
                      const std::string& detail) {
    fmt::print("{:<46} {:>7.2f}  {:<8} {:<6}  {}\n", measure, value, target, met ? "met" : "MISSED", detail);
    std::fflush(stdout);
}
inline void print_at_least(const std::string& measure, double value, double target,
                           const std::string& detail) {
    print_row(measure, value, fmt::format(">= {}", target), value >= target, detail);
}
inline void print_at_most(const std::string& measure, double value, double target,
                          const std::string& detail) {
    print_row(measure, value, fmt::format("<= {}", target), value <= target, detail);
}

/// A figure that has no target.
inline void print_figure(const std::string& measure, double value, const std::string& detail) {
    fmt::print("{:<46} {:>7.2f}  {:<15}  {}\n", measure, value, "", detail);
    std::fflush(stdout);
}

/// Says so if an answer was wrong, and passes `is_right` on.
inline bool expect(bool is_right, const std::string& what) {
    if (!is_right) fmt::print("WRONG: {}\n", what);
    return is_right;
}

}  // namespace plumb::bench
