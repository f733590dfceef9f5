#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <plumb/check.hpp>
#include <plumb/files.hpp>

#include "geometry/bounds.hpp"
#include "geometry/frame.hpp"
#include "scene/nodes.hpp"
#include "support/files.hpp"
#include "world/queries/inventory.hpp"

namespace plumb::testing {

/// `heading` is its attributes after the name and the parent.
inline std::string godot_node(std::string_view name, std::string_view parent, std::string_view heading,
                              std::string_view properties = {}) {
    return fmt::format("[node name=\"{}\" parent=\"{}\" {}]\n{}\n", name, parent, heading, properties);
}
inline std::string placed_at(double x, double y, double z) {
    return fmt::format("transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {}, {}, {})\n", x, y, z);
}
/// A cube of 1 m about its origin.
inline std::string cube_node(std::string_view name, std::string_view parent,
                             std::string_view properties = {}) {
    return godot_node(name, parent, R"(type="CSGBox3D")", properties);
}
inline std::string mesh_node(std::string_view name, std::string_view mesh, std::string_view properties = {}) {
    return godot_node(name, ".", R"(type="MeshInstance3D")", fmt::format("mesh = {}\n{}", mesh, properties));
}
inline std::string instance_of(std::string_view file) {
    return fmt::format(R"(instance=ExtResource("{}"))", file);
}
/// Its id is its path.
inline std::string uses(std::string_view file) {
    return fmt::format("[ext_resource path=\"res://{0}\" id=\"{0}\"]\n", file);
}
/// With one line before `resources`, and one between them and `nodes`.
inline std::string godot_scene(std::string_view resources, std::string_view nodes,
                               std::string_view root = R"(type="Node3D")") {
    return fmt::format("[gd_scene format=3]\n{}[node name=\"Root\" {}]\n{}", resources, root, nodes);
}

/// A cube that stands on the origin, with a smaller one on it.
inline const std::string godot_crate = godot_scene(
    "",
    godot_node("Model", ".", R"(type="Node3D")", placed_at(0, 0.5, 0)) + cube_node("Body", "Model") +
        cube_node("Knob", "Model", placed_at(0, 0.75, 0) + "size = Vector3(0.5, 0.5, 0.5)"),
    R"(type="StaticBody3D" groups=["cargo"])");
inline const std::string godot_floor =
    cube_node("Floor", ".", placed_at(0, -0.5, 0) + "size = Vector3(60, 1, 60)");

inline std::string crate_at(std::string_view name, double x, double y) {
    return godot_node(name, ".", instance_of("crate.tscn"), placed_at(x, y, 0));
}

class GodotFolder : public ScratchFolder {
public:
    GodotFolder() { write("project.godot", "config_version=5\n"); }

    Scene load(std::string_view resources, std::string_view nodes,
               std::string_view root = R"(type="Node3D")") {
        return load_scene(write("maps/level.tscn", godot_scene(resources, nodes, root)));
    }
    std::string refusal(std::string_view resources, std::string_view nodes) {
        return error_from([&] { load(resources, nodes); });
    }
};

/// Each solid's id and bounds to the millimetre, by id.
inline std::string bounds_listing(const Scene& scene, Purpose purpose) {
    std::string text;
    const auto corner = [](const Vec3& point) {
        const Vec3 rounded = glm::round(point * 1e3) / 1e3 + 0.0;
        return fmt::format("{} {} {}", rounded.x, rounded.y, rounded.z);
    };
    const World world(scene);
    for (const SolidObject& row : solid_objects(world, purpose))
        text += fmt::format("{}: {} to {}; ", row.object->id, corner(row.bounds.min), corner(row.bounds.max));
    return text;
}

inline std::string collider_listing(const Scene& scene) {
    return bounds_listing(scene, Purpose::collider);
}

inline const Node& node_called(const Scene& scene, std::string_view path) {
    for (std::uint32_t index = 0; index < scene.nodes.size(); ++index) {
        if (path_from(scene.nodes, NodeId{0}, NodeId{index}) == path) return scene.nodes[index];
    }
    throw Error(fmt::format("there is no node {}", path));
}

/// The items, and then what is unchecked.
inline std::string godot_listing(const Scene& scene) {
    std::string text = bounds_listing(scene, Purpose::drawn);
    for (const Unchecked& object : scene.unchecked) text += fmt::format("{}: {}; ", object.id, object.kind);
    return text;
}

/// Each error and warning as its rule and subject.
inline std::string godot_faults(const Scene& scene) {
    std::string text;
    for (const Finding& finding : check(World(scene)).findings) {
        if (finding.severity != Severity::info)
            text += fmt::format("{} {}; ", name_of(finding.rule), finding.subject);
    }
    return text;
}

}  // namespace plumb::testing
