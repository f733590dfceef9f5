#include "rules/fixes/changes.hpp"
#include "rules/fixes/thresholds.hpp"
#include "scene/pose.hpp"
#include "world/queries/shifts.hpp"

namespace plumb {

RemedyPlanner::RemedyPlanner(CheckContext& context, std::span<const Finding> findings)
    : world_(context.world),
      format_(authored(world_).source_format),
      precision_(std::clamp(context.tolerance / 2, tolerances::rounding, fixes::rounding)) {
    if (format_ != SourceFormat::godot) return;
    tree_ = &context.shared<NodeTree>();
    for (const Finding& finding : findings) {
        const Location& at = finding.subject_location;
        if (!at.path.empty()) ++sightings_[{at.path, at.line, finding.rule}];
    }
    if (sightings_.empty()) return;
    for (const Node& node : tree_->all()) {
        if (node.source.file != 0 && !node.is_generated) ++copies_[{node.source.file, node.source.line}];
    }
}

std::optional<Remedy> RemedyPlanner::remedy_for(const Finding& finding) const {
    if (format_ == SourceFormat::none) return std::nullopt;
    std::optional<Remedy> remedy = format_ == SourceFormat::godot       ? mend_nodes(finding)
                                   : finding.rule == Rule::duplicate    ? remove_copies(finding)
                                   : finding.rule == Rule::wall_overlap ? part_walls(finding)
                                   : finding.move                       ? move_objects(finding, *finding.move)
                                                                        : std::nullopt;
    const auto is_written = [](const Change& change) { return change.source.line != 0; };
    if (!remedy || remedy->changes.empty() ||
        !std::all_of(remedy->changes.begin(), remedy->changes.end(), is_written))
        return std::nullopt;
    return remedy;
}

Change RemedyPlanner::change_of(BodyId body, Change::Action action, const Vec3& by) const {
    const BodyId parent = parent_of(world_, body);
    Change change{.action = action,
                  .target = Change::Target::opening,
                  .source = object_of(world_, body).source,
                  .holder = parent != no_body ? object_of(world_, parent).source
                                              : authored(world_).levels[level_of(world_, body)].source,
                  .by = by,
                  .precision = precision_};
    if (role_of(world_, body) == Role::item) {
        change.target = Change::Target::item;
        change.pose = {item_of(world_, body).position, rotation_matrix(item_of(world_, body).rotation)};
    } else if (role_of(world_, body) == Role::wall) {
        const Wall& wall = wall_of(world_, body);
        change.target = Change::Target::wall;
        change.pose = {at_height(wall.start, 0), rotation_toward(glm::normalize(wall.end - wall.start))};
    }
    return change;
}

std::optional<Remedy> RemedyPlanner::move_objects(const Finding& finding, const Vec3& move) const {
    Remedy remedy;
    for (const std::string& id : finding.moved) {
        const BodyId body = body_called(world_, id);
        if (body == no_body ||
            (role_of(world_, body) != Role::item && role_of(world_, body) != Role::opening))
            return std::nullopt;
        const BodyId parent = parent_of(world_, body);
        if (parent == no_body ||
            !std::binary_search(finding.moved.begin(), finding.moved.end(), object_of(world_, parent).id))
            remedy.changes.push_back(
                change_of(body, Change::Action::move, move_in_own_frame(world_, body, move)));
    }
    return remedy;
}

/// The one that stays carries something, or else is static, or else is written first.
std::optional<Remedy> RemedyPlanner::remove_copies(const Finding& finding) const {
    Remedy remedy{.is_doubtful = true};
    for (const std::string& id : finding.ids) remedy.removed.push_back(body_called(world_, id));
    const auto rank = [&](BodyId body) {
        const Item& item = item_of(world_, body);
        return std::tuple(!has_children(world_, body), !item.is_static, item.source.line, item.source.column);
    };
    remedy.removed.erase(std::min_element(remedy.removed.begin(), remedy.removed.end(),
                                          [&](BodyId a, BodyId b) { return rank(a) < rank(b); }));
    for (const BodyId body : remedy.removed) {
        if (has_children(world_, body)) return std::nullopt;
        remedy.changes.push_back(change_of(body, Change::Action::remove));
    }
    return remedy;
}

/// A copy is deleted, and a wall whose end runs inside another is shortened. Moving the whole of it would
/// open its other joints.
std::optional<Remedy> RemedyPlanner::part_walls(const Finding& finding) const {
    const BodyId body = body_called(world_, finding.subject);
    const BodyId other = body_called(world_, finding.other);
    const Wall& wall = wall_of(world_, body);
    const Wall& kept = wall_of(world_, other);
    const double length = finding.length.value_or(0);
    if (!finding.move) {
        const auto rank = [&](BodyId one) {
            const Source& source = object_of(world_, one).source;
            return std::tuple(!has_children(world_, one), source.line, source.column);
        };
        const BodyId copy = rank(body) < rank(other) ? other : body;
        if (has_children(world_, copy) ||
            length < centre_line_of(wall_of(world_, copy)).length() - wall.thickness)
            return std::nullopt;
        return Remedy{{change_of(copy, Change::Action::remove)}, {copy}, true};
    }
    const double along = glm::dot(in_plan(*finding.move), glm::normalize(wall.end - wall.start));
    if (std::abs(along) < length / 2 || wall.curve_offset != 0 || !wall.steps.empty())
        return Remedy{{change_of(body, Change::Action::move, *finding.move)}, {}, true};

    const bool at_start = along > 0;
    Remedy remedy{
        {change_of(body, at_start ? Change::Action::move_start : Change::Action::move_end, *finding.move)}};
    // What it carries counts from its start.
    if (at_start) {
        for_children_of(world_, body, [&](BodyId child) {
            remedy.changes.push_back(change_of(child, Change::Action::move, {-along, 0, 0}));
        });
    }
    const Bounds own = body_bounds(world_, body);
    const Bounds others = grown(body_bounds(world_, other), precision_);
    const Vec2 end = at_start ? wall.start : wall.end;
    const double aside = std::abs(cross(glm::normalize(kept.end - kept.start), end - kept.start));
    remedy.changes_no_shape = own.min.y >= others.min.y && own.max.y <= others.max.y &&
                              aside + (wall.thickness - kept.thickness) / 2 <= fixes::slight_deepening;
    return remedy;
}

}  // namespace plumb
