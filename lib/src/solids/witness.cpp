#include "solids/witness.hpp"

#include "geometry/clipping.hpp"
#include "geometry/separating_axes.hpp"
#include "geometry/tolerances.hpp"
#include "solids/piece_pairs.hpp"
#include "solids/sheet_crossings.hpp"
#include "solids/surface.hpp"

namespace plumb {
namespace {

/// With proof in hand, more of these only sharpen the depth to start from, and decide nothing.
constexpr int most_extra_points = 12;
constexpr int most_extra_pairs = 300;
/// After this many shallow crossings, a point inside is the likelier proof.
constexpr int crossings_before_points = 2000;

class WitnessSearch {
public:
    WitnessSearch(const Solid& a, const Solid& b, double tolerance, Effort effort)
        : a_(a),
          b_(b),
          threshold_(tolerance + tolerances::threshold_slack),
          effort_(effort),
          best_{threshold_} {}

    std::optional<Witness> run() && {
        if (depth_of(a_.bounds, b_.bounds) <= threshold_) return std::nullopt;
        if (a_.is_mesh() && b_.is_mesh()) {
            search_meshes();
        } else {
            search_pieces();
            if (a_.is_mesh() || b_.is_mesh()) search_middles(a_.is_mesh() ? b_ : a_, a_.is_mesh() ? a_ : b_);
            if (a_.is_mesh() || b_.is_mesh()) search_sheets();
        }
        if (!is_found_) return std::nullopt;
        if (deepest_pair_) describe_pair(deepest_pair_->first, deepest_pair_->second);
        return std::move(best_);
    }

private:
    [[nodiscard]] bool is_done() const { return is_found_ && effort_ == Effort::any; }

    /// How far inside a point need be known to be.
    [[nodiscard]] double enough() const { return effort_ == Effort::any ? 2 * threshold_ : infinity; }

    void offer_pair(const Piece& first, const Piece& second, const Penetration& found) {
        if (found.depth <= best_.depth) return;
        best_.depth = found.depth;
        is_found_ = true;
        if (effort_ == Effort::any) return;
        best_.ways_out.insert(best_.ways_out.begin(), found.direction);
        deepest_pair_.emplace(first.shape, second.shape);
    }

    void offer_point(const Vec3& point, double depth, const Vec3& way_out) {
        if (depth <= best_.depth) return;
        best_.depth = depth;
        best_.point = point;
        is_found_ = true;
        if (effort_ == Effort::deepest) best_.ways_out.insert(best_.ways_out.begin(), way_out);
        deepest_pair_.reset();
    }

    void describe_pair(const Convex& first, const Convex& second) {
        constexpr std::size_t most_kept = 3;
        best_.point =
            common_point(first, second).value_or(middle_of(common_part(first.bounds(), second.bounds())));
        best_.ways_out.resize(std::min(best_.ways_out.size(), most_kept));
        for (const Convex* piece : {&second, &first}) {
            for (const Vec3& normal :
                 piece->normals().first(piece->is_triangle() ? 1 : piece->normals().size())) {
                best_.ways_out.insert(best_.ways_out.end(), {normal, -normal});
            }
        }
    }

    /// At least one solid is made of pieces with a volume, so a piece of the other deep in it is always
    /// proof.
    void search_pieces() {
        double limit = -threshold_;
        walk_piece_pairs(
            a_, b_, limit, [](const Bounds& first, const Bounds& second) { return -depth_of(first, second); },
            [&](const Piece& first, const Piece& second) {
                offer_pair(first, second, penetration(first.shape, second.shape, best_.depth));
                limit = is_done() ? -infinity : -best_.depth;
            });
    }

    /// A convex piece that no triangle enters is wholly inside the mesh or wholly outside, unless it comes in
    /// through a hole.
    void search_middles(const Solid& solid, const Solid& mesh) {
        assert(!solid.is_mesh() && mesh.is_mesh());
        if (is_done() || !mesh.is_solid_mesh()) return;
        for_pieces_near(solid, mesh.bounds, [&](const Piece& piece) {
            const Vec3 middle = piece.shape.middle();
            offer_if_inside(mesh, middle, std::max(piece.shape.inset_of(middle), 0.0));
            for_lids_near(mesh, piece.shape.bounds(),
                          [&](const Facet& lid) { return try_past_a_lid(piece, just_past(lid), mesh); });
            return !is_done();
        });
    }

    [[nodiscard]] Convex just_past(const Facet& lid) const {
        return Convex(lid.corners[0], lid.corners[1], lid.corners[2]).moved(lid.front * (-1.1 * threshold_));
    }

    /// Tries a piece that reaches `past` a lid of the mesh. Returns whether proof is still wanted.
    bool try_past_a_lid(const Piece& piece, const Convex& past, const Solid& mesh) {
        if (is_found_ || penetration(piece.shape, past, 0).depth < 0) return !is_found_;
        if (const std::optional<Vec3> point = common_point(piece.shape, past))
            offer_if_inside(mesh, *point, 0);
        for (const Vec3& corner : piece.shape.corners()) offer_if_inside(mesh, corner, 0);
        return !is_found_;
    }

