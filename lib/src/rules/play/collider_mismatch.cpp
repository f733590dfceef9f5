#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/words.hpp"
#include "rules/game/scene_kind.hpp"
#include "rules/game/sizes.hpp"
#include "rules/game/thresholds.hpp"
#include "rules/play/collider_fit.hpp"
#include "rules/play/likeness.hpp"
#include "rules/play/thresholds.hpp"

namespace plumb {
namespace {

std::string spoken_size(const Bounds& box) {
    const Vec3 size = glm::round(size_of(box) * 1000.0) / 1000.0;
    return fmt::format("{:.3g} × {:.3g} × {:.3g} m", size.x, size.y, size.z);
}

/// The instances of one prop that are made alike, of which one is judged.
struct BodyMake {
    std::vector<const PhysicsBody*> bodies;
    std::optional<ColliderFit> fit;
};

class MismatchSearch {
public:
    explicit MismatchSearch(CheckContext& context)
        : context_(context),
          world_(context.world),
          tree_(context.shared<NodeTree>()),
          bodies_(context.shared<PhysicsBodies>()),
          sampler_(context.shared<SurfaceSamples>()),
          is_in_a_level_(is_a_level(context)) {}

    void run() {
        std::map<std::uint64_t, std::size_t> places;
        for (const PhysicsBody& body : bodies_.all()) {
            const Node& node = tree_[body.node];
            // A character's capsule is never its shape, and a tile is judged in its library's scene.
            if (!is_solid_kind(node.kind) || node.kind == NodeKind::character || node.is_player ||
                body.colliders.empty() || body.meshes.empty())
                continue;
            for (const NodeId mesh : body.meshes) context_.count_as_judged(tree_.item_at(mesh));
            if (is_in_a_level_ && !body.is_beside_its_meshes)
                by_likeness_[likeness_of(tree_, sampler_, body.meshes[0])].push_back(&body);
            if (node.is_generated || is_hidden(body)) continue;
            const auto [place, is_new] = places.try_emplace(make_of(body), makes_.size());
            (is_new ? makes_.emplace_back() : makes_[place->second]).bodies.push_back(&body);
        }
        parallel_for(makes_.size(), 4, [&](std::size_t begin, std::size_t end) {
            for (std::size_t at = begin; at < end; ++at) {
                if (!is_its_own_mesh(*makes_[at].bodies[0]))
                    makes_[at].fit.emplace(world_, tree_, sampler_, *makes_[at].bodies[0]);
            }
        });
        for (const BodyMake& make : makes_)
            by_mesh_[tree_[make.bodies[0]->meshes[0]].mesh.get()].push_back(&make);
        context_.collect(makes_.size(), [&](std::size_t at, Findings& findings) {
            const std::optional<ColliderFit>& fit = makes_[at].fit;
            if (std::optional<Finding> finding = fit ? judge(*makes_[at].bodies[0], *fit) : std::nullopt)
                findings.push_back(std::move(*finding));
        });
        for (const auto& [likeness, copies] : by_likeness_) report_hidden(copies);
    }

private:
    [[nodiscard]] bool is_hidden(const PhysicsBody& body) const {
        return std::all_of(body.meshes.begin(), body.meshes.end(),
                           [&](NodeId mesh) { return tree_[mesh].is_hidden; });
    }

    /// As a CSG shape or an imported "-col" mesh is.
    [[nodiscard]] bool is_its_own_mesh(const PhysicsBody& body) const {
        if (body.meshes.size() != 1 || body.colliders.size() != 1) return false;
        const NodeId shape = node_id_of(world_, body.colliders[0]);
        if (shape == body.meshes[0]) return true;
        const Frame& mesh = tree_.frame(body.meshes[0]);
        return item_of(world_, body.colliders[0]).mesh == tree_[body.meshes[0]].mesh &&
               tree_.frame(shape).origin == mesh.origin && tree_.frame(shape).axes == mesh.axes;
    }

