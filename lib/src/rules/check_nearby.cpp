#include "base/output.hpp"
#include "rules/context.hpp"
#include "rules/fixes/thresholds.hpp"
#include "world/queries/excerpt.hpp"

/// Checking a few objects, by what is around them.
namespace plumb {
namespace {

using fixes::reach_of_a_door;

/// The rules that the surroundings of an object decide. The others would take an excerpt for the whole.
constexpr std::array local_rules{Rule::collision,    Rule::graze,     Rule::duplicate, Rule::floating,
                                 Rule::hanging,      Rule::unstable,  Rule::wall_fit,  Rule::ceiling_fit,
                                 Rule::door_blocked, Rule::clearance, Rule::data,      Rule::buried,
                                 Rule::truncated,    Rule::headroom,  Rule::door_drop, Rule::opening_blocked};

CheckResult only_about(CheckResult result, std::span<const std::string> ids) {
    const std::set<std::string_view> wanted(ids.begin(), ids.end());
    std::erase_if(result.findings, [&](const Finding& finding) {
        return std::none_of(finding.ids.begin(), finding.ids.end(),
                            [&](const std::string& id) { return wanted.contains(id); });
    });
    return result;
}

/// An object to check.
struct Focus {
    Bounds bounds;
    Kind kind = Kind::item;
    BodyId body = no_body;  ///< For one that is only being tried, its parent.
};

enum class Look : std::uint8_t {
    quick,    ///< At all that can be at fault with it. Less to stand on can only add findings.
    thorough  ///< Also at what is under it, and at where its move may lead.
};

void take_around(const WorldState& world, const CheckSettings& settings, const Focus& focus, Look look,
                 Excerpt& excerpt) {
    const auto anything = [](BodyId /*body*/) { return true; };
    const bool is_an_opening =
        focus.kind == Kind::door || focus.kind == Kind::window || focus.kind == Kind::opening;
    const double touch = std::max({resting_drop(world, settings.distances) + settings.distances.tolerance,
                                   settings.clearance.value_or(0), tolerances::harmless_drop});
    const double reach = touch + (look == Look::thorough ? fixes::nearby + reach_of_a_door
                                  : is_an_opening        ? reach_of_a_door
                                                         : 0);
    const Rect plan = in_plan(focus.bounds);
    const double bottom = focus.bounds.min.y - touch;
    const double top = focus.bounds.max.y + touch;
    excerpt.take(focus.body);
    excerpt.take_within(
        at_heights(grown(plan, reach), bottom, top + (focus.kind == Kind::stair ? settings.headroom : 0)),
        anything);
    excerpt.take_within(
        at_heights(grown(plan, reach_of_a_door), bottom - settings.headroom, top), [&](BodyId body) {
            const Kind kind = kind_of(world, body);
            return kind == Kind::stair || (kind == Kind::door && rough_bounds(world, body).max.y >= bottom);
        });
    if (focus.body != no_body && host_wall(world, focus.body) != no_body)
        for_children_of(world, parent_of(world, focus.body), [&](BodyId mate) { excerpt.take(mate); });
    // Terrain may be any way over it.
    if (has_meshes(world))
        excerpt.take_within(at_heights(plan, top, infinity), [&](BodyId body) {
            return role_of(world, body) == Role::item && item_of(world, body).is_static &&
                   item_of(world, body).mesh;
        });
    if (look == Look::quick) return;
    excerpt.take_within(at_heights(grown(plan, reach_of_a_door), -infinity, bottom), anything);
    excerpt.keep_grids_whole();
}

CheckResult check_around(const WorldState& world, std::span<const Focus> foci,
                         std::span<const std::string> ids, const Item* added,
                         std::span<const std::string> ignore_ids, const CheckSettings& settings) {
    CheckSettings local = settings;
    for (const RuleInfo& info : rules()) {
        if (std::count(local_rules.begin(), local_rules.end(), info.rule) == 0) local.off.insert(info.rule);
    }
    CheckResult result;
    for (const Look look : {Look::quick, Look::thorough}) {
        Excerpt excerpt(world, resting_drop(world, settings.distances), ignore_ids);
        for (const Focus& focus : foci) take_around(world, settings, focus, look, excerpt);
        result = only_about(check(excerpt.world_with(added), local), ids);
        if (result.findings.empty()) break;
    }
    return result;
}

}  // namespace

CheckResult check_objects(const World& checked, std::span<const std::string> ids,
                          const CheckSettings& settings) {
    const WorldState& world = checked.state();
    const Scene& scene = authored(world);
    // Which things are props, and which rooms are sealed, depends on the whole of a scene.
    bool is_local = profile_of(world, settings) == Profile::strict && scene.nodes.empty();
    std::vector<Focus> foci;
    for (const std::string& id : ids) {
        const BodyId body = body_called(world, id);
        const auto is_it = [&](const auto& object) { return object.id == id; };
        if (!find_ref(world, id) && !find_ref(world, id, Purpose::collider) &&
            std::none_of(scene.flaws.begin(), scene.flaws.end(), is_it) &&
            std::none_of(scene.unchecked.begin(), scene.unchecked.end(), is_it))
            throw Error("there is no object " + in_quotes(id));
        is_local = is_local && body != no_body &&
                   (role_of(world, body) == Role::item || role_of(world, body) == Role::opening);
        if (!is_local) continue;
        const Bounds own = body_bounds(world, body);
        foci.push_back(
            {is_empty(own) ? body_bounds(world, parent_of(world, body)) : indexed_bounds(world, body),
             kind_of(world, body), body});
    }
    return is_local ? check_around(world, foci, ids, nullptr, {}, settings)
                    : only_about(check(checked, settings), ids);
}

CheckResult check_placement(const World& checked, const Item& item, std::span<const std::string> ignore_ids,
                            const CheckSettings& settings) {
    const WorldState& world = checked.state();
    if (item.id.empty() || body_called(world, item.id) != no_body)
        throw Error("the item needs an id of its own");
    // It throws for an item that cannot be placed at all.
    static_cast<void>(checked.slab_under(item));
    // What it hangs on stays, and so does the floor that lifts it.
    std::vector<std::string> ignored(ignore_ids.begin(), ignore_ids.end());
    std::erase_if(ignored, [&](const std::string& id) {
        const BodyId body = body_called(world, id);
        return id == item.parent || (body != no_body && role_of(world, body) == Role::slab);
    });
    if (profile_of(world, settings) == Profile::strict) {
        const Focus focus{bounds_of_tried(world, item), item.kind, body_called(world, item.parent)};
        return check_around(world, {&focus, 1}, {&item.id, 1}, &item, ignored, settings);
    }
    // The rules of play are about nodes, and it has none.
    CheckSettings about_props = settings;
    about_props.off.insert(
        {Rule::collider_mismatch, Rule::missing_collider, Rule::spawn, Rule::leak, Rule::z_fighting});
    Excerpt whole(world, 0, ignored);
    whole.take_everything();
    return only_about(check(whole.world_with(&item), about_props), {&item.id, 1});
}

}  // namespace plumb
