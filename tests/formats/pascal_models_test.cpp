#include <doctest/doctest.h>

#include "formats/native/scene_writer.hpp"
#include "formats/pascal_exports.hpp"
#include "support/files.hpp"
#include "support/gltf_files.hpp"

using namespace plumb;
using namespace plumb::testing;

namespace {

class AssetFolder {
public:
    AssetFolder() {
        const Bounds cube{{-0.25, 0, -0.25}, {0.25, 0.5, 0.25}};
        for (const char* slug : {"cube", "chair", "palm", "fence"}) add(slug, {cube});
        add("table", {{{-1, 0.7, -0.5}, {1, 0.75, 0.5}},
                      {{-1, 0, -0.5}, {-0.9, 0.7, 0.5}},
                      {{0.9, 0, -0.5}, {1, 0.7, 0.5}}});
        add("door", {{{-0.5, 0, -0.1}, {0.5, 2, 0.1}}}, {{{-0.4, -0.1, -0.3}, {0.4, 1.9, 0.3}}});
        folder_.write("broken/model.glb", "glTF");
    }

    [[nodiscard]] Scene open(const std::string& nodes) const {
        return export_of(nodes, "'height': 2.5", "'visible': true", {.assets = folder_.path("")});
    }

private:
    void add(const std::string& slug, const std::vector<Bounds>& drawn,
             const std::vector<Bounds>& cutout = {}) {
        GltfDraft draft;
        draft.nodes.push_back(fmt::format(R"({{"mesh": {}}})", draft.add_mesh(boxes_mesh(drawn))));
        if (!cutout.empty())
            draft.nodes.push_back(
                fmt::format(R"({{"name": "cutout", "mesh": {}}})", draft.add_mesh(boxes_mesh(cutout))));
        folder_.write(slug + "/model.glb", draft.glb());
    }

    ScratchFolder folder_;
};

std::string modelled(std::string_view id, std::string_view slug, std::string_view position,
                     std::string_view asset = "'dimensions': [1, 1, 1]", std::string_view parent = "L",
                     std::string_view more = "") {
    return item_node(
        id, position,
        fmt::format("'name': '{0}', 'src': 'https://cdn.example/{0}/model.glb', {1}", slug, asset), parent,
        more);
}

}  // namespace

TEST_CASE("Pascal: a model is placed by its asset's transform, and its box elects the slab") {
    const World world(AssetFolder().open(
        slab_node("step", 0.4, 4, "'elevation': 0.2") +
        modelled("a", "cube", "[1, 0, 0]",
                 "'offset': [0.25, 0, 0], 'scale': [1, 2, 0.4], 'rotation': [0, 1.5707963267948966, 0]", "L",
                 ", 'scale': [2, 1, 1]") +
        node("w", "wall", "'start': [0, -5], 'end': [4, -5]") +
        modelled("b", "cube", "[1, 1, 0]", "'attachTo': 'wall-side', 'offset': [0, 0, 0.3]", "w",
                 ", 'side': 'front'")));
    CHECK(top_at(world, 1.31, 0.24) == 1.2);
    CHECK(top_at(world, 1.29, 0) == -9);
    CHECK(top_at(world, 1.71, 0) == -9);
    CHECK(top_at(world, 1, -4.41) == 1.5);
    CHECK(top_at(world, 1, -4.39) == -9);
}

