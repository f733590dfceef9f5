#pragma once

#include "base/lazy.hpp"
#include "formats/pascal/draft.hpp"
#include "index/region.hpp"
#include "index/wall_support.hpp"

namespace plumb::pascal {

/// Some slabs of one level, to ask what they carry or cover before there is a world to ask.
/// They are cut up and indexed only if a question is asked.
class LevelSlabs {
public:
    struct Entry {
        const Slab* slab;
        Polygon outline;  ///< Grown or as stored.
    };
    explicit LevelSlabs(std::vector<Entry> entries) : entries_(std::move(entries)) {}

    [[nodiscard]] std::vector<Entry>& entries() { return entries_; }
    [[nodiscard]] bool is_empty() const { return entries_.empty(); }

    [[nodiscard]] WallSupport support_of(const Wall& wall) const;
    /// The slab that carries `wall`, or the `pinned` one if that lies under it.
    [[nodiscard]] const Slab* carrier_of(const Wall& wall, std::string_view pinned = {}) const;
    /// The highest slab that lifts any of `footprints`.
    [[nodiscard]] const Slab* lifter_of(std::span<const Quad> footprints) const;
    /// From these slabs' own plane; 0 if none that is over it reaches lower.
    [[nodiscard]] double lowest_underside_over(const Wall& wall) const;
    [[nodiscard]] double lowest_underside_over(const Vec2& point) const;

private:
    struct Index {
        std::vector<Region> regions;
        BoxTree tree;
    };

    void for_each_near(const Rect& rect,
                       FunctionRef<void(std::uint32_t, const Slab&, const Region&)> visit) const;

    std::vector<Entry> entries_;
    Lazy<Index> index_;
};

}  // namespace plumb::pascal
