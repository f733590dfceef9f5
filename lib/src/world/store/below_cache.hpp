#pragma once

#include <mutex>
#include <plumb/world.hpp>

#include "base/hash_slots.hpp"
#include "index/box_tree.hpp"
#include "world/store/body.hpp"

namespace plumb {

/// The last answer of `World::below` for each thing and method, until something changes in the space that it
/// depends on. Any number of threads may `find` and `store` at once; the rest is for edits, which run alone.
///
/// Most things rest on something, so their spaces are hardly larger than they are, and the world's tree of
/// `bodies` finds them. Only the other spaces are in a tree here.
class BelowCache {
public:
    /// `bodies` must outlive this.
    explicit BelowCache(const BoxTree& bodies) : bodies_(bodies) {}

    [[nodiscard]] std::optional<Below> find(const Ref& subject, const BelowOptions& options) const;
    /// `answer` holds until something changes within `space`. A block cannot be found through its body.
    void store(const Ref& subject, const BelowOptions& options, const Below& answer, const Bounds& space,
               bool is_a_block);
    /// The entries keep their places, since the same questions are likely to come again.
    void forget_near(const Bounds& change);
    /// For a body that has moved in the tree, and so would not be found where it was.
    void forget_body(BodyId body);
    /// Starts to fetch the entry that a body most likely has.
    void prefetch_for(BodyId body) const;
    /// Frees the entries about a thing that is gone.
    void free(const Ref& subject);
    /// Of the tree of spaces.
    [[nodiscard]] std::string_view broken_invariant() const { return spaces_.broken_invariant(); }

private:
    enum class Standing : std::uint8_t { stale, with_its_body, by_its_space };
    struct Entry {
        Ref subject;
        Standing standing = Standing::stale;
        BelowOptions options;
        Below answer;
    };

    [[nodiscard]] std::uint32_t entry_for(const Ref& subject, BelowMethod method) const;

    const BoxTree& bodies_;
    mutable std::mutex mutex_;
    LargeVector<Entry> entries_;
    std::vector<std::uint32_t> free_entries_;
    HashSlots by_key_;
    std::vector<std::uint8_t> fresh_methods_;  ///< By body: a bit for each answer that stands with it.
    BoxTree spaces_;
};

}  // namespace plumb
