#include "rules/game/verdicts.hpp"

#include "rules/game/thresholds.hpp"

namespace plumb {
namespace {

/// What can be amiss with a prop, the gravest first.
enum class PlacementFault : std::uint8_t { stray, hidden, cut, deep, in_the_air };
constexpr std::array all_faults{PlacementFault::stray, PlacementFault::hidden, PlacementFault::cut,
                                PlacementFault::deep, PlacementFault::in_the_air};
constexpr std::array rules_of_faults{Rule::stray, Rule::buried, Rule::collision, Rule::collision,
                                     Rule::floating};

/// `boldness` scales the shares: a copy that does a thing half as much still does it.
bool shows(const PropMetrics& own, PlacementFault fault, double boldness) {
    switch (fault) {
        case PlacementFault::stray:
            return own.stray_by > 0;
        case PlacementFault::hidden:
            return own.hidden.share >= 1 - (1 - game::buried_share) / boldness;
        case PlacementFault::cut:
            return own.cut.share >= game::cut_share * boldness;
        case PlacementFault::deep:
            return own.deep.share >= game::deep_share * boldness;
        case PlacementFault::in_the_air:
            break;
    }
    return !own.stands;
}

class PropClassifier {
public:
    PropClassifier(const CheckContext& context, const ObjectRoles& roles,
                   std::span<const PropMetrics> metrics, std::span<const std::uint32_t> shapes)
        : world_(context.world),
          roles_(roles),
          metrics_(metrics),
          shapes_(shapes),
          stats_(metrics.size() + 1) {
        for (std::size_t prop = 0; prop < metrics.size(); ++prop) {
            const PropMetrics& own = metrics[prop];
            InstanceStats& stats = stats_[shapes[prop]];
            ++stats.copies;
            stats.mingling += own.mingles ? 1 : 0;
            for (const PlacementFault fault : all_faults)
                stats.showing[static_cast<std::size_t>(fault)] += shows(own, fault, 0.5) ? 1 : 0;
            if (shows(own, PlacementFault::hidden, 1) && own.stands && own.support &&
                own.support->on != own.hidden.other)
                ++standing_in_[own.hidden.other];
        }
    }

    [[nodiscard]] PropVerdict verdict_on(std::size_t prop) const {
        const PropMetrics& own = metrics_[prop];
        std::optional<Excuse> first_excuse;
        for (const PlacementFault fault : all_faults) {
            if (!shows(own, fault, 1)) continue;
            const std::optional<Excuse> excuse = excuse_for(prop, fault);
            if (!excuse)
                return Breach{rules_of_faults[static_cast<std::size_t>(fault)],
                              fault == PlacementFault::deep};
            first_excuse = first_excuse.value_or(*excuse);
        }
        if (first_excuse) return *first_excuse;
        return own.overlaps ? PropVerdict(Excuse::slight) : PropVerdict();
    }

private:
    /// What the copies of one shape do.
    struct InstanceStats {
        std::size_t copies = 0;
        std::size_t mingling = 0;
        std::array<std::size_t, all_faults.size()> showing{};
    };

    template <class Test>
    [[nodiscard]] bool has_a_part(std::size_t prop, const Test& test) const {
        const std::vector<BodyId>& parts = roles_.props()[prop].parts;
        return std::any_of(parts.begin(), parts.end(),
                           [&](BodyId part) { return test(item_of(world_, part)); });
    }
    [[nodiscard]] bool moves(std::size_t prop) const {
        const std::vector<BodyId>& parts = roles_.props()[prop].parts;
        return std::any_of(parts.begin(), parts.end(),
                           [&](BodyId part) { return starts_anywhere(world_, part); });
    }

