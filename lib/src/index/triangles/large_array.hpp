#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace plumb::mesh_index {

inline constexpr std::size_t cache_line = 64;  ///< Bytes.

struct FreeBlock {
    std::size_t alignment = 0;
    void operator()(void* block) const;
};

/// Aligned to a cache line. A large block asks for huge pages, which spare random reads a page-table walk.
std::unique_ptr<void, FreeBlock> allocate_block(std::size_t bytes);

/// An array of a fixed size that starts unset, so that its pages are first touched by the threads that fill
/// it.
template <class Element>
class LargeArray {
    static_assert(std::is_trivially_copyable_v<Element> && std::is_trivially_destructible_v<Element>);

public:
    LargeArray() = default;
    explicit LargeArray(std::size_t size) : block_(allocate_block(size * sizeof(Element))), size_(size) {}

    [[nodiscard]] Element* data() { return static_cast<Element*>(block_.get()); }
    [[nodiscard]] const Element* data() const { return static_cast<const Element*>(block_.get()); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(data(), size_)); }
    Element& operator[](std::size_t index) { return data()[index]; }
    const Element& operator[](std::size_t index) const { return data()[index]; }

private:
    std::unique_ptr<void, FreeBlock> block_;
    std::size_t size_ = 0;
};

}  // namespace plumb::mesh_index
