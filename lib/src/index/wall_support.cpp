#include "index/wall_support.hpp"

#include <set>
#include <tuple>

#include "geometry/tolerances.hpp"

namespace plumb {

WallSupport::WallSupport(const CentreLine& line, double thickness) {
    // Pascal Editor follows a curve in sixteen steps, and its heights are the ones to match.
    const int steps = line.is_curved() ? 16 : 1;
    lines_ = {line.polyline(steps, thickness / 2), line.polyline(steps, -thickness / 2),
              line.polyline(steps)};
    for (std::size_t i = 0; i < line_count; ++i) {
        rect_ = merged(rect_, grown(rect_of(lines_[i]), tolerances::slab_edge));
        for (std::size_t k = 1; k < lines_[i].size(); ++k)
            lengths_[i] += glm::distance(lines_[i][k - 1], lines_[i][k]);
    }
}

std::optional<WallSupport::Cover> WallSupport::cover_of(const Region& region) const {
    const double least =
        std::clamp(lengths_.back() / 2, tolerances::wall_joint, tolerances::least_wall_support);
    Cover cover;
    double longest = 0;
    for (std::size_t i = 0; i < line_count; ++i) {
        if (lengths_[i] == 0) continue;
        cover[i] = region.stretches_of(lines_[i]);
        longest = std::max(longest, total_length(cover[i]));
        for (Interval& stretch : cover[i]) stretch = {stretch.low / lengths_[i], stretch.high / lengths_[i]};
    }
    if (longest < least - tolerances::rounding) return std::nullopt;
    return cover;
}

bool WallSupport::overlaps(const Region& region) const {
    return cover_of(region).has_value();
}

void WallSupport::offer(const Slab& slab, const Region& region) {
    if (std::optional<Cover> cover = cover_of(region)) slabs_.emplace_back(slab, std::move(*cover));
}

std::vector<WallSupport::Slab> WallSupport::tiers() const {
    std::vector<Slab> found;
    found.reserve(slabs_.size());
    for (const auto& [slab, cover] : slabs_) found.push_back(slab);
    std::sort(found.begin(), found.end(), [](const Slab& a, const Slab& b) {
        return std::tie(a.elevation, a.id) < std::tie(b.elevation, b.id);
    });
    std::size_t kept = 0;
    double floor = -infinity;
    for (const Slab& slab : found) {
        if (slab.elevation > floor + tolerances::slab_edge) {
            floor = slab.elevation;
            found[kept++] = slab;
        } else if (slab.id < found[kept - 1].id) {
            found[kept - 1] = slab;
        }
    }
    found.resize(kept);
    return found;
}

void WallSupport::sweep(const std::vector<Slab>& tiers,
                        FunctionRef<void(const Interval&, std::size_t)> visit) const {
    struct Change {
        double at;
        std::size_t line;
        std::size_t tier;
        bool begins;
    };
    std::vector<Change> changes;
    for (const auto& [slab, cover] : slabs_) {
        const double floor = slab.elevation - tolerances::slab_edge;
        const auto tier = static_cast<std::size_t>(
            std::partition_point(tiers.begin(), tiers.end() - 1,
                                 [&](const Slab& other) { return other.elevation < floor; }) -
            tiers.begin());
        for (std::size_t line = 0; line < line_count; ++line) {
            for (const Interval& stretch : cover[line]) {
                changes.insert(changes.end(),
                               {{stretch.low, line, tier, true}, {stretch.high, line, tier, false}});
            }
        }
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](const Change& a, const Change& b) { return a.at < b.at; });

    std::array<std::multiset<std::size_t>, line_count> under;
    const auto highest = [&](std::size_t line) {
        return under[line].empty() ? tiers.size() : *under[line].rbegin();
    };
    double at = 0;
    for (const Change& change : changes) {
        std::size_t tier = std::min(highest(0), highest(1));
        // A slab narrower than the wall holds it too, but cannot pull it down into a pit.
        if (tier == tiers.size() && !under[2].empty() && tiers[highest(2)].elevation >= 0) tier = highest(2);
        if (change.at > at) visit({at, change.at}, tier);
        at = change.at;
        if (change.begins) {
            under[change.line].insert(change.tier);
        } else {
            under[change.line].erase(under[change.line].find(change.tier));
        }
    }
    if (at < 1) visit({at, 1}, tiers.size());
}

std::vector<double> WallSupport::shares(const std::vector<Slab>& tiers) const {
    std::vector<double> held(tiers.size());
    sweep(tiers, [&](const Interval& share, std::size_t tier) {
        if (tier < tiers.size()) held[tier] += share.length();
    });
    return held;
}

std::vector<WallSupport::Stretch> WallSupport::stretches() const {
    const std::vector<Slab> levels = tiers();
    std::vector<Stretch> found;
    sweep(levels, [&](const Interval& share, std::size_t tier) {
        const auto elevation = tier < levels.size() ? std::optional(levels[tier].elevation) : std::nullopt;
        if (found.empty() || found.back().elevation != elevation) found.push_back({share, elevation});
        found.back().share.high = share.high;
    });
    return found;
}

std::optional<WallSupport::Slab> WallSupport::elect(std::string_view pinned) const {
    for (const auto& [slab, cover] : slabs_) {
        if (slab.id == pinned) return slab;
    }
    const std::vector<Slab> levels = tiers();
    if (levels.empty()) return std::nullopt;
    if (levels.size() == 1 && levels[0].elevation >= 0) return levels[0];

    constexpr double same_share = 1e-6;
    const std::vector<double> held = shares(levels);
    const double enough = std::min(0.5, *std::max_element(held.begin(), held.end())) - same_share;
    for (std::size_t tier = levels.size(); tier-- > 0;) {
        if (held[tier] >= enough && held[tier] > 0) return levels[tier];
    }
    return std::nullopt;
}

}  // namespace plumb
