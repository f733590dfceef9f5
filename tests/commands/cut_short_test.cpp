#include <doctest/doctest.h>

#include <algorithm>

#include "commands/check/baseline.hpp"
#include "commands/query/service.hpp"
#include "commands/rays/ray_file.hpp"
#include "commands/settings.hpp"
#include "formats/load.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "support/saved_forms.hpp"

namespace plumb::testing {
namespace {

std::string seed_text(const std::string& name) {
    return contents_of(PLUMB_SOURCE_DIR "/tests/fuzz/seeds/" + name);
}

/// Gives `read` the seed cut short at every byte, each time in a saved form drawn at random, and then at a
/// like share of that form's bytes. A refusal must be an `Error` that names the file. Returns how many were
/// not refused, of the cuts that lost more than blank space.
template <class Read>
int count_accepted_cuts(const std::string& name, const Read& read) {
    const std::string text = seed_text(name);
    const auto forms = saved_forms_of(text);
    const auto refusal = [&](std::string_view bytes) { return error_from([&] { read(bytes); }); };
    REQUIRE(refusal(text) == "no error");
    Random random(8);
    int accepted = 0;
    for (std::size_t size = 0; size + 3 < text.size(); ++size) {
        const std::string& form = forms[random.bits() % forms.size()].second;
        for (const std::string& cut :
             {text.substr(0, size), form.substr(0, size * form.size() / text.size())}) {
            const std::string said = refusal(cut);
            accepted += said == "no error" ? 1 : 0;
            if (said != "no error") REQUIRE_MESSAGE(said.starts_with("cut:"), said);
        }
    }
    return accepted;
}

template <class Read>
auto through_text_input(Read read) {
    return [read](std::string_view bytes) {
        TextInput input = TextInput::from_memory(bytes, "cut");
        read(input);
    };
}

TEST_CASE("JSON that is cut short is always refused") {
    const auto load = [](std::string_view bytes) { load_scene_from_memory(bytes, "cut"); };
    CHECK(count_accepted_cuts("json/every-field.json", load) == 0);
    CHECK(count_accepted_cuts("json/pascal.json", load) == 0);
    CHECK(count_accepted_cuts("small/settings.json", through_text_input(read_settings)) == 0);
    CHECK(count_accepted_cuts("small/baseline.json",
                              through_text_input([](TextInput& input) { return Baseline(input); })) == 0);
}

TEST_CASE("an OBJ or ray file that is cut short is refused or reads as a shorter one") {
    const auto load = [](std::string_view bytes) {
        const Scene scene = load_scene_from_memory(bytes, "cut");
        CHECK(scene.items.at(0).mesh->geometry.triangles.size() <= 4);
    };
    CHECK(count_accepted_cuts("obj/two-parts.obj", load) > 0);
    const auto read_rays = [](std::string_view bytes) {
        ByteInput input = ByteInput::from_memory(bytes, "cut");
        std::vector<Ray> rays;
        RayFile(input, {ProbeKind::ray, {}}).read(9, rays);
        if (!rays.empty()) CHECK(rays[0].origin == Vec3(3, 5, 3));
    };
    CHECK(count_accepted_cuts("small/rays.csv", read_rays) > 0);
}

TEST_CASE("a request that is cut short gets one refusal") {
    std::istringstream requests(seed_text("queries/questions.jsonl") + seed_text("queries/edits.jsonl"));
    std::string cuts;
    for (std::string line; std::getline(requests, line);) {
        for (std::size_t size = 1; size < line.size(); ++size) cuts += line.substr(0, size) + '\n';
    }
    World world(load_scene_from_memory(seed_text("json/every-field.json")));
    QueryService service(world, {});
    TextInput input = TextInput::from_memory(cuts, "cut", InputKind::dialogue);
    std::stringstream answers;
    serve_queries(service, input, answers);
    std::ptrdiff_t refusals = 0;
    for (std::string line; std::getline(answers, line); ++refusals)
        REQUIRE(line.starts_with(R"({"ok":false,)"));
    CHECK(refusals == std::count(cuts.begin(), cuts.end(), '\n'));
}

}  // namespace
}  // namespace plumb::testing
