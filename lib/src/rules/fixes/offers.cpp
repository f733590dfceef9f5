#include "rules/fixes/offers.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

#include "base/words.hpp"
#include "rules/analyses/clash_figures.hpp"
#include "rules/analyses/moves.hpp"
#include "rules/fixes/changes.hpp"
#include "rules/fixes/thresholds.hpp"
#include "rules/fixes/way_out.hpp"
#include "world/queries/pair_policy.hpp"
#include "world/queries/shifts.hpp"

namespace plumb {
namespace {

/// What a fresh check is expected to say once a finding's move is made.
enum class Outlook : std::uint8_t { clean, unknown, new_findings };

bool is_a_clash(Rule rule) {
    return rule == Rule::collision || rule == Rule::graze;
}

class Offers {
public:
    Offers(CheckContext& context, std::span<const Finding> findings)
        : context_(context), world_(context.world), ground_(context), planner_(context, findings) {
        for (const Finding& finding : findings) {
            if (finding.rule == Rule::floating) floating_.insert(finding.ids.begin(), finding.ids.end());
            if (!is_a_clash(finding.rule)) continue;
            for (const std::string& id : finding.ids) {
                if (const BodyId body = body_called(world_, id); body != no_body) ++clashes_[body];
            }
        }
    }

    void make(Finding& finding) const {
        const Outlook outlook = finding.move ? improve_move(finding) : Outlook::unknown;
        if (outlook == Outlook::new_findings || finding.rule == Rule::graze) return;
        const std::optional<Remedy> remedy = planner_.remedy_for(finding);
        if (!remedy) return;
        const bool is_safe = !remedy->is_doubtful &&
                             (outlook == Outlook::clean || remedy->changes_no_shape) &&
                             glm::length(finding.move.value_or(Vec3(0))) <=
                                 fixes::longest_safe_move + tolerances::threshold_slack &&
                             !may_be_meant(finding);
        finding.fix = is_safe ? FixSafety::safe : FixSafety::unsafe;
    }

private:
    [[nodiscard]] bool may_be_meant(const Finding& finding) const {
        if (finding.rule == Rule::z_fighting) return true;
        if (context_.profile == Profile::game) return finding.severity != Severity::error;
        const BodyId below = body_called(world_, finding.other);
        return finding.rule == Rule::hanging && below != no_body && role_of(world_, below) == Role::item &&
               finding.gap > fixes::longest_safe_drop_onto_furniture;
    }

    /// The subject first. Empty unless they are all items, or one opening.
    [[nodiscard]] std::vector<BodyId> things_of(const Finding& finding) const {
        std::vector<BodyId> things{body_called(world_, finding.subject)};
        for (const std::string& id : finding.moved) {
            if (id != finding.subject) things.push_back(body_called(world_, id));
        }
        const bool can_be_tried = std::all_of(things.begin(), things.end(), [&](BodyId body) {
            return body != no_body &&
                   (role_of(world_, body) == Role::item || role_of(world_, body) == Role::opening);
        });
        return can_be_tried && things.size() <= fixes::most_movers ? things : std::vector<BodyId>();
    }

    void take_along(const Movers& movers, Finding& finding) const {
        finding.moved.clear();
        for (const BodyId body : movers.all()) finding.moved.push_back(object_of(world_, body).id);
        std::sort(finding.moved.begin(), finding.moved.end());
    }

