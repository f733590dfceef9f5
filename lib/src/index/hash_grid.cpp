#include "index/hash_grid.hpp"

#include <bit>
#include <cassert>
#include <numeric>
#include <span>

#include "base/hash.hpp"

namespace plumb {
namespace {

constexpr std::uint32_t no_run = HashSlots::none;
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

std::uint32_t room_for(std::uint32_t count) {
    return count == 0 ? 0 : std::bit_ceil(count);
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

std::uint32_t HashGrid::run_of(const Place& place) const {
    return cells_.find(hash_of(place), [&](std::uint32_t run) { return stays_[run].place == place; });
}

std::uint32_t& HashGrid::first_free_run(std::uint32_t room) {
    assert(std::has_single_bit(room));
    const auto size_class = static_cast<std::size_t>(std::countr_zero(room));
    if (size_class >= free_runs_.size()) free_runs_.resize(size_class + 1, no_run);
    return free_runs_[size_class];
}

/// Makes a cell's run hold `count` stays, keeping those that fit, and returns where it then is.
std::uint32_t HashGrid::resize_run(const Place& place, std::uint32_t run, std::uint32_t count) {
    const std::uint32_t before = run == no_run ? 0 : stays_[run].count;
    std::uint32_t moved = run;
    if (room_for(count) != room_for(before)) {
        moved = count == 0 ? no_run : take_run(room_for(count));
        if (run == no_run) {
            cells_.insert(hash_of(place), moved);
        } else if (count == 0) {
            cells_.erase(hash_of(place), run);
        } else {
            cells_.replace(hash_of(place), run, moved);
            std::copy_n(&stays_[run], std::min(before, count), &stays_[moved]);
        }
        if (run != no_run) free_run(run, room_for(before));
    }
    if (count > 0) stays_[moved].count = count;
    return moved;
}

std::uint32_t HashGrid::take_run(std::uint32_t room) {
    std::uint32_t& first_free = first_free_run(room);
    if (first_free != no_run) return std::exchange(first_free, stays_[first_free].count);
    stays_.resize(stays_.size() + room);
    return static_cast<std::uint32_t>(stays_.size() - room);
}

void HashGrid::free_run(std::uint32_t run, std::uint32_t room) {
    std::fill_n(&stays_[run], room, Stay{});
    stays_[run].count = std::exchange(first_free_run(room), run);
}

void HashGrid::insert(Id id, const Rect& rect) {
    assert(rect.min.x <= rect.max.x && rect.min.y <= rect.max.y);
    const std::int32_t tier = tier_for(rect);
    entries_in_tier_.resize(std::max(entries_in_tier_.size(), static_cast<std::size_t>(tier) + 1));
    ++entries_in_tier_[tier];
    for_each_place(range_of(rect, tier), [&](const Place& place) {
        const std::uint32_t run = run_of(place);
        const std::uint32_t count = run == no_run ? 1 : stays_[run].count + 1;
        stays_[resize_run(place, run, count) + count - 1] = {rect, place, id, count};
    });
}

void HashGrid::remove(Id id, const Rect& rect) {
    assert(holds(id, rect));
    const std::int32_t tier = tier_for(rect);
    --entries_in_tier_[tier];
    for_each_place(range_of(rect, tier), [&](const Place& place) {
        const std::uint32_t run = run_of(place);
        const std::span<Stay> stays(&stays_[run], stays_[run].count);
        Stay& gone = *std::find_if(stays.begin(), stays.end(), [&](const Stay& stay) {
            return stay.id == id && stay.rect.min == rect.min;
        });
        gone.rect = stays.back().rect;
        gone.id = stays.back().id;
        stays.back().place.tier = unused;
        resize_run(place, run, static_cast<std::uint32_t>(stays.size() - 1));
    });
}

void HashGrid::query(const Rect& rect, FunctionRef<void(Id)> visit) const {
    for (std::int32_t tier = finest_tier; tier < static_cast<std::int32_t>(entries_in_tier_.size()); ++tier) {
        if (entries_in_tier_[tier] == 0) continue;
        const Range range = range_of(rect, tier);
        // An entry is reported from the first cell that it shares with the query, and so only once.
        const auto report = [&](const Stay& stay) {
            if (!meet(stay.rect, rect)) return;
            const Vec2 corner = Vec2(stay.place.x, stay.place.y) * tier_width(tier);
            if ((stay.place.x == range.first.x || stay.rect.min.x >= corner.x) &&
                (stay.place.y == range.first.y || stay.rect.min.y >= corner.y))
                visit(stay.id);
        };
        const double cells = (1.0 + range.last.x - range.first.x) * (1.0 + range.last.y - range.first.y);
        if (cells <= static_cast<double>(stays_.size())) {
            for_each_place(range, [&](const Place& place) {
                const std::uint32_t run = run_of(place);
                if (run != no_run) std::for_each_n(&stays_[run], stays_[run].count, report);
            });
            continue;
        }
        for (const Stay& stay : stays_) {
            const Place& at = stay.place;
            if (at.tier == tier && at.x >= range.first.x && at.x <= range.last.x && at.y >= range.first.y &&
                at.y <= range.last.y)
                report(stay);
        }
    }
}

void HashGrid::prefetch_near(const Vec2& point) const {
    constexpr std::size_t usual_run = 4;
    if (stays_.size() < usual_run) return;
    for (std::int32_t tier = finest_tier; tier < static_cast<std::int32_t>(entries_in_tier_.size()); ++tier) {
        if (entries_in_tier_[tier] == 0) continue;
        const std::size_t run = cells_.guess(hash_of(range_of({point, point}, tier).first));
        prefetch(&stays_[std::min(run, stays_.size() - usual_run)], usual_run);
    }
}

std::size_t HashGrid::cells_taken() const {
    return static_cast<std::size_t>(std::count_if(
        stays_.begin(), stays_.end(), [](const Stay& stay) { return stay.place.tier != unused; }));
}

std::size_t HashGrid::size() const {
    return std::accumulate(entries_in_tier_.begin(), entries_in_tier_.end(), std::size_t{0});
}

bool HashGrid::holds(Id id, const Rect& rect) const {
    const std::uint32_t run = run_of(range_of(rect, tier_for(rect)).first);
    return run != no_run &&
           std::any_of(&stays_[run], &stays_[run] + stays_[run].count, [&](const Stay& stay) {
               return stay.id == id && stay.rect.min == rect.min && stay.rect.max == rect.max;
           });
}

std::string_view HashGrid::broken_invariant() const {
    std::vector<std::uint32_t> entries(entries_in_tier_.size());
    std::size_t runs = 0;
    std::size_t room_seen = 0;
    // Over each stay, less over each cell that its entry should have: nothing is left if the two agree.
    std::uint64_t checksum = 0;
    for (std::size_t run = 0; run < stays_.size(); ++run) {
        const Stay& first = stays_[run];
        if (first.place.tier == unused) continue;
        if (first.count == 0 || run + room_for(first.count) > stays_.size())
            return "a cell has a wrong count";
        if (run_of(first.place) != run) return "a cell is not found by its place";
        for (const Stay& stay : std::span(&first, first.count)) {
            const std::int32_t tier = tier_for(stay.rect);
            if (stay.place != first.place || stay.place.tier != tier || tier >= std::ssize(entries))
                return "an entry is in a wrong cell";
            checksum += mix_bits(hash_of(stay.place) + stay.id);
            const Range range = range_of(stay.rect, tier);
            if (stay.place != range.first) continue;
            ++entries[tier];
            for_each_place(range,
                           [&](const Place& place) { checksum -= mix_bits(hash_of(place) + stay.id); });
        }
        ++runs;
        room_seen += room_for(first.count);
        run += first.count - 1;
    }
    if (checksum != 0) return "an entry is not in just the cells that it covers";
    if (runs != cells_.size() || entries != entries_in_tier_) return "the cells or entries are miscounted";
    for (std::size_t size_class = 0; size_class < free_runs_.size(); ++size_class) {
        for (std::uint32_t run = free_runs_[size_class]; run != no_run; run = stays_[run].count) {
            room_seen += std::size_t{1} << size_class;
            if (run >= stays_.size() || stays_[run].place.tier != unused || room_seen > stays_.size())
                return "a free run is in use";
        }
    }
    return room_seen == stays_.size() ? "" : "a run is neither in use nor free";
}

}  // namespace plumb
