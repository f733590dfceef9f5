#include "geometry/csg/patches.hpp"

#include <utility>

#include "base/limits.hpp"
#include "geometry/csg/cuts.hpp"
#include "geometry/interval.hpp"

namespace plumb {
namespace {

/// What one brush has on the two sides of a piece of a face.
struct BrushSides {
    enum class State : std::uint8_t {
        open,   ///< It still cuts the piece, or has not been probed.
        flush,  ///< It has a face near the piece, and is probed together with the others that do.
        settled,
    };
    std::uint32_t node = 0;
    State state = State::open;
    double front = 0;
    double behind = 0;
};

/// What becomes of a piece.
struct PieceFate {
    enum class Kind : std::uint8_t { hidden, kept, reversed, mixed };
    Kind kind = Kind::hidden;
    std::uint32_t owner = 0;
    Kind other_kind = Kind::hidden;  ///< A closed joint is a face of two parts.
    std::uint32_t other_owner = 0;

    bool operator==(const PieceFate&) const = default;
};

/// Off the middle, where the edges of brushes that were laid out by eye or on a grid tend to run.
Vec3 sample_in(std::span<const Vec3> corners) {
    Vec3 sum{0};
    double total = 0;
    double weight = 1;
    for (const Vec3& corner : corners) {
        weight = 1 + std::fmod(weight * 1.7548776662, 0.6180339887);
        sum += (corner - corners[0]) * weight;
        total += weight;
    }
    return corners[0] + sum / total;
}

class FacePartition {
public:
    FacePartition(const CsgModel& model, std::uint32_t node, CsgContext& context)
        : model_(model), node_(node), context_(context) {}

    std::vector<CsgPatch> run() && {
        for (const BrushFace& face : model_.brushes[node_].faces) add_face(face);
        context_.spend(steps_);
        return std::move(patches_);
    }

private:
    /// A face of another brush that lies along the piece.
    struct FlushFace {
        double height;  ///< Toward the positive end of the axis.
        int sign;
        std::size_t brush;  ///< In the piece's list.
        bool is_parallel;   ///< Exactly.
    };

    void add_face(const BrushFace& face) {
        face_ = &face;
        const Vec3 size = glm::abs(face.plane.normal);
        axis_ = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
        const Bounds box = grown(face.bounds(), context_.reach());
        std::vector<BrushSides> brushes;
        std::vector<FaceCut> cuts;
        model_.brushes_near(box, near_brushes_);
        brushes.reserve(near_brushes_.size());
        for (const std::uint32_t node : near_brushes_) {
            const CsgBrush& brush = model_.brushes[node];
            if (node == node_) {
                brushes.push_back(
                    {node, BrushSides::State::settled, brush.winding_in_front, brush.winding_in_front + 1});
                continue;
            }
            brushes.push_back({node});
            brush.faces_near(box, near_faces_);
            for (const std::uint32_t other : near_faces_)
                add_cuts(face, brush.faces[other], node, context_, cuts);
            spend(4 * (1 + near_faces_.size()));
        }
        const PieceFate fate = fate_of(face.corners(), cuts, std::move(brushes), 0);
        keep({face.corners().begin(), face.corners().end()}, fate, true);
    }

    /// The pieces of one that is `mixed` have been kept already.
    PieceFate fate_of(std::span<const Vec3> piece, std::span<const FaceCut> cuts,
                      std::vector<BrushSides> brushes, unsigned depth) {
        // This bounds the stack. Only many hundreds of cuts that no line halves go so deep.
        constexpr unsigned deepest = 1000;
        spend(depth > deepest ? limits::csg_steps : 16 + 2 * cuts.size() + brushes.size());
        const Vec3 sample = sample_in(piece);
        if (cuts.empty()) return fate_at(sample, brushes);
        if (settle_uncut(sample, cuts, brushes) && is_masked(brushes)) return {};

        const double slack = context_.flush();
        const CsgPlane line = halving_line(cuts, face_->plane.normal, slack).value_or(cuts[0].line);
        std::array<std::vector<Vec3>, 2> halves{polygon_beside(piece, line, 1, slack),
                                                polygon_beside(piece, line, -1, slack)};
        if (halves[0].empty() && halves[1].empty()) return fate_at(sample, brushes);
        if (halves[0].empty() || halves[1].empty()) {
            return fate_of(piece, cuts_beside(cuts, line, halves[1].empty() ? 1 : -1, slack),
                           std::move(brushes), depth + 1);
        }
        const PieceFate above = fate_of(halves[0], cuts_beside(cuts, line, 1, slack), brushes, depth + 1);
        const PieceFate below =
            fate_of(halves[1], cuts_beside(cuts, line, -1, slack), std::move(brushes), depth + 1);
        if (above == below) return above;
        keep(std::move(halves[0]), above, false);
        keep(std::move(halves[1]), below, false);
        return {PieceFate::Kind::mixed};
    }

