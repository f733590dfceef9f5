#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <vector>

namespace plumb {

/// `reserve` that also asks for huge pages where there are any. For a list of a million, first touching its
/// memory in small pages takes longer than filling it.
template <class Value>
void reserve_large(std::vector<Value>& values, std::size_t count) {
    values.reserve(count);
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    const std::size_t bytes = values.capacity() * sizeof(Value);
    if (bytes < 2 * huge_page) return;
    const std::size_t skipped =
        (huge_page - reinterpret_cast<std::uintptr_t>(values.data()) % huge_page) % huge_page;
    madvise(reinterpret_cast<char*>(values.data()) + skipped, (bytes - skipped) / huge_page * huge_page,
            MADV_HUGEPAGE);
#endif
}

template <class Value>
void resize_large(std::vector<Value>& values, std::size_t count) {
    reserve_large(values, count);
    values.resize(count);
}

}  // namespace plumb
