#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/words.hpp"
#include "rules/analyses/copies.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

/// The overlaps that one thing's search meets, up to its limits.
class Clashes {
public:
    Clashes(const CheckContext& context, const Collider& own) : context_(context), own_(own) {}

    [[nodiscard]] const Collider& own() const { return own_; }

    /// Returns whether the search may go on.
    bool meet(const Collider& other) {
        // Pairs that give no finding cost time too, and a pile of them would take for ever.
        constexpr unsigned most_not_compared = 100;
        constexpr unsigned most_allowed = 1000;
        if (!are_compared(context_.world, own_, other)) {
            is_cut_short_ = ++not_compared_ > most_not_compared;
        } else if (clash(own_, other, context_.tolerance)) {
            const std::array<Ref, 2> pair{own_.ref, other.ref};
            const bool may_graze = std::max(own_.margin, other.margin) > 0;
            if (context_.reports(Rule::collision, pair) ||
                (may_graze && context_.reports(Rule::graze, pair))) {
                is_cut_short_ = others_.size() == limits::collisions_per_item;
                if (!is_cut_short_) others_.push_back(other);
            } else {
                is_cut_short_ = ++allowed_ > most_allowed;
            }
        }
        return !is_cut_short_;
    }

    void report(Findings& findings) const {
        if (is_cut_short_) context_.truncate();
        for (const Collider& other : others_) {
            // The order decides the wording and the last digits, so it must not depend on the order in the
            // file.
            const bool own_leads = own_.is_structure != other.is_structure
                                       ? other.is_structure
                                       : has_lower_id(context_.world, own_.ref, other.ref);
            report(own_leads ? own_ : other, own_leads ? other : own_, findings);
        }
    }

private:
    void report(const Collider& first, const Collider& second, Findings& findings) const {
        // In a pile, the search for each mesh's way out would take far longer than it is worth.
        const bool is_rough = is_cut_short_ && !share_a_wall(first, second) &&
                              (first.solid.is_mesh() || second.solid.is_mesh());
        const std::optional<Overlap> overlap =
            is_rough ? rough_overlap_of(first.solid, second.solid)
                     : clash_of(context_.world, first, second, context_.tolerance);
        if (!overlap) return;
        std::optional<Finding> finding =
            context_.begin(rule_for(first, second, *overlap, context_.tolerance), {first.ref, second.ref});
        if (!finding) return;
        finding->depth = overlap->depth;
        finding->exact = overlap->exact;
        finding->point = overlap->point;
        const std::string depth = (overlap->exact ? "" : "about ") + spoken_length(overlap->depth);
        const std::string one = context_.label(first.ref);
        const std::string other = context_.label(second.ref);
        if (finding->rule == Rule::graze) {
            finding->message =
                fmt::format("{} grazes {} by {}, which is within the margin", one, other, depth);
        } else if (share_a_wall(first, second)) {
            finding->message = fmt::format("{} and {} overlap by {} on {}", one, other, depth,
                                           context_.label({first.parent}));
        } else {
            finding->message = fmt::format("{} is {} inside {}", one, depth, other);
        }
        findings.push_back(std::move(*finding));
    }

    const CheckContext& context_;
    Collider own_;
    std::vector<Collider> others_;
    unsigned not_compared_ = 0;
    unsigned allowed_ = 0;
    bool is_cut_short_ = false;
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
            context_.collect(cells_of(world_, grid).chunks().size(),
                             [&](std::size_t chunk, Findings& findings) {
                                 for_exposed_cells(world_, grid, chunk, 0, [&](const Ref& block) {
                                     search(block, solid_of(world_, block).bounds, nullptr, findings);
                                 });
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
            if (searches(body)) search({body}, rough_bounds(world_, body), nullptr, findings);
            return;
        }
        // Many copies share one look at the tree.
        if (duplicates_.sets[set].front() != body) return;
        std::vector<BodyId> nearby;
        for_bodies_near(world_, rough_bounds(world_, body), [&](BodyId other) {
            if (!duplicates_.are_copies(body, other)) nearby.push_back(other);
            return true;
        });
        for (const BodyId copy : duplicates_.sets[set]) {
            if (searches(copy)) search({copy}, rough_bounds(world_, copy), &nearby, findings);
        }
    }

    void search(const Ref& own, const Bounds& bounds, const std::vector<BodyId>* nearby,
                Findings& findings) const {
        // Drawn in like this, the box misses all that only touches it.
        const Bounds core = grown(bounds, -context_.tolerance);
        std::optional<Clashes> clashes;
        const auto look_at = [&](BodyId body) {
            if (!owns_pair(own.body, body) || (walls_[body] != no_body && walls_[body] == walls_[own.body]))
                return true;
            if (duplicates_.are_copies(own.body, body)) return true;
            if (!clashes) clashes.emplace(context_, collider_of(world_, own));
            return for_things_of(world_, body, core,
                                 [&](const Ref& ref) { return clashes->meet(collider_of(world_, ref)); });
        };
        static_cast<void>(nearby != nullptr ? std::all_of(nearby->begin(), nearby->end(), look_at)
                                            : for_bodies_near(world_, core, look_at));
        if (clashes) clashes->report(findings);
    }

    void search_along_wall(BodyId body, Findings& findings) const {
        if (ranks_[body] == never_collides) return;
        Clashes clashes(context_, collider_of(world_, {body}));
        bool goes_on = true;
        for_bodies_on_wall(world_, walls_[body], clashes.own().patch.value_or(WallPatch{}),
                           [&](BodyId other) {
                               if (goes_on && owns_pair(body, other) && !duplicates_.are_copies(body, other))
                                   goes_on = clashes.meet(collider_of(world_, {other}));
                           });
        clashes.report(findings);
    }

    CheckContext& context_;
    const WorldState& world_;
    const Duplicates& duplicates_;
    std::vector<std::uint32_t> ranks_;
    std::vector<BodyId> walls_;  ///< The wall on which each is compared as intervals, if any.
};

}  // namespace

void check_collisions(CheckContext& context) {
    CollisionSearch(context, context.shared<Duplicates>()).run(context.shared<Crowd>().bodies);
}

}  // namespace plumb
