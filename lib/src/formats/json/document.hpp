#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json/feed.hpp"
#include "formats/json/value.hpp"
#include "formats/text/text_input.hpp"

namespace plumb {

/// The values read so far, and the containers that are still open.
struct JsonTape {
    struct OpenContainer {
        std::uint32_t node = 0;
        std::uint32_t members = 0;  ///< Finished so far, consumed or not.
    };
    std::vector<JsonNode> nodes;
    std::vector<OpenContainer> open;
    std::string text;  ///< Only grows; what lies past `text_size` is spare.
    std::size_t text_size = 0;
};

/// What the parser has found, on its way to the tape. An absent node closes a container.
struct JsonEvents {
    std::vector<JsonNode> nodes;
    std::string text;  ///< The key and then the text of each node.

    void clear() {
        nodes.clear();
        text.clear();
    }
};

/// The steps from the root to a value that has just been read. The root has none.
class JsonPath {
public:
    JsonPath(const JsonTape& tape, std::uint32_t node) : tape_(tape), node_(node) {}

    [[nodiscard]] std::size_t size() const { return tape_.open.size(); }
    [[nodiscard]] bool in_array(std::size_t step) const {
        return tape_.nodes[tape_.open[step].node].type == JsonType::array;
    }
    /// Empty for a step into an array.
    [[nodiscard]] std::string_view key(std::size_t step) const {
        const JsonNode& node = tape_.nodes[step + 1 < size() ? tape_.open[step + 1].node : node_];
        return {tape_.text.data() + node.key_start, node.key_size};
    }
    /// The place among its siblings, from 0.
    [[nodiscard]] std::uint32_t index(std::size_t step) const { return tape_.open[step].members; }
    /// The JSON pointer of the first `steps` steps.
    [[nodiscard]] std::string pointer(std::size_t steps) const;

private:
    const JsonTape& tape_;
    std::uint32_t node_;
};

/// Is offered each value below the root as soon as it is complete, members before what holds them. Returning
/// true consumes the value: it is dropped, and its views end. Views from earlier calls have ended too.
using JsonConsumer = std::function<bool(const JsonPath&, JsonValue)>;

/// Reads JSON that may have comments and trailing commas. Reading again reuses the memory.
/// Long text is parsed on a second thread while the caller's runs the consumer.
/// Text that is broken or nested past the limit throws `Error`, with its place and cause.
class JsonDocument {
public:
    /// Returns the root, which lasts until the next read. Without a consumer it holds everything.
    JsonValue read(TextInput& input, const JsonConsumer& consumer = {});
    /// The same for text that is valid UTF-8 already, such as a `Line`.
    JsonValue read(std::string_view text, const std::string& name = {}, const JsonConsumer& consumer = {});

private:
    JsonValue parse(const std::string& name, const JsonConsumer& consumer);

    JsonFeed feed_;
    JsonEvents events_;
    alignas(128) JsonTape tape_;  ///< Shares no cache line with what the parser's thread writes.
};

}  // namespace plumb
