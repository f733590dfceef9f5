#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/byte_input.hpp"
#include "formats/decoded_size.hpp"
#include "formats/json/document.hpp"

namespace plumb {

/// A .gltf or a GLB, cut into its JSON and its binary chunk. It knows where each part of the JSON was
/// written.
class GltfFile {
public:
    /// Throws `Error` if the file is cut short, or its JSON is broken or not UTF-8.
    explicit GltfFile(ByteInput& input);
    GltfFile(const GltfFile&) = delete;
    GltfFile& operator=(const GltfFile&) = delete;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    [[nodiscard]] bool has_lines() const { return !bytes_.starts_with(glb_magic); }
    [[nodiscard]] JsonValue root() const { return root_; }
    [[nodiscard]] std::optional<std::string_view> binary_chunk() const { return binary_; }
    /// The entries of one of the root's lists, such as "nodes".
    [[nodiscard]] std::vector<JsonValue> list(std::string_view key) const;

    /// Throws "path:line:column: POINTER: cause".
    [[noreturn]] void fail(const std::string& pointer, const std::string& cause) const;
    /// Counts memory that the part at `pointer` is about to take, and fails past the limit.
    void charge(const std::string& pointer, std::uint64_t count, std::uint64_t size = 1);

    static constexpr std::string_view glb_magic = "glTF";

private:
    std::string_view split_chunks();
    void read_json(std::string_view text);

    std::string path_;
    std::string bytes_;
    std::optional<std::string_view> binary_;
    JsonDocument document_;
    JsonValue root_;
    DecodedSize decoded_;
};

/// Whether it is a GLB, or JSON that is glTF rather than a scene of ours or Pascal's.
bool holds_gltf(ByteInput& bytes);

/// An index, a count or an offset that the screen has passed; 0 if it is absent.
inline std::uint32_t whole_number(JsonValue value) {
    return static_cast<std::uint32_t>(value.number());
}

}  // namespace plumb
