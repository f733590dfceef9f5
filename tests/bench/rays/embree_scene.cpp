#include "embree_scene.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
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

/// From a triangle to a point, by its regions, as in Ericson's "Real-Time Collision Detection".
glm::vec3 offset_from(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& point) {
    const glm::vec3 first = b - a;
    const glm::vec3 second = c - a;
    const auto along_both = [&](const glm::vec3& corner) {
        return glm::vec2(glm::dot(first, point - corner), glm::dot(second, point - corner));
    };
    const glm::vec2 p = along_both(a);
    if (p.x <= 0 && p.y <= 0) return point - a;
    const glm::vec2 q = along_both(b);
    if (q.x >= 0 && q.y <= q.x) return point - b;
    const glm::vec2 r = along_both(c);
    if (r.y >= 0 && r.x <= r.y) return point - c;
    const glm::vec3 weights(q.x * r.y - r.x * q.y, r.x * p.y - p.x * r.y, p.x * q.y - q.x * p.y);
    if (weights.z <= 0 && p.x >= 0 && q.x <= 0) return point - a - first * (p.x / (p.x - q.x));
    if (weights.y <= 0 && p.y >= 0 && r.y <= 0) return point - a - second * (p.y / (p.y - r.y));
    if (weights.x <= 0 && q.y >= q.x && r.x >= r.y)
        return point - b - (c - b) * ((q.y - q.x) / (q.y - q.x + r.x - r.y));
    return point - a - (first * weights.y + second * weights.z) / (weights.x + weights.y + weights.z);
}

struct NearestTriangle {
    const glm::vec3* vertices;
    const std::array<std::uint32_t, 3>* triangles;
    std::optional<TriangleHit> found;
};

bool offer_triangle(RTCPointQueryFunctionArguments* arguments) {
    auto& search = *static_cast<NearestTriangle*>(arguments->userPtr);
    RTCPointQuery& query = *arguments->query;
    const auto [a, b, c] = search.triangles[arguments->primID];
    const float distance = glm::length(
        offset_from(search.vertices[a], search.vertices[b], search.vertices[c], {query.x, query.y, query.z}));
    if (!(distance < query.radius)) return false;
    query.radius = distance;
    search.found = TriangleHit{distance, arguments->primID};
    return true;
}

}  // namespace

EmbreeScene::EmbreeScene(const TriangleMesh& mesh)
    : device_(rtcNewDevice("threads=1"), rtcReleaseDevice),
      scene_(rtcNewScene(device_.get()), rtcReleaseScene) {
    if (!scene_) throw std::runtime_error("Embree did not start");
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
    RTCGeometry geometry = geometry_ = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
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

void EmbreeScene::nearest_points(std::span<const Ray> rays,
                                 std::span<std::optional<TriangleHit>> hits) const {
    NearestTriangle search{
        static_cast<const glm::vec3*>(rtcGetGeometryBufferData(geometry_, RTC_BUFFER_TYPE_VERTEX, 0)),
        static_cast<const std::array<std::uint32_t, 3>*>(
            rtcGetGeometryBufferData(geometry_, RTC_BUFFER_TYPE_INDEX, 0))};
    for (std::size_t n = 0; n < rays.size(); ++n) {
        const auto [x, y, z] = as_floats(rays[n].origin);
        RTCPointQuery query{x, y, z, 0, std::numeric_limits<float>::infinity()};
        RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        search.found.reset();
        rtcPointQuery(scene_.get(), &query, &context, offer_triangle, &search);
        hits[n] = search.found;
    }
}

}  // namespace plumb::bench
