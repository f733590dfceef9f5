#include "commands/rays/ray_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <plumb/runtime.hpp>

#include "base/output.hpp"
#include "base/words.hpp"

namespace plumb {
namespace {

constexpr std::array<RayFieldInfo, 17> ray_field_table{{
    {"ray", "ray", 'i', 8, 1},
    {"row", "row", 'i', 8, 1},
    {"hit", "hit", 'b', 1, 1},
    {"object", "object", 'i', 4, 1},
    {"id", "id", 0, 0, 1},
    {"distance", "distance", 'f', 8, 1},
    {"point", "x,y,z", 'f', 8, 3},
    {"normal", "nx,ny,nz", 'f', 8, 3},
    {"face", "face", 'i', 4, 1},
    {"cell", "i,j,k", 'i', 4, 3},
    {"inside", "inside", 'b', 1, 1},
    {"x", "x", 'f', 8, 1},
    {"y", "y", 'f', 8, 1},
    {"z", "z", 'f', 8, 1},
    {"nx", "nx", 'f', 8, 1},
    {"ny", "ny", 'f', 8, 1},
    {"nz", "nz", 'f', 8, 1},
}};

std::vector<RayField> possible_ray_fields(ProbeKind probe, const RayOptions& options) {
    using enum RayField;
    if (options.any) return {ray, hit};
    if (probe == ProbeKind::point)
        return {row, hit, object, id, distance, point, inside, face, cell, x, y, z};
    return {ray, hit, object, id, distance, point, normal, face, cell, x, y, z, nx, ny, nz};
}

std::vector<RayField> usual_ray_fields(const WorldState& world, ProbeKind probe, const RayOptions& options) {
    using enum RayField;
    const bool is_array = options.format == RayFormat::npy;
    std::vector<RayField> fields{hit};
    if (options.format == RayFormat::csv)
        fields.insert(fields.begin(), probe == ProbeKind::point ? row : ray);
    if (options.any) return fields;
    fields.insert(fields.end(),
                  {is_array ? object : id, distance, point, probe == ProbeKind::point ? inside : normal});
    if (probe != ProbeKind::point) fields.push_back(face);
    const auto has_cells = [](const BlockGrid& grid) { return grid.size() > 0; };
    if (is_array && std::any_of(world.grids.begin(), world.grids.end(), has_cells)) fields.push_back(cell);
    if (is_array && options.all) fields.push_back(ray);
    return fields;
}

}  // namespace

const RayFieldInfo& info_of(RayField field) {
    return ray_field_table[static_cast<std::size_t>(field)];
}

std::vector<RayField> fields_of_run(const WorldState& world, ProbeKind probe, const RayOptions& options) {
    if (options.any && options.all) throw Error("ask for any hit or for all of them, not both");
    if (probe == ProbeKind::point &&
        (options.any || options.all || options.segments || options.min_distance != 0))
        throw Error("of the options for rays, a point takes only a greatest distance");
    if (options.fields.empty()) return usual_ray_fields(world, probe, options);
    if (options.format == RayFormat::text)
        throw Error("fields can be picked in csv, json and npy, but not in text");

    const std::vector<RayField> possible = possible_ray_fields(probe, options);
    std::vector<std::string_view> names(possible.size());
    std::transform(possible.begin(), possible.end(), names.begin(),
                   [](RayField field) { return info_of(field).name; });
    std::vector<RayField> fields;
    for (const std::string& name : options.fields) {
        const auto found = std::find_if(possible.begin(), possible.end(),
                                        [&](RayField field) { return same_word(info_of(field).name, name); });
        if (found == possible.end())
            throw Error(fmt::format("there is no field {} here; the fields are {}", in_quotes(name),
                                    fmt::join(names, ", ")));
        if (std::find(fields.begin(), fields.end(), *found) != fields.end())
            throw Error(fmt::format("the field {} is named twice", in_quotes(name)));
        if (*found == RayField::id && options.format == RayFormat::npy)
            throw Error(R"(an array holds no "id"; its "object" is the row in `plumb objects`)");
        fields.push_back(*found);
    }
    return fields;
}

Detail detail_for(std::span<const RayField> fields) {
    using enum RayField;
    Detail detail = Detail::whether;
    for (const RayField field : fields) {
        if (field == normal || field == face || field == inside || field >= nx) return Detail::all;
        if (field > hit) detail = Detail::where;
    }
    return detail;
}

}  // namespace plumb
