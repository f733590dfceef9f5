#include "rules/game/object_roles.hpp"

#include "base/parallel.hpp"
#include "base/words.hpp"
#include "geometry/distance.hpp"
#include "rules/game/assemblies.hpp"
#include "rules/game/thresholds.hpp"
#include "scene/names.hpp"
#include "solids/drop.hpp"
#include "solids/overlap.hpp"
#include "world/queries/nearby.hpp"

namespace plumb {
namespace {

/// What the file or the settings say that an item is, if they say.
std::optional<Part> part_given(const Item& item, const CheckSettings& settings) {
    const auto is_in = [&](const std::vector<Selector>& list) {
        return std::any_of(list.begin(), list.end(),
                           [&](const Selector& selector) { return selects(selector, item, item.kind); });
    };
    if (item.is_static || is_in(settings.scenery)) return Part::scenery;
    return is_in(settings.props) ? std::optional(Part::prop) : std::nullopt;
}

/// A piece of floor or of wall with another of its size flush beside it.
bool is_a_tile(const WorldState& world, BodyId body, std::span<const Bounds> bounds) {
    const Solid box = box_around(solid_of(world, {body}));
    const Vec3 sides = box.half * 2.0;
    const Vec3 size = size_of(bounds[body]);
    const double middling = sides.x + sides.y + sides.z - largest(sides) - smallest(sides);
    if (middling < game::least_tile || smallest(sides) > game::tile_thickness * middling) return false;
    const double slack = 0.02 * largest(sides);
    return !for_bodies_near(world, grown(bounds[body], slack), [&](BodyId other) {
        if (other == body || largest(glm::abs(size_of(bounds[other]) - size)) > slack) return true;
        const Vec3 step = middle_of(bounds[other]) - middle_of(bounds[body]);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 side = box.frame.axes[axis] * sides[axis];
            if (sides[axis] > smallest(sides) &&
                std::min(glm::distance(step, side), glm::distance(step, -side)) <= slack)
                return false;
        }
        return true;
    });
}

/// The longest side of a box around them, upright or turned with the one item.
double length_of(const WorldState& world, const Prop& thing) {
    const double upright = largest(size_of(thing.bounds));
    return thing.parts.size() > 1
               ? upright
               : std::min(upright, 2 * largest(box_around(solid_of(world, {thing.parts[0]})).half));
}

}  // namespace

bool is_a_proxy(const WorldState& world, BodyId body) {
    const Node* const node = node_of(world, body);
    return node != nullptr && (node->is_proxy || node->is_level_of_detail);
}

bool starts_anywhere(const WorldState& world, BodyId item) {
    const Node* const node = node_of(world, item);
    return item_of(world, item).moves || (node != nullptr && node->moves);
}

