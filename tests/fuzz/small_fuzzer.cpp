#include "commands/check/baseline.hpp"
#include "commands/rays/ray_stream.hpp"
#include "commands/settings.hpp"
#include "formats/json/document.hpp"
#include "harness.hpp"

/// Ray files, settings and baselines: each input is offered as all three.
void plumb::testing::fuzz(std::string_view bytes) {
    static const World world(sample_scene());
    const auto offer = [&](const auto& read) {
        TextInput input = TextInput::from_memory(bytes, "input");
        error_from([&] { read(input); });
    };
    offer([&](TextInput& input) {
        std::ostringstream out;
        const auto format = static_cast<RayFormat>(bytes.size() % 3);
        cast_rays(world, input, out, {.format = format, .all = bytes.size() % 2 == 0});
        const std::string refusal = error_from([&] { JsonDocument().read(out.str()); });
        require(format != RayFormat::json || refusal == "no error", "a JSON report of rays is valid");
    });
    offer([](TextInput& input) { check(world, read_settings(input).check); });
    offer([](TextInput& input) { return Baseline(input).tally(); });
}
