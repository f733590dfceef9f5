#include "geometry/csg/cuts.hpp"

#include "geometry/interval.hpp"

namespace plumb {
namespace {

/// Shortens a cut to one side of a plane. False if nothing of it is more than `slack` over.
bool trim_cut(FaceCut& cut, const CsgPlane& plane, double side, double slack) {
    const double from = side * plane.height_of(cut.from);
    const double to = side * plane.height_of(cut.to);
    if (std::max(from, to) <= slack) return false;
    if (std::min(from, to) < -slack)
        (from < 0 ? cut.from : cut.to) = glm::mix(cut.from, cut.to, from / (from - to));
    return true;
}

/// How far along `direction` the part of a face reaches whose heights over `plane` are `within`.
Interval reach_within(const BrushFace& face, const CsgPlane& plane, const Interval& within,
                      const Vec3& direction) {
    Interval reach = nowhere;
    const auto add = [&](const Vec3& point) {
        const double along = glm::dot(point, direction);
        reach = {std::min(reach.low, along), std::max(reach.high, along)};
    };
    Vec3 from = face.corners().back();
    for (const Vec3& to : face.corners()) {
        const double start = plane.height_of(from);
        const double end = plane.height_of(to);
        if (end >= within.low && end <= within.high) add(to);
        for (const double level : {within.low, within.high}) {
            if ((start < level) != (end < level)) add(glm::mix(from, to, (level - start) / (end - start)));
        }
        from = to;
    }
    return reach;
}

}  // namespace

void add_cuts(const BrushFace& face, const BrushFace& other, std::uint32_t node, const CsgContext& context,
              std::vector<FaceCut>& cuts) {
    const Vec3& normal = face.plane.normal;
    const Vec3 square = glm::cross(normal, other.plane.normal);
    const double sine = glm::length(square);
    if (sine < 1e-12) return;
    const Vec3 along = square / sine;
    const Vec3 across = glm::cross(along, normal);
    const auto add_at = [&](double level, double margin) {
        const Interval reach = reach_within(other, face.plane, {level - margin, level + margin}, along);
        if (!(reach.high - reach.low > context.flush())) return;
        const Vec3 base = face.room[0] - along * glm::dot(face.room[0], along);
        const Vec3 start = base - across * (other.plane.height_of(base + normal * level) / sine);
        FaceCut cut{
            start + along * reach.low, start + along * reach.high, {across, glm::dot(across, start)}, node};
        Vec3 from = face.corners().back();
        for (const Vec3& to : face.corners()) {
            const Vec3 inward = glm::normalize(glm::cross(normal, to - from));
            if (!trim_cut(cut, {inward, glm::dot(inward, to)}, 1, context.flush())) return;
            from = to;
        }
        cuts.push_back(cut);
    };
    if (!are_nearly_parallel(face.plane, other.plane)) return add_at(0, context.reach());
    add_at(context.flush(), 0);
    add_at(-context.flush(), 0);
}

std::vector<Vec3> polygon_beside(std::span<const Vec3> corners, const CsgPlane& plane, double side,
                                 double slack) {
    std::vector<Vec3> part;
    part.reserve(corners.size() + 1);
    bool is_clear = false;
    Vec3 from = corners.back();
    for (const Vec3& to : corners) {
        const double start = side * plane.height_of(from);
        const double end = side * plane.height_of(to);
        if (std::min(start, end) < -slack && std::max(start, end) > slack)
            part.push_back(from + (to - from) * (start / (start - end)));
        if (end >= -slack) part.push_back(to);
        is_clear |= end > slack;
        from = to;
    }
    if (!is_clear || part.size() < 3) part.clear();
    return part;
}

std::vector<FaceCut> cuts_beside(std::span<const FaceCut> cuts, const CsgPlane& plane, double side,
                                 double slack) {
    std::vector<FaceCut> kept;
    for (FaceCut cut : cuts) {
        if (!trim_cut(cut, plane, side, slack)) continue;
        if (kept.empty()) kept.reserve(cuts.size());
        kept.push_back(cut);
    }
    return kept;
}

std::optional<CsgPlane> halving_line(std::span<const FaceCut> cuts, const Vec3& normal, double slack) {
    constexpr std::size_t few = 16;
    if (cuts.size() <= few) return std::nullopt;
    std::optional<CsgPlane> best;
    std::size_t least = cuts.size() * 3 / 4;
    std::vector<double> ends(cuts.size());
    const Vec3& across = cuts[cuts.size() / 2].line.normal;
    for (const Vec3& direction : {across, glm::cross(normal, across)}) {
        for (std::size_t at = 0; at < cuts.size(); ++at) ends[at] = glm::dot(cuts[at].from, direction);
        const auto median = ends.begin() + std::ssize(ends) / 2;
        std::nth_element(ends.begin(), median, ends.end());
        const CsgPlane line{direction, *median};
        std::size_t above = 0;
        std::size_t below = 0;
        for (const FaceCut& cut : cuts) {
            const double from = line.height_of(cut.from);
            const double to = line.height_of(cut.to);
            above += std::max(from, to) > slack ? 1 : 0;
            below += std::min(from, to) < -slack ? 1 : 0;
        }
        if (std::max(above, below) >= least) continue;
        least = std::max(above, below);
        best = line;
    }
    return best;
}

}  // namespace plumb
