#include "report/obj_export.hpp"

#include <algorithm>

#include "base/json_writer.hpp"
#include "world/drawing.hpp"

namespace plumb {
namespace {

/// Without what OBJ readers take for the end of a name, a comment or a line that goes on.
std::string obj_name(const std::string& id) {
    std::string name = terminal_safe(id);
    std::replace_if(
        name.begin(), name.end(),
        [](char letter) { return letter == ' ' || letter == '#' || letter == '\\'; }, '_');
    return name;
}

}  // namespace

void write_obj(Printer& out, const World& world) {
    out.write("# Written by plumb. Metres, with Y up.\n");
    std::size_t first = 1;
    for_each_surface(world, [&](const Object& object, Kind /*kind*/, const TriangleMesh& surface) {
        out.print("o {}\n", obj_name(object.id));
        for (const Vec3& vertex : surface.vertices) {
            out.write("v");
            for (int axis = 0; axis < 3; ++axis) append_figure(out.pending() += ' ', vertex[axis]);
            out.write("\n");
        }
        for (const auto& [a, b, c] : surface.triangles)
            out.print("f {} {} {}\n", first + a, first + b, first + c);
        first += surface.vertices.size();
    });
}

}  // namespace plumb
