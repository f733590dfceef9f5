#include "commands/fix/draft_file.hpp"

#include <doctest/doctest.h>

#include "support/files.hpp"

namespace plumb::testing {

TEST_CASE("no file is replaced if one has changed since it was read") {
    const std::string text = R"({"position": [1, 2.5, "3"]})";
    const Change lower{.source = {1, 1, 1, static_cast<std::uint32_t>(text.size() + 1)},
                       .by = {0, -0.2501, 1},
                       .precision = 0.0005};
    ScratchFolder folder;
    DraftFile first(folder.write("first.json", text));
    DraftFile second(folder.write("second.json", text));
    first.apply(SourceFormat::native, {lower});
    second.apply(SourceFormat::native, {lower});
    const std::array<const DraftFile*, 2> both{&first, &second};

    folder.write("second.json", text + "\n");
    CHECK_SAYS(error_from([&] { replace_files(both); }), "has changed since it was read");
    CHECK(contents_of(first.path()) == text);

    folder.write("second.json", text);
    replace_files(both);
    CHECK(contents_of(second.path()) == R"({"position": [1, 2.25, "4"]})");
}

}  // namespace plumb::testing
