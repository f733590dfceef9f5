#include "solids/mesh/shells.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "solids/mesh/edge_rings.hpp"
#include "solids/mesh/holes.hpp"
#include "solids/mesh/shell_openness.hpp"

namespace plumb {
namespace {

/// Peels away every triangle with a border, again and again. A fin goes; the box that it stood on stays.
std::vector<bool> peel_open_triangles(EdgeRings& rings, std::uint32_t triangles) {
    std::vector<bool> peeled(triangles);
    std::vector<std::uint32_t> borders;
    for (std::uint32_t side = 0; side < triangles * 3; ++side) {
        if (rings.next(side) == side) borders.push_back(side);
    }
    while (!borders.empty()) {
        const std::uint32_t triangle = borders.back() / 3;
        borders.pop_back();
        if (peeled[triangle]) continue;
        peeled[triangle] = true;
        for (std::uint32_t side = triangle * 3; side < triangle * 3 + 3; ++side) {
            if (const std::uint32_t left = rings.detach(side); left != HashSlots::none)
                borders.push_back(left);
        }
    }
    return peeled;
}

/// The triangles of each name.
std::vector<std::vector<std::uint32_t>> members_by_name(const std::vector<std::uint32_t>& names) {
    std::vector<std::vector<std::uint32_t>> members;
    std::vector<std::uint32_t> place(names.size(), Shell::none);
    for (std::uint32_t triangle = 0; triangle < names.size(); ++triangle) {
        if (names[triangle] == Shell::none) continue;
        std::uint32_t& own = place[names[triangle]];
        if (own == Shell::none) members.resize((own = static_cast<std::uint32_t>(members.size())) + 1);
        members[own].push_back(triangle);
    }
    return members;
}

/// For each triangle, the lowest one of its shell; `none` unless each edge there is run as often each way.
std::vector<std::uint32_t> closed_groups(const EdgeRings& rings, const std::vector<std::int8_t>& facing) {
    DisjointSets groups(facing.size());
    std::vector<bool> counted(facing.size() * 3);
    std::vector<std::uint32_t> unbalanced;
    for (std::uint32_t first = 0; first < counted.size(); ++first) {
        int balance = 0;
        for (std::uint32_t side = first; !counted[side]; side = rings.next(side)) {
            counted[side] = true;
            balance += facing[side / 3] * rings.direction(side);
            groups.unite(first / 3, side / 3);
        }
        if (balance != 0) unbalanced.push_back(first / 3);
    }
    std::vector<std::uint32_t> names = std::move(groups).names();
    std::vector<bool> leaks(facing.size());
    for (const std::uint32_t triangle : unbalanced) leaks[names[triangle]] = true;
    for (std::size_t triangle = 0; triangle < names.size(); ++triangle) {
        if (facing[triangle] == 0 || leaks[names[triangle]]) names[triangle] = Shell::none;
    }
    return names;
}

class ShellFinder {
public:
    explicit ShellFinder(const TriangleMesh& mesh)
        : mesh_(mesh),
          count_(static_cast<std::uint32_t>(mesh.triangles.size())),
          welded_(weld_by_position(mesh.vertices)) {}

    Shells run() && {
        std::vector<bool> left_out(count_);
        find_closed(left_out);
        if (std::find(found_.shell_of.begin(), found_.shell_of.end(), Shell::none) != found_.shell_of.end()) {
            left_out = second_skin(mesh_, welded_, with_closed(left_out));
            if (std::find(left_out.begin(), left_out.end(), true) != left_out.end()) find_closed(left_out);
            find_open(with_closed(left_out));
        }
        found_.parts = one_vertex_a_part(mesh_, welded_);
        return std::move(found_);
    }

private:
    [[nodiscard]] std::vector<bool> with_closed(std::vector<bool> marks) const {
        for (std::uint32_t triangle = 0; triangle < count_; ++triangle) {
            if (found_.shell_of[triangle] != Shell::none) marks[triangle] = true;
        }
        return marks;
    }

