#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <vector>

/// With `relay`, the only way the library starts work on other threads.
namespace plumb {

unsigned thread_count();
/// Whether one more thread keeps within the count. Inside a `parallel_for`, the others are taken.
bool has_a_spare_thread();

/// Calls `work(begin, end)` for each run of `grain` indices in [0, count). The runs are the same on any
/// thread count. It may be nested, and called while holding a lock. An exception reaches the caller.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(index, results)` for each index, and returns what the calls appended, in the indices' order.
template <class Result, class Work>
std::vector<Result> parallel_collect(std::size_t count, std::size_t grain, const Work& work) {
    std::vector<std::vector<Result>> runs((count + grain - 1) / grain);
    parallel_for(count, grain, [&](std::size_t begin, std::size_t end) {
        std::vector<Result> run;
        for (std::size_t index = begin; index < end; ++index) work(index, run);
        runs[begin / grain] = std::move(run);
    });
    std::size_t total = 0;
    for (const std::vector<Result>& run : runs) total += run.size();
    std::vector<Result> all;
    all.reserve(total);
    for (std::vector<Result>& run : runs) {
        std::move(run.begin(), run.end(), std::back_inserter(all));
        run = std::vector<Result>();
    }
    return all;
}

}  // namespace plumb
