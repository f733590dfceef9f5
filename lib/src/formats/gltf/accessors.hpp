#pragma once

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>
#include <plumb/geometry.hpp>

#include "formats/gltf/buffers.hpp"

namespace plumb {

/// The elements of one accessor, all of which lie within their bytes.
struct GltfElements {
    const char* data = nullptr;
    std::size_t count = 0;
    std::size_t stride = 0;
    int component_type = TINYGLTF_COMPONENT_TYPE_FLOAT;
    bool is_normalized = false;

    /// For elements that are unsigned whole numbers.
    [[nodiscard]] std::uint32_t index(std::size_t element) const {
        if (component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) return raw<std::uint16_t>(element, 0);
        if (component_type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE) return raw<std::uint8_t>(element, 0);
        return raw<std::uint32_t>(element, 0);
    }
    [[nodiscard]] Vec3 vector(std::size_t element) const {
        if (component_type == TINYGLTF_COMPONENT_TYPE_FLOAT)
            return {raw<float>(element, 0), raw<float>(element, 1), raw<float>(element, 2)};
        return {number(element, 0), number(element, 1), number(element, 2)};
    }
    [[nodiscard]] double number(std::size_t element, std::size_t component) const;

private:
    template <class Number>
    [[nodiscard]] Number raw(std::size_t element, std::size_t component) const {
        Number value;
        std::memcpy(&value, data + element * stride + component * sizeof value, sizeof value);
        return value;
    }
    template <class Whole>
    [[nodiscard]] double scaled(std::size_t element, std::size_t component) const {
        const auto value = static_cast<double>(raw<Whole>(element, component));
        return is_normalized ? std::max(value / std::numeric_limits<Whole>::max(), -1.0) : value;
    }
};

/// Reads a screened file's accessors. What it returns lasts as long as it does.
class GltfAccessors {
public:
    GltfAccessors(GltfFile& file, const tinygltf::Model& gltf)
        : file_(file), gltf_(gltf), buffers_(file, gltf) {}

    /// `width` is 3 or 4. An accessor with no buffer view starts as zeros, which take no bytes of the file,
    /// so one longer than the file is refused unless it has no more than `known_count` elements.
    GltfElements vectors(std::size_t index, int width, std::size_t known_count = 0);
    GltfElements indices(std::size_t index);

    GltfBuffers& buffers() { return buffers_; }

private:
    GltfElements elements(std::size_t index, std::size_t known_count);
    /// Points `layout`, whose count, stride and type are set, at its bytes. Each element has `size` of them.
    GltfElements within_view(const std::string& pointer, GltfElements layout, std::size_t size, int view,
                             std::size_t offset);
    void apply_sparse(const std::string& pointer, const tinygltf::Accessor& accessor, std::size_t size,
                      std::string& packed);

    GltfFile& file_;
    const tinygltf::Model& gltf_;
    GltfBuffers buffers_;
    std::map<std::size_t, std::string> unpacked_;  ///< The sparse accessors and those with no view.
};

}  // namespace plumb
