#pragma once

#include "rules/analyses/surface_samples.hpp"
#include "rules/play/physics_bodies.hpp"

namespace plumb {

/// The findings of `missing-collider`, of which no mesh gets two.
class ColliderGaps {
public:
    explicit ColliderGaps(CheckContext& context);

    /// A script on it, or on the root of the prop that it is in, may fill a shape or switch it on.
    [[nodiscard]] bool is_scripted(NodeId node) const;
    [[nodiscard]] Bounds bounds_of_mesh(NodeId node) const;
    [[nodiscard]] bool is_reported(NodeId mesh) const { return is_reported_[index_of(mesh)]; }
    /// Once for each place that it is written in. The fault lies around `meshes`, unless `region` says where.
    void report(Severity severity, std::initializer_list<NodeId> nodes, std::span<const NodeId> meshes,
                const std::string& message, Bounds region = {});

    Findings findings;

private:
    /// At its first child, if it is written in a text scene of its own.
    void point_into_its_file(NodeId instance, Finding& finding) const;

    const CheckContext& context_;
    const WorldState& world_;
    const NodeTree& tree_;
    const SurfaceSamples& sampler_;
    bool is_in_a_level_;
    std::vector<bool> is_reported_;  ///< By node.
    std::set<std::pair<std::string, std::string>> places_;
    std::set<const Mesh*> reused_;
};

/// Reports what a player would take for solid, and passes through.
void find_passable_meshes(CheckContext& context, ColliderGaps& gaps);

}  // namespace plumb
