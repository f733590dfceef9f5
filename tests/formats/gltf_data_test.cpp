#include <doctest/doctest.h>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/ranges.h>
#include <meshoptimizer.h>

#include <limits>

#include "formats/load.hpp"
#include "support/files.hpp"
#include "support/gltf_files.hpp"
#include "support/saved_forms.hpp"

namespace plumb::testing {
namespace {

const std::vector<float> square_corners{0, 0, 0, 2, 0, 0, 0, 0, 3, 2, 0, 3};
const char* const square_as_text = "(0 0 0, 2 0 0, 0 0 3) (2 0 0, 2 0 3, 0 0 3) ";

GltfDraft one_node() {
    return {{R"({"mesh": 0})"}};
}

/// Each triangle from its least corner on, as compression may turn it, and with `is_sorted` in order.
std::string triangles_of(const std::string& bytes, bool is_sorted = false) {
    const Scene scene = load_scene_from_memory(bytes, "m.glb");
    const TriangleMesh& mesh = scene.items.at(0).mesh->geometry;
    std::vector<std::string> triangles;
    for (const auto& triangle : mesh.triangles) {
        std::vector<Vec3> points{mesh.vertices[triangle[0]], mesh.vertices[triangle[1]],
                                 mesh.vertices[triangle[2]]};
        const auto is_less = [](const Vec3& a, const Vec3& b) {
            return std::pair(a.z, a.x) < std::pair(b.z, b.x);
        };
        std::rotate(points.begin(), std::min_element(points.begin(), points.end(), is_less), points.end());
        std::string text;
        for (const Vec3& p : points)
            text += fmt::format("{}{:g} {:g} {:g}", text.empty() ? "(" : ", ", p.x, p.y, p.z);
        triangles.push_back(text + ") ");
    }
    if (is_sorted) std::sort(triangles.begin(), triangles.end());
    return fmt::format("{}", fmt::join(triangles, ""));
}

std::string refusal_of(const std::string& bytes, const char* name = "m.glb") {
    return error_from([&] { load_scene_from_memory(bytes, name); });
}

GltfDraft indexed_square() {
    GltfDraft draft = one_node();
    draft.add_floats(square_corners);
    draft.add_mesh(0, fmt::format(R"(, "indices": {})", draft.add_indices({0, 1, 2, 1, 3, 2})));
    return draft;
}

std::string with_changed_json(const GltfDraft& draft, const std::string& from, const std::string& to) {
    REQUIRE(draft.json().find(from) != std::string::npos);
    return glb_of(with_all_replaced(draft.json(), from, to), draft.binary);
}

TEST_CASE("lists, strips and fans are wound alike") {
    CHECK(triangles_of(indexed_square().glb()) == square_as_text);
    GltfDraft strip = one_node();
    strip.add_mesh(strip.add_floats(square_corners), R"(, "mode": 5)");
    CHECK(triangles_of(strip.glb()) == square_as_text);
    GltfDraft fan = one_node();
    fan.add_floats(square_corners);
    fan.add_view(bytes_of<std::uint8_t>({2, 0, 1, 3}));
    fan.add_accessor(5121, "SCALAR", 4, R"(, "bufferView": 1)");
    fan.add_mesh(0, R"(, "mode": 6, "indices": 1)");
    CHECK(triangles_of(fan.glb()) == square_as_text);
}

TEST_CASE("a mesh keeps only the vertices that it uses") {
    GltfDraft draft = one_node();
    draft.add_floats({0, 0, 0, std::numeric_limits<float>::quiet_NaN(), 9, 9, 1, 0, 0, 0, 1, 0});
    draft.add_mesh(0, fmt::format(R"(, "indices": {})", draft.add_indices({0, 2, 3})));
    CHECK(load_scene_from_memory(draft.glb()).items[0].mesh->geometry.vertices.size() == 3);
    draft.add_indices({0, 1, 3});
    CHECK_SAYS(refusal_of(with_changed_json(draft, R"("indices": 1)", R"("indices": 2)")),
               "/accessors/0: vertex 1 is not a finite");
}

TEST_CASE("quantised, interleaved, sparse and morphed positions") {
    GltfDraft draft = one_node();
    draft.add_view(bytes_of<std::int16_t>({7, 0, 0, 0, 7, 32767, 0, 0, 7, 0, -32768, 32767}),
                   R"(, "byteStride": 8)");
    draft.add_mesh(
        draft.add_accessor(5122, "VEC3", 3, R"(, "bufferView": 0, "byteOffset": 2, "normalized": true)"));
    CHECK(triangles_of(draft.glb()) == "(0 0 0, 1 0 0, 0 -1 1) ");
    CHECK(triangles_of(with_changed_json(draft, "true", "false")) == "(0 0 0, 32767 0 0, 0 -32768 32767) ");

    draft.add_view(bytes_of<std::uint16_t>({1}));
    draft.add_view(bytes_of<std::int16_t>({0, 32767, 0}));
    const std::string sparse =
        R"("normalized": true, "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 2}})";
    CHECK(triangles_of(with_changed_json(draft, R"("normalized": true)", sparse)) ==
          "(0 0 0, 0 1 0, 0 -1 1) ");
    draft.add_accessor(5122, "VEC3", 3, ", " + sparse);
    draft.meshes = {
        R"({"weights": [0.5], "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}]})"};
    CHECK(triangles_of(draft.glb()) == "(0 0 0, 1 0.5 0, 0 -1 1) ");
    draft.nodes = {R"({"mesh": 0, "weights": [2]})"};
    CHECK(triangles_of(draft.glb()) == "(0 0 0, 1 2 0, 0 -1 1) ");
}