    /// The brush's winding number just along the axis from `point`, but for its faces that lie along the
    /// piece, which are added to `flush_faces_`.
    double probe(const std::vector<BrushSides>& brushes, std::size_t place, const Vec3& point) {
        const CsgBrush& brush = model_.brushes[brushes[place].node];
        if (!meet(grown(brush.bounds, context_.reach()), {point, point})) return 0;
        const double slope = std::abs(face_->plane.normal[axis_]);
        Bounds ray{point, point};
        ray.min[axis_] -= context_.reach() / slope;
        ray.max[axis_] = std::max(point[axis_], brush.bounds.max[axis_]);
        brush.faces_near(ray, near_faces_);
        spend(4 + near_faces_.size());
        double winding = 0;
        for (const std::uint32_t other : near_faces_) {
            const auto [along, sign] = crossing_of(brush.faces[other], point, axis_);
            if (sign == 0) continue;
            const double height = (along - point[axis_]) * slope;
            if (std::abs(height) <= context_.reach() &&
                are_nearly_parallel(face_->plane, brush.faces[other].plane)) {
                flush_faces_.push_back({height, sign, place, is_square_to(brush.faces[other].plane.normal)});
            } else if (height > 0) {
                winding += sign;
            }
        }
        return winding;
    }

    /// Probes the brushes that no longer cut the piece, and drops those that are not there. Returns whether
    /// anything was learnt.
    bool settle_uncut(const Vec3& sample, std::span<const FaceCut> cuts, std::vector<BrushSides>& brushes) {
        bool has_learnt = false;
        auto cut = cuts.begin();
        for (std::size_t place = 0; place < brushes.size(); ++place) {
            BrushSides& brush = brushes[place];
            while (cut != cuts.end() && cut->node < brush.node) ++cut;
            if (brush.state != BrushSides::State::open || (cut != cuts.end() && cut->node == brush.node))
                continue;
            flush_faces_.clear();
            brush.front = brush.behind = probe(brushes, place, sample);
            brush.state = flush_faces_.empty() ? BrushSides::State::settled : BrushSides::State::flush;
            has_learnt = true;
        }
        std::erase_if(brushes, [](const BrushSides& brush) {
            return brush.state == BrushSides::State::settled && brush.front == 0 && brush.behind == 0;
        });
        return has_learnt;
    }

    /// Whether the settled brushes leave this one no say, whatever the others have.
    bool is_masked(std::span<const BrushSides> brushes) {
        fills_.clear();
        for (const BrushSides& brush : brushes) {
            const bool is_known = brush.state == BrushSides::State::settled && brush.node != node_;
            fills_.push_back({brush.node, is_known ? brush.front : CsgFill::unknown, brush.node == node_});
        }
        return !model_.tree.fill(fills_, steps_).is_watched;
    }

    [[nodiscard]] bool is_square_to(const Vec3& normal) const {
        return normal != Vec3(0) && largest(glm::abs(glm::cross(normal, face_->plane.normal))) < 1e-10;
    }

    /// Whether this face and those that lie along it are all placed exactly, against the first of them.
    [[nodiscard]] bool is_layer_exact(std::span<const BrushSides> brushes) const {
        std::uint32_t first = node_;
        for (const FlushFace& other : flush_faces_) first = std::min(first, brushes[other.brush].node);
        const auto is_exact = [&](std::uint32_t node) {
            const std::array<Vec3, 3>& normals = model_.nodes[node].exact_normals;
            return node == first || std::any_of(normals.begin(), normals.end(),
                                                [&](const Vec3& normal) { return is_square_to(normal); });
        };
        return is_exact(node_) &&
               std::all_of(flush_faces_.begin(), flush_faces_.end(), [&](const FlushFace& other) {
                   return other.is_parallel && is_exact(brushes[other.brush].node);
               });
    }

