#include "commands/check/batch.hpp"

#include <doctest/doctest.h>

namespace plumb {
namespace {

TEST_CASE("the samples, checked side by side on threads, give the report that one thread gives") {
    std::size_t files_done = 0;
    const LintOptions options{.paths = {PLUMB_SOURCE_DIR "/scenes"},
                              .reports = {{ReportFormat::html}},
                              .progress = [&](std::size_t, std::size_t) { ++files_done; }};
    const auto page_on = [&](unsigned threads) {
        set_thread_count(threads);
        const Batch batch = check_batch(options);
        set_thread_count(0);
        CHECK(std::exchange(files_done, 0) >= batch.report.scenes.size());
        Printer out;
        write_html_report(out, batch.report);
        return out.pending();
    };
    const std::string alone = page_on(1);
    CHECK(alone.find("error: collision") != std::string::npos);
    CHECK((alone == page_on(4)));
}

}  // namespace
}  // namespace plumb
