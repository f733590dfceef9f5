#include "embree_scene.hpp"

#include <algorithm>
#include <stdexcept>

namespace plumb::bench {
namespace {

template <class Element>
Element* new_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t count) {
    return static_cast<Element*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Element), count));
}

std::array<float, 3> as_floats(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

}  // namespace

EmbreeScene::EmbreeScene(const TriangleMesh& mesh)
    : device_(rtcNewDevice("threads=1"), rtcReleaseDevice),
      scene_(rtcNewScene(device_.get()), rtcReleaseScene) {
    if (!scene_) throw std::runtime_error("Embree did not start");
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    std::transform(mesh.vertices.begin(), mesh.vertices.end(),
                   new_buffer<std::array<float, 3>>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
                                                    mesh.vertices.size()),
                   as_floats);
    std::copy(mesh.triangles.begin(), mesh.triangles.end(),
              new_buffer<std::array<std::uint32_t, 3>>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3,
                                                       mesh.triangles.size()));
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
}

void EmbreeScene::build() {
    rtcCommitScene(scene_.get());
    if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) throw std::runtime_error("Embree's build failed");
}

void EmbreeScene::nearest_hits(std::span<const Ray> rays, std::span<std::optional<TriangleHit>> hits) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (std::size_t n = 0; n < rays.size(); ++n) {
        const auto [x, y, z] = as_floats(rays[n].origin);
        const auto [dx, dy, dz] = as_floats(rays[n].direction);
        RTCRayHit query;
        query.ray = {x,  y,  z, static_cast<float>(rays[n].min_distance), dx,
                     dy, dz, 0, static_cast<float>(rays[n].max_distance), ~0U,
                     0,  0};
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene_.get(), &context, &query);
        hits[n] = query.hit.geomID == RTC_INVALID_GEOMETRY_ID
                      ? std::nullopt
                      : std::optional(TriangleHit{query.ray.tfar, query.hit.primID});
    }
}

}  // namespace plumb::bench
