#include <doctest/doctest.h>
#include <fmt/format.h>

#include <deque>
#include <numbers>

#include "formats/godot/csg.hpp"
#include "solids/surface.hpp"
#include "support/files.hpp"
#include "support/shapes.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

/// A CSG tree, written a node at a time.
class CsgSketch {
public:
    const GodotSection& section(const std::string& properties) {
        const std::string text = "[gd_scene format=3]\n[node name=\"Node\"]\n" + properties + "\n";
        TextInput input = TextInput::from_memory(text, "sketch.tscn");
        return documents_.emplace_back(input).sections().back();
    }
    const GodotProperties& properties(const std::string& text) {
        return properties_.emplace_back(GodotProperties{&section(text)});
    }
    /// `points` has each one's handle in, handle out and position.
    const GodotCurve& curve(std::string_view points, std::string_view tilts, std::string_view more = {}) {
        return curves_.emplace_back(
            section(fmt::format(
                "{}\n_data = {{\"points\": PackedVector3Array({}), \"tilts\": PackedFloat32Array({})}}", more,
                points, tilts)),
            size_);
    }
    GodotCsgNode& add(std::string_view type, const std::string& text = {}, const Frame& frame = {},
                      std::uint32_t parent = 0) {
        return nodes.emplace_back(GodotCsgNode{type, &properties(text), parent, frame});
    }
    GodotCsgNode& box(const Vec3& size, const Frame& frame = {}, int operation = 0,
                      std::uint32_t parent = 0) {
        return add(
            "CSGBox3D",
            fmt::format("size = Vector3({}, {}, {})\noperation = {}", size.x, size.y, size.z, operation),
            frame, parent);
    }
    std::vector<TriangleMesh> build(CsgJoints joints = CsgJoints::open) {
        return build_csg(nodes, size_, joints);
    }

    std::vector<GodotCsgNode> nodes;

private:
    DecodedSize size_;
    std::deque<GodotDocument> documents_;
    std::deque<GodotProperties> properties_;
    std::deque<GodotCurve> curves_;
};

constexpr int csg_intersects = 1;
constexpr int csg_subtracts = 2;
constexpr std::string_view ten_metres_along_x = "0,0,0, 0,0,0, 0,0,0,  0,0,0, 0,0,0, 10,0,0";
constexpr std::string_view round_a_corner = "0,0,0, 0,0,0, 0,0,0,  0,0,0, 0,0,0, 4,0,0,  0,0,0, 0,0,0, 4,0,3";

TriangleMesh lone_brush(std::string_view type, const std::string& properties = {}) {
    CsgSketch sketch;
    sketch.add(type, properties);
    return sketch.build()[0];
}

doctest::Approx volume_of_part(const TriangleMesh& part) {
    double volume = 0;
    for (const auto& [a, b, c] : part.triangles)
        volume += glm::dot(part.vertices[a], glm::cross(part.vertices[b], part.vertices[c])) / 6;
    return doctest::Approx(volume);
}

doctest::Approx area_of_part(const TriangleMesh& part) {
    double area = 0;
    for (const auto& [a, b, c] : part.triangles)
        area += glm::length(
                    glm::cross(part.vertices[b] - part.vertices[a], part.vertices[c] - part.vertices[a])) /
                2;
    return doctest::Approx(area);
}

std::string to_the_millimetre(const Vec3& point) {
    const Vec3 rounded = glm::round(point * 1e3) / 1e3 + 0.0;
    return fmt::format("{} {} {}", rounded.x, rounded.y, rounded.z);
}

std::string extent_of_part(const TriangleMesh& part) {
    Bounds box;
    for (const Vec3& vertex : part.vertices) extend(box, vertex);
    return to_the_millimetre(box.min) + " to " + to_the_millimetre(box.max);
}

bool part_holds(const TriangleMesh& part, const Vec3& point) {
    const MeshShape shape(std::make_shared<const Mesh>(Mesh{part}), {});
    return contains(mesh_solid(shape, {}), point);
}

}  // namespace

