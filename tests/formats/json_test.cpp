#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "formats/json/document.hpp"
#include "formats/json/fields.hpp"
#include "support/files.hpp"

namespace plumb::testing {
namespace {

/// The reader starts with three pieces, to learn whether the text is long.
constexpr std::size_t last_byte_read_at_first = 3 * 65536 - 1;

std::string json_refusal(const std::string& text) {
    return error_from([&] { JsonDocument().read(text, "f"); });
}

template <class Value>
std::string field_problem(const std::string& value) {
    JsonDocument document;
    Fields fields(document.read("{\"k\": " + value + "}"));
    fields.required<Value>("k");
    return fields.problem() ? fields.problem()->message : "none";
}

TEST_CASE("JSON comes back as it was written, without comments and trailing commas") {
    JsonDocument document;
    const JsonValue root = document.read(
        "// a\n{\"a\\u00e9\": [12345678901234567890, -1.50e2, true, null, /* ] */ ],\u00a0\"b\": {\"c\": "
        "\"// \\\"\\\\\",},}");
    CHECK(root.to_json() == R"({"aé":[12345678901234567890,-1.50e2,true,null],"b":{"c":"// \"\\"}})");
    CHECK(root["Aé"].at(1).number() == -150);
    CHECK(root["b"]["gone"]["deeper"].type() == JsonType::absent);
}

TEST_CASE("values and places do not depend on where the input is cut into pieces") {
    const std::string tail = "/* é\n*/ {\"沙发\\n\": -12.5, // c\n \"é\": [\"x\", false ,] } ]";
    for (std::size_t shift = 0; shift <= tail.size(); ++shift) {
        const std::string text = "[" + std::string(last_byte_read_at_first - shift, ' ') + tail;
        TextInput input = TextInput::from_memory(text, "f");
        JsonDocument document;
        const JsonValue object = document.read(input).at(0);
        REQUIRE(object.to_json() == R"({"沙发\n":-12.5,"é":["x",false]})");
        CHECK(object.at(0).start_position().column == 13);
        CHECK(object["é"].start_position().line == 3);
        CHECK(object["é"].start_position().column == 7);
        CHECK(object.end_position().column == 23);
    }
}

TEST_CASE("a list of numbers is the same at any length and spacing, and at the end of a piece") {
    for (const std::string list : {"[7]", "[1, -2.5,0]", "[1,2,3,4]", "[1,2,3,4,5]", "[1,2,]", "[1,  2 ]",
                                   "[1,2e1]", "[1,0.1234567890123456]"}) {
        for (std::size_t shift = 0; shift <= list.size(); ++shift) {
            const std::string text = std::string(last_byte_read_at_first - shift, ' ') + '\n' + list;
            TextInput input = TextInput::from_memory(text, "f");
            JsonDocument document;
            const JsonValue root = document.read(input);
            CHECK(root.end_position().column == list.size() + 1);
            CHECK(root.size() == 1 + std::count(list.begin(), list.end() - 2, ','));
            for (const JsonValue entry : root) {
                const std::size_t start = entry.start_position().column;
                CHECK(list.substr(start - 1, entry.end_position().column - start) == entry.text());
                CHECK(entry.number() == std::stod(std::string(entry.text())));
            }
        }
    }
}

TEST_CASE("a number has its written digits and the nearest value") {
    JsonDocument document;
    for (const std::string text : {"-0", "-0.0", "0", "1E+2", "-9007199254740993", "18446744073709551615",
                                   "-9223372036854775809", "0.1000000000000000055", "4.9e-324", "1e-999"}) {
        const JsonValue value = document.read(text);
        CHECK(value.text() == text);
        CHECK(value.number() == std::strtod(text.c_str(), nullptr));
        CHECK(std::signbit(value.number()) == (text[0] == '-'));
    }
}

TEST_CASE("unusual blanks part values, and are text within a string") {
    using namespace std::string_literals;
    JsonDocument document;
    const JsonValue root =
        document.read("\ufeff[1\u00a0,\f\"\u00a0,]\"\u3000,true/*\0 \"*/,//\0]\n\v]\x1a\0"s);
    CHECK(root.to_json() == "[1,\"\u00a0,]\",true]");
    CHECK(root.at(2).start_position().column == 14);
    CHECK(root.end_position().line == 2);
    CHECK(root.end_position().column == 3);
}

TEST_CASE("long text is consumed in order on the calling thread, and its first fault is the one told") {
    constexpr std::uint32_t count = 20'000;
    std::string text = "[";
    for (std::uint32_t n = 0; n < count; ++n) text += "{\"é\": " + std::to_string(n) + "},\n";
    for (const unsigned threads : {1U, 2U}) {
        set_thread_count(threads);
        std::uint32_t right = 0;
        std::uint32_t refused = count;
        bool is_elsewhere = false;
        const JsonConsumer consumer = [&, caller = std::this_thread::get_id()](const JsonPath& path,
                                                                               JsonValue value) {
            if (path.size() != 1) return false;
            if (path.index(0) == refused) throw Error("refused");
            if (value["é"].number() == right && value.start_position().line == right + 1) ++right;
            is_elsewhere = is_elsewhere || std::this_thread::get_id() != caller;
            return true;
        };
        const auto refusal = [&](const std::string& tail) {
            right = 0;
            return error_from([&] { JsonDocument().read(text + tail, "f", consumer); });
        };
        CHECK(refusal("]") == "no error");
        CHECK(right == count);
        CHECK(!is_elsewhere);
        CHECK_SAYS(refusal("[1"), "f:20001:3: the text ends inside the list opened at 20001:1");
        for (const std::uint32_t index : {0U, count / 2, count - 1}) {
            refused = index;
            CHECK(refusal("oops") == "refused");
            CHECK(right == index);
        }
    }
    set_thread_count(0);
}

TEST_CASE("a consumer sees each value with its path, and what it takes is dropped") {
    std::string seen;
    JsonDocument document;
    const JsonValue root = document.read(R"({"a/b": [{"x": 1}, 2, {"y": 3}], "c": 4})", "f",
                                         [&](const JsonPath& path, JsonValue value) {
                                             if (value.is_object())
                                                 seen += path.pointer(path.size()) + value.to_json();
                                             return value.is_object();
                                         });
    CHECK(seen == R"(/a~1b/0{"x":1}/a~1b/2{"y":3})");
    CHECK(root.to_json() == R"({"a/b":[2],"c":4})");
}

TEST_CASE("broken JSON gets its place and a cause") {
    const std::pair<const char*, const char*> cases[] = {
        {"{\n \"é\": 1,, }", "f:2:9: expected a key in double quotes"},
        {"[,]", "f:1:2: expected a value"},
        {"[1 2]", "f:1:4: expected a comma or ]"},
        {R"({"a" 1})", "f:1:6: expected a colon"},
        {R"({"a": })", "f:1:7: expected a value"},
        {R"({"a": 1,5})", "decimal point, not a comma"},
        {"{a: 1}", "f:1:2: \"a\" is not JSON"},
        {"{[1]: 1}", "f:1:2: expected a key"},
        {"[[1] [2]]", "f:1:6: expected a comma or ]"},
        {"{1: 1}", "f:1:2: expected a key"},
        {"['a']", "straight double quotes"},
        {"[“a”]", "straight double quotes"},
        {"[NaN]", "not a finite number"},
        {"[1e999]", "limit"},
        {"[0,05]", "f:1:4: \"05\" is not how JSON writes a number"},
        {"05", "f:1:1: \"05\" is not how JSON writes a number"},
        {"[truest]", "f:1:2: \"truest\" is not JSON"},
        {"[1/2]", "f:1:3: \"/\" is not JSON"},
        {R"({"a": 1,05})", "decimal point, not a comma"},
        {R"({"a", 1})", "f:1:5: expected a colon after the key, but found \",\""},
        {R"(["a" "b"])", "f:1:6: expected a comma or ], but found \"b\""},
        {"[1, /* c */ , 2]", "f:1:13: expected a value"},
        {"[1],", "f:1:4: there is more text"},
        {R"(["é\ud83dé"])", "f:1:2: this string holds half of a \\u surrogate pair"},
        {R"(["\uDE00"])", "half of a \\u surrogate pair"},
        {R"(["\ud83d\ude00\q"])", "a backslash that starts no escape"},
        {R"(["C:\users"])", "a backslash that starts no escape"},
        {R"(["a\")", "f:1:2: the text ends inside this string"},
        {"1, // c", "f:1:2: there is more text"},
        {"[1, /*/", "f:1:5: this comment is never closed"},
        {"[1.]", "not how JSON writes a number"},
        {R"(["meshes\cube.obj"])", "f:1:2: this string holds a backslash"},
        {"[\"a\tb\"]", "control character"},
        {"[\"a\n\"]", "not closed on its line"},
        {"[1,\n<<<<<<< HEAD\n", "f:2:1: this is the mark of a merge conflict"},
        {"{\"a\": [1,\n", "ends inside the list opened at 1:7"},
        {"[1 /* x", "f:1:4: this comment is never closed"},
        {"{} {}", "f:1:4: there is more text"},
        {"// nothing", "no JSON"}};
    for (const auto& entry : cases) CHECK_SAYS(json_refusal(entry.first), entry.second);
    CHECK_SAYS(json_refusal(std::string("[1]\0[2]", 7)), "more text");
    CHECK(json_refusal(std::string(256, '[') + std::string(256, ']')) == "no error");
    CHECK_SAYS(json_refusal(std::string(257, '[')),
               "f:1:257: the JSON is nested deeper than the limit of 256");
}

TEST_CASE("fields are read as people write them") {
    JsonDocument document;
    Fields fields(document.read(
        R"({"WIDTH": " 1.5", "side": "Back", "on": "TRUE", "name": null, "id": 7, "id": 7, "tags": "a", "hieght": 2})"));
    CHECK(fields.required<double>("width") == 1.5);
    CHECK(fields.required<Side>("side") == Side::back);
    CHECK(fields.required<bool>("on"));
    CHECK(fields.get<std::string>("name", "none") == "none");
    CHECK(fields.required<std::string>("id") == "7");
    CHECK(fields.required<std::vector<std::string>>("tags").size() == 1);
    CHECK_FALSE(fields.optional<double>("height"));
    CHECK_FALSE(fields.problem());
    CHECK(error_from([&] { fields.finish("f"); }) ==
          R"(f:1:104: unknown key "hieght" (did you mean "height"?))");
}

TEST_CASE("a field of the wrong form says what it should be") {
    CHECK(field_problem<double>("null") == R"("k" is missing)");
    CHECK(field_problem<double>("true") == R"("k" must be a number, not true)");
    CHECK(field_problem<double>(R"(1, "K": 2)") == R"("k" is given twice)");
    CHECK_SAYS(field_problem<double>(R"("1,5")"), "no comma");
    CHECK_SAYS(field_problem<double>(R"("nan")"), "must be a number");
    CHECK_SAYS(field_problem<Vec3>("[1,5, 0, 2]"), "three numbers, not a list of 4");
    CHECK(field_problem<Polygon>(R"([[0, 0], [1, "x"]])") == R"("k"[1][1] must be a number, not "x")");
    CHECK_SAYS(field_problem<Side>(R"("left")"), R"(must be "front" or "back")");
    CHECK_SAYS(field_problem<Rule>(R"("colision")"), R"(did you mean "collision")");
    CHECK_SAYS(field_problem<Cell>("[0, 0.5, 0]"), "whole number");
    CHECK_SAYS(field_problem<Cell>("[0, 3e9, 0]"), "limits");
}

}  // namespace
}  // namespace plumb::testing
