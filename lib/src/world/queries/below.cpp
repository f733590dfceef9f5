#include <fmt/format.h>

#include <plumb/runtime.hpp>

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "scene/names.hpp"
#include "scene/nodes.hpp"
#include "world/queries/filter.hpp"
#include "world/queries/objects.hpp"
#include "world/queries/support.hpp"

namespace plumb {
namespace {

void vet_options(const BelowOptions& options) {
    if (!(options.max_distance >= 0 && options.distances.gap >= 0 && options.distances.tolerance >= 0))
        throw Error("distances must not be negative");
}

/// A thing does not stand on the colliders of its own body, nor on those that hang under it.
bool is_its_own_collider(const WorldState& world, BodyId subject, BodyId other) {
    const Role role = world.bodies[subject].role;
    if (world.bodies[other].role != Role::collider || (role != Role::item && role != Role::collider))
        return false;
    const std::span<const Node> nodes = world.scene.nodes;
    const auto is_at_or_under = [&](NodeId node, NodeId top) {
        while (node != NodeId::none && node != top) node = nodes[index_of(node)].parent;
        return node != NodeId::none;
    };
    const NodeId own = world.item(subject).node;
    const NodeId body = body_of_collider(nodes, world.item(other).node);
    return is_at_or_under(own, body) || is_at_or_under(body, own);
}

Below answer_for(const WorldState& world, const Ref& subject, const BelowOptions& options,
                 const ObjectFilter& visible) {
    const bool has_family = world.bodies[subject.body].first_child != no_body;
    const std::optional<Support> support =
        find_support(world, subject,
                     {.method = options.method,
                      .most = options.max_distance,
                      .tolerance = options.distances.tolerance,
                      .purpose = visible.purpose()},
                     [&](BodyId body, const Cell* cell) {
                         if (cell != nullptr) return visible.sees_cell({body, *cell});
                         return visible.sees(body) && !is_its_own_collider(world, subject.body, body) &&
                                !(has_family && world.descends_from(body, subject.body));
                     });
    if (!support) return {id_of(world, subject)};
    const double gap = support->landing.gap;
    return {id_of(world, subject),
            gap <= resting_drop(world, options.distances) + tolerances::threshold_slack,
            id_of(world, *support), gap};
}

/// The space in which a change could alter the answer: the subject, and the way down to what it met.
Bounds space_behind(const WorldState& world, const Ref& subject, const BelowOptions& options,
                    const Below& answer) {
    const Solid solid = solid_of(world, subject);
    const Probe probe = probe_of(world, subject, solid, options.method);
    Bounds space = merged(solid.bounds, grown(Bounds{probe.foot, probe.foot}, probe.radius));
    space.min.y -= std::min(answer.gap.value_or(options.max_distance), 4 * limits::coordinate);
    return grown(space, options.distances.tolerance + tolerances::same_pose);
}

}  // namespace

std::string_view name_of(BelowMethod method) {
    constexpr std::array<std::string_view, 4> names{"box", "ray", "sphere", "grid"};
    return names.at(static_cast<std::size_t>(method));
}

Below World::below(std::string_view id, const BelowOptions& options) const {
    const WorldState& world = *state_;
    vet_options(options);
    std::optional<Ref> subject = find_ref(world, id, purpose_of(options.filter));
    if (!subject) subject = find_ref(world, id);
    if (!subject) throw Error(fmt::format("there is no object \"{}\"", id));
    const bool is_block = world.bodies[subject->body].role == Role::grid;
    if (is_block && world.object(subject->body).id == id)
        throw Error(fmt::format("\"{0}\" is a whole grid; name one of its blocks, as in \"{0}[0,0,0]\"", id));
    if (!is_block && options.method == BelowMethod::grid) {
        throw Error(
            fmt::format("the grid method is for blocks, and \"{}\" is not one; use box, ray or sphere", id));
    }
    if (options.filter.colliders)
        return answer_for(world, *subject, options, ObjectFilter(world, options.filter));
    if (std::optional<Below> known = world.below_cache.find(*subject, options)) return std::move(*known);
    Below answer = answer_for(world, *subject, options, ObjectFilter(world, options.filter));
    if (world.tree.holds(subject->body))
        world.below_cache.store(*subject, options, answer, space_behind(world, *subject, options, answer),
                                is_block);
    return answer;
}

void World::below_all(const BelowOptions& options, const std::function<void(const Below&)>& each) const {
    const WorldState& world = *state_;
    vet_options(options);
    const ObjectFilter visible(world, options.filter);
    // Answers are handed over a batch at a time, so that millions of them need no more memory than a few.
    const auto answer_all = [&](std::size_t count, FunctionRef<Ref(std::size_t)> subject) {
        constexpr std::size_t batch = 16'384;
        std::vector<Below> answers;
        for (std::size_t first = 0; first < count; first += batch) {
            answers.resize(std::min(batch, count - first));
            parallel_for(answers.size(), 512, [&](std::size_t begin, std::size_t end) {
                for (std::size_t i = begin; i < end; ++i)
                    answers[i] = answer_for(world, subject(first + i), options, visible);
            });
            for (const Below& answer : answers) each(answer);
        }
    };
    const std::vector<BodyId> grids = world.listed(Role::grid);
    if (options.method != BelowMethod::grid) {
        std::vector<BodyId> items = world.listed(options.filter.colliders ? Role::collider : Role::item);
        std::erase_if(items, [&](BodyId item) {
            return world.item(item).attach_to != Attachment::none ||
                   (options.filter.colliders && !world.collider_tree.holds(item));
        });
        answer_all(items.size(), [&](std::size_t i) { return Ref{items[i]}; });
    } else if (grids.empty()) {
        throw Error("the grid method is for blocks, and this scene has none; use box, ray or sphere");
    }
    for (const BodyId grid : grids) {
        const std::vector<Cell> cells = world.grid(grid).sorted_cells();
        answer_all(cells.size(), [&](std::size_t i) { return Ref{grid, cells[i]}; });
    }
}

}  // namespace plumb
