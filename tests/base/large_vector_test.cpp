#include "base/large_vector.hpp"

#include <doctest/doctest.h>
#include <sys/mman.h>

#include <cstdint>
#include <numeric>

using namespace plumb;

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

TEST_CASE("a large vector keeps its values as it grows from the heap into huge pages") {
    constexpr std::uint64_t count = 700'001;
    LargeVector<std::uint64_t> values;
    for (std::uint64_t value = 1; value <= count; ++value) values.push_back(value);
    CHECK(std::accumulate(values.begin(), values.end(), std::uint64_t{0}) == count * (count + 1) / 2);
    CHECK(reinterpret_cast<std::uintptr_t>(values.data()) % (2 * mebibyte) == 0);
}

TEST_CASE("a large block is usable to its last byte, and goes back to the system when freed") {
    for (const std::size_t bytes : {mebibyte, 2 * mebibyte, 2 * mebibyte + 1, 5 * mebibyte - 1}) {
        CAPTURE(bytes);
        char* const block = static_cast<char*>(allocate_block(bytes));
        block[0] = block[bytes - 1] = 1;
        const auto is_mapped = [&] { return msync(block, bytes, MS_ASYNC) == 0; };
        CHECK(is_mapped());
        free_block(block, bytes);
        CHECK_FALSE(is_mapped());
    }
}
