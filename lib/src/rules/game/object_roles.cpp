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

/// In lower case, and without the number that Blender gives a copy, as in "wall-colonly.001".
std::string plain_name(std::string name) {
    std::transform(name.begin(), name.end(), name.begin(), lower_case);
    const std::size_t dot = name.rfind('.');
    if (dot != std::string::npos && name.find_first_not_of("0123456789", dot + 1) == std::string::npos)
        name.erase(dot);
    return name;
}

std::string_view last_word(std::string_view name) {
    return name.substr(name.find_last_of("-_$ ") + 1);
}

/// Whether `test` holds for the plain name of the object, or of one of its ancestors.
template <class Test>
bool has_a_name_that(const Object& object, const Test& test) {
    const auto passes = [&](const std::string& name) { return test(plain_name(name)); };
    if (!object.labels) return passes(object.id);
    return passes(object.labels->name.empty() ? object.id : object.labels->name) ||
           std::any_of(object.labels->tags.begin(), object.labels->tags.end(), passes);
}

/// Unreal's prefixes, Godot's suffixes, the words that Unity's users add, and the coarser levels of detail.
bool is_a_proxy_name(std::string_view name) {
    for (const std::string_view prefix : {"ucx_", "ubx_", "usp_", "ucp_", "mcdcx_"}) {
        if (name.starts_with(prefix)) return true;
    }
    const std::string_view word = last_word(name);
    const bool is_a_coarser_level =
        word.size() == 4 && word.starts_with("lod") && word[3] >= '1' && word[3] <= '9';
    constexpr std::array<std::string_view, 9> words{"colonly",   "convcolonly", "occonly",
                                                    "navmesh",   "noimp",       "collider",
                                                    "colliders", "collision",   "collisions"};
    return is_a_coarser_level || std::find(words.begin(), words.end(), word) != words.end();
}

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

bool is_a_proxy(const Object& object) {
    return has_a_name_that(object, is_a_proxy_name);
}

bool starts_anywhere(const Item& item) {
    return item.moves || has_a_name_that(item, [](std::string_view name) {
               return last_word(name) == "rigid" && name != "rigid";
           });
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
        proxies_[body] = is_a_proxy(item_of(world, body));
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
