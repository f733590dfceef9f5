#include "geometry/csg/tree.hpp"

#include <algorithm>
#include <cassert>

namespace plumb {
namespace {

CsgFill combined_fill(const CsgFill& a, CsgOperation operation, const CsgFill& b, CsgJoints joints) {
    // Each overlap with an inside-out solid doubles the number, which must stay finite.
    const auto mixed = [&](std::uint32_t owner, double winding) {
        return CsgFill{owner, std::clamp(winding, -0x1p50, 0x1p50), a.is_watched || b.is_watched};
    };
    if (operation == CsgOperation::unite) {
        if (a.winding == 1) return a;
        if (b.winding == 1) return {b.node, 1, b.is_watched || (a.is_watched && joints == CsgJoints::closed)};
        return mixed(a.winding == 0 ? b.node : a.node, a.winding + b.winding - a.winding * b.winding);
    }
    const double kept = operation == CsgOperation::intersect ? b.winding : 1 - b.winding;
    return a.winding == 0 || kept == 0 ? CsgFill() : mixed(a.node, a.winding * kept);
}

}  // namespace

CsgTree::CsgTree(std::span<const CsgNode> nodes, CsgJoints joints)
    : nodes_(nodes), joints_(joints), links_(nodes.size()) {
    for (std::uint32_t node = 1; node < nodes.size(); ++node) {
        assert(nodes[node].parent < node);
        std::uint32_t& count = links_[nodes[node].parent].intersecting_children;
        links_[node].intersecting_elders = count;
        count += nodes[node].operation == CsgOperation::intersect ? 1 : 0;
    }
    for (auto node = static_cast<std::uint32_t>(nodes.size()); node-- > 0;) {
        links_[node].end = std::max(links_[node].end, node + 1);
        std::uint32_t& above = links_[nodes[node].parent].end;
        above = std::max(above, links_[node].end);
    }
}

CsgFill CsgTree::finished(const Partial& partial) const {
    // An intersecting child that was passed over has nothing here.
    if (partial.intersections < links_[partial.node].intersecting_children) return {};
    CsgFill fill = partial.fill;
    if (nodes_[partial.node].is_inside_out) fill.winding = -fill.winding;
    return fill;
}

void CsgTree::apply_last(std::vector<Partial>& path) const {
    const Partial child = path.back();
    path.pop_back();
    Partial& parent = path.back();
    const CsgOperation operation = nodes_[child.node].operation;
    const std::uint32_t elders = links_[child.node].intersecting_elders;
    parent.fill = combined_fill(parent.intersections < elders ? CsgFill() : parent.fill, operation,
                                finished(child), joints_);
    parent.intersections = elders + (operation == CsgOperation::intersect ? 1 : 0);
}

CsgFill CsgTree::fill(std::span<const CsgFill> brushes, std::uint64_t& steps) const {
    thread_local std::vector<Partial> path;
    path.assign(1, {});
    for (const CsgFill& brush : brushes) {
        while (links_[path.back().node].end <= brush.node) apply_last(path);
        const auto known = std::ssize(path);
        const std::uint32_t ancestor = path.back().node;
        for (std::uint32_t node = brush.node; node != ancestor; node = nodes_[node].parent, ++steps)
            path.push_back({node, {}});
        std::reverse(path.begin() + known, path.end());
        path.back().fill = brush;
    }
    while (path.size() > 1) apply_last(path);
    return finished(path.back());
}

}  // namespace plumb
