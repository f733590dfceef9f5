#include "solids/open_crossings.hpp"

#include "geometry/clipping.hpp"
#include "geometry/distance.hpp"
#include "geometry/separating_axes.hpp"
#include "geometry/tolerances.hpp"

namespace plumb {
namespace {

/// Two unit vectors square to `normal` and to each other.
std::array<Vec3, 2> tangents_of(const Vec3& normal) {
    const Vec3 first =
        glm::normalize(glm::cross(normal, std::abs(normal.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(1, 0, 0)));
    return {first, glm::cross(normal, first)};
}

/// How wide a placed mesh's own bounds are along `normal`.
double width_along(const Solid& mesh, const Vec3& normal) {
    return glm::dot(glm::abs(normal * mesh.frame.axes), size_of(mesh.mesh->bounds()));
}

}  // namespace

OpenCrossings::OpenCrossings(const Solid& a, const Solid& b, double tolerance)
    : a_(a), b_(b), tolerance_(std::max(tolerance, tolerances::same_pose)) {}

std::optional<Vec3> OpenCrossings::add(const Piece& first, const Piece& second) {
    std::optional<Vec3> point = passage_through(a_, first, b_, second);
    if (!point) point = passage_through(b_, second, a_, first);
    return point ? point : alignment(first, second);
}

std::optional<Vec3> OpenCrossings::sheet_normal(const Piece& piece) const {
    if (piece.facing != 0) return std::nullopt;
    for (const Vec3& normal : piece.shape.normals()) {
        if (!is_null(normal) && piece.shape.shadow(glm::normalize(normal)).length() <= 2 * tolerance_)
            return glm::normalize(normal);
    }
    return std::nullopt;
}

/// The mesh passes through the sheet if, where they touch, it reaches past the tolerance on both sides of it.
std::optional<Vec3> OpenCrossings::passage_through(const Solid& solid, const Piece& piece, const Solid& mesh,
                                                   const Piece& triangle) {
    // A crossing runs all round, so it shows among this many of the sheets that touch.
    constexpr std::size_t most_tried = 256;
    const std::optional<Vec3> normal =
        mesh.is_mesh() && tried_.size() < most_tried ? sheet_normal(piece) : std::nullopt;
    if (!normal || std::find(tried_.begin(), tried_.end(), piece.shape.middle()) != tried_.end())
        return std::nullopt;
    tried_.push_back(piece.shape.middle());
    Vec3 contact = common_point(piece.shape, triangle.shape).value_or(piece.shape.middle());
    contact += *normal * glm::dot(piece.shape.middle() - contact, *normal);
    const Sheet sheet{solid, piece.shape, *normal};
    if (reaches(mesh, sheet, contact, -tolerance_) && reaches(mesh, sheet, contact, tolerance_))
        return contact;
    return std::nullopt;
}

/// Whether the mesh is `height` off the sheet, over this piece of it or near the contact.
bool OpenCrossings::reaches(const Solid& mesh, const Sheet& sheet, const Vec3& contact, double height) const {
    // Far enough for a surface that leaves the sheet at a slope of one in fifty.
    const double nearby = 50 * tolerance_;
    const auto [u, v] = tangents_of(sheet.normal);
    const double level = glm::dot(contact, sheet.normal) + height;
    const auto meets_mesh = [&](const Convex& probe) {
        return !for_pieces_near(
            mesh, grown(probe.bounds(), tolerances::rounding), [&](const Piece& triangle) {
                const Interval heights = triangle.shape.shadow(sheet.normal);
                if (heights.low > level || heights.high < level) return true;
                const std::optional<Vec3> point = common_point(probe, triangle.shape);
                return !point ||
                       !is_amid(sheet, *point + sheet.normal * glm::dot(contact - *point, sheet.normal));
            });
    };
    return meets_mesh(sheet.piece.moved(sheet.normal * height)) ||
           meets_mesh({Frame{contact + sheet.normal * height, {u, sheet.normal, v}}, {nearby, 0, nearby}});
}

/// Whether the sheet goes on all round `point`. What runs past its border, or past a corner in it, only
/// touches it.
bool OpenCrossings::is_amid(const Sheet& sheet, const Vec3& point) const {
    const auto [u, v] = tangents_of(sheet.normal);
    for (const Vec3& step : {u, -u, v, -v}) {
        const Vec3 beside = point + step * (3 * tolerance_);
        const auto is_far = [&](const Piece& piece) {
            return distance_between(piece.shape, beside) > tolerance_;
        };
        if (for_pieces_near(sheet.solid, grown(Bounds{beside, beside}, tolerance_), is_far)) return false;
    }
    return true;
}

/// Two meshes are aligned if they share part of their outermost faces on two opposite sides.
std::optional<Vec3> OpenCrossings::alignment(const Piece& first, const Piece& second) {
    if (!a_.is_mesh() || !b_.is_mesh() || (first.facing != 0 && second.facing != 0) ||
        is_null(first.shape.normals()[0]))
        return std::nullopt;
    const Vec3 normal = glm::normalize(first.shape.normals()[0]);
    const double width = width_along(a_, normal);
    if (width <= 2 * tolerance_ || std::abs(width_along(b_, normal) - width) > tolerance_)
        return std::nullopt;
    if (second.shape.shadow(normal).length() > tolerance_ ||
        !passage(first.shape, second.shape, normal, tolerance_))
        return std::nullopt;
    const Vec3 point = middle_of(common_part(first.shape.bounds(), second.shape.bounds()));
    for (const SharedPlane& plane : shared_planes_) {
        if (std::abs(glm::dot(plane.normal, normal)) < 1 - tolerances::same_pose) continue;
        const double apart = std::abs(glm::dot(plane.point - first.shape.corners()[0], normal));
        if (apart <= tolerance_) return std::nullopt;
        if (apart >= width - 2 * tolerance_) return point;
    }
    shared_planes_.push_back({normal, first.shape.corners()[0]});
    return std::nullopt;
}

}  // namespace plumb
