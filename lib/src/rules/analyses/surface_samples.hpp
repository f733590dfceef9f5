#pragma once

#include <mutex>
#include <unordered_map>

#include "rules/context.hpp"

namespace plumb {

/// A point that stands for some of a surface.
struct SurfaceSample {
    Vec3 point{0};
    Vec3 normal{0};  ///< Of length 1, toward the side from which the face is counter-clockwise.
    double area = 0;
    std::uint32_t triangle = 0;
};

/// Points spread evenly over each mesh. They are chosen once, when first asked for, by any thread.
class SurfaceSamples {
public:
    static constexpr std::size_t count = 128;

    explicit SurfaceSamples(const CheckContext& /*context*/) {}

    /// Every `step`th one, placed by `frame`.
    [[nodiscard]] std::vector<SurfaceSample> on(const TriangleMesh& mesh, const Frame& frame,
                                                std::size_t step = 1) const;
    /// The same for a mesh or a box.
    [[nodiscard]] std::vector<SurfaceSample> on(const Solid& solid, std::size_t step = 1) const;
    /// In its own frame.
    [[nodiscard]] const Bounds& bounds_of(const TriangleMesh& mesh) const { return chosen_on(mesh).bounds; }

private:
    struct Chosen {
        std::once_flag once;
        Bounds bounds;
        std::vector<SurfaceSample> samples;
    };
    const Chosen& chosen_on(const TriangleMesh& mesh) const;

    mutable std::mutex mutex_;
    mutable std::unordered_map<const TriangleMesh*, Chosen> chosen_;
};

/// The share of the samples' area for which `test` holds.
template <class Test>
double share_of(std::span<const SurfaceSample> samples, const Test& test) {
    double all = 0;
    double passed = 0;
    for (const SurfaceSample& sample : samples) {
        all += sample.area;
        passed += test(sample) ? sample.area : 0;
    }
    return all > 0 ? passed / all : 0;
}

/// The share that is level or upright, as most of a wall or a crate is, and little of a rock or a plant.
inline double squareness_of(std::span<const SurfaceSample> samples) {
    return share_of(samples, [](const SurfaceSample& sample) {
        return std::abs(sample.normal.y) < 0.15 || std::abs(sample.normal.y) > 0.98;
    });
}

}  // namespace plumb
