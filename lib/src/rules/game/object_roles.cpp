#include "rules/game/object_roles.hpp"

#include "geometry/distance.hpp"
#include "rules/game/motion.hpp"
#include "rules/game/shapes.hpp"
#include "rules/game/sizes.hpp"
#include "rules/game/thresholds.hpp"
#include "scene/names.hpp"
#include "solids/overlap.hpp"
#include "world/queries/support.hpp"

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
    if (middling(sides) < game::least_tile || smallest(sides) > game::flat_share * middling(sides))
        return false;
    const double slack = 0.02 * largest(sides);
    return !for_bodies_near(world, grown(bounds[body], slack), [&](BodyId other) {
        if (other == body || largest(glm::abs(size_of(bounds[other]) - size_of(bounds[body]))) > slack)
            return true;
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

double plan_width(const Bounds& box) {
    return std::max(size_of(box).x, size_of(box).z);
}

}  // namespace

bool ObjectRoles::is_a_proxy(const WorldState& world, BodyId body) {
    const Node* const node = node_of(world, body);
    return node != nullptr && (node->is_proxy || node->is_level_of_detail);
}

ObjectRoles::ObjectRoles(CheckContext& context)
    : world_(context.world),
      tree_(context.shared<NodeTree>()),
      parts_(body_count(world_), Part::none),
      prop_of_(parts_.size(), no_prop) {
    LargeVector<Bounds> bounds(parts_.size());
    std::vector<std::optional<Part>> given(parts_.size());
    parallel_for(bounds.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (auto body = static_cast<BodyId>(begin); body < end; ++body) {
            if (!has_solid(world_, body)) continue;
            given[body] = role_of(world_, body) == Role::item
                              ? part_given(item_of(world_, body), context.settings)
                              : Part::scenery;
            const Node* const node = node_of(world_, body);
            const double length =
                node != nullptr ? largest(upright_size(solid_of(world_, {body}))) : infinity;
            // A floor that is not drawn still holds things up, but a prop's own proxy does not.
            if (is_a_proxy(world_, body))
                given[body] = given[body] == Part::scenery || length > game::largest_prop ? Part::scenery
                                                                                          : Part::unseen;
            if (!given[body] && is_scattered(world_, body) && length < game::largest_prop / 2)
                given[body] = Part::unseen;
            bounds[body] = role_of(world_, body) == Role::item && given[body] != Part::unseen
                               ? tight_bounds(solid_of(world_, {body}))
                               : body_bounds(world_, body);
            parts_[body] = given[body] == Part::unseen ? Part::unseen : Part::scenery;
        }
    });

    std::vector<BodyId> undecided;
    for (BodyId body = 0; body < parts_.size(); ++body) {
        if (parts_[body] == Part::scenery && given[body] != Part::scenery) undecided.push_back(body);
    }
    LargeVector<Thing> things = assemble(world_, tree_, undecided, bounds);
    number_shapes(world_, things);
    settled_copies_.resize(things.size() + 1);
    std::vector<Thing> large;
    reserve_large(props_, things.size());
    for (Thing& thing : things) {
        const bool is_large = largest(thing.size()) > game::largest_prop + 1e-3;
        if (!is_large && !is_a_tile(world_, thing.parts[0], bounds)) {
            add_prop(std::move(thing), false);
            continue;
        }
        std::vector<BodyId> chosen = thing.parts;
        std::erase_if(chosen, [&](BodyId part) { return given[part] != Part::prop; });
        if (!chosen.empty()) {
            Thing prop = thing_of(world_, std::move(chosen), bounds);
            prop.shape = thing.shape;
            add_prop(std::move(prop), false);
        } else if (is_large) {
            large.push_back(std::move(thing));
        } else {
            settled_.push_back(thing.parts[0]);
        }
    }
    find_skies(bounds);
    std::erase_if(large, [&](const Thing& thing) { return parts_[thing.parts[0]] == Part::sky; });
    find_loose(large, context.tolerance);
    for (BodyId body = 0; body < parts_.size(); ++body) {
        if (parts_[body] == Part::scenery) scenery_bounds_ = merged(scenery_bounds_, bounds[body]);
    }
    find_strays();
    find_gadgets(bounds);
    parallel_for(props_.size(), 2048, [&](std::size_t begin, std::size_t end) {
        for (Prop& prop : std::span(props_).subspan(begin, end - begin)) {
            prop.motion = motion_of(world_, tree_, prop);
            prop.is_see_through = is_see_through(prop.parts[0]);
        }
    });
}

