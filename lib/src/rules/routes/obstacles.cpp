#include "rules/routes/obstacles.hpp"

#include "geometry/outline.hpp"
#include "rules/routes/thresholds.hpp"
#include "scene/pose.hpp"
#include "solids/wall_solid.hpp"
#include "world/queries/building.hpp"
#include "world/queries/host_fit.hpp"
#include "world/queries/nearby.hpp"
#include "world/queries/objects.hpp"

namespace plumb::routes {
namespace {

class ObstacleSurvey {
public:
    ObstacleSurvey(const WorldState& world, const Rooms& rooms, const MeshOutlines& outlines,
                   std::uint32_t level, const Rect& rect)
        : world_(world),
          rooms_(rooms),
          outlines_(outlines),
          level_(level),
          rect_(rect),
          floors_(world, level, rect) {}

    std::vector<Obstacle> run() && {
        const Bounds space =
            at_heights(rect_, floors_.heights().low + highest_step, floors_.heights().high + head_height);
        for_bodies_near(world_, space, [&](BodyId body) {
            const Role role = role_of(world_, body);
            if (role == Role::wall && level_of(world_, body) == level_) add_wall(body);
            if (role == Role::item) add_item(body);
            if (role == Role::grid) add_blocks(body, space);
            return true;
        });
        for (const BodyId slab : floors_.slabs()) add_slab(slab);
        return std::move(found_);
    }

private:
    [[nodiscard]] Interval band_at(const Vec2& point) const {
        const double floor = floors_.at(point);
        return {floor + highest_step, floor + head_height};
    }

    /// The convex hull of `points`.
    void add(Ring points, BodyId body) {
        const Rect rect = rect_of(points);
        if (!meet(rect, rect_)) return;
        const Ring hull = convex_hull(std::move(points));
        Ring figure;
        figure.reserve(hull.size());
        // A shorter edge has no direction to speak of.
        const auto are_apart = [](const Vec2& a, const Vec2& b) {
            return glm::distance(a, b) > tolerances::slab_edge;
        };
        for (const Vec2& corner : hull) {
            if (figure.empty() || (are_apart(corner, figure.back()) && are_apart(corner, figure.front())))
                figure.push_back(corner);
        }
        if (figure.size() == 1) figure.push_back(figure[0] + tolerances::slab_edge);
        if (signed_area(figure) < 0) std::reverse(figure.begin(), figure.end());
        found_.push_back({std::move(figure), rect, body});
    }
    void add(const Quad& quad, BodyId body) { add(Ring(quad.begin(), quad.end()), body); }

    /// A window is as good as wall. What is under a door is its threshold, however high.
    void add_wall(BodyId body) {
        const Wall& wall = wall_of(world_, body);
        const Solid solid = solid_of(world_, {body});
        if (solid.prisms == nullptr || solid.prisms->prisms().empty()) return;
        const CentreLine line = centre_line_of(wall);
        const double base = wall_frame(world_, body, 0).origin.y;
        std::vector<Quad> thresholds;
        for (const Opening& opening : wall.openings) {
            const Interval along = common_part(along_of(opening), {0, line.length()});
            if (along.length() <= 0) continue;
            const Quad cut = line.strip(along, wall.thickness / 2);
            if (opening.kind == Kind::window && opening.sill <= highest_step) add(cut, body);
            if (opening.kind == Kind::door && opening.sill > 0 && opening.sill < head_height)
                thresholds.push_back(cut);
        }
        solid.prisms->any_near(rect_, [&](const Prism& prism) {
            const Vec2 middle = (prism.base[0] + prism.base[2]) / 2.0;
            const double floor = base - wall.support_offset;
            const bool is_a_threshold = prism.heights.low <= base + tolerances::rounding &&
                                        prism.heights.high < base + head_height &&
                                        std::any_of(thresholds.begin(), thresholds.end(),
                                                    [&](const Quad& cut) { return encloses(cut, middle); });
            if (prism.heights.high > floor + highest_step && prism.heights.low < floor + head_height &&
                !is_a_threshold)
                add(prism.base, body);
            return false;
        });
    }

    void add_item(BodyId body) {
        const Item& item = item_of(world_, body);
        if (!item.collides || item.attach_to == Attachment::ceiling || item.kind == Kind::spawn ||
            item.kind == Kind::roof || item.kind == Kind::terrain)
            return;
        Solid solid = solid_of(world_, {body});
        const Interval band = band_at(in_plan(middle_of(solid.bounds)));
        if (solid.bounds.max.y - item.margin <= band.low || solid.bounds.min.y >= band.high) return;
        if (solid.is_mesh()) {
            for (const Ring& figure : outlines_.of(body, band)) add(figure, body);
            return;
        }
        // The real object may be smaller than its box by the margin.
        solid.half -= glm::min(Vec3(item.margin, 0, item.margin), solid.half / 2.0);
        add(corners_between(solid, band), body);
    }

    void add_blocks(BodyId grid, const Bounds& space) {
        for_things_of(world_, grid, space, [&](const Ref& block) {
            const Bounds box = solid_of(world_, block).bounds;
            const Interval band = band_at(in_plan(middle_of(box)));
            if (box.max.y > band.low && box.min.y < band.high)
                add(rotated_rectangle(in_plan(middle_of(box)), {1, 0}, in_plan(size_of(box)) / 2.0), grid);
            return true;
        });
    }

