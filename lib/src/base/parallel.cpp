#include "base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <future>
#include <memory>
#include <mutex>
#include <plumb/runtime.hpp>

#if defined(__SANITIZE_THREAD__)
#define PLUMB_PLAIN_THREADS
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define PLUMB_PLAIN_THREADS
#endif
#endif

namespace plumb {
namespace {

std::atomic<unsigned> chosen_thread_count{0};
thread_local unsigned shared_jobs_under_way = 0;

struct SharedJob {
    SharedJob() { ++shared_jobs_under_way; }
    ~SharedJob() { --shared_jobs_under_way; }
};

#ifdef PLUMB_PLAIN_THREADS
/// The thread sanitizer cannot see the locks inside a prebuilt oneTBB, so its builds use plain threads.
void run_jobs(std::size_t jobs, const std::function<void(std::size_t)>& job) {
    std::atomic<std::size_t> next{0};
    const auto drain = [&] {
        for (std::size_t index = next++; index < jobs; index = next++) job(index);
    };
    std::vector<std::future<void>> others;
    for (std::size_t n = 1; n < std::min<std::size_t>(jobs, thread_count()); ++n) {
        others.push_back(std::async(std::launch::async, drain));
    }
    drain();
    for (std::future<void>& other : others) other.get();
}
#else
/// An arena of our own, within the limit that the host program has set for oneTBB, which stays as it is.
struct Pool {
    explicit Pool(unsigned count)
        : threads(count),
          arena(static_cast<int>(std::min<std::size_t>(
              count, tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)))) {}
    unsigned threads;
    tbb::task_arena arena;
};

/// Made on first use, so that a small scene starts no thread.
tbb::task_arena& thread_pool() {
    static std::mutex mutex;
    static std::unique_ptr<Pool> pool;
    const std::lock_guard lock(mutex);
    if (!pool || pool->threads != thread_count()) {
        pool.reset();
        pool = std::make_unique<Pool>(thread_count());
    }
    return pool->arena;
}

void run_jobs(std::size_t jobs, const std::function<void(std::size_t)>& job) {
    // Isolated, or a waiting thread could pick up outer work that needs a lock it already holds.
    thread_pool().execute(
        [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, jobs, job); }); });
}
#endif

}  // namespace

void set_thread_count(unsigned count) {
    constexpr unsigned most_threads = 1024;
    chosen_thread_count = std::min(count, most_threads);
}

unsigned thread_count() {
    if (const unsigned chosen = chosen_thread_count; chosen != 0) return chosen;
    static const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    return cores;
}

bool has_a_spare_thread() {
    return shared_jobs_under_way == 0 && thread_count() > 1;
}

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& work) {
    const std::size_t jobs = (count + grain - 1) / grain;
    const auto job = [&](std::size_t index) { work(index * grain, std::min(count, (index + 1) * grain)); };
    if (jobs > 1 && thread_count() > 1) {
        return run_jobs(jobs, [&](std::size_t index) {
            const SharedJob shared;
            job(index);
        });
    }
    for (std::size_t index = 0; index < jobs; ++index) job(index);
}

}  // namespace plumb
