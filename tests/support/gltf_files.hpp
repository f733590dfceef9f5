#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <plumb/geometry.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace plumb::testing {

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

inline std::string glb_of(std::string json, std::string binary) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    binary.resize((binary.size() + 3) / 4 * 4);
    const auto word = [](std::size_t value) {
        return bytes_of(std::vector{static_cast<std::uint32_t>(value)});
    };
    return "glTF" + word(2) + word(28 + json.size() + binary.size()) + word(json.size()) + "JSON" + json +
           word(binary.size()) + std::string("BIN\0", 4) + binary;
}

/// Builds a glTF file from pieces of JSON. Each `add_` returns the index of what it added.
struct GltfDraft {
    std::vector<std::string> nodes;
    std::vector<std::string> meshes;
    std::vector<std::string> accessors;
    std::vector<std::string> views;
    std::string binary;
    std::string more_buffers;  ///< With a leading comma, as are all the `more`.
    std::string more;          ///< Members of the root. With no "scenes" among them, every tree counts.

    std::size_t add_view(std::string_view bytes, std::string_view more_members = {}) {
        binary.resize((binary.size() + 3) / 4 * 4);
        views.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", binary.size(),
                                    bytes.size(), more_members));
        binary += bytes;
        return views.size() - 1;
    }
    std::size_t add_accessor(int component_type, std::string_view type, std::size_t count,
                             std::string_view more_members) {
        accessors.push_back(fmt::format(R"({{"componentType": {}, "type": "{}", "count": {}{}}})",
                                        component_type, type, count, more_members));
        return accessors.size() - 1;
    }
    std::size_t add_floats(const std::vector<float>& numbers, std::size_t width = 3) {
        return add_accessor(5126, fmt::format("VEC{}", width), numbers.size() / width,
                            fmt::format(R"(, "bufferView": {})", add_view(bytes_of(numbers))));
    }
    std::size_t add_indices(const std::vector<std::uint32_t>& indices) {
        return add_accessor(5125, "SCALAR", indices.size(),
                            fmt::format(R"(, "bufferView": {})", add_view(bytes_of(indices))));
    }
    /// A mesh of one primitive.
    std::size_t add_mesh(std::size_t positions, std::string_view more_members = {}) {
        meshes.push_back(fmt::format(R"({{"primitives": [{{"attributes": {{"POSITION": {}}}{}}}]}})",
                                     positions, more_members));
        return meshes.size() - 1;
    }
    std::size_t add_mesh(const TriangleMesh& mesh) {
        std::vector<float> numbers;
        std::vector<std::uint32_t> corners;
        for (const Vec3& vertex : mesh.vertices) {
            for (int axis = 0; axis < 3; ++axis) numbers.push_back(static_cast<float>(vertex[axis]));
        }
        for (const auto& triangle : mesh.triangles)
            corners.insert(corners.end(), triangle.begin(), triangle.end());
        const std::size_t positions = add_floats(numbers);
        return add_mesh(positions, fmt::format(R"(, "indices": {})", add_indices(corners)));
    }

    /// Node N is on line N + 2.
    [[nodiscard]] std::string json(std::string_view uri = {}) const {
        return fmt::format(
            "{{\"nodes\": [\n{}\n], \"meshes\": [{}],\n\"accessors\": [{}],\n\"bufferViews\": [{}],\n"
            "\"buffers\": [{{\"byteLength\": {}{}}}{}], \"asset\": {{\"version\": \"2.0\"}}{}}}",
            fmt::join(nodes, ",\n"), fmt::join(meshes, ", "), fmt::join(accessors, ", "),
            fmt::join(views, ", "), binary.size(), uri.empty() ? "" : fmt::format(R"(, "uri": "{}")", uri),
            more_buffers, more);
    }
    [[nodiscard]] std::string glb() const { return glb_of(json(), binary); }
};

}  // namespace plumb::testing
