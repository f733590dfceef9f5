#pragma once

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <string>
#include <thread>

namespace plumb::app {

/// A line on standard error that keeps changing. It shows only on a terminal, and only once a run is long.
class Progress {
public:
    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    /// The line stays, with the seconds counting up, until the next call.
    void show(const std::string& text) {
        if (!on_terminal_) return;
        const std::lock_guard lock(mutex_);
        text_ = text;
        if (!painter_.joinable()) painter_ = std::thread([this] { paint(); });
    }

    void clear() {
        if (!painter_.joinable()) return;
        {
            const std::lock_guard lock(mutex_);
            text_.clear();
        }
        cleared_.notify_one();
        painter_.join();
    }

private:
    using Clock = std::chrono::steady_clock;

    void paint() {
        std::unique_lock lock(mutex_);
        bool is_shown = false;
        for (Clock::time_point next = start_ + std::chrono::milliseconds(400);
             !cleared_.wait_until(lock, next, [this] { return text_.empty(); });
             next = Clock::now() + std::chrono::milliseconds(100)) {
            // The cursor goes back, so that a remark is written over the line and not after it.
            std::fprintf(stderr, "%s (%.0f s)\x1b[K\r", text_.c_str(),
                         std::chrono::duration<double>(Clock::now() - start_).count());
            is_shown = true;
        }
        if (is_shown) std::fputs("\x1b[K", stderr);
    }

    bool on_terminal_ = ::isatty(STDERR_FILENO) != 0;
    Clock::time_point start_ = Clock::now();
    std::mutex mutex_;
    std::condition_variable cleared_;
    std::string text_;
    std::thread painter_;
};

}  // namespace plumb::app
