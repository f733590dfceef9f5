#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "base/large_vector.hpp"

namespace plumb::mesh_index {

/// An array of a fixed size that starts unset, so that its pages are first touched by the threads that fill
/// it.
template <class Element>
class LargeArray {
    static_assert(std::is_trivially_copyable_v<Element> && std::is_trivially_destructible_v<Element>);

public:
    LargeArray() = default;
    explicit LargeArray(std::size_t size)
        : block_(allocate_block(size * sizeof(Element)), {size * sizeof(Element)}), size_(size) {}

    [[nodiscard]] Element* data() { return static_cast<Element*>(block_.get()); }
    [[nodiscard]] const Element* data() const { return static_cast<const Element*>(block_.get()); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(data(), size_)); }
    Element& operator[](std::size_t index) { return data()[index]; }
    const Element& operator[](std::size_t index) const { return data()[index]; }

private:
    struct FreeBlock {
        std::size_t bytes;
        void operator()(void* block) const { free_block(block, bytes); }
    };

    std::unique_ptr<void, FreeBlock> block_;
    std::size_t size_ = 0;
};

}  // namespace plumb::mesh_index
