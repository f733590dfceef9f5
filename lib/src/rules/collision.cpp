#include "base/hash.hpp"
#include "rules/analyses/clash_figures.hpp"
#include "rules/analyses/copies.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

/// The overlaps that one thing's search meets. Only collisions that are reported can end it.
class Clashes {
public:
    /// `grazes_left` is shared by all searches, and keeps a pile from filling the memory.
    Clashes(const CheckContext& context, const PlacedSolid& own, std::atomic<std::int64_t>& grazes_left)
        : context_(context), own_(own), grazes_left_(grazes_left) {}

    [[nodiscard]] const PlacedSolid& own() const { return own_; }

    /// Returns whether the search may go on.
    bool meet(const PlacedSolid& other) {
        if (!are_compared(context_.world, own_, other)) return true;
        const std::optional<Rule> rule = judge_pair(context_.world, own_, other, context_.tolerance);
        if (!rule) return true;
        if (!context_.reports(*rule, std::array{own_.ref, other.ref})) return !is_excused_from_all();

        const bool is_a_graze = rule == Rule::graze;
        std::vector<PlacedSolid>& met = is_a_graze ? grazed_ : hit_;
        if (is_a_graze ? met.size() < limits::grazes_per_item && --grazes_left_ >= 0
                       : met.size() < limits::collisions_per_item) {
            met.push_back(other);
            return true;
        }
        if (!std::exchange(is_a_graze ? has_more_grazes_ : is_cut_short_, true))
            context_.truncate(*rule, own_.ref);
        return is_a_graze;
    }

    void report(Findings& findings) const {
        for (const PlacedSolid& other : hit_)
            report(Rule::collision, other, is_cut_short_ ? Figures::rough : Figures::measured, findings);
        for (const PlacedSolid& other : grazed_) report(Rule::graze, other, Figures::measured, findings);
    }

private:
    /// Whether it may overlap anything at all. That is worth asking only in a pile.
    bool is_excused_from_all() {
        constexpr unsigned a_pile = 100;
        if (++excused_ != a_pile) return false;
        const Selectable alone = selectable_of(context_.world, own_.ref);
        const auto is_excused = [&](Rule rule) {
            return !context_.wants(rule) || context_.is_allowed(rule, {&alone, 1});
        };
        return is_excused(Rule::collision) && is_excused(Rule::graze);
    }

    void report(Rule rule, const PlacedSolid& other, Figures figures, Findings& findings) const {
        const bool leads = is_the_subject(context_.world, own_, other);
        const PlacedSolid& subject = leads ? own_ : other;
        const PlacedSolid& second = leads ? other : own_;
        std::optional<Finding> finding = context_.begin(rule, {subject.ref, second.ref});
        if (!finding) return;
        describe_clash(context_, subject, second, figures, *finding);
        findings.push_back(std::move(*finding));
    }

    const CheckContext& context_;
    PlacedSolid own_;
    std::atomic<std::int64_t>& grazes_left_;
    std::vector<PlacedSolid> hit_;
    std::vector<PlacedSolid> grazed_;
    unsigned excused_ = 0;
    bool is_cut_short_ = false;
    bool has_more_grazes_ = false;
};

/// Each pair is looked at once, by the smaller of the two. Structure never searches, so a large thing among
/// many small ones does not reach the limit of a search.
class CollisionSearch {
public:
    CollisionSearch(CheckContext& context, const Duplicates& duplicates)
        : context_(context),
          world_(context.world),
          duplicates_(duplicates),
          ranks_(body_count(world_), never_collides),
          walls_(ranks_.size(), no_body) {}

    void run(std::span<const BodyId> crowded) {
        std::vector<BodyId> on_walls;
        for (BodyId body = 0; body < body_count(world_); ++body) {
            walls_[body] = host_wall(world_, body);
            if (walls_[body] != no_body) on_walls.push_back(body);
        }
        for (const std::span<const BodyId> bodies : {crowded, std::span<const BodyId>(on_walls)}) {
            for (const BodyId body : bodies) ranks_[body] = searching_rank(body);
        }
        context_.collect(crowded.size(), [&](std::size_t index, Findings& findings) {
            search_from_item(crowded[index], findings);
        });
        context_.collect(on_walls.size(), [&](std::size_t index, Findings& findings) {
            search_along_wall(on_walls[index], findings);
        });
        for (const BodyId grid : bodies_with(world_, Role::grid)) {
            if (!searches(grid)) continue;
            const auto& near = context_.shared<NearBlocks>();
            context_.collect(
                cells_of(world_, grid).chunks().size(), [&](std::size_t chunk, Findings& findings) {
                    for_exposed_cells(world_, grid, chunk, 0,
                                      [&](const Ref& block) { search_from_block(block, near, findings); });
                });
        }
    }

private:
    static constexpr std::uint32_t never_searches = 0xffffffff;
    static constexpr std::uint32_t never_collides = 0;

