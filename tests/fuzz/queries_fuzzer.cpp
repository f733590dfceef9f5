#include "commands/query/service.hpp"
#include "harness.hpp"

/// The query protocol, against a scene that has an object of each kind.
void plumb::testing::fuzz(std::string_view bytes) {
    World world(sample_scene());
    QueryService service(world, {scratch_path("scene.json")});
    // Whatever path a request names, nothing is written outside the fuzzer's own folder.
    service.save = [](const Scene& scene, const std::string& /*path*/) {
        save_scene(scene, scratch_path("saved.json"));
    };
    TextInput input = TextInput::from_memory(bytes, "-", InputKind::dialogue);
    std::stringstream answers;
    serve_queries(service, input, answers);

    JsonDocument document;
    for (std::string line; std::getline(answers, line);) {
        require(document.read(line)["ok"].type() == JsonType::boolean,
                "each answer is a line of JSON with \"ok\"");
    }
}
