#pragma once

#include <array>
#include <optional>
#include <plumb/scene.hpp>
#include <span>
#include <string>
#include <string_view>

#include "base/words.hpp"

/// What things are called, in files and in messages.
namespace plumb {

/// The names of an enumeration's values, in their order.
template <class Enum>
inline constexpr std::array<std::string_view, 0> enum_names{};
template <>
inline constexpr std::array<std::string_view, 18> enum_names<Kind>{
    "item",  "wall",  "slab",  "ceiling", "door", "window",  "opening", "block", "column",
    "shelf", "fence", "stair", "spawn",   "roof", "cabinet", "duct",    "pipe",  "terrain"};
template <>
inline constexpr std::array<std::string_view, 3> enum_names<Severity>{"info", "warning", "error"};
template <>
inline constexpr std::array<std::string_view, 4> enum_names<Attachment>{"none", "wall", "wall-side",
                                                                        "ceiling"};
template <>
inline constexpr std::array<std::string_view, 2> enum_names<Profile>{"strict", "game"};
template <>
inline constexpr std::array<std::string_view, 2> enum_names<Side>{"front", "back"};
template <>
inline constexpr std::array<std::string_view, 2> enum_names<UpAxis>{"y", "z"};
template <>
inline constexpr std::array<std::string_view, 2> enum_names<HeightsFrom>{"slab", "level"};
template <>
inline constexpr std::array<std::string_view, 5> enum_names<Selector::Field>{"id", "name", "tag", "layer",
                                                                             "kind"};

/// The names of the rules, in the order of `Rule`. Each stands in its rule's row of the table of rules.
std::span<const std::string_view> rule_names();

/// The value called `name`, in any letter case.
template <class Enum>
std::optional<Enum> enum_named(std::string_view name) {
    for (std::size_t i = 0; i < enum_names<Enum>.size(); ++i) {
        if (same_word(name, enum_names<Enum>[i])) return static_cast<Enum>(i);
    }
    return std::nullopt;
}

/// What `below` calls the ground, and the `support_slab` that means no slab.
inline constexpr std::string_view ground_id = "ground";

/// "Sofa (sofa)", or the id alone if there is no other name.
std::string label_of(const Object& object);
std::string_view layer_of(const Object& object, Kind kind);
/// "crate" for the repeat "crate~2" of an object called that; otherwise the id itself.
std::string_view id_before_repeats(const Object& object);
bool selects(const Selector& selector, const Object& object, Kind kind);

/// "ID[i,j,k]".
std::string block_id(std::string_view grid, const Cell& cell);
struct BlockName {
    std::string_view grid;
    Cell cell;
};
std::optional<BlockName> parse_block_id(std::string_view id);

/// The JSON pointer of the object called `id` that was written at `source`.
std::string pointer_of(const Scene& scene, const Source& source, std::string_view id);
/// `key` as one step of a JSON pointer, with its leading slash.
std::string pointer_step(std::string_view key);

}  // namespace plumb
