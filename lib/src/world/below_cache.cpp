#include "world/below_cache.hpp"

#include <tuple>

namespace plumb {
namespace {

std::uint64_t cache_hash(std::string_view id, BelowMethod method) {
    return std::hash<std::string_view>()(id) + static_cast<std::uint64_t>(method);
}

auto compared_fields(const BelowOptions& options) {
    return std::tie(options.max_distance, options.distances.tolerance, options.distances.gap,
                    options.filter.layers, options.filter.exclude_layers, options.filter.ignore_ids);
}

}  // namespace

std::uint32_t BelowCache::entry_for(std::string_view id, BelowMethod method) const {
    return by_key_.find(cache_hash(id, method), [&](std::uint32_t entry) {
        return entries_[entry].options.method == method && entries_[entry].answer.id == id;
    });
}

std::optional<Below> BelowCache::find(std::string_view id, const BelowOptions& options) const {
    const std::lock_guard lock(mutex_);
    const std::uint32_t entry = entry_for(id, options.method);
    if (entry == HashSlots::none || is_stale_[entry] ||
        compared_fields(entries_[entry].options) != compared_fields(options))
        return std::nullopt;
    return entries_[entry].answer;
}

void BelowCache::store(const BelowOptions& options, const Below& answer, const Bounds& space) {
    const std::lock_guard lock(mutex_);
    std::uint32_t entry = entry_for(answer.id, options.method);
    if (entry == HashSlots::none) {
        if (free_entries_.empty()) {
            free_entries_.push_back(static_cast<std::uint32_t>(entries_.size()));
            entries_.emplace_back();
            is_stale_.push_back(true);
        }
        entry = free_entries_.back();
        free_entries_.pop_back();
        by_key_.insert(cache_hash(answer.id, options.method), entry);
    }
    entries_[entry] = {options, answer};
    is_stale_[entry] = false;
    spaces_.set(entry, space);
}

void BelowCache::forget_near(const Bounds& change) {
    const std::lock_guard lock(mutex_);
    spaces_.query(change, [&](BoxTree::Id entry) {
        is_stale_[entry] = true;
        return true;
    });
}

void BelowCache::free(std::string_view id) {
    const std::lock_guard lock(mutex_);
    for (const BelowMethod method :
         {BelowMethod::box, BelowMethod::ray, BelowMethod::sphere, BelowMethod::grid}) {
        const std::uint32_t entry = entry_for(id, method);
        if (entry == HashSlots::none) continue;
        spaces_.remove(entry);
        by_key_.erase(cache_hash(id, method), entry);
        free_entries_.push_back(entry);
    }
}

}  // namespace plumb
