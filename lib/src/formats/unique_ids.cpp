#include "formats/unique_ids.hpp"

#include <utility>

namespace plumb {

std::string UniqueIds::take(const std::string& name) {
    Uses& uses = names_[name];
    return std::exchange(uses.is_taken, true) ? numbered(name + '~', uses.repeats) : name;
}

std::string UniqueIds::take_unreserved(const std::string& name) {
    const auto [uses, is_new] = names_.try_emplace(name, Uses{.is_taken = true});
    return is_new ? name : numbered(name + '~', uses->second.repeats);
}

std::string UniqueIds::numbered(const std::string& stem, std::uint32_t& last) {
    while (true) {
        std::string id = stem + std::to_string(++last);
        if (names_.try_emplace(id, Uses{.is_taken = true}).second) return id;
    }
}

}  // namespace plumb
