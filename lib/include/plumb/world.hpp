#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <plumb/scene.hpp>
#include <plumb/triangle_index.hpp>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace plumb {

/// The two distances that every judgement rests on.
struct Distances {
    double tolerance = 0.001;  ///< An overlap no deeper is touching.
    double gap = 0.01;         ///< A drop no larger is resting.
    /// A scene's own `gap` takes the place of the default one here, unless this is set.
    bool insist_on_gap = false;
};

/// Which objects a query sees. The ground has no layer and is always seen.
struct Filter {
    std::vector<std::string> layers;  ///< Empty: all.
    std::vector<std::string> exclude_layers;
    std::vector<std::string> ignore_ids;  ///< These and what descends from them. Unknown ids are passed over.
    bool colliders = false;               ///< The static colliders, in place of what is drawn.
};

struct RayHit {
    std::string id;
    double distance = 0;  ///< Metres, as are the ray's limits, whatever the length of its direction.
    Vec3 point{0};
    Vec3 normal{0};                     ///< Unit length, facing the ray.
    std::optional<std::uint32_t> face;  ///< For a mesh: which face of its file, from 0.
};

/// What a ray hit, or the surface nearest to a point, as plain numbers. The default one is a miss.
struct PlainHit {
    std::int32_t object = -1;  ///< Its place in `World::object_ids()`.
    std::int32_t face = -1;    ///< For a mesh: which face of its file, from 0.
    double distance = infinity;
    Vec3 point{0};
    Vec3 normal{0};       ///< For a ray: unit length, and facing it.
    Cell cell{};          ///< For a block: which one of its grid.
    bool inside = false;  ///< For a point: whether it is in that object.
};

struct BoxContents {
    std::vector<std::string> ids;                             ///< Sorted.
    std::map<std::string, std::vector<std::uint32_t>> faces;  ///< For each mesh, sorted, each once.
};

enum class BelowMethod : std::uint8_t { box, ray, sphere, grid };
std::string_view name_of(BelowMethod method);

struct BelowOptions {
    BelowMethod method = BelowMethod::box;
    double max_distance = infinity;
    Filter filter;
    Distances distances;
};

struct Below {
    std::string id;
    bool supported = false;
    std::optional<std::string> below;  ///< An id, "ground", or nothing within reach.
    std::optional<double> gap;
};

struct SlabElevation {
    std::optional<std::string> slab;
    double elevation = 0;  ///< Above the level's plane.
};

/// A level's `elevation` is world Y; every other height counts from its level's plane.
struct Elevations {
    struct LevelRow {
        std::string id;
        double elevation = 0;
        double height = 0;
    };
    struct WallRow {
        std::string id;
        std::string level;
        SlabElevation base;
        double top = 0;
    };
    struct CeilingRow {
        std::string id;
        std::string level;
        double height = 0;
    };
    struct ItemRow {
        std::string id;
        std::string level;
        SlabElevation base;
    };

    std::vector<LevelRow> levels;
    std::vector<WallRow> walls;
    std::vector<CeilingRow> ceilings;
    std::vector<ItemRow> items;  ///< Floor items only.
};

struct PlacementOptions {
    std::vector<std::string> ignore_ids;  ///< These and what descends from them.
    Distances distances;
    std::vector<Allow> allow;  ///< On top of the scene's own.
};

struct Placement {
    bool valid = false;
    std::vector<std::string> conflict_ids;  ///< Sorted.
    std::string reason;                     ///< Why it is not valid.
    double elevation = 0;                   ///< On a floor: that of the slab which lifts it.
    double adjusted_y = 0;                  ///< On a wall: the height at which it was judged.
    bool was_adjusted = false;
};

/// What can be edited. It will always be these four.
using AnyObject = std::variant<Item, Wall, Slab, Ceiling>;

struct WorldState;
class ShapeCache;