    /// Orders by size, roughly. Those of a size are shuffled, so that in a pile each soon meets its share.
    [[nodiscard]] std::uint32_t searching_rank(BodyId body) const {
        const Role role = role_of(world_, body);
        if (role == Role::item && !item_of(world_, body).collides) return never_collides;
        if (role == Role::item ? item_of(world_, body).is_static : !needs_support(world_, body))
            return never_searches;
        const Vec3 size =
            size_of(role == Role::grid ? solid_of(world_, {body}).bounds : rough_bounds(world_, body));
        constexpr std::uint32_t shuffled_bits = 0x3fffff;
        const auto magnitude = std::bit_cast<std::uint32_t>(
            static_cast<float>(size.x + size.y + size.z + tolerances::same_pose));
        return (magnitude & ~shuffled_bits) | (static_cast<std::uint32_t>(mix_bits(body)) & shuffled_bits);
    }

    [[nodiscard]] bool searches(BodyId body) const {
        return ranks_[body] != never_searches && ranks_[body] != never_collides;
    }
    [[nodiscard]] bool owns_pair(BodyId body, BodyId other) const {
        return std::pair(ranks_[body], body) < std::pair(ranks_[other], other);
    }

    void search_from_item(BodyId body, Findings& findings) const {
        if (role_of(world_, body) != Role::item) return;
        const std::uint32_t set = duplicates_.set_holding(body);
        constexpr std::size_t most_copies_to_wade_through = 64;
        if (set == Duplicates::none || duplicates_.sets[set].size() <= most_copies_to_wade_through) {
            if (searches(body)) search({body}, nullptr, findings);
            return;
        }
        // Many copies share one look at the tree.
        if (duplicates_.sets[set].front() != body) return;
        std::vector<BodyId> nearby;
        for_bodies_near(world_, grown(rough_bounds(world_, body), 2 * context_.tolerance), [&](BodyId other) {
            if (!duplicates_.are_copies(body, other)) nearby.push_back(other);
            return true;
        });
        for (const BodyId copy : duplicates_.sets[set]) {
            if (searches(copy)) search({copy}, &nearby, findings);
        }
    }

    void search(const Ref& own, const std::vector<BodyId>* nearby, Findings& findings) const {
        // Drawn in like this, the box misses all that only touches it.
        const Bounds core = grown(rough_bounds(world_, own.body), -context_.tolerance);
        std::optional<Clashes> clashes;
        const auto look_at = [&](BodyId body) {
            if (!owns_pair(own.body, body) || (walls_[body] != no_body && walls_[body] == walls_[own.body]))
                return true;
            if (duplicates_.are_copies(own.body, body)) return true;
            if (!clashes) clashes.emplace(context_, placed_solid_of(world_, own), grazes_left_);
            return for_things_of(world_, body, core,
                                 [&](const Ref& ref) { return clashes->meet(placed_solid_of(world_, ref)); });
        };
        static_cast<void>(nearby != nullptr ? std::all_of(nearby->begin(), nearby->end(), look_at)
                                            : for_bodies_near(world_, core, look_at));
        if (clashes) clashes->report(findings);
    }

    void search_from_block(const Ref& block, const NearBlocks& near, Findings& findings) const {
        std::optional<Clashes> clashes;
        near.for_things_near(block, grown(solid_of(world_, block).bounds, -context_.tolerance),
                             [&](const Ref& other) {
                                 if (!owns_pair(block.body, other.body)) return true;
                                 if (!clashes)
                                     clashes.emplace(context_, placed_solid_of(world_, block), grazes_left_);
                                 return clashes->meet(placed_solid_of(world_, other));
                             });
        if (clashes) clashes->report(findings);
    }

    void search_along_wall(BodyId body, Findings& findings) const {
        if (ranks_[body] == never_collides) return;
        Clashes clashes(context_, placed_solid_of(world_, {body}), grazes_left_);
        bool goes_on = true;
        for_bodies_on_wall(world_, walls_[body], clashes.own().patch.value_or(WallPatch{}),
                           [&](BodyId other) {
                               if (goes_on && owns_pair(body, other) && !duplicates_.are_copies(body, other))
                                   goes_on = clashes.meet(placed_solid_of(world_, {other}));
                           });
        clashes.report(findings);
    }

    CheckContext& context_;
    const WorldState& world_;
    const Duplicates& duplicates_;
    mutable std::atomic<std::int64_t> grazes_left_{limits::findings / 2};
    std::vector<std::uint32_t> ranks_;
    std::vector<BodyId> walls_;  ///< The wall on which each is compared as intervals, if any.
};

}  // namespace

void check_collisions(CheckContext& context) {
    CollisionSearch(context, context.shared<Duplicates>()).run(context.shared<Crowd>().bodies);
}

}  // namespace plumb
