#include "formats/gltf/meshes.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "formats/gltf/extensions.hpp"

namespace plumb {
namespace {

std::size_t triangles_from(std::size_t corners, int mode) {
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

/// The places in a list, strip or fan of one triangle's corners, all wound the same way.
std::array<std::size_t, 3> corners_of_triangle(std::size_t n, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) return {3 * n, 3 * n + 1, 3 * n + 2};
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {n + 1, n + 2, 0};
    return {n, n + 1 + n % 2, n + 2 - n % 2};
}

/// Adds primitives to meshes, each with only the vertices that it uses: many may share one long accessor.
class PrimitiveAssembler {
public:
    explicit PrimitiveAssembler(const GltfFile& file) : file_(file) {}

    void add(const GltfPrimitive& primitive, TriangleMesh& mesh) {
        if (!primitive.draco) return add_plain(primitive, mesh);
        TriangleMesh unpacked;
        try {
            unpacked = decode_draco(*primitive.draco);
        } catch (const Error& error) {
            file_.fail(primitive.positions_pointer, error.cause());
        }
        GltfPrimitive plain = primitive;
        plain.mode = TINYGLTF_MODE_TRIANGLES;
        plain.triangles = unpacked.triangles.size();
        plain.positions = {reinterpret_cast<const char*>(unpacked.vertices.data()), unpacked.vertices.size(),
                           sizeof(Vec3), TINYGLTF_COMPONENT_TYPE_DOUBLE};
        plain.indices = {reinterpret_cast<const char*>(unpacked.triangles.data()), 3 * plain.triangles,
                         sizeof(std::uint32_t), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT};
        add_plain(plain, mesh);
    }

private:
    static constexpr std::uint32_t unplaced = 0xffffffff;

    void add_plain(const GltfPrimitive& primitive, TriangleMesh& mesh) {
        const std::size_t count = primitive.positions.count;
        for (const GltfPrimitive::Morph& morph : primitive.morphs) {
            if (morph.offsets.count < count)
                file_.fail(primitive.pointer, "a morph target lacks some of its vertices");
        }
        if (places_.size() < count) places_.resize(count, unplaced);
        used_.clear();
        used_.reserve(std::min(count, 3 * primitive.triangles));
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        const auto place_of = [&](std::size_t corner) {
            const std::uint32_t vertex =
                primitive.indices ? primitive.indices->index(corner) : static_cast<std::uint32_t>(corner);
            if (vertex >= count) refuse_index(primitive, corner, vertex);
            if (places_[vertex] == unplaced) {
                places_[vertex] = first + static_cast<std::uint32_t>(used_.size());
                used_.push_back(vertex);
            }
            return places_[vertex];
        };
        for (std::size_t triangle = 0; triangle < primitive.triangles; ++triangle) {
            const auto [a, b, c] = corners_of_triangle(triangle, primitive.mode);
            mesh.triangles.push_back({place_of(a), place_of(b), place_of(c)});
        }
        if (first == 0) mesh.vertices.reserve(used_.size());
        for (const std::uint32_t vertex : used_) {
            mesh.vertices.push_back(position_of(primitive, vertex));
            places_[vertex] = unplaced;
        }
    }

    [[nodiscard]] Vec3 position_of(const GltfPrimitive& primitive, std::uint32_t vertex) const {
        Vec3 point = primitive.positions.vector(vertex);
        for (const auto& [offsets, weight] : primitive.morphs) point += weight * offsets.vector(vertex);
        if (!std::isfinite(point.x + point.y + point.z))
            file_.fail(primitive.positions_pointer, fmt::format("vertex {} is not a finite point", vertex));
        return point;
    }

    [[noreturn]] void refuse_index(const GltfPrimitive& primitive, std::size_t corner,
                                   std::uint32_t vertex) const {
        file_.fail(primitive.indices_pointer,
                   fmt::format("index {} names vertex {}, and {} has {}, counted from 0", corner, vertex,
                               primitive.pointer, primitive.positions.count));
    }

