#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <string>

namespace plumb::app {

/// A line on standard error that keeps changing. It shows only on a terminal, and only once a run is long.
class Progress {
public:
    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    void show(const std::string& text) {
        const auto now = std::chrono::steady_clock::now();
        if (!on_terminal_ || now < next_) return;
        next_ = now + std::chrono::milliseconds(100);
        shown_ = true;
        std::fprintf(stderr, "\r%s\x1b[K", text.c_str());
    }

    void clear() {
        if (shown_) std::fputs("\r\x1b[K", stderr);
        shown_ = false;
    }

private:
    bool on_terminal_ = ::isatty(STDERR_FILENO) != 0;
    bool shown_ = false;
    std::chrono::steady_clock::time_point next_ =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
};

}  // namespace plumb::app