    /// The same for bodies whose parts are written in the same places, at about one scale.
    [[nodiscard]] std::uint64_t make_of(const PhysicsBody& body) const {
        auto hash = static_cast<std::uint64_t>(
            std::lround(8 * std::log2(glm::length(tree_.frame(body.node).axes * Vec3(1)) + 1e-9)));
        const auto add = [&](NodeId node) {
            const Source& source = tree_[node].source;
            const std::uint64_t place = source.line != 0 || source.index != Source::no_index
                                            ? std::uint64_t{source.line} << 32U | source.index
                                            : stable_hash(path_from(tree_.all(), tree_[node].owner, node));
            hash = mix_bits(mix_bits(hash + source.file) + place + (tree_[node].is_hidden ? 1 : 0));
        };
        for (const NodeId mesh : body.meshes) {
            hash += reinterpret_cast<std::uintptr_t>(tree_[mesh].mesh.get());
            for (NodeId at = mesh; at != NodeId::none && !tree_.is_at_or_under(body.node, at);
                 at = tree_[at].parent)
                add(at);
        }
        if (!tree_.is_at_or_under(body.meshes[0], body.node)) add(body.node);
        for (const BodyId collider : body.colliders) add(node_id_of(world_, collider));
        return hash;
    }

    [[nodiscard]] std::optional<Finding> begin(const PhysicsBody& body, const ColliderFit& fit,
                                               std::span<const BodyId> colliders, NodeId mesh,
                                               Severity severity) const {
        std::vector<NodeId> nodes;
        for (const BodyId collider : colliders) nodes.push_back(node_id_of(world_, collider));
        nodes.insert(nodes.end(), {body.node, mesh});
        std::optional<Finding> finding = tree_.begin(Rule::collider_mismatch, severity, nodes);
        if (!finding) return finding;
        const BodyId item = tree_.item_at(mesh);
        finding->other = item != no_body ? object_of(world_, item).id : tree_.id_of(mesh);
        finding->point = middle_of(body_bounds(world_, colliders[0]));
        finding->region = bounds_in(fit.frame, merged(fit.all_meshes, fit.all_colliders));
        return finding;
    }

    [[nodiscard]] std::optional<Finding> shifted(const PhysicsBody& body, const ColliderFit& fit,
                                                 std::span<const BodyId> colliders, NodeId mesh,
                                                 const Vec3& shift) const {
        // One that still covers much of its mesh may be as its author wants it.
        const double share =
            largest(glm::abs(shift) / glm::max(size_of(fit.all_meshes), play::least_solid_length));
        const bool is_certain = share >= (glm::length(shift) < play::least_solid_length ? 0.75 : 0.4);
        std::optional<Finding> finding =
            begin(body, fit, colliders, mesh, is_certain ? Severity::error : Severity::warning);
        if (!finding) return finding;
        finding->move = fit.frame.axes * shift;
        finding->distance = glm::length(shift);
        for (const BodyId collider : colliders) finding->moved.push_back(object_of(world_, collider).id);
        std::sort(finding->moved.begin(), finding->moved.end());
        finding->message =
            fmt::format("The collider {} is {} off the mesh {}; move it back onto that", finding->subject,
                        spoken_length(*finding->distance), tree_.label(mesh));
        return finding;
    }

    [[nodiscard]] std::optional<Finding> missized(const PhysicsBody& body, const ColliderFit& fit,
                                                  std::string_view how, Severity severity) const {
        std::optional<Finding> finding = begin(body, fit, body.colliders, fit.shown[0], severity);
        if (!finding) return finding;
        finding->distance = misfit_of(fit.all_colliders, fit.all_meshes);
        finding->message = fmt::format("The collider {} is {}: it is {}, and the mesh {} is {}; resize it",
                                       finding->subject, how, spoken_size(fit.all_colliders),
                                       tree_.label(fit.shown[0]), spoken_size(fit.all_meshes));
        return finding;
    }

    /// The share of the faces within `part` that neither the body nor any other covers.
    [[nodiscard]] double bare_share(const PhysicsBody& body, const ColliderFit& fit, const Bounds& part,
                                    double reach) const {
        std::vector<SurfaceSample> own = fit.samples;
        std::erase_if(own, [&](const SurfaceSample& sample) {
            return !meet(grown(part, 1e-4), {fit.within(sample.point), fit.within(sample.point)});
        });
        return share_of(own, [&](const SurfaceSample& sample) {
            const auto is_at_it = [&](BodyId collider) {
                return is_at(solid_of(world_, {collider}), sample.point, reach);
            };
            return std::none_of(body.colliders.begin(), body.colliders.end(), is_at_it) &&
                   !bodies_.covers(sample.point + sample.normal * (reach / 2), reach);
        });
    }