    [[nodiscard]] std::optional<Excuse> excuse_for(std::size_t prop, PlacementFault fault) const {
        if (moves(prop)) return Excuse::moves;
        if (has_a_part(prop, [](const Item& item) { return item.attach_to != Attachment::none; }))
            return Excuse::mounted;
        const PropMetrics& own = metrics_[prop];
        if (own.may_be_held && (fault == PlacementFault::stray || fault == PlacementFault::in_the_air))
            return Excuse::unchecked;
        const InstanceStats& stats = stats_[shapes_[prop]];
        const std::size_t showing = stats.showing[static_cast<std::size_t>(fault)];
        // It takes two to be deep in each other, so two are no habit.
        if (showing >= (fault == PlacementFault::deep ? 3U : 2U) && 2 * showing > stats.copies)
            return Excuse::copies;
        // What is strewn like grass passes through anything.
        if ((fault == PlacementFault::cut || fault == PlacementFault::deep) &&
            stats.mingling >= game::strewn_copies && 2 * stats.mingling > stats.copies)
            return Excuse::copies;

        const bool is_the_odd_one = stats.copies - showing >= std::max<std::size_t>(2, 3 * showing);
        switch (fault) {
            case PlacementFault::stray:
                return std::nullopt;
            case PlacementFault::hidden: {
                const auto company = standing_in_.find(own.hidden.other);
                if (company != standing_in_.end() && company->second >= game::props_in_a_room)
                    return Excuse::slight;
                return own.is_thin && !is_the_odd_one && own.is_set_in_scenery
                           ? std::optional(Excuse::mounted)
                           : std::nullopt;
            }
            case PlacementFault::cut:
                return is_the_odd_one || (own.is_on_a_floor && !own.is_thin) ? std::nullopt
                                                                             : std::optional(Excuse::mounted);
            case PlacementFault::deep:
                return excuse_for_depth(prop);
            case PlacementFault::in_the_air:
                break;
        }
        const bool is_among_props = own.touches_a_prop && own.support && own.support->on &&
                                    roles_.part_of(own.support->on->body) == Part::prop;
        if (is_the_odd_one && own.support && !own.is_set_in_scenery && !is_among_props) return std::nullopt;
        if (own.touches_a_prop || own.reaches_into_scenery || own.is_set_in_scenery || own.is_thin)
            return Excuse::mounted;
        if (stats.copies == 1 && own.support && own.support->landing.gap <= 2 * own.free_gap)
            return Excuse::slight;
        return own.support && own.support->landing.gap <= game::greatest_slip ? std::nullopt
                                                                              : std::optional(Excuse::aloft);
    }

    /// Things are built of props, and put into props. It is a slip only between two of a size that each stand
    /// on their own.
    [[nodiscard]] std::optional<Excuse> excuse_for_depth(std::size_t prop) const {
        const PropMetrics& own = metrics_[prop];
        const std::uint32_t other = roles_.prop_of(own.deep.other.body);
        if (moves(other)) return Excuse::moves;
        const PropMetrics& others = metrics_[other];
        const double size = largest(size_of(roles_.props()[prop].bounds));
        const double other_size = largest(size_of(roles_.props()[other].bounds));
        if (!own.is_on_a_floor || !others.is_on_a_floor || own.is_thin || others.is_thin) return Excuse::part;
        const bool other_is_blamed =
            shows(others, PlacementFault::deep, 1) && roles_.prop_of(others.deep.other.body) == prop &&
            (std::abs(size - other_size) > 1e-3 ? other_size < size
                                                : has_lower_id(world_, {others.deep.part}, {own.deep.part}));
        return other_is_blamed ? std::optional(Excuse::slight) : std::nullopt;
    }

    const WorldState& world_;
    const ObjectRoles& roles_;
    std::span<const PropMetrics> metrics_;
    std::span<const std::uint32_t> shapes_;
    std::vector<InstanceStats> stats_;  ///< By shape.
    std::map<Ref, std::size_t>
        standing_in_;  ///< For scenery: how many props within it stand on something else.
};

}  // namespace

std::vector<PropVerdict> judge_props(const CheckContext& context, const ObjectRoles& roles,
                                     std::span<const PropMetrics> metrics,
                                     std::span<const std::uint32_t> shapes) {
    const PropClassifier classifier(context, roles, metrics, shapes);
    std::vector<PropVerdict> verdicts;
    verdicts.reserve(metrics.size());
    for (std::size_t prop = 0; prop < metrics.size(); ++prop) verdicts.push_back(classifier.verdict_on(prop));
    return verdicts;
}

}  // namespace plumb
