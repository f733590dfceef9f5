#pragma once

#include <mutex>
#include <plumb/world.hpp>

#include "base/hash_slots.hpp"
#include "index/box_tree.hpp"

namespace plumb {

/// The last answer of `World::below` for each object and method, with the space that it rests on.
/// Any number of threads may use it at once.
class BelowCache {
public:
    [[nodiscard]] std::optional<Below> find(std::string_view id, const BelowOptions& options) const;
    /// `answer` holds until something changes within `space`.
    void store(const BelowOptions& options, const Below& answer, const Bounds& space);
    /// The entries keep their places, since the same questions are likely to come again.
    void forget_near(const Bounds& change);
    /// Frees the entries about an object that is gone.
    void free(std::string_view id);

private:
    struct Entry {
        BelowOptions options;
        Below answer;
    };

    [[nodiscard]] std::uint32_t entry_for(std::string_view id, BelowMethod method) const;

    mutable std::mutex mutex_;
    std::vector<Entry> entries_;
    std::vector<bool> is_stale_;
    std::vector<std::uint32_t> free_entries_;
    HashSlots by_key_;
    BoxTree spaces_;
};

}  // namespace plumb
