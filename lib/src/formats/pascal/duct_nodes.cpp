#include <numbers>

#include "base/limits.hpp"
#include "formats/pascal/mesh_builder.hpp"
#include "formats/pascal/nodes.hpp"
#include "geometry/tolerances.hpp"

namespace plumb::pascal {
namespace {

constexpr double metres_an_inch = 0.0254;
constexpr int duct_sides = 24;

/// Two half circles, with straight sides between them if it is wider than it is high.
Ring stadium_ring(const Vec2& size) {
    const double straight = std::max(0.0, size.x - size.y) / 2;
    Ring ring;
    for (const double side : {1.0, -1.0}) {
        for (int step = 0; step <= duct_sides / 2; ++step) {
            const double angle = 2 * std::numbers::pi * step / duct_sides;
            ring.push_back(side * (Vec2(std::sin(angle), std::cos(angle)) * (std::min(size.x, size.y) / 2) +
                                   Vec2(straight, 0)));
        }
    }
    return ring;
}

/// Y runs along the duct, and X is level until it is rolled.
Mat3 duct_axes(const Vec3& heading, double roll) {
    const Vec3 level(heading.z, 0, -heading.x);
    const Vec3 x = glm::length(level) > 1e-4 ? glm::normalize(level) : Vec3(1, 0, 0);
    return Mat3(x, heading, glm::cross(x, heading)) * rotation_about_y(-roll);
}

void add_ball(const Vec3& middle, double radius, MeshBuilder& builder) {
    constexpr int bands = duct_sides / 2;
    std::vector<Vec2> profile;
    for (int band = 0; band < bands; ++band) {
        const double angle = std::numbers::pi * (band + 0.5) / bands;
        profile.emplace_back(radius * std::sin(angle), -radius * std::cos(angle));
    }
    builder.add_turned(regular_ring(1, duct_sides), profile, {middle});
}

}  // namespace

Stored read_duct(const NodeInput& input) {
    static constexpr std::array<std::string_view, 3> shapes{"round", "rect", "oval"};
    Fields& fields = input.fields;
    const bool is_pipe = same_word(input.type, "pipe-segment");
    const std::string_view shape = shapes[is_pipe ? 0 : fields.choice("shape", shapes).value_or(0)];
    const double rating = fields.get("insulated", false) ? input.clamped("insulationR", 0.5, {0, 12}) : 0;
    const Vec2 bare = shape == "round" ? Vec2(input.size("diameter", is_pipe ? 2 : 6))
                                       : Vec2(input.size("width", 14), input.size("height", 8));
    const Vec2 size = (bare + (rating > 0 ? 1 + rating * 0.625 : 0)) * metres_an_inch;
    const double roll = fields.get("roll", 0.0);
    const auto path = fields.get("path", std::vector<Vec3>());
    for (const Vec3& point : path) {
        if (largest(glm::abs(point)) > limits::coordinate)
            fields.report("\"path\" is past the limit of 1e9 m");
    }
    if (fields.problem()) return {NodeType::flawed};

    const Quad rectangle = rotated_rectangle(Vec2(0), {1, 0}, size / 2.0);
    const Ring section = shape == "rect"   ? Ring(rectangle.begin(), rectangle.end())
                         : shape == "oval" ? stadium_ring(size)
                                           : regular_ring(size.x / 2, duct_sides);
    MeshBuilder builder;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Vec3 start = path[i - 1] - path[0];
        const double length = glm::distance(path[i - 1], path[i]);
        if (length <= tolerances::same_pose) continue;
        builder.add_prism(section, {0, length}, {start, duct_axes((path[i] - path[i - 1]) / length, roll)});
        if (i == 1) continue;
        if (shape == "round") {
            add_ball(start, size.x / 2 * (is_pipe ? 1.12 : 1), builder);
        } else {
            builder.add_prism(section, {-size.x / 2, size.x / 2}, {start, duct_axes({0, 0, 1}, 0)});
        }
    }
    const std::shared_ptr<const Mesh> mesh = builder.finish();
    if (!mesh) return read_unknown(input);
    Item duct = structure_item(input, is_pipe ? Kind::pipe : Kind::duct);
    duct.position = path[0];
    duct.rotation = Vec3(0);
    duct.mesh = mesh;
    const Stored stored = input.store(NodeType::item, input.draft.scene.items, std::move(duct));
    if (stored.type == NodeType::item) input.draft.never_lifted.insert(stored.slot);
    return stored;
}

}  // namespace plumb::pascal
