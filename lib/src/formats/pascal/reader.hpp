#pragma once

#include <memory>
#include <plumb/scene.hpp>
#include <string>
#include <string_view>

#include "formats/json/value.hpp"

namespace plumb {

/// Turns the graph of a Pascal Editor export into a scene, whose `path` is already set.
class PascalReader {
public:
    /// `assets` is the folder of the items' models, or empty.
    PascalReader(Scene& scene, const std::string& assets);
    ~PascalReader();

    /// Takes each member of `nodes`, in the file's order. Both views end with the call.
    void add_node(std::string_view key, JsonValue node);
    /// `graph` is the object that holds `nodes`, by now empty, and `rootNodeIds`. Its pointer is empty at the
    /// top of the file.
    void finish(JsonValue graph, const std::string& pointer_of_graph, const std::string& pointer_of_nodes);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace plumb
