#include "world/queries/batch.hpp"

#include <plumb/runtime.hpp>

#include "base/parallel.hpp"
#include "world/queries/scene_index.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {
namespace {

void for_each_shape(const WorldState& world, Purpose purpose, FunctionRef<void(const MeshShape&)> prepare) {
    std::vector<const MeshShape*> shapes;
    for (const auto& [mesh, shared] : world.meshes) {
        if (shared.users(purpose) > 0) shapes.push_back(shared.shape.get());
    }
    parallel_for(shapes.size(), 1, [&](std::size_t index, std::size_t /*end*/) { prepare(*shapes[index]); });
}

/// Calls `answer` with each stretch of `count` queries and room for its hits, and then `keep` with each hit.
template <class Answer, class Keep>
void answer_in_stretches(std::size_t count, std::size_t room, const Answer& answer, const Keep& keep) {
    if (count != room) throw Error("there must be room for one answer to each ray or point");
    std::vector<Hit> hits(std::min<std::size_t>(count, std::size_t{8192} * thread_count()));
    for (std::size_t first = 0; first < count; first += hits.size()) {
        hits.resize(std::min(hits.size(), count - first));
        answer(first, std::span(hits));
        for (std::size_t n = 0; n < hits.size(); ++n) keep(first + n, hits[n]);
    }
}

PlainHit as_plain(const Hit& hit, const ObjectRows& rows) {
    if (!hit.is_hit()) return {};
    return {rows.row_of(hit), hit.face, hit.distance, hit.point, hit.normal, hit.ref.cell, hit.inside};
}

}  // namespace

const SceneIndex* QueryBatch::index() {
    if (!index_) index_ = scene_index_for(world_, count_, visible_.purpose());
    return index_->get();
}

void QueryBatch::prepare_rays() {
    const SceneIndex* scene = index();
    for_each_shape(world_, visible_.purpose(), [&](const MeshShape& shape) {
        if (scene == nullptr || !scene->spread_meshes.contains(&shape)) static_cast<void>(shape.ray_index());
    });
}

void QueryBatch::prepare_points(Detail detail) {
    const SceneIndex* scene = index();
    if (scene == nullptr) return;
    for_each_shape(world_, visible_.purpose(), [&](const MeshShape& shape) {
        if (detail == Detail::all || !scene->spread_meshes.contains(&shape)) static_cast<void>(shape.tree());
    });
}

std::shared_ptr<const ObjectRows> object_rows(const WorldState& world, Purpose purpose) {
    BatchCache::Entry<ObjectRows>& cached = world.batch_cache_for(purpose).rows;
    const std::lock_guard lock(cached.making);
    if (cached.is_current) return cached.value;
    std::vector<std::pair<std::string_view, BodyId>> by_id;
    for (BodyId body = 0; body < world.bodies.size(); ++body) {
        if (world.tree_for(purpose).holds(body)) by_id.emplace_back(world.object(body).id, body);
    }
    std::sort(by_id.begin(), by_id.end());
    ObjectRows rows{{}, std::vector<std::int32_t>(world.bodies.size(), -1)};
    for (const auto& [id, body] : by_id) {
        rows.row_of_body[body] = static_cast<std::int32_t>(rows.bodies.size());
        rows.bodies.push_back(body);
    }
    cached.value = std::make_shared<ObjectRows>(std::move(rows));
    cached.is_current = true;
    return cached.value;
}

void World::prepare_rays() const {
    for_each_shape(*state_, Purpose::drawn,
                   [](const MeshShape& shape) { static_cast<void>(shape.ray_index()); });
}

std::vector<std::string> World::object_ids(const Filter& filter) const {
    const std::shared_ptr<const ObjectRows> rows = object_rows(*state_, purpose_of(filter));
    std::vector<std::string> ids;
    ids.reserve(rows->bodies.size());
    for (const BodyId body : rows->bodies) ids.push_back(state_->object(body).id);
    return ids;
}

void World::raycast_into(std::span<const Ray> rays, std::span<PlainHit> hits, const Filter& filter) const {
    QueryBatch batch(*state_, filter, rays.size());
    const std::shared_ptr<const ObjectRows> rows = object_rows(*state_, purpose_of(filter));
    answer_in_stretches(
        rays.size(), hits.size(),
        [&](std::size_t first, std::span<Hit> found) {
            batch.cast(rays.subspan(first, found.size()), Detail::all, found);
        },
        [&](std::size_t n, const Hit& hit) { hits[n] = as_plain(hit, *rows); });
}

void World::raycast_any_into(std::span<const Ray> rays, std::span<bool> hits, const Filter& filter) const {
    QueryBatch batch(*state_, filter, rays.size());
    answer_in_stretches(
        rays.size(), hits.size(),
        [&](std::size_t first, std::span<Hit> found) {
            batch.cast(rays.subspan(first, found.size()), Detail::whether, found);
        },
        [&](std::size_t n, const Hit& hit) { hits[n] = hit.is_hit(); });
}

void World::nearest_into(std::span<const Vec3> points, std::span<PlainHit> hits, const Filter& filter,
                         double max_distance) const {
    QueryBatch batch(*state_, filter, points.size());
    const std::shared_ptr<const ObjectRows> rows = object_rows(*state_, purpose_of(filter));
    answer_in_stretches(
        points.size(), hits.size(),
        [&](std::size_t first, std::span<Hit> found) {
            batch.find_nearest(points.subspan(first, found.size()), max_distance, Detail::all, found);
        },
        [&](std::size_t n, const Hit& hit) { hits[n] = as_plain(hit, *rows); });
}

}  // namespace plumb
