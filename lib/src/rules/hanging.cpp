#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/analyses/fall.hpp"
#include "rules/analyses/support_graph.hpp"
#include "rules/analyses/terrain.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

void report_hanging(const CheckContext& context, std::span<const Ref> patch, Findings& findings) {
    std::optional<Finding> finding = context.begin(Rule::hanging, patch);
    if (!finding) return;
    const Fall fall = shortest_fall(context, patch, anything_counts);
    const bool is_alone = patch.size() == 1;
    const std::string subject =
        context.label(fall.lowest) +
        (is_alone ? " hangs" : fmt::format(" and {} hang", counted(patch.size() - 1, "other")));
    const char* const them = is_alone ? "it" : "them";
    const bool is_block = role_of(context.world, patch.front().body) == Role::grid;
    const std::string or_else = fmt::format(fmt::runtime(is_block ? "build under {}" : "attach {}"), them);
    if (const std::optional<std::string> height = describe_fall(context, fall, *finding)) {
        finding->message = fmt::format("{} {}, held only from the side or above; lower {} {}, or {}", subject,
                                       *height, them, spoken_length(finding->gap.value_or(0)), or_else);
    } else {
        finding->message =
            fmt::format("{} over nothing, held only from the side or above; move {} over a floor, or {}",
                        subject, them, or_else);
    }
    set_moved(context.world, patch, *finding);
    findings.push_back(std::move(*finding));
}

/// The commonest support in a world of several grids, found without asking each.
bool is_on_another_grid(const CheckContext& context, const NearBlocks& near, const Ref& block,
                        const Bounds& bounds) {
    const Vec3 foot = at_height(in_plan(middle_of(bounds)), bounds.min.y);
    return !near.for_things_near(block, {foot - Vec3(0, context.gap, 0), foot}, [&](const Ref& other) {
        return role_of(context.world, other.body) != Role::grid ||
               !drop_onto(box_solid(bounds), support_of(context.world, other), {context.gap},
                          context.tolerance);
    });
}

/// The cells of a grid that are held, but not from below, in ascending order.
std::vector<Ref> hanging_cells(CheckContext& context, const SupportGraph& supports, BodyId grid) {
    const auto& near = context.shared<NearBlocks>();
    const WorldState& world = context.world;
    const BlockGrid& cells = cells_of(world, grid);
    std::vector<Ref> hanging =
        parallel_collect<Ref>(cells.chunks().size(), 256, [&](std::size_t chunk, std::vector<Ref>& found) {
            cells.chunks()[chunk].for_each_cell([&](const Cell& cell) {
                const std::optional<Cell> beneath = BlockGrid::cell_before(cell, 1);
                if (beneath && cells.has(*beneath)) return;
                const Bounds bounds = support_of(world, {grid, cell}).bounds;
                if (supports.is_grounded(grid, {bounds.min.y, bounds.max.y}) ||
                    supports.group_of({grid, cell}) != SupportGraph::held ||
                    supports.may_rest_on_the_unknown(bounds) ||
                    is_on_another_grid(context, near, {grid, cell}, bounds))
                    return;
                if (!find_support(world, {grid, cell}, {BelowMethod::box, context.gap, context.tolerance},
                                  anything_counts))
                    found.push_back({grid, cell});
            });
        });
    std::sort(hanging.begin(), hanging.end());
    return hanging;
}

/// Splits sorted cells into patches that share faces.
std::vector<std::vector<Ref>> patches_of(const std::vector<Ref>& cells) {
    DisjointSets sets(cells.size());
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
        for (const std::size_t axis : {0, 2}) {
            const Ref beside{cells[index].body,
                             BlockGrid::cell_before(cells[index].cell, axis).value_or(cells[index].cell)};
            const auto found = std::lower_bound(cells.begin(), cells.end(), beside);
            if (*found == beside) sets.unite(index, static_cast<std::uint32_t>(found - cells.begin()));
        }
    }
    std::vector<std::vector<Ref>> patches(cells.size());
    for (std::uint32_t index = 0; index < cells.size(); ++index)
        patches[sets.find(index)].push_back(cells[index]);
    std::erase_if(patches, [](const std::vector<Ref>& patch) { return patch.empty(); });
    return patches;
}

}  // namespace

void check_hanging(CheckContext& context) {
    const auto& supports = context.shared<SupportGraph>();
    const auto& terrains = context.shared<Terrains>();
    context.collect(Role::item, [&](BodyId item, Findings& findings) {
        const Ref ref{item};
        if (supports.stance(item) == SupportGraph::Stance::loose &&
            supports.group_of(ref) == SupportGraph::held &&
            !collides_with_anything(context.world, item, context.tolerance) && !terrains.cover_of(ref))
            report_hanging(context, {&ref, 1}, findings);
    });
    for (const BodyId grid : bodies_with(context.world, Role::grid)) {
        if (!needs_support(context.world, grid)) continue;
        const std::vector<std::vector<Ref>> patches = patches_of(hanging_cells(context, supports, grid));
        context.collect(patches.size(), [&](std::size_t patch, Findings& findings) {
            report_hanging(context, patches[patch], findings);
        });
    }
}

}  // namespace plumb