bool ObjectRoles::is_of_the_player(BodyId body) const {
    for (NodeId at = node_id_of(world_, body); at != NodeId::none; at = tree_[at].parent) {
        if (tree_[at].is_player || tree_[at].kind == NodeKind::spawn || tree_[at].kind == NodeKind::camera)
            return true;
    }
    return false;
}

bool ObjectRoles::is_see_through(BodyId body) const {
    const NodeId top = node_id_of(world_, body);
    bool has_a_mesh = false;
    for (std::uint32_t index = index_of(top); top != NodeId::none && index < tree_.end_of(top); ++index) {
        const Node& node = tree_[NodeId{index}];
        if (!node.mesh || node.is_hidden || tree_.item_at(NodeId{index}) != body) continue;
        has_a_mesh = true;
        if (material_of(node, 0).is_opaque) return false;
    }
    return has_a_mesh;
}

bool ObjectRoles::is_water(BodyId body) const {
    if (!is_see_through(body)) return false;
    const Bounds box = body_bounds(world_, body);
    const Vec3 top = at_height(in_plan(middle_of(box)), box.max.y);
    return for_things_near(
        world_, grown(Bounds{top, top}, game::touching), [](const Ref& /*ref*/) { return false; },
        Purpose::collider);
}

bool ObjectRoles::is_scattered(const WorldState& world, BodyId body) {
    const Node* const node = node_of(world, body);
    return node != nullptr && node->is_generated && node->owner != NodeId::none &&
           !item_of(world, body).is_static;
}

/// Such an instance is opened because its parts lie apart, but it is its script that says where they go.
void ObjectRoles::find_gadgets(std::span<const Bounds> bounds) {
    constexpr std::size_t most_parts = 6;
    for (std::uint32_t top = 1; top < tree_.all().size(); ++top) {
        if (!tree_[NodeId{top}].is_instance || !tree_[NodeId{top}].has_script) continue;
        std::vector<BodyId> parts;
        for (std::uint32_t index = top; index < tree_.end_of(NodeId{top}) && parts.size() <= most_parts;
             ++index) {
            const BodyId item = tree_.item_at(NodeId{index});
            if (item != no_body && node_id_of(world_, item) == NodeId{index} &&
                tree_[NodeId{index}].source.file != tree_[NodeId{top}].source.file && is_seen(item))
                parts.push_back(item);
        }
        const auto length_of = [&](BodyId part) { return std::round(largest(size_of(bounds[part])) * 1e3); };
        std::stable_sort(parts.begin(), parts.end(),
                         [&](BodyId a, BodyId b) { return length_of(a) > length_of(b); });
        if (parts.size() < 2 || parts.size() > most_parts) continue;
        for (const BodyId part : parts) {
            if (prop_of_[part] != no_prop && prop_of_[part] != prop_of_[parts[0]])
                props_[prop_of_[part]].is_in_a_gadget = true;
        }
    }
}

void ObjectRoles::add_prop(Thing thing, bool is_large) {
    for (const BodyId part : thing.parts) {
        parts_[part] = Part::prop;
        prop_of_[part] = static_cast<std::uint32_t>(props_.size());
    }
    props_.push_back({std::move(thing), is_large});
}

