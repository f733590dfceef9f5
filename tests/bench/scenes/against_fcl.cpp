#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/box.h>
#include <fcl/narrowphase/collision.h>

#include <plumb/check.hpp>
#include <plumb/runtime.hpp>

#include "bench/measure.hpp"
#include "parts.hpp"
#include "scene/pose.hpp"
#include "solids/overlap.hpp"
#include "support/meshes.hpp"
#include "support/town.hpp"
#include "terrain_level.hpp"

namespace plumb::bench {
namespace {

using Pairs = std::vector<std::vector<std::string>>;

fcl::Transform3d fcl_pose(const Frame& frame) {
    fcl::Transform3d pose = fcl::Transform3d::Identity();
    for (int row = 0; row < 3; ++row) {
        pose.translation()[row] = frame.origin[row];
        for (int column = 0; column < 3; ++column) pose.linear()(row, column) = frame.axes[column][row];
    }
    return pose;
}

bool note_if_colliding(fcl::CollisionObjectd* a, fcl::CollisionObjectd* b, void* pairs) {
    fcl::CollisionResultd result;
    if (fcl::collide(a, b, fcl::CollisionRequestd(), result) == 0) return false;
    const auto [first, second] =
        std::minmax(static_cast<Item*>(a->getUserData())->id, static_cast<Item*>(b->getUserData())->id);
    static_cast<Pairs*>(pairs)->push_back({first, second});
    return false;
}

std::shared_ptr<fcl::BVHModel<fcl::OBBRSSd>> fcl_model(const TriangleMesh& mesh) {
    std::vector<fcl::Vector3d> vertices;
    std::vector<fcl::Triangle> triangles;
    for (const Vec3& vertex : mesh.vertices) vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    for (const auto& [a, b, c] : mesh.triangles) triangles.emplace_back(a, b, c);
    auto model = std::make_shared<fcl::BVHModel<fcl::OBBRSSd>>();
    model->beginModel();
    model->addSubModel(vertices, triangles);
    model->endModel();
    return model;
}

/// From the same list of items as plumb gets to the pairs that collide, without the time to free anything.
double fcl_collisions(std::vector<Item>& items, Pairs& pairs) {
    std::vector<std::unique_ptr<fcl::CollisionObjectd>> owned;
    fcl::DynamicAABBTreeCollisionManagerd manager;
    return seconds_for([&] {
        std::vector<fcl::CollisionObjectd*> objects;
        std::map<const Mesh*, std::shared_ptr<fcl::CollisionGeometryd>> models;
        for (Item& item : items) {
            const Vec3 size = item.dimensions.value_or(Vec3(0));
            const Frame middle{item.position + Vec3(0, item.level * 3 + size.y / 2, 0),
                               rotation_matrix(item.rotation)};
            if (item.mesh && !models.contains(item.mesh.get()))
                models[item.mesh.get()] = fcl_model(item.mesh->geometry);
            owned.push_back(std::make_unique<fcl::CollisionObjectd>(
                item.mesh ? models[item.mesh.get()] : std::make_shared<fcl::Boxd>(size.x, size.y, size.z),
                fcl_pose(middle)));
            owned.back()->setUserData(&item);
            objects.push_back(owned.back().get());
        }
        manager.registerObjects(objects);
        manager.setup();
        manager.collide(&pairs, note_if_colliding);
    });
}

double plumb_collisions(Scene scene, Pairs& pairs) {
    CheckSettings settings;
    for (const RuleInfo& info : rules()) {
        if (info.rule != Rule::collision) settings.off.insert(info.rule);
    }
    std::optional<World> world;
    return seconds_for([&] {
        for (Finding& finding : check(world.emplace(std::move(scene)), settings).findings)
            pairs.push_back(std::move(finding.ids));
    });
}

/// Poses for a second copy of a mesh: `beyond` metres farther out than where it would just touch the first.
std::vector<Frame> poses_near_contact(const MeshShape& shape, const Interval& beyond) {
    testing::Random random(2);
    std::vector<Frame> poses(1000);
    for (Frame& pose : poses) {
        const Vec3 direction = testing::random_direction(random);
        pose = {direction * 2.4, euler_rotation(random.point(-3, 3))};
        constexpr double near_enough = 1e-3;
        for (double gap = 0; (gap = distance_between(mesh_solid(shape, {}), mesh_solid(shape, pose),
                                                     infinity)) > near_enough;)
            pose.origin -= direction * gap;
        pose.origin += direction * random.real(beyond.low, beyond.high);
    }
    return poses;
}

bool race_collisions(const std::string& name, Scene scene, std::size_t collisions, double target) {
    set_thread_count(1);
    bool is_right = true;
    double theirs = infinity;
    double ours = infinity;
    for (int round = 0; round < 3; ++round) {
        Pairs their_pairs;
        Pairs our_pairs;
        theirs = std::min(theirs, fcl_collisions(scene.items, their_pairs));
        ours = std::min(ours, plumb_collisions(scene, our_pairs));
        std::sort(their_pairs.begin(), their_pairs.end());
        is_right &= expect(their_pairs == our_pairs && our_pairs.size() == collisions,
                           "the colliding pairs differ from FCL's");
    }
    print_at_least(name + ": speed / FCL", theirs / ours, target,
                   fmt::format("{:.3f} s against {:.3f} s", ours, theirs));
    return is_right;
}

}  // namespace

bool measure_boxes_against_fcl() {
    bool is_right = true;
    for (const std::size_t items : {100'000, 1'000'000}) {
        Scene scene = testing::town_scene(items);
        scene.walls.clear();
        scene.slabs.clear();
        is_right &= race_collisions(fmt::format("{} boxes", items), std::move(scene),
                                    testing::town_collisions(items), 3);
    }
    return is_right;
}

bool measure_terrain_against_fcl() {
    constexpr std::size_t rocks = 100'000;
    return race_collisions("100000 meshes on terrain", terrain_level(rocks), rocks / 100, 1);
}

bool measure_meshes_against_fcl() {
    set_thread_count(1);
    const auto mesh = std::make_shared<const Mesh>(Mesh{testing::blob_mesh(5000, Vec3(0), 1)});
    const MeshShape shape(mesh, {});
    const auto model = fcl_model(mesh->geometry);
    bool is_right = true;
    for (const bool are_hits : {true, false}) {
        const std::vector<Frame> poses =
            poses_near_contact(shape, are_hits ? Interval{-0.5, -0.05} : Interval{0.002, 0.05});
        std::vector<bool> theirs(poses.size());
        std::vector<bool> ours(poses.size());
        const auto run_fcl = [&] {
            for (std::size_t i = 0; i < poses.size(); ++i) {
                fcl::CollisionResultd result;
                theirs[i] = fcl::collide(model.get(), fcl_pose({}), model.get(), fcl_pose(poses[i]),
                                         fcl::CollisionRequestd(), result) > 0;
            }
        };
        const auto run_plumb = [&] {
            for (std::size_t i = 0; i < poses.size(); ++i)
                ours[i] = overlaps(mesh_solid(shape, {}), mesh_solid(shape, poses[i]), Distances().tolerance);
        };
        const std::vector<double> best = race(7, {run_fcl, run_plumb});
        const double microseconds = 1e6 / static_cast<double>(poses.size());
        print_at_least(
            are_hits ? "mesh pairs, hits: speed / FCL" : "mesh pairs, near misses: speed / FCL",
            best[0] / best[1], 1,
            fmt::format("{:.1f} us against {:.1f} us", best[1] * microseconds, best[0] * microseconds));
        // FCL has no tolerance, so the answers are compared without one.
        for (std::size_t i = 0; i < poses.size(); ++i)
            ours[i] = overlaps(mesh_solid(shape, {}), mesh_solid(shape, poses[i]), 0);
        is_right &= expect(ours == theirs, "the pairs of meshes differ from FCL's");
        if (!are_hits) continue;
        const double with_depth = seconds_for([&] {
            for (const Frame& pose : poses)
                overlap_of(mesh_solid(shape, {}), mesh_solid(shape, pose), Distances().tolerance);
        });
        print_figure("mesh pairs, hits with their depth: ms", with_depth * microseconds / 1000,
                     "FCL gives no such depth");
    }
    return is_right;
}

}  // namespace plumb::bench
