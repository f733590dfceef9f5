#include "index/hash_grid.hpp"

#include "base/hash.hpp"

namespace plumb {
namespace {

constexpr std::uint32_t no_link = HashSlots::none;
/// Cells of 2 m hold a piece of furniture or two.
constexpr std::int32_t finest_tier = 1;
constexpr std::int32_t coarsest_tier = 62;

double tier_width(std::int32_t tier) {
    return static_cast<double>(std::uint64_t{1} << static_cast<unsigned>(tier));
}

std::int32_t tier_for(const Rect& rect) {
    const double size = std::max(rect.max.x - rect.min.x, rect.max.y - rect.min.y);
    std::int32_t tier = finest_tier;
    while (tier < coarsest_tier && tier_width(tier) < size) ++tier;
    return tier;
}

}  // namespace

HashGrid::Range HashGrid::range_of(const Rect& rect, std::int32_t tier) {
    constexpr double farthest = 2e9;
    const double per_metre = 1 / tier_width(tier);
    const Vec2 first = glm::floor(glm::clamp(rect.min * per_metre, -farthest, farthest));
    const Vec2 last = glm::max(first, glm::ceil(glm::clamp(rect.max * per_metre, -farthest, farthest)) - 1.0);
    const auto place = [&](const Vec2& cell) {
        return Place{static_cast<std::int32_t>(cell.x), static_cast<std::int32_t>(cell.y), tier};
    };
    return {place(first), place(last)};
}

std::uint64_t HashGrid::hash_of(const Place& place) {
    const std::uint64_t cell =
        std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32U | static_cast<std::uint32_t>(place.y);
    return mix_bits(cell + static_cast<std::uint64_t>(place.tier) * 0x9e3779b97f4a7c15U);
}

template <class Visit>
void HashGrid::for_each_place(const Range& range, const Visit& visit) {
    for (Place place = range.first; place.y <= range.last.y; ++place.y) {
        for (place.x = range.first.x; place.x <= range.last.x; ++place.x) visit(place);
    }
}

std::uint32_t HashGrid::first_link(const Place& place) const {
    return cells_.find(hash_of(place), [&](std::uint32_t link) { return links_[link].place == place; });
}

void HashGrid::insert(Id id, const Rect& rect) {
    const std::int32_t tier = tier_for(rect);
    entries_in_tier_.resize(std::max(entries_in_tier_.size(), static_cast<std::size_t>(tier) + 1));
    ++entries_in_tier_[tier];
    for_each_place(range_of(rect, tier), [&](const Place& place) {
        const std::uint32_t first = first_link(place);
        if (first_free_ == no_link) {
            first_free_ = static_cast<std::uint32_t>(links_.size());
            links_.emplace_back();
        }
        const std::uint32_t link = std::exchange(first_free_, links_[first_free_].next);
        links_[link] = {rect, place, id, first};
        first == no_link ? cells_.insert(hash_of(place), link) : cells_.replace(hash_of(place), first, link);
    });
}

void HashGrid::remove(Id id, const Rect& rect) {
    const std::int32_t tier = tier_for(rect);
    --entries_in_tier_[tier];
    for_each_place(range_of(rect, tier), [&](const Place& place) {
        std::uint32_t before = no_link;
        std::uint32_t link = first_link(place);
        while (links_[link].id != id || links_[link].rect.min != rect.min)
            before = std::exchange(link, links_[link].next);
        const std::uint32_t after = links_[link].next;
        if (before != no_link) {
            links_[before].next = after;
        } else {
            after == no_link ? cells_.erase(hash_of(place), link)
                             : cells_.replace(hash_of(place), link, after);
        }
        links_[link].place.tier = -1;
        links_[link].next = std::exchange(first_free_, link);
    });
}

void HashGrid::query(const Rect& rect, FunctionRef<void(Id)> visit) const {
    for (std::int32_t tier = finest_tier; tier < static_cast<std::int32_t>(entries_in_tier_.size()); ++tier) {
        if (entries_in_tier_[tier] == 0) continue;
        const Range range = range_of(rect, tier);
        // An entry is reported from the first cell that it shares with the query, and so only once.
        const auto report = [&](const Link& link) {
            if (!meet(link.rect, rect)) return;
            const Vec2 corner = Vec2(link.place.x, link.place.y) * tier_width(tier);
            if ((link.place.x == range.first.x || link.rect.min.x >= corner.x) &&
                (link.place.y == range.first.y || link.rect.min.y >= corner.y))
                visit(link.id);
        };
        const double cells = (1.0 + range.last.x - range.first.x) * (1.0 + range.last.y - range.first.y);
        if (cells <= static_cast<double>(links_.size())) {
            for_each_place(range, [&](const Place& place) {
                for (std::uint32_t link = first_link(place); link != no_link; link = links_[link].next)
                    report(links_[link]);
            });
            continue;
        }
        for (const Link& link : links_) {
            const Place& at = link.place;
            if (at.tier == tier && at.x >= range.first.x && at.x <= range.last.x && at.y >= range.first.y &&
                at.y <= range.last.y)
                report(link);
        }
    }
}

std::size_t HashGrid::cells_taken() const {
    return static_cast<std::size_t>(
        std::count_if(links_.begin(), links_.end(), [](const Link& link) { return link.place.tier >= 0; }));
}

}  // namespace plumb
