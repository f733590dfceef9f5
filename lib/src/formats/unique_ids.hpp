#pragma once

#include <cstdint>
#include <string>

#include "base/hash_slots.hpp"

namespace plumb {

/// Makes ids out of names that a file may repeat. Only the names are stored: an id's last number and what
/// stands before it tell how it was made, so two made ids never clash.
class UniqueIds {
public:
    /// For every name in the file, before any is taken. No made id will then be one of them.
    void reserve(const std::string& name) { uses_of(name); }
    /// "NAME" the first time, and then "NAME~2", "NAME~3" and so on.
    std::string take(const std::string& name);
    /// "ID[N]", for one instance of an object.
    std::string take_instance(const std::string& id, std::size_t number);
    /// "ID#1", "ID#2" and so on, for the connected pieces of one object.
    std::string take_piece(const std::string& id) { return numbered(id + '#', uses_of(id).pieces); }

private:
    struct Uses {
        std::string name;
        bool is_taken = false;
        std::uint32_t repeats = 1;
        std::uint32_t pieces = 0;
    };
    /// In `names_`, or `HashSlots::none`.
    [[nodiscard]] std::uint32_t place_of(const std::string& name) const;
    Uses& uses_of(const std::string& name);
    std::string numbered(const std::string& stem, std::uint32_t& last) const;

    LargeVector<Uses> names_;
    HashSlots places_;
};

}  // namespace plumb