TEST_CASE("a data URI may be of any media type") {
    GltfDraft draft = one_node();
    draft.add_view(bytes_of<std::uint8_t>({0, 0, 0, 1, 0, 0, 0, 0, 1}));
    draft.add_mesh(draft.add_accessor(5121, "VEC3", 3, R"(, "bufferView": 0)"));
    CHECK(triangles_of(draft.json("data:;base64,AAAAAQAAAAAB")) == "(0 0 0, 1 0 0, 0 0 1) ");
    CHECK_SAYS(refusal_of(draft.json("data:;base64,AAAAAQ?AAAAB"), "m.gltf"),
               "m.gltf:6:13: /buffers/0: its data is cut short");
    CHECK_SAYS(refusal_of(draft.json("https://example.invalid/a.bin")), "fetches nothing");
    CHECK_SAYS(refusal_of(draft.json("gone.bin")), "/buffers/0: gone.bin: cannot be read");
    CHECK_SAYS(refusal_of(draft.json()), "/buffers/0: has no bytes");
}

TEST_CASE("meshopt's views are decompressed, whatever their fallback") {
    GltfDraft draft = one_node();
    draft.more_buffers =
        R"(, {"byteLength": 72, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})";
    std::vector<unsigned char> packed(4096);
    const auto add_packed = [&](std::size_t size, const char* layout) {
        draft.views.push_back(fmt::format(
            R"({{"buffer": 1, "byteLength": 48, "extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteOffset": {}, "byteLength": {}, {}}}}}}})",
            draft.binary.size(), size, layout));
        draft.binary += bytes_of(packed).substr(0, size);
    };
    meshopt_encodeVertexVersion(0);
    // With an exponent of 0, the filter's numbers are plain whole ones.
    const std::vector<std::int32_t> whole(square_corners.begin(), square_corners.end());
    add_packed(meshopt_encodeVertexBuffer(packed.data(), packed.size(), whole.data(), 4, 12),
               R"("mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12)");
    const std::vector<unsigned> corners{0, 1, 2, 1, 3, 2};
    add_packed(meshopt_encodeIndexBuffer(packed.data(), packed.size(), corners.data(), 6),
               R"("mode": "TRIANGLES", "count": 6, "byteStride": 2)");
    draft.add_accessor(5126, "VEC3", 4, R"(, "bufferView": 0)");
    draft.add_accessor(5123, "SCALAR", 6, R"(, "bufferView": 1)");
    draft.add_mesh(0, R"(, "indices": 1)");
    CHECK(triangles_of(draft.glb()) == square_as_text);

    CHECK_SAYS(refusal_of(with_changed_json(draft, R"(6, "byteStride": 2)", R"(6, "byteStride": 3)")),
               "/bufferViews/1/extensions/EXT_meshopt_compression: TRIANGLES cannot");
    CHECK_SAYS(refusal_of(with_changed_json(draft, R"(4, "byteStride)", R"(90000000, "byteStride)")),
               "cannot hold");
    CHECK_SAYS(refusal_of(with_changed_json(draft, "EXPONENTIAL", "QUATERNION")), "does not go with");
    draft.binary[0] = 0;
    CHECK_SAYS(refusal_of(draft.glb()), "damaged");
}

TEST_CASE("Draco's primitives are decompressed, in both its encodings") {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const float* p = square_corners.data();
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), p, p + 3, p + 6);
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(1), p + 3, p + 9, p + 6);
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
        draco::Encoder encoder;
        encoder.SetEncodingMethod(method);
        draco::EncoderBuffer packed;
        REQUIRE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());
        GltfDraft draft = one_node();
        draft.add_view({packed.data(), packed.size()});
        draft.add_accessor(5126, "VEC3", 4, "");
        draft.add_accessor(5123, "SCALAR", 6, "");
        draft.add_mesh(
            0,
            R"(, "indices": 1, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION":  0}}})");
        CHECK(triangles_of(draft.glb(), true) == square_as_text);
        CHECK_SAYS(refusal_of(with_changed_json(draft, ":  0", ": 5")),
                   "KHR_draco_mesh_compression: its Draco data has no positions");
        CHECK_SAYS(refusal_of(with_changed_json(draft, R"("count": 4)", R"("count": 2000000000)")),
                   "/accessors/0: has a count of 2000000000, which");
        GltfDraft cut = draft;
        cut.views[0] = R"({"buffer": 0, "byteLength": 20})";
        CHECK_SAYS(refusal_of(cut.glb()), "its Draco data is damaged");
        draft.binary.replace(12, 4, "\xff\xff\xff\x7f");
        CHECK_SAYS(refusal_of(draft.glb()), "far more than its accessors");
    }
}

