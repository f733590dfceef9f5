#pragma once

#include "formats/change.hpp"
#include "rules/analyses/node_tree.hpp"

namespace plumb {

/// The edit that mends one finding.
struct Remedy {
    std::vector<Change> changes;
    std::vector<BodyId> removed;    ///< In a scene without nodes.
    bool is_doubtful = false;       ///< It may not be what the author wants, however small it is.
    bool changes_no_shape = false;  ///< It only takes away what lay inside something else.
};

/// Works out where a finding's fault is written, and what to write there. Any thread may ask.
class RemedyPlanner {
public:
    /// `findings` are all of the scene's.
    RemedyPlanner(CheckContext& context, std::span<const Finding> findings);

    /// Nothing if no edit mends it, or its file is not one to edit.
    [[nodiscard]] std::optional<Remedy> remedy_for(const Finding& finding) const;

private:
    // In objects.cpp, for native JSON and Pascal saves.
    [[nodiscard]] Change change_of(BodyId body, Change::Action action, const Vec3& by = Vec3(0)) const;
    [[nodiscard]] std::optional<Remedy> move_objects(const Finding& finding, const Vec3& move) const;
    [[nodiscard]] std::optional<Remedy> remove_copies(const Finding& finding) const;
    [[nodiscard]] std::optional<Remedy> part_walls(const Finding& finding) const;

    // In nodes.cpp, for a tree of nodes.
    [[nodiscard]] std::optional<Remedy> mend_nodes(const Finding& finding) const;
    [[nodiscard]] NodeId node_called(const std::string& id, Purpose first) const;
    [[nodiscard]] std::vector<NodeId> handles_of(std::vector<NodeId> nodes, Remedy& remedy) const;
    [[nodiscard]] std::optional<Change> change_of(NodeId node, Change::Action action, const Vec3& move) const;
    [[nodiscard]] std::optional<Change> fit_to_mesh(NodeId shape) const;
    [[nodiscard]] bool shows_in_every_copy(const Finding& finding, NodeId node) const;

    using Place = std::pair<std::uint32_t, std::uint32_t>;  ///< A file and a line.

    const WorldState& world_;
    SourceFormat format_;
    double precision_;
    const NodeTree* tree_ = nullptr;
    /// For the nodes of other files: how often each is in this scene, and how often a rule blames it.
    std::map<Place, std::size_t> copies_;
    std::map<std::tuple<std::string, std::uint32_t, Rule>, std::size_t> sightings_;
};

}  // namespace plumb