    const GltfFile& file_;
    std::vector<std::uint32_t> places_;  ///< In the mesh, of each vertex of the accessor.
    std::vector<std::uint32_t> used_;
};

Material gltf_material(JsonValue written) {
    const JsonValue surface = written["pbrMetallicRoughness"];
    return {mix_bits(surface.content_hash()) + written["emissiveFactor"].content_hash(),
            !written["alphaMode"] || written["alphaMode"].text() == "OPAQUE",
            static_cast<bool>(surface["baseColorTexture"])};
}

std::size_t triangles_in(const std::vector<GltfPrimitive>& primitives) {
    std::size_t count = 0;
    for (const GltfPrimitive& primitive : primitives) count += primitive.triangles;
    return count;
}

}  // namespace

std::shared_ptr<const Mesh> GltfMeshes::request(const tinygltf::Node& node) {
    const auto [known, is_new] = known_.try_emplace({node.mesh, node.weights});
    if (!is_new) return known->second;
    const tinygltf::Mesh& mesh = gltf_.meshes[node.mesh];
    const std::string pointer = fmt::format("/meshes/{}", node.mesh);
    file_.charge(pointer, mesh.primitives.size(), sizeof(GltfPrimitive));
    std::vector<GltfPrimitive> primitives;
    std::size_t index = 0;
    for (const JsonValue written : written_[node.mesh]["primitives"]) {
        auto primitive = measure(fmt::format("{}/primitives/{}", pointer, index), mesh.primitives.at(index),
                                 written, node.weights.empty() ? mesh.weights : node.weights);
        if (primitive) primitives.push_back(std::move(*primitive));
        ++index;
    }
    if (primitives.empty()) return nullptr;
    if (triangles_in(primitives) > limits::triangles)
        file_.fail(pointer, fmt::format("has more than the limit of {} million triangles",
                                        limits::triangles / 1'000'000));
    requests_.push_back({std::make_shared<Mesh>(), std::move(primitives)});
    return known->second = requests_.back().mesh;
}

std::optional<GltfPrimitive> GltfMeshes::measure(const std::string& pointer,
                                                 const tinygltf::Primitive& primitive, JsonValue written,
                                                 const std::vector<double>& weights) {
    const auto position = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || position == primitive.attributes.end())
        return std::nullopt;
    const JsonValue indices = written["indices"];
    const std::size_t vertices = gltf_.accessors[position->second].count;
    const std::size_t corners = indices ? gltf_.accessors[whole_number(indices)].count : vertices;
    GltfPrimitive measured{pointer, primitive.mode, triangles_from(corners, primitive.mode)};
    if (const JsonValue index = written["material"];
        index.is_number() && index.number() >= 0 && index.number() < static_cast<double>(materials_.size()))
        measured.material = gltf_material(materials_[whole_number(index)]);

    if (const JsonValue draco = written["extensions"][khr_draco]; draco["attributes"]["POSITION"]) {
        measured.positions_pointer = measured.indices_pointer =
            fmt::format("{}/extensions/{}", pointer, khr_draco);
        measured.draco = {accessors_.buffers().view(whole_number(draco["bufferView"])),
                          whole_number(draco["attributes"]["POSITION"]),
                          gltf_.accessors[position->second].normalized, indices ? corners : 3 * vertices,
                          vertices};
        check_draco_count(position->second, *measured.draco);
        if (indices) check_draco_count(whole_number(indices), *measured.draco);
    } else {
        measured.positions_pointer = fmt::format("/accessors/{}", position->second);
        measured.positions = accessors_.vectors(position->second, 3);
        measured.indices_pointer = fmt::format("/accessors/{}", whole_number(indices));
        if (indices) measured.indices = accessors_.indices(whole_number(indices));
    }
    if (measured.triangles == 0) return std::nullopt;

    for (std::size_t target = 0; target < std::min(weights.size(), primitive.targets.size()); ++target) {
        const auto offsets = primitive.targets[target].find("POSITION");
        if (weights[target] == 0 || offsets == primitive.targets[target].end()) continue;
        measured.morphs.push_back({accessors_.vectors(offsets->second, 3, vertices), weights[target]});
    }
    file_.charge(pointer, measured.triangles, 3 * sizeof(std::uint32_t));
    file_.charge(pointer, measured.draco ? vertices : std::min(vertices, corners),
                 sizeof(Vec3) * (1 + measured.morphs.size()));
    return measured;
}

void GltfMeshes::check_draco_count(std::size_t accessor, const DracoData& data) const {
    // Draco has no exact bound. A flat, even grid, which it packs best, comes to about 20 indices a byte.
    constexpr std::size_t most_for_a_byte = 10'000;
    const std::size_t count = gltf_.accessors[accessor].count;
    if (count <= most_for_a_byte * data.bytes.size()) return;
    file_.fail(
        fmt::format("/accessors/{}", accessor),
        fmt::format("has a count of {}, which {} bytes of Draco data cannot hold", count, data.bytes.size()));
}

void GltfMeshes::decode() {
    // Few runs, as each has its own table of places.
    constexpr std::size_t runs = 16;
    const std::size_t grain = requests_.size() / runs + 1;
    const auto is_draco = [](const GltfPrimitive& primitive) { return primitive.draco.has_value(); };
    std::vector<std::optional<Error>> failures(runs);
    parallel_for(requests_.size(), grain, [&](std::size_t begin, std::size_t end) {
        PrimitiveAssembler assembler(file_);
        try {
            for (std::size_t index = begin; index < end; ++index) {
                const auto& [mesh, primitives] = requests_[index];
                if (std::none_of(primitives.begin(), primitives.end(), is_draco))
                    mesh->geometry.triangles.reserve(triangles_in(primitives));
                for (const GltfPrimitive& primitive : primitives) {
                    mesh->surfaces.push_back(
                        {static_cast<std::uint32_t>(mesh->geometry.triangles.size()), primitive.material});
                    assembler.add(primitive, mesh->geometry);
                }
            }
        } catch (const Error& error) {
            failures[begin / grain] = error;
        }
    });
    // The first, however the threads ran.
    for (const std::optional<Error>& failure : failures) {
        if (failure) throw Error(*failure);
    }
}

}  // namespace plumb
