#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmath>

#include "base/atomic_file.hpp"
#include "base/json_writer.hpp"
#include "base/output.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

namespace plumb::testing {
namespace {

std::string figure_text(double value) {
    std::string text;
    append_figure(text, value);
    return text;
}

void write_whole_file(const std::string& path, std::string_view text) {
    AtomicFile file(path);
    file.stream() << text;
    file.commit();
}

TEST_CASE("JSON is laid out no looser than what holds it") {
    const auto sample = [](JsonWriter::Layout layout) {
        std::string text;
        JsonWriter json(text, layout);
        json.begin_object().key("at").exact(Vec2(1, -0.0)).key("none").begin_array().end_array();
        json.key("rows").begin_array().boolean(true).exact(infinity).end_array().end_object();
        return text;
    };
    CHECK(sample(JsonWriter::Layout::compact) == R"({"at":[1,0],"none":[],"rows":[true,null]})");
    CHECK(sample(JsonWriter::Layout::indented) ==
          "{\n  \"at\": [1, 0],\n  \"none\": [],\n  \"rows\": [\n    true,\n    null\n  ]\n}");
}

TEST_CASE("users' text stays text") {
    const std::string name = "é\"\\\n\x1b[1m\xc2\x9b\xff\xe2\x80\xae\xe2\x80\xac";
    std::string text;
    JsonWriter(text).string(name);
    CHECK(text == "\"é\\\"\\\\\\n\\u001b[1m\\u009b\ufffd\\u202e\\u202c\"");
    CHECK(terminal_safe(name) == "é\"\\\\n\\x1b[1m\\x9b\\xff\\u202e\\u202c");
}

TEST_CASE("figures are rounded, and exact numbers read back") {
    CHECK(figure_text(0.1 + 0.2) == "0.3");
    CHECK(figure_text(-1e-12) == "0");
    CHECK(figure_text(-2.000000007) == "-2.000000007");
    CHECK(figure_text(0.9999999999) == "1");
    CHECK(figure_text(1e9) == "1000000000");
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const double value = std::ldexp(random.real(-1, 1), random.whole(-80, 80));
        std::string text;
        JsonWriter(text).exact(value);
        REQUIRE(std::stod(text) == value);
    }
}

TEST_CASE("a file is written whole or not at all") {
    ScratchFolder folder;
    const std::string path = folder.write("report.txt", "old");
    ::chmod(path.c_str(), 0640);
    AtomicFile(path).write(std::string(200'000, 'x'));
    CHECK(contents_of(path) == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path("")), {}) == 1);

    std::filesystem::create_symlink("report.txt", folder.path("link"));
    write_whole_file(folder.path("link"), "new");
    CHECK(contents_of(path) == "new");
    CHECK(std::filesystem::is_symlink(folder.path("link")));
    CHECK(std::filesystem::status(path).permissions() == std::filesystem::perms(0640));
}

TEST_CASE("a pipe or an open descriptor is written in place") {
    ScratchFolder folder;
    const std::string pipe = folder.path("pipe");
    REQUIRE(::mkfifo(pipe.c_str(), 0600) == 0);
    const int reader = ::open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    write_whole_file(pipe, "abc");
    std::string got(8, ' ');
    CHECK(::read(reader, got.data(), got.size()) == 3);
    ::close(reader);

    const std::string log = folder.write("log", "first ");
    const int appender = ::open(log.c_str(), O_WRONLY | O_APPEND);
    write_whole_file("/dev/fd/" + std::to_string(appender), "second");
    ::close(appender);
    CHECK(contents_of(log) == "first second");
}

TEST_CASE("a failed write says why") {
    const ScratchFolder folder;
    CHECK_SAYS(error_from([&] { write_whole_file(folder.path("gone/a"), "x"); }),
               "gone/a: cannot be written: no such");
    CHECK_SAYS(error_from([&] { write_whole_file(folder.path(""), "x"); }), "is a directory");
    std::ofstream closed;
    CHECK_SAYS(error_from([&] { write_checked(closed, "x"); }), "cannot write the output");
}

}  // namespace
}  // namespace plumb::testing