/// A scene placed in space, for queries, placement and edits.
///
/// Any number of threads may call the `const` members at once. An edit needs the world to itself.
/// A call that cannot be served throws `Error` and changes nothing. After any edits, every answer is that of
/// `World(world.scene())`. A block is named "ID[i,j,k]".
class World {
public:
    /// Objects with an error are left out and listed in `flaws()`. `index` is what rays use on meshes.
    explicit World(Scene scene, const IndexOptions& index = {});
    /// For the library's own use: worlds that are given one cache index each mesh once between them.
    World(Scene scene, const IndexOptions& index, ShapeCache* shapes);
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// What is wrong with the scene as written, whether the reader or the world found it.
    [[nodiscard]] std::vector<Flaw> flaws() const;
    /// A copy of the scene as it stands now.
    [[nodiscard]] Scene scene() const;
    /// The index of the level called `id`. An empty `id` stands for the only level.
    [[nodiscard]] std::uint32_t level_index(std::string_view id = {}) const;
    /// A copy of the item, wall, slab or ceiling called `id`.
    [[nodiscard]] std::optional<AnyObject> find(std::string_view id) const;
    /// The object's name, or its id if it has none.
    [[nodiscard]] std::string name(std::string_view id) const;

    /// Builds now the mesh indexes that the first rays would otherwise wait for.
    void prepare_rays() const;
    /// The nearest hit; at equal distance the lower id wins.
    [[nodiscard]] std::optional<RayHit> raycast(const Ray& ray, const Filter& filter = {}) const;
    /// The nearest hit of each ray, in order, on all threads.
    [[nodiscard]] std::vector<std::optional<RayHit>> raycast(std::span<const Ray> rays,
                                                             const Filter& filter = {}) const;
    /// Every crossing of a surface once, nearest first.
    [[nodiscard]] std::vector<RayHit> raycast_all(const Ray& ray, const Filter& filter = {}) const;

    /// The objects that have a solid, sorted. Of `filter`, only `colliders` counts. A grid of blocks is one
    /// object.
    [[nodiscard]] std::vector<std::string> object_ids(const Filter& filter = {}) const;
    /// These three answer each ray or point in order, on all threads, into a span of the same length.
    void raycast_into(std::span<const Ray> rays, std::span<PlainHit> hits, const Filter& filter = {}) const;
    /// Only whether each ray hits anything.
    void raycast_any_into(std::span<const Ray> rays, std::span<bool> hits, const Filter& filter = {}) const;
    /// The nearest surface within `max_distance`. At equal distance an object that the point is in wins, and
    /// then the lower id.
    void nearest_into(std::span<const Vec3> points, std::span<PlainHit> hits, const Filter& filter = {},
                      double max_distance = infinity) const;

    /// The solids that meet `box`, touching included, and with `faces` the faces of meshes that do.
    [[nodiscard]] BoxContents overlap(const Bounds& box, const Filter& filter = {}, bool faces = false) const;

    /// The first thing met going straight down. A repeat is served from a cache.
    [[nodiscard]] Below below(std::string_view id, const BelowOptions& options = {}) const;
    /// `below` for every item that is not attached and then every block, worked out on all threads.
    /// `each` is called in order, on the calling thread. The `grid` method takes only the blocks.
    void below_all(const BelowOptions& options, const std::function<void(const Below&)>& each) const;

    [[nodiscard]] Elevations elevations() const;
    /// The slab under a point of the plan. A slab's edges and its holes' edges belong to it.
    [[nodiscard]] SlabElevation slab_under(std::uint32_t level, Vec2 point) const;
    /// The slab that would lift `item` as a floor item of its level.
    [[nodiscard]] SlabElevation slab_under(const Item& item) const;
    /// The slab that would carry `wall` on its level.
    [[nodiscard]] SlabElevation slab_under(const Wall& wall) const;

    /// Whether `item` would fit its host and meet nothing: on the floor of its level, or on the wall or
    /// ceiling that is its `parent`. Its id is not looked at.
    [[nodiscard]] Placement can_place(const Item& item, const PlacementOptions& options = {}) const;

    /// Adds an object, whose id must be new.
    void create(AnyObject object);
    /// Replaces the object of the same id and type. What it carries moves with it.
    void update(AnyObject object);
    /// Removes an object, an opening or a grid of blocks. Returns what hung on it or descended from it,
    /// sorted.
    std::vector<std::string> remove(std::string_view id);
    /// The wall that has the opening called `id`, through which the opening is edited.
    [[nodiscard]] std::optional<Wall> wall_of_opening(std::string_view id) const;
    void set_block(std::string_view blocks, const Cell& cell, bool present);

    /// For the library's own use: `WorldState` is not part of the interface.
    [[nodiscard]] const WorldState& state() const { return *state_; }

private:
    std::unique_ptr<WorldState> state_;
};

}  // namespace plumb
