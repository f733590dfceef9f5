#include "formats/unique_ids.hpp"

#include <utility>

namespace plumb {

std::string UniqueIds::take(const std::string& name) {
    Uses& uses = uses_of(name);
    return std::exchange(uses.is_taken, true) ? numbered(name + '~', uses.repeats) : name;
}

std::string UniqueIds::take_instance(const std::string& id, std::size_t number) {
    std::string made = id + '[' + std::to_string(number) + ']';
    const std::uint32_t namesake = place_of(made);
    return namesake == HashSlots::none ? made : numbered(made + '~', names_[namesake].repeats);
}

std::uint32_t UniqueIds::place_of(const std::string& name) const {
    return places_.find(std::hash<std::string>()(name),
                        [&](std::uint32_t place) { return names_[place].name == name; });
}

UniqueIds::Uses& UniqueIds::uses_of(const std::string& name) {
    if (const std::uint32_t place = place_of(name); place != HashSlots::none) return names_[place];
    places_.insert(std::hash<std::string>()(name), static_cast<std::uint32_t>(names_.size()));
    return names_.emplace_back(Uses{name});
}

std::string UniqueIds::numbered(const std::string& stem, std::uint32_t& last) const {
    while (true) {
        std::string id = stem + std::to_string(++last);
        if (place_of(id) == HashSlots::none) return id;
    }
}

}  // namespace plumb
