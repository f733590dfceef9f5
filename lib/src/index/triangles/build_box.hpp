#pragma once

#include <bit>
#include <cstdint>
#include <limits>

/// Boxes as the BVH's build handles them: four floats at a time, which every processor can do.
namespace plumb::mesh_index {

using Float4 [[gnu::vector_size(16)]] = float;
using Int4 [[gnu::vector_size(16)]] = std::int32_t;

inline Float4 all_four(float value) {
    return Float4{value, value, value, value};
}
inline Float4 lower(Float4 a, Float4 b) {
    return a < b ? a : b;
}
inline Float4 higher(Float4 a, Float4 b) {
    return a > b ? a : b;
}

struct BuildBox {
    Float4 low;
    Float4 high;

    static BuildBox empty() {
        constexpr float endless = std::numeric_limits<float>::infinity();
        return {all_four(endless), all_four(-endless)};
    }
    void add(const BuildBox& other) {
        low = lower(low, other.low);
        high = higher(high, other.high);
    }
    /// Half the surface, to which the chance that a ray meets the box is proportional.
    [[nodiscard]] float area() const {
        const Float4 size = high - low;
        return size[0] * size[1] + (size[0] + size[1]) * size[2];
    }
};

/// A triangle's box. The spare fourth lanes hold its number and its size.
class BoxedTriangle {
public:
    BoxedTriangle(const BuildBox& box, std::uint32_t triangle)
        : low_and_number_(std::bit_cast<Int4>(box.low)), high_and_size_(box.high) {
        const Float4 size = box.high - box.low;
        low_and_number_[3] = static_cast<std::int32_t>(triangle);
        high_and_size_[3] = size[0] + size[1] + size[2];
    }

    [[nodiscard]] std::uint32_t triangle() const { return static_cast<std::uint32_t>(low_and_number_[3]); }
    [[nodiscard]] BuildBox box() const {
        return {std::bit_cast<Float4>(low_and_number_ & Int4{-1, -1, -1, 0}), high_and_size_};
    }
    /// What triangles are told apart by: twice the middle along each axis, and the size.
    [[nodiscard]] Float4 keys() const { return box().low + high_and_size_; }

private:
    Int4 low_and_number_;
    Float4 high_and_size_;
};

}  // namespace plumb::mesh_index
