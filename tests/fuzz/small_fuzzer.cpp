#include "commands/check/baseline.hpp"
#include "commands/rays/ray_stream.hpp"
#include "commands/settings.hpp"
#include "formats/json/document.hpp"
#include "harness.hpp"

/// Files of rays or points, settings and baselines: each input is offered as all three.
void plumb::testing::fuzz(std::string_view bytes) {
    static const World world(sample_scene());
    const auto offer = [&](const auto& read) {
        TextInput input = TextInput::from_memory(bytes, "input");
        error_from([&] { read(input); });
    };
    for (const ProbeKind probe : {ProbeKind::ray, ProbeKind::segment, ProbeKind::point}) {
        error_from([&] {
            ByteInput input = ByteInput::from_memory(bytes, "input");
            std::ostringstream out;
            const auto format = static_cast<RayFormat>(bytes.size() % 4);
            answer_rays(world, input, probe, out,
                        {.format = format, .all = probe != ProbeKind::point && bytes.size() % 3 == 0});
            const std::string refusal = error_from([&] { JsonDocument().read(out.str()); });
            require(format != RayFormat::json || refusal == "no error", "a JSON report of rays is valid");
        });
    }
    offer([](TextInput& input) { check(world, read_settings(input).check); });
    offer([](TextInput& input) { return Baseline(input).tally(); });
}
