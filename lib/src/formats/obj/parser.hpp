#pragma once

#include <cstdint>
#include <plumb/scene.hpp>
#include <string>
#include <vector>

#include "formats/face_list.hpp"
#include "formats/obj/statements.hpp"

namespace plumb {

/// An `o` or `g` statement. It names the faces up to the next of its kind.
struct ObjName {
    std::string name;
    std::uint32_t first_face = 0;
    Source source;
    /// The vertices between the statement and its first face.
    std::uint32_t first_vertex = 0;
    std::uint32_t end_vertex = 0;
};

/// A `usemtl` statement, which holds up to the next.
struct ObjMaterialUse {
    std::uint32_t first_face = 0;
    Material material;
};

struct ObjFile {
    FaceList faces;
    std::vector<std::uint32_t> face_lines;
    std::vector<ObjName> objects;
    std::vector<ObjName> groups;
    std::vector<ObjMaterialUse> materials;
    std::optional<StatedUnit> unit;
};

/// Reads a file that has at least one face, with its vertices multiplied by `scale`.
/// Anything that could be misread throws `Error` with its place.
ObjFile parse_obj(TextInput& input, double scale = 1);

}  // namespace plumb
