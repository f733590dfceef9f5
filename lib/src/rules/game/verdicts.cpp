#include "rules/game/verdicts.hpp"

#include "geometry/distance.hpp"
#include "rules/analyses/unknowns.hpp"
#include "rules/game/thresholds.hpp"
#include "solids/surface.hpp"
#include "world/queries/ray_walk.hpp"

namespace plumb {
namespace {

constexpr std::array all_faults{PlacementFault::stray, PlacementFault::hidden, PlacementFault::cut,
                                PlacementFault::deep, PlacementFault::in_the_air};

class PropClassifier {
public:
    PropClassifier(CheckContext& context, const PropVerdicts& facts)
        : world_(context.world), facts_(facts), props_(facts.roles.props()), metrics_(facts.metrics) {
        for (std::uint32_t prop = 0; prop < props_.size(); ++prop) {
            const PropMetrics& own = metrics_[prop];
            InstanceStats& stats = stats_[props_[prop].shape];
            stats.copies += stats.copies == 0 ? 1 + facts.roles.settled_copies(props_[prop].shape) : 1;
            stats.mingling += own.mingles ? 1 : 0;
            for (const PlacementFault fault : all_faults)
                stats.showing[static_cast<std::size_t>(fault)] += shows_some(prop, fault) ? 1 : 0;
            if (own.hidden.share >= game::buried_share && own.stands && own.support &&
                own.support->on != own.hidden.other)
                ++standing_in_[own.hidden.other];
            if (!own.support && !props_[prop].is_stray && own.hidden.share == 0)
                over_nothing_.emplace_back(props_[prop].bounds.min.y, props_[prop].shape);
        }
        std::sort(over_nothing_.begin(), over_nothing_.end());
    }

    /// It alone of three or more does it, or three in four of its copies do not.
    [[nodiscard]] bool is_the_odd_one(std::uint32_t prop, PlacementFault fault) const {
        const std::size_t alike = showing(prop, fault);
        return stats_.at(props_[prop].shape).copies - alike >= (alike <= 1 ? 2 : 3 * alike);
    }

    [[nodiscard]] PropVerdict verdict_on(std::uint32_t prop) const {
        if (props_[prop].is_in_a_gadget) return Excuse::part;
        std::optional<Excuse> first_excuse;
        for (const PlacementFault fault : all_faults) {
            const PropVerdict verdict = judge(prop, fault);
            if (std::holds_alternative<Breach>(verdict)) return verdict;
            if (const Excuse* const excuse = std::get_if<Excuse>(&verdict))
                first_excuse = first_excuse.value_or(*excuse);
        }
        if (first_excuse) return *first_excuse;
        if (props_[prop].is_large) return Excuse::scenery;
        if (!metrics_[prop].stands) return Excuse::mounted;
        return metrics_[prop].overlaps ? PropVerdict(Excuse::slight) : PropVerdict();
    }

private:
    /// What the copies of one shape do.
    struct InstanceStats {
        std::size_t copies = 0;
        std::size_t mingling = 0;
        std::array<std::size_t, all_faults.size()> showing{};
    };

    /// A copy that does a thing half as much still does it.
    [[nodiscard]] bool shows_some(std::uint32_t prop, PlacementFault fault) const {
        const PropMetrics& own = metrics_[prop];
        switch (fault) {
            case PlacementFault::stray:
                return props_[prop].is_stray;
            case PlacementFault::hidden:
                return own.hidden.share >= game::buried_share / 2;
            case PlacementFault::cut:
                return own.cut.share >= game::cut_share / 2;
            case PlacementFault::deep:
                return own.deep.share >= game::deep_share / 2;
            case PlacementFault::in_the_air:
                break;
        }
        return !own.stands;
    }

    /// How many of its shape do, itself included.
    [[nodiscard]] std::size_t showing(std::uint32_t prop, PlacementFault fault) const {
        return stats_.at(props_[prop].shape).showing[static_cast<std::size_t>(fault)];
    }

