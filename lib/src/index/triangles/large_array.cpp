#include "index/triangles/large_array.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace plumb::mesh_index {

void FreeBlock::operator()(void* block) const {
    ::operator delete (block, std::align_val_t{alignment});
}

std::unique_ptr<void, FreeBlock> allocate_block(std::size_t bytes) {
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    if (bytes == 0) return nullptr;
    const std::size_t alignment = bytes >= huge_page ? huge_page : cache_line;
    void* block = ::operator new (bytes, std::align_val_t{alignment});
#ifdef MADV_HUGEPAGE
    if (bytes >= huge_page) madvise(block, bytes, MADV_HUGEPAGE);  // Only a hint: failure is harmless.
#endif
    return {block, FreeBlock{alignment}};
}

}  // namespace plumb::mesh_index
