#include "formats/pascal/reader.hpp"

#include <plumb/runtime.hpp>

namespace plumb {

struct PascalReader::State {
    Scene& scene;
};

PascalReader::PascalReader(Scene& scene) : state_(new State{scene}) {}
PascalReader::~PascalReader() = default;

void PascalReader::add_node(std::string_view /*key*/, JsonValue /*node*/) {}

void PascalReader::finish(JsonValue /*graph*/, const std::string& /*pointer_of_graph*/) {
    throw Error(state_->scene.path, 0, 0, "Pascal Editor exports cannot be read yet");
}

}  // namespace plumb