    void add_slab(BodyId body) {
        const Slab& slab = slab_of(world_, body);
        if (slab.rim) {
            for (const Quad& piece : convex_pieces(slab.polygon, {})) add(piece, body);
            return;
        }
        const std::optional<double> ground = ground_under(world_, body);
        const bool is_on_the_ground = ground && std::abs(floors_.top_of(body) - *ground) <= highest_step;
        for (const Ring& hole : slab.holes) {
            if (is_on_the_ground || !meet(rect_of(hole), rect_)) continue;
            for (const Quad& piece : convex_pieces(hole, {})) {
                if (!floors_.slab_at((piece[0] + piece[1] + piece[2] + piece[3]) / 4.0)) add(piece, body);
            }
        }
        if (floors_.heights().length() <= highest_step) return;
        for (std::size_t corner = 0; corner < slab.polygon.size(); ++corner)
            add_ledges(slab.polygon[corner], slab.polygon[(corner + 1) % slab.polygon.size()], body);
    }

    /// Those stretches of a slab's edge that are too high a step.
    void add_ledges(const Vec2& start, const Vec2& end, BodyId slab) {
        constexpr double stride = 0.05;
        const Quad window =
            rotated_rectangle((rect_.min + rect_.max) / 2.0, {1, 0}, (rect_.max - rect_.min) / 2.0);
        const double length = glm::distance(start, end);
        const Interval part = length < stride ? nowhere : part_on(window, start, end, 0);
        if (part.empty()) return;
        // The strides are counted from the edge's own start, so that every room finds the same ledge.
        const double count = std::ceil(length / stride);
        const auto at = [&](double step) { return glm::mix(start, end, step / count); };
        const auto last = static_cast<std::int64_t>(std::ceil(part.high * count));
        auto from = static_cast<std::int64_t>(part.low * count);
        for (std::int64_t step = from; step <= last; ++step) {
            if (step < last &&
                is_a_ledge(at(static_cast<double>(step) + 0.5), front_of((end - start) / length)))
                continue;
            if (step > from) add(Ring{at(static_cast<double>(from)), at(static_cast<double>(step))}, slab);
            from = step + 1;
        }
    }

    /// Whether the floors of rooms on two sides of a point differ by more than a step, with none between.
    [[nodiscard]] bool is_a_ledge(const Vec2& point, const Vec2& across) const {
        Interval rise;
        // The slabs of two rooms may leave a gap under their wall.
        for (const double out : {tolerances::closed_gap, tolerances::first_step}) {
            const double before = floors_.at(point + across * out);
            const double behind = floors_.at(point - across * out);
            rise = {std::min(before, behind), std::max(before, behind)};
            if (rise.length() <= highest_step) return false;
        }
        const Vec2 reach = across * tolerances::first_step;
        if (!rooms_.room_at(level_, point + reach) || !rooms_.room_at(level_, point - reach)) return false;
        const Rect across_it{glm::min(point - reach, point + reach), glm::max(point - reach, point + reach)};
        return for_bodies_near(world_, at_heights(across_it, rise.low, rise.high), [&](BodyId body) {
            if (role_of(world_, body) != Role::item || !item_of(world_, body).collides) return true;
            const double top = body_bounds(world_, body).max.y;
            return kind_of(world_, body) != Kind::stair &&
                   (top > rise.low + highest_step || top < rise.high - highest_step);
        });
    }

    const WorldState& world_;
    const Rooms& rooms_;
    const MeshOutlines& outlines_;
    std::uint32_t level_;
    Rect rect_;
    Floors floors_;
    std::vector<Obstacle> found_;
};

}  // namespace

Floors::Floors(const WorldState& world, std::uint32_t level, const Rect& rect)
    : world_(world), plane_(plane_of(world, level)), heights_{plane_, plane_} {
    const Bounds space =
        at_heights(grown(rect, tolerances::first_step), plane_ - head_height, plane_ + head_height);
    for_bodies_near(world, space, [&](BodyId body) {
        // A higher one is a canopy or a gallery.
        if (role_of(world, body) != Role::slab || level_of(world, body) != level ||
            top_of(body) > space.max.y)
            return true;
        slabs_.push_back(body);
        heights_ = {std::min(heights_.low, top_of(body)), std::max(heights_.high, top_of(body))};
        return true;
    });
    std::sort(slabs_.begin(), slabs_.end(), [&](BodyId a, BodyId b) { return top_of(a) > top_of(b); });
}

double Floors::top_of(BodyId slab) const {
    return plane_ + slab_of(world_, slab).elevation;
}

std::optional<double> Floors::slab_at(const Vec2& point) const {
    for (const BodyId slab : slabs_) {
        if (slab_covers(world_, slab, point)) return top_of(slab);
    }
    return std::nullopt;
}

std::vector<Obstacle> obstacles_in(const WorldState& world, const Rooms& rooms, const MeshOutlines& outlines,
                                   std::uint32_t level, const Rect& rect) {
    return ObstacleSurvey(world, rooms, outlines, level, rect).run();
}

std::vector<const Ring*> figures_of(std::span<const Obstacle> obstacles) {
    std::vector<const Ring*> figures;
    figures.reserve(obstacles.size());
    for (const Obstacle& obstacle : obstacles) figures.push_back(&obstacle.figure);
    return figures;
}

}  // namespace plumb::routes
