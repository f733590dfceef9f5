#pragma once

#include <deque>
#include <map>
#include <plumb/files.hpp>

#include "formats/godot/project.hpp"
#include "formats/godot/shapes.hpp"

namespace plumb {

/// One item of a MeshLibrary.
struct GodotTile {
    std::string name;
    const GodotSection* library = nullptr;
    GodotValue mesh;
    Frame frame;
    const GodotShape* shape = nullptr;  ///< Once a cell has needed it.
};

struct GodotCell {
    Cell place;
    const GodotTile* tile = nullptr;  ///< It has a mesh.
    Frame frame;                      ///< Of that mesh, in the GridMap's frame.
};

/// Finds what a node draws. Each resource is decoded once, and what is returned lasts as long as this does.
class GodotResources {
public:
    GodotResources(GodotProject& project, MeshCache& meshes) : project_(project), meshes_(meshes) {}

    /// Null for a node that draws nothing.
    const GodotShape* shape_of_node(std::string_view type, const GodotProperties& properties);
    /// A GridMap's cells. Those with no known mesh are summed up in `rest`, which is else null.
    const std::vector<GodotCell>* cells_of(const GodotProperties& grid, const GodotShape*& rest);
    /// The whole of an OBJ or glTF file, as its import settings place it.
    const GodotShape& model_as_mesh(const GodotSection& resource);

    /// The file of Godot 4 that `resource` names. If there is none, `instead` says why.
    const GodotDocument* text_file(const GodotSection& resource, GodotShape& instead);
    const GodotShape* keep(GodotShape shape) { return &shapes_.emplace_back(std::move(shape)); }
    DecodedSize& size() { return size_; }

private:
    /// Where a resource's properties are, in the file that uses it or in one of its own.
    struct Found {
        const GodotSection* section = nullptr;
        std::string type;
        GodotShape instead;  ///< If there is no section.
    };
    using Library = std::map<std::uint32_t, GodotTile>;

    Found find(const GodotSection& heading);
    const GodotShape& mesh(const GodotSection* holder, const GodotValue& reference);
    const GodotShape& mesh(const GodotProperties& properties);
    GodotShape multi_mesh(const GodotProperties& node);
    Library& library(const GodotSection& resource);

    GodotProject& project_;
    MeshCache& meshes_;
    DecodedSize size_;
    std::deque<GodotShape> shapes_;
    std::map<const GodotSection*, const GodotShape*> known_;  ///< By heading.
    std::map<const GodotSection*, Library> libraries_;
    std::deque<std::vector<GodotCell>> grids_;
};

}  // namespace plumb