    [[nodiscard]] std::optional<Finding> judge(const PhysicsBody& body, const ColliderFit& fit) const {
        const double reach = std::min(0.1, largest(size_of(fit.all_meshes)) / 20);
        const auto is_at_a_mesh = [&](const Bounds& collider) {
            return std::any_of(fit.meshes.begin(), fit.meshes.end(), [&](const Bounds& mesh) {
                return misfit_of(collider, mesh) < play::least_shift && !shift_between(collider, mesh);
            });
        };
        if (std::all_of(fit.colliders.begin(), fit.colliders.end(), is_at_a_mesh)) return std::nullopt;
        if (const std::optional<Vec3> shift = shift_between(fit.all_colliders, fit.all_meshes))
            return shifted(body, fit, body.colliders, fit.shown[0], *shift);
        constexpr std::size_t most_pairs = 4096;
        for (std::size_t shape = 0;
             shape < fit.colliders.size() && fit.colliders.size() * fit.meshes.size() <= most_pairs;
             ++shape) {
            for (std::size_t mesh = 0; mesh < fit.meshes.size() && !is_at_a_mesh(fit.colliders[shape]);
                 ++mesh) {
                if (std::optional<Finding> finding = judge_pair(body, fit, shape, mesh, reach))
                    return finding;
            }
        }
        if (body.has_unknown_parts) return std::nullopt;
        if (std::optional<Finding> finding = unlike_its_copies(body, fit)) return finding;
        return judge_size(body, fit, reach);
    }

    /// One of several shapes, against the one mesh that it was made for.
    [[nodiscard]] std::optional<Finding> judge_pair(const PhysicsBody& body, const ColliderFit& fit,
                                                    std::size_t shape, std::size_t mesh, double reach) const {
        const Bounds& own = fit.colliders[shape];
        const Bounds& drawn = fit.meshes[mesh];
        if (largest(size_of(drawn)) < play::least_solid_length) return std::nullopt;
        const std::optional<double> scale = scale_between(own, drawn);
        const std::optional<Vec3> shift = shift_between(own, drawn);
        const bool is_shifted =
            shift && (scale ? std::abs(*scale - 1) < 0.01
                            : !body.has_unknown_parts &&
                                  !meet(grown(fit.all_meshes, -reach), {middle_of(own), middle_of(own)}));
        const bool is_shrunk = scale && *scale <= play::too_small && *scale >= 1 / play::too_large &&
                               meet(drawn, own) &&
                               (fit.colliders.size() > 1 || fit.meshes.size() > 1 || body.has_unknown_parts);
        if ((!is_shifted && !is_shrunk) || bare_share(body, fit, drawn, reach) <= 0.2) return std::nullopt;
        if (is_shifted) return shifted(body, fit, {&body.colliders[shape], 1}, fit.shown[mesh], *shift);
        return shrunk(body, fit, shape, mesh, drawn, "the mesh");
    }

    [[nodiscard]] std::optional<Finding> shrunk(const PhysicsBody& body, const ColliderFit& fit,
                                                std::size_t shape, std::size_t mesh, const Bounds& wanted,
                                                std::string_view whose) const {
        std::optional<Finding> finding =
            begin(body, fit, {&body.colliders[shape], 1}, fit.shown[mesh], Severity::warning);
        if (!finding) return finding;
        finding->distance = misfit_of(fit.colliders[shape], wanted);
        finding->message = fmt::format("The collider {} is too small: it is {}, and {} {} is {}; resize it",
                                       finding->subject, spoken_size(fit.colliders[shape]), whose,
                                       tree_.label(fit.shown[mesh]), spoken_size(wanted));
        return finding;
    }

