#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/hash_slots.hpp"
#include "geometry/bounds.hpp"

namespace plumb {

/// Rectangles in an endless grid of square cells, of which only those in use are stored.
///
/// A rectangle's upper bounds are exclusive, so neighbours that only touch on a grid line share no cell.
/// There is a grid for each doubling of the cell, and a rectangle goes into the finest whose cells are no
/// smaller than it, so it takes four cells at most, however large it is.
class HashGrid {
public:
    using Id = std::uint32_t;

    void insert(Id id, const Rect& rect);
    /// `rect` is the one it was inserted with.
    void remove(Id id, const Rect& rect);

    /// Calls `visit` once for each entry that shares a cell with `rect` and meets it. To be sure of those
    /// that only touch, grow `rect` a little.
    void query(const Rect& rect, FunctionRef<void(Id)> visit) const;

    /// Starts to fetch the cells that hold a point.
    void prefetch_near(const Vec2& point) const;

    [[nodiscard]] bool was_ever_used() const { return !stays_.empty(); }
    /// How many cells the entries take, summed over them.
    [[nodiscard]] std::size_t cells_taken() const;
    [[nodiscard]] std::size_t size() const;
    /// Whether `id` was inserted with just this rectangle.
    [[nodiscard]] bool holds(Id id, const Rect& rect) const;
    /// The first invariant that does not hold, or nothing. It reads the whole grid.
    [[nodiscard]] std::string_view broken_invariant() const;

private:
    friend struct HashGridDamage;  ///< For the tests of `broken_invariant`.
    struct Place {
        std::int32_t x = 0;
        std::int32_t y = 0;
        std::int32_t tier = 0;  ///< The cell is 2^tier metres wide.
        bool operator==(const Place&) const = default;
    };
    struct Range {
        Place first;
        Place last;
    };
    /// One entry's stay in one cell. A cell's stays lie together, in a run whose room is a power of two.
    struct Stay {
        Rect rect;
        Place place{0, 0, unused};
        Id id = 0;
        /// In a run's first: how many it holds, or if it is free, where the next free one is.
        std::uint32_t count = 0;
    };
    static constexpr std::int32_t unused = -1;

    static Range range_of(const Rect& rect, std::int32_t tier);
    static std::uint64_t hash_of(const Place& place);
    template <class Visit>
    static void for_each_place(const Range& range, const Visit& visit);
    [[nodiscard]] std::uint32_t run_of(const Place& place) const;
    std::uint32_t resize_run(const Place& place, std::uint32_t run, std::uint32_t count);
    std::uint32_t& first_free_run(std::uint32_t room);
    std::uint32_t take_run(std::uint32_t room);
    void free_run(std::uint32_t run, std::uint32_t room);

    HashSlots cells_;
    LargeVector<Stay> stays_;
    std::vector<std::uint32_t> free_runs_;  ///< By the logarithm of their room.
    std::vector<std::uint32_t> entries_in_tier_;
};

}  // namespace plumb
