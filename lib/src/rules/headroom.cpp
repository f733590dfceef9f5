#include <fmt/format.h>

#include "base/words.hpp"
#include "rules/analyses/evidence.hpp"
#include "rules/context.hpp"
#include "world/queries/building.hpp"

namespace plumb {
namespace {

struct Squeeze {
    double distance = infinity;
    Vec3 tread{0};
};

std::string remedy_for_headroom(const CheckContext& context, const Ref& over, std::span<const Vec3> treads) {
    const Role role = role_of(context.world, over.body);
    if (role != Role::slab && role != Role::ceiling) return "raise it, or move the stair";
    const std::span<const Polygon> holes = holes_of(context.world, over.body);
    const bool has_a_hole = std::any_of(holes.begin(), holes.end(), [&](const Polygon& hole) {
        return std::any_of(treads.begin(), treads.end(),
                           [&](const Vec3& tread) { return encloses(hole, in_plan(tread)); });
    });
    if (has_a_hole) return "the hole in it is too short, so lengthen it";
    return role == Role::ceiling ? "the ceiling is not cut, so cut a hole in it"
                                 : "a hole is missing, so cut one in it";
}

}  // namespace

void check_headroom(CheckContext& context) {
    const WorldState& world = context.world;
    const double needed = context.settings.headroom;
    context.collect(Role::item, [&](BodyId stair, Findings& findings) {
        if (kind_of(world, stair) != Kind::stair) return;
        const auto is_in_the_way = [&](const Ref& ref) {
            if (ref.body == stair || kind_of(world, ref.body) == Kind::door) return false;
            const PlacedSolid other = placed_solid_of(world, ref);
            return other.is_structure && other.collides;
        };
        const std::vector<Vec3> treads = treads_of(solid_of(world, {stair}));
        std::map<Ref, Squeeze> squeezes;
        for (const Vec3& tread : treads) {
            // A floor that is level with a tread is not over it.
            const double lift = context.tolerance + tolerances::same_pose;
            const std::optional<Meeting> over =
                first_in_line(world, tread + Vec3(0, lift, 0), 1, needed, is_in_the_way);
            const double distance = !over ? infinity : over->distance > 0 ? over->distance + lift : 0;
            if (!over || distance >= needed - tolerances::same_pose) continue;
            Squeeze& least = squeezes[over->ref];
            if (std::pair(distance, tread.y) < std::pair(least.distance, least.tread.y))
                least = {distance, tread};
        }
        for (const auto& [over, squeeze] : squeezes) {
            std::optional<Finding> finding = context.begin(Rule::headroom, {Ref{stair}, over});
            if (!finding) continue;
            finding->distance = squeeze.distance;
            finding->point = squeeze.tread;
            const std::string fault = squeeze.distance == 0 ? "runs into"
                                                            : fmt::format("has only {} of headroom under",
                                                                          spoken_length(squeeze.distance));
            finding->message = fmt::format("{} {} {}; {}", context.label({stair}), fault, context.label(over),
                                           remedy_for_headroom(context, over, treads));
            set_evidence(world, {stair}, over, {squeeze.tread, squeeze.tread + Vec3(0, needed, 0)}, *finding);
            findings.push_back(std::move(*finding));
        }
    });
}

}  // namespace plumb
