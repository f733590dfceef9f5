#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

/// Lists that may be long. Huge pages spare each random read a page-table walk, and for a list of a million,
/// first touching its memory in small pages takes longer than filling it.
namespace plumb {

inline constexpr std::size_t cache_line = 64;  ///< Bytes.
/// Aligning a block takes time and wastes memory, which a list this short does not repay.
inline constexpr std::size_t most_unaligned_bytes = 4096;

/// A block starts at a cache line, and a large one asks for huge pages.
void* allocate_block(std::size_t bytes);
void free_block(void* block, std::size_t bytes);
/// For the huge pages that lie wholly within a block from anywhere. It is only a hint.
void ask_for_huge_pages(void* block, std::size_t bytes);
/// Gives the system the heap's free pages, which would otherwise count as used until something fits in them.
void release_freed_memory();

template <class Value>
struct LargeAllocator {
    using value_type = Value;

    LargeAllocator() = default;
    template <class Other>
    explicit LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

    Value* allocate(std::size_t count) {
        return is_short(count) ? std::allocator<Value>().allocate(count)
                               : static_cast<Value*>(allocate_block(count * sizeof(Value)));
    }
    void deallocate(Value* values, std::size_t count) {
        is_short(count) ? std::allocator<Value>().deallocate(values, count)
                        : free_block(values, count * sizeof(Value));
    }
    void construct(Value* place) { ::new (static_cast<void*>(place)) Value; }
    bool operator==(const LargeAllocator&) const = default;

private:
    static bool is_short(std::size_t count) { return count * sizeof(Value) <= most_unaligned_bytes; }
};

/// Growing it leaves numbers and members without an initialiser unset, so that their pages are first touched
/// by the threads that fill them.
template <class Value>
using LargeVector = std::vector<Value, LargeAllocator<Value>>;

/// For a list that has to be a plain vector.
template <class Value>
void reserve_large(std::vector<Value>& values, std::size_t count) {
    values.reserve(count);
    ask_for_huge_pages(values.data(), count * sizeof(Value));
}

/// Moving a list takes time, and room that is never used takes only addresses. Those may be limited too, so a
/// list of unknown length grows eightfold as far as 64 MiB, and doubles from there.
template <class Value>
void make_room_for_one(std::vector<Value>& values) {
    constexpr std::size_t least = 256;
    constexpr std::size_t most_bytes = std::size_t{8} << 20U;
    if (values.size() == values.capacity() && values.size() >= least &&
        values.size() * sizeof(Value) <= most_bytes)
        values.reserve(8 * values.size());
}

template <class Value>
std::span<const std::byte> bytes_of(const LargeVector<Value>& values) {
    return std::as_bytes(std::span(values));
}

/// Asks the processor for values that will soon be read, without waiting for them.
template <class Value>
void prefetch(const Value* first, std::size_t count = 1) {
    const auto* const bytes = reinterpret_cast<const char*>(first);
    for (std::size_t at = 0; at < count * sizeof(Value); at += cache_line) __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + count * sizeof(Value) - 1);
    asm volatile("");  // Or GCC drops the calls to a function that only prefetches.
}

}  // namespace plumb
