#include "formats/pascal/heights.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "formats/pascal/floor_holes.hpp"
#include "formats/pascal/grown_outlines.hpp"
#include "formats/pascal/level_slabs.hpp"
#include "formats/pascal/stairs.hpp"
#include "formats/pascal/standing.hpp"
#include "scene/names.hpp"
#include "scene/validate.hpp"

namespace plumb::pascal {
namespace {

/// The editor's figures, in metres.
constexpr double usual_height = 2.5;  // Of a level, wall or ceiling in an old file.
constexpr double same_plane =
    0.2;  // An old top nearer than this to where it would be by itself is put there.
constexpr double ceiling_gap = 0.01;  // From what is above to a ceiling, and again to its surface.
constexpr double highest_floor_underside =
    0.01;  // A slab whose underside is higher is a deck, and does not grow.
constexpr double least_burial = 0.001;

/// Objects with faults take no part here. They stay in the scene, for the world to report.
void leave_out_faults(const Scene& scene, LevelDraft& level) {
    std::erase_if(level.slabs, [&](std::uint32_t slot) { return fault_in(scene.slabs[slot]).has_value(); });
    std::erase_if(level.walls, [&](std::uint32_t slot) { return fault_in(scene.walls[slot]).has_value(); });
    std::erase_if(level.ceilings,
                  [&](std::uint32_t slot) { return fault_in(scene.ceilings[slot]).has_value(); });
}

/// The level's slabs with the outlines that things stand on.
std::vector<LevelSlabs::Entry> standing_slabs(const Draft& draft, const LevelDraft& level) {
    std::vector<LevelSlabs::Entry> entries;
    std::vector<const Slab*> floors;
    for (const std::uint32_t slot : level.slabs) {
        const Slab& slab = draft.scene.slabs[slot];
        if (draft.slab_traits[slot].is_recessed ||
            slab.elevation - slab.thickness <= highest_floor_underside) {
            floors.push_back(&slab);
        } else {
            entries.push_back({&slab, slab.polygon});
        }
    }
    std::vector<const Wall*> walls;
    walls.reserve(level.walls.size());
    for (const std::uint32_t slot : level.walls) walls.push_back(&draft.scene.walls[slot]);
    std::vector<Polygon> outlines = grown_outlines(floors, walls);
    for (std::size_t i = 0; i < floors.size(); ++i) {
        const bool grows =
            draft.slab_traits[static_cast<std::size_t>(floors[i] - draft.scene.slabs.data())].grows;
        entries.push_back({floors[i], grows ? std::move(outlines[i]) : Polygon(floors[i]->polygon)});
    }
    return entries;
}

/// The slabs of the level above that reach down past its plane, as stored.
std::vector<LevelSlabs::Entry> covering_slabs(const Draft& draft, const LevelDraft& level) {
    std::vector<LevelSlabs::Entry> entries;
    if (level.above == no_level) return entries;
    for (const std::uint32_t slot : draft.levels[level.above].slabs) {
        const Slab& slab = draft.scene.slabs[slot];
        if (!draft.slab_traits[slot].is_recessed && slab.elevation < slab.thickness)
            entries.push_back({&slab, slab.polygon});
    }
    return entries;
}

/// The editor does this before it gives old slabs their thickness, so here a raised one still counts as a
/// deck.
void derive_old_height(Draft& draft, LevelDraft& level) {
    const LevelSlabs slabs(standing_slabs(draft, level));
    std::vector<double> bases;
    double highest = 0;
    for (const std::uint32_t slot : level.walls) {
        const Wall& wall = draft.scene.walls[slot];
        const Slab* carrier = slabs.carrier_of(wall);
        const double base = carrier != nullptr ? carrier->elevation : 0;
        bases.push_back(std::max(base, 0.0));
        highest = std::max(highest,
                           wall.height ? *wall.height + (wall.support_slab == ground_id ? base : bases.back())
                                       : usual_height);
    }
    for (const std::uint32_t slot : level.ceilings)
        highest = std::max(highest, draft.scene.ceilings[slot].height.value_or(usual_height));
    level.level.height = highest > 0 ? highest : usual_height;
    for (std::size_t i = 0; i < bases.size(); ++i) {
        std::optional<double>& height = draft.scene.walls[level.walls[i]].height;
        const double own = height.value_or(usual_height);
        height =
            std::abs(level.level.height - (bases[i] + own)) < same_plane ? std::nullopt : std::optional(own);
    }
}

void thicken_old_slabs(Draft& draft) {
    for (std::size_t slot = 0; slot < draft.scene.slabs.size(); ++slot) {
        Slab& slab = draft.scene.slabs[slot];
        if (draft.slab_traits[slot].has_thickness) continue;
        if (slab.elevation < 0) {
            draft.slab_traits[slot].is_recessed = true;
        } else {
            slab.thickness = slab.elevation;
        }
    }
}

/// The levels are already by building and number.
void stack_buildings(Draft& draft) {
    for (std::size_t first = 0, last = 0; first < draft.levels.size(); first = last) {
        const NodeId building = draft.levels[first].building;
        double top = building == no_node ? 0 : draft.buildings[draft.graph[building].slot].position.y;
        std::optional<double> ground;
        bool is_above_ground = false;
        for (; last < draft.levels.size() && draft.levels[last].building == building; ++last) {
            LevelDraft& level = draft.levels[last];
            const double plane = top + level.base_elevation;
            if (!ground || (level.number >= 0 && !is_above_ground)) ground = plane;
            is_above_ground = level.number >= 0;
            level.level.elevation = plane;
            level.level.ground = ground == draft.scene.ground ? std::nullopt : ground;
            level.floor_to_floor = level.level.height;
            top = plane + level.level.height;
            if (last == first) continue;
            draft.levels[last - 1].above = static_cast<std::uint32_t>(last);
            draft.levels[last - 1].floor_to_floor += level.base_elevation;
        }
    }
}

void settle_wall(const LevelDraft& level, const LevelSlabs& slabs, const LevelSlabs& above,
                 const LevelGround& ground, bool has_pits, Wall& wall) {
    if (ground.is_sculpted() && (wall.support_slab == ground_id || slabs.carrier_of(wall) == nullptr))
        wall.support_offset += ground.height_at(wall.start);
    if (wall.support_slab == ground_id && !ground.is_sculpted()) {
        const Slab* around = slabs.carrier_of(wall);
        const double base = wall.support_offset + least_burial;
        if (around != nullptr && around->elevation - around->thickness <= base && around->elevation > base) {
            wall.support_slab.clear();
            wall.support_offset = 0;
        }
    }
    if (!wall.height) {
        const double top = level.floor_to_floor + above.lowest_underside_over(wall);
        if (top != level.level.height) wall.top = top;
    } else if (wall.support_slab != ground_id && (has_pits || wall.support_offset < 0)) {
        // A wall that stands in a pit keeps its top where it would be on the level's plane.
        const Slab* carrier = slabs.carrier_of(wall, wall.support_slab);
        if ((carrier != nullptr ? carrier->elevation : 0) + wall.support_offset < 0)
            wall.top = std::exchange(wall.height, std::nullopt);
    }
}

void settle_ceiling(const LevelDraft& level, const LevelSlabs& above, bool follows_walls, bool is_old_file,
                    Ceiling& ceiling) {
    Vec2 mean{0};
    double underside = 0;
    for (const Vec2& corner : ceiling.polygon) {
        mean += corner;
        underside = std::min(underside, above.lowest_underside_over(corner));
    }
    underside =
        std::min(underside, above.lowest_underside_over(mean / static_cast<double>(ceiling.polygon.size())));
    const double by_itself = level.floor_to_floor + underside - ceiling_gap;
    if (!ceiling.height ||
        (is_old_file && (follows_walls || std::abs(*ceiling.height - by_itself) < same_plane)))
        ceiling.height = by_itself;
    ceiling.drop = ceiling_gap;
}

void settle_stair(const Draft& draft, const LevelDraft& level, bool is_old_file, StairDraft& stair,
                  Item& item) {
    const auto slab_called = [&](const std::string& id) -> const Slab* {
        const NodeId node = draft.graph.find(id);
        return node != no_node && draft.graph[node].type == NodeType::slab
                   ? &draft.scene.slabs[draft.graph[node].slot]
                   : nullptr;
    };
    const Slab* support = slab_called(item.support_slab);
    const Slab* deck = slab_called(stair.deck_slab);
    const double base = item.position.y + (support != nullptr ? support->elevation : 0);
    if (is_old_file && stair.total_rise == usual_height) stair.total_rise.reset();
    const double rise =
        stair.total_rise.value_or(deck != nullptr ? deck->elevation - base : level.floor_to_floor);
    set_stair_rise(stair, std::min(rise, limits::coordinate), !stair.total_rise || deck != nullptr);
    item.mesh = stair_mesh(stair);
}

/// All that the holes of stairs depend on.
void settle_items_and_ceilings(Draft& draft, const LevelDraft& level, const LevelSlabs& slabs,
                               bool is_old_file) {
    Scene& scene = draft.scene;
    const LevelSlabs above(covering_slabs(draft, level));
    for (const std::uint32_t slot : level.ceilings)
        settle_ceiling(level, above, draft.ceiling_follows_walls[slot], is_old_file, scene.ceilings[slot]);
    const LevelGround ground(draft, level);
    for (const std::uint32_t slot : level.floor_items) {
        Item& item = scene.items[slot];
        if (stand_item(draft, slabs, ground, slot, item)) draft.add_tag(item, on_terrain_tag);
        if (const auto stair = draft.stairs.find(slot); stair != draft.stairs.end())
            settle_stair(draft, level, is_old_file, stair->second, item);
    }
}

void settle_walls(Draft& draft, const LevelDraft& level, const LevelSlabs& slabs) {
    Scene& scene = draft.scene;
    const LevelSlabs above(covering_slabs(draft, level));
    const LevelGround ground(draft, level);
    const bool has_pits = std::any_of(level.slabs.begin(), level.slabs.end(),
                                      [&](std::uint32_t slot) { return scene.slabs[slot].elevation < 0; });
    parallel_for(level.walls.size(), 512, [&](std::size_t begin, std::size_t end) {
        for (const std::uint32_t slot : std::span(level.walls).subspan(begin, end - begin)) {
            Wall& wall = scene.walls[slot];
            settle_wall(level, slabs, above, ground, has_pits, wall);
            wall.steps = steps_under(wall, slabs, ground, draft.wall_fills_to_terrain[slot]);
            for (Opening& opening : wall.openings)
                opening.reveal = std::min(opening.reveal, wall.thickness * 0.45);
        }
    });
}

}  // namespace

void settle_heights(Draft& draft) {
    Scene& scene = draft.scene;
    const bool is_old_file = std::any_of(draft.levels.begin(), draft.levels.end(),
                                         [](const LevelDraft& level) { return level.is_old; });
    for (LevelDraft& level : draft.levels) {
        leave_out_faults(scene, level);
        if (level.is_old) derive_old_height(draft, level);
    }
    thicken_old_slabs(draft);
    stack_buildings(draft);

    for (auto& [slot, stair] : draft.stairs) {
        std::stable_sort(stair.segments.begin(), stair.segments.end(),
                         [](const StairSegment& a, const StairSegment& b) { return a.order < b.order; });
        draft.footprints[slot] = stair_footprints(stair);
    }
    // Each level reads the stored outlines of the one above, so the grown ones go in only at the end.
    std::vector<std::vector<LevelSlabs::Entry>> grown(draft.levels.size());
    const std::size_t levels_a_job = scene.slabs.size() > 1000 ? 1 : draft.levels.size() + 1;
    const auto for_each_level = [&](const auto& work) {
        parallel_for(draft.levels.size(), levels_a_job, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) work(draft.levels[index], grown[index]);
        });
    };
    for_each_level([&](const LevelDraft& level, auto& entries) { entries = standing_slabs(draft, level); });
    const auto with_slabs = [](std::vector<LevelSlabs::Entry>& entries, const auto& work) {
        LevelSlabs slabs(std::move(entries));
        work(slabs);
        entries = std::move(slabs.entries());
    };
    for (std::size_t index = 0; index < grown.size(); ++index) {
        with_slabs(grown[index], [&](const LevelSlabs& slabs) {
            settle_items_and_ceilings(draft, draft.levels[index], slabs, is_old_file);
        });
    }
    cut_floor_holes(draft);
    for_each_level([&](const LevelDraft& level, auto& entries) {
        with_slabs(entries, [&](const LevelSlabs& slabs) { settle_walls(draft, level, slabs); });
    });
    for (std::size_t index = 0; index < grown.size(); ++index) {
        const LevelGround ground(draft, draft.levels[index]);
        for (LevelSlabs::Entry& entry : grown[index]) {
            const auto slot = static_cast<std::size_t>(entry.slab - scene.slabs.data());
            scene.slabs[slot].polygon = std::move(entry.outline);
            add_slab_sides(draft.slab_traits[slot], ground, scene.slabs[slot]);
        }
        mount_by_walls(draft, draft.levels[index]);
    }
}

}  // namespace plumb::pascal
