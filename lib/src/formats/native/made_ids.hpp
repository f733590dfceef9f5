#pragma once

#include <cstdint>
#include <plumb/scene.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "base/hash.hpp"
#include "formats/json/value.hpp"
#include "formats/native/object_writer.hpp"

/// Ids for objects that have none, such as "item-3fa9c01b7e". They depend on what an object says, not on
/// where or how it is written, so baselines outlive reformatting and reordering.
namespace plumb {

/// What an object is called in made-up ids and in messages.
template <class Record>
std::string_view noun_of([[maybe_unused]] const Record& object) {
    if constexpr (std::is_same_v<Record, Item> || std::is_same_v<Record, Opening>)
        return name_of(object.kind);
    if constexpr (std::is_same_v<Record, Level>) return "level";
    if constexpr (std::is_same_v<Record, Slab>) return "slab";
    if constexpr (std::is_same_v<Record, Wall>) return "wall";
    if constexpr (std::is_same_v<Record, Ceiling>) return "ceiling";
    if constexpr (std::is_same_v<Record, Blocks>) return "blocks";
    if constexpr (std::is_same_v<Record, Zone>) return "zone";
    return "object";
}

/// Adds to `hash` the labels and the mesh, which `write_own_fields` leaves out.
std::uint64_t hash_labels_and_mesh(const Object& object, JsonValue written, std::uint64_t hash);
std::uint64_t hash_cells(const std::vector<Cell>& cells);
std::string id_from_hash(std::string_view noun, std::uint64_t hash);

/// `written` is what `object` was read from, and `host` the id of an opening's wall.
template <class Record>
std::string made_id(const Record& object, JsonValue written, std::string_view host = {}) {
    std::string text(host);
    JsonWriter json(text);
    write_own_fields(json.begin_object(), object);
    std::uint64_t hash = hash_labels_and_mesh(object, written, stable_hash(text));
    if constexpr (std::is_same_v<Record, Blocks>) hash += hash_cells(object.cells);
    return id_from_hash(noun_of(object), hash);
}

/// Keeps identical objects apart: the second is "ID-2", the third "ID-3".
class TwinNames {
public:
    /// An id that the file gives, which may have been made up before the scene was saved.
    void reserve(const std::string& id);
    std::string distinct(const std::string& made);

private:
    std::unordered_map<std::string, std::uint32_t> uses_;
};

}  // namespace plumb
