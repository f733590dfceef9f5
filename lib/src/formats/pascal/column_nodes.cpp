#include <glm/trigonometric.hpp>
#include <numbers>

#include "formats/pascal/mesh_builder.hpp"
#include "formats/pascal/nodes.hpp"

namespace plumb::pascal {
namespace {

/// The scale of each of the drums that a shaft is stacked from, from the bottom.
std::vector<double> drum_scales(const NodeInput& input, bool twists) {
    const double taper = input.clamped("shaftTaper", 0, {0, 0.85});
    const double start = input.clamped("shaftStartScale", 0.72, {0.2, 2});
    const double end = input.clamped("shaftEndScale", start, {0.2, 2});
    const bool swells = input.says("shaftProfile", "bulged") || input.says("shaftProfile", "baluster");
    const bool narrows = input.says("shaftProfile", "hourglass");
    const double bulge = input.clamped("shaftBulge", 0, {-0.5, 0.8});
    const bool is_straight =
        !swells && !narrows && !twists && taper == 0 && !input.says("shaftProfile", "tapered");
    const int drums =
        is_straight ? 1 : static_cast<int>(input.clamped("shaftSegmentCount", 24, {twists ? 4.0 : 1.0, 64}));
    std::vector<double> scales;
    for (int drum = 0; drum < drums; ++drum) {
        const double t = (drum + 0.5) / drums;
        const double swell = swells ? std::sin(std::numbers::pi * t) : narrows ? std::abs(2 * t - 1) - 1 : 0;
        scales.push_back(std::max(0.1, (start + (end - start) * t) * (1 - taper * t) + bulge * swell));
    }
    return scales;
}

/// The first and last drums run on through the base and the capital.
std::shared_ptr<const Mesh> stacked_shaft(const NodeInput& input, const Ring& section, double height,
                                          const std::vector<double>& scales, double twist) {
    const Interval trim{0, height * 0.4};
    const double base = input.says("baseStyle", "none") ? 0 : input.clamped("baseHeight", 0.18, trim);
    const double capital =
        input.says("capitalStyle", "none") ? 0 : input.clamped("capitalHeight", 0.18, trim);
    const double drum_height = (height - base - capital) / static_cast<double>(scales.size());
    MeshBuilder builder;
    double low = 0;
    for (std::size_t drum = 0; drum < scales.size(); ++drum) {
        const auto number = static_cast<double>(drum);
        const double high = drum + 1 == scales.size() ? height : base + drum_height * (number + 1);
        Ring ring = section;
        for (Vec2& corner : ring) corner *= scales[drum];
        builder.add_prism(ring, {std::exchange(low, high), high},
                          {Vec3(0), rotation_about_y(twist * number)});
    }
    return builder.finish();
}

std::shared_ptr<const Mesh> clustered_shaft(double radius, double width, double height) {
    MeshBuilder builder;
    builder.add_prism(regular_ring(radius * 0.62, 24), {0, height});
    for (const Vec2& middle : regular_ring(std::max(radius * 0.78, width * 0.22), 4))
        builder.add_prism(regular_ring(std::max(0.04, radius * 0.36), 16), {0, height},
                          {at_height(middle, 0)});
    return builder.finish();
}

}  // namespace

Stored read_column(const NodeInput& input) {
    // A braced frame is mostly air, and is not known well enough to shape.
    const std::string_view style = input.fields.take("supportStyle").text();
    if (!style.empty() && !same_word(style, "vertical")) return read_unknown(input);

    static constexpr std::array<std::string_view, 5> sections{"round", "octagonal", "sixteen-sided", "square",
                                                              "rectangular"};
    static constexpr std::array<int, 3> sides{64, 8, 16};
    const std::size_t section = input.fields.choice("crossSection", sections).value_or(0);
    const bool is_round = section < sides.size();
    const double height = input.size("height", 2.5);
    const Vec2 half = is_round ? Vec2(input.size("radius", 0.22))
                               : Vec2(input.size("width", 0.44), input.size("depth", 0.44)) / 2.0;
    const double twist = glm::radians(input.clamped("shaftTwistStep", 0, {-90, 90}));
    const std::vector<double> scales = drum_scales(input, twist != 0);
    Item column = posed_item(input, Kind::column);
    column.is_static = true;
    if (input.says("style", "cluster")) {
        column.mesh = clustered_shaft(input.size("radius", 0.22), input.size("width", 0.44), height);
    } else if (scales.size() > 1) {
        const Quad square = rotated_rectangle(Vec2(0), {1, 0}, half);
        column.mesh = stacked_shaft(input,
                                    is_round ? regular_ring(half.x, std::min(sides[section], 32))
                                             : Ring(square.begin(), square.end()),
                                    height, scales, twist);
    } else if (is_round) {
        std::shared_ptr<const Mesh>& unit = input.draft.unit_columns[section];
        if (!unit) {
            MeshBuilder builder;
            builder.add_prism(regular_ring(1, sides[section]), {0, 1});
            unit = builder.finish();
        }
        column.mesh = unit;
        column.scale = at_height(half * scales[0], height);
    } else {
        column.dimensions = at_height(half * (2 * scales[0]), height);
    }
    return input.store(NodeType::item, input.draft.scene.items, std::move(column));
}

}  // namespace plumb::pascal