    [[nodiscard]] bool is_what_its_copies_do(std::uint32_t prop, PlacementFault fault) const {
        const InstanceStats& stats = stats_.at(props_[prop].shape);
        const std::size_t alike = showing(prop, fault);
        // It takes two to be deep in each other, so two are no habit.
        if (alike >= (fault == PlacementFault::deep ? 3U : 2U) && 2 * alike > stats.copies) return true;
        // What is strewn like grass passes through anything.
        constexpr std::size_t strewn = 10;
        return (fault == PlacementFault::cut || fault == PlacementFault::deep) && stats.mingling >= strewn &&
               2 * stats.mingling > stats.copies;
    }

    /// A script or an animation may well put it where it should be, rocks and plants are strewn with less
    /// care than furniture is placed, and what several copies do may be meant.
    [[nodiscard]] Breach breach(std::uint32_t prop, PlacementFault fault, bool is_certain) const {
        const Node* const node = node_of(world_, props_[prop].parts[0]);
        const bool may_be_put_right = props_[prop].motion == Motion::animation ||
                                      (node != nullptr && node->has_script && !is_the_odd_one(prop, fault));
        const bool is_out_of_the_world =
            fault == PlacementFault::stray ||
            (fault == PlacementFault::hidden &&
             largest(size_of(body_bounds(world_, metrics_[prop].hidden.other.body))) >
                 2 * game::largest_thing);
        const bool is_strewn = metrics_[prop].is_ragged && !is_out_of_the_world &&
                               !is_made_to_stand(props_[prop]) && !props_[prop].is_large;
        const bool stands_out = is_the_odd_one(prop, fault) && !metrics_[prop].is_ragged &&
                                (fault == PlacementFault::in_the_air || showing(prop, fault) <= 2);
        const bool has_company =
            !is_out_of_the_world && !stands_out && showing(prop, fault) > 1 && fault != PlacementFault::deep;
        return {fault, is_certain && !has_company && !may_be_put_right && !is_strewn ? Severity::error
                                                                                     : Severity::warning};
    }

    [[nodiscard]] PropVerdict judge(std::uint32_t prop, PlacementFault fault) const {
        const std::vector<BodyId>& parts = props_[prop].parts;
        if (std::any_of(parts.begin(), parts.end(),
                        [&](BodyId part) { return item_of(world_, part).attach_to != Attachment::none; }))
            return {};
        switch (fault) {
            case PlacementFault::stray:
                return judge_straying(prop);
            case PlacementFault::hidden:
                return judge_hiding(prop);
            case PlacementFault::cut:
                return judge_cut(prop);
            case PlacementFault::deep:
                return judge_depth(prop);
            case PlacementFault::in_the_air:
                break;
        }
        const LooseGroup* const group = facts_.group_of[prop];
        if (group == nullptr) return {};
        return group->base == prop ? judge_hovering(prop, *group) : PropVerdict(Excuse::part);
    }

    [[nodiscard]] PropVerdict judge_straying(std::uint32_t prop) const {
        if (!props_[prop].is_stray) return {};
        if (facts_.unknown_under[prop] != nullptr) return Excuse::unchecked;
        const Bounds& level = facts_.roles.scenery_bounds();
        const bool is_far_under =
            props_[prop].bounds.max.y < level.min.y - std::max(size_of(level).x, size_of(level).z);
        // Beside a small stage, a few metres are no distance.
        const bool is_just_beside = props_[prop].bounds.max.y >= level.min.y - game::stray_depth &&
                                    distance_between(props_[prop].bounds, level) < game::largest_thing;
        return breach(prop, PlacementFault::stray,
                      is_far_under || (!props_[prop].is_see_through && !is_just_beside &&
                                       !is_what_its_copies_do(prop, PlacementFault::stray)));
    }