    [[nodiscard]] std::optional<Finding> unlike_its_copies(const PhysicsBody& body,
                                                           const ColliderFit& fit) const {
        // Copies may be scaled, so each is measured by its mesh.
        const auto scaled_to_this = [&](const ColliderFit& other) {
            const Vec3 scale = size_of(fit.all_meshes) / glm::max(size_of(other.all_meshes), 1e-9);
            return Bounds{fit.all_meshes.min + (other.all_colliders.min - other.all_meshes.min) * scale,
                          fit.all_meshes.min + (other.all_colliders.max - other.all_meshes.min) * scale};
        };
        if (smallest(size_of(fit.all_meshes)) < 0.01) return std::nullopt;
        std::size_t alike = 0;
        std::size_t better = 0;
        Bounds usual;
        const ColliderFit* twin = nullptr;
        std::size_t copies = 0;
        for (const BodyMake* make : by_mesh_.at(tree_[body.meshes[0]].mesh.get())) {
            const PhysicsBody& other = *make->bodies[0];
            if (other.meshes.size() != body.meshes.size() || other.colliders.size() != body.colliders.size())
                continue;
            if (&other == &body) copies = make->bodies.size();
            const Bounds theirs = make->fit ? scaled_to_this(*make->fit) : fit.all_meshes;
            if (make->fit && make->bodies.size() > 1 && make->bodies[0] != &body) twin = &*make->fit;
            if (misfit_of(theirs, fit.all_colliders) < play::least_shift / 2) {
                alike += make->bodies.size();
            } else if (misfit_of(theirs, fit.all_meshes) < misfit_of(fit.all_colliders, fit.all_meshes)) {
                better += make->bodies.size();
                usual = theirs;
            }
        }
        if (alike <= 1 && better >= 2) {
            if (const std::optional<Vec3> shift = shift_between(fit.all_colliders, usual))
                return shifted(body, fit, body.colliders, fit.shown[0], *shift);
            if (largest(size_of(usual) - size_of(fit.all_colliders)) >= play::least_shift)
                return missized(body, fit, "smaller than those of its copies", Severity::warning);
        }
        return twin != nullptr && copies == 1 ? with_a_shrunk_shape(body, fit, *twin) : std::nullopt;
    }

