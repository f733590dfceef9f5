#include "formats/pascal/assemblies.hpp"
#include "formats/pascal/mesh_builder.hpp"
#include "formats/pascal/nodes.hpp"
#include "geometry/tolerances.hpp"

namespace plumb::pascal {
namespace {

constexpr double cabinets_abut = 1e-4;

Bounds carcass_of(const CabinetPart& module, const Vec3& foot) {
    const Vec2 half = in_plan(module.size) / 2.0;
    return moved(at_heights({-half, half}, 0, module.size.y), foot);
}

void add_plinth(const CabinetPart& part, const Bounds& carcass, MeshBuilder& builder) {
    const double front = std::max(carcass.max.z - part.toe_kick, carcass.min.z + part.board);
    builder.add_box({{carcass.min.x, 0, carcass.min.z}, {carcass.max.x, part.plinth, front}}, part.in_item);
}

void add_worktop(const CabinetPart& part, const Bounds& carcass, const Vec2& side_overhangs,
                 MeshBuilder& builder) {
    builder.add_box(
        {{carcass.min.x - side_overhangs[0], carcass.max.y, carcass.min.z - part.back_overhang},
         {carcass.max.x + side_overhangs[1], carcass.max.y + part.worktop, carcass.max.z + part.overhang}},
        part.in_item);
}

/// A ledge on a thin wall.
void add_bar(const CabinetPart& run, const CabinetPart::Bar& bar, const Bounds& carcass,
             MeshBuilder& builder) {
    const auto beside = [&](double reach, double low, double high) {
        Bounds box = at_heights(in_plan(carcass), low, high);
        const int axis = bar.edge.x != 0 ? 0 : 2;
        const bool is_high = bar.edge.x > 0;
        box.min[axis] = is_high ? carcass.max[axis] : carcass.min[axis] - reach;
        box.max[axis] = box.min[axis] + reach;
        builder.add_box(box, run.in_item);
    };
    const double underside = bar.height - std::max(run.worktop, 0.02);
    beside(run.board, 0, underside);
    beside(bar.depth, underside, bar.height);
}

void add_module(const CabinetPart& module, MeshBuilder& builder) {
    const Bounds carcass = carcass_of(module, {0, module.plinth, 0});
    const auto add = [&](const Vec3& low, const Vec3& high) { builder.add_box({low, high}, module.in_item); };
    const auto [low, high] = carcass;
    if (module.body == CabinetPart::Body::hood) {
        constexpr double canopy_depth = 0.5;
        constexpr double canopy_height = 0.16;
        constexpr double flue = 0.28;
        add(low, {high.x, low.y + canopy_height, low.z + canopy_depth});
        return add({-flue / 2, low.y + canopy_height, low.z}, {flue / 2, high.y, low.z + flue});
    }
    if (module.body == CabinetPart::Body::open_shelves) {
        const double board = module.board;
        add(low, {low.x + board, high.y, high.z});
        add({high.x - board, low.y, low.z}, high);
        add({low.x + board, low.y, low.z}, {high.x - board, low.y + board, high.z});
        add({low.x + board, high.y - board, low.z}, {high.x - board, high.y, high.z});
        add({low.x + board, low.y + board, low.z}, {high.x - board, high.y - board, low.z + board});
    } else {
        add(low, high + Vec3(0, 0, module.front));
    }
    add_plinth(module, carcass, builder);
    add_worktop(module, carcass, Vec2(module.overhang), builder);
}

/// Modules of a run that stand side by side and are alike.
struct CabinetSpan {
    Bounds carcass;
    bool has_worktop;
};

std::vector<CabinetSpan> spans_of_run(const Draft& draft, const CabinetPart& run) {
    std::vector<CabinetSpan> each;
    for (const std::uint32_t index : run.modules) {
        const CabinetPart& module = draft.cabinets[index];
        each.push_back({carcass_of(module, module.frame.origin), run.is_base && module.is_base});
    }
    std::stable_sort(each.begin(), each.end(), [](const CabinetSpan& a, const CabinetSpan& b) {
        return a.carcass.min.x < b.carcass.min.x;
    });
    std::vector<CabinetSpan> spans;
    for (const CabinetSpan& next : each) {
        const Bounds last = spans.empty() ? Bounds() : spans.back().carcass;
        const double apart =
            std::max({next.carcass.min.x - last.max.x, std::abs(next.carcass.max.y - last.max.y),
                      std::abs(next.carcass.min.z - last.min.z), std::abs(next.carcass.max.z - last.max.z)});
        if (apart > cabinets_abut || spans.back().has_worktop != next.has_worktop) {
            spans.push_back(next);
        } else {
            spans.back().carcass = merged(last, next.carcass);
        }
    }
    return spans;
}

void add_run(const Draft& draft, const CabinetPart& run, MeshBuilder& builder) {
    const std::vector<CabinetSpan> spans = spans_of_run(draft, run);
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const Bounds& carcass = spans[i].carcass;
        add_plinth(run, carcass, builder);
        if (run.has_back_panel)
            builder.add_box({{carcass.min.x, 0, carcass.min.z - run.board},
                             {carcass.max.x, carcass.max.y, carcass.min.z}},
                            run.in_item);
        if (!spans[i].has_worktop) continue;
        const bool is_first = i == 0;
        const bool is_last = i + 1 == spans.size();
        const bool is_free_left = is_first || carcass.min.x - spans[i - 1].carcass.max.x > cabinets_abut;
        const bool is_free_right = is_last || spans[i + 1].carcass.min.x - carcass.max.x > cabinets_abut;
        add_worktop(run, carcass, Vec2(is_free_left ? run.overhang : 0, is_free_right ? run.overhang : 0),
                    builder);
        if (run.bar && (run.bar->edge.x == 0 || (run.bar->edge.x < 0 ? is_first : is_last)))
            add_bar(run, *run.bar, carcass, builder);
    }
}

CabinetPart::Body body_of_module(JsonValue stack) {
    std::size_t hoods = 0;
    for (const JsonValue compartment : stack) {
        const std::string_view type = compartment["type"].text();
        if (type == "shelf") return CabinetPart::Body::open_shelves;
        hoods += type.starts_with("hood") ? 1 : 0;
    }
    return hoods > 0 && hoods == stack.size() ? CabinetPart::Body::hood : CabinetPart::Body::closed;
}

}  // namespace