    [[nodiscard]] PropVerdict judge_hiding(std::uint32_t prop) const {
        const PropMetrics& own = metrics_[prop];
        const bool is_odd = is_the_odd_one(prop, PlacementFault::hidden);
        const bool is_mostly_sunk = is_odd && own.hidden.share >= 0.7;
        if (own.hidden.share < game::buried_share && !is_mostly_sunk) return {};
        if (facts_.unknown_under[prop] != nullptr) return Excuse::unchecked;
        if (is_what_its_copies_do(prop, PlacementFault::hidden)) return Excuse::copies;
        // Solid scenery in which several props stand is a room, or water.
        if (const auto company = standing_in_.find(own.hidden.other);
            company != standing_in_.end() && company->second >= 3)
            return Excuse::slight;
        if (is_thin(props_[prop]) && !is_odd && own.is_in_scenery) return Excuse::mounted;
        if (own.is_ragged && own.hidden.share < game::buried_share) return Excuse::slight;
        // The pieces that a level is built of are often left inside each other.
        const bool is_a_block = own.is_in_scenery && props_[prop].motion == Motion::none &&
                                (!is_odd || largest(props_[prop].size()) > game::largest_prop / 2);
        return breach(prop, PlacementFault::hidden, own.hidden.share >= game::buried_share && !is_a_block);
    }

    /// It is cut by its share and by its depth, so a flat back that is barely in a wall does not count.
    [[nodiscard]] PropVerdict judge_cut(std::uint32_t prop) const {
        const PropMetrics& own = metrics_[prop];
        const bool is_odd = is_the_odd_one(prop, PlacementFault::cut);
        const bool is_much = own.cut.share >= game::cut_share &&
                             own.cut_depth > std::min(game::grazing, smallest(props_[prop].size()) / 5);
        const bool is_deep = own.cut.share >= game::cut_share / 2 && own.cut_depth >= 0.95 * game::touching &&
                             is_odd && !is_thin(props_[prop]);
        if (!is_much && !is_deep) return {};
        if (is_what_its_copies_do(prop, PlacementFault::cut)) return Excuse::copies;
        const bool is_a_decal = props_[prop].size().y < game::grazing / 10;
        if (own.is_ragged || is_a_decal || largest(props_[prop].size()) < game::touching)
            return Excuse::slight;
        // A pillar or a corner piece is as high as the wall that it is built into.
        if (is_made_to_stand(props_[prop]) &&
            props_[prop].bounds.max.y >= solid_of(world_, own.cut.other).bounds.max.y - game::touching)
            return Excuse::mounted;
        if (!is_odd && (!own.is_on_a_floor || is_thin(props_[prop]))) return Excuse::mounted;
        return breach(prop, PlacementFault::cut, is_much && props_[prop].motion == Motion::none);
    }

    /// Things are built of props, and put into props. It is a fault only between two of a size that each
    /// stand on their own.
    [[nodiscard]] PropVerdict judge_depth(std::uint32_t prop) const {
        const PropMetrics& own = metrics_[prop];
        if (own.deep.share < game::deep_share) return {};
        if (is_what_its_copies_do(prop, PlacementFault::deep)) return Excuse::copies;
        const std::uint32_t other = facts_.roles.prop_of(own.deep.other.body);
        const PropMetrics& others = metrics_[other];
        if (!own.is_on_a_floor || !others.is_on_a_floor || is_thin(props_[prop]) || is_thin(props_[other]))
            return Excuse::part;
        const double longer = largest(props_[prop].size()) - largest(props_[other].size());
        const bool other_is_blamed =
            others.deep.share >= game::deep_share && facts_.roles.prop_of(others.deep.other.body) == prop &&
            (std::abs(longer) > 1e-3 ? longer > 0
                                     : has_lower_id(world_, {others.deep.part}, {own.deep.part}));
        if (other_is_blamed || (own.is_ragged && others.is_ragged)) return Excuse::slight;
        return breach(prop, PlacementFault::deep,
                      props_[prop].motion == Motion::none && props_[other].motion == Motion::none);
    }