TEST_CASE("CSG brushes have Godot's defaults and corners") {
    const double octagon = 2 * std::numbers::sqrt2;  // Its area at radius 1.
    CHECK(lone_brush("CSGCombiner3D").triangles.empty());
    CHECK(lone_brush("CSGBox3D").triangles.size() == 12);
    CHECK(volume_of_part(lone_brush("CSGBox3D", "size = Vector3(1, 2, 3)")) == 6);
    CHECK(volume_of_part(lone_brush("CSGBox3D", "flip_faces = true")) == -1);
    CHECK(volume_of_part(lone_brush("CSGCylinder3D")) == octagon / 2);
    CHECK(volume_of_part(lone_brush("CSGCylinder3D", "cone = true")) == octagon / 6);
    CHECK(extent_of_part(lone_brush("CSGCylinder3D", "sides = 3")) == "-0.25 -1 -0.433 to 0.5 1 0.433");
    CHECK(lone_brush("CSGSphere3D").triangles.size() == 120);
    CHECK(volume_of_part(lone_brush("CSGSphere3D", "radius = 1.0\nrings = 2\nradial_segments = 4")) ==
          4.0 / 3);
    CHECK(extent_of_part(lone_brush("CSGSphere3D", "radial_segments = 5")) ==
          "-0.476 -0.5 -0.405 to 0.476 0.5 0.5");
    CHECK(extent_of_part(lone_brush("CSGTorus3D")) == "-1 -0.217 -1 to 1 0.217 1");
    CHECK(volume_of_part(lone_brush("CSGTorus3D", "ring_sides = 4")) == 2 * octagon * 0.75 * 0.125);
    CHECK(lone_brush("CSGTorus3D", "inner_radius = 1.0").triangles.empty());
}

TEST_CASE("a CSG polygon goes back along -Z or spins about Y, however it is wound") {
    CHECK(extent_of_part(lone_brush("CSGPolygon3D")) == "0 0 -1 to 1 1 0");
    for (const std::string outline : {"0,0, 2,0, 2,1, 1,1, 1,2, 0,2", "0,2, 1,2, 1,1, 2,1, 2,0, 0,0"})
        CHECK(volume_of_part(lone_brush("CSGPolygon3D",
                                        "depth = 2.0\npolygon = PackedVector2Array(" + outline + ")")) == 6);
    CHECK(volume_of_part(lone_brush("CSGPolygon3D", "mode = 1\nspin_sides = 4")) == 2);
    const TriangleMesh quarter = lone_brush("CSGPolygon3D", "mode = 1\nspin_degrees = 90.0\nspin_sides = 3");
    CHECK(extent_of_part(quarter) == "0 0 -1 to 1 1 0");
    CHECK(volume_of_part(quarter) == 0.75);
    CHECK(lone_brush("CSGPolygon3D", "mode = 2").triangles.empty());
}

TEST_CASE("a CSG polygon follows its path") {
    CsgSketch sketch;
    const GodotCurve* curve = &sketch.curve(ten_metres_along_x, "0, 0");
    const auto along = [&](const std::string& properties) {
        sketch.nodes.clear();
        GodotCsgNode& node = sketch.add("CSGPolygon3D", "mode = 2\n" + properties);
        node.curve = curve;
        node.path_frame.origin = {0, 5, 0};
        return sketch.build()[0];
    };
    CHECK(volume_of_part(along("")) == 10);
    CHECK(extent_of_part(along("")) == "0 5 0 to 10 6 1");
    CHECK(extent_of_part(along("path_local = true")) == "0 0 0 to 10 1 1");
    CHECK(extent_of_part(along("path_rotation = 0")) == "0 5 0 to 11 6 0");
    CHECK(along("path_interval = 3.0").vertices.size() == 4 * 5);
    CHECK(along("path_interval_type = 1\npath_interval = 0.25").vertices.size() == 4 * 8);
    CHECK(along("path_simplify_angle = 4.0").vertices.size() == 4 * 2);
    curve = &sketch.curve(ten_metres_along_x, "1.5707963, 1.5707963");
    CHECK(extent_of_part(along("")) == "0 4 0 to 10 5 1");
    CHECK(extent_of_part(along("path_rotation = 1")) == "0 5 0 to 10 6 1");
    curve = &sketch.curve(round_a_corner, "0, 0, 0", "closed = true");
    const TriangleMesh ring = along("path_joined = true\npath_interval = 0.7");
    CHECK(ring.triangles.size() == 2 * ring.vertices.size());
}

TEST_CASE("a Godot curve is measured along its baked points") {
    CsgSketch sketch;
    CHECK(sketch.curve(round_a_corner, "0, 0, 0").length() == doctest::Approx(7));
    const GodotCurve& closed = sketch.curve(round_a_corner, "0, 0, 0", "closed = true");
    CHECK(closed.length() == doctest::Approx(12));
    CHECK(to_the_millimetre(closed.point_at(9.5)) == "2 0 1.5");
    const std::string_view quarter_circle = "0,0,0, 0,0,5.523, 10,0,0,  5.523,0,0, 0,0,0, 0,0,10";
    CHECK(sketch.curve(quarter_circle, "0, 0").length() == doctest::Approx(15.71).epsilon(1e-3));
    CHECK(sketch.curve(quarter_circle, "0, 0", "bake_interval = 20.0").length() ==
          doctest::Approx(std::sqrt(200)));
    CHECK(error_from([&] { sketch.curve(round_a_corner, "0"); }).find("a tilt for each point") !=
          std::string::npos);
}

