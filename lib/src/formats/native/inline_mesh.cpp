#include "formats/native/inline_mesh.hpp"

#include <fmt/format.h>

#include "formats/face_list.hpp"

namespace plumb {
namespace {

void add_inline_face(JsonValue face, FaceList& list) {
    const std::uint32_t number = list.size();
    if (!face.is_array() || face.size() < 3)
        throw Error(fmt::format("face {} needs 3 corners or more", number));
    for (const JsonValue corner : face) {
        const double index = corner.is_number() ? corner.number() : -1;
        if (index < 0 || index >= static_cast<double>(list.vertices.size()) ||
            index != static_cast<std::uint32_t>(index)) {
            throw Error(fmt::format("face {} names vertex {}, but there are {}, counted from 0", number,
                                    corner.describe(), list.vertices.size()));
        }
        list.corners.push_back(static_cast<std::uint32_t>(index));
    }
    list.end_face();
}

Mesh read_inline_mesh(Fields& fields) {
    FaceList list;
    fields.require("vertices", list.vertices);
    const JsonValue faces = fields.take_list("faces");
    const auto numbers = fields.optional<FaceNumbers>("faceNumbers");
    if (faces.size() == 0) fields.report("there are no \"faces\"");
    if (numbers && numbers->size() != faces.size())
        fields.report("\"faceNumbers\" needs one number for each face");
    fields.finish();

    for (const JsonValue face : faces) add_inline_face(face, list);
    Mesh mesh = whole_mesh(list);
    if (numbers && mesh.faces.empty()) {
        mesh.faces = *numbers;
    } else if (numbers) {
        for (std::uint32_t& face : mesh.faces) face = (*numbers)[face];
    }
    return mesh;
}

}  // namespace

void read_value(JsonValue value, Mesh& out) {
    if (!value.is_object())
        throw_expected("the path of an OBJ, glTF or GLB file, or vertices and faces", value);
    Fields fields(value);
    try {
        out = read_inline_mesh(fields);
    } catch (const Error& error) {
        throw BadValue(value, "cannot be used: " + error.cause());
    }
}

void write_inline_mesh(JsonWriter& json, const Mesh& mesh) {
    json.begin_object(JsonWriter::Layout::compact).key("vertices").begin_array();
    for (const Vec3& vertex : mesh.geometry.vertices) json.exact(vertex);
    json.end_array().key("faces").begin_array();
    for (const auto& [a, b, c] : mesh.geometry.triangles)
        json.begin_array().count(a).count(b).count(c).end_array();
    json.end_array();
    if (!mesh.faces.empty()) {
        json.key("faceNumbers").begin_array();
        for (const std::uint32_t face : mesh.faces) json.count(face);
        json.end_array();
    }
    json.end_object();
}

}  // namespace plumb
