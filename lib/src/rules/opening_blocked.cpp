#include <fmt/format.h>

#include "base/words.hpp"
#include "geometry/clipping.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/analyses/moves.hpp"
#include "scene/doors.hpp"
#include "scene/pose.hpp"
#include "solids/surface.hpp"
#include "world/queries/building.hpp"
#include "world/queries/host_fit.hpp"

namespace plumb {
namespace {

bool is_blocking(double length) {
    return length > tolerances::least_blocking + tolerances::threshold_slack;
}

/// The space in and just before an opening, as boxes that follow its wall.
class WayThrough {
public:
    /// It reaches `before` out from each face.
    WayThrough(const WorldState& world, BodyId wall, const WallPatch& patch,
               double before = tolerances::in_front_of_an_opening) {
        constexpr double curved_step = 0.05;
        constexpr double finest = 200;
        const Wall& own = wall_of(world, wall);
        const int steps =
            own.curve_offset == 0
                ? 1
                : static_cast<int>(std::min(std::ceil(patch.along.length() / curved_step), finest));
        half_ = {patch.along.length() / steps / 2, patch.up.length() / 2, own.thickness / 2 + before};
        for (int step = 0; step < steps; ++step) {
            const Frame frame = wall_frame(world, wall, patch.along.low + (2 * step + 1) * half_.x);
            frames_.push_back({frame.point({0, patch.up.low + half_.y, 0}), frame.axes});
            bounds_ = merged(bounds_, bounds_in(frames_.back(), {-half_, half_}));
        }
    }

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// How much of the width `other` covers, over enough of the height to count.
    [[nodiscard]] double width_covered_by(const Solid& other) const {
        std::vector<Interval> covered;
        for (std::size_t step = 0; step < frames_.size(); ++step) {
            for (const Bounds& part : parts_within(frames_[step], other)) {
                const double along = 2 * half_.x * static_cast<double>(step);
                if (is_blocking(size_of(part).y)) covered.push_back({along + part.min.x, along + part.max.x});
            }
        }
        join_intervals(covered, tolerances::same_pose);
        return total_length(covered);
    }

private:
    /// Around each piece of `other` within one box, in the box's frame. A mesh is taken as one piece.
    [[nodiscard]] std::vector<Bounds> parts_within(const Frame& frame, const Solid& other) const {
        const Solid near = moved(other, -frame.origin);
        const Convex box({Vec3(0), frame.axes}, half_);
        std::vector<Bounds> parts;
        std::vector<Vec3> corners;
        const auto add_part = [&] {
            Bounds part;
            for (const Vec3& corner : std::exchange(corners, {})) extend(part, corner * frame.axes);
            if (!is_empty(part)) parts.push_back(part);
        };
        for_pieces_near(near, box.bounds(), [&](const Piece& piece) {
            common_corners(piece.shape, box, corners);
            if (!other.is_mesh()) add_part();
            return true;
        });
        for (const Vec3& corner : box.corners()) {
            if (other.is_mesh() && contains(near, corner)) corners.push_back(corner);
        }
        add_part();
        return parts;
    }

    std::vector<Frame> frames_;
    Vec3 half_{0};
    Bounds bounds_;
};

/// How much of an opening's width a roof or a stair covers. Either may lie against the wall, so a roof counts
/// only within it, and a stair only in its middle. A stair may also begin or end in a doorway, with one step.
double width_under_slope(const WorldState& world, BodyId opening, BodyId slope) {
    const BodyId wall = parent_of(world, opening);
    WallPatch patch = clear_patch(opening_of(world, opening));
    const bool is_a_stair = kind_of(world, slope) == Kind::stair;
    if (is_a_stair && kind_of(world, opening) != Kind::window)
        patch.up.low += std::min(tolerances::highest_threshold, patch.up.length() / 2);
    const double half = wall_of(world, wall).thickness / 2;
    const double inset = is_a_stair ? half * 0.9 : std::min(tolerances::wall_joint, half / 2);
    return WayThrough(world, wall, patch, -inset).width_covered_by(solid_of(world, {slope}));
}

/// Along its wall, to where `other` does not reach into it at all.
std::optional<Vec3> move_clear_of(const WorldState& world, BodyId wall, const WallPatch& patch,
                                  const Solid& other) {
    const double length = centre_line_of(wall_of(world, wall)).length();
    const auto is_clear = [&](const Vec3& shift) {
        const WallPatch there{{patch.along.low + shift.x, patch.along.high + shift.x}, patch.up};
        return there.along.low >= 0 && there.along.high <= length &&
               WayThrough(world, wall, there).width_covered_by(other) == 0;
    };
    const std::optional<Vec3> shift =
        search_for_move(std::array{Vec3(1, 0, 0), Vec3(-1, 0, 0)}, length, is_clear);
    return shift ? std::optional(move_in_world(world, wall, patch, {shift->x, 0})) : std::nullopt;
}

}  // namespace

void check_opening_blocked(CheckContext& context) {
    const WorldState& world = context.world;
    context.collect(Role::opening, [&](BodyId opening, Findings& findings) {
        const BodyId wall = parent_of(world, opening);
        if (centre_line_of(wall_of(world, wall)).length() < tolerances::wall_joint) return;
        const WallPatch patch = clear_patch(opening_of(world, opening));
        const WayThrough way(world, wall, patch);
        for_bodies_near(world, way.bounds(), [&](BodyId body) {
            const Kind kind = kind_of(world, body);
            const bool is_sloped = kind == Kind::roof || kind == Kind::stair;
            const bool is_built_in = (is_sloped || kind == Kind::column) && item_of(world, body).collides;
            if (body == wall || (kind != Kind::wall && !is_built_in) ||
                (kind == Kind::roof && is_only_a_box(opening_of(world, opening))))
                return true;
            const Solid other = solid_of(world, {body});
            const double width =
                is_sloped ? width_under_slope(world, opening, body) : way.width_covered_by(other);
            std::optional<Finding> finding =
                is_blocking(width) ? context.begin(Rule::opening_blocked, {Ref{opening}, Ref{body}})
                                   : std::nullopt;
            if (!finding) return true;
            finding->length = width;
            finding->point = middle_of(common_part(way.bounds(), other.bounds));
            finding->move = move_clear_of(world, wall, patch, other);
            const std::string along = finding->move ? fmt::format("move it {} along its wall, or ",
                                                                  spoken_length(glm::length(*finding->move)))
                                                    : "";
            finding->message = fmt::format(
                "{} is blocked by {} over {} of its width; {}{}", context.label({opening}),
                context.label({body}), spoken_length(width), along,
                is_built_in ? fmt::format("move the {}", name_of(kind)) : "move or open the other wall");
            set_evidence(world, {opening}, {body}, region_between(way.bounds(), other.bounds), *finding);
            findings.push_back(std::move(*finding));
            return true;
        });
    });
}

}  // namespace plumb
