#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/pascal/mesh_builder.hpp"
#include "formats/pascal/nodes.hpp"
#include "geometry/centre_line.hpp"
#include "geometry/tolerances.hpp"

/// Columns, fences and blocks.
namespace plumb::pascal {
namespace {

Stored store_structure(const NodeInput& input, Item item) {
    item.is_static = true;
    return input.store(NodeType::item, input.draft.scene.items, std::move(item));
}

/// The editor's spline: cubic Bezier spans, whose handles are stored or else follow the neighbouring points.
Ring spline_through(const Ring& path, JsonValue tangents, Fields& fields) {
    Ring handles;
    auto stored = tangents.begin();
    for (std::size_t i = 0; i < path.size(); ++i) {
        const Vec2& before = path[i == 0 ? 0 : i - 1];
        const Vec2& after = path[std::min(i + 1, path.size() - 1)];
        const double behind = glm::distance(path[i], before);
        const double ahead = glm::distance(path[i], after);
        const double reach = (behind > 0 && ahead > 0 ? std::min(behind, ahead) : behind + ahead) / 3;
        handles.push_back(before == after ? Vec2(0) : glm::normalize(after - before) * reach);
        if (stored == tangents.end()) continue;
        if (*stored) fields.convert(*stored, handles.back());
        ++stored;
    }
    constexpr int steps = 32;
    Ring line{path.front()};
    for (std::size_t i = 1; i < path.size(); ++i) {
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const double s = 1 - t;
            line.push_back(s * s * s * path[i - 1] + 3 * s * s * t * (path[i - 1] + handles[i - 1]) +
                           3 * s * t * t * (path[i] - handles[i]) + t * t * t * path[i]);
        }
    }
    return line;
}

/// A band that follows `line`, from its first point. It is made a stretch at a time, as the line may cross
/// itself.
std::shared_ptr<const Mesh> band_along(const Ring& line, double thickness, double height) {
    Ring left;
    Ring right;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vec2 step = line[std::min(i + 1, line.size() - 1)] - line[i == 0 ? 0 : i - 1];
        if (glm::length(step) <= tolerances::rounding) continue;
        const Vec2 out = front_of(glm::normalize(step)) * (thickness / 2);
        left.push_back(line[i] - line.front() + out);
        right.push_back(line[i] - line.front() - out);
    }
    constexpr std::size_t stretch = 8;
    MeshBuilder builder;
    for (std::size_t first = 0; first + 1 < left.size(); first += stretch) {
        const std::size_t last = std::min(first + stretch, left.size() - 1);
        Ring ring;
        for (std::size_t i = first; i <= last; ++i) ring.push_back(left[i]);
        for (std::size_t i = last + 1; i-- > first;) ring.push_back(right[i]);
        builder.add_prism(ring, {0, height});
    }
    return builder.finish();
}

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

Stored read_column(const NodeInput& input) {
    // A braced frame is mostly air, and is not known well enough to shape.
    const std::string_view style = input.fields.take("supportStyle").text();
    if (!style.empty() && !same_word(style, "vertical")) return read_unknown(input);

    static constexpr std::array<std::string_view, 5> sections{"round", "octagonal", "sixteen-sided", "square",
                                                              "rectangular"};
    static constexpr std::array<int, 3> sides{64, 8, 16};
    const std::size_t section = input.fields.choice("crossSection", sections).value_or(0);
    const double height = input.size("height", 2.5);
    Item column = posed_item(input, Kind::column);
    if (section < sides.size()) {
        std::shared_ptr<const Mesh>& unit = input.draft.unit_columns[section];
        if (!unit) {
            MeshBuilder builder;
            builder.add_prism(regular_ring(1, sides[section]), {0, 1});
            unit = builder.finish();
        }
        const double radius = input.size("radius", 0.22);
        column.mesh = unit;
        column.scale = {radius, height, radius};
    } else {
        const double width = input.size("width", 0.44);
        column.dimensions = {width, height,
                             sections[section] == "square" ? width : input.size("depth", 0.44)};
    }
    return store_structure(input, std::move(column));
}

Stored read_fence(const NodeInput& input) {
    Fields& fields = input.fields;
    const auto start = fields.required<Vec2>("start");
    const auto end = fields.required<Vec2>("end");
    const double height = input.size("height", 1.8);
    const double thickness = input.size("thickness", 0.08);
    const CentreLine arc(start, end, drawn_curve_offset(start, end, fields.get("curveOffset", 0.0)));
    const Ring path = fields.get("path", Ring());
    const Rect extent = merged(rect_of(path), Rect{glm::min(start, end), glm::max(start, end)});
    if (std::max({-extent.min.x, -extent.min.y, extent.max.x, extent.max.y}) > limits::coordinate)
        fields.report("it is past the limit of 1e9 m");
    if (fields.problem()) return {NodeType::flawed};

    const Ring line = path.size() >= 2 ? spline_through(path, fields.take("tangents"), fields)
                                       : arc.polyline(arc.steps(thickness / 2));
    const double lift = fields.get("supportOffset", 0.0);
    Item fence{.position = at_height(line.front(), lift), .kind = Kind::fence};
    fields.read("supportSlabId", fence.support_slab);
    if (line.size() > 2) {
        fence.mesh = band_along(line, thickness, height);
    } else if (arc.length() >= tolerances::wall_joint) {
        fence.position = at_height((start + end) / 2.0, lift);
        fence.rotation = Vec3(0, std::atan2(start.y - end.y, end.x - start.x), 0);
        fence.dimensions = {arc.length(), height, thickness};
    }
    if (fence.mesh || fence.dimensions) return store_structure(input, std::move(fence));
    input.add_flaw(Severity::warning, "has no length");
    return {NodeType::annotation};
}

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
    const Stored stored = store_structure(input, std::move(block));
    if (stored.type == NodeType::item) input.draft.block_faces.emplace(stored.slot, std::move(frames));
    return stored;
}

}  // namespace plumb::pascal
