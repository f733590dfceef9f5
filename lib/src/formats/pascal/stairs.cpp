#include "formats/pascal/stairs.hpp"

#include <numbers>

#include "formats/pascal/mesh_builder.hpp"
#include "formats/pascal/nodes.hpp"
#include "geometry/tolerances.hpp"

namespace plumb::pascal {
namespace {

constexpr double most_steps = 1000;
constexpr double quarter_turn = std::numbers::pi / 2;

/// Each segment starts where the one before it ends, whatever position is stored for it.
std::vector<Frame> segment_frames(const std::vector<StairSegment>& segments) {
    std::vector<Frame> frames(segments.size());
    for (std::size_t i = 1; i < segments.size(); ++i) {
        const StairSegment& before = segments[i - 1];
        const StairSegment::Joint joint = segments[i].joint;
        const double side = joint == StairSegment::Joint::left    ? 1
                            : joint == StairSegment::Joint::right ? -1
                                                                  : 0;
        const Vec3 start(side * before.width / 2, before.height,
                         side == 0 ? before.length : before.length / 2);
        frames[i] = {frames[i - 1].point(start),
                     frames[i - 1].axes * rotation_toward({1 - std::abs(side), -side})};
    }
    return frames;
}

/// Seen from the side, as (run, height) from its start, which is `start_height` above the floor.
Ring segment_profile(const StairSegment& segment, double start_height) {
    const double length = segment.length;
    if (segment.is_landing) {
        const double underside = segment.fills_to_floor ? -start_height : -segment.thickness;
        return {{0, 0}, {length, 0}, {length, underside}, {0, underside}};
    }
    const int steps = static_cast<int>(std::ceil(segment.step_count));
    Ring profile;
    for (int step = 0; step < steps; ++step) {
        const double top = segment.height * (step + 1) / steps;
        profile.insert(profile.end(), {{length * step / steps, top}, {length * (step + 1) / steps, top}});
    }
    const double slope = segment.height / length;
    const double waist = segment.thickness * std::sqrt(1 + slope * slope);
    if (segment.fills_to_floor || (start_height == 0 && waist >= segment.height)) {
        profile.insert(profile.end(), {{length, -start_height}, {0, -start_height}});
    } else if (start_height == 0) {
        profile.insert(profile.end(), {{length, segment.height - waist}, {waist / slope, 0}, {0, 0}});
    } else {
        profile.insert(profile.end(), {{length, segment.height - waist}, {0, -waist}});
    }
    return profile;
}

/// The measures of a curved or spiral stair, which winds about its origin from +X toward +Z.
struct Winding {
    explicit Winding(const StairDraft& stair)
        : is_spiral(stair.form == StairDraft::Form::spiral),
          steps(std::max(2, static_cast<int>(std::lround(stair.step_count)))),
          inner(std::max(is_spiral ? 0.05 : 0.2, stair.inner_radius)),
          outer(inner + std::max(stair.width, 0.4)),
          sweep(stair.sweep) {}

    [[nodiscard]] Interval angles_of(int step) const {
        return {sweep * step / steps - sweep / 2, sweep * (step + 1) / steps - sweep / 2};
    }
    static Vec2 at(double radius, double angle) { return Vec2(std::cos(angle), std::sin(angle)) * radius; }

    [[nodiscard]] Ring tread(const Interval& angles) const {
        const double widest = std::sqrt(8 * tolerances::curve_error / outer);
        const int pieces =
            static_cast<int>(std::clamp(std::ceil(std::abs(angles.length()) / widest), 1.0, 64.0));
        Ring ring;
        for (int i = 0; i <= pieces; ++i)
            ring.push_back(at(outer, angles.low + angles.length() * i / pieces));
        for (int i = pieces; i >= 0; --i)
            ring.push_back(at(inner, angles.low + angles.length() * i / pieces));
        return ring;
    }

