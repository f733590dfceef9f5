#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include "index/float4.hpp"

/// Boxes as the BVH's build handles them.
namespace plumb::mesh_index {

/// Proportional to the chance that a ray meets a box with these sides, in a mesh of size 1. For endless rays
/// that is the surface area. Rays that start in the mesh and soon hit something add a term for the volume.
template <class Length>
Length box_exposure(Length x, Length y, Length z) {
    constexpr float usual_ray_length = 1.0F / 16;
    return x * y * (1 + z * (2 / usual_ray_length)) + (x + y) * z;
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
    [[nodiscard]] float exposure() const {
        const Float4 size = high - low;
        return box_exposure(size[0], size[1], size[2]);
    }
};

/// A triangle's box. The spare fourth lanes hold its number and its size.
class BoxedTriangle {
public:
    BoxedTriangle() = default;
    BoxedTriangle(const BuildBox& box, std::uint32_t triangle)
        : low_and_number_(std::bit_cast<Int4>(box.low)), high_and_size_(box.high) {
        const Float4 size = box.high - box.low;
        low_and_number_[3] = static_cast<std::int32_t>(triangle);
        high_and_size_[3] = size[0] + size[1] + size[2];
    }

    [[nodiscard]] std::uint32_t triangle() const { return static_cast<std::uint32_t>(low_and_number_[3]); }
    [[nodiscard]] BuildBox box() const {
        return {std::bit_cast<Float4>(low_and_number_ & first_three), high_and_size_};
    }
    /// What triangles are told apart by: twice the middle along each axis, and the size.
    [[nodiscard]] Float4 keys() const { return box().low + high_and_size_; }

private:
    Int4 low_and_number_;
    Float4 high_and_size_;
};

}  // namespace plumb::mesh_index