TEST_CASE("a PathFollow3D stands at its progress") {
    CsgSketch sketch;
    const GodotCurve* curve = &sketch.curve("0,0,0, 0,0,0, 0,0,0,  0,0,0, 0,0,0, 8,6,0", "0, 0");
    Frame saved{{7, 7, 7}};
    const auto pose = [&](const std::string& properties) {
        const Frame frame = followed_frame(*curve, sketch.properties(properties), saved);
        return fmt::format("{}, facing {}, up {}", to_the_millimetre(frame.origin),
                           to_the_millimetre(-frame.axes[2]), to_the_millimetre(frame.axes[1]));
    };
    CHECK(pose("progress = 5.0") == "4 3 0, facing 0.8 0.6 0, up -0.6 0.8 0");
    CHECK(pose("progress = 15.0") == "8 6 0, facing 0.8 0.6 0, up -0.6 0.8 0");
    CHECK(pose("rotation_mode = 0\nh_offset = 2.0") == "2 0 0, facing 0 0 -1, up 0 1 0");
    CHECK(pose("rotation_mode = 1\nh_offset = 2.0\nv_offset = 1.0") == "0 1 2, facing 1 0 0, up 0 1 0");
    CHECK(pose("rotation_mode = 2") == pose("rotation_mode = 4"));
    CHECK(pose("use_model_front = true") == "0 0 0, facing -0.8 -0.6 0, up -0.6 0.8 0");
    curve = &sketch.curve(ten_metres_along_x, "1.5707963, 1.5707963");
    saved.axes = Mat3(2);
    CHECK(pose("v_offset = 1.0") == "0 0 1, facing 2 0 0, up 0 0 2");
    CHECK(pose("tilt_enabled = false") == "0 0 0, facing 2 0 0, up 0 2 0");
    curve = &sketch.curve("", "");
    CHECK(pose("progress = 5.0") == "7 7 7, facing 0 0 -2, up 0 2 0");
}

TEST_CASE("CSG children apply in their order, each with its own subtree") {
    CsgSketch sketch;
    sketch.add("CSGCombiner3D");
    sketch.box(Vec3(9), {}, csg_subtracts);
    sketch.box(Vec3(4));
    sketch.add("CSGCombiner3D", "operation = 2");
    sketch.box({2, 2, 9}, {}, 0, 3);
    sketch.box({1, 9, 9}, {}, csg_subtracts, 3);
    sketch.box({9, 9, 2}, {}, csg_intersects);
    sketch.box(Vec3(1), {{9, 0, 0}});
    const std::vector<TriangleMesh> parts = sketch.build();
    const std::array volumes{0, 0, 28, 0, 0, 0, 0, 1};
    for (std::size_t node = 0; node < parts.size(); ++node)
        CHECK(volume_of_part(parts[node]) == volumes.at(node));
}

TEST_CASE("a wall with a flush doorway and a window is closed, and has only their corners") {
    // As Godot writes no turn, a quarter turn and one of 30 degrees.
    for (const Mat3& turn : {Mat3(1), Mat3(-4.37114e-08, 0, -1, 0, 1, 0, 1, 0, -4.37114e-08),
                             Mat3(0.866025, 0, -0.5, 0, 1, 0, 0.5, 0, 0.866025)}) {
        const Frame wall{{20, 0, 7}, turn};
        const auto at = [&](const Vec3& point) {
            return Frame{glm::round(wall.point(point) * 1e5) / 1e5, turn};
        };
        CsgSketch sketch;
        sketch.add("CSGCombiner3D");
        sketch.box({6, 3, 0.25}, at({0, 1.5, 0}));
        sketch.box({1, 2, 0.25}, at({-1.5, 1, 0}), csg_subtracts);
        sketch.box({1, 1, 0.25}, at({1.5, 1.5, 0}), csg_subtracts);
        const TriangleMesh part = sketch.build()[1];
        CHECK(part.vertices.size() == 24);
        CHECK(part.triangles.size() == 48);
        CHECK(part_holds(part, wall.point({0, 1, 0})));
        CHECK(part_holds(part, wall.point({-1.5, 2.5, 0})));
        CHECK(!part_holds(part, wall.point({-1.5, 1, 0})));
        CHECK(!part_holds(part, wall.point({1.5, 1.5, 0})));
    }
}

TEST_CASE("a cut that single precision leaves one bit short keeps its film, as in Godot") {
    const auto area_with = [](double inside, double door) {
        CsgSketch sketch;
        sketch.box(Vec3(6));
        sketch.box({2, 2, inside}, {}, csg_subtracts);
        sketch.box({1, 1, 3 - inside / 2}, {{0, 0, door}}, csg_subtracts);
        return area_of_part(sketch.build()[0]);
    };
    CHECK(area_with(5.5, 2.875) == 216 + 8 + 44 + 1 - 2);
    CHECK(area_with(5.6, 2.9) == 216 + 8 + 44.8 + 0.8);
}