    /// Many different things at one height over nothing stand on a ground that is in another file.
    [[nodiscard]] bool is_on_absent_ground(std::uint32_t prop) const {
        constexpr std::size_t many = 5;
        const double bottom = props_[prop].bounds.min.y;
        std::set<std::uint32_t> shapes;
        for (auto other = std::lower_bound(over_nothing_.begin(), over_nothing_.end(),
                                           std::pair(bottom - 2 * game::touching, 0U));
             other != over_nothing_.end() && other->first <= bottom + 2 * game::touching &&
             shapes.size() < many;
             ++other)
            shapes.insert(other->second);
        return shapes.size() == many;
    }

    /// Platforms that lead away from the scenery are not.
    [[nodiscard]] bool is_alone(std::uint32_t prop) const {
        return for_bodies_near(world_, grown(props_[prop].bounds, game::largest_thing / 2), [&](BodyId body) {
            return facts_.roles.prop_of(body) == prop || !facts_.roles.is_seen(body);
        });
    }

    /// An eye, a spark or an ornament hangs within the outline of a larger prop, or is a speck over one.
    [[nodiscard]] bool is_a_detail(std::uint32_t prop, const LooseGroup& group) const {
        const std::uint32_t under = group.support && group.support->on
                                        ? facts_.roles.prop_of(group.support->on->body)
                                        : ObjectRoles::no_prop;
        if (under == ObjectRoles::no_prop || props_[under].is_large) return false;
        return largest(props_[prop].size()) < game::touching ||
               (!is_the_odd_one(prop, PlacementFault::in_the_air) &&
                contains(props_[under].box, middle_of(props_[prop].bounds)));
    }

    [[nodiscard]] PropVerdict judge_hovering(std::uint32_t prop, const LooseGroup& group) const {
        const Prop& own = props_[prop];
        const auto moves = [&](std::uint32_t member) { return props_[member].motion != Motion::none; };
        if (moves(prop)) return Excuse::moves;
        // Another of the group may be nearer to what is below than the one that was measured.
        if (group.support && group.support->landing.gap <= metrics_[prop].free_gap) return Excuse::slight;
        if (facts_.unknown_under[prop] != nullptr) return Excuse::unchecked;
        const double gap = group.support ? group.support->landing.gap : infinity;
        const Vec3 size = own.size();
        const bool is_a_platform =
            own.is_flat() && std::min(size.x, size.z) >= game::least_tile && gap > game::greatest_slip / 2;
        if (is_a_detail(prop, group)) return Excuse::part;
        if (is_on_absent_ground(prop)) return Excuse::aloft;
        const bool is_over_water =
            group.support && group.support->on && facts_.roles.is_water(group.support->on->body);
        if (is_the_odd_one(prop, PlacementFault::in_the_air))
            return breach(prop, PlacementFault::in_the_air,
                          !is_a_platform && group.support && !is_over_water &&
                              (!own.is_large || gap >= 2 * game::touching) &&
                              (!group.grazes_something || gap <= game::greatest_slip));
        // Coins hover by nature, and trees do not.
        if (is_what_its_copies_do(prop, PlacementFault::in_the_air) &&
            !(is_made_to_stand(own) && !own.is_see_through &&
              gap <= std::min(game::greatest_slip, size.y / 3)))
            return Excuse::copies;
        if (!group.support) {
            const bool is_lost =
                !own.is_large && !own.is_flat() && !own.is_see_through &&
                !is_empty(facts_.roles.scenery_bounds()) && is_alone(prop) &&
                distance_between(own.bounds, facts_.roles.scenery_bounds()) > game::largest_thing &&
                own.bounds.min.y < facts_.roles.scenery_bounds().max.y + game::greatest_slip;
            return is_lost ? PropVerdict(Breach{PlacementFault::in_the_air, Severity::warning})
                           : Excuse::aloft;
        }
        if (is_a_platform || own.is_see_through || is_over_water) return Excuse::aloft;
        if (!own.is_large && gap <= 2 * metrics_[prop].free_gap) return Excuse::slight;
        if (gap <= game::greatest_slip)
            return breach(
                prop, PlacementFault::in_the_air,
                !group.grazes_something && !own.is_large && showing(prop, PlacementFault::in_the_air) <= 1);
        if (group.grazes_something) return Excuse::mounted;
        return size.y >= 1 && largest(size) <= game::largest_thing
                   ? PropVerdict(Breach{PlacementFault::in_the_air, Severity::warning})
                   : Excuse::aloft;
    }

