#pragma once

#include <optional>
#include <string_view>

#include "base/function_ref.hpp"
#include "geometry/centre_line.hpp"
#include "index/region.hpp"

namespace plumb {

/// Works out which of the slabs near a wall carries it.
class WallSupport {
public:
    WallSupport(const CentreLine& line, double thickness);

    /// Around the wall: only slabs that meet this matter.
    [[nodiscard]] const Rect& rect() const { return rect_; }
    /// Whether enough of the wall's centre line or of either face lies on `region`.
    [[nodiscard]] bool overlaps(const Region& region) const;

    struct Slab {
        std::uint32_t key = 0;  ///< The caller's own.
        std::string_view id;    ///< Of slabs that are level with each other, the lowest id is named.
        double elevation = 0;
    };
    void offer(const Slab& slab, const Region& region);

    /// The slab called `pinned` if it lies under the wall. Otherwise the highest elevation that holds for
    /// half the wall, or else the one that holds longest; at each point the lower face's highest slab holds.
    [[nodiscard]] std::optional<Slab> elect(std::string_view pinned = {}) const;

    /// A part of the wall, as fractions of its length, and the elevation that holds there, if any does.
    struct Stretch {
        Interval share;
        std::optional<double> elevation;
    };
    /// From the wall's start to its end.
    [[nodiscard]] std::vector<Stretch> stretches() const;

private:
    static constexpr std::size_t line_count = 3;  ///< The two faces, and then the centre line.
    using Cover = std::array<std::vector<Interval>, line_count>;  ///< As fractions of each line.

    [[nodiscard]] std::optional<Cover> cover_of(const Region& region) const;
    /// One slab for each distinct elevation, in ascending order.
    [[nodiscard]] std::vector<Slab> tiers() const;
    /// Calls `visit` along the wall with each part and the tier that holds there, or `tiers.size()`.
    void sweep(const std::vector<Slab>& tiers, FunctionRef<void(const Interval&, std::size_t)> visit) const;
    /// For each of `tiers`, the fraction of the wall that it holds.
    [[nodiscard]] std::vector<double> shares(const std::vector<Slab>& tiers) const;

    std::array<Ring, line_count> lines_;
    std::array<double, line_count> lengths_{};
    Rect rect_;
    std::vector<std::pair<Slab, Cover>> slabs_;
};

}  // namespace plumb
