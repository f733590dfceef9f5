#include "report/close_ups/close_ups.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "report/close_ups/tiles.hpp"
#include "report/page/embedding.hpp"
#include "report/pictures/pictures.hpp"

namespace plumb {
namespace {

/// A rough sheet of squares of 1 m, which simplifying cannot shrink.
std::shared_ptr<const Mesh> rough_sheet(std::uint32_t side) {
    std::mt19937 random(7);
    Mesh mesh;
    for (std::uint32_t i = 0; i <= side; ++i) {
        for (std::uint32_t k = 0; k <= side; ++k) {
            mesh.geometry.vertices.emplace_back(i, static_cast<double>(random() % 200) / 1000, k);
            const std::uint32_t at = i * (side + 1) + k;
            if (i == side || k == side) continue;
            mesh.geometry.triangles.push_back({at, at + 1, at + side + 2});
            mesh.geometry.triangles.push_back({at, at + side + 2, at + side + 1});
        }
    }
    return std::make_shared<Mesh>(std::move(mesh));
}

/// A crate in the air over each of `copies` copies of one sheet.
SceneReport crates_over(const std::shared_ptr<const Mesh>& sheet, int copies) {
    Scene scene;
    scene.levels.push_back({{"main"}});
    for (int copy = 0; copy < copies; ++copy) {
        scene.items.push_back({{{fmt::format("land{}", copy)}}, Vec3(1000 * copy, 0, 0), {}, sheet});
        scene.items.back().is_static = true;
        scene.items.push_back({{{fmt::format("crate{}", copy)}}, Vec3(1000 * copy + 8, 1, 8), Vec3(1)});
    }
    const World world(std::move(scene));
    SceneReport report{.result = check(world)};
    report.close_ups =
        std::make_shared<SceneCloseUps>(stage_close_ups(world, {}, worst_first(report.result)));
    return report;
}

std::size_t bytes_of_tiles(const SceneReport& report) {
    std::size_t bytes = 0;
    for (const std::string& record : report.close_ups->records)
        bytes += record.starts_with(R"({"of")") ? record.size() : 0;
    return bytes;
}

TEST_CASE("a mesh is embedded once, and only near findings") {
    const std::size_t of_small = bytes_of_tiles(crates_over(rough_sheet(22), 1));
    CHECK(of_small > 3000);
    CHECK(bytes_of_tiles(crates_over(rough_sheet(22), 5)) == of_small);
    // It has 16 times the triangles.
    CHECK(bytes_of_tiles(crates_over(rough_sheet(88), 1)) < 2 * of_small);
}

TEST_CASE("a fault that is only a place, or is about a collider, has a close-up and a mark of its own") {
    Scene scene;
    scene.levels.push_back({{"main"}});
    scene.items.push_back({{{"Wall"}}, Vec3(0), Vec3(4)});
    scene.nodes.push_back({.name = "Wall", .kind = NodeKind::static_body});
    scene.colliders.push_back({{{"Wall"}}, Vec3(1, 0, 0), Vec3(4)});
    scene.colliders[0].node = NodeId{0};
    const World world(std::move(scene));
    const Bounds hole{Vec3(1), Vec3(2)};
    SceneReport report{.path = "s.tscn"};
    report.result.findings = {
        {.rule = Rule::truncated, .point = Vec3(0)},
        {.rule = Rule::truncated, .region = hole},
        {.rule = Rule::stray, .ids = {"Start"}, .point = Vec3(1), .subject = "Start", .other = "Wall"},
        {.rule = Rule::data, .ids = {"Wall"}, .subject = "Wall", .other = "Wall", .region = hole}};
    const SceneCloseUps staged = stage_close_ups(world, {}, worst_first(report.result));
    std::vector<std::string> casts;
    for (const Finding& finding : report.result.findings) {
        const std::string& view =
            staged.records[staged.by_finding.at(close_up_key(finding)).value_or(CloseUp()).view];
        std::string& cast = casts.emplace_back();
        for (const char* role : {"subject", "other", "space"})
            cast += view.find(fmt::format(R"("{}":)", role)) != std::string::npos ? role[0] : '-';
    }
    CHECK(staged.by_finding.size() == 4);
    CHECK(casts == std::vector<std::string>{"--s", "--s", "-os", "sos"});

    report.close_ups = std::make_shared<SceneCloseUps>(staged);
    report.pictures =
        std::make_shared<ScenePictures>(draw_pictures(world, report.result.findings, Viewer::zooming));
    Printer page;
    write_html_report(page, {{report}});
    for (int number = 1; number <= 4; ++number)
        CHECK(page.pending().find(fmt::format(R"(data-number="{}")", number)) != std::string::npos);
    CHECK(page.pending().find(R"(data-level="none")") == std::string::npos);
}

TEST_CASE("a thinned mesh has the triangles asked for, and says how far it is off") {
    const auto sheet = rough_sheet(22);
    TriangleMesh thin;
    const double error = thin_out(sheet->geometry, Vec3(2), 600, thin);
    CHECK((thin.triangles.size() > 550 && thin.triangles.size() <= 600));
    // Stretched, the sheet's bumps are up to 0.4 m.
    CHECK((error > 0.02 && error < 0.4));
}

TEST_CASE("past its budget a page keeps the worst close-ups, and says how many it left out") {
    const SceneReport one = crates_over(rough_sheet(22), 1);
    const std::vector<SceneReport> scenes(close_up_budget / bytes_of_tiles(one) + 10, one);
    std::vector<SceneFinding> listed;
    listed.reserve(scenes.size());
    for (const SceneReport& scene : scenes) listed.push_back({&scene, &scene.result.findings.at(0)});
    CHECK(Embedding(std::span(listed).first(3)).note().empty());

    const Embedding embedding(listed);
    std::size_t kept = 0;
    while (kept < listed.size() && embedding.share_of(kept).extent == Embedding::Extent::whole) ++kept;
    CHECK(kept > listed.size() * 9 / 10);
    CHECK(embedding.share_of(listed.size() - 1).extent == Embedding::Extent::left_out);
    CHECK(embedding.note() ==
          fmt::format("To keep the page's 3D shapes within 3 MB, {} findings have no close-up.",
                      listed.size() - kept));
    Printer out;
    for (const SceneReport& scene : scenes) embedding.write(out, scene, 0);
    constexpr std::size_t bytes_of_a_view = 400;
    CHECK(out.pending().size() < close_up_budget + bytes_of_a_view * listed.size());
}

}  // namespace
}  // namespace plumb
