#pragma once

#include <map>

#include "report/close_ups/close_ups.hpp"
#include "report/close_ups/tiles.hpp"
#include "world/store/placed_solid.hpp"

namespace plumb {

/// Writes a world's solids as records, each once.
class SolidRecords {
public:
    SolidRecords(const WorldState& world, std::vector<std::string>& records);

    struct Shape {
        std::size_t number = 0;
        TriangleMesh surface;  ///< Of prisms, or of a mesh that is thinned out.
        double error = 0;      ///< By how many metres that moved it.
        std::optional<TiledMesh> tiles;
    };
    struct Part {
        double distance = 0;
        RecordId body = 0;
        const Shape* shape = nullptr;  ///< Null for a box, which needs no tile.
        const TiledMesh::Tile* tile = nullptr;
    };
    /// Appends the parts of `solid` that meet `reach`, with their distances from `point`.
    void add_parts(RecordId body, const Solid& solid, const Bounds& reach, const Vec3& point,
                   std::vector<Part>& parts);

    RecordId body_of(const Ref& thing);
    /// For a solid that is not the world's. Its prisms must outlive this.
    RecordId add_body(const Solid& solid, Purpose purpose = Purpose::drawn);
    RecordId tile_of(const Part& part);
    /// The 4 x 4 x 4 cells round a block, as one body. It leaves out those that cannot be seen.
    RecordId chunk_of(const Ref& block);

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    RecordId add(std::string record);
    Shape& shape_of(const Solid& solid);

    const WorldState& world_;
    std::vector<std::string>& records_;
    std::size_t bytes_ = 0;
    std::unordered_map<const MeshShape*, Vec3> largest_scales_;
    std::unordered_map<const void*, Shape> shapes_;  ///< By mesh, or by set of prisms.
    std::map<Ref, RecordId> bodies_;
    std::map<Ref, RecordId> chunks_;
    std::unordered_map<const TiledMesh::Tile*, RecordId> tiles_;
};

/// Those that stop things, and have an end: not triggers, nor endless planes.
std::vector<BodyId> solid_colliders(const WorldState& world);

/// Whether it is a block with another on each of its faces.
bool is_walled_in(const WorldState& world, const Ref& ref);

/// "[x,y,z]", to a tenth of a millimetre.
std::string point_json(const Vec3& point);

}  // namespace plumb
