#include <charconv>
#include <unordered_set>

#include "formats/godot/resources.hpp"

namespace plumb {
namespace {

/// The 24 ways that a cube can stand, in Godot's order: six starting turns, each with four about Z after it.
Mat3 cell_orientation(std::uint32_t index) {
    const Mat3 about_x(1, 0, 0, 0, 0, 1, 0, -1, 0);
    const Mat3 about_y(0, 0, -1, 0, 1, 0, 1, 0, 0);
    const Mat3 about_z(0, 1, 0, -1, 0, 0, 0, 0, 1);
    Mat3 rotation = index < 16 || index >= 24 ? Mat3(1) : index < 20 ? about_y : about_x * about_x * about_y;
    for (std::uint32_t n = 0; index < 16 && n < index / 4; ++n) rotation = about_x * rotation;
    for (std::uint32_t n = 0; index < 24 && n < index % 4; ++n) rotation = about_z * rotation;
    return rotation;
}

}  // namespace

void add_unread(const GodotShape& shape, const Bounds& extent, GodotShape& unknown) {
    if (!shape.failure.empty()) unknown.failure = shape.failure;
    if (shape.unchecked.empty()) return;
    unknown.unchecked = shape.unchecked;
    unknown.remedy = shape.remedy;
    unknown.extent = merged(unknown.extent, extent);
}

GodotResources::Library& GodotResources::library(const GodotSection& resource) {
    const auto [known, is_new] = libraries_.try_emplace(&resource);
    if (!is_new) return known->second;
    constexpr std::string_view prefix = "item/";
    for (const auto& [key, value] : resource.properties) {
        if (!key.starts_with(prefix)) continue;
        std::uint32_t number = 0;
        const char* const end = key.data() + key.size();
        const std::string_view field(std::from_chars(key.data() + prefix.size(), end, number).ptr, end);
        GodotTile& tile = known->second[number];
        if (field == "/name") tile.name = value.text();
        if (field == "/mesh") tile.mesh = value;
        if (field == "/shapes") tile.shapes = value;
        if (field == "/mesh_transform") tile.frame = value.frame();
    }
    return known->second;
}

const std::vector<GodotCell>* GodotResources::cells_of(const GodotProperties& grid, const GodotShape*& rest) {
    rest = nullptr;
    const GodotValue written = grid["data"]["cells"];
    const std::vector<double> numbers = written.numbers();
    if (numbers.empty() || !grid["mesh_library"]) return nullptr;
    const auto is_a_word = [](double number) { return number >= -0x1p31 && number < 0x1p32; };
    if (numbers.size() % 3 != 0 || !std::all_of(numbers.begin(), numbers.end(), is_a_word))
        written.expected("three 32-bit integers for each cell");
    if (!size_.admits(numbers.size() / 3, sizeof(GodotCell))) written.fail(DecodedSize::refusal());

    const Found found = find(grid, "mesh_library");
    Library* const tiles = found.section != nullptr ? &library(*found.section) : nullptr;
    const Vec3 size = grid["cell_size"].vector(Vec3(2));
    const Vec3 centring(grid["cell_center_x"].flag(true), grid["cell_center_y"].flag(true),
                        grid["cell_center_z"].flag(true));
    const double scale = grid["cell_scale"].number(1);

    std::vector<GodotCell>& cells = grids_.emplace_back();
    GodotShape unknown;
    std::unordered_set<std::uint64_t> filled;
    // Backward, since the last word on a cell holds.
    for (std::size_t at = numbers.size(); at > 0; at -= 3) {
        const auto word = [&](std::size_t n) {
            return static_cast<std::uint32_t>(static_cast<std::int64_t>(numbers[at - 3 + n]));
        };
        const Cell place{static_cast<std::int16_t>(word(0)), static_cast<std::int16_t>(word(0) >> 16U),
                         static_cast<std::int16_t>(word(1))};
        if (!filled.insert(word(0) | std::uint64_t{word(1) & 0xffffU} << 32U).second) continue;
        const Frame frame{(Vec3(place[0], place[1], place[2]) + centring * 0.5) * size,
                          cell_orientation((word(2) >> 16U) & 31U) * scale};
        const GodotShape* shape = &found.instead;
        if (tiles != nullptr) {
            const auto entry = tiles->find(word(2) & 0xffffU);
            if (entry == tiles->end()) continue;
            GodotTile& tile = entry->second;
            if (tile.shape == nullptr) {
                tile.shape = &mesh(found.section, tile.mesh);
                // Each shape is followed by its transform.
                const std::vector<GodotValue> list = tile.shapes.items();
                for (std::size_t n = 0; n < list.size(); n += 2)
                    add_collider(found.section, list[n], n + 1 < list.size() ? list[n + 1].frame() : Frame(),
                                 tile.colliders);
            }
            shape = tile.shape;
            if (shape->mesh || !tile.colliders.shapes.empty() || tile.colliders.unread != nullptr)
                cells.push_back({place, &tile, frame});
        }
        // A mesh may well be larger than its cell.
        add_unread(*shape, grown(Bounds{frame.origin, frame.origin}, 2 * largest(size)), unknown);
    }
    if (!unknown.failure.empty() || !unknown.unchecked.empty()) rest = keep(std::move(unknown));
    return &cells;
}

}  // namespace plumb