    bool is_spiral;
    int steps;
    double inner, outer, sweep;
};

void add_winding_stair(const StairDraft& stair, double rise, MeshBuilder& builder) {
    const Winding winding(stair);
    const double riser = rise / winding.steps;
    const double thickness = std::max(stair.thickness, 0.02);
    for (int step = 0; step < winding.steps; ++step) {
        const double underside =
            winding.is_spiral ? riser * step : std::max(riser * (step + 1) - thickness, 0.0);
        builder.add_prism(
            winding.tread(winding.angles_of(step)),
            {stair.fills_to_floor && !winding.is_spiral ? 0 : underside, underside + thickness});
    }
    if (!winding.is_spiral) return;
    if (stair.has_centre_column)
        builder.add_prism(
            regular_ring(std::max(0.05, std::min(winding.inner * 0.72, winding.inner - 0.03)), 32),
            {0, rise + thickness});
    if (!stair.top_landing_depth) return;
    const double turn = std::min(1.5 * quarter_turn,
                                 std::max(0.3, *stair.top_landing_depth) / (winding.inner + stair.width / 2));
    const double last_top = rise - riser + thickness;
    builder.add_prism(winding.tread({stair.sweep / 2, stair.sweep / 2 + std::copysign(turn, stair.sweep)}),
                      {last_top, std::max(last_top + 0.02, rise)});
}

Polygon winding_hole(const StairDraft& stair) {
    Winding winding(stair);
    winding.outer += stair.hole_offset;
    if (winding.is_spiral) return regular_ring(winding.outer, 48);
    winding.inner = std::max(0.01, winding.inner - stair.hole_offset);
    const double turn =
        std::min(std::abs(stair.sweep),
                 std::abs(stair.sweep) * 0.8 + 2 * stair.hole_offset / std::max(winding.inner, 0.1));
    return winding.tread({stair.sweep / 2 - std::copysign(turn, stair.sweep), stair.sweep / 2});
}

}  // namespace

std::vector<Quad> stair_footprints(const StairDraft& stair) {
    std::vector<Quad> footprints;
    if (stair.form == StairDraft::Form::straight) {
        const std::vector<Frame> frames = segment_frames(stair.segments);
        for (std::size_t i = 0; i < frames.size(); ++i) {
            const Vec2 half = Vec2(stair.segments[i].width, stair.segments[i].length) / 2.0;
            footprints.push_back(rotated_rectangle(in_plan(frames[i].point({0, 0, half.y})),
                                                   in_plan(frames[i].axes[0]),
                                                   glm::max(half - tolerances::footprint_inset, 0.0)));
        }
        return footprints;
    }
    const Winding winding(stair);
    const double inner = winding.inner + tolerances::footprint_inset;
    const double outer = winding.outer - tolerances::footprint_inset;
    const double inset = std::copysign(tolerances::footprint_inset / inner, stair.sweep);
    for (int step = 0; step < winding.steps; ++step) {
        const auto [from, to] = winding.angles_of(step);
        footprints.push_back({Winding::at(inner, from + inset), Winding::at(outer, from + inset),
                              Winding::at(outer, to - inset), Winding::at(inner, to - inset)});
    }
    return footprints;
}

void set_stair_rise(StairDraft& stair, double rise, bool follow) {
    stair.rise = rise;
    double flights = 0;
    for (const StairSegment& segment : stair.segments) {
        rise -= segment.is_landing ? segment.height : 0;
        flights += segment.is_landing ? 0 : segment.height;
    }
    if (!follow || rise <= 0) return;
    for (StairSegment& segment : stair.segments) {
        if (!segment.is_landing) segment.height *= rise / flights;
    }
}

std::vector<Polygon> stair_holes(const StairDraft& stair, double height) {
    if (stair.form != StairDraft::Form::straight) return {winding_hole(stair)};
    const std::vector<Frame> frames = segment_frames(stair.segments);
    const auto last_part = [&](std::size_t i, double length, double offset) {
        const StairSegment& segment = stair.segments[i];
        const Quad part =
            rotated_rectangle(in_plan(frames[i].point({0, 0, segment.length - length / 2})),
                              in_plan(frames[i].axes[0]), Vec2(segment.width, length) / 2.0 + offset);
        return Polygon(part.begin(), part.end());
    };
    const double near = std::max(2 * stair.rise / std::max(stair.step_count, 1.0), 0.35);
    std::vector<Polygon> holes;
    std::size_t last_flight = frames.size() - 1;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const StairSegment& segment = stair.segments[i];
        if (!segment.is_landing) last_flight = i;
        if (std::abs(frames[i].origin.y + (segment.is_landing ? 0 : segment.height) - height) > near)
            continue;
        const double headway =
            std::max({10 * segment.length / segment.step_count, 0.8 * segment.length, 3.0});
        holes.push_back(last_part(i, segment.is_landing ? segment.length : std::min(segment.length, headway),
                                  stair.hole_offset));
    }
    if (holes.empty() && !frames.empty())
        holes.push_back(last_part(last_flight, stair.segments[last_flight].length, 0));
    return holes;
}

