#pragma once

#include "solids/solid.hpp"

namespace plumb {

struct SheetCrossing {
    Vec3 point;
    Vec3 normal;  ///< Of the sheet there, pointing either way.
};

/// Finds overlaps that no single pair of pieces shows and no inside can: a mesh that passes through a sheet
/// along a loop of its edges or with triangles finer than the tolerance, and open meshes whose faces line up.
/// A sheet is a surface that bounds no solid, or a piece no thicker than twice the tolerance, such as a
/// ceiling.
std::optional<SheetCrossing> find_sheet_crossing(const Solid& a, const Solid& b, double tolerance);

}  // namespace plumb
