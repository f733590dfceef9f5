#pragma once

#include <string_view>
#include <vector>

#include "commands/rays/ray_checks.hpp"
#include "world/queries/batch.hpp"

namespace plumb {

enum class RayField : std::uint8_t {
    ray,
    row,
    hit,
    object,
    id,
    distance,
    point,
    normal,
    face,
    cell,
    inside,
    x,
    y,
    z,
    nx,
    ny,
    nz
};

struct RayFieldInfo {
    std::string_view name;
    std::string_view headings;  ///< In CSV.
    char npy_kind;              ///< NumPy's letter for its type; none for text.
    std::uint8_t value_size;    ///< In an array, in bytes.
    std::uint8_t values;
};

const RayFieldInfo& info_of(RayField field);

/// The fields that a run writes, in order. Throws `Error` if its options do not go together.
std::vector<RayField> fields_of_run(const WorldState& world, ProbeKind probe, const RayOptions& options);

/// The least that gives them all.
Detail detail_for(std::span<const RayField> fields);

}  // namespace plumb
