#pragma once

#include <plumb/triangle_index.hpp>

#include "geometry/frame.hpp"
#include "support/scenes.hpp"

namespace plumb::bench {

/// Rolling ground of 131,072 triangles, and then rocks of 528. Each rests within the gap, but for every
/// 100th, which is sunk, and the 50th after it, which floats.
inline Scene terrain_level(std::size_t rocks) {
    const auto across = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(rocks))));
    const double side = 3.0 * static_cast<double>(across);
    TriangleMesh ground = testing::sheet_mesh(Vec3(0), {0, 0, side}, {side, 0, 0}, 256);
    for (Vec3& vertex : ground.vertices) vertex.y = 4 * std::sin(vertex.x / 31) * std::cos(vertex.z / 23);
    const std::unique_ptr<TriangleIndex> index = TriangleIndex::build(std::make_shared<TriangleMesh>(ground));
    Scene scene = testing::scene_of(testing::fixed(testing::model("ground", ground)));
    scene.ground.reset();

    Item rock = testing::model("", testing::blob_mesh(528, Vec3(0), 0.5));
    testing::Random random(1);
    for (std::size_t n = 0; n < rocks; ++n) {
        const Vec2 spot = Vec2(n % across, n / across) * 3.0 + Vec2{random.real(1, 2), random.real(1, 2)};
        const double yaw = random.real(-3, 3);
        double y = -infinity;
        for (const Vec3& vertex : rock.mesh->geometry.vertices) {
            if (vertex.y > -0.3) continue;
            const Vec3 above = at_height(spot + in_plan(rotation_about_y(yaw) * vertex), 10);
            y = std::max(y, 10 - index->nearest_hit({above}).value_or(TriangleHit{}).distance - vertex.y);
        }
        rock.id = fmt::format("rock_{}", n);
        rock.position = at_height(spot, y + (n % 100 == 0 ? -0.2 : n % 100 == 50 ? 0.3 : 0.003));
        rock.rotation = Vec3(0, yaw, 0);
        scene.items.push_back(rock);
    }
    return scene;
}

}  // namespace plumb::bench
