#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "bench/measure.hpp"

namespace plumb::bench {

struct ProcessCost {
    double seconds = infinity;
    double peak_bytes = 0;
    double processor_seconds = infinity;

    void keep_best(const ProcessCost& run) {
        seconds = std::min(seconds, run.seconds);
        peak_bytes = std::max(peak_bytes, run.peak_bytes);
        processor_seconds = std::min(processor_seconds, run.processor_seconds);
    }
};

/// Runs `child` in a new process. Its peak memory starts from this one's, so call it while this one is small.
inline ProcessCost run_in_child(const std::function<void()>& child) {
    std::fflush(stdout);
    rusage usage{};
    const double seconds = seconds_for([&] {
        const pid_t process = fork();
        if (process == 0) {
            child();
            _exit(0);
        }
        wait4(process, nullptr, 0, &usage);
    });
    const auto seconds_in = [](const timeval& time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {seconds, static_cast<double>(usage.ru_maxrss) * 1024,
            seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime)};
}

/// The whole `plumb check` process, or that of another `command`, with its text written to `report`.
inline ProcessCost run_check(const std::string& scene, const std::string& report,
                             const char* command = "check") {
    return run_in_child([&] {
        dup2(open(report.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        execl(PLUMB_PROGRAM, "plumb", command, scene.c_str(), nullptr);
    });
}

inline std::string text_of(const std::string& path) {
    std::string text(std::filesystem::file_size(path), '\0');
    std::ifstream(path, std::ios::binary).read(text.data(), static_cast<std::streamsize>(text.size()));
    return text;
}

/// Whether a text report ends with this many errors and nothing else.
inline bool reports_errors(const std::string& report, std::size_t errors) {
    const std::string text = text_of(report);
    return expect(text.find(fmt::format("\n{} errors, 0 warnings in", errors)) != std::string::npos,
                  fmt::format("the report does not have exactly the {} planted faults", errors));
}

}  // namespace plumb::bench
