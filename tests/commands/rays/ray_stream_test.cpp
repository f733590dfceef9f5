#include "commands/rays/ray_stream.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "formats/load.hpp"
#include "support/files.hpp"
#include "support/saved_forms.hpp"

namespace plumb::testing {
namespace {

World world_of_a_box(const std::string& id = "box") {
    return World(load_scene_from_memory(R"({"levels": [{"items": [{"id": ")" + id +
                                        R"(", "position": [0, 0, 0], "dimensions": [2, 1, 2]}]}]})"));
}

std::string answers_to_rays(const std::string& rays, const RayOptions& options = {RayFormat::csv},
                            const World& world = world_of_a_box()) {
    ByteInput input = ByteInput::from_memory(rays, "r.csv", InputKind::stream);
    std::ostringstream out;
    answer_rays(world, input, probe_for_rays(options), out, options);
    return out.str();
}

TEST_CASE("a ray file is the same however it is laid out") {
    const std::string plain = "0.5,5,0,0,-1,0\n0,5,0,0,-1,0,3.5\n";
    std::vector<std::string> forms{
        with_all_replaced(plain, ",", ";"),
        with_all_replaced(plain, ",", "\t"),
        with_all_replaced(plain, ",", "   "),
        with_all_replaced(plain, ",", " , "),
        with_all_replaced(plain, ",", ",\t"),
        "0.5,5,0 0,-1,0\n0,5,0 0,-1,0 3.5",
        "# probes\n\nox,oy,oz,dx,dy,dz\n0.5,5,0,0,-1,0,inf # first\n,,,,\n0,5,0,0,-1,0,3.5,,\n",
        "x,y,z,dx,dy,dz\n0.5,5,0,0,-1,0\nx,y,z,dx,dy,dz\n####\n0,5,0,0,-1,0,3.5\n",
        "sep=;\nMarch 2024\n\na;b;c;d;e;f;g\nm;m;m;-;-;-;m\n0,5;5;0;0;-1;0;\n0;5;0;0;-1;0;3,5\n",
        "0,5\t5\t0\t0\t-1\t0\n0 5 0 0 -1 0 3,5\n",
        "\"0,5\",\"5\",0,0,-1,0\n0,5,0,0,-1,0,\"3,5\"\n",
        "\tox\toy\toz\tdx\tdy\tdz\tmax\n0\t0.5\t5\t0\t0\t-1\t0\t\n1\t0\t5\t0\t0\t-1\t0\t3.5\n",
        "\tox\toy\toz\tdx\tdy\tdz\n0\t0.5\t5\t0\t0\t-1\t0\n1\t9\t5\t0\t0\t-1\t0\n",
        "\t\tox\toy\toz\tdx\tdy\tdz\n\t\t0.5\t5\t0\t0\t-1\t0\n\t\t0\t5\t0\t0\t-1\t0\t3.5\n",
        "\tox;\toy;\toz;\tdx;\tdy;\tdz\n\t0.5;\t5;\t0;\t0;\t-1;\t0\n\t9;\t5;\t0;\t0;\t-1;\t0\n",
        "\tox oy oz dx dy dz\n\t0.5 5 0 0 -1 0\n\t0 5 0 0 -1 0 3.5\n",
        "id\tox\toy\toz\tdx\tdy\tdz\tmax\n\t0.5\t5\t0\t0\t-1\t0\t9\n\n# next\nb\t0\t5\t0\t0\t-1\t0\t3.5\n",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\",\"V6\"\n\"1\",0.5,5,0,0,-1,0\n\"2\",9,5,0,0,-1,0\n",
        "\"ox\" \"oy\" \"oz\" \"dx\" \"dy\" \"dz\"\n\"1\" 0.5 5 0 0 -1 0\n\"2\" 9 5 0 0 -1 0\n",
        "Origin X,Origin Y,Origin Z,Direction X,Direction Y,Direction Z\n" + plain,
        "#OX,OY,OZ,DX,DY,DZ\n#1,5,0,0,-1,0\n#TODO, 3 more\n" + plain,
        ",Dir X,Dir Y,Dir Z,max_distance,x (m),y,z,note\n0,0,-1,0,,0.5,5,0,a b\n1,0,-1,0,3.5,0,5,0\n"};
    for (const auto& form : saved_forms_of(plain)) forms.push_back(form.second);
    for (const std::string& form : forms) {
        INFO(form);
        CHECK(answers_to_rays(form) ==
              "ray,hit,id,distance,x,y,z,nx,ny,nz,face\n0,1,box,4,0.5,1,0,0,1,0,-1\n"
              "1,0,,nan,nan,nan,nan,nan,nan,nan,-1\n");
    }
}