TEST_CASE("what is wrong with geometry is refused with its pointer") {
    const std::array<const char*, 3> cases[] = {
        {R"("count": 4)", R"("count": 5)",
         "/accessors/0: its 5 elements run to byte 60 of /bufferViews/0, which has 48"},
        {R"("count": 4)", R"("count": 3)", "/accessors/1: index 4 names vertex 3"},
        {R"("count": 4)", R"("count": 3e9)", "/accessors/0/count: 3e9 is more than"},
        {R"("count": 4)", R"("count": -4)", "/accessors/0/count: must be a whole number"},
        {R"("count": 4, "bufferView": 0)", R"("count": 90000000)",
         "/accessors/0: has a count of 90000000 and no"},
        {R"("count": 4, )", "", "/accessors/0: \"count\" is missing"},
        {"VEC3", "VEC2", "/accessors/0: must be of type VEC3"},
        {"5125", "5126", "/accessors/1: holds indices"},
        {R"("byteOffset": 48)", R"("byteOffset": 52)",
         "/bufferViews/1: runs to byte 76 of /buffers/0, which has 72"},
        {R"("byteOffset": 0)", R"("byteStride": 8)", "/accessors/0: has elements of 12 bytes"},
        {R"("byteLength": 72)", R"("byteLength": 80)", "/buffers/0: its data is cut short"},
        {R"("mesh": 0)", R"("mesh": 1)", "/nodes/0/mesh: there is no /meshes/1"},
        {R"("mesh": 0)", R"("mesh": 0, "scale": [1, 1])", "/nodes/0/scale: must be a list of 3"},
        {R"("mesh": 0)", R"("mesh": 0, "translation": [1, null, 1])",
         "/nodes/0/translation/1: must be a number"},
        {R"("mesh": 0)", R"("mesh": 0, "rotation": [0, 0, 0, 0])", "/nodes/0: has a rotation of length 0"},
        {R"("mesh": 0)", R"("mesh": 0, "scale": [1e200, 1, 1])", "/nodes/0: its scale"},
        {R"("mesh": 0)", R"("mesh": 0}, {"children": [2]}, {"children": [1])",
         "/nodes/1: is its own ancestor"},
        {R"("mesh": 0)", R"("mesh": 0}, {"children": [0, 0])", "/nodes/0: is a child of /nodes/1 and again"},
        {R"("mesh": 0)", R"("name": "camera")", "the scene has no objects"},
        {R"("asset")", R"("scenes": [{"nodes": [0, 0]}], "asset")", "/nodes/0: is in the scene twice"},
        {R"("asset")", R"("scene": 0, "asset")", "/scene: there is no /scenes/0"},
        {R"("asset")", R"("extensionsRequired": ["X_packing"], "asset")",
         "/extensionsRequired/0: plumb does not read the extension \"X_packing\""},
        {R"("2.0")", R"("1.0")", "/asset/version: this is glTF \"1.0\""},
        {R"("2.0")", "\"2.0\", \"copyright\": \"\xa9\"",
         "at line 6 of its JSON chunk: the text is not UTF-8"},
        {R"("mesh": 0)", R"("mesh" 0)", "at line 2, column 9 of its JSON chunk"}};
    for (const auto& [from, to, cause] : cases)
        CHECK_SAYS(refusal_of(with_changed_json(indexed_square(), from, to)), std::string("m.glb: ") + cause);
    const std::string whole = indexed_square().glb();
    for (std::size_t size = 4; size < whole.size(); ++size)
        CHECK_SAYS(refusal_of(whole.substr(0, size)), "m.glb: the file is cut short");
}

TEST_CASE("what is wrong with looks is no fault") {
    GltfDraft draft = indexed_square();
    draft.more = R"(, "extensionsRequired": ["KHR_texture_basisu", "KHR_lights_punctual", "X_glitter"],
        "images": [{"uri": "gone.png"}, {"bufferView": 99}], "materials": [7, {"extensions": {"X_glitter": {}}}])";
    CHECK(triangles_of(draft.glb()) == square_as_text);
}

TEST_CASE("a small file cannot ask for more than the limits") {
    GltfDraft crowd = indexed_square();
    crowd.add_floats(std::vector<float>(30'000));
    crowd.nodes.assign(
        1001,
        R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}})");
    CHECK_SAYS(refusal_of(crowd.glb()), "/nodes/1000: takes the scene past the limit of 10 million objects");

    GltfDraft echo;
    echo.add_floats(std::vector<float>(270'000));
    for (int n = 0; n < 2000; ++n) echo.nodes.push_back(fmt::format(R"({{"mesh": {}}})", echo.add_mesh(0)));
    CHECK_SAYS(refusal_of(echo.glb()), "decoded size past the limit of 4 GiB");
}

}  // namespace
}  // namespace plumb::testing
