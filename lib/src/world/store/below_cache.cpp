#include "world/store/below_cache.hpp"

#include <tuple>

#include "base/hash.hpp"

namespace plumb {
namespace {

/// Metres. A space that reaches no farther past its body is found through the body.
constexpr double resting_reach = 0.05;

std::uint64_t cache_hash(const Ref& subject, BelowMethod method) {
    std::uint64_t hash = mix_bits(subject.body);
    for (const std::int32_t part : subject.cell) hash = mix_bits(hash + static_cast<std::uint32_t>(part));
    return hash + static_cast<std::uint64_t>(method);
}

std::uint8_t bit_of(BelowMethod method) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(method));
}

auto compared_fields(const BelowOptions& options) {
    return std::tie(options.max_distance, options.distances.tolerance, options.distances.gap,
                    options.filter.layers, options.filter.exclude_layers, options.filter.ignore_ids);
}

}  // namespace

std::uint32_t BelowCache::entry_for(const Ref& subject, BelowMethod method) const {
    return by_key_.find(cache_hash(subject, method), [&](std::uint32_t entry) {
        return entries_[entry].subject == subject && entries_[entry].options.method == method;
    });
}

std::optional<Below> BelowCache::find(const Ref& subject, const BelowOptions& options) const {
    const std::lock_guard lock(mutex_);
    const std::uint32_t index = entry_for(subject, options.method);
    if (index == HashSlots::none) return std::nullopt;
    const Entry& entry = entries_[index];
    const bool is_fresh = entry.standing == Standing::with_its_body
                              ? (fresh_methods_[subject.body] & bit_of(options.method)) != 0
                              : entry.standing == Standing::by_its_space;
    if (!is_fresh || compared_fields(entry.options) != compared_fields(options)) return std::nullopt;
    return entry.answer;
}

void BelowCache::store(const Ref& subject, const BelowOptions& options, const Below& answer,
                       const Bounds& space, bool is_a_block) {
    const std::lock_guard lock(mutex_);
    std::uint32_t index = entry_for(subject, options.method);
    if (index == HashSlots::none) {
        if (free_entries_.empty()) {
            free_entries_.push_back(static_cast<std::uint32_t>(entries_.size()));
            entries_.emplace_back();
        }
        index = free_entries_.back();
        free_entries_.pop_back();
        by_key_.insert(cache_hash(subject, options.method), index);
    }
    const Bounds around = grown(bodies_.bounds_of(subject.body), resting_reach);
    const bool rests =
        !is_a_block && meet(around, {space.min, space.min}) && meet(around, {space.max, space.max});
    entries_[index] = {subject, rests ? Standing::with_its_body : Standing::by_its_space, options, answer};
    spaces_.set(index, rests ? Bounds{} : space);
    if (!rests) return;
    if (subject.body >= fresh_methods_.size()) fresh_methods_.resize(std::size_t{subject.body} + 1);
    fresh_methods_[subject.body] |= bit_of(options.method);
}

void BelowCache::forget_near(const Bounds& change) {
    spaces_.query(change, [&](BoxTree::Id entry) {
        entries_[entry].standing = Standing::stale;
        return true;
    });
    if (fresh_methods_.empty()) return;
    bodies_.query(grown(change, resting_reach), [&](BodyId body) {
        forget_body(body);
        return true;
    });
}

void BelowCache::forget_body(BodyId body) {
    if (body < fresh_methods_.size()) fresh_methods_[body] = 0;
}

void BelowCache::prefetch_for(BodyId body) const {
    if (entries_.empty()) return;
    const std::size_t entry = by_key_.guess(cache_hash({body}, BelowMethod::box));
    prefetch(&entries_[std::min(entry, entries_.size() - 1)]);
}

void BelowCache::free(const Ref& subject) {
    for (const BelowMethod method :
         {BelowMethod::box, BelowMethod::ray, BelowMethod::sphere, BelowMethod::grid}) {
        const std::uint32_t entry = entry_for(subject, method);
        if (entry == HashSlots::none) continue;
        spaces_.remove(entry);
        by_key_.erase(cache_hash(subject, method), entry);
        free_entries_.push_back(entry);
    }
}

}  // namespace plumb
