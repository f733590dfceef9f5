#include <doctest/doctest.h>
#include <tbb/global_control.h>

#include <array>
#include <numeric>
#include <plumb/runtime.hpp>
#include <set>

#include "base/hash_slots.hpp"
#include "base/parallel.hpp"
#include "base/words.hpp"
#include "support/random.hpp"

using namespace plumb;

TEST_CASE("hash slots hold what a set holds, through collisions and removals") {
    testing::Random random(1);
    HashSlots slots;
    std::set<std::uint32_t> plain;
    for (int step = 0; step < 20'000; ++step) {
        const auto value = static_cast<std::uint32_t>(random.whole(0, 300));
        const std::uint64_t hash = std::uint64_t{value} % 37 * 13;
        const bool is_there = slots.find(hash, [&](std::uint32_t other) { return other == value; }) == value;
        REQUIRE(is_there == plain.contains(value));
        is_there ? slots.erase(hash, value) : slots.insert(hash, value);
        if (!plain.insert(value).second) plain.erase(value);
    }
}

TEST_CASE("no thread is spare inside work that is shared among threads") {
    set_thread_count(2);
    std::array<bool, 2> spare{true, true};
    parallel_for(2, 1, [&](std::size_t index, std::size_t /*end*/) { spare[index] = has_a_spare_thread(); });
    CHECK(spare == std::array{false, false});
    CHECK(has_a_spare_thread());
    set_thread_count(0);
}

TEST_CASE("work shared among threads leaves the host program's limit for oneTBB alone") {
    const auto limit = [] {
        return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    };
    const tbb::global_control host(tbb::global_control::max_allowed_parallelism, 8);
    set_thread_count(5);
    parallel_for(5, 1, [](std::size_t /*begin*/, std::size_t /*end*/) {});
    CHECK(limit() == 8);
    set_thread_count(0);
}

TEST_CASE("work shared among threads comes back in order, and so does an exception") {
    set_thread_count(3);
    std::vector<std::size_t> wanted(70'001);
    std::iota(wanted.begin(), wanted.end(), 0);
    auto got = parallel_collect<std::size_t>(wanted.size(), 100,
                                             [](std::size_t index, auto& out) { out.push_back(index); });
    CHECK(got == wanted);

    CHECK_THROWS_WITH(parallel_for(100, 1,
                                   [](std::size_t index, std::size_t /*end*/) {
                                       if (index == 77) throw Error("seventy-seven");
                                   }),
                      "seventy-seven");
    set_thread_count(0);
}

TEST_CASE("wildcards") {
    CHECK(matches_wildcard("coin-*", "coin-"));
    CHECK(matches_wildcard("*a*b", "xxabab"));
    CHECK_FALSE(matches_wildcard("ab*ba", "aba"));
    CHECK_FALSE(matches_wildcard("coin", "coin-1"));
}

TEST_CASE("lengths and counts are spoken") {
    CHECK(spoken_length(0.0042) == "4.2 mm");
    CHECK(spoken_length(0.12000000001) == "12 cm");
    CHECK(spoken_length(0.99999) == "1 m");
    CHECK(spoken_length(2.45) == "2.45 m");
    CHECK(counted(2, "shelf") == "2 shelves");
    CHECK(counted(1, "wall") == "1 wall");
}
