#pragma once

#include <chrono>

namespace plumb {

/// Adds the length of its own life to `seconds`.
class Stopwatch {
public:
    explicit Stopwatch(double& seconds) : seconds_(seconds) {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() { seconds_ += std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    double& seconds_;
    Clock::time_point start_ = Clock::now();
};

/// Returns `work()`, and adds the time it took to `seconds`.
template <class Work>
auto timed(double& seconds, const Work& work) {
    const Stopwatch watch(seconds);
    return work();
}

}  // namespace plumb
