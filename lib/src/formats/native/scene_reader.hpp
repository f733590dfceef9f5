#pragma once

#include <cstdint>
#include <plumb/scene.hpp>
#include <string>
#include <vector>

#include "formats/json/document.hpp"
#include "formats/mesh_cache.hpp"
#include "formats/native/made_ids.hpp"
#include "formats/native/object_reader.hpp"

namespace plumb {

/// Turns native JSON into a scene a record at a time, as the parser finishes each.
/// It judges form only: an object with a missing or mistyped field becomes a `Flaw`.
class NativeReader {
public:
    /// The scene's `path` is already set.
    explicit NativeReader(Scene& scene) : scene_(scene), objects_(scene.path) {}

    /// A `JsonConsumer` for the values under `levels`.
    bool offer(const JsonPath& path, JsonValue value);
    /// Reads what is left of the root, and the meshes. Throws `Error` for a version that is too high.
    void finish(JsonValue root, MeshCache& meshes);

private:
    bool add_to_level(const JsonPath& path, JsonValue value);
    void add_level(const JsonPath& path, JsonValue value);
    template <class Record>
    void add_object(const JsonPath& path, JsonValue value, std::vector<Record>& list);
    void read_openings(const JsonPath& path, JsonValue openings, Wall& wall);
    void add_cell(const JsonPath& path, JsonValue value);
    void report_bad_cells(const Blocks& blocks);
    void read_root(JsonValue root);
    /// `shared` is the scene's own `meshes`.
    void load_meshes(JsonValue shared, MeshCache& meshes);

    /// Gives the object an id if it has none, and reports its flaws. Returns whether it can be used.
    template <class Record>
    bool settle(const Fields& fields, Record& object, std::string_view host = {});
    /// `verdict` follows the object's name in the message for a field that cannot be read.
    void report(const Fields& fields, Flaw flaw, const std::string& name, std::string_view verdict);
    /// The index in `Scene::containers` of the list that holds the value at `path`.
    std::uint32_t container_of(const JsonPath& path, std::uint32_t& current);
    std::uint32_t add_container(std::string pointer);
    [[nodiscard]] std::uint32_t current_level() const {
        return static_cast<std::uint32_t>(scene_.levels.size());
    }

    Scene& scene_;
    ObjectReader objects_;
    TwinNames twins_;
    std::uint32_t levels_container_ = 0;
    std::uint32_t list_container_ = 0;
    std::uint32_t cells_container_ = 0;
    std::vector<Cell> cells_;      ///< Of the grid being read.
    std::vector<Flaw> bad_cells_;  ///< The first few of them.
    std::size_t bad_cell_count_ = 0;
};

}  // namespace plumb
