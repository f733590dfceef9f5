#pragma once

#include "base/lazy.hpp"
#include "rules/fixes/movers.hpp"
#include "world/queries/rooms.hpp"

namespace plumb {

/// What the trials of one check share. Any thread may ask.
class TrialGround {
public:
    explicit TrialGround(CheckContext& checked)
        : context(checked),
          unknowns(checked.shared<Unknowns>()),
          rooms_(authored(checked.world).levels.size()) {}

    const CheckContext& context;
    const Unknowns& unknowns;
    /// Traced when first asked for, which few checks do.
    [[nodiscard]] const Rooms& rooms_of(std::uint32_t level) const;

private:
    std::vector<Lazy<Rooms>> rooms_;
};

/// Two shapes that a move would leave in each other.
struct Obstacle {
    Solid own;  ///< Of a mover, before the move.
    Solid other;
    Vec2 heading{1, 0};  ///< How the other is turned in the plan.
};

/// Tries moves of some things without making them, by what is around them. It foretells a fresh check, which
/// has the last word.
///
/// A move is in the world, except that on a curved wall it is along the tangent: `in_world` bends it.
class MoveTrial {
public:
    /// They must get clear of `other`, which is a door if the rule is `door-blocked`, and may be `no_body`.
    MoveTrial(const TrialGround& ground, Rule rule, std::span<const BodyId> things, const Ref& other);

    const Movers movers;
    [[nodiscard]] const CheckContext& context() const { return context_; }
    [[nodiscard]] const PlacedSolid& leader() const { return leader_; }
    /// The leader's frame on its wall, if it is attached to one.
    [[nodiscard]] const std::optional<Frame>& wall() const { return wall_; }
    [[nodiscard]] Vec3 in_world(const Vec3& move) const;

    /// `other`, if they would still be in it.
    [[nodiscard]] std::optional<Obstacle> fault_after(const Vec3& move) const;
    /// Something else that they would be in, or deeper in than now.
    [[nodiscard]] std::optional<Obstacle> obstacle_after(const Vec3& move) const;
    /// Whether they would keep their slabs, their room and their fit on a wall or a ceiling.
    [[nodiscard]] bool keeps_place(const Vec3& move) const;
    /// Whether all would stand, and keep the clearance.
    [[nodiscard]] bool is_settled(const Vec3& move) const;

private:
    [[nodiscard]] std::optional<Obstacle> meeting(const PlacedSolid& own, const Ref& ref,
                                                  const Vec3& move) const;
    [[nodiscard]] std::optional<Obstacle> clash_with(const PlacedSolid& own, const PlacedSolid& other,
                                                     const Vec3& move) const;
    [[nodiscard]] std::optional<Obstacle> intrusion(Rule rule, const Ref& mover, const Ref& ref,
                                                    const Obstacle& pair, const Vec3& move) const;
    /// The way through it and, if it swings, its sweep.
    [[nodiscard]] std::vector<Solid> spaces_of(BodyId door) const;
    [[nodiscard]] bool is_allowed(Rule rule, const Ref& a, const Ref& b) const;
    [[nodiscard]] WallPatch patch_after(const Vec3& move) const;
    [[nodiscard]] Solid slab_of_patch(const WallPatch& patch) const;
    [[nodiscard]] bool keeps_room(const Vec3& move) const;
    [[nodiscard]] bool stays_under_roof(const Vec3& move) const;

    const TrialGround& ground_;
    const CheckContext& context_;
    const WorldState& world_;
    Rule rule_;
    Ref other_;
    PlacedSolid leader_;
    std::optional<Frame> wall_;
    WallPatch patch_;
    mutable std::map<BodyId, PrismSet> sweeps_;  ///< By door. Obstacles refer to them.
};

}  // namespace plumb
