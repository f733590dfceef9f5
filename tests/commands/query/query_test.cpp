#include <doctest/doctest.h>

#include "commands/query/service.hpp"
#include "formats/load.hpp"
#include "formats/native/scene_writer.hpp"
#include "support/files.hpp"
#include "support/saved_forms.hpp"

namespace plumb::testing {
namespace {

/// A room served over the protocol.
struct ServedRoom {
    World load() {
        folder.write("tile.obj", "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 1 2 3 4\n");
        return World(load_scene(folder.write("room.json", R"({"levels": [{"id": "L",
            "slabs": [{"id": "floor", "polygon": [[0, 0], [6, 0], [6, 6], [0, 6]], "elevation": 0.25}],
            "walls": [{"id": "w", "start": [0, 0], "end": [6, 0], "height": 2,
                       "openings": [{"id": "door", "offset": 1, "width": 1, "height": 1.5}]}],
            "ceilings": [{"id": "c", "polygon": [[0, 0], [6, 0], [6, 6], [0, 6]]}],
            "items": [{"id": "crate", "name": "Crate", "metadata": {"k": 1}, "position": [3, 0, 3], "dimensions": [1, 1, 1]},
                      {"id": "tile", "position": [2.5, 1, 2.5], "mesh": "tile.obj"}]}]})")));
    }

    /// The answers, without the last newline.
    std::string ask(const std::string& requests) {
        TextInput input = TextInput::from_memory(requests, "-", InputKind::dialogue);
        std::ostringstream out;
        serve_queries(service, input, out);
        return out.str().substr(0, out.str().size() - 1);
    }

    [[nodiscard]] std::string saved() const {
        return to_native_json(world.scene(), folder.path("room.json"));
    }

    ScratchFolder folder;
    World world = load();
    QueryService service{world, {folder.path("room.json")}};
};

TEST_CASE_FIXTURE(ServedRoom, "questions are answered, with their tag") {
    CHECK(
        ask(R"({"op": "raycast", "origin": [3.1, 2, 3], "direction": [0, -2, 0], "ignoreIds": ["crate"], "tag": [1, "a"]})") ==
        R"({"ok":true,"tag":[1,"a"],"hit":true,"id":"tile","distance":0.75,"point":[3.1,1.25,3],"normal":[0,1,0],"face":0})");
    CHECK(ask(R"({"op": "raycast", "rays": [[5, 2, 5, 0, -1, 0, 1], [9, 2, 9, 0, -1, 0, null]]})") ==
          R"({"ok":true,"results":[{"hit":false},{"hit":false}]})");
    CHECK(ask(R"({"op": "overlap", "min": [3, 1, 3], "max": [4, 2, 4], "faces": true})") ==
          R"({"ok":true,"ids":["crate","tile"],"faces":{"tile":[0]}})");
    CHECK(ask(R"({"op": "below", "id": "crate", "method": "ray"})") ==
          R"({"ok":true,"id":"crate","supported":true,"below":"floor","gap":0})");
    CHECK(ask(R"({"op": "slabElevation", "position": [6.2, 0, 3]})") ==
          R"({"ok":true,"elevation":0,"slab":null})");
    CHECK_SAYS(ask(R"({"op": "slabElevation", "position": [6.2, 0, 3], "dimensions": [1, 1, 1]})"),
               R"("slab":"floor")");
    CHECK_SAYS(ask(R"({"op": "slabElevation", "start": [1, 1], "end": [5, 1]})"), R"("elevation":0.25)");
    CHECK_SAYS(ask(R"({"op": "elevations"})"), R"("levels":[{"id":"L")");
    CHECK(ask(R"({"op": "check"})") == R"({"ok":true,"findings":[]})");
}

TEST_CASE_FIXTURE(ServedRoom, "placements are judged on floors, walls and ceilings") {
    CHECK_SAYS(ask(R"({"op": "canPlaceOnFloor", "position": [3.5, 0, 3], "dimensions": [1, 0.5, 1]})"),
               R"("valid":false,"conflictIds":["crate"],"reason":)");
    CHECK(ask(R"({"op": "canPlaceOnWall", "wall": "w", "x": 4, "y": 1.8, "dimensions": [1, 0.5, 0.1]})") ==
          R"({"ok":true,"valid":true,"conflictIds":[],"findings":[],"adjustedY":1.45,"wasAdjusted":true})");
    CHECK(
        ask(R"({"op": "canPlaceOnCeiling", "ceiling": "c", "position": [1, -0.2, 3], "dimensions": [1, 0.2, 1]})") ==
        R"({"ok":true,"valid":true,"conflictIds":[],"findings":[]})");
}

TEST_CASE_FIXTURE(ServedRoom, "an update changes only what it names") {
    const std::string before = saved();
    CHECK(ask(R"({"op": "update", "id": "crate", "set": {"POSITION": [4, 0, 3], "name": null}}
                 {"op": "update", "id": "tile", "set": {"static": true}}
                 {"op": "update", "id": "door", "set": {"offset": 2}}
                 {"op": "update", "id": "w", "set": {"height": null}})") ==
          "{\"ok\":true}\n{\"ok\":true}\n{\"ok\":true}\n{\"ok\":true}");
    std::string wanted = with_all_replaced(before, "[3, 0, 3]", "[4, 0, 3]");
    wanted = with_all_replaced(wanted, R"("name": "Crate", )", "");
    wanted = with_all_replaced(wanted, R"("mesh")", R"("static": true, "mesh")");
    wanted = with_all_replaced(wanted, R"("offset": 1)", R"("offset": 2)");
    CHECK(saved() == with_all_replaced(wanted, R"("height": 2, )", ""));
    CHECK(std::get<Item>(*world.find("crate")).source.line == 6);
}

TEST_CASE_FIXTURE(ServedRoom, "objects are created, deleted and saved") {
    const std::string twin =
        R"({"op": "create", "kind": "item", "object": {"position": [2.5, 1, 2.5], "mesh": "tile.obj"}})";
    const std::string first = ask(twin);
    CHECK(ask(twin) == with_all_replaced(first, "\"}", "-2\"}"));
    CHECK(world.scene().items.back().mesh == std::get<Item>(*world.find("tile")).mesh);
    CHECK(
        ask(R"({"op": "create", "kind": "opening", "wall": "w", "object": {"id": "gap", "offset": 4, "width": 1, "height": 1}})") ==
        R"({"ok":true,"id":"gap"})");
    CHECK(ask(R"({"op": "delete", "id": "w"})") == R"({"ok":true,"removedIds":["door","gap"]})");
    CHECK(ask(R"({"op": "save", "path": ")" + folder.path("new.json") + "\"}") == R"({"ok":true})");
    CHECK(contents_of(folder.path("new.json")) == saved());
}

