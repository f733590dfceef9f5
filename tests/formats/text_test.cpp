#include <doctest/doctest.h>
#include <fmt/format.h>

#include "base/limits.hpp"
#include "formats/text/decimal_marks.hpp"
#include "formats/text/line_reader.hpp"
#include "formats/text/tokens.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "support/saved_forms.hpp"

namespace plumb::testing {
namespace {

std::string all_text_of(TextInput input) {
    std::string text;
    while (input.read(text)) {
    }
    return text;
}

TEST_CASE("every encoding gives the same text, wherever its pieces are cut") {
    const std::string text = "v Canapé\n\n沙发 🛋\nend";
    for (const auto& form : saved_forms_of(text)) {
        INFO(form.first);
        const std::string_view bytes = form.second;
        for (std::size_t piece = 1; piece <= 7; ++piece) {
            TextDecoder decoder(bytes);
            std::string decoded;
            for (std::size_t at = 0; at < bytes.size(); at += piece)
                decoder.decode(bytes.substr(at, piece), false, decoded);
            decoder.decode({}, true, decoded);
            CHECK(without_blanks(decoded) == text);
        }
    }
}

TEST_CASE("Western 8-bit text is read, and other alphabets are doubted") {
    const auto doubt = [](std::string_view bytes) {
        std::string text;
        TextDecoder decoder(bytes);
        decoder.decode(bytes, true, text);
        return decoder.doubtful_line();
    };
    const std::string western =
        "Gr\xf6\xdf"
        "e 5\x80 canap\xe9";
    CHECK(all_text_of(TextInput::from_memory(western, "a")) == "Größe 5€ canapé");
    CHECK(doubt(western) == 0);
    CHECK(doubt("one\r\ntwo\n\xf1\xf2\xee\xeb\n") == 3);
}

TEST_CASE("bytes that iconv refuses lose none of the text around them") {
    using namespace std::string_literals;
    const auto text_of = [](const std::string& bytes) {
        return all_text_of(TextInput::from_memory(bytes, "a"));
    };
    CHECK(text_of("a\x81\x8d\x8f\x90\x9d\x9e") == "a\u0081\u008d\u008f\u0090\u009dž");
    CHECK(text_of("é \xe9 沙\xe6\xb2") == "é é 沙æ²");
    CHECK(text_of("x\0\x3d\xd8y\0\x3d\xdcz\0\x3d\xd8"s) == "x\ufffdy\ufffdz\ufffd");
    CHECK(text_of("x\0y\0\n"s) == "xy\n");
    CHECK(text_of("\0\0\0x\0\x11\0\0\0\0\0y\0"s) == "x\ufffdy\ufffd");
    const std::string long_text(50'000, 'x');
    CHECK(text_of(in_wide_units(long_text, 2, true)) == long_text);
}

TEST_CASE("what is not text is named") {
    const auto refusal = [](const std::string& bytes) {
        return error_from([&] { all_text_of(TextInput::from_memory(bytes, "a")); });
    };
    CHECK_SAYS(refusal("version https://git-lfs.github.com/spec/v1\n"), "Git LFS pointer");
    CHECK_SAYS(refusal("\x1f\x8b\x08"), "gzip");
    CHECK_SAYS(refusal("```json\n{}\n```\n"), "Markdown");
    CHECK_SAYS(refusal("PK\x03\x04"), "zip archive");
    CHECK_SAYS(refusal("glTF\x02"), "export the model as glTF or OBJ");
    CHECK_SAYS(refusal(std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16)), "binary");
    CHECK_SAYS(refusal(std::string(100, '\0')), "binary");
}

TEST_CASE("a file that cannot be opened, or is past the limit, is refused before it is read") {
    ScratchFolder folder;
    const auto refusal = [](const std::string& path) { return error_from([&] { TextInput::open(path); }); };
    CHECK_SAYS(refusal(folder.path("gone")), "gone: cannot be read: no such file");
    CHECK_SAYS(refusal(folder.path("")), "this is a folder");
    const std::string sparse = folder.write("huge.json", "{");
    std::filesystem::resize_file(sparse, limits::file_bytes + 1);
    CHECK_SAYS(refusal(sparse), "limit of 2 GiB");
    CHECK_NOTHROW(TextInput::open(sparse, InputKind::stream));
}

TEST_CASE("a line past the limit is passed over, and the next is read") {
    const std::string text = "a\n" + std::string(limits::line_bytes + 100'000, 'x') + "\nb";
    TextInput input = TextInput::from_memory(text, "a");
    LineReader lines(input);
    CHECK(lines.next()->text == "a");
    CHECK(lines.next()->too_long);
    const Line last = *lines.next();
    CHECK(last.text == "b");
    CHECK(last.number == 3);
    CHECK_FALSE(lines.next());
}

TEST_CASE("numbers are read to the nearest double") {
    CHECK(parse_number("+2.e0") == 2);
    CHECK(parse_number("-.5") == -0.5);
    CHECK(parse_number("\u22121.5E+2") == -150);
    CHECK(parse_number("1e-999") == 0);
    for (const char* bad : {"", "-", ".", "--1", "+-1", "nan", "inf", "1e999", "0.01e999", "1,5", "1.2.3",
                            "0x10", "1e", "2m"}) {
        CHECK_MESSAGE(!parse_number(bad), bad);
    }
    Random random(2);
    for (int round = 0; round < 5000; ++round) {
        const std::string text = fmt::format("{:.{}f}", random.real(-1e5, 1e5), random.whole(0, 14));
        REQUIRE(parse_number(text) == std::stod(text));
    }
}

TEST_CASE("a comma is a decimal mark only where it cannot part thousands") {
    CHECK(DecimalMarks().read("0,500", "0,500") == 0.5);
    CHECK(DecimalMarks().read("1,234", "1,234 2,5") == 1.234);
    CHECK_FALSE(DecimalMarks().read("1,234", "1,234 7"));
    DecimalMarks mixed;
    CHECK(mixed.read("0.5", "0.5 1,5") == 0.5);
    CHECK_FALSE(mixed.read("1,5", "0.5 1,5"));
}

}  // namespace
}  // namespace plumb::testing