TEST_CASE("a floor and the walls that stand on it each keep their inside, with closed joints") {
    for (const double width : {4, 12, 40}) {
        CAPTURE(width);
        const double side = width / 2;
        CsgSketch sketch;
        sketch.box({width + 4, 0.5, width + 4}, {{0, -0.25, 0}});
        for (const double at : {-side, side}) sketch.box({width + 0.25, 3, 0.25}, {{0, 1.5, at}});
        for (const double at : {-side, side}) sketch.box({0.25, 3, width + 0.25}, {{at, 1.5, 0}});
        const std::vector<TriangleMesh> open = sketch.build();
        CHECK(area_of_part(open[0]) == 2 * (width + 4) * (width + 5) - width);
        CHECK(area_of_part(open[3]) == (width - 0.25) * 6.25);
        const std::vector<TriangleMesh> parts = sketch.build(CsgJoints::closed);
        for (const TriangleMesh& part : parts) CHECK(part.triangles.size() == 12);
        const std::vector<std::pair<Vec3, std::size_t>> owners{
            {{0.3, -0.2, 0.1}, 0}, {{0.3, -0.2, side}, 0}, {{side + 1, -0.1, 0.1}, 0}, {{0.3, 1, -side}, 1},
            {{0.3, 0.1, side}, 2}, {{side, 1, side}, 2},   {{-side, 1, 0.3}, 3},       {{side, 2.9, 0.3}, 4},
            {{0.3, 0.1, 0.1}, 9},  {{0.3, 2, 0.1}, 9}};
        for (const auto& [point, owner] : owners) {
            for (std::size_t node = 0; node < parts.size(); ++node) {
                const std::string place = to_the_millimetre(point);
                CAPTURE(place);
                CAPTURE(node);
                CHECK(part_holds(parts[node], point) == (node == owner));
            }
        }
    }
}

TEST_CASE("flip_faces turns only faces, while a mirror turns a CSG node's solid inside out") {
    CsgSketch rooms;
    rooms.add("CSGBox3D", "flip_faces = true");
    rooms.add("CSGBox3D", "flip_faces = true", {{1, 0, 0}});
    const std::vector<TriangleMesh> parts = rooms.build();
    CHECK(volume_of_part(joined(parts[0], parts[1])) == -2);
    CHECK(area_of_part(parts[0]) == 5);

    const Frame mirror{Vec3(0), Mat3(-1, 0, 0, 0, 1, 0, 0, 0, 1)};
    CsgSketch whole;
    whole.add("CSGCombiner3D");
    whole.box(Vec3(2), mirror);
    whole.box({1, 1, 4}, mirror, csg_subtracts, 1);
    CHECK(volume_of_part(whole.build()[1]) == -6);
    CsgSketch cut;
    cut.box(Vec3(2));
    cut.box({1, 1, 4}, mirror, csg_subtracts);
    CHECK(area_of_part(cut.build()[0]) == 24 + 8);
}

TEST_CASE("a CSG mesh cuts if it is closed, and is else empty with all that is under it") {
    const TriangleMesh closed = cracked(boxes_mesh({{Vec3(0), Vec3(2)}}), 0);
    const TriangleMesh open = without(closed, [](const Vec3& middle) { return middle.y == 2; });
    for (const TriangleMesh* mesh : {&closed, &open}) {
        CsgSketch sketch;
        sketch.box(Vec3(2));
        sketch.add("CSGMesh3D", "operation = 2").mesh = mesh;
        sketch.box(Vec3(1), {Vec3(-0.5)}, 0, 1);
        CHECK(volume_of_part(sketch.build()[0]) == (mesh == &closed ? 6 : 8));
    }
}

TEST_CASE("a CSG tree past a limit is refused") {
    const auto refusal = [](const std::string& properties, std::size_t nodes = 1, bool nests = false) {
        CsgSketch sketch;
        const GodotCsgNode node = sketch.add("CSGSphere3D", properties);
        sketch.nodes.resize(nodes, node);
        for (std::uint32_t at = 1; nests && at < nodes; ++at) sketch.nodes[at].parent = at - 1;
        return error_from([&] { sketch.build(); });
    };
    CHECK(refusal("", limits::csg_nodes + 1).ends_with("more than the limit of 100000 nodes"));
    CHECK(refusal("", limits::csg_nesting + 2, true).ends_with("deeper than the limit of 256"));
    CHECK(refusal("radial_segments = 1000000000000").ends_with("more than the limit of 2000000 triangles"));
    CHECK(refusal("radius = 1e300").ends_with("past the limit of 1000000000 m"));
}
