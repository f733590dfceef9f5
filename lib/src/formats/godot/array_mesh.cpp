#include <fmt/format.h>

#include <cstring>

#include "formats/face_list.hpp"
#include "formats/godot/shapes.hpp"

namespace plumb {
namespace {

/// Bits of a surface's `format`.
enum class SurfaceFlag : std::uint8_t {
    bones = 10,
    two_dimensions = 25,
    no_vertices = 28,  ///< A shader makes them.
    compressed = 29,
    positions_first = 35  ///< Since 4.2. Before, each position is followed by its normal and tangent.
};

template <class Number>
Number number_at(const std::string& bytes, std::size_t offset) {
    Number number{};
    std::memcpy(&number, bytes.data() + offset, sizeof number);
    return number;
}

class GodotSurface {
public:
    explicit GodotSurface(const GodotValue& surface)
        : surface_(surface), fields_(surface.items()), format_(field("format").whole()) {}

    [[nodiscard]] bool has(SurfaceFlag flag) const {
        return ((format_ >> static_cast<unsigned>(flag)) & 1U) != 0;
    }

    void add_to(FaceList& faces, DecodedSize& size) const {
        constexpr std::int64_t list = 3;
        constexpr std::int64_t strip = 4;
        const std::int64_t primitive = field("primitive").whole(list);
        if ((primitive != list && primitive != strip) || has(SurfaceFlag::no_vertices)) return;
        const std::size_t first = faces.vertices.size();
        add_vertices(faces.vertices, size);
        const std::vector<std::uint32_t> corners = corners_among(faces.vertices.size() - first);
        if (!size.admits(corners.size(), 3 * sizeof corners[0])) surface_.fail(DecodedSize::refusal());
        for (std::size_t at = 0; at + 2 < corners.size(); at += primitive == list ? 3 : 1) {
            // Godot's triangles are clockwise, and every other one of a strip is listed the other way.
            const bool is_turned = primitive == list || at % 2 == 0;
            for (const std::size_t corner : {at, at + (is_turned ? 2 : 1), at + (is_turned ? 1 : 2)})
                faces.corners.push_back(static_cast<std::uint32_t>(first + corners[corner]));
            faces.end_face();
        }
    }

    [[nodiscard]] GodotValue field(std::string_view key) const { return GodotValue::entry_in(fields_, key); }

private:
    void add_vertices(std::vector<Vec3>& vertices, DecodedSize& size) const {
        const std::string bytes = field("vertex_data").bytes();
        const auto count = static_cast<std::size_t>(field("vertex_count").whole());
        if (count == 0) return;
        const bool is_flat = has(SurfaceFlag::two_dimensions);
        const bool is_compressed =
            has(SurfaceFlag::compressed) && has(SurfaceFlag::positions_first) && !is_flat;
        const std::size_t width = is_flat || is_compressed ? 8 : 12;
        if (bytes.size() / count < width) {
            surface_.fail(fmt::format(
                "this surface's vertex_data has {} bytes, which cannot hold its vertex_count of {}",
                bytes.size(), field("vertex_count").whole()));
        }
        if (!size.admits(count, sizeof(Vec3))) surface_.fail(DecodedSize::refusal());
        if (is_compressed && !field("aabb")) surface_.fail("this surface is compressed, but has no aabb");
        const std::vector<double> box = is_compressed ? field("aabb").numbers(6) : std::vector<double>();
        const std::size_t stride = has(SurfaceFlag::positions_first) ? width : bytes.size() / count;
        for (std::size_t vertex = 0; vertex < count; ++vertex) {
            Vec3 point{0};
            for (int axis = 0; axis < (is_flat ? 2 : 3); ++axis) {
                const std::size_t at =
                    vertex * stride + static_cast<std::size_t>(axis) * (is_compressed ? 2 : 4);
                point[axis] = is_compressed
                                  ? box[axis] + box[axis + 3] * number_at<std::uint16_t>(bytes, at) / 65535.0
                                  : number_at<float>(bytes, at);
            }
            if (!std::isfinite(point.x + point.y + point.z))
                surface_.fail(fmt::format("vertex {} of this surface is not a finite point", vertex));
            vertices.push_back(point);
        }
    }

    [[nodiscard]] std::vector<std::uint32_t> corners_among(std::size_t vertices) const {
        const auto count = static_cast<std::size_t>(field("index_count").whole());
        const std::string bytes = field("index_data").bytes();
        const std::size_t width = count == 0 ? 0 : bytes.size() / count;
        if (count != 0 && width != 2 && width != 4) {
            surface_.fail(fmt::format(
                "this surface's index_data has {} bytes, which does not fit its index_count of {}",
                bytes.size(), field("index_count").whole()));
        }
        std::vector<std::uint32_t> corners(count == 0 ? vertices : count);
        for (std::size_t at = 0; at < corners.size(); ++at) {
            corners[at] = width == 0   ? static_cast<std::uint32_t>(at)
                          : width == 2 ? number_at<std::uint16_t>(bytes, 2 * at)
                                       : number_at<std::uint32_t>(bytes, 4 * at);
            if (corners[at] >= vertices) {
                surface_.fail(
                    fmt::format("index {} of this surface names vertex {}, and it has {}, counted from 0", at,
                                corners[at], vertices));
            }
        }
        return corners;
    }

    GodotValue surface_;
    std::vector<GodotValue> fields_;
    std::uint64_t format_;
};

}  // namespace

GodotShape array_mesh_shape(const GodotSection& resource,
                            FunctionRef<Material(const GodotValue&)> material_named, DecodedSize& size) {
    if (resource["surfaces/0"]) return {.unchecked = godot_3_kind};
    FaceList faces;
    bool has_bones = false;
    std::vector<Surface> surfaces;
    for (const GodotValue& written : resource["_surfaces"].items()) {
        const GodotSurface surface(written);
        surfaces.push_back({faces.size(), material_named(surface.field("material"))});
        surface.add_to(faces, size);
        has_bones |= surface.has(SurfaceFlag::bones);
    }
    if (faces.size() == 0) return {};
    GodotShape shape = shape_with({.geometry = whole_mesh(faces).geometry, .surfaces = std::move(surfaces)});
    shape.has_bones = has_bones;
    return shape;
}

}  // namespace plumb
