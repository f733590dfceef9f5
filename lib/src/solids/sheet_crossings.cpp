#include "solids/sheet_crossings.hpp"

#include <glm/matrix.hpp>
#include <map>

#include "geometry/clipping.hpp"
#include "geometry/distance.hpp"
#include "geometry/separating_axes.hpp"
#include "solids/piece_pairs.hpp"
#include "solids/same_surface.hpp"
#include "solids/surface.hpp"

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

/// Of any length.
Vec3 front_as_wound(const Solid& mesh, const Piece& triangle) {
    return triangle.shape.normals()[0] * glm::determinant(mesh.frame.axes);
}

class SheetSearch {
public:
    SheetSearch(const Solid& a, const Solid& b, double tolerance)
        : a_(a), b_(b), tolerance_(std::max(tolerance, tolerances::same_pose)) {}

    std::optional<SheetCrossing> run() && {
        std::optional<Vec3> point;
        std::optional<SheetCrossing> contact;
        Vec3 normal{0};
        const double reach = tolerance_ + tolerances::rounding;
        for_pieces_within(a_, b_, reach, [&](const Piece& first, const Piece& second) {
            if (first.facing != 0 && second.facing != 0) return true;
            const double depth = penetration(first.shape, second.shape, -reach).depth;
            if (depth < -reach) return true;
            normal = (first.facing == 0 && first.shape.is_triangle() ? first : second).shape.normals()[0];
            point = passage_through(a_, first, b_, second);
            if (!point) point = passage_through(b_, second, a_, first);
            if (point || depth < -tolerances::rounding) return !point;
            if (!contact)
                contact = {middle_of(common_part(first.shape.bounds(), second.shape.bounds())), normal};
            point = alignment(first, second);
            return !point;
        });
        if (point) return SheetCrossing{*point, normal};
        return contact && are_nearly_copies() ? contact : std::nullopt;
    }

private:
    struct Sheet {
        const Solid& solid;
        const Convex& piece;
        Vec3 normal;           ///< Of unit length, toward its front.
        std::uint32_t number;  ///< As in `Shells::sheet_of`.
    };
    /// A plane in which both solids have a face.
    struct SharedPlane {
        Vec3 normal;
        Vec3 point;
    };

    [[nodiscard]] std::optional<Sheet> sheet_of(const Solid& solid, const Piece& piece) const {
        if (solid.is_mesh()) {
            const Shells& shells = solid.mesh->tree().shells();
            const double side = shells.facing[piece.triangle];
            if (piece.facing != 0 || side == 0) return std::nullopt;
            return Sheet{solid, piece.shape, glm::normalize(piece.shape.normals()[0]) * side,
                         shells.sheet_of[piece.triangle]};
        }
        for (const Vec3& normal : piece.shape.normals()) {
            if (!is_null(normal) && piece.shape.projection(glm::normalize(normal)).length() <= 2 * tolerance_)
                return Sheet{solid, piece.shape, glm::normalize(normal), 0};
        }
        return std::nullopt;
    }

    /// A mesh passes through a sheet if it is the tolerance in front of it somewhere, and as far behind it
    /// somewhere else. What only leans on a sheet, or fits snugly between two, is on one side of each.
    std::optional<Vec3> passage_through(const Solid& solid, const Piece& piece, const Solid& mesh,
                                        const Piece& triangle) {
        const std::optional<Sheet> sheet = mesh.is_mesh() ? sheet_of(solid, piece) : std::nullopt;
        if (!sheet) return std::nullopt;
        std::array<bool, 2>& reached = sides_[{&solid, sheet->number}];
        for (const std::size_t side : {0, 1}) {
            const Vec3 step = sheet->normal * (side == 0 ? -tolerance_ : tolerance_);
            const std::optional<Vec3> foot =
                reached[side] ? std::nullopt : foot_of_crossing(*sheet, step, triangle.shape);
            if (!foot) continue;
            reached[side] = true;
            if (reached[1 - side] || contains(mesh, *foot - step)) return foot;
        }
        return std::nullopt;
    }

    /// The point of the sheet from which the triangle is `step` away, if there is one.
    [[nodiscard]] std::optional<Vec3> foot_of_crossing(const Sheet& sheet, const Vec3& step,
                                                       const Convex& triangle) const {
        const double level = glm::dot(sheet.piece.middle() + step, sheet.normal);
        const Interval heights = triangle.projection(sheet.normal);
        if (heights.low > level || heights.high < level) return std::nullopt;
        std::optional<Vec3> point = common_point(sheet.piece.moved(step), triangle);
        if (!point) return std::nullopt;
        *point += sheet.normal * (level - glm::dot(*point, sheet.normal));
        if (!is_amid(sheet, *point - step) || (sheet.solid.is_mesh() && is_by_a_fold(sheet, *point)))
            return std::nullopt;
        return *point - step;
    }

    /// Whether another part of the same sheet is nearer to `point`, so that its side is not this piece's to
    /// say.
    [[nodiscard]] bool is_by_a_fold(const Sheet& sheet, const Vec3& point) const {
        const double reach = 0.9 * tolerance_;
        return !for_pieces_near(sheet.solid, grown(Bounds{point, point}, reach), [&](const Piece& piece) {
            return sheet.solid.mesh->tree().shells().sheet_of[piece.triangle] != sheet.number ||
                   distance_between(piece.shape, point) > reach;
        });
    }

    /// Two hollow things that are almost one and the same cross at too slight an angle for any other proof.
    [[nodiscard]] bool are_nearly_copies() const {
        const double reach = 5 * tolerance_;
        return a_.is_mesh() && b_.is_mesh() && smallest(box_around(a_).half) > 2 * reach &&
               have_same_surface(a_, b_, reach) &&
               glm::length(a_.mesh->surface().facing) < 0.9 * a_.mesh->surface().area;
    }

    /// Whether the sheet goes on all round `point`. What runs past its border, or past a corner in it, only
    /// touches it.
    [[nodiscard]] bool is_amid(const Sheet& sheet, const Vec3& point) const {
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

    /// Two hollow meshes are aligned if they share part of their outermost faces on two opposite sides. A
    /// screen
    /// from the floor of a room to its ceiling is not, since the room faces the other way.
    std::optional<Vec3> alignment(const Piece& first, const Piece& second) {
        if (!a_.is_mesh() || !b_.is_mesh() || first.facing != 0 || second.facing != 0 ||
            glm::dot(front_as_wound(a_, first), front_as_wound(b_, second)) <= 0)
            return std::nullopt;
        const Vec3 normal = glm::normalize(first.shape.normals()[0]);
        const double width = width_along(a_, normal);
        if (width <= 2 * tolerance_ || std::abs(width_along(b_, normal) - width) > tolerance_)
            return std::nullopt;
        if (second.shape.projection(normal).length() > tolerance_ ||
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

    const Solid& a_;
    const Solid& b_;
    double tolerance_;
    /// For each sheet, whether the other solid has been found behind it, and in front.
    std::map<std::pair<const Solid*, std::uint32_t>, std::array<bool, 2>> sides_;
    std::vector<SharedPlane> shared_planes_;
};

}  // namespace

std::optional<SheetCrossing> find_sheet_crossing(const Solid& a, const Solid& b, double tolerance) {
    assert(a.is_mesh() || b.is_mesh());
    return SheetSearch(a, b, tolerance).run();
}

}  // namespace plumb
