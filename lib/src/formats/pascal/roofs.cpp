#include <glm/trigonometric.hpp>
#include <tuple>

#include "formats/gltf/model.hpp"
#include "formats/pascal/assemblies.hpp"
#include "formats/pascal/mesh_builder.hpp"
#include "formats/pascal/nodes.hpp"
#include "index/box_tree.hpp"
#include "scene/pose.hpp"

namespace plumb::pascal {
namespace {

constexpr double steepest_pitch = 85;
constexpr double longest_roof = 10'000;

ConvexSpace read_roof_trim(const NodeInput& input, const Vec2& size) {
    const JsonValue written = input.fields.take("trim");
    if (!written) return {};
    Fields trim(written);
    const auto cut = [&](std::string_view key) { return std::clamp(trim.get(key, 0.0), 0.0, longest_roof); };
    const std::array<Vec2, 2> cuts{Vec2(cut("left"), cut("back")), Vec2(cut("right"), cut("front"))};
    // At least 0.1 m is left each way.
    const Vec2 share = glm::min(glm::max(size - 0.1, 0.0) / glm::max(cuts[0] + cuts[1], 1e-9), 1.0);
    const std::array<Vec2, 2> ends{cuts[0] * share - size / 2.0, size / 2.0 - cuts[1] * share};
    ConvexSpace kept;
    for (const std::size_t end : {0, 1}) {
        const double sign = end == 0 ? -1 : 1;
        if (cuts[end].x > 0) kept.push_back(behind(at_height(ends[end], 0), {sign, 0, 0}));
        if (cuts[end].y > 0) kept.push_back(behind(at_height(ends[end], 0), {0, 0, sign}));
    }
    static constexpr std::array<std::array<std::string_view, 3>, 4> corners{
        {{"backLeft", "backLeftX", "backLeftZ"},
         {"backRight", "backRightX", "backRightZ"},
         {"frontLeft", "frontLeftX", "frontLeftZ"},
         {"frontRight", "frontRightX", "frontRightZ"}}};
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        Vec2 legs(cut(corners[corner][1]), cut(corners[corner][2]));
        if (legs == Vec2(0)) legs = Vec2(cut(corners[corner][0]));
        legs = glm::min(legs, ends[1] - ends[0] - 0.1);
        if (legs.x <= 0 || legs.y <= 0) continue;
        const Vec2 way(corner % 2 == 0 ? -1 : 1, corner < 2 ? -1 : 1);
        kept.push_back(behind({ends[corner % 2].x - way.x * legs.x, 0, ends[corner / 2].y},
                              {way.x * legs.y, 0, way.y * legs.x}));
    }
    input.adopt_problem(trim, "trim");
    return kept;
}

void read_roof_break(const NodeInput& input, RoofSegment& segment) {
    if (segment.form == RoofSegment::Form::gambrel) {
        segment.break_width = input.clamped("gambrelLowerWidthRatio", 0.5, {0.1, 0.9});
        segment.break_height = input.clamped("gambrelLowerHeightRatio", 0.6, {0.1, 0.9});
    } else if (segment.form == RoofSegment::Form::mansard) {
        segment.break_width = input.clamped("mansardSteepWidthRatio", 0.15, {0.05, 0.45});
        segment.break_height = input.clamped("mansardSteepHeightRatio", 0.7, {0.1, 0.9});
    } else if (segment.form == RoofSegment::Form::dutch) {
        segment.break_width = input.clamped("dutchHipWidthRatio", 0.25, {0.05, 0.45});
        segment.break_height = input.clamped("dutchHipHeightRatio", 0.5, {0.1, 0.9});
        segment.waist_length = input.clamped("dutchWaistLengthRatio", segment.waist_length, {0.1, 1});
        segment.rake = input.clamped("dutchGabletRake", segment.rake, {0, 3});
    }
}

void read_shed_ends(const NodeInput& input, RoofSegment& segment) {
    const double half = segment.size.x / 2;
    const double inset = std::min({std::max(segment.wall_thickness, 0.05), segment.overhang / 2, 0.12});
    const double reach = input.clamped("shedSideInfillSpan", 2 * (half - inset), {0, 2 * half}) / 2;
    segment.end_panels = {input.clamped("shedSideInfillMinX", -reach, {-half, half}),
                          input.clamped("shedSideInfillMaxX", reach, {-half, half})};
    for (const JsonValue side : input.fields.take("shedOpenEndSides"))
        segment.end_panels[same_word(side.text(), "left") ? 0 : 1].reset();
    for (const HalfSpace& cut : segment.trim) {
        if (cut.normal.x != 0 && cut.normal.z != 0) segment.end_panels[cut.normal.x < 0 ? 0 : 1].reset();
    }
}

/// A segment on its level.
struct PlacedSegment {
    std::uint32_t roof;
    const RoofSegment* segment;
    Frame frame;
};

Bounds space_of_segment(const PlacedSegment& placed, std::uint32_t level) {
    const RoofSegment& segment = *placed.segment;
    const Vec2 half =
        segment.size / 2.0 + segment.overhang + segment.wall_thickness + segment.shingle_thickness;
    // Only segments of one level cut each other.
    return at_heights(in_plan(bounds_in(placed.frame, at_heights({-half, half}, 0, 0))), level, level);
}

}  // namespace

