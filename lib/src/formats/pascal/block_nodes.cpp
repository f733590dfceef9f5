#include <fmt/format.h>

#include "base/limits.hpp"
#include "formats/pascal/mesh_builder.hpp"
#include "formats/pascal/nodes.hpp"
#include "geometry/tolerances.hpp"

namespace plumb::pascal {
namespace {

/// The frame of a block's face, for what is mounted on it: Z is the face's normal, and X is level where it
/// can be.
std::optional<Frame> face_frame(const FaceList& faces, std::uint32_t face) {
    const std::span<const std::uint32_t> corners = faces.corners_of(face);
    Vec3 middle{0};
    Vec3 normal{0};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        middle += faces.vertices[corners[i]] / static_cast<double>(corners.size());
        normal += glm::cross(faces.vertices[corners[i]], faces.vertices[corners[(i + 1) % corners.size()]]);
    }
    if (!(glm::length(normal) > tolerances::rounding)) return std::nullopt;
    normal = glm::normalize(normal);
    const Vec3 level(normal.z, 0, -normal.x);
    const Vec3 x = glm::length(level) > tolerances::rounding ? glm::normalize(level) : Vec3(1, 0, 0);
    return Frame{middle, {x, glm::cross(normal, x), normal}};
}

/// Fills `faces`, and returns each face's frame by its id.
std::unordered_map<std::string, Frame> read_topology(const NodeInput& input, JsonValue topology,
                                                     FaceList& faces) {
    std::unordered_map<std::string_view, std::uint32_t> vertices;
    for (const JsonValue vertex : topology["vertices"]) {
        Fields fields(vertex);
        vertices.emplace(fields.required<std::string_view>("id"),
                         static_cast<std::uint32_t>(faces.vertices.size()));
        faces.vertices.push_back(fields.required<Vec3>("position"));
        if (largest(glm::abs(faces.vertices.back())) > limits::coordinate)
            fields.report("a vertex is past the limit of 1e9 m");
        input.adopt_problem(fields, "topology");
    }
    std::unordered_map<std::string, Frame> frames;
    for (const JsonValue face : topology["faces"]) {
        const JsonValue corners = face["vertexIds"];
        if (corners.size() < 3)
            input.fields.report("a face of \"topology\" has fewer than three corners", face);
        for (const JsonValue corner : corners) {
            const auto vertex = vertices.find(corner.text());
            if (vertex == vertices.end())
                input.fields.report(
                    fmt::format("a face of \"topology\" has the corner {}, which is not a vertex",
                                corner.describe()),
                    face);
            if (!input.fields.problem()) faces.corners.push_back(vertex->second);
        }
        if (input.fields.problem()) return {};
        faces.end_face();
        if (const std::optional<Frame> frame = face_frame(faces, faces.size() - 1))
            frames.emplace(face["id"].text(), *frame);
    }
    if (faces.size() == 0) input.fields.report("\"topology\" has no faces", topology);
    return frames;
}

}  // namespace

Stored read_block(const NodeInput& input) {
    Item block = posed_item(input, Kind::block);
    std::unordered_map<std::string, Frame> frames;
    if (const JsonValue topology = input.fields.take("topology")) {
        FaceList faces;
        frames = read_topology(input, topology, faces);
        if (!input.fields.problem()) block.mesh = std::make_shared<const Mesh>(whole_mesh(faces));
    } else {
        block.dimensions = {2, 2.4, 2};
    }
    block.is_static = true;
    const Stored stored = input.store(NodeType::item, input.draft.scene.items, std::move(block));
    if (stored.type == NodeType::item) input.draft.block_faces.emplace(stored.slot, std::move(frames));
    return stored;
}

}  // namespace plumb::pascal
