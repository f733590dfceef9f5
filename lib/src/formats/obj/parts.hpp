#pragma once

#include <string>
#include <vector>

#include "formats/obj/parser.hpp"

namespace plumb {

/// The faces that make one item.
struct ObjPart {
    Object identity;
    FaceNumbers faces;
    bool is_static = false;
};

/// A part for each `o`, or for each `g` in a file with none, in the file's order. Faces without a name go
/// under `stem`. A `g` that comes again adds to its part. So does an `o` that goes on with the earlier one's
/// vertices; any other is a copy, "NAME~2".
std::vector<ObjPart> named_parts(const ObjFile& file, const std::string& stem);

/// The pieces of "rock" are "rock#1", "rock#2" and so on, each with the name "rock". They are counted through
/// all its copies.
std::vector<ObjPart> split_parts(const ObjFile& file, const std::vector<ObjPart>& parts, FaceParts& faces);

}  // namespace plumb
