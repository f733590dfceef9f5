#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <plumb/scene.hpp>
#include <string>
#include <utility>

#include "formats/json/fields.hpp"
#include "formats/labels_pool.hpp"

namespace plumb {

/// A mesh path as its author meant it, with Windows' backslashes as slashes.
std::string mesh_path_meant(std::string_view written);

/// Reads the native fields of one object at a time, for scene files and for edits alike. What is wrong with
/// them is left in `fields`. The lists inside an object (openings, cells, a level's contents) are the
/// caller's.
class ObjectReader {
public:
    /// For each mesh path as written, an empty mesh whose `path` can be opened.
    using MeshRequests = std::map<std::string, std::shared_ptr<const Mesh>, std::less<>>;

    /// Mesh paths count from the folder of `scene_path`.
    explicit ObjectReader(const std::string& scene_path);

    /// `name`, `layer`, `tags` and `metadata`.
    std::shared_ptr<const Labels> read_labels(Fields& fields);

    /// The id, the labels and the object's own fields.
    template <class Record>
    void read(Fields& fields, Record& object) {
        fields.read("id", object.id);
        object.labels = read_labels(fields);
        read_own(fields, object);
    }

    /// An item with a mesh file is given a stand-in, until the caller loads it. These are the stand-ins made
    /// since the last call.
    MeshRequests take_mesh_requests() { return std::exchange(requests_, {}); }
    /// Only the `mesh` of an item.
    void read_mesh(Fields& fields, Item& item);

private:
    static void read_own(Fields& fields, Level& level);
    static void read_own(Fields& fields, Slab& slab);
    static void read_own(Fields& fields, Wall& wall);
    static void read_own(Fields& fields, Opening& opening);
    static void read_own(Fields& fields, Ceiling& ceiling);
    static void read_own(Fields& fields, Zone& zone);
    static void read_own(Fields& fields, Blocks& blocks);
    static void read_own(Fields& fields, Unchecked& unchecked);
    /// An item that has a mesh already needs no shape in `fields`.
    void read_own(Fields& fields, Item& item);

    std::filesystem::path folder_;
    LabelsPool pool_;
    Labels labels_;
    MeshRequests requests_;
};

}  // namespace plumb
