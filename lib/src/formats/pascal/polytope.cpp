#include "formats/pascal/polytope.hpp"

#include <algorithm>
#include <tuple>

namespace plumb::pascal {
namespace {

/// A corner this near a plane is on it, so that planes which nearly agree cut off no slivers.
constexpr double on_the_plane = 1e-6;

bool comes_before(const Vec3& a, const Vec3& b) {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
}

/// Puts the corners of a convex face in order around `normal`.
void wind_around(const Vec3& normal, Polytope::Face& corners) {
    Vec3 middle{0};
    for (const Vec3& corner : corners) middle += corner / static_cast<double>(corners.size());
    const Vec3 first = corners.front() - middle;
    const Vec3 second = glm::cross(normal, first);
    const auto angle = [&](const Vec3& corner) {
        return std::atan2(glm::dot(corner - middle, second), glm::dot(corner - middle, first));
    };
    std::sort(corners.begin(), corners.end(),
              [&](const Vec3& a, const Vec3& b) { return angle(a) < angle(b); });
}

}  // namespace

HalfSpace behind(const Vec3& point, const Vec3& outward) {
    const Vec3 normal = glm::normalize(outward);
    return {normal, glm::dot(normal, point)};
}

Polytope::Polytope(const Bounds& box) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool is_high : {false, true}) {
            Face face(4, is_high ? box.max : box.min);
            const int u = (axis + (is_high ? 1 : 2)) % 3;
            const int v = (axis + (is_high ? 2 : 1)) % 3;
            face[0][u] = face[3][u] = box.min[u];
            face[1][u] = face[2][u] = box.max[u];
            face[0][v] = face[1][v] = box.min[v];
            face[2][v] = face[3][v] = box.max[v];
            faces_.push_back(std::move(face));
        }
    }
}

void Polytope::clip(const HalfSpace& half) {
    const auto height = [&](const Vec3& point) {
        const double over = glm::dot(point, half.normal) - half.reach;
        return std::abs(over) <= on_the_plane ? 0 : over;
    };
    double lowest = 0;
    double highest = 0;
    for (const Face& face : faces_) {
        for (const Vec3& corner : face) {
            lowest = std::min(lowest, height(corner));
            highest = std::max(highest, height(corner));
        }
    }
    if (lowest == 0) faces_.clear();
    if (lowest == 0 || highest == 0) return;

    Face lid;
    for (Face& face : faces_) {
        Face kept;
        for (std::size_t i = 0; i < face.size(); ++i) {
            if (height(face[i]) <= 0) kept.push_back(face[i]);
            if (height(face[i]) == 0) lid.push_back(face[i]);
            // Both faces of an edge must get the very same point, so it is always taken the same way round.
            const auto [from, to] = std::minmax(face[i], face[(i + 1) % face.size()], comes_before);
            if (height(from) * height(to) >= 0) continue;
            kept.push_back(from + (to - from) * (height(from) / (height(from) - height(to))));
            lid.push_back(kept.back());
        }
        face = std::move(kept);
    }
    std::sort(lid.begin(), lid.end(), comes_before);
    lid.erase(std::unique(lid.begin(), lid.end()), lid.end());
    wind_around(half.normal, lid);
    faces_.push_back(std::move(lid));
    std::erase_if(faces_, [](const Face& face) { return face.size() < 3; });
}

void Polytope::clip(const ConvexSpace& space) {
    for (const HalfSpace& half : space) clip(half);
}

void carve(std::vector<Polytope>& pieces, const ConvexSpace& hollow) {
    std::vector<Polytope> left;
    for (Polytope& piece : pieces) {
        Polytope common = piece;
        common.clip(hollow);
        if (common.faces().empty()) {
            if (!piece.faces().empty()) left.push_back(std::move(piece));
            continue;
        }
        for (const HalfSpace& half : hollow) {
            Polytope outside = piece;
            outside.clip(half.other_side());
            if (!outside.faces().empty()) left.push_back(std::move(outside));
            piece.clip(half);
        }
    }
    pieces = std::move(left);
}

}  // namespace plumb::pascal
