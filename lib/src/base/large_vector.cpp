#include "base/large_vector.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace plumb {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

bool suits_huge_pages(std::size_t bytes) {
    return bytes >= huge_page / 2;
}

std::size_t in_whole_pages(std::size_t bytes) {
    return (bytes + huge_page - 1) / huge_page * huge_page;
}

/// Straight from the system: the heap would keep a freed block's pages, which the next seldom fits into.
void* map_whole_pages(std::size_t bytes) {
    void* const mapped =
        mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(mapped);
    const std::size_t before = in_whole_pages(address) - address;
    char* const block = static_cast<char*>(mapped) + before;
    if (before > 0) munmap(mapped, before);
    munmap(block + bytes, huge_page - before);
    return block;
}

}  // namespace

void* allocate_block(std::size_t bytes) {
    if (!suits_huge_pages(bytes)) return ::operator new (bytes, std::align_val_t{cache_line});
    void* const block = map_whole_pages(in_whole_pages(bytes));
    // The last page is a huge one only if the block all but fills it.
    ask_for_huge_pages(block, bytes + huge_page / 16);
    return block;
}

void ask_for_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (std::align(huge_page, huge_page, block, bytes) != nullptr)
        madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

void release_freed_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void free_block(void* block, std::size_t bytes) {
    if (suits_huge_pages(bytes))
        munmap(block, in_whole_pages(bytes));
    else
        ::operator delete (block, std::align_val_t{cache_line});
}

}  // namespace plumb
