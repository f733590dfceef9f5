#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/copies.hpp"
#include "rules/game/object_roles.hpp"
#include "rules/game/scene_kind.hpp"

namespace plumb {

namespace {

/// A mesh is drawn twice on purpose for an outline or a glow: as its own child with another look, or under
/// one that is seen through.
bool are_layers_of_one_thing(const WorldState& world, std::span<const Ref> refs) {
    const Node* const first = node_of(world, refs[0].body);
    const Node* const second = node_of(world, refs[1].body);
    if (refs.size() > 2 || first == nullptr || second == nullptr || !first->mesh || !second->mesh)
        return false;
    const bool is_nested =
        first->parent == node_id_of(world, refs[1].body) || second->parent == node_id_of(world, refs[0].body);
    const Material one = material_of(*first, 0);
    const Material other = material_of(*second, 0);
    return (is_nested || first->parent == second->parent) &&
           (one.identity != other.identity ? is_nested || !one.is_opaque || !other.is_opaque
                                           : is_nested && !one.is_opaque);
}

bool is_a_cell(const WorldState& world, BodyId body) {
    return node_of(world, body) != nullptr && node_of(world, body)->is_generated;
}

/// In a prop, a piece of its model that was replaced by a scene of its own, and is still drawn. The copies in
/// a palette or an effect are all of one kind.
bool is_replaced_and_still_drawn(const WorldState& world, std::span<const Ref> refs) {
    const Node* const first = node_of(world, refs[0].body);
    const Node* const second = node_of(world, refs[1].body);
    return refs.size() == 2 && first != nullptr && second != nullptr && first->parent == second->parent &&
           first->is_instance != second->is_instance;
}

}  // namespace

void check_duplicates(CheckContext& context) {
    const bool is_in_a_part = !is_a_level(context);
    const auto& duplicates = context.shared<Duplicates>();
    if (duplicates.sets.empty()) return;
    const ObjectRoles* const roles =
        context.profile == Profile::game ? &context.shared<ObjectRoles>() : nullptr;
    context.collect(duplicates.sets.size(), [&](std::size_t set, Findings& findings) {
        std::vector<Ref> refs;
        for (const BodyId body : duplicates.sets[set]) refs.push_back({body});
        if (is_in_a_part && !is_replaced_and_still_drawn(context.world, refs)) return;
        bool all_move = false;
        if (context.profile == Profile::game) {
            // No one placed what a tool scatters, and a scatter may well repeat itself.
            std::erase_if(refs, [&](const Ref& ref) {
                return ObjectRoles::is_a_proxy(context.world, ref.body) ||
                       roles->is_of_the_player(ref.body) ||
                       ObjectRoles::is_scattered(context.world, ref.body);
            });
            if (refs.size() < 2 || are_layers_of_one_thing(context.world, refs)) return;
            all_move = std::all_of(refs.begin(), refs.end(),
                                   [&](const Ref& ref) { return item_of(context.world, ref.body).moves; });
        }
        const auto rank = [&](const Ref& ref) {
            const Item& item = item_of(context.world, ref.body);
            return std::tuple(
                item.is_static || (is_in_a_part && node_of(context.world, ref.body)->is_instance),
                std::string_view(item.id));
        };
        std::iter_swap(refs.begin(),
                       std::min_element(refs.begin(), refs.end(),
                                        [&](const Ref& a, const Ref& b) { return rank(a) < rank(b); }));
        std::optional<Finding> finding = context.begin(Rule::duplicate, refs);
        if (!finding) return;
        // They may be meant to go separate ways, or to be layers.
        if (all_move || is_in_a_part ||
            (roles != nullptr &&
             (roles->is_see_through(refs[0].body) || is_a_cell(context.world, refs[0].body))))
            finding->severity = context.severity_of(Rule::duplicate, Severity::warning);
        if (const auto& mesh = item_of(context.world, refs[0].body).mesh; roles != nullptr && mesh)
            finding->shape = static_cast<std::uint32_t>(mesh->geometry.triangles.size());
        const auto label = [&](std::size_t index) {
            return context.label({body_called(context.world, finding->ids[index])});
        };
        finding->point = middle_of(body_bounds(context.world, body_called(context.world, finding->ids[0])));
        finding->message = fmt::format("{} and {} have the same shape and place; keep one", label(0),
                                       refs.size() == 2 ? label(1) : counted(refs.size() - 1, "other"));
        findings.push_back(std::move(*finding));
    });
}

}  // namespace plumb
