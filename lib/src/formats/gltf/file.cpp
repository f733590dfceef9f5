#include "formats/gltf/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <plumb/runtime.hpp>

#include "base/utf8.hpp"
#include "base/words.hpp"
#include "formats/readers.hpp"

namespace plumb {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie");

constexpr std::size_t glb_header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;

std::uint32_t glb_word(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + at, sizeof word);
    return word;
}

void require_utf8(std::string_view text, const std::string& path) {
    for (std::size_t at = 0; at < text.size();) {
        const Utf8Character next = first_character(text.substr(at));
        if (!next.valid || next.code == 0) {
            throw Error(path, 1 + std::count(text.begin(), text.begin() + at, '\n'), 0,
                        "the text is not UTF-8, as glTF must be");
        }
        at += next.bytes;
    }
}

/// The value at `pointer`, or the last one on the way to it.
JsonValue value_toward(JsonValue value, std::string_view pointer) {
    while (!pointer.empty()) {
        const std::string step(pointer.substr(1, pointer.find('/', 1) - 1));
        pointer.remove_prefix(step.size() + 1);
        const JsonValue next =
            value.is_array() ? value.at(std::strtoul(step.c_str(), nullptr, 10)) : value[step];
        if (next.type() == JsonType::absent) break;
        value = next;
    }
    return value;
}

/// Thrown to stop reading JSON whose format is known.
struct FormatKnown {
    bool is_gltf;
};

}  // namespace

GltfFile::GltfFile(ByteInput& input) : path_(input.name()), bytes_(input.read_whole()) {
    if (has_lines()) {
        read_json(bytes_);
        return;
    }
    const std::string_view text = split_chunks();
    try {
        read_json(text);
    } catch (const Error& error) {
        const std::string column = error.column() == 0 ? "" : fmt::format(", column {}", error.column());
        throw Error(path_, 0, 0,
                    fmt::format("at line {}{} of its JSON chunk: {}", error.line(), column, error.cause()));
    }
}

std::string_view GltfFile::split_chunks() {
    const auto refuse = [&](const std::string& cause) { throw Error(path_, 0, 0, cause); };
    std::string_view rest = bytes_;
    if (rest.size() < glb_header_bytes) refuse("the file is cut short within its GLB header");
    if (const std::uint32_t format = glb_word(rest, 4); format != 2)
        refuse(fmt::format("this is version {} of GLB, and plumb reads version 2", format));
    const std::size_t length = glb_word(rest, 8);
    if (length > rest.size())
        refuse(fmt::format("the file is cut short: it has {} of its {} bytes", rest.size(), length));
    rest = rest.substr(glb_header_bytes, std::max(length, glb_header_bytes) - glb_header_bytes);

    std::optional<std::string_view> json;
    while (rest.size() >= chunk_header_bytes && !(json && binary_)) {
        const std::size_t size = glb_word(rest, 0);
        const std::string_view type = rest.substr(4, 4);
        rest.remove_prefix(chunk_header_bytes);
        if (size > rest.size())
            refuse(fmt::format("the file is cut short: a chunk has {} of its {} bytes", rest.size(), size));
        if (type == "JSON" && !json) json = rest.substr(0, size);
        if (type == std::string_view("BIN\0", 4) && !binary_) binary_ = rest.substr(0, size);
        rest.remove_prefix(size);
    }
    if (!json) refuse("the GLB has no JSON chunk");
    return *json;
}

void GltfFile::read_json(std::string_view text) {
    // Some exporters pad with zeros in place of spaces.
    text = text.substr(0, text.find_last_not_of('\0') + 1);
    require_utf8(text, path_);
    TextInput input = TextInput::from_memory(text, path_, InputKind::dialogue);
    root_ = document_.read(input);
}

std::vector<JsonValue> GltfFile::list(std::string_view key) const {
    std::vector<JsonValue> entries;
    for (const JsonValue entry : root_[key]) entries.push_back(entry);
    return entries;
}

void GltfFile::fail(const std::string& pointer, const std::string& cause) const {
    const TextPosition at = has_lines() ? value_toward(root_, pointer).start_position() : TextPosition();
    throw Error(path_, at.line, at.column, pointer.empty() ? cause : pointer + ": " + cause);
}

void GltfFile::charge(const std::string& pointer, std::uint64_t count, std::uint64_t size) {
    if (!decoded_.admits(count, size)) fail(pointer, DecodedSize::refusal());
}

bool holds_gltf(ByteInput& bytes) {
    const auto start = [&] { return bytes.read_whole(GltfFile::glb_magic.size()); };
    if (bytes.look_ahead(start).starts_with(GltfFile::glb_magic)) return true;
    TextInput input(bytes);
    if (!input.peek().starts_with('{')) return false;
    const bool is_named_so = has_extension(bytes.name(), ".gltf") || has_extension(bytes.name(), ".glb");
    // Other formats have an asset's version too, such as 3D Tiles.
    bool has_version = false;
    bool has_accessors = false;
    const auto look = [&](const JsonPath& path, JsonValue value) {
        const std::string_view top = path.key(0);
        has_version |= path.size() == 2 && top == "asset" && value.key() == "version";
        has_accessors |= top == "accessors";
        if (has_version && (is_named_so || has_accessors)) throw FormatKnown{true};
        const bool is_pascal_node = same_word(top, "nodes") && path.size() > 1 && !path.in_array(1);
        if (same_word(top, "levels") || same_word(top, "graph") || (is_pascal_node && !has_accessors))
            throw FormatKnown{false};
        return true;
    };
    try {
        JsonDocument().read(input, look);
    } catch (const FormatKnown& known) {
        return known.is_gltf;
    } catch (const Error&) {
        // Whichever reader gets the file says what is wrong with it.
    }
    return is_named_so;
}

}  // namespace plumb