    Outlook improve_move(Finding& finding) const {
        const Rule rule = finding.rule;
        if (rule == Rule::z_fighting || rule == Rule::wall_overlap) return Outlook::unknown;
        const bool is_searched = is_a_clash(rule) || rule == Rule::door_blocked || rule == Rule::wall_fit ||
                                 rule == Rule::opening_blocked || rule == Rule::ceiling_fit;
        // That profile excuses contact, and its own moves set a thing down on what is there.
        if (context_.profile == Profile::game && !is_searched) return Outlook::clean;
        if (is_a_clash(rule) && is_in_a_pile(body_called(world_, finding.subject)))
            return Outlook::new_findings;
        const std::vector<BodyId> things = things_of(finding);
        if (things.empty()) return Outlook::unknown;
        if (is_a_clash(rule)) return part_them(things, finding);
        if (is_searched) return get_clear(things, finding);

        const Vec3 move = finding.move.value_or(Vec3(0));
        const MoveTrial trial(ground_, rule, things, {});
        take_along(trial.movers, finding);
        const bool is_clean = !floating_.contains(finding.below.value_or("")) && trial.keeps_place(move) &&
                              !trial.obstacle_after(move) && trial.is_settled(move);
        return is_clean ? Outlook::clean : Outlook::new_findings;
    }

    /// For a door's space, an opening's, or the edge of a wall or a ceiling.
    Outlook get_clear(std::span<const BodyId> things, Finding& finding) const {
        const bool is_in_a_space =
            finding.rule == Rule::door_blocked || finding.rule == Rule::opening_blocked;
        const MoveTrial trial(ground_, finding.rule, things,
                              is_in_a_space ? Ref{body_called(world_, finding.other)} : Ref{});
        const Vec3 given = finding.move.value_or(Vec3(0));
        std::optional<Vec3> first = given;
        if (const std::optional<Frame>& wall = trial.wall()) {
            first = wall->axes * move_in_own_frame(world_, things[0], given);
        } else if (std::abs(given.y) > tolerances::rounding) {
            first.reset();
        }
        const std::optional<WayOut> way = find_way_out(trial, {}, first, 0);
        if (!way) return Outlook::new_findings;
        take_along(trial.movers, finding);
        const bool is_clean = way->quality == WayOut::Quality::clean;
        if (glm::distance(way->move, given) > context_.tolerance &&
            (is_clean || finding.rule == Rule::door_blocked))
            finding.move = way->move;
        const Vec3 move = finding.move.value_or(given);
        if (finding.rule != Rule::door_blocked && move != given) {
            finding.message += fmt::format("; to start no other finding, move it {}", spoken_move(move));
        } else if (finding.depth && spoken_length(*finding.depth) != spoken_length(glm::length(move))) {
            finding.message += "; move it " + spoken_move(move);
        }
        return is_clean ? Outlook::clean : Outlook::new_findings;
    }

    /// What stands on something moves level, unless it is sunk into a floor.
    [[nodiscard]] Freedom freedom_of(const MoveTrial& trial, const PlacedSolid& other) const {
        const PlacedSolid& own = trial.leader();
        if (own.is_attached || own.patch)
            return {.may_rise = own.kind == Kind::window && share_a_wall(own, other)};
        if (!trial.movers.drop_after(Vec3(0), context_.gap, other.ref.body)) return {true, true};
        constexpr double least_floor_length = 4;
        const bool is_built =
            other.is_structure ||
            (context_.profile == Profile::game && largest(size_of(other.solid.bounds)) > least_floor_length);
        const bool is_a_sheet = other.is_structure && other.solid.is_mesh() && other.kind != Kind::roof &&
                                !other.solid.is_solid_mesh();
        const bool is_underfoot = other.solid.bounds.max.y < middle_of(own.solid.bounds).y;
        const bool is_its_floor = other.ref.body == carrying_slab(world_, own.ref.body);
        return {.may_rise =
                    is_its_floor || is_a_sheet || (is_built && is_underfoot && other.kind != Kind::wall)};
    }

    struct Escape {
        std::optional<WayOut> way;
        bool is_in_the_air = false;
    };

    [[nodiscard]] Escape escape_of(const MoveTrial& trial, const PlacedSolid& other, const Vec3& shortest,
                                   const Finding& finding) const {
        const Freedom freedom = freedom_of(trial, other);
        const bool is_open = trial.wall() ? false
                                          : std::abs(shortest.y) <= tolerances::rounding ||
                                                freedom.may_fall || (freedom.may_rise && shortest.y > 0);
        // The search for a depth that is not exact has tried much shorter moves all round.
        const double least = (finding.exact ? 0.99 : 0.6) * finding.depth.value_or(0);
        return {find_way_out(trial, freedom, is_open ? std::optional(shortest) : std::nullopt, least),
                freedom.may_fall};
    }

