#pragma once

#include "base/disjoint_sets.hpp"
#include "rules/analyses/copies.hpp"
#include "rules/analyses/unknowns.hpp"
#include "world/queries/support.hpp"

namespace plumb {

/// What holds each item and block up: the facts that `floating`, `hanging` and `unstable` share, under either
/// profile.
class SupportGraph {
public:
    /// Under the strict profile, where any contact holds.
    explicit SupportGraph(CheckContext& context);

    /// What holds what, for a profile that asks for more than contact.
    struct Links {
        /// The body that an item goes with: itself if it is loose, and `no_body` if it is held already. All
        /// else is held.
        FunctionRef<BodyId(BodyId item)> rests_on;
        FunctionRef<bool(const Ref& holder, const Solid& holding, const Ref& other)> holds;
        double reach;  ///< Nothing is held from farther off.
    };
    SupportGraph(CheckContext& context, const Links& links);

    enum class Stance : std::uint8_t {
        firm,     ///< It needs no support, lies flat on the floor, or is stuck in something.
        resting,  ///< Something is under it within the gap, though perhaps not under its middle.
        loose,
    };
    [[nodiscard]] Stance stance(BodyId item) const { return rests_[item].stance; }
    /// True only if that is known. With false, something may still be under it, farther down or at ground
    /// level.
    [[nodiscard]] bool rests_on_an_object(BodyId item) const { return rests_[item].is_on_an_object; }

    /// Things in contact share a group, and the ground and the structure are in this one.
    static constexpr std::uint32_t held = 0;
    [[nodiscard]] std::uint32_t group_of(const Ref& ref) const { return groups_[index_of(ref)]; }
    /// The things that are not held, by group.
    [[nodiscard]] std::vector<std::vector<Ref>> floating_groups() const;

    /// Whether `thing` would still be held if `item` were gone.
    [[nodiscard]] bool is_held_without(const Ref& thing, BodyId item) const;

    /// Whether a body, or a cell of it, that spans `heights` is within the gap of the ground.
    [[nodiscard]] bool is_grounded(BodyId body, const Interval& heights) const;
    /// Whether a thing touches the extent of an object whose shape is not known, which may be what holds it.
    [[nodiscard]] bool may_rest_on_the_unknown(const Bounds& bounds) const;

private:
    struct Rest {
        Stance stance = Stance::firm;
        bool is_on_an_object = false;
    };

    /// With the index of what it rests on.
    [[nodiscard]] std::pair<Rest, std::uint32_t> footing_of(BodyId item) const;
    [[nodiscard]] bool is_grounded(BodyId body, const Solid& solid) const;
    /// From 1: the bodies, and then each grid's cells.
    [[nodiscard]] std::uint32_t index_of(const Ref& ref) const;
    std::size_t number_blocks();

    void join_resting_items(const Duplicates& duplicates, DisjointSets& sets);
    void join_blocks(BodyId grid, DisjointSets& sets) const;
    void join_by_contact(DisjointSets& sets, double reach, decltype(Links::holds) holds) const;

    const CheckContext& context_;
    const WorldState& world_;
    std::vector<BodyId> grids_;
    std::vector<std::vector<std::uint32_t>>
        chunk_starts_;  ///< By grid: the index of each chunk's first cell.
    const Unknowns& unknowns_;
    std::vector<Rest> rests_;
    std::vector<std::uint32_t> groups_;
};

}  // namespace plumb
