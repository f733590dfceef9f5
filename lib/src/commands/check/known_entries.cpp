#include "commands/check/known_entries.hpp"

#include <algorithm>

#include "geometry/bounds.hpp"

namespace plumb {
namespace {

/// Metres. A known figure may grow by this much and stay hidden.
constexpr double growth_allowed = 0.01;
/// Metres. An object whose box is off by no more has not moved.
constexpr double unmoved_within = 0.001;

/// Projects a set of boxes on a line that no grid of objects lies across. No weight is over 1.
double projection_of_places(std::span<const Bounds> places) {
    double sum = 0;
    for (const Bounds& box : places) sum += glm::dot(box.min + box.max, Vec3(1, 0.7548776662, 0.5698402910));
    return sum;
}

bool is_the_same_place(const Bounds& a, const Bounds& b) {
    return largest(glm::max(glm::abs(a.min - b.min), glm::abs(a.max - b.max))) <= unmoved_within;
}

}  // namespace

bool BaselineEntry::names(std::string_view id) const {
    return id == subject || std::find(ids.begin(), ids.end(), id) != ids.end();
}

bool BaselineEntry::is_outgrown_by(const Finding& finding, double share) const {
    constexpr double slack = growth_allowed + recorded_step;
    const RecordedFigures now = figures_of(finding);
    for (std::size_t i = 0; i < now.size(); ++i) {
        const std::optional<double> before = figures[i];
        const std::optional<double> after = now[i];
        if (!before || !after) continue;
        const bool less_is_worse =
            figure_keys[i] == "distance" && row_of(finding.rule).ranked_by == Figure::nearness;
        if (less_is_worse ? *after < *before - slack : *after > *before * (1 + share) + slack) return true;
    }
    return false;
}

KnownEntries::KnownEntries(std::span<BaselineEntry* const> entries) {
    for (BaselineEntry* entry : entries) {
        keys_.insert(entry->scene);
        by_fingerprint_.emplace(entry->fingerprint, entry);
        for (const std::string& id : entry->ids) by_id_[id].push_back(entry);
        if (!entry->subject.empty()) by_id_[entry->subject].push_back(entry);
        if (!entry->node.empty()) by_id_[entry->node].push_back(entry);
        if (!entry->places.empty()) by_places_.emplace(projection_of_places(entry->places), entry);
    }
}

std::vector<BaselineEntry*> KnownEntries::like(const Finding& finding) const {
    std::vector<BaselineEntry*> found;
    for (const std::string_view key : keys_) {
        const auto [first, last] = by_fingerprint_.equal_range(fingerprint_of(finding, key));
        for (auto known = first; known != last; ++known) {
            if (known->second->severity == recorded_severity(finding)) found.push_back(known->second);
        }
    }
    return found;
}

std::span<BaselineEntry* const> KnownEntries::naming(std::string_view id) const {
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) return {};
    return found->second;
}

std::vector<BaselineEntry*> KnownEntries::at(std::span<const Bounds> places) const {
    constexpr double figures_in_a_box = 6;
    const double projection = projection_of_places(places);
    const double reach = figures_in_a_box * unmoved_within * static_cast<double>(places.size());
    std::vector<BaselineEntry*> found;
    for (auto known = by_places_.lower_bound(projection - reach);
         known != by_places_.end() && known->first <= projection + reach; ++known) {
        const std::vector<Bounds>& recorded = known->second->places;
        if (std::is_permutation(places.begin(), places.end(), recorded.begin(), recorded.end(),
                                is_the_same_place))
            found.push_back(known->second);
    }
    return found;
}

}  // namespace plumb