    [[nodiscard]] bool is_in_a_pile(BodyId body) const {
        const auto known = clashes_.find(body);
        return known != clashes_.end() && known->second > fixes::most_clashes;
    }

    Outlook part_them(std::span<const BodyId> things, Finding& finding) const {
        const Ref second = find_ref(world_, finding.other).value_or(Ref{});
        if (second.body == no_body) return Outlook::unknown;
        const PlacedSolid own = placed_solid_of(world_, {things[0]});
        const PlacedSolid other = placed_solid_of(world_, second);
        const bool is_strict = context_.profile == Profile::strict;
        if (is_strict && !other.is_structure && is_in_a_pile(second.body)) return Outlook::new_findings;

        const Vec3 shortest = finding.move.value_or(Vec3(0));
        const MoveTrial trial(ground_, finding.rule, things, second);
        if (trial.movers.has(second.body)) return Outlook::new_findings;
        const auto [way, is_in_the_air] = escape_of(trial, other, shortest, finding);
        const bool is_clean = way && way->quality == WayOut::Quality::clean;
        // The other's ways out mirror the subject's, so it can do no better than the shortest of those.
        const bool is_unbeatable = is_clean && way->is_shortest && !own.is_attached && !other.is_attached;
        if (is_strict && !is_unbeatable && other.is_structure == own.is_structure &&
            role_of(world_, second.body) != Role::grid) {
            const MoveTrial reverse(ground_, finding.rule, std::array{second.body}, own.ref);
            const std::optional<WayOut> back = reverse.movers.has(own.ref.body)
                                                   ? std::nullopt
                                                   : escape_of(reverse, own, -shortest, finding).way;
            if (back && back->quality == WayOut::Quality::clean && (!way || back->is_better_than(*way))) {
                context_.blame(second, finding);
                describe_clash(context_, other, own, Figures::measured, finding);
                adopt(back->move, reverse, own, finding);
                return Outlook::clean;
            }
        }
        // A wardrobe that is too tall for its room is not mended by leaving the house.
        const bool is_overhead =
            other.kind == Kind::ceiling || other.kind == Kind::slab || other.kind == Kind::roof;
        const bool stays_put = !way || (!is_clean && (is_in_the_air || own.is_attached || !is_strict));
        if (!stays_put && way->quality == WayOut::Quality::any && is_overhead) {
            finding.move.reset();
            finding.moved.clear();
            word_clash(context_, own, other, finding);
        } else {
            adopt(stays_put ? shortest : way->move, trial, other, finding);
        }
        return is_clean ? Outlook::clean : is_strict ? Outlook::new_findings : Outlook::unknown;
    }

    void adopt(const Vec3& move, const MoveTrial& trial, const PlacedSolid& other, Finding& finding) const {
        take_along(trial.movers, finding);
        if (finding.move == move && context_.profile == Profile::strict) return;
        finding.move = move;
        word_clash(context_, trial.leader(), other, finding);
    }

    const CheckContext& context_;
    const WorldState& world_;
    TrialGround ground_;
    RemedyPlanner planner_;
    std::unordered_set<std::string_view> floating_;
    std::unordered_map<BodyId, unsigned> clashes_;
};

}  // namespace

std::string_view name_of(FixSafety safety) {
    return safety == FixSafety::safe ? "safe" : "unsafe";
}

void offer_fixes(CheckContext& context, std::vector<Finding>& findings) {
    if (findings.empty()) return;
    const Offers offers(context, findings);
    parallel_for(findings.size(), has_heavy_meshes(context.world) ? 4 : 128,
                 [&](std::size_t begin, std::size_t end) {
                     for (std::size_t index = begin; index < end; ++index) offers.make(findings[index]);
                 });
}

}  // namespace plumb
