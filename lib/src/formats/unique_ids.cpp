#include "formats/unique_ids.hpp"

#include <utility>

namespace plumb {

std::string UniqueIds::take(const std::string& name) {
    Uses& uses = names_[name];
    return std::exchange(uses.is_taken, true) ? numbered(name + '~', uses.repeats) : name;
}

std::string UniqueIds::take_instance(const std::string& id, std::size_t number) {
    std::string made = id + '[' + std::to_string(number) + ']';
    const auto namesake = names_.find(made);
    if (namesake == names_.end()) return made;
    return numbered(made + '~', namesake->second.repeats);
}

std::string UniqueIds::numbered(const std::string& stem, std::uint32_t& last) const {
    while (true) {
        std::string id = stem + std::to_string(++last);
        if (!names_.contains(id)) return id;
    }
}

}  // namespace plumb