    /// Faces coincide if no gap between them is wider than `flush`, so each of them finds the same others.
    void settle_all(const Vec3& sample, std::vector<BrushSides>& brushes) {
        flush_faces_.clear();
        for (std::size_t place = 0; place < brushes.size(); ++place) {
            if (brushes[place].state != BrushSides::State::settled)
                brushes[place].front = brushes[place].behind = probe(brushes, place, sample);
        }
        std::sort(flush_faces_.begin(), flush_faces_.end(), [](const FlushFace& a, const FlushFace& b) {
            return std::abs(a.height) < std::abs(b.height);
        });
        if (flush_faces_.empty()) return;
        const double rounding = 1e-11 + 1e-14 * largest(glm::abs(sample));
        const double gap = is_layer_exact(brushes) ? rounding : context_.flush();
        Interval layer{0, 0};
        for (const auto& [height, sign, place, is_parallel] : flush_faces_) {
            BrushSides& brush = brushes[place];
            if (height >= layer.low - gap && height <= layer.high + gap) {
                layer = {std::min(layer.low, height), std::max(layer.high, height)};
                (face_->plane.normal[axis_] > 0 ? brush.behind : brush.front) += sign;
            } else if (height > 0) {
                brush.front += sign;
                brush.behind += sign;
            }
        }
    }

    PieceFate fate_at(const Vec3& sample, std::vector<BrushSides>& brushes) {
        settle_all(sample, brushes);
        const CsgFill behind = fill_on(brushes, &BrushSides::behind);
        const CsgFill front = fill_on(brushes, &BrushSides::front);
        if (!model_.tree.differ(behind, front)) return {};
        const bool is_reversed =
            std::pair(behind.winding, behind.node) < std::pair(front.winding, front.node);
        if (!stands_for_its_layer(brushes, is_reversed ? &BrushSides::behind : &BrushSides::front)) return {};
        const auto kind = [](bool reverses) {
            return reverses ? PieceFate::Kind::reversed : PieceFate::Kind::kept;
        };
        if (behind.winding == front.winding) {
            const auto faces_in = [&](const CsgFill& fill) {
                return (fill.winding < 0) != model_.nodes[fill.node].flips_faces;
            };
            return {kind(faces_in(behind)), behind.node, kind(!faces_in(front)), front.node};
        }
        const CsgFill& inner = is_reversed ? front : behind;
        const CsgFill& outer = is_reversed ? behind : front;
        return {kind(is_reversed != model_.nodes[node_].flips_faces),
                inner.winding != 0 ? inner.node : outer.node};
    }

    CsgFill fill_on(std::span<const BrushSides> brushes, double BrushSides::*side) {
        fills_.clear();
        for (const BrushSides& brush : brushes) fills_.push_back({brush.node, brush.*side});
        return model_.tree.fill(fills_, steps_);
    }

    /// Steps through the faces that coincide here, one at a time, from a side that they all agree to call the
    /// outer one. The first to change the solid is the one that stays.
    bool stands_for_its_layer(std::span<const BrushSides> brushes, double BrushSides::*outer) {
        const CsgFill start = fill_on(brushes, outer);
        for (std::size_t place = 0;; ++place) {
            const BrushSides& brush = brushes[place];
            if (brush.front == brush.behind) continue;
            fills_[place].winding = brush.front + brush.behind - brush.*outer;
            const bool changes = model_.tree.differ(model_.tree.fill(fills_, steps_), start);
            spend(1);
            if (changes || brush.node == node_) return changes && brush.node == node_;
        }
    }

    void keep(std::vector<Vec3> corners, const PieceFate& fate, bool is_whole) {
        if (fate.other_kind != PieceFate::Kind::hidden)
            keep(corners, {fate.other_kind, fate.other_owner}, is_whole);
        if (fate.kind == PieceFate::Kind::hidden || fate.kind == PieceFate::Kind::mixed) return;
        CsgPlane plane = face_->plane;
        if (fate.kind == PieceFate::Kind::reversed) {
            std::reverse(corners.begin(), corners.end());
            plane = {-plane.normal, -plane.offset};
        }
        patches_.push_back({std::move(corners), plane, fate.owner, is_whole && fate.owner == node_});
        // For joining it to the rest, and so that the limit bounds memory too.
        constexpr std::uint64_t steps_a_patch = 250;
        spend(steps_a_patch);
    }

    void spend(std::uint64_t steps) {
        constexpr std::uint64_t batch = 1U << 16U;
        if ((steps_ += steps) > batch) context_.spend(std::exchange(steps_, 0));
    }

    const CsgModel& model_;
    std::uint32_t node_;
    CsgContext& context_;
    const BrushFace* face_ = nullptr;
    int axis_ = 0;  ///< The nearest to the face's normal.
    std::uint64_t steps_ = 0;
    std::vector<CsgPatch> patches_;
    std::vector<std::uint32_t> near_brushes_;
    std::vector<std::uint32_t> near_faces_;
    std::vector<FlushFace> flush_faces_;
    std::vector<CsgFill> fills_;
};

}  // namespace

std::vector<CsgPatch> patches_from(const CsgModel& model, std::uint32_t node, CsgContext& context) {
    return FacePartition(model, node, context).run();
}

}  // namespace plumb