std::shared_ptr<const Mesh> stair_mesh(const StairDraft& stair) {
    MeshBuilder builder;
    if (stair.form != StairDraft::Form::straight) {
        add_winding_stair(stair, std::max(stair.rise, 0.1), builder);
        return builder.finish();
    }
    const std::vector<Frame> frames = segment_frames(stair.segments);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Mat3& axes = frames[i].axes;
        const double half_width = stair.segments[i].width / 2;
        builder.add_prism(segment_profile(stair.segments[i], frames[i].origin.y), {-half_width, half_width},
                          {frames[i].origin, {axes[2], axes[0], axes[1]}});
    }
    return builder.finish();
}

Stored read_stair(const NodeInput& input) {
    static constexpr std::array<std::string_view, 3> forms{"straight", "curved", "spiral"};
    Fields& fields = input.fields;
    StairDraft stair{static_cast<StairDraft::Form>(fields.choice("stairType", forms).value_or(0))};
    if (fields.take("totalRise")) stair.total_rise = input.size("totalRise", 1);
    fields.read("deckSlabId", stair.deck_slab);
    stair.step_count = input.clamped("stepCount", stair.step_count, {1, most_steps});
    stair.cuts_floors = input.says("slabOpeningMode", "destination") && fields.get("visible", true);
    stair.hole_offset = input.clamped("openingOffset", 0, {0, 1000});
    fields.read("fromLevelId", stair.from_level);
    fields.read("toLevelId", stair.to_level);
    if (stair.form != StairDraft::Form::straight) {
        stair.width = input.size("width", stair.width);
        stair.thickness = std::clamp(fields.get("thickness", stair.thickness), 0.0, 1000.0);
        stair.inner_radius = std::clamp(fields.get("innerRadius", stair.inner_radius), 0.0, 1000.0);
        stair.sweep = std::clamp(fields.get("sweepAngle", quarter_turn), -1000.0, 1000.0);
        fields.read("fillToFloor", stair.fills_to_floor);
        fields.read("showCenterColumn", stair.has_centre_column);
        if (same_word(fields.take("topLandingMode").text(), "integrated"))
            stair.top_landing_depth = fields.get("topLandingDepth", 0.9);
    }
    Item item = posed_item(input, Kind::stair);
    item.is_static = true;
    const Stored stored = input.store(NodeType::item, input.draft.scene.items, std::move(item));
    if (stored.type == NodeType::item) input.draft.stairs.emplace(stored.slot, std::move(stair));
    return stored;
}

Stored read_stair_segment(const NodeInput& input) {
    static constexpr std::array<std::string_view, 2> types{"stair", "landing"};
    static constexpr std::array<std::string_view, 3> joints{"front", "left", "right"};
    Fields& fields = input.fields;
    StairSegment segment{
        fields.choice("segmentType", types) == std::size_t{1},
        static_cast<StairSegment::Joint>(fields.choice("attachmentSide", joints).value_or(0))};
    segment.width = input.size("width", segment.width);
    segment.length = input.size("length", segment.length);
    segment.thickness = std::clamp(fields.get("thickness", segment.thickness), 0.0, 1000.0);
    fields.read("fillToFloor", segment.fills_to_floor);
    if (segment.is_landing) {
        segment.height = std::clamp(fields.get("height", 0.0), 0.0, 1000.0);
    } else {
        segment.height = input.size("height", segment.height);
        segment.step_count = std::min(input.size("stepCount", segment.step_count), most_steps);
    }
    return input.store(NodeType::stair_segment, input.draft.stair_segments, segment);
}

}  // namespace plumb::pascal
