#include "formats/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/words.hpp"
#include "scene/names.hpp"

namespace plumb {
namespace {

constexpr LengthUnit in_metres{"metres", 1};
constexpr LengthUnit in_feet{"feet", 0.3048};
constexpr LengthUnit in_inches{"inches", 0.0254};
constexpr LengthUnit in_centimetres{"centimetres", 0.01};
constexpr LengthUnit in_millimetres{"millimetres", 0.001};

/// Each with the ways it is spelt, between spaces.
constexpr std::array<std::pair<LengthUnit, std::string_view>, 9> unit_spellings{{
    {in_metres, " m meter meters metre metres "},
    {in_feet, " ft foot feet "},
    {in_inches, " inch inches "},
    {in_centimetres, " cm centimeter centimeters centimetre centimetres "},
    {in_millimetres, " mm millimeter millimeters millimetre millimetres "},
    {{"decimetres", 0.1}, " dm decimeter decimeters decimetre decimetres "},
    {{"kilometres", 1000}, " km kilometer kilometers kilometre kilometres "},
    {{"yards", 0.9144}, " yd yards "},
    {{"miles", 1609.344}, " miles "},
}};

/// In lower case, each between spaces.
std::vector<std::string> spaced_words_of(std::string_view text) {
    std::vector<std::string> words;
    bool is_in_a_word = false;
    for (const char byte : text) {
        const bool is_letter = lower_case(byte) >= 'a' && lower_case(byte) <= 'z';
        if (is_letter && !is_in_a_word) words.emplace_back("  ");
        if (is_letter) words.back().insert(words.back().size() - 1, 1, lower_case(byte));
        is_in_a_word = is_letter;
    }
    return words;
}

constexpr double usual_door_height = 2.05;
constexpr double usual_wall_height = 2.6;

/// The unit in which `size` comes nearest to `usual` metres.
LengthUnit likeliest_unit(double size, double usual, std::span<const LengthUnit> units) {
    const auto misfit = [&](const LengthUnit& unit) {
        return std::abs(std::log(size * unit.metres / usual));
    };
    return *std::min_element(units.begin(), units.end(),
                             [&](const LengthUnit& a, const LengthUnit& b) { return misfit(a) < misfit(b); });
}

/// The middle one by `size`, which `all` is reordered to find.
template <class Thing, class Size>
const Thing& median_of(std::vector<const Thing*>& all, const Size& size) {
    const auto middle = all.begin() + static_cast<std::ptrdiff_t>(all.size() / 2);
    std::nth_element(all.begin(), middle, all.end(), [&](const Thing* a, const Thing* b) {
        return std::pair(size(*a), std::string_view(a->id)) < std::pair(size(*b), std::string_view(b->id));
    });
    return **middle;
}

Flaw unit_warning(const Object& witness, std::string_view noun, double height, const LengthUnit& unit) {
    return {
        .severity = Severity::warning,
        .message = fmt::format("The plan seems to be in {}, not metres: {} {} is {:g} m high. Multiply its "
                               "lengths by {}",
                               unit.name, noun, label_of(witness), height, unit.metres),
        .source = witness.source};
}

/// A hangar's doors are tall too, so feet also need a door shaped for a person, and none that one could use
/// as it is.
std::optional<Flaw> doubt_from_doors(std::vector<const Opening*> doors) {
    static constexpr std::array units{in_metres, in_feet, in_inches, in_centimetres, in_millimetres};
    const Opening& door = median_of(doors, [](const Opening& each) { return each.height; });
    if (!(door.height > 0)) return std::nullopt;
    const LengthUnit unit = likeliest_unit(door.height, usual_door_height, units);
    const auto fits_in_feet = [](const Opening* each) {
        const double height = each->height * in_feet.metres;
        return height >= 1.8 && height <= 2.5 && each->width <= 0.6 * each->height;
    };
    const auto fits_in_metres = [](const Opening* each) { return each->height <= 3; };
    const bool is_absurd = unit.metres == in_feet.metres
                               ? std::any_of(doors.begin(), doors.end(), fits_in_feet) &&
                                     std::none_of(doors.begin(), doors.end(), fits_in_metres)
                               : unit.metres != 1 && door.height * unit.metres >= 1.2;
    return is_absurd ? std::optional(unit_warning(door, "door", door.height, unit)) : std::nullopt;
}

/// A keep may be 30 m high and a tower's walls thin, so walls alone must be both taller and thicker than
/// that.
std::optional<Flaw> doubt_from_walls(const Scene& scene) {
    static constexpr std::array units{in_inches, in_centimetres, in_millimetres};
    const auto height_of = [&](const Wall& wall) {
        const double storey = wall.level < scene.levels.size() ? scene.levels[wall.level].height : 0;
        return wall.height.value_or(wall.top.value_or(storey));
    };
    std::vector<const Wall*> walls;
    walls.reserve(scene.walls.size());
    for (const Wall& wall : scene.walls) walls.push_back(&wall);
    const Wall& wall = median_of(walls, height_of);
    const double height = height_of(wall);
    if (!(height >= 1000 || (height >= 70 && wall.thickness >= 3))) return std::nullopt;
    return unit_warning(wall, "wall", height, likeliest_unit(height, usual_wall_height, units));
}

}  // namespace

std::optional<LengthUnit> unit_stated_in(std::string_view comment) {
    std::vector<std::string> words = spaced_words_of(comment);
    const auto has = [&](std::string_view word) {
        return std::find(words.begin(), words.end(), word) != words.end();
    };
    if (!has(" units ") && !(has(" unit ") && comment.find_first_of(":=") != std::string_view::npos))
        return std::nullopt;
    if (words.back() == " in ") words.back() = " inch ";
    // Metres come first, as in "converted from inches, units are metres".
    for (const auto& [unit, spellings] : unit_spellings) {
        for (const std::string& word : words) {
            if (spellings.find(word) != std::string_view::npos) return unit;
        }
    }
    return std::nullopt;
}

void warn_of_other_units(Scene& scene) {
    if (scene.walls.empty()) return;
    std::vector<const Opening*> doors;
    for (const Wall& wall : scene.walls) {
        for (const Opening& opening : wall.openings) {
            if (opening.kind == Kind::door) doors.push_back(&opening);
        }
    }
    const std::optional<Flaw> doubt =
        doors.empty() ? doubt_from_walls(scene) : doubt_from_doors(std::move(doors));
    if (doubt) scene.flaws.push_back(*doubt);
}

}  // namespace plumb