    const WorldState& world_;
    const PropVerdicts& facts_;
    const std::vector<Prop>& props_;
    std::span<const PropMetrics> metrics_;
    std::vector<std::pair<double, std::uint32_t>> over_nothing_;  ///< The bottom and shape of each such prop.
    std::map<std::uint32_t, InstanceStats> stats_;                ///< By shape.
    std::map<Ref, std::size_t>
        standing_in_;  ///< For scenery: how many props within it stand on something else.
};

}  // namespace

PropVerdicts::PropVerdicts(CheckContext& context) : roles(context.shared<ObjectRoles>()) {
    const std::vector<Prop>& props = roles.props();
    const auto& sampler = context.shared<SurfaceSamples>();
    metrics = parallel_collect<PropMetrics>(
        props.size(), 8, [&](std::size_t prop, std::vector<PropMetrics>& found) {
            found.push_back(measure_prop(context, roles, sampler, props[prop]));
        });
    const PropClassifier classifier(context, *this);
    groups = loose_groups(context, roles, metrics, [&](std::uint32_t prop) {
        return !metrics[prop].stands && classifier.is_the_odd_one(prop, PlacementFault::in_the_air);
    });
    group_of.resize(props.size());
    std::size_t loose = 0;
    for (const LooseGroup& group : groups) {
        for (const std::uint32_t prop : group.props) group_of[prop] = &group;
        loose += props[group.base].motion == Motion::none ? group.props.size() : 0;
    }
    // Something unknown holds only what is near it or has nothing else below, unless the level has no other
    // ground.
    const auto& unknowns = context.shared<Unknowns>();
    unknown_under.resize(props.size());
    for (const LooseGroup& group : groups) {
        const Bounds box = grown(props[group.base].bounds, game::touching);
        const Unchecked* unknown = group.support ? unknowns.one_in(box) : unknowns.one_under(box);
        // No terrain comes between a thing and the pavement just under it.
        if (unknown != nullptr && unknown->is_extent_guessed && group.support && group.support->on &&
            group.support->landing.gap <= 2 * game::touching &&
            largest(size_of(body_bounds(context.world, group.support->on->body))) <= 2 * game::largest_thing)
            continue;
        // A collider with nothing drawn on it may be that of a model that could not be read.
        const Vec3 foot = at_height(in_plan(middle_of(box)), props[group.base].bounds.min.y);
        const auto is_anothers = [&](const Ref& ref) {
            return largest(size_of(body_bounds(context.world, ref.body))) > 2 * largest(size_of(box));
        };
        const auto is_on_a_collider = [&] {
            return first_crossing(context.world, Purpose::collider,
                                  {foot + Vec3(0, 2 * game::touching, 0), {0, -1, 0}, 0, 3 * game::touching},
                                  is_anothers)
                .has_value();
        };
        if (unknown == nullptr && unknowns.possible_ground() != nullptr &&
            (!group.support || 2 * loose > props.size() ||
             (group.support->landing.gap > 3 * game::touching && is_on_a_collider())))
            unknown = unknowns.possible_ground();
        for (const std::uint32_t prop : group.props) unknown_under[prop] = unknown;
    }
    // What is stray is so by the scenery that was read.
    for (std::uint32_t prop = 0; prop < props.size() && 2 * loose > props.size(); ++prop) {
        if (props[prop].is_stray && unknown_under[prop] == nullptr)
            unknown_under[prop] = unknowns.possible_ground();
    }
    verdicts.reserve(props.size());
    for (std::uint32_t prop = 0; prop < props.size(); ++prop) verdicts.push_back(classifier.verdict_on(prop));
}

}  // namespace plumb
