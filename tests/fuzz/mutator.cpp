#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "support/random.hpp"

/// Most changes to single bytes end at a syntax error. These ones keep the text well formed, so that odd
/// values reach the geometry.
namespace plumb::testing {
namespace {

struct Stretch {
    std::size_t start = 0;
    std::size_t size = 0;
};

std::vector<Stretch> numbers_in(std::string_view text) {
    std::vector<Stretch> numbers;
    for (std::size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_not_of("-0123456789.e", at), text.size());
        numbers.push_back({at, end - at});
        at = end;
    }
    return numbers;
}

/// What lies between one `mark` and the next, for every `step`-th mark.
std::vector<Stretch> stretches_between(std::string_view text, char mark, std::size_t step) {
    std::vector<std::size_t> marks;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == mark) marks.push_back(at);
    }
    std::vector<Stretch> stretches;
    for (std::size_t i = 1; i < marks.size(); i += step)
        stretches.push_back({marks[i - 1], marks[i] - marks[i - 1]});
    return stretches;
}

/// Replaces a number, a string or a line with another from the same text, or a number with an awkward one.
void swap_a_token(std::string& text, Random& random) {
    static constexpr std::array<std::string_view, 16> awkward{
        "0",        "-1",        "0.001",      "1e-9",        "1e-200",
        "1e300",    "-1e300",    "1e9",        "-1e9",        "1e5",
        "5000",     "999999990", "2147483647", "-2147483648", "1.5707963267948966",
        "1.0000001"};
    const int kind = random.whole(0, 5);
    const std::vector<Stretch> tokens = kind < 4    ? numbers_in(text)
                                        : kind == 4 ? stretches_between(text, '"', 2)
                                                    : stretches_between(text, '\n', 1);
    if (tokens.empty()) return;
    const Stretch from = tokens[random.bits() % tokens.size()];
    const Stretch to = tokens[random.bits() % tokens.size()];
    const std::string token =
        kind < 2 ? std::string(awkward[random.bits() % awkward.size()]) : text.substr(from.start, from.size);
    text.replace(to.start, to.size, token);
}

/// In one of Godot's binary files, whose offsets hold only while nothing moves.
void replace_a_word(std::string& bytes, Random& random) {
    // The ends of the integers, Godot's flag for a path, and as floats 1, -1, 1e9, infinity and not a number.
    static constexpr std::array<std::uint32_t, 9> awkward{0x7fffffff, 0x80000000, 0xffffffff,
                                                          0x40000000, 0x3f800000, 0xbf800000,
                                                          0x4e6e6b28, 0x7f800000, 0x7fc00000};
    const std::uint32_t word = random.chance(0.6) ? static_cast<std::uint32_t>(random.whole(0, 55))
                                                  : awkward[random.bits() % awkward.size()];
    std::memcpy(&bytes[random.bits() % (bytes.size() - 3)], &word, sizeof word);
}

}  // namespace
}  // namespace plumb::testing

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    plumb::testing::Random random(seed);
    if (random.chance(0.4)) return LLVMFuzzerMutate(data, size, most);
    std::string text(reinterpret_cast<const char*>(data), size);
    const auto change = text.starts_with("RSRC") || text.starts_with("RSCC") ? plumb::testing::replace_a_word
                                                                             : plumb::testing::swap_a_token;
    for (int swaps = random.whole(1, 3); swaps > 0; --swaps) change(text, random);
    return text.copy(reinterpret_cast<char*>(data), most);
}
// NOLINTEND(readability-identifier-naming)
