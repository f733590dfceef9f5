#include "base/large_vector.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace plumb {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

bool suits_huge_pages(std::size_t bytes) {
    return bytes >= huge_page / 2;
}

}  // namespace

void* allocate_block(std::size_t bytes) {
    if (!suits_huge_pages(bytes)) return ::operator new (bytes, std::align_val_t{cache_line});
    // The last page is a huge one if the block fills half of it.
    const std::size_t in_huge_pages = (bytes + huge_page / 2) / huge_page * huge_page;
    void* const block = ::operator new (std::max(bytes, in_huge_pages), std::align_val_t{huge_page});
#ifdef MADV_HUGEPAGE
    madvise(block, in_huge_pages, MADV_HUGEPAGE);  // Only a hint: failure is harmless.
#endif
    return block;
}

void free_block(void* block, std::size_t bytes) {
    ::operator delete (block, std::align_val_t{suits_huge_pages(bytes) ? huge_page : cache_line});
}

}  // namespace plumb
