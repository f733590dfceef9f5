#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace plumb {

/// Union-find. A set is named by its lowest member, whatever the order of the unions.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void unite(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

    /// The name of each member's set.
    std::vector<std::uint32_t> names() && {
        for (std::uint32_t& parent : parents_) parent = parents_[parent];
        return std::move(parents_);
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace plumb
