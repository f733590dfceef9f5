// Measures checking a Pascal Editor export with its items' models, against only decoding those models.
// The exit status tells whether the answers were right; a missed target is only printed.

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "bench/process.hpp"
#include "formats/gltf/model.hpp"
#include "support/files.hpp"
#include "support/gltf_files.hpp"
#include "support/meshes.hpp"

namespace plumb::bench {
namespace {

constexpr int model_count = 70;
constexpr int item_count = 700;
constexpr int items_a_fault = 35;

/// A round seat on four ball feet, 0.8 m across, in Draco as the editor's models are.
std::string seat_model(std::size_t triangles) {
    TriangleMesh seat;
    testing::add_blob(seat, triangles / 2, {0, 0.55, 0}, 0.3);
    for (const double x : {-0.25, 0.25}) {
        for (const double z : {-0.25, 0.25}) testing::add_blob(seat, triangles / 8, {x, 0.15, z}, 0.12);
    }
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(seat.triangles.size()));
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    std::uint32_t face = 0;
    for (const auto& [a, b, c] : seat.triangles) {
        const std::array<glm::vec<3, float>, 3> corners{seat.vertices[a], seat.vertices[b], seat.vertices[c]};
        builder.SetAttributeValuesForFace(id, draco::FaceIndex(face++), corners.data(), &corners[1],
                                          &corners[2]);
    }
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer packed;
    if (!encoder.EncodeMeshToBuffer(*mesh, &packed).ok()) throw Error("a model could not be encoded");
    testing::GltfDraft draft;
    draft.add_view({packed.data(), packed.size()});
    draft.add_accessor(5126, "VEC3", mesh->num_points(), "");
    draft.add_accessor(5125, "SCALAR", std::size_t{3} * mesh->num_faces(), "");
    draft.add_mesh(
        0,
        R"(, "indices": 1, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}})");
    draft.nodes.emplace_back(R"({"mesh": 0})");
    return draft.glb();
}

/// Rows of seats along walls, whose padded boxes overlap their neighbours'. A few are pushed into the wall.
std::string furnished_export() {
    constexpr int in_a_row = 28;
    std::string text = R"({"nodes": {"L": {"id": "L", "type": "level", "height": 2.5},
"s": {"type": "slab", "parentId": "L", "polygon": [[-1, -1], [30, -1], [30, 80], [-1, 80]]})";
    for (int n = 0; n < item_count; ++n) {
        const int row = n / in_a_row;
        if (n % in_a_row == 0)
            text += fmt::format(
                R"(, "w{0}": {{"type": "wall", "parentId": "L", "start": [-1, {0}], "end": [29, {0}]}})",
                row * 3);
        text += fmt::format(
            R"(,
"i{}": {{"type": "item", "parentId": "L", "position": [{}, 0, {}], "rotation": [0, {}, 0], "asset": {{"src": "/items/m{}/model.glb"}}}})",
            n, n % in_a_row * 0.95, row * 3 + (n % items_a_fault == 0 ? 0.2 : 0.55), n % 4 * 1.5708,
            n % model_count);
    }
    return text + "}}";
}

bool measure_export() {
    testing::ScratchFolder folder;
    const auto model_name = [](int n) { return fmt::format("items/m{}/model.glb", n); };
    run_in_child([&] {
        for (int n = 0; n < model_count; ++n) folder.write(model_name(n), seat_model(1000 + 100 * n));
    });
    folder.write("plumb.json", R"({"assets": "items"})");
    const std::string scene = folder.write("plan.json", furnished_export());
    const std::string report = folder.path("report.txt");
    const auto decode = [&] {
        for (int n = 0; n < model_count; ++n) {
            ByteInput bytes = ByteInput::open(folder.path(model_name(n)));
            read_gltf_model(bytes);
        }
    };
    const std::vector<double> seconds =
        race(9, {[&] { run_check(scene, report); }, [&] { run_in_child(decode); }});
    print_at_most("700 items with models: against decoding them", seconds[0] / seconds[1], 3,
                  fmt::format("{:.1f} ms against {:.1f} ms", seconds[0] * 1e3, seconds[1] * 1e3));
    return reports_errors(report, item_count / items_a_fault);
}

}  // namespace
}  // namespace plumb::bench

int main() try { return plumb::bench::measure_export() ? 0 : 1; } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