TEST_CASE("a bad ray names its line") {
    const std::pair<const char*, const char*> cases[] = {
        {"0,5,0,0,0,0", "2:1: the ray's direction is zero"},
        {"0,5,0,0,-1", "2:1: this line has 5 values"},
        {"0,5,5,0,0,0,-1,0", "2:1: this line has 8 values"},
        {"0,nan,0,0,-1,0", "2:3: \"nan\" is not a finite number"},
        {"0,,0,0,-1,0,9", "2:3: a number is missing"},
        {"0\t\t0\t0\t-1\t0\t9", "2:3: a number is missing"},
        {"0,5,0,0,-1,0,-2", "2:1: the ray's greatest distance"},
        {"1,500;5;0;0;-1;0", "2:1: \"1,500\" has a comma"},
        {"2e9,5,0,0,-1,0", "2:1: the ray starts past the limit"},
        {"#N/A,5,0,0,-1,0", "2:1: \"#N/A\" is not a number"},
        {"#WERT!;5;0;0;-1;0", "2:1: \"#WERT!\" is not a number"},
        {"#NV\t#NV\t0\t0\t-1\t0", "2:1: \"#NV\" is not a number"},
        {"#ЗНАЧ!;5,5;0;0;-1;0", "2:1: \"#ЗНАЧ!\" is not a number"},
        {"0,5,0,0,-1,-1.#IND", "2:12: \"-1.#IND\" is not a"},
        {"#####;5;0;0;-1;0", "2:1: \"#####\" is not a number"},
        {"0,5,0,0,-1,0,#NV", "2:14: \"#NV\" is not a number"},
        {"1,203.5;5;0;0;-1;0", "2:1: \"1,203.5\" has thousands separators"},
        {"a,b,c,d,e,f", "2:1: \"a\" is not a number"}};
    for (const auto& entry : cases) {
        CHECK_SAYS(error_from([&] { answers_to_rays(fmt::format("0,5,0,0,-1,0\n{}\n", entry.first)); }),
                   fmt::format("r.csv:{}", entry.second));
    }
    for (const char* first :
         {"0,five,0,0,-1,0", "nan,nan,nan,nan,nan,nan", "oops", "dx,dy,dz,a,b,c", "x (mm),y,z,dx,dy,dz"}) {
        CHECK_SAYS(error_from([&] { answers_to_rays(fmt::format("{}\n0,5,0,0,-1,0\n", first)); }),
                   "r.csv:1:");
    }
}

TEST_CASE("hits are printed as text, JSON and CSV") {
    const std::string rays = "0,5,0,0,-1e-200,0\n9,5,0,0,-1,0\n";
    CHECK(answers_to_rays(rays, {RayFormat::text}) ==
          "ray 0: box at 4 m, point 0,1,0, normal 0,1,0\nray 1: no hit\n");
    CHECK(answers_to_rays(rays, {.format = RayFormat::json, .min_distance = 4.5, .all = true}) ==
          R"({"version": 1, "results": [
  {"hit": true, "hits": [{"id": "box", "distance": 5, "point": [0, 0, 0], "normal": [0, 1, 0]}]},
  {"hit": false, "hits": []}
]}
)");
    CHECK(answers_to_rays("# none\n", {RayFormat::json}) == "{\"version\": 1, \"results\": [\n]}\n");
    CHECK_SAYS(answers_to_rays(rays, {RayFormat::csv}, world_of_a_box(R"(=A1,\"x\"\u001b)")),
               R"(0,1,"'=A1,""x""\x1b",4,)");
}

TEST_CASE("a long ray file is answered in order, whatever the thread count") {
    constexpr int count = 70'000;
    std::string rays;
    std::string wanted;
    for (int ray = 0; ray < count; ++ray) {
        rays += fmt::format("0,{},0,0,-1,0\n", ray + 2);
        wanted += fmt::format("ray {}: box at {} m, point 0,1,0, normal 0,1,0\n", ray, ray + 1);
    }
    for (const unsigned threads : {1U, 3U}) {
        set_thread_count(threads);
        std::vector<std::uint64_t> reports;
        const bool same =
            answers_to_rays(rays, {.progress = [&](std::uint64_t done) { reports.push_back(done); }}) ==
            wanted;
        CHECK(same);
        CHECK(reports.size() > 1);
        CHECK(reports.back() == count);
    }
    set_thread_count(0);
}

}  // namespace
}  // namespace plumb::testing
