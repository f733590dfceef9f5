#pragma once

#include <cassert>
#include <cstdint>
#include <utility>

#include "base/large_vector.hpp"

namespace plumb {

/// A hash table of 32-bit values whose keys live elsewhere: eight bytes a slot, and no allocation per entry.
/// It probes linearly and closes gaps on removal, so churn neither grows it nor slows it.
class HashSlots {
public:
    static constexpr std::uint32_t none = 0xffffffff;

    /// The value stored under `hash` for which `is_key(value)` holds, or `none`.
    template <class IsKey>
    [[nodiscard]] std::uint32_t find(std::uint64_t hash, const IsKey& is_key) const {
        if (slots_.empty()) return none;
        for (std::size_t at = home(fold(hash));; at = after(at)) {
            const Slot& slot = slots_[at];
            if (slot.value == none || (slot.hash == fold(hash) && is_key(slot.value))) return slot.value;
        }
    }

    void insert(std::uint64_t hash, std::uint32_t value) {
        assert(value != none);
        reserve(++size_);
        put({fold(hash), value});
    }

    /// `value` must be stored under `hash`.
    void replace(std::uint64_t hash, std::uint32_t value, std::uint32_t with) {
        slots_[slot_of(hash, value)].value = with;
    }

    /// `value` must be stored under `hash`.
    void erase(std::uint64_t hash, std::uint32_t value) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t gap = slot_of(hash, value);
        for (std::size_t at = after(gap); slots_[at].value != none; at = after(at)) {
            if (((at - home(slots_[at].hash)) & mask) < ((at - gap) & mask)) continue;
            slots_[gap] = slots_[at];
            gap = at;
        }
        slots_[gap] = {};
        --size_;
    }

    [[nodiscard]] std::size_t size() const { return size_; }

    void reserve(std::size_t count) {
        std::size_t wanted = slots_.empty() ? 4 : slots_.size();
        while (wanted * 2 < count * 3) wanted *= 2;
        if (wanted == slots_.size()) return;
        for (const Slot& slot : std::exchange(slots_, LargeVector<Slot>(wanted))) {
            if (slot.value != none) put(slot);
        }
    }

    /// The value that a look-up of `hash` will probably find, in a table that has held any. It takes no
    /// branch, so the processor need not wait for it.
    [[nodiscard]] std::uint32_t guess(std::uint64_t hash) const {
        const std::size_t at = home(fold(hash));
        return slots_[home(at + static_cast<std::size_t>(slots_[at].hash != fold(hash)))].value;
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t value = none;
    };

    static std::uint32_t fold(std::uint64_t hash) { return static_cast<std::uint32_t>(hash ^ (hash >> 32U)); }
    [[nodiscard]] std::size_t home(std::size_t hash) const { return hash & (slots_.size() - 1); }
    [[nodiscard]] std::size_t after(std::size_t at) const { return (at + 1) & (slots_.size() - 1); }
    [[nodiscard]] std::size_t slot_of(std::uint64_t hash, std::uint32_t value) const {
        std::size_t at = home(fold(hash));
        for (; slots_[at].value != value; at = after(at)) assert(slots_[at].value != none);
        return at;
    }
    void put(const Slot& slot) {
        std::size_t at = home(slot.hash);
        while (slots_[at].value != none) at = after(at);
        slots_[at] = slot;
    }

    LargeVector<Slot> slots_;
    std::size_t size_ = 0;
};

}  // namespace plumb
