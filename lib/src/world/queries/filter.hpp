#pragma once

#include "world/store/state.hpp"

namespace plumb {

inline Purpose purpose_of(const Filter& filter) {
    return filter.colliders ? Purpose::collider : Purpose::drawn;
}
/// Throws `Error` if colliders are asked for and the scene has none.
void require_shapes(const WorldState& world, Purpose purpose);

/// A `Filter` with its ids looked up. It refers to the filter, which must outlive it.
class ObjectFilter {
public:
    ObjectFilter(const WorldState& world, const Filter& filter);

    [[nodiscard]] Purpose purpose() const { return purpose_of(filter_); }
    [[nodiscard]] bool sees_all() const { return sees_all_; }
    /// For a grid: whether any of its cells can be seen.
    [[nodiscard]] bool sees(BodyId body) const { return sees_all_ || passes(body); }
    /// The two halves of `sees`.
    [[nodiscard]] bool sees_layer(std::string_view layer) const;
    [[nodiscard]] bool ignores(BodyId body) const {
        return !filter_.ignore_ids.empty() && is_under_an_ignored(body);
    }
    [[nodiscard]] bool operator()(const Ref& ref) const { return sees(ref.body) && sees_cell(ref); }
    /// For a thing whose body it sees.
    [[nodiscard]] bool sees_cell(const Ref& ref) const {
        return ignored_cells_.empty() ||
               !std::binary_search(ignored_cells_.begin(), ignored_cells_.end(), ref);
    }

private:
    [[nodiscard]] bool passes(BodyId body) const;
    [[nodiscard]] bool is_under_an_ignored(BodyId body) const;

    const WorldState& world_;
    const Filter& filter_;
    std::vector<BodyId> ignored_;
    std::vector<Ref> ignored_cells_;
    bool sees_all_;
};

}  // namespace plumb
