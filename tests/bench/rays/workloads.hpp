#pragma once

#include <string>

#include "geometry/bounds.hpp"
#include "support/meshes.hpp"

namespace plumb::bench {

struct Workload {
    std::string name;
    std::vector<Ray> rays;
};

/// Rounded to floats, so that both engines are given the very same numbers.
inline Vec3 as_float_values(const Vec3& v) {
    const auto rounded = [](double value) {
        const volatile auto narrow = static_cast<float>(value);
        return double{narrow};
    };
    return {rounded(v.x), rounded(v.y), rounded(v.z)};
}

/// From random points in the mesh's bounds: in random directions, and straight down.
inline std::vector<Workload> workloads_for(const std::string& name, const TriangleMesh& mesh,
                                           std::size_t count) {
    Bounds bounds;
    for (const Vec3& vertex : mesh.vertices) extend(bounds, vertex);
    testing::Random random(1);
    std::vector<Workload> workloads{{name + ", random", {}}, {name + ", down", {}}};
    for (std::size_t n = 0; n < count; ++n) {
        const Vec3 origin = as_float_values(testing::random_point_in(random, bounds));
        workloads[0].rays.push_back({origin, as_float_values(testing::random_direction(random))});
        workloads[1].rays.push_back({origin, {0, -1, 0}});
    }
    return workloads;
}

}  // namespace plumb::bench