    /// `point` is `own_depth` inside the solid that is not `mesh`.
    void offer_if_inside(const Solid& mesh, const Vec3& point, double own_depth) {
        assert(&mesh == &a_ || &mesh == &b_);
        if (const std::optional<SurfaceNearby> surface = depth_inside(mesh, point, enough())) {
            offer_point(point, surface->distance + own_depth,
                        &mesh == &b_ ? surface->outward : -surface->outward);
        }
    }

    void search_meshes() {
        assert(a_.is_mesh() && b_.is_mesh());
        // Deep overlaps, which have the most triangles near each other, mostly show at one point or as one
        // pose.
        if (effort_ == Effort::any && a_.mesh == b_.mesh && a_.frame.origin == b_.frame.origin &&
            a_.frame.axes == b_.frame.axes) {
            return offer_point(a_.frame.origin, enough(), {0, 1, 0});
        }
        const Vec3 middle = middle_of(common_part(a_.bounds, b_.bounds));
        if (a_.is_solid_mesh() && b_.is_solid_mesh() && contains(b_, middle)) {
            if (const auto in_a = depth_inside(a_, middle, enough()))
                offer_if_inside(b_, middle, in_a->distance);
        }
        if (is_done()) return;
        // No two triangles smaller than the tolerance can give proof, and a fine scan has very many that
        // cross.
        int crossings = 0;
        bool touch = false;
        int extra_pairs = 0;
        for_pieces_within(a_, b_, tolerances::rounding, [&](const Piece& first, const Piece& second) {
            const Penetration found =
                penetration(first.shape, second.shape, is_found_ ? best_.depth : -tolerances::rounding);
            offer_pair(first, second, found);
            touch = touch || found.depth >= -tolerances::rounding;
            if (found.depth > tolerances::rounding && !is_found_ && ++crossings == crossings_before_points) {
                search_surface(a_, b_, true);
            }
            return !is_done() && (!is_found_ || ++extra_pairs < most_extra_pairs);
        });
        search_surface(a_, b_, touch);
        search_surface(b_, a_, touch);
        if (touch) search_sheets();
    }

    void search_sheets() {
        const std::optional<SheetCrossing> crossing =
            is_found_ ? std::nullopt : find_sheet_crossing(a_, b_, threshold_);
        if (!crossing) return;
        offer_point(crossing->point, std::nextafter(threshold_, infinity), crossing->normal);
        best_.ways_out.push_back(-crossing->normal);
    }

    /// Tries a point under each triangle of `mesh` for being inside `other`.
    void search_surface(const Solid& mesh, const Solid& other, bool touch) {
        if (is_done() || !other.is_solid_mesh()) return;
        for_lids_near(other, mesh.bounds, [&](const Facet& lid) {
            const Convex past = just_past(lid);
            return for_pieces_near(mesh, past.bounds(),
                                   [&](const Piece& piece) { return try_past_a_lid(piece, past, other); });
        });
        // Surfaces that do not touch leave each part wholly inside or wholly outside.
        const auto is_inside = [&](std::uint32_t vertex) {
            return contains(other, mesh.frame.point(mesh.mesh->geometry().vertices[vertex]));
        };
        const std::vector<std::uint32_t>& parts = mesh.mesh->tree().shells().parts;
        if (is_done()) return;
        if (!touch && std::none_of(parts.begin(), parts.end(), is_inside)) return;

        const Bounds shared = common_part(mesh.bounds, other.bounds);
        const Convex shared_box(Frame{middle_of(shared)}, size_of(shared) / 2.0);

        int extra_points = 0;
        for_pieces_near(mesh, shared, [&](const Piece& piece) {
            const Vec3 middle = piece.shape.middle();
            const std::optional<Vec3> point =
                meet(shared, {middle, middle}) ? middle : common_point(piece.shape, shared_box);
            if (point) try_under(mesh, piece, *point, other);
            return !is_done() && (!is_found_ || ++extra_points < most_extra_points);
        });
    }

    /// Aligned faces have no point inside the other solid, but a point just under both has.
    void try_under(const Solid& mesh, const Piece& triangle, const Vec3& point, const Solid& other) {
        if (is_null(triangle.outward())) return offer_if_inside(other, point, 0);
        const Vec3 under = point - glm::normalize(triangle.outward()) * (0.75 * threshold_);
        const std::optional<SurfaceNearby> in_other = depth_inside(other, under, enough());
        if (!in_other || in_other->distance + 0.75 * threshold_ <= best_.depth) return;
        const std::optional<SurfaceNearby> in_own = depth_inside(mesh, under, threshold_);
        in_own ? offer_if_inside(other, under, in_own->distance) : offer_if_inside(other, point, 0);
    }

    const Solid& a_;
    const Solid& b_;
    double threshold_;
    Effort effort_;
    Witness best_;
    bool is_found_ = false;
    std::optional<std::pair<Convex, Convex>> deepest_pair_;
};

}  // namespace

std::optional<Witness> find_witness(const Solid& a, const Solid& b, double tolerance, Effort effort) {
    return WitnessSearch(a, b, tolerance, effort).run();
}

}  // namespace plumb