TEST_CASE_FIXTURE(ServedRoom, "a refused request says why and changes nothing") {
    const std::pair<const char*, const char*> cases[] = {
        {"{not json", "line 1, column 2"},
        {"[1]", "expected an object"},
        {R"({"tag": 7})", R"("tag":7,"error":"\"op\" is missing")"},
        {R"({"op": "racyast"})", R"(did you mean \"raycast\")"},
        {R"({"op": "delete", "id": "crate", "idd": 1})", R"(unknown key \"idd\" (did you mean \"id\"?))"},
        {R"({"op": "raycast", "origin": [0, 0, 0]})", "give either"},
        {R"({"op": "raycast", "rays": [[0, 0, 0, 1, 0, 0], [0, 0, 0, 0, 0, 0]]})",
         "[1]: the ray's direction is zero"},
        {R"({"op": "overlap", "min": [1, 1, 1], "max": [0, 2, 2]})", "must not be past"},
        {R"({"op": "canPlaceOnWall", "wall": "crate", "x": 1, "y": 1, "dimensions": [1, 1, 1]})",
         "no wall called"},
        {R"({"op": "create", "kind": "slab", "object": {}})", R"(\"polygon\" is missing)"},
        {R"({"op": "create", "object": {}})", R"(\"kind\" is missing)"},
        {R"({"op": "update", "id": "crate", "set": {"position": [5, 0, 5], "dimensions": null}})",
         "is missing"},
        {R"({"op": "update", "id": "crate", "set": {"postion": [5, 0, 5]}})", R"(did you mean \"position\")"},
        {R"({"op": "update", "id": "crate", "set": {"id": "other"}})", "cannot be changed"},
        {R"({"op": "update", "id": "tile", "set": {"mesh": "gone.obj"}})", "gone.obj: cannot be read"},
        {R"({"op": "update", "id": "nobody", "set": {}})", "nobody"},
        {R"({"op": "setBlock", "blocks": "b", "cell": [0, 0.5, 0], "present": true})", "whole number"},
        {R"({"op": "save", "path": ""})", "not a file name"}};
    const std::string before = saved();
    for (const auto& entry : cases) {
        const std::string answer = ask(entry.first);
        CHECK(answer.starts_with(R"({"ok":false,)"));
        CHECK_SAYS(answer, entry.second);
    }
    CHECK(saved() == before);
}

TEST_CASE_FIXTURE(ServedRoom, "requests are the same however they were saved") {
    const std::string requests =
        "{\"OP\": \"Check\", \"tag\": \"é\",} // one\n\n# note\n{\"op\": \"check\"}\n";
    for (const auto& form : saved_forms_of(requests)) {
        INFO(form.first);
        CHECK(ask(form.second) ==
              "{\"ok\":true,\"tag\":\"é\",\"findings\":[]}\n{\"ok\":true,\"findings\":[]}");
    }
}

}  // namespace
}  // namespace plumb::testing
