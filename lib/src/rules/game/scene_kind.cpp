#include "rules/game/scene_kind.hpp"

#include "rules/analyses/node_tree.hpp"
#include "rules/game/sizes.hpp"
#include "rules/game/thresholds.hpp"

namespace plumb {
namespace {

struct ScenePiece {
    Bounds bounds;
    Vec3 size;  ///< Along its own axes, with the upright one as Y.
    Vec3 origin;
    bool is_generated = false;
    const Mesh* mesh = nullptr;
};

LargeVector<ScenePiece> pieces_of_scene(const WorldState& world, Purpose purpose) {
    std::vector<BodyId> bodies;
    for (BodyId body = 0; body < body_count(world); ++body) {
        if (has_solid(world, body, purpose) && node_of(world, body) != nullptr) bodies.push_back(body);
    }
    LargeVector<ScenePiece> pieces(bodies.size());
    parallel_for(bodies.size(), 2048, [&](std::size_t begin, std::size_t end) {
        for (std::size_t at = begin; at < end; ++at) {
            const Solid solid = solid_of(world, {bodies[at]});
            pieces[at] = {solid.bounds, upright_size(solid), solid.frame.origin,
                          node_of(world, bodies[at])->is_generated, item_of(world, bodies[at]).mesh.get()};
        }
    });
    return pieces;
}

double width_of(const ScenePiece& piece) {
    return std::min(piece.size.x, piece.size.z);
}

/// Whether many pieces have one origin, and all of those are there.
bool lie_at_one_place(std::span<const ScenePiece> pieces) {
    using Bottom = std::pair<std::pair<double, double>, double>;  // The place, and the height.
    std::vector<Bottom> bottoms;
    bottoms.reserve(pieces.size());
    for (const ScenePiece& piece : pieces) {
        const Vec2 place = in_plan(piece.origin);
        // No kit has a piece as wide as a level's ground.
        if (width_of(piece) > game::largest_thing) continue;
        if (meet(grown(in_plan(piece.bounds), 1), Rect{place, place}))
            bottoms.emplace_back(std::pair(std::round(place.x * 50 + 0.13), std::round(place.y * 50 + 0.13)),
                                 piece.bounds.min.y);
    }
    std::sort(bottoms.begin(), bottoms.end());
    std::span<const Bottom> most;
    for (std::size_t first = 0, end = 0; first < bottoms.size(); first = end) {
        while (end < bottoms.size() && bottoms[end].first == bottoms[first].first) ++end;
        if (end - first > most.size()) most = std::span(bottoms).subspan(first, end - first);
    }
    if (most.size() < 3 || (most.size() >= 10 ? 4 : 2) * most.size() <= pieces.size()) return false;
    // Storeys that are stacked are not.
    return most[most.size() * 3 / 4].second - most[most.size() / 4].second < game::largest_prop;
}

/// Whether there is one of everything, side by side, as in a kit that is laid out to be picked from.
bool are_laid_out(std::span<const ScenePiece> pieces) {
    constexpr std::size_t fewest = 8;
    std::set<const Mesh*> meshes;
    std::vector<Rect> floors;
    for (const ScenePiece& piece : pieces) {
        meshes.insert(piece.mesh);
        if (width_of(piece) >= game::largest_prop) floors.push_back(in_plan(piece.bounds));
    }
    if (meshes.size() < fewest || 10 * meshes.size() < 9 * pieces.size()) return false;
    const auto over_a_floor = std::count_if(pieces.begin(), pieces.end(), [&](const ScenePiece& piece) {
        const Vec2 middle = in_plan(middle_of(piece.bounds));
        return std::any_of(floors.begin(), floors.end(), [&](const Rect& floor) {
            return meet(floor, Rect{middle, middle}) &&
                   floor.max.x - floor.min.x > 1.5 * size_of(piece.bounds).x;
        });
    });
    return 4 * over_a_floor < std::ssize(pieces);
}

/// Tiles that were laid in a grid count together.
Bounds floor_among(std::span<const ScenePiece> pieces) {
    Bounds floor;
    Bounds laid;
    for (const ScenePiece& piece : pieces) {
        if (piece.is_generated) laid = merged(laid, piece.bounds);
        if (width_of(piece) >= game::largest_prop && piece.size.y <= 2 * width_of(piece))
            floor = merged(floor, piece.bounds);
    }
    return !is_empty(laid) && std::min(size_of(laid).x, size_of(laid).z) >= game::largest_prop
               ? merged(floor, laid)
               : floor;
}

/// Of a scene that has one wide, flat thing with much smaller ones over it, none of which is the size of a
/// prop.
std::optional<double> scale_to_try(std::span<const ScenePiece> pieces) {
    constexpr std::size_t fewest = 4;
    if (pieces.size() < fewest) return std::nullopt;
    std::vector<double> lengths;
    lengths.reserve(pieces.size());
    for (const ScenePiece& piece : pieces) lengths.push_back(largest(piece.size));
    std::sort(lengths.begin(), lengths.end());
    const double usual = lengths[lengths.size() / 2];
    const ScenePiece& floor =
        *std::max_element(pieces.begin(), pieces.end(),
                          [](const ScenePiece& a, const ScenePiece& b) { return width_of(a) < width_of(b); });
    if (width_of(floor) < 8 * usual || floor.size.y > width_of(floor) / 3) return std::nullopt;
    if (lengths.back() < 2 && usual < 0.04) return usual < 0.003 ? 1000 : 100;
    // A landscape may well have nothing small in it.
    if (lengths.front() > game::largest_thing && usual > 30) return usual > 400 ? 0.001 : 0.01;
    return std::nullopt;
}

SceneKind kind_shown(const Scene& scene, std::span<const ScenePiece> drawn,
                     std::span<const ScenePiece> solid) {
    const Node& root = scene.nodes.front();
    if ((is_a_body(root.kind) && root.kind != NodeKind::static_body) || root.kind == NodeKind::camera ||
        root.kind == NodeKind::spawn)
        return SceneKind::part;
    const Bounds floor = merged(floor_among(drawn), floor_among(solid));
    Bounds all;
    for (const ScenePiece& piece : drawn) all = merged(all, piece.bounds);
    const bool is_large = !is_empty(all) && largest(size_of(all)) > game::largest_thing;
    const bool has_unknown_ground =
        std::any_of(scene.unchecked.begin(), scene.unchecked.end(),
                    [](const Unchecked& object) { return object.is_extent_guessed; });
    // A portal or a checkpoint has a marker too.
    const bool has_a_player = std::any_of(scene.nodes.begin(), scene.nodes.end(), [&](const Node& node) {
        return node.is_player ||
               (node.kind == NodeKind::spawn &&
                (has_unknown_ground || (!is_empty(floor) && (is_large || scene.use != SceneUse::instanced))));
    });
    // A player's own scene has one too, and nothing to stand on.
    if (has_a_player && (!is_empty(floor) || is_large || !solid.empty() ||
                         (has_unknown_ground && scene.use != SceneUse::instanced)))
        return SceneKind::level;
    if (drawn.size() < 2 || lie_at_one_place(drawn) || (!has_unknown_ground && are_laid_out(drawn)))
        return SceneKind::part;
    // What is instanced is judged where it stands, unless it is a place of its own.
    if (scene.use == SceneUse::instanced)
        return is_large && !is_empty(floor) ? SceneKind::level : SceneKind::part;
    if (is_empty(floor))
        return is_large && (has_unknown_ground || !solid.empty() || drawn.size() > 3) ? SceneKind::level
                                                                                      : SceneKind::part;
    return SceneKind::level;
}

}  // namespace

SceneKindOf::SceneKindOf(CheckContext& context) {
    const Scene& scene = authored(context.world);
    const LargeVector<ScenePiece> drawn = pieces_of_scene(context.world, Purpose::drawn);
    if (scene.use != SceneUse::instanced) likely_scale = scale_to_try(drawn);
    if (scene.use != SceneUse::level && !scene.nodes.empty() && !likely_scale)
        kind = kind_shown(scene, drawn, pieces_of_scene(context.world, Purpose::collider));
    kind = context.settings.scene_kind.value_or(kind);
}

}  // namespace plumb