Stored read_cabinet(const NodeInput& input) {
    constexpr Interval usable{0, 100};
    Fields& fields = input.fields;
    const bool is_run = same_word(input.type, "cabinet");
    CabinetPart part{posed_item(input, Kind::cabinet),
                     is_run ? CabinetPart::Body::run : body_of_module(fields.take("stack")),
                     frame_of_node(input)};
    part.size = {input.clamped("width", 0.5, usable), input.clamped("carcassHeight", 0.72, usable),
                 input.clamped("depth", 0.5, usable)};
    part.board = input.clamped("boardThickness", 0.018, usable);
    part.front =
        input.says("frontOverlay", "inset") ? 0 : input.clamped("frontThickness", 0.018, usable) - 0.0015;
    part.plinth = fields.get("showPlinth", true) ? input.clamped("plinthHeight", 0.1, usable) : 0;
    part.toe_kick = input.clamped("toeKickDepth", 0.075, usable);
    part.worktop =
        fields.get("withCountertop", true) ? input.clamped("countertopThickness", 0.02, usable) : 0;
    part.overhang = input.clamped("countertopOverhang", 0.02, usable);
    part.back_overhang = input.clamped("countertopBackOverhang", 0, usable);
    part.has_back_panel = fields.get("withFinishedBack", false);
    const bool hangs = input.says("runTier", "wall");
    part.is_base = !hangs && !input.says(is_run ? "runTier" : "cabinetType", "tall");
    if (const JsonValue ledge = fields.take("barLedge")) {
        Fields bar(ledge);
        const std::string_view edge = bar.take("edge").text();
        part.bar = {edge == "left"    ? Vec2(-1, 0)
                    : edge == "right" ? Vec2(1, 0)
                                      : Vec2(0, -1),
                    std::clamp(bar.get("height", 1.06), 0.9, 1.3),
                    std::clamp(bar.get("depth", 0.35), 0.15, 0.5)};
        input.adopt_problem(bar, "barLedge");
    }
    if (hangs) input.labels.tags.emplace_back(mounted_tag);
    part.item.margin = measured_margin;
    input.name(part.item);
    return input.store(NodeType::cabinet, input.draft.cabinets, std::move(part));
}

void shape_cabinets(Draft& draft) {
    std::map<std::uint32_t, MeshBuilder> builders;
    for (const CabinetPart& part : draft.cabinets) {
        if (!part.slot) continue;
        MeshBuilder& builder = builders[*part.slot];
        if (part.body == CabinetPart::Body::run) {
            add_run(draft, part, builder);
            continue;
        }
        add_module(part, builder);
        draft.footprints[*part.slot].push_back(
            rotated_rectangle(in_plan(part.in_item.origin), in_plan(part.in_item.axes[0]),
                              glm::max(in_plan(part.size) / 2.0 - tolerances::footprint_inset, 0.0)));
    }
    for (const auto& [slot, builder] : builders) draft.scene.items[slot].mesh = builder.finish();
}

}  // namespace plumb::pascal
