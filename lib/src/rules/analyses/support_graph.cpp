#include "rules/analyses/support_graph.hpp"

#include <map>

#include "solids/same_surface.hpp"
#include "world/queries/pair_policy.hpp"

namespace plumb {
namespace {

bool are_in_contact(const CheckContext& context, const Ref& holder, const Solid& holding, const Ref& other) {
    // Blocks of one grid hold each other only by a shared face, and those are joined already.
    if (holder.body == other.body) return false;
    const Solid solid = support_of(context.world, other);
    const bool is_over_a_ceiling = role_of(context.world, holder.body) == Role::ceiling &&
                                   solid.bounds.min.y >= holding.bounds.min.y - context.tolerance;
    // A scene's own gap is only for resting.
    return !is_over_a_ceiling &&
           in_contact(holding, solid, context.settings.distances.gap + tolerances::threshold_slack);
}

}  // namespace

SupportGraph::SupportGraph(CheckContext& context)
    : context_(context),
      world_(context.world),
      grids_(bodies_with(world_, Role::grid)),
      unknowns_(context.shared<Unknowns>()),
      rests_(body_count(world_)) {
    DisjointSets sets(number_blocks());
    join_resting_items(context.shared<Duplicates>(), sets);
    for (const BodyId grid : grids_) join_blocks(grid, sets);
    join_by_contact(sets, context.gap, [&](const Ref& holder, const Solid& holding, const Ref& other) {
        return are_in_contact(context, holder, holding, other);
    });
    groups_ = std::move(sets).names();
    assert(groups_[held] == held);
}

SupportGraph::SupportGraph(CheckContext& context, const Links& links)
    : context_(context),
      world_(context.world),
      grids_(bodies_with(world_, Role::grid)),
      unknowns_(context.shared<Unknowns>()) {
    const std::size_t count = number_blocks();
    DisjointSets sets(count);
    for (std::uint32_t index = 1; index < count; ++index) {
        const BodyId body = index - 1;
        const BodyId under =
            body < body_count(world_) && role_of(world_, body) == Role::item ? links.rests_on(body) : no_body;
        sets.unite(index, under == no_body ? held : under + 1);
    }
    join_by_contact(sets, links.reach, links.holds);
    groups_ = std::move(sets).names();
}

std::size_t SupportGraph::number_blocks() {
    auto next = body_count(world_) + 1;
    chunk_starts_.resize(grids_.empty() ? 0 : *std::max_element(grids_.begin(), grids_.end()) + 1);
    for (const BodyId grid : grids_) {
        for (const BlockGrid::Chunk& chunk : cells_of(world_, grid).chunks()) {
            chunk_starts_[grid].push_back(next);
            next += static_cast<std::uint32_t>(std::popcount(chunk.bits));
        }
    }
    return next;
}

std::uint32_t SupportGraph::index_of(const Ref& ref) const {
    assert(ref.body < body_count(world_));
    const std::optional<BlockGrid::Place> place =
        role_of(world_, ref.body) == Role::grid ? cells_of(world_, ref.body).find(ref.cell) : std::nullopt;
    return place ? chunk_starts_[ref.body][place->chunk] + place->rank : ref.body + 1;
}

bool SupportGraph::may_rest_on_the_unknown(const Bounds& bounds) const {
    return unknowns_.may_be_in(grown(bounds, context_.gap));
}

bool SupportGraph::is_grounded(BodyId body, const Solid& solid) const {
    if (!ground_under(world_, body)) return false;
    return is_grounded(
        body, {solid.is_mesh() ? underside_middle(solid).y : solid.bounds.min.y, solid.bounds.max.y});
}

/// Lowest first, since that is the way to the ground.
bool SupportGraph::is_held_without(const Ref& thing, BodyId item) const {
    std::set<Ref> seen{thing, {item}};
    std::multimap<double, Ref> front{{0, thing}};
    while (!front.empty()) {
        const Ref next = front.extract(front.begin()).mapped();
        const Solid solid = support_of(world_, next);
        if (!needs_support(world_, next.body) || is_grounded(next.body, solid) ||
            may_rest_on_the_unknown(solid.bounds))
            return true;
        for_things_near(world_, grown(solid.bounds, context_.gap), [&](const Ref& other) {
            if (seen.contains(other)) return true;
            const Solid holder = support_of(world_, other);
            const bool shares_a_face =
                other.body == next.body && std::abs(other.cell[0] - next.cell[0]) +
                                                   std::abs(other.cell[1] - next.cell[1]) +
                                                   std::abs(other.cell[2] - next.cell[2]) ==
                                               1;
            if (!shares_a_face && !are_in_contact(context_, other, holder, next)) return true;
            seen.insert(other);
            front.emplace(needs_support(world_, other.body) ? holder.bounds.min.y : -infinity, other);
            return true;
        });
    }
    return false;
}

bool SupportGraph::is_grounded(BodyId body, const Interval& heights) const {
    const std::optional<Landing> landing = landing_on_ground(world_, body, heights, context_.tolerance);
    return landing && landing->gap <= context_.gap;
}

/// Most items lie flat on a floor, which takes no search.
std::pair<SupportGraph::Rest, std::uint32_t> SupportGraph::footing_of(BodyId item) const {
    assert(role_of(world_, item) == Role::item && needs_support(world_, item));
    const Solid solid = support_of(world_, {item});
    const bool is_flat_box = !solid.is_mesh() && solid.frame.axes[1].y == 1;
    if ((is_flat_box && lies_on_its_slab(world_, item, solid, {-context_.tolerance, context_.gap})) ||
        may_rest_on_the_unknown(solid.bounds))
        return {{Stance::firm, true}, held};
    if (is_grounded(item, solid)) return {{is_flat_box ? Stance::firm : Stance::resting, false}, held};

    // What collides is neither hanging nor unstable, and contact will find what holds it.
    bool is_in_a_pile = false;
    const SupportSearch search{
        .most = context_.gap, .tolerance = context_.tolerance, .any_will_do = true, .is_needless = [&] {
            return is_in_a_pile = collides_with_anything(world_, item, context_.tolerance);
        }};
    const std::optional<Support> support = find_support(world_, {item}, search, anything_counts);
    if (!support) return {{is_in_a_pile ? Stance::firm : Stance::loose, false}, item + 1};
    return {{support->landing.is_sideways ? Stance::firm : Stance::resting, support->on.has_value()},
            support->on ? index_of(*support->on) : held};
}

void SupportGraph::join_resting_items(const Duplicates& duplicates, DisjointSets& sets) {
    // Each of many exact copies would wade through all the others, to the same answer.
    const auto original_of = [&](BodyId item) {
        const std::uint32_t set = duplicates.set_holding(item);
        const BodyId first = set == Duplicates::none ? item : duplicates.sets[set].front();
        if (first == item || !needs_support(world_, first) ||
            level_of(world_, first) != level_of(world_, item))
            return item;
        return have_same_surface(support_of(world_, {first}), support_of(world_, {item}), 0) ? first : item;
    };
    std::vector<BodyId> originals(rests_.size());
    std::vector<std::uint32_t> holders(rests_.size(), held);
    parallel_for(rests_.size(), has_heavy_meshes(world_) ? 64 : 2048,
                 [&](std::size_t begin, std::size_t end) {
                     for (auto item = static_cast<BodyId>(begin); item < end; ++item) {
                         originals[item] = original_of(item);
                         if (originals[item] == item && role_of(world_, item) == Role::item &&
                             needs_support(world_, item))
                             std::tie(rests_[item], holders[item]) = footing_of(item);
                     }
                 });
    for (BodyId body = 0; body < rests_.size(); ++body) {
        const BodyId original = needs_support(world_, body) ? originals[body] : body;
        rests_[body] = rests_[original];
        sets.unite(body + 1, holders[original]);
    }
}

void SupportGraph::join_blocks(BodyId grid, DisjointSets& sets) const {
    const BlockGrid& cells = cells_of(world_, grid);
    const std::vector<std::uint32_t>& starts = chunk_starts_[grid];
    assert(starts.size() == cells.chunks().size());
    const bool is_static = !needs_support(world_, grid);
    for (std::size_t chunk = 0; chunk < starts.size(); ++chunk) {
        std::uint32_t index = starts[chunk];
        cells.chunks()[chunk].for_each_cell([&](const Cell& cell) {
            const Bounds bounds = grid_to_world(world_, grid, BlockGrid::bounds_of(cell));
            if (is_static || is_grounded(grid, {bounds.min.y, bounds.max.y}) ||
                may_rest_on_the_unknown(bounds))
                sets.unite(index, held);
            for (std::size_t axis = 0; axis < 3 && !is_static; ++axis) {
                const std::optional<Cell> beside = BlockGrid::cell_before(cell, axis);
                if (const auto place = beside ? cells.find(*beside) : std::nullopt)
                    sets.unite(index, starts[place->chunk] + place->rank);
            }
            ++index;
        });
    }
}

/// Floods what is not yet held, first from all that is held and then from each remaining thing in turn. A
/// thing leaves the tree once it is reached, so that even a pile costs no more than its size.
void SupportGraph::join_by_contact(DisjointSets& sets, double reach, decltype(Links::holds) holds) const {
    std::vector<Ref> pending;
    const auto add_unless_held = [&](const Ref& ref) {
        if (sets.find(index_of(ref)) != held) pending.push_back(ref);
    };
    for (BodyId body = 0; body < body_count(world_); ++body) {
        if (role_of(world_, body) == Role::item) add_unless_held({body});
    }
    for (const BodyId grid : grids_) {
        for (std::size_t chunk = 0; chunk < cells_of(world_, grid).chunks().size(); ++chunk)
            for_exposed_cells(world_, grid, chunk, reach, add_unless_held);
    }
    if (pending.empty()) return;
    BoxTree unreached(pending.size(), [&](BoxTree::Id index) {
        return grown(support_of(world_, pending[index]).bounds, reach);
    });

    std::vector<Ref> front;
    const auto nearness = [&](const Bounds& box) {
        return unreached.query(box, [](BoxTree::Id /*index*/) { return false; }) ? infinity : 0;
    };
    walk_things(world_, 0, nearness, [&](const Ref& ref) {
        if (sets.find(index_of(ref)) == held) front.push_back(ref);
    });

    std::vector<BoxTree::Id> reached;
    for (BoxTree::Id seed = 0; !front.empty() || seed < pending.size();) {
        if (front.empty()) {
            if (unreached.holds(seed)) front.push_back(pending[seed]);
            unreached.remove(seed++);
            continue;
        }
        const Ref holder = front.back();
        front.pop_back();
        const Solid holding = support_of(world_, holder);
        reached.clear();
        unreached.query(holding.bounds, [&](BoxTree::Id index) {
            if (holds(holder, holding, pending[index])) reached.push_back(index);
            return true;
        });
        for (const BoxTree::Id index : reached) {
            sets.unite(index_of(holder), index_of(pending[index]));
            unreached.remove(index);
            front.push_back(pending[index]);
        }
    }
}

std::vector<std::vector<Ref>> SupportGraph::floating_groups() const {
    std::map<std::uint32_t, std::vector<Ref>> by_group;
    const auto add = [&](std::uint32_t index, const Ref& ref) {
        if (groups_[index] != held) by_group[groups_[index]].push_back(ref);
    };
    for (BodyId body = 0; body < body_count(world_); ++body) add(body + 1, {body});
    auto index = body_count(world_) + 1;
    for (const BodyId grid : grids_) {
        for (const BlockGrid::Chunk& chunk : cells_of(world_, grid).chunks())
            chunk.for_each_cell([&](const Cell& cell) { add(index++, {grid, cell}); });
    }
    assert(index == groups_.size());
    std::vector<std::vector<Ref>> groups;
    groups.reserve(by_group.size());
    for (auto& [group, members] : by_group) groups.push_back(std::move(members));
    return groups;
}

}  // namespace plumb
