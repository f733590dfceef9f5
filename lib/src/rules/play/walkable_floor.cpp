#include "rules/play/walkable_floor.hpp"

#include "rules/play/burial.hpp"

namespace plumb {
namespace {

constexpr int steps_in_a_player = 36;
/// Past this many tiles the cells are made larger, which bounds the time that a vast level takes.
constexpr std::size_t most_tiles = 400;
constexpr int over_nothing = -1;

}  // namespace

WalkableFloor::WalkableFloor(CheckContext& context) {
    std::vector<Player> players = context.shared<Players>().all;
    if (players.empty() || !has_static_colliders(context.world)) return;
    // A start that is inside something must not hide the faults that show once it is mended.
    for (Player& player : players) {
        const std::optional<Burial> burial =
            burial_of(context.world, context.shared<NodeTree>(), context.shared<PhysicsBodies>(), player.node,
                      player.feet, player.height, player.mask);
        if (burial && burial->is_inside) player.feet.y += burial->rise.value_or(0);
    }
    player_ = *std::min_element(players.begin(), players.end(), [&](const Player& a, const Player& b) {
        return context.shared<NodeTree>().id_of(a.node) < context.shared<NodeTree>().id_of(b.node);
    });
    const double rise = std::max(player_.height, 2 * player_.radius) / steps_in_a_player;
    tall_ = static_cast<int>(0.9 * player_.height / rise);
    // There is more room to fall than to climb.
    const Vec3 corner = player_.feet - Vec3(0, 0.7 * HeightField::highest * rise, 0);
    // An endless plane is the level's floor only if the player starts on nothing else.
    const WorldState& world = context.world;
    const auto& bodies = context.shared<PhysicsBodies>();
    const bool has_another_floor = !bodies.for_obstacles_near(
        {player_.feet - Vec3(0, limits::coordinate, 0), player_.feet + Vec3(0, player_.height / 2, 0)},
        [&](BodyId collider) { return is_boundless(solid_of(world, {collider})); });
    const auto counts = [&world, &bodies, has_another_floor, mask = player_.mask](BodyId collider) {
        return (bodies.layers_of(collider) & mask) != 0 &&
               !(has_another_floor && is_boundless(solid_of(world, {collider})));
    };
    const auto floods_at = [&](double cell) {
        cell_ = cell;
        field_ = std::make_unique<HeightField>(world, bodies, counts, corner, cell_, rise);
        climb_ = static_cast<int>(
            std::clamp(1.2 * cell_ / rise, steps_in_a_player / 4.0, 4.0 * steps_in_a_player));
        more_reached_.clear();
        falls_.clear();
        places_ = walled_ = 0;
        bounds_ = {};
        return flood(players);
    };
    // A rough walk costs a sixteenth of the finest, and tells which grids would take too many tiles.
    const double rough = 2 * player_.radius;
    const bool fits_roughly = floods_at(rough);
    constexpr double tiles_filled = 0.8;
    const double least_cell =
        rough * std::sqrt(static_cast<double>(places_) / tiles_filled / most_tiles) / HeightField::tile_side;
    double cell = fits_roughly ? rough / 4 : 2 * rough;
    while (cell < std::min(least_cell, rough)) cell *= 2;
    if (cell == rough) return;
    while (!floods_at(cell)) cell *= 2;
}

/// The player stands on the highest span that it can climb in the columns that it covers. It bridges a crack,
/// but slides off a ledge that its middle is not over.
std::optional<int> WalkableFloor::step_onto(const Column& column, int height) {
    std::array<int, 9> floors{};
    int ceiling = 2 * HeightField::highest;
    for (int place = 0; place < 9; ++place) {
        floors[place] = over_nothing;
        if (covers_one_column() && place != 4) continue;
        for (const HeightField::Span& span :
             field_->spans_at(column + Column(place % 3 - 1, place / 3 - 1))) {
            if (span.high > height + (span.is_walkable ? climb_ : climb_ / 2)) {
                ceiling = std::min<int>(ceiling, span.low);
                break;
            }
            floors[place] = span.high;
        }
    }
    const int floor = *std::max_element(floors.begin(), floors.end());
    if (ceiling < std::max(floor, height) + std::max(tall_, 1)) return std::nullopt;
    const bool is_held = floors[4] != over_nothing || std::min(floors[3], floors[5]) != over_nothing ||
                         std::min(floors[1], floors[7]) != over_nothing;
    return is_held ? floor : over_nothing;
}

bool WalkableFloor::is_reached_near(const Column& column, int height) {
    const int first = field_->tile_at(column).reached[HeightField::place_in_tile(column)];
    if (first < 0 || std::abs(first - height) <= climb_) return first >= 0;
    const auto other = more_reached_.lower_bound({HeightField::key_of(column), height - climb_});
    return other != more_reached_.end() && *other <= std::pair(HeightField::key_of(column), height + climb_);
}

bool WalkableFloor::reach(const Place& place) {
    std::int16_t& first = field_->tile_at(place.column).reached[HeightField::place_in_tile(place.column)];
    if (first == place.height ||
        (first >= 0 && !more_reached_.emplace(HeightField::key_of(place.column), place.height).second))
        return false;
    if (first < 0) first = static_cast<std::int16_t>(place.height);
    ++places_;
    extend(bounds_, field_->point_at(place.column, place.height));
    return true;
}

bool WalkableFloor::flood(std::span<const Player> players) {
    std::vector<Place> pending;
    for (const Player& player : players) {
        const Column column = field_->column_at(in_plan(player.feet));
        // It may start a little sunk, or be pushed off a wall.
        for (const double lift : {0.0, 0.3, 0.6}) {
            const double height = (player.feet.y + lift * player.height - field_->origin.y) / field_->rise;
            const std::optional<int> floor = height >= 0 && height < HeightField::highest
                                                 ? step_onto(column, static_cast<int>(height))
                                                 : std::nullopt;
            if (!floor) continue;
            if (*floor != over_nothing && reach({column, *floor})) pending.push_back({column, *floor});
            break;
        }
    }
    std::set<std::pair<std::uint64_t, int>> fallen;
    while (!pending.empty()) {
        const Place from = pending.back();
        pending.pop_back();
        if (field_->tiles_made() > most_tiles + 9 * players.size()) return false;
        for (const Column& way : {Column(1, 0), Column(-1, 0), Column(0, 1), Column(0, -1)}) {
            const Column column = from.column + way;
            if (is_reached_near(column, from.height)) continue;
            const std::optional<int> floor = step_onto(column, from.height);
            walled_ += floor ? 0 : 1;
            if (!floor) continue;
            if (*floor < from.height - climb_ &&
                fallen.emplace(HeightField::key_of(column), from.height / steps_in_a_player).second)
                falls_.push_back({column, field_->point_at(column, from.height), *floor == over_nothing});
            if (*floor != over_nothing && reach({column, *floor})) pending.push_back({column, *floor});
        }
    }
    return true;
}

double WalkableFloor::open_share() const {
    const auto open = static_cast<double>(
        std::count_if(falls_.begin(), falls_.end(), [](const Fall& fall) { return fall.is_endless; }));
    return open == 0 ? 0 : open / (open + static_cast<double>(walled_));
}

std::vector<double> WalkableFloor::heights_at(const Vec2& point) const {
    std::vector<double> heights;
    const Column column = empty() ? Column(0) : field_->column_at(point);
    const HeightField::Tile* const tile = empty() ? nullptr : field_->known_tile_at(column);
    if (tile == nullptr || tile->reached[HeightField::place_in_tile(column)] < 0) return heights;
    heights.push_back(field_->point_at(column, tile->reached[HeightField::place_in_tile(column)]).y);
    const std::uint64_t key = HeightField::key_of(column);
    for (auto other = more_reached_.lower_bound({key, 0});
         other != more_reached_.end() && other->first == key; ++other)
        heights.push_back(field_->point_at(column, other->second).y);
    return heights;
}

}  // namespace plumb
