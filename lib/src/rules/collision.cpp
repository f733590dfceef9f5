#include <fmt/core.h>

#include "base/words.hpp"
#include "rules/rules.hpp"
#include "world/clash.hpp"

namespace plumb {
namespace {

/// Counts what one thing's search has met, and ends it at its limits.
class SearchBudget {
public:
    enum class Met : std::uint8_t { nothing, excused, finding };

    explicit SearchBudget(const CheckContext& context) : context_(context) {}

    /// Whether the search may go on.
    bool spend(Met met) {
        // Overlaps that are excused cost time too, and a pile of them would take for ever.
        constexpr unsigned most_excused = 1000;
        findings_ += met == Met::finding ? 1 : 0;
        excused_ += met == Met::excused ? 1 : 0;
        if (findings_ <= limits::collisions_per_item && excused_ <= most_excused) return true;
        context_.truncate();
        return false;
    }

private:
    const CheckContext& context_;
    unsigned findings_ = 0;
    unsigned excused_ = 0;
};

/// Each pair is looked at once, by the smaller of the two. Structure never searches, so a large thing among
/// many small ones does not reach the limit of a search.
class CollisionSearch {
public:
    CollisionSearch(CheckContext& context, const Duplicates& duplicates)
        : context_(context), world_(context.world), duplicates_(duplicates), sizes_(world_.bodies.size()) {
        parallel_for(sizes_.size(), 8192, [&](std::size_t begin, std::size_t end) {
            for (auto body = static_cast<BodyId>(begin); body < end; ++body)
                sizes_[body] = searching_size(body);
        });
    }

    void run() {
        // In the tree's order, each search finds most of what it needs in the cache.
        const std::vector<BodyId> order = world_.tree.ids();
        context_.collect(order.size(), [&](std::size_t index, Findings& findings) {
            search_from_item(order[index], findings);
        });
        context_.collect(world_.bodies.size(), [&](std::size_t body, Findings& findings) {
            search_along_wall(static_cast<BodyId>(body), findings);
        });
        for (const BodyId grid : world_.listed(Role::grid)) {
            if (!searches(grid)) continue;
            context_.collect(world_.grid(grid).chunks().size(), [&](std::size_t chunk, Findings& findings) {
                for_exposed_cells(world_, grid, chunk, 0, [&](const Ref& block) {
                    search(block, solid_of(world_, block).bounds, nullptr, findings);
                });
            });
        }
    }

private:
    static constexpr float never_searches = std::numeric_limits<float>::max();
    static constexpr float never_collides = -1;

    [[nodiscard]] float searching_size(BodyId body) const {
        const Role role = world_.bodies[body].role;
        if (role == Role::item && !world_.item(body).collides) return never_collides;
        if (role == Role::item ? world_.item(body).is_static : !needs_support(world_, body))
            return never_searches;
        const Vec3 size =
            size_of(role == Role::grid ? solid_of(world_, {body}).bounds : world_.tree.bounds_of(body));
        return static_cast<float>(size.x + size.y + size.z);
    }

    [[nodiscard]] bool searches(BodyId body) const {
        return sizes_[body] != never_searches && sizes_[body] != never_collides;
    }
    [[nodiscard]] bool owns_pair(BodyId body, BodyId other) const {
        return std::pair(sizes_[body], body) < std::pair(sizes_[other], other);
    }

    void search_from_item(BodyId body, Findings& findings) const {
        if (world_.bodies[body].role != Role::item) return;
        const std::uint32_t set = duplicates_.set_holding(body);
        if (set == Duplicates::none) {
            if (searches(body)) search({body}, world_.tree.bounds_of(body), nullptr, findings);
            return;
        }
        // Copies share one look at the tree, which spares each from wading through the others.
        if (duplicates_.sets[set].front() != body) return;
        std::vector<BodyId> nearby;
        world_.tree.query(world_.tree.bounds_of(body), [&](BodyId other) {
            if (!duplicates_.are_copies(body, other)) nearby.push_back(other);
            return true;
        });
        for (const BodyId copy : duplicates_.sets[set]) {
            if (searches(copy)) search({copy}, world_.tree.bounds_of(copy), &nearby, findings);
        }
    }

