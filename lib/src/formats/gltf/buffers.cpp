#include "formats/gltf/buffers.hpp"

#include <algorithm>
#include <filesystem>
#include <plumb/runtime.hpp>

#include "base/output.hpp"
#include "base/words.hpp"
#include "formats/gltf/compression.hpp"
#include "formats/gltf/extensions.hpp"

namespace plumb {
namespace {

/// Whether it has a scheme, such as "https:", or a host.
bool is_remote_uri(std::string_view uri) {
    const std::size_t colon = uri.find(':');
    return uri.starts_with("//") || (colon != std::string_view::npos && colon < uri.find('/'));
}

}  // namespace

GltfBuffers::GltfBuffers(GltfFile& file, const tinygltf::Model& gltf)
    : file_(file),
      gltf_(gltf),
      written_buffers_(file.list("buffers")),
      written_views_(file.list("bufferViews")),
      needs_khr_meshopt_(requires_extension(file, khr_meshopt)),
      buffers_(written_buffers_.size()),
      views_(written_views_.size()) {}

std::string_view GltfBuffers::view(std::size_t index) {
    if (views_[index]) return *views_[index];
    const std::string pointer = fmt::format("/bufferViews/{}", index);
    // KHR's may be in a codec that we lack, so its plain fallback is better where there is one.
    const std::string_view meshopt = needs_khr_meshopt_ ? khr_meshopt : ext_meshopt;
    if (const JsonValue packed = written_views_[index]["extensions"][meshopt])
        return views_[index].emplace(decompressed(fmt::format("{}/extensions/{}", pointer, meshopt), packed));
    const tinygltf::BufferView& plain = gltf_.bufferViews[index];
    return views_[index].emplace(range(pointer, plain.buffer, plain.byteOffset, plain.byteLength));
}

std::size_t GltfBuffers::stride(std::size_t index) const {
    return whole_number(written_views_[index]["byteStride"]);
}

std::string_view GltfBuffers::range(const std::string& pointer, std::size_t index, std::size_t offset,
                                    std::size_t length) {
    const std::string_view bytes = buffer(index);
    if (offset + length <= bytes.size()) return bytes.substr(offset, length);
    file_.fail(pointer, fmt::format("runs to byte {} of /buffers/{}, which has {}", offset + length, index,
                                    bytes.size()));
}

std::string_view GltfBuffers::decompressed(const std::string& pointer, JsonValue meshopt) {
    const MeshoptData data{range(pointer, whole_number(meshopt["buffer"]),
                                 whole_number(meshopt["byteOffset"]), whole_number(meshopt["byteLength"])),
                           whole_number(meshopt["count"]), whole_number(meshopt["byteStride"]),
                           meshopt["mode"].text(), meshopt["filter"].text()};
    file_.charge(pointer, data.count, data.stride);
    try {
        return owned_.emplace_back(decode_meshopt(data));
    } catch (const Error& error) {
        file_.fail(pointer, error.cause());
    }
}

std::string_view GltfBuffers::buffer(std::size_t index) {
    if (buffers_[index]) return *buffers_[index];
    const std::string pointer = fmt::format("/buffers/{}", index);
    const std::string_view uri = written_buffers_[index]["uri"].text();
    const std::size_t length = whole_number(written_buffers_[index]["byteLength"]);
    if (uri.empty() && (index != 0 || !file_.binary_chunk()))
        file_.fail(pointer, "has no bytes: it has no \"uri\", and is not a GLB's binary chunk");
    const std::string_view bytes =
        uri.empty() ? *file_.binary_chunk() : owned_.emplace_back(read_uri(pointer, uri, length));
    if (bytes.size() < length) {
        const bool is_a_file = !uri.empty() && !is_remote_uri(uri);
        file_.fail(pointer, fmt::format("{} is cut short or damaged: it has {} of its {} bytes",
                                        is_a_file ? files_.back() : "its data", bytes.size(), length));
    }
    if (!uri.empty()) file_.charge(pointer, bytes.size());
    return buffers_[index].emplace(bytes.substr(0, length));
}

std::string GltfBuffers::read_uri(const std::string& pointer, std::string_view uri, std::size_t length) {
    if (same_word(uri.substr(0, 5), "data:")) {
        const std::string_view header = uri.substr(0, uri.find(',') + 1);
        if (!header.ends_with(";base64,")) file_.fail(pointer, "its data URI is not in base64");
        return decoded_base64(uri.substr(header.size()));
    }
    if (is_remote_uri(uri)) {
        file_.fail(pointer, fmt::format("{} is not a relative path, and plumb fetches nothing: put the file "
                                        "beside this one",
                                        in_quotes(uri)));
    }
    const auto path_of = [&](std::string name) {
        std::replace(name.begin(), name.end(), '\\', '/');
        return std::filesystem::path(file_.path()).parent_path() / (name == "-" ? "./-" : name);
    };
    // An exporter that escapes nothing may write a name such as "50%dead.bin".
    std::error_code unknown;
    std::string path = path_of(decoded_uri(uri));
    if (!std::filesystem::exists(path, unknown) &&
        std::filesystem::exists(path_of(std::string(uri)), unknown))
        path = path_of(std::string(uri));
    try {
        ByteInput input = ByteInput::open(files_.emplace_back(path), InputKind::regular_file);
        std::string bytes = input.read_whole(length);
        // It may be something in the buffer's place, such as a Git LFS pointer.
        if (const auto cause = bytes.starts_with("version ") ? foreign_content(bytes) : std::nullopt)
            input.fail(*cause);
        return bytes;
    } catch (const Error& error) {
        file_.fail(pointer, error.what());
    }
}

}  // namespace plumb
