#include "formats/pascal/level_slabs.hpp"

#include "geometry/tolerances.hpp"
#include "index/wall_support.hpp"
#include "scene/pose.hpp"

namespace plumb::pascal {

void LevelSlabs::for_each_near(const Rect& rect,
                               FunctionRef<void(std::uint32_t, const Slab&, const Region&)> visit) const {
    const Index& index = index_.get([&] {
        auto made = std::make_unique<Index>();
        for (const Entry& entry : entries_)
            made->regions.emplace_back(entry.outline, entry.slab->holes, Interval{0, 0});
        made->tree = BoxTree(entries_.size(),
                             [&](BoxTree::Id id) { return at_heights(made->regions[id].rect(), 0, 0); });
        return made;
    });
    index.tree.query(at_heights(grown(rect, tolerances::slab_edge), -1, 1), [&](BoxTree::Id id) {
        visit(id, *entries_[id].slab, index.regions[id]);
        return true;
    });
}

WallSupport LevelSlabs::support_of(const Wall& wall) const {
    WallSupport support(centre_line_of(wall), wall.thickness);
    for_each_near(support.rect(), [&](std::uint32_t key, const Slab& slab, const Region& region) {
        support.offer({key, slab.id, slab.elevation}, region);
    });
    return support;
}

const Slab* LevelSlabs::carrier_of(const Wall& wall, std::string_view pinned) const {
    const std::optional<WallSupport::Slab> elected = support_of(wall).elect(pinned);
    return elected ? entries_[elected->key].slab : nullptr;
}

const Slab* LevelSlabs::lifter_of(std::span<const Quad> footprints) const {
    const Slab* highest = nullptr;
    for (const Quad& footprint : footprints) {
        for_each_near(rect_of(footprint), [&](std::uint32_t /*key*/, const Slab& slab, const Region& region) {
            const bool is_higher = highest == nullptr || std::tie(slab.elevation, highest->id) >
                                                             std::tie(highest->elevation, slab.id);
            if (is_higher && region.outline_meets(footprint) && !region.has_hole_at(middle_of(footprint)))
                highest = &slab;
        });
    }
    return highest;
}

double LevelSlabs::lowest_underside_over(const Wall& wall) const {
    if (entries_.empty()) return 0;
    const WallSupport support(centre_line_of(wall), wall.thickness);
    double lowest = 0;
    for_each_near(support.rect(), [&](std::uint32_t /*key*/, const Slab& slab, const Region& region) {
        if (support.overlaps(region)) lowest = std::min(lowest, slab.elevation - slab.thickness);
    });
    return lowest;
}

double LevelSlabs::lowest_underside_over(const Vec2& point) const {
    double lowest = 0;
    for_each_near({point, point}, [&](std::uint32_t /*key*/, const Slab& slab, const Region& region) {
        if (region.covers(point)) lowest = std::min(lowest, slab.elevation - slab.thickness);
    });
    return lowest;
}

}  // namespace plumb::pascal