Stored read_roof(const NodeInput& input) {
    Item item = structure_item(input, Kind::roof);
    RoofDraft roof;
    // An old roof has no segments, and the editor gives it one.
    if (!input.fields.object()["children"] || input.fields.take("length")) {
        RoofSegment& gable = roof.if_empty.emplace();
        gable.size = {input.clamped("length", 8, {0.01, longest_roof}),
                      input.clamped("leftWidth", 2.2, {0.005, longest_roof}) +
                          input.clamped("rightWidth", 2.2, {0.005, longest_roof})};
        gable.slope = input.clamped("height", 2.5, {0, longest_roof}) / gable.run();
    }
    const Stored stored = input.store(NodeType::item, input.draft.scene.items, std::move(item));
    if (stored.type != NodeType::item) return stored;
    input.draft.roofs.emplace(stored.slot, std::move(roof));
    input.draft.never_lifted.insert(stored.slot);
    return stored;
}

Stored read_roof_segment(const NodeInput& input) {
    static constexpr std::array<std::string_view, 7> forms{"gable",   "hip",     "shed", "flat",
                                                           "gambrel", "mansard", "dutch"};
    Fields& fields = input.fields;
    const std::string_view type = fields.take("roofType").text();
    const auto* const form = std::find_if(forms.begin(), forms.end(), [&](std::string_view name) {
        return type.empty() || same_word(name, type);
    });
    if (form == forms.end() || fields.take("arc") || fields.take("shedFootprintPieces").size() > 0)
        return read_unknown(input);

    RoofSegment segment{static_cast<RoofSegment::Form>(form - forms.begin()), frame_of_node(input)};
    segment.size = glm::min(Vec2(input.size("width", 8), input.size("depth", 6)), longest_roof);
    segment.wall_height = input.clamped("wallHeight", segment.wall_height, {0, longest_roof});
    segment.wall_thickness = input.clamped("wallThickness", segment.wall_thickness, {0, longest_roof});
    segment.deck_thickness = input.clamped("deckThickness", segment.deck_thickness, {0, longest_roof});
    segment.overhang = input.clamped("overhang", segment.overhang, {0, longest_roof});
    segment.shingle_thickness =
        input.clamped("shingleThickness", segment.shingle_thickness, {0, longest_roof});
    read_roof_break(input, segment);
    const double pitch = input.clamped("pitch", 0, {0, steepest_pitch});
    const double old_rise = input.clamped("roofHeight", 0, {0, longest_roof});
    if (segment.form != RoofSegment::Form::flat) {
        segment.slope = pitch == 0 && old_rise > 0 ? old_rise * segment.break_height / segment.run()
                                                   : std::tan(glm::radians(pitch > 0 ? pitch : 40));
    }
    segment.trim = read_roof_trim(input, segment.size);
    if (segment.form == RoofSegment::Form::shed) read_shed_ends(input, segment);
    return input.store(NodeType::roof_segment, input.draft.roof_segments, std::move(segment));
}

void shape_roofs(Draft& draft) {
    std::vector<Item>& items = draft.scene.items;
    std::vector<PlacedSegment> all;
    for (auto& [slot, roof] : draft.roofs) {
        if (items[slot].level == no_level) continue;
        if (roof.segments.empty() && roof.if_empty) roof.segments.push_back(*roof.if_empty);
        const Frame frame{items[slot].position, rotation_matrix(items[slot].rotation)};
        for (const RoofSegment& segment : roof.segments)
            all.push_back({slot, &segment, nested_in(frame, segment.frame)});
    }
    const auto space_of = [&](BoxTree::Id id) {
        return space_of_segment(all[id], items[all[id].roof].level);
    };
    const BoxTree tree(all.size(), space_of);
    // Where two segments meet, the larger keeps its attic clear.
    const auto rank = [&](BoxTree::Id id) {
        return std::tuple(-all[id].segment->size.x * all[id].segment->size.y,
                          std::string_view(items[all[id].roof].id), id);
    };
    MeshBuilder builder;
    for (BoxTree::Id own = 0; own < all.size(); ++own) {
        std::vector<Polytope> pieces = roof_pieces(*all[own].segment);
        tree.query(space_of(own), [&](BoxTree::Id other) {
            if (rank(other) >= rank(own) || items[all[other].roof].level != items[all[own].roof].level)
                return true;
            const Frame frame = nested_in(inverse_of(all[own].frame), all[other].frame);
            for (ConvexSpace& tier : roof_attic(*all[other].segment)) {
                for (HalfSpace& half : tier) half = half.placed(frame);
                carve(pieces, tier);
            }
            return true;
        });
        for (const Polytope& piece : pieces) builder.add_faces(piece.faces(), all[own].segment->frame);
        if (own + 1 == all.size() || all[own + 1].roof != all[own].roof)
            items[all[own].roof].mesh = std::exchange(builder, {}).finish();
    }
}

}  // namespace plumb::pascal
