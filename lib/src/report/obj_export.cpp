#include "report/obj_export.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/json_writer.hpp"
#include "world/queries/drawing.hpp"
#include "world/store/state.hpp"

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

/// Readers take objects of one name for one, so a name that had to change is numbered if it is taken.
class ObjNames {
public:
    ObjNames(const World& world, Purpose purpose) : world_(world.state()), purpose_(purpose) {}

    std::string name_for(const std::string& id) {
        const std::string plain = obj_name(id);
        if (plain == id) return id;
        std::string name = plain;
        while (world_.find_body(name, purpose_) != no_body || uses_.contains(name))
            name = fmt::format("{}_{}", plain, ++uses_[plain] + 1);
        uses_.try_emplace(name);
        return name;
    }

private:
    const WorldState& world_;
    Purpose purpose_;
    std::unordered_map<std::string, std::size_t> uses_;
};

}  // namespace

void write_obj(Printer& out, const World& world, Purpose purpose) {
    out.write("# Written by plumb. Metres, with Y up.\n");
    ObjNames names(world, purpose);
    std::size_t first = 1;
    for_each_surface(
        world,
        [&](const Object& object, Kind /*kind*/, const TriangleMesh& surface) {
            out.print("o {}\n", names.name_for(object.id));
            for (const Vec3& vertex : surface.vertices) {
                out.write("v");
                for (int axis = 0; axis < 3; ++axis) append_figure(out.pending() += ' ', vertex[axis]);
                out.write("\n");
            }
            for (const auto& [a, b, c] : surface.triangles)
                out.print("f {} {} {}\n", first + a, first + b, first + c);
            first += surface.vertices.size();
        },
        purpose);
}

}  // namespace plumb
