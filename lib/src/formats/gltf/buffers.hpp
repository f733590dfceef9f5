#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/gltf/file.hpp"
#include "formats/gltf/tinygltf.hpp"

namespace plumb {

/// The bytes of a screened file's buffer views. A buffer is read, and a view decompressed, when first asked
/// for.
class GltfBuffers {
public:
    GltfBuffers(GltfFile& file, const tinygltf::Model& gltf);

    /// They last as long as this does.
    std::string_view view(std::size_t index);
    /// Of a view; 0 if its elements are packed.
    [[nodiscard]] std::size_t stride(std::size_t index) const;
    /// The paths of the files read so far.
    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

private:
    std::string_view buffer(std::size_t index);
    std::string read_uri(const std::string& pointer, std::string_view uri, std::size_t length);
    std::string_view range(const std::string& pointer, std::size_t index, std::size_t offset,
                           std::size_t length);
    std::string_view decompressed(const std::string& pointer, JsonValue meshopt);

    GltfFile& file_;
    const tinygltf::Model& gltf_;
    std::vector<JsonValue> written_buffers_;
    std::vector<JsonValue> written_views_;
    bool needs_khr_meshopt_;
    std::vector<std::optional<std::string_view>> buffers_;
    std::vector<std::optional<std::string_view>> views_;
    std::deque<std::string> owned_;
    std::vector<std::string> files_;
};

}  // namespace plumb