    void search(const Ref& own, const Bounds& bounds, const std::vector<BodyId>* nearby,
                Findings& findings) const {
        // Drawn in like this, the box misses all that only touches it.
        const Bounds core = grown(bounds, -context_.tolerance);
        std::optional<Thing> thing;
        SearchBudget budget(context_);
        const auto look_at = [&](BodyId body) {
            return !owns_pair(own.body, body) || for_things_of(world_, body, core, [&](const Ref& ref) {
                if (!thing) thing = thing_of(world_, own);
                const Thing other = thing_of(world_, ref);
                return share_a_wall(*thing, other) || judge(*thing, other, budget, findings);
            });
        };
        static_cast<void>(nearby != nullptr ? std::all_of(nearby->begin(), nearby->end(), look_at)
                                            : world_.tree.query(core, look_at));
    }

    void search_along_wall(BodyId body, Findings& findings) const {
        const BodyId parent = world_.bodies[body].parent;
        if (parent == no_body || world_.bodies[parent].role != Role::wall) return;
        const Thing thing = thing_of(world_, {body});
        if (!thing.patch || !thing.collides) return;
        SearchBudget budget(context_);
        bool goes_on = true;
        world_.walls[world_.bodies[parent].slot].intervals->query(*thing.patch, [&](BodyId other) {
            if (goes_on && owns_pair(body, other) && !duplicates_.are_copies(body, other))
                goes_on = judge(thing, thing_of(world_, {other}), budget, findings);
        });
    }

    /// Reports the pair if it collides, and returns whether the search may go on.
    bool judge(const Thing& one, const Thing& other, SearchBudget& budget, Findings& findings) const {
        if (!are_compared(world_, one, other)) {
            return budget.spend(clash(one, other, context_.tolerance) ? SearchBudget::Met::excused
                                                                      : SearchBudget::Met::nothing);
        }
        // The order decides the wording and the last digits, so it must not depend on the order in the file.
        const bool one_leads = one.is_structure != other.is_structure
                                   ? other.is_structure
                                   : has_lower_id(world_, one.ref, other.ref);
        const Thing& first = one_leads ? one : other;
        const Thing& second = one_leads ? other : one;
        const std::optional<Overlap> overlap = clash_of(world_, first, second, context_.tolerance);
        if (!overlap) return true;
        std::optional<Finding> finding =
            context_.begin(rule_for(first, second, *overlap, context_.tolerance), {first.ref, second.ref});
        if (!budget.spend(finding ? SearchBudget::Met::finding : SearchBudget::Met::excused)) return false;
        if (finding) findings.push_back(described(std::move(*finding), first, second, *overlap));
        return true;
    }

    [[nodiscard]] Finding described(Finding finding, const Thing& first, const Thing& second,
                                    const Overlap& overlap) const {
        finding.depth = overlap.depth;
        finding.exact = overlap.exact;
        finding.point = overlap.point;
        const std::string depth = (overlap.exact ? "" : "about ") + spoken_length(overlap.depth);
        const std::string one = context_.label(first.ref);
        const std::string other = context_.label(second.ref);
        if (finding.rule == Rule::graze) {
            finding.message =
                fmt::format("{} grazes {} by {}, which is within the margin", one, other, depth);
        } else if (share_a_wall(first, second)) {
            finding.message = fmt::format("{} and {} overlap by {} on {}", one, other, depth,
                                          context_.label({first.parent}));
        } else {
            finding.message = fmt::format("{} is {} inside {}", one, depth, other);
        }
        return finding;
    }

    CheckContext& context_;
    const WorldState& world_;
    const Duplicates& duplicates_;
    std::vector<float> sizes_;
};

}  // namespace

void check_collisions(CheckContext& context, const Duplicates& duplicates) {
    CollisionSearch(context, duplicates).run();
}

}  // namespace plumb