/// Something large that touches no other scenery is judged like a prop if it hangs over some, or has fallen
/// far under it all. Platforms and backdrops do neither: they are flat, or have nothing under them.
void ObjectRoles::find_loose(std::span<const Thing> large, double tolerance) {
    std::vector<const Thing*> thing_at(parts_.size());
    for (const Thing& thing : large) {
        for (const BodyId part : thing.parts) thing_at[part] = &thing;
    }
    enum class Stand : std::uint8_t { touching, hanging, alone };
    const std::vector<Stand> stands =
        parallel_collect<Stand>(large.size(), 4, [&](std::size_t at, std::vector<Stand>& found) {
            const Thing& thing = large[at];
            const auto is_other_scenery = [&](BodyId body, const Cell* /*cell*/ = nullptr) {
                return parts_[body] == Part::scenery && thing_at[body] != &thing;
            };
            const auto touches = [&](BodyId part) {
                const Solid own = solid_of(world_, {part});
                return !for_things_near(world_, grown(own.bounds, game::grazing), [&](const Ref& ref) {
                    // The trees of a wood do not hold each other up.
                    const Thing* const other = thing_at[ref.body];
                    const bool is_a_neighbour =
                        other != nullptr &&
                        (other->shape == thing.shape ||
                         (is_scattered(world_, thing.parts[0]) && !other->is_flat())) &&
                        thing.size().y > std::min(thing.size().x, thing.size().z) / 2 &&
                        std::abs(other->bounds.min.y - thing.bounds.min.y) < thing.size().y / 2;
                    return !is_other_scenery(ref.body) || is_a_neighbour ||
                           !in_contact(own, solid_of(world_, ref), game::grazing);
                });
            };
            const auto hangs = [&](BodyId part) {
                const auto support = find_support(world_, {part},
                                                  {.tolerance = tolerance,
                                                   .any_will_do = true,
                                                   .has_ground = !authored(world_).is_ground_guessed},
                                                  is_other_scenery);
                return support && (!support->on || plan_width(body_bounds(world_, support->on->body)) >
                                                       plan_width(thing.bounds) / 2);
            };
            found.push_back(std::any_of(thing.parts.begin(), thing.parts.end(), touches) ? Stand::touching
                            : !thing.is_flat() && largest(thing.size()) <= 4 * game::largest_thing &&
                                    std::any_of(thing.parts.begin(), thing.parts.end(), hangs)
                                ? Stand::hanging
                                : Stand::alone);
        });
    double widest = 0;
    for (const Thing& thing : large) widest = std::max(widest, plan_width(thing.bounds));
    const auto may_have_fallen = [&](const Thing& thing) {
        return stands[static_cast<std::size_t>(&thing - large.data())] == Stand::alone &&
               plan_width(thing.bounds) < widest / 2;
    };
    Bounds level;
    for (BodyId body = 0; body < parts_.size(); ++body) {
        if (parts_[body] == Part::scenery && (thing_at[body] == nullptr || !may_have_fallen(*thing_at[body])))
            level = merged(level, body_bounds(world_, body));
    }
    for (std::size_t at = 0; at < large.size(); ++at) {
        const bool has_fallen =
            may_have_fallen(large[at]) &&
            large[at].bounds.max.y < level.min.y - std::max(plan_width(level), game::stray_depth);
        if (has_fallen || stands[at] == Stand::hanging) {
            add_prop(large[at], true);
            props_.back().is_stray = has_fallen;
        } else if (stands[at] == Stand::touching) {
            settled_.push_back(large[at].parts[0]);
            ++settled_copies_[large[at].shape];
        }
    }
}

/// A level may be mostly props, such as small platforms, so each that belongs to it extends it, the nearest
/// first.
void ObjectRoles::find_strays() {
    if (is_empty(scenery_bounds_)) return;
    std::vector<std::pair<double, std::uint32_t>> outside;
    for (std::uint32_t prop = 0; prop < props_.size(); ++prop) {
        if (const double distance = distance_between(props_[prop].bounds, scenery_bounds_);
            distance > 0 && !props_[prop].is_large)
            outside.emplace_back(distance, prop);
    }
    std::sort(outside.begin(), outside.end());
    Bounds level = scenery_bounds_;
    Bounds extended = level;
    for (std::size_t at = 0; at < outside.size(); ++at) {
        // Props that are equally far do not vouch for each other, so their order does not show.
        if (at > 0 && outside[at].first > outside[at - 1].first) level = extended;
        const Bounds& own = props_[outside[at].second].bounds;
        props_[outside[at].second].is_stray =
            own.max.y < level.min.y - game::stray_depth ||
            distance_between(own, level) > std::max(size_of(level).x, size_of(level).z);
        if (!props_[outside[at].second].is_stray) extended = merged(extended, own);
    }
}

/// A sky is tall, arches over the middle of the level, and has no prop on it or against it.
void ObjectRoles::find_skies(std::span<const Bounds> bounds) {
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
        if (parts_[body] != Part::scenery || role_of(world_, body) != Role::item ||
            size.y < std::max(size.x, size.z) / 5)
            continue;
        const Solid solid = solid_of(world_, {body});
        if (top_at(solid, in_plan(heart)).value_or(-infinity) <
            heart.y + std::max(game::largest_thing, size.y / 4))
            continue;
        const auto is_against_it = [&](const Prop& prop) {
            return solid.is_mesh() && distance_between(solid_of(world_, {prop.parts[0]}), solid,
                                                       game::touching) <= game::touching;
        };
        if (std::none_of(props_.begin(), props_.end(), is_against_it)) parts_[body] = Part::sky;
    }
}

}  // namespace plumb