TEST_CASE("Pascal: models may sink and hover a little") {
    const AssetFolder assets;
    const auto found = [&](const std::string& nodes) {
        const Scene scene = assets.open(nodes);
        CHECK(found_in(load_scene_from_memory(to_native_json(scene, "scene.json"))) == found_in(scene));
        return found_in(scene);
    };
    const std::string floor = slab_node("s", -2, 2, "'thickness': 0.3");
    CHECK(found(wall_node() + modelled("a", "cube", "[2, 0, 0.285]")) == "graze a w");
    CHECK(found(wall_node() + modelled("a", "cube", "[2, 0, 0.27]")) == "collision a w");
    CHECK(found(floor + modelled("a", "cube", "[2, 0, 0]", "'offset': [0, -0.04, 0]")) == "graze a s");
    CHECK(found(floor + modelled("a", "cube", "[2, 0, 0]", "'offset': [0, -0.06, 0]")) == "collision a s");
    CHECK(found(floor + modelled("a", "cube", "[2, 0, 0]", "'offset': [0, 0.1, 0]")).empty());
    CHECK(found(floor + modelled("a", "cube", "[2, 0.1, 0]")) == "floating a");
    CHECK(found(modelled("a", "fence", "[0, 0, 0]") + modelled("b", "fence", "[0.46, 0, 0]")) == "graze a b");
    CHECK(found(modelled("a", "fence", "[0, 0, 0]") + modelled("b", "cube", "[0.46, 0, 0]")) ==
          "collision a b");
    CHECK(found(modelled("a", "palm", "[0, 0, 0]") + modelled("b", "palm", "[0.2, 0, 0]")).empty());
    const std::string table = modelled("t", "table", "[0, 0, 0]", "'dimensions': [2, 0.8, 1]");
    CHECK(found(table + modelled("a", "chair", "[0, 0, 0]")).empty());
    CHECK(found(table + modelled("a", "chair", "[0.8, 0, 0]")) == "collision a t");
    CHECK(found(table + modelled("a", "lost-chair", "[0.8, 0, 0]")).empty());
}

TEST_CASE("Pascal: a door item is measured by its cutout") {
    const Scene scene = AssetFolder().open(
        wall_node() + modelled("d", "door", "[2, 0, 0]",
                               "'attachTo': 'wall', 'category': 'door', 'dimensions': [1.5, 2, 0.5]", "w"));
    const Opening& door = scene.walls.at(0).openings.at(0);
    CHECK(door.width == doctest::Approx(0.8));
    CHECK(door.height == doctest::Approx(1.9));
    CHECK(door.sill == 0);
}

TEST_CASE("Pascal: one remark lists the models that stay boxes") {
    const Scene scene = AssetFolder().open(
        modelled("a", "lost", "[0, 0, 0]") + modelled("b", "broken", "[2, 0, 0]") +
        modelled("c", "cube", "[4, 0, 0]", "'scale': [100, 100, 100]") + modelled("d", "..", "[6, 0, 0]"));
    CHECK(std::none_of(scene.items.begin(), scene.items.end(),
                       [](const Item& item) { return item.mesh != nullptr; }));
    REQUIRE(scene.remarks.size() == 1);
    for (const char* part : {"4 items", "lost (missing)", "broken (unreadable", "cube (far from"})
        CHECK_SAYS(scene.remarks[0], part);
    CHECK_SAYS(error_from([] {
                   export_of(wall_node(), "'level': 0", "'visible': true", {.assets = "no/such/folder"});
               }),
               "not a folder");
}

TEST_CASE("Pascal: measured boxes, hovering and things hung by a wall") {
    const auto by_a_wall = [](std::string_view position, std::string_view asset) {
        return found_in(export_of(wall_node() + item_node("a", position, asset)));
    };
    CHECK(by_a_wall("[2, 0, 0.3]", "'dimensions': [0.4, 0.8, 0.6]") == "graze a w");
    CHECK(by_a_wall("[2, 0, 0.3]", "'dimensions': [0.42, 0.8, 0.6]") == "collision a w");
    CHECK(by_a_wall("[2, 0.025, 2]", "").empty());
    CHECK(by_a_wall("[2, 0.03, 2]", "") == "floating a");
    CHECK(by_a_wall("[2, 1, 0.6]", "'name': 'Wall-hung basin'").empty());
    CHECK(by_a_wall("[2, 1, 0.61]", "'name': 'Wall-hung basin'") == "floating a");
    CHECK(by_a_wall("[2, 1, 0.6]", "'name': 'Basin'") == "floating a");
}
