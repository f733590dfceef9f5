#pragma once

#include "world/queries/filter.hpp"

/// Many rays or points at once, with answers that hold no strings.
namespace plumb {

/// What a ray hit, or what is nearest to a point. The default one is a miss.
struct Hit {
    Ref ref;
    std::int32_t face = -1;
    bool inside = false;
    double distance = infinity;
    Vec3 point{std::numeric_limits<double>::quiet_NaN()};
    Vec3 normal{std::numeric_limits<double>::quiet_NaN()};

    [[nodiscard]] bool is_hit() const { return ref.body != no_body; }
};

/// How much of a `Hit` is wanted. The rest may be left unset.
enum class Detail : std::uint8_t {
    whether,  ///< Only `is_hit`.
    where,    ///< All but `normal`, `face` and `inside`.
    all
};

/// Answers on all threads, just as single queries would. It refers to the world and the filter.
class QueryBatch {
public:
    /// `count` is how many rays or points are to be expected, which may make it build the world's index.
    QueryBatch(const WorldState& world, const Filter& filter, std::uint64_t count)
        : world_(world), visible_(world, filter), count_(count) {}

    /// These build now, on all threads, what the calls below would otherwise wait for.
    void prepare_rays();
    void prepare_points(Detail detail);

    /// A ray whose `min_distance` is past its `max_distance` misses. A bad ray or point throws `Error`.
    void cast(std::span<const Ray> rays, Detail detail, std::span<Hit> hits);
    void find_nearest(std::span<const Vec3> points, double max_distance, Detail detail, std::span<Hit> hits);

private:
    const SceneIndex* index();

    const WorldState& world_;
    ObjectFilter visible_;
    std::uint64_t count_;
    std::optional<std::shared_ptr<const SceneIndex>> index_;  ///< Nothing until it has been asked for.
};

/// Every crossing of a surface once, nearest first.
std::vector<Hit> all_hits(const WorldState& world, const Ray& ray, const ObjectFilter& visible);

/// The rows of `plumb objects`.
struct ObjectRows {
    std::vector<BodyId> bodies;
    std::vector<std::int32_t> row_of_body;

    [[nodiscard]] std::int32_t row_of(const Hit& hit) const {
        return hit.is_hit() ? row_of_body[hit.ref.body] : -1;
    }
};

/// Made once after each edit, when first asked for.
std::shared_ptr<const ObjectRows> object_rows(const WorldState& world, Purpose purpose);

}  // namespace plumb