    /// One of several shapes may be smaller than in the copies, and leave the box round them all as it was.
    [[nodiscard]] std::optional<Finding> with_a_shrunk_shape(const PhysicsBody& body, const ColliderFit& fit,
                                                             const ColliderFit& usual) const {
        if (misfit_of(fit.all_meshes, usual.all_meshes) > 0.01) return std::nullopt;
        for (std::size_t shape = 0; shape < fit.colliders.size(); ++shape) {
            if (largest(size_of(usual.colliders[shape]) - size_of(fit.colliders[shape])) >= play::least_shift)
                return shrunk(body, fit, shape, 0, usual.colliders[shape], "that of each other copy of");
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Finding> judge_size(const PhysicsBody& body, const ColliderFit& fit,
                                                    double reach) const {
        const Vec3 mesh = size_of(fit.all_meshes);
        const Vec3 collider = size_of(fit.all_colliders);
        const Vec3 ratio = collider / glm::max(mesh, 1e-9);
        const auto is_a_side = [&](int axis) { return mesh[axis] > middling(mesh) / 5; };
        Interval ratios = nowhere;
        for (int axis = 0; axis < 3; ++axis) {
            if (is_a_side(axis))
                ratios = {std::min(ratios.low, ratio[axis]), std::max(ratios.high, ratio[axis])};
        }
        const bool is_a_scaled_copy = ratios.high < 1.15 * ratios.low && body.colliders.size() == 1;
        const bool is_plain =
            fit.shown.size() == 1 && tree_[fit.shown[0]].mesh->geometry.triangles.size() <= 12;
        if (!meet(grown(fit.all_colliders, reach), fit.all_meshes) && body.is_beside_its_meshes)
            return std::nullopt;
        if (body.is_beside_its_meshes && !is_a_scaled_copy && !is_plain) return std::nullopt;
        if (body.colliders.size() == 1 && ratios.low >= play::too_large &&
            largest(collider - mesh) > 2 * play::covered_within && !body.is_beside_its_meshes &&
            largest(collider) < 100 * largest(mesh))
            return missized(body, fit, "several times too large", Severity::warning);

        const auto falls_short = [&](int axis, const Bounds& wanted) {
            const double length = size_of(wanted)[axis];
            return is_a_side(axis) && collider[axis] <= play::too_small * length &&
                   length - collider[axis] >= std::min(play::covered_within, largest(mesh) * 0.35);
        };
        const bool is_flat = collider.y < 0.02 && mesh.y > play::least_solid_width &&
                             fit.all_colliders.max.y < fit.all_meshes.max.y - play::covered_within;
        const bool is_narrow = falls_short(0, fit.foot) || falls_short(2, fit.foot);
        const bool is_low = (is_plain || is_a_scaled_copy) && falls_short(1, fit.all_meshes) &&
                            fit.all_colliders.max.y < fit.all_meshes.max.y - reach;
        if (!is_flat && !is_narrow && !is_low) return std::nullopt;
        Bounds judged = fit.all_meshes;
        if (!is_low && !is_flat) judged.max.y = judged.min.y + mesh.y / 2;
        const double bare = std::max(bare_share(body, fit, judged, reach),
                                     is_plain ? bare_share(body, fit, fit.all_meshes, reach) : 0);
        // What is round or ragged is often given a smaller collider, so that nothing snags on it.
        if (bare < 0.25 || (!is_a_scaled_copy && !is_plain && squareness_of(fit.samples) < 0.8))
            return std::nullopt;
        return missized(body, fit, is_flat ? "flat" : "too small",
                        largest(mesh) <= game::largest_prop * 2 &&
                                ((is_plain && !is_flat) || (is_a_scaled_copy && ratios.high < 0.55))
                            ? Severity::error
                            : Severity::warning);
    }

    void report_hidden(std::span<const PhysicsBody* const> copies) {
        const auto hidden = std::count_if(copies.begin(), copies.end(),
                                          [&](const PhysicsBody* body) { return is_hidden(*body); });
        if (std::ssize(copies) - hidden < std::max<std::ptrdiff_t>(2, 2 * hidden)) return;
        Findings findings;
        for (const PhysicsBody* body : copies) {
            const Node& node = tree_[body->node];
            if (!is_hidden(*body) || node.kind != NodeKind::static_body || node.collision_layers == 0 ||
                node.is_generated)
                continue;
            // A script shows it later, or it is one of a whole group that was put out of sight.
            NodeId top = body->meshes[0];
            bool is_scripted = node.has_script;
            for (NodeId at = top; at != NodeId::none && tree_[at].is_hidden; at = tree_[at].parent)
                is_scripted |= tree_[top = at].has_script;
            const auto is_under_it = [&](const PhysicsBody* other) {
                return other != body && tree_.is_at_or_under(other->node, top);
            };
            if (is_scripted || std::any_of(copies.begin(), copies.end(), is_under_it)) continue;
            std::optional<Finding> finding = tree_.begin(Rule::collider_mismatch, Severity::warning,
                                                         {top, node_id_of(world_, body->colliders[0])});
            if (!finding) continue;
            finding->region = bodies_.bounds_of(*body);
            finding->point = middle_of(*finding->region);
            finding->other = object_of(world_, body->colliders[0]).id;
            finding->message = fmt::format(
                "{} is hidden but still solid, while its copies are drawn; show it, or disable its collider",
                tree_.label(top));
            findings.push_back(std::move(*finding));
        }
        context_.add(std::move(findings));
    }

    CheckContext& context_;
    const WorldState& world_;
    const NodeTree& tree_;
    const PhysicsBodies& bodies_;
    const SurfaceSamples& sampler_;
    bool is_in_a_level_;
    std::vector<BodyMake> makes_;
    std::map<const Mesh*, std::vector<const BodyMake*>> by_mesh_;
    std::map<MeshLikeness, std::vector<const PhysicsBody*>> by_likeness_;
};

}  // namespace

void check_collider_mismatch(CheckContext& context) {
    if (context.shared<PhysicsBodies>().has_colliders()) MismatchSearch(context).run();
}

}  // namespace plumb
