#include "formats/godot/resources.hpp"
#include "formats/mesh_poser.hpp"

namespace plumb {

const std::vector<GodotCell>* GodotResources::instances_of(const GodotProperties& node,
                                                           const GodotShape*& rest) {
    rest = nullptr;
    if (!node["multimesh"]) return nullptr;
    Found found = find(node, "multimesh");
    if (found.section == nullptr) {
        found.instead.extent = unknown_godot_extent();
        rest = keep(std::move(found.instead));
        return nullptr;
    }
    const GodotSection& own = *found.section;
    constexpr std::int64_t in_3d = 1;
    if (own["transform_format"].whole() != in_3d) return nullptr;
    const std::vector<double> buffer = own["buffer"].any_numbers();
    // Each instance is three rows of four numbers, and then its colours.
    const std::size_t stride =
        12 + (own["use_colors"].flag(false) ? 4 : 0) + (own["use_custom_data"].flag(false) ? 4 : 0);
    const std::size_t count =
        std::min(buffer.size() / stride, static_cast<std::size_t>(own["visible_instance_count"].whole(-1)));
    if (!size_.admits(count, sizeof(GodotCell))) own.fail("this MultiMesh " + DecodedSize::refusal());

    const GodotTile& tile = tiles_.emplace_back(GodotTile{.shape = &mesh({&own})});
    std::vector<GodotCell>& instances = grids_.emplace_back();
    GodotShape unknown;
    for (std::size_t index = 0; index < count; ++index) {
        const double* const n = &buffer[index * stride];
        const Frame frame{{n[3], n[7], n[11]}, Mat3(n[0], n[4], n[8], n[1], n[5], n[9], n[2], n[6], n[10])};
        // Scripts hide the instances that they have no use for in this way.
        if (!is_finite(frame) || leaves_no_surface(frame.axes)) continue;
        if (tile.shape->mesh) instances.push_back({{static_cast<std::int32_t>(index)}, &tile, frame});
        add_unread(
            *tile.shape,
            bounds_in(frame, is_empty(tile.shape->extent) ? unknown_godot_extent() : tile.shape->extent),
            unknown);
    }
    if (!unknown.failure.empty() || !unknown.unchecked.empty()) rest = keep(std::move(unknown));
    return &instances;
}

}  // namespace plumb
