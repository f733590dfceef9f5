#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

namespace plumb {

/// Makes ids out of names that a file may repeat.
class UniqueIds {
public:
    /// Keeps `name` for the first that takes it, even if a repeat of another name would come to it sooner.
    void reserve(const std::string& name) { names_.try_emplace(name); }
    /// "NAME" the first time, and then "NAME~2", "NAME~3" and so on.
    std::string take(const std::string& name);
    /// The same for a name that we made up, which gives way to one that is reserved.
    std::string take_unreserved(const std::string& name);
    /// "ID#1", "ID#2" and so on, for the connected pieces of one object.
    std::string take_piece(const std::string& id) { return numbered(id + '#', names_[id].pieces); }

private:
    struct Uses {
        bool is_taken = false;
        std::uint32_t repeats = 1;
        std::uint32_t pieces = 0;
    };
    std::string numbered(const std::string& stem, std::uint32_t& last);

    std::unordered_map<std::string, Uses> names_;
};

}  // namespace plumb