ObjectRoles::ObjectRoles(const WorldState& world, const CheckSettings& settings)
    : parts_(body_count(world), Part::none), proxies_(parts_.size()), prop_of_(parts_.size(), no_prop) {
    std::vector<Bounds> bounds(parts_.size());
    parallel_for(bounds.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (auto body = static_cast<BodyId>(begin); body < end; ++body) {
            if (has_solid(world, body))
                bounds[body] = role_of(world, body) == Role::item ? tight_bounds(solid_of(world, {body}))
                                                                  : body_bounds(world, body);
        }
    });

    std::vector<BodyId> undecided;
    for (BodyId body = 0; body < parts_.size(); ++body) {
        if (!has_solid(world, body)) continue;
        parts_[body] = Part::scenery;
        if (role_of(world, body) != Role::item) continue;
        proxies_[body] = is_a_proxy(world, body);
        const std::optional<Part> given = part_given(item_of(world, body), settings);
        if (proxies_[body])
            parts_[body] = given.value_or(
                length_of(world, {{body}, bounds[body]}) <= game::largest_prop ? Part::prop : Part::scenery);
        if (!proxies_[body] && given != Part::scenery) undecided.push_back(body);
    }
    for (Prop& thing : assemble(world, undecided, bounds)) {
        const auto is_given_as_prop = [&](BodyId part) {
            return part_given(item_of(world, part), settings) == Part::prop;
        };
        if (length_of(world, thing) > game::largest_prop + tolerances::same_pose ||
            is_a_tile(world, thing.parts[0], bounds))
            std::erase_if(thing.parts, [&](BodyId part) { return !is_given_as_prop(part); });
        if (thing.parts.empty()) continue;
        thing.bounds = {};
        for (const BodyId part : thing.parts) {
            parts_[part] = Part::prop;
            prop_of_[part] = static_cast<std::uint32_t>(props_.size());
            thing.bounds = merged(thing.bounds, bounds[part]);
        }
        props_.push_back(std::move(thing));
    }
    find_skies(world, bounds);
    for (BodyId body = 0; body < parts_.size(); ++body) {
        if (parts_[body] == Part::scenery) scenery_bounds_ = merged(scenery_bounds_, bounds[body]);
    }
    find_strays();
    for (const Unchecked& unknown : authored(world).unchecked) {
        const Bounds extent = extent_of(world, unknown);
        if (std::min(size_of(extent).x, size_of(extent).z) > game::largest_prop)
            lowest_unknown_floor_ = std::min(lowest_unknown_floor_, extent.min.y);
    }
}

/// A level may be mostly props, such as small platforms, so each that belongs to it extends it, the nearest
/// first.
void ObjectRoles::find_strays() {
    strays_.resize(props_.size());
    if (is_empty(scenery_bounds_)) return;
    std::vector<std::pair<double, std::uint32_t>> outside;
    for (std::uint32_t prop = 0; prop < props_.size(); ++prop) {
        if (const double distance = distance_between(props_[prop].bounds, scenery_bounds_); distance > 0)
            outside.emplace_back(distance, prop);
    }
    std::sort(outside.begin(), outside.end());
    Bounds level = scenery_bounds_;
    Bounds extended = level;
    for (std::size_t at = 0; at < outside.size(); ++at) {
        // Props that are equally far do not vouch for each other, so their order does not show.
        if (at > 0 && outside[at].first > outside[at - 1].first) level = extended;
        const Bounds& own = props_[outside[at].second].bounds;
        strays_[outside[at].second] =
            own.max.y < level.min.y - game::stray_depth ||
            distance_between(own, level) > std::max(size_of(level).x, size_of(level).z);
        if (!strays_[outside[at].second]) extended = merged(extended, own);
    }
}

/// A sky is tall, arches over the middle of the level, and has no prop on it or against it.
void ObjectRoles::find_skies(const WorldState& world, std::span<const Bounds> bounds) {
    if (props_.empty()) return;
    std::array<std::vector<double>, 3> middles;
    for (const Prop& prop : props_) {
        for (int axis = 0; axis < 3; ++axis) middles[axis].push_back(middle_of(prop.bounds)[axis]);
    }
    Vec3 heart{0};
    for (int axis = 0; axis < 3; ++axis) {
        const auto median = middles[axis].begin() + std::ssize(middles[axis]) / 2;
        std::nth_element(middles[axis].begin(), median, middles[axis].end());
        heart[axis] = *median;
    }
    for (BodyId body = 0; body < parts_.size(); ++body) {
        const Vec3 size = size_of(bounds[body]);
        if (parts_[body] != Part::scenery || role_of(world, body) != Role::item ||
            size.y < std::max(size.x, size.z) / 5)
            continue;
        const Solid solid = solid_of(world, {body});
        if (top_at(solid, in_plan(heart)).value_or(-infinity) <
            heart.y + std::max(game::least_sky, size.y / 4))
            continue;
        const auto is_against_it = [&](const Prop& prop) {
            return solid.is_mesh() && distance_between(solid_of(world, {prop.parts[0]}), solid,
                                                       game::least_gap) <= game::least_gap;
        };
        if (std::none_of(props_.begin(), props_.end(), is_against_it)) parts_[body] = Part::sky;
    }
}

}  // namespace plumb
