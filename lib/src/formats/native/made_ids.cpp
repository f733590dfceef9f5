#include "formats/native/made_ids.hpp"

#include <fmt/format.h>

#include "formats/native/object_reader.hpp"

namespace plumb {
namespace {

constexpr std::size_t made_id_digits = 10;

}  // namespace

std::uint64_t hash_labels_and_mesh(const Object& object, JsonValue written, std::uint64_t hash) {
    const auto add_text = [&](std::string_view text) { hash = stable_hash(text, mix_bits(hash)); };
    if (object.labels) {
        add_text(object.labels->name);
        add_text(object.labels->layer);
        for (const std::string& tag : object.labels->tags) add_text(tag);
    }
    if (const JsonValue metadata = written["metadata"]) hash += metadata.content_hash();
    if (const JsonValue mesh = written["mesh"]) {
        add_text(mesh_path_meant(mesh.text()));
        if (mesh.is_object()) hash += mesh.content_hash();
    }
    return hash;
}

std::uint64_t hash_cells(const std::vector<Cell>& cells) {
    std::uint64_t sum = 0;
    for (const Cell& cell : cells) {
        std::uint64_t hash = 1;
        for (const std::int32_t index : cell) hash = mix_bits(hash + static_cast<std::uint32_t>(index));
        sum += hash;
    }
    return sum;
}

std::string id_from_hash(std::string_view noun, std::uint64_t hash) {
    return fmt::format("{}-{:0{}x}", noun, mix_bits(hash) >> (64 - 4 * made_id_digits), made_id_digits);
}

void TwinNames::reserve(const std::string& id) {
    const std::size_t dash = id.size() > made_id_digits ? id.find('-') : std::string::npos;
    if (dash == std::string::npos) return;
    const std::size_t end = std::min(id.find_first_not_of("0123456789abcdef", dash + 1), id.size());
    if (end - dash - 1 == made_id_digits) uses_.try_emplace(id, 1);
}

std::string TwinNames::distinct(const std::string& made) {
    std::uint32_t& uses = uses_[made];
    if (++uses == 1) return made;
    while (uses_.contains(fmt::format("{}-{}", made, uses))) ++uses;
    return fmt::format("{}-{}", made, uses);
}

}  // namespace plumb
