#include "formats/pascal/roof_segment.hpp"

namespace plumb::pascal {
namespace {

using RoofForm = RoofSegment::Form;

/// The editor's hollows reach this far under a segment.
constexpr double attic_floor = -5;

/// A solid house shape. The editor makes each layer of a roof as one of these less another.
struct House {
    Vec2 half;
    double base;
    double eaves;
    double rise;
    double hip_inset;  ///< For a Dutch roof: from the eaves to the foot of the upper gable.
};

double roof_rise(const RoofSegment& segment) {
    return segment.run() * segment.slope / segment.break_height;
}

/// The segment's own shape with its walls moved `out`, under the same slopes raised by `lift`.
House house_of(const RoofSegment& segment, double out, double lift, double base, double more_inset = 0) {
    const double drop = out * segment.slope;
    const double eaves = std::max(0.01, segment.wall_height - drop + lift);
    return {glm::max(segment.size / 2.0 + out, 0.005), std::min(base, eaves - 0.05), eaves,
            roof_rise(segment) + drop * (segment.form == RoofForm::shed ? 2 : 1), segment.run() + more_inset};
}

/// Adds the two slopes across `axis` of the plan that run from `from` up to `to`, each (distance, height).
void add_slopes(int axis, const Vec2& from, const Vec2& to, ConvexSpace& space) {
    if (from.x <= to.x) return;
    for (const double side : {1.0, -1.0}) {
        Vec2 way{0};
        way[axis] = side;
        space.push_back(
            behind(at_height(way * from.x, from.y), at_height(way * (to.y - from.y), from.x - to.x)));
    }
}

void add_hips(const Vec2& half, double foot, double inset, double top, ConvexSpace& space) {
    for (const int axis : {0, 1}) add_slopes(axis, {half[axis], foot}, {half[axis] - inset, top}, space);
}

ConvexSpace upright_space(const Vec2& half, double low, double high) {
    return {{{0, -1, 0}, -low},   {{0, 1, 0}, high},   {{1, 0, 0}, half.x},
            {{-1, 0, 0}, half.x}, {{0, 0, 1}, half.y}, {{0, 0, -1}, half.y}};
}

std::vector<ConvexSpace> dutch_tiers(const RoofSegment& segment, const House& house) {
    const int along = house.half.x >= house.half.y ? 0 : 1;
    const int across = 1 - along;
    const double waist_height = house.eaves + house.rise * segment.break_height;
    const double peak = house.eaves + house.rise;
    Vec2 waist = house.half - std::min(house.hip_inset, house.half[across] - 0.005);
    waist[along] *= segment.waist_length;
    const double hip_top = waist[along] + std::min(segment.rake, (house.half[along] - waist[along]) * 0.98);

    std::vector<ConvexSpace> tiers{upright_space(house.half, house.base, waist_height),
                                   upright_space(waist, waist_height, peak),
                                   upright_space(house.half, waist_height, peak)};
    add_slopes(across, {house.half[across], house.eaves}, {waist[across], waist_height}, tiers[0]);
    // The hips at the ends run on up to the gable.
    for (const std::size_t tier : {0, 2})
        add_slopes(along, {house.half[along], house.eaves}, {hip_top, waist_height}, tiers[tier]);
    for (const std::size_t tier : {1, 2})
        add_slopes(across, {waist[across], waist_height}, {0, peak}, tiers[tier]);
    return tiers;
}

/// The house as convex spaces, which may overlap.
std::vector<ConvexSpace> tiers_of(const RoofSegment& segment, const House& house) {
    const Vec2& half = house.half;
    const double peak = house.eaves + house.rise;
    const double narrow = std::min(half.x, half.y);
    std::vector<ConvexSpace> tiers{upright_space(half, house.base, peak)};
    const auto break_at = [&](double height) {
        tiers = {upright_space(half, house.base, height), upright_space(half, height, peak)};
        return height;
    };
    switch (segment.form) {
        case RoofForm::flat:
            break;
        case RoofForm::gable:
            add_slopes(1, {half.y, house.eaves}, {0, peak}, tiers[0]);
            break;
        case RoofForm::hip:
            add_hips(half, house.eaves, narrow, peak, tiers[0]);
            break;
        case RoofForm::shed:
            tiers[0].push_back(behind({0, house.eaves, half.y}, {0, 2 * half.y, house.rise}));
            break;
        case RoofForm::gambrel: {
            const double kink = segment.run();
            const double height = break_at(house.eaves + (half.y - kink) * segment.slope);
            add_slopes(1, {half.y, house.eaves}, {kink, height}, tiers[0]);
            add_slopes(1, {kink, height}, {0, peak}, tiers[1]);
            break;
        }
        case RoofForm::mansard: {
            const double inset = segment.run();
            const double height = break_at(house.eaves + inset * segment.slope);
            add_hips(half, house.eaves, inset, height, tiers[0]);
            add_hips(half - inset, height, narrow - inset, peak, tiers[1]);
            break;
        }
        case RoofForm::dutch:
            return dutch_tiers(segment, house);
    }
    return tiers;
}

/// Adds what of `outer` is within `limits` and not in `inner`.
void add_layer(const RoofSegment& segment, const House& outer, const House& inner, const ConvexSpace& limits,
               std::vector<Polytope>& pieces) {
    std::vector<Polytope> layer;
    for (const ConvexSpace& tier : tiers_of(segment, outer)) {
        layer.emplace_back(at_heights({-outer.half, outer.half}, outer.base, outer.eaves + outer.rise + 1));
        for (const ConvexSpace* space : {&tier, &limits, &segment.trim}) layer.back().clip(*space);
    }
    for (const ConvexSpace& tier : tiers_of(segment, inner)) carve(layer, tier);
    pieces.insert(pieces.end(), layer.begin(), layer.end());
}

void add_shingles(const RoofSegment& segment, double out, double deck_height, std::vector<Polytope>& pieces) {
    const double up = segment.shingle_thickness / std::hypot(1.0, segment.slope);
    const double jut = up * segment.slope;
    const bool is_shed = segment.form == RoofForm::shed;
    const bool has_hips = !is_shed && segment.form != RoofForm::gable && segment.form != RoofForm::gambrel;
    House under = house_of(segment, out, deck_height, attic_floor, segment.shingle_thickness);
    under.eaves = segment.wall_height - out * segment.slope + deck_height;
    under.base = under.eaves - 1;
    const House over{under.half + Vec2(has_hips ? jut : 0, jut), under.eaves, under.eaves + up,
                     under.rise + jut * segment.slope * (is_shed ? 2 : 1), segment.run()};
    // At the eaves they end square to the slope.
    ConvexSpace ends;
    for (const Vec2& way : {Vec2(0, 1), Vec2(0, -1), Vec2(1, 0), Vec2(-1, 0)}) {
        const bool is_eaves = has_hips || (way.x == 0 && (!is_shed || way.y > 0));
        ends.push_back(
            behind(at_height(way * under.half, under.eaves), at_height(way, is_eaves ? -segment.slope : 0)));
    }
    add_layer(segment, over, under, ends, pieces);
}

/// A shed has no walls, but a thin triangle at each end.
void add_end_panels(const RoofSegment& segment, std::vector<Polytope>& pieces) {
    constexpr double half_thickness = 0.001;
    const House house = house_of(segment, segment.wall_thickness / 2, 0, 0);
    for (const std::optional<double>& x : segment.end_panels) {
        if (!x) continue;
        Polytope& panel =
            pieces.emplace_back(Bounds{{*x - half_thickness, house.eaves, -house.half.y},
                                       {*x + half_thickness, house.eaves + house.rise, house.half.y}});
        panel.clip(tiers_of(segment, house).front().back());
        panel.clip(segment.trim);
    }
}

House attic_house(const RoofSegment& segment) {
    return house_of(segment, -segment.wall_thickness / 2, 0, attic_floor);
}

}  // namespace

double RoofSegment::run() const {
    switch (form) {
        case Form::shed:
            return size.y;
        case Form::gable:
            return size.y / 2;
        case Form::gambrel:
            return size.y / 2 * break_width;
        case Form::mansard:
        case Form::dutch:
            return std::min(size.x, size.y) * break_width;
        default:
            return std::min(size.x, size.y) / 2;
    }
}

std::vector<Polytope> roof_pieces(const RoofSegment& segment) {
    const double secant = std::hypot(1.0, segment.slope);
    const double out = segment.wall_thickness / 2 + segment.overhang / secant;
    const double deck_height = segment.deck_thickness * secant;
    std::vector<Polytope> pieces;
    if (segment.form == RoofForm::shed) {
        add_end_panels(segment, pieces);
    } else {
        add_layer(segment, house_of(segment, segment.wall_thickness / 2, 0, 0), attic_house(segment), {},
                  pieces);
    }
    add_layer(segment, house_of(segment, out, deck_height, 0),
              house_of(segment, out, 0, attic_floor, segment.deck_thickness), {}, pieces);
    add_shingles(segment, out, deck_height, pieces);
    return pieces;
}

std::vector<ConvexSpace> roof_attic(const RoofSegment& segment) {
    if (segment.form == RoofForm::shed) return {};
    std::vector<ConvexSpace> tiers = tiers_of(segment, attic_house(segment));
    for (ConvexSpace& tier : tiers) tier.insert(tier.end(), segment.trim.begin(), segment.trim.end());
    return tiers;
}

}  // namespace plumb::pascal
