#include "formats/gltf/compression.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include <plumb/runtime.hpp>

#include "base/output.hpp"

namespace plumb {
namespace {

void check_meshopt_layout(const MeshoptData& data) {
    const bool is_vertices = data.mode == "ATTRIBUTES";
    const std::size_t stride = data.stride;
    if (is_vertices ? stride == 0 || stride % 4 != 0 || stride > 256 : stride != 2 && stride != 4)
        throw Error(fmt::format("{} cannot have a \"byteStride\" of {}", data.mode, stride));
    if (data.mode == "TRIANGLES" && data.count % 3 != 0)
        throw Error(fmt::format("TRIANGLES cannot have a \"count\" of {}", data.count));
    // The codecs spend at least 2 bits on 16 bytes of vertices, and a byte on a triangle. The second version
    // of the vertex codec, which the first byte tells, can do 16 times better.
    const bool is_second_version = is_vertices && data.bytes.starts_with('\xa1');
    if (is_second_version && MESHOPTIMIZER_VERSION < 230)
        throw Error(
            "is in meshopt's newer vertex codec, which this build lacks: pack it with "
            "EXT_meshopt_compression");
    const std::size_t most =
        is_vertices ? data.bytes.size() * (is_second_version ? 1024 : 64) / stride : data.bytes.size() * 3;
    if (data.count > most)
        throw Error(fmt::format("its {} bytes cannot hold a \"count\" of {}", data.bytes.size(), data.count));
}

void undo_meshopt_filter(const MeshoptData& data, std::string& bytes) {
    if (data.filter.empty() || data.filter == "NONE") return;
    const bool is_vertices = data.mode == "ATTRIBUTES";
    if (is_vertices && data.filter == "EXPONENTIAL")
        return meshopt_decodeFilterExp(bytes.data(), data.count, data.stride);
    if (is_vertices && data.filter == "QUATERNION" && data.stride == 8)
        return meshopt_decodeFilterQuat(bytes.data(), data.count, data.stride);
    if (is_vertices && data.filter == "OCTAHEDRAL" && data.stride <= 8)
        return meshopt_decodeFilterOct(bytes.data(), data.count, data.stride);
    throw Error(fmt::format("the filter {} does not go with {} of {} bytes", in_quotes(data.filter),
                            data.mode, data.stride));
}

draco::DecoderBuffer draco_buffer(const DracoData& data) {
    draco::DecoderBuffer buffer;
    buffer.Init(data.bytes.data(), data.bytes.size());
    return buffer;
}

/// Draco allocates for the counts at the head of its data before it reads any more.
void check_draco_counts(const DracoData& data) {
    draco::DecoderBuffer buffer = draco_buffer(data);
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok())
        throw Error("its data is not Draco's");
    if (header.version_major != 2 || header.version_minor != 2 ||
        header.encoder_type != draco::TRIANGULAR_MESH)
        throw Error("its data is not a mesh in version 2.2 of Draco's format, as glTF requires");
    buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));

    draco::GeometryMetadata metadata;
    bool is_whole = (header.flags & METADATA_FLAG_MASK) == 0 ||
                    draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
    std::uint32_t faces = 0;
    std::uint32_t vertices = 0;
    if (std::uint8_t traversal = 0; header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
        is_whole = is_whole && buffer.Decode(&traversal) && draco::DecodeVarint(&vertices, &buffer) &&
                   draco::DecodeVarint(&faces, &buffer);
    } else {
        is_whole =
            is_whole && draco::DecodeVarint(&faces, &buffer) && draco::DecodeVarint(&vertices, &buffer);
    }
    if (!is_whole) throw Error("its Draco data is cut short");
    if (faces > data.corners || vertices > data.corners + data.vertices) {
        throw Error(
            fmt::format("its Draco data claims {} triangles on {} vertices, far more than its accessors do",
                        faces, vertices));
    }
}

}  // namespace

std::string decode_meshopt(const MeshoptData& data) {
    check_meshopt_layout(data);
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decode decode = meshopt_decodeVertexBuffer;
    if (data.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (data.mode == "INDICES") decode = meshopt_decodeIndexSequence;
    std::string bytes(data.count * data.stride, '\0');
    const auto* packed = reinterpret_cast<const unsigned char*>(data.bytes.data());
    if (decode(bytes.data(), data.count, data.stride, packed, data.bytes.size()) != 0)
        throw Error("its compressed data is damaged");
    undo_meshopt_filter(data, bytes);
    return bytes;
}

TriangleMesh decode_draco(const DracoData& data) {
    check_draco_counts(data);
    draco::DecoderBuffer buffer = draco_buffer(data);
    draco::Mesh packed;
    if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &packed); !status.ok())
        throw Error("its Draco data is damaged: " + status.error_msg_string());
    const int id = packed.GetAttributeIdByUniqueId(data.position_id);
    if (id < 0 || packed.attribute(id)->num_components() != 3) throw Error("its Draco data has no positions");
    draco::PointAttribute& positions = *packed.attribute(id);
    positions.set_normalized(data.is_normalized);

    TriangleMesh mesh;
    mesh.vertices.resize(packed.num_points());
    for (draco::PointIndex point(0); point < packed.num_points(); ++point) {
        const bool is_mapped =
            positions.is_mapping_identity() || point.value() < positions.indices_map_size();
        if (!is_mapped || positions.mapped_index(point).value() >= positions.size() ||
            !positions.ConvertValue<double, 3>(positions.mapped_index(point),
                                               &mesh.vertices[point.value()][0]))
            throw Error("its Draco data has a vertex with no position");
    }
    mesh.triangles.reserve(packed.num_faces());
    for (draco::FaceIndex face(0); face < packed.num_faces(); ++face) {
        const auto& [a, b, c] = packed.face(face);
        mesh.triangles.push_back({a.value(), b.value(), c.value()});
    }
    return mesh;
}

}  // namespace plumb