    /// Starts afresh with the shells that have no border, whatever fins they carry.
    void find_closed(const std::vector<bool>& left_out) {
        EdgeRings rings(mesh_, welded_, left_out);
        const std::vector<bool> peeled = peel_open_triangles(rings, count_);
        found_ = {.shell_of = std::vector(count_, Shell::none), .facing = std::vector<std::int8_t>(count_)};
        for (std::uint32_t triangle = 0; triangle < count_; ++triangle) {
            if (!peeled[triangle] && found_.facing[triangle] == 0) wind_patch(rings, triangle, found_.facing);
        }
        found_.sheet_of = closed_groups(rings, found_.facing);
        for (const std::vector<std::uint32_t>& triangles : members_by_name(found_.sheet_of))
            add_shell(triangles, {});
        for (std::uint32_t triangle = 0; triangle < count_; ++triangle) {
            if (found_.shell_of[triangle] == Shell::none) found_.facing[triangle] = 0;
        }
    }

    void find_open(const std::vector<bool>& left_out) {
        const EdgeRings rings(mesh_, welded_, left_out);
        for (std::uint32_t triangle = 0; triangle < count_; ++triangle) {
            if (!left_out[triangle] && found_.facing[triangle] == 0 && !rings.is_collapsed(triangle))
                wind_patch(rings, triangle, found_.facing);
        }
        std::vector<bool> is_open(count_);
        for (std::uint32_t triangle = 0; triangle < count_; ++triangle)
            is_open[triangle] = !left_out[triangle] && found_.facing[triangle] != 0;
        OpenParts open = find_open_parts(mesh_, rings, found_.facing, is_open);
        for (std::uint32_t triangle = 0; triangle < count_; ++triangle) {
            if (is_open[triangle]) found_.sheet_of[triangle] = open.sheet_of[triangle];
        }
        for (const std::vector<std::uint32_t>& triangles : members_by_name(open.part_of))
            add_shell(triangles, std::move(open.borders[open.part_of[triangles.front()]]));
    }

    /// Unless the triangles surround no space.
    void add_shell(std::span<const std::uint32_t> triangles, Border border) {
        assert(!triangles.empty());
        Skin skin{mesh_, triangles, found_.facing};
        Shell shell;
        for (const std::uint32_t triangle : triangles) {
            for (const Vec3& corner : corners_of(mesh_, triangle)) extend(shell.bounds, corner);
        }
        const Vec3 origin = middle_of(shell.bounds);
        const auto add_cone = [&](const TriangleCorners& base) {
            const double volume =
                glm::dot(base[0] - origin, glm::cross(base[1] - origin, base[2] - origin)) / 6;
            shell.volume += volume;
            shell.centre += (base[0] + base[1] + base[2] - 3.0 * origin) * (volume / 4);
        };
        for (const std::uint32_t triangle : triangles) {
            add_cone(skin.corners(triangle));
            skin.area += glm::length(area_of(skin.corners(triangle)));
        }
        for (const Hole& hole : border.holes) std::for_each(hole.lid.begin(), hole.lid.end(), add_cone);

        // A sheet with a face on each side has no border, and no inside either. Cracks leave more doubt.
        shell.is_closed = border.holes.empty() && border.loose_edges.empty();
        const double least_fill = shell.is_closed ? 1e-12 : 1e-5;
        if (!(std::abs(shell.volume) > least_fill * std::pow(skin.area, 1.5)) ||
            is_a_sheet(skin, border.holes))
            return;

        shell.centre = origin + shell.centre / shell.volume;
        shell.is_wound_inward = shell.volume < 0;
        shell.volume = std::abs(shell.volume);
        const auto number = static_cast<std::uint32_t>(found_.shells.size());
        for (const std::uint32_t triangle : triangles) {
            found_.shell_of[triangle] = number;
            if (shell.is_wound_inward)
                found_.facing[triangle] = static_cast<std::int8_t>(-found_.facing[triangle]);
        }
        if (shell.is_wound_inward) turn_over(border);
        if (!border.holes.empty() || shell.is_wound_inward)
            shell.openness = openness_by_axis(skin, shell, border.holes);
        for (const Hole& hole : border.holes) {
            for (const TriangleCorners& corners : hole.lid) found_.lids.push_back({corners, number});
        }
        shell.loose_edges = std::move(border.loose_edges);
        found_.shells.push_back(std::move(shell));
    }

    const TriangleMesh& mesh_;
    std::uint32_t count_;
    std::vector<std::uint32_t> welded_;
    Shells found_;
};

}  // namespace

Shells find_shells(const TriangleMesh& mesh) {
    return ShellFinder(mesh).run();
}

}  // namespace plumb
