"""The query protocol and ray stream over real pipes, and the examples in their pages of the manual."""
import json
import os
import re
import select
import subprocess
import sys

import jsonschema
from harness import PLUMB, ROOT, CliTest, box, cube_obj, level_of


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)[1]


class Pipes(CliTest):
    def first_answer(self, arguments, sent):
        """The first line that comes back while standard input is still open."""
        with subprocess.Popen([PLUMB, *arguments], cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            child.stdin.write(sent)
            child.stdin.flush()
            self.assertTrue(select.select([child.stdout], [], [], 60)[0], "no answer while the input is open")
            return child.stdout.readline().decode()

    def test_a_request_is_answered_before_more_input_is_awaited(self):
        scene = self.write("s.json", level_of(box("a")))
        for tail in (b"\n", b"\r\n", b"\r", b'\n\n{"op": '):
            with self.subTest(tail):
                self.assertEqual(self.first_answer(["query", scene], b'{"op": "check"}' + tail), '{"ok":true,"findings":[]}\n')

    def test_a_ray_is_answered_before_more_input_is_awaited(self):
        scene = self.write("s.json", level_of(box("a")))
        self.assertIn("a at 4 m", self.first_answer(["raycast", scene, "--rays", "-"], b"0,5,0,0,-1,0\n# more to come\n"))


class Edits(CliTest):
    def rules_around(self, scene, edit):
        requests = "".join(json.dumps(request) + "\n" for request in ({"op": "check"}, edit, {"op": "check"}))
        before, _, after = map(json.loads, self.plumb("query", scene, stdin=requests, status=0).stdout.splitlines())
        return [[found["rule"] for found in answer["findings"]] for answer in (before, after)]

    def test_a_warning_about_the_file_goes_with_the_edit_that_mends_it(self):
        twice = self.write("s.json", level_of(blocks=[{"id": "b", "cells": [[0, 0, 0], [0, 0, 0], [1, 0, 0]]}]))
        self.assertEqual(self.rules_around(twice, {"op": "setBlock", "blocks": "b", "cell": [0, 0, 0], "present": False}),
                         [["data"], []])
        alone = self.write("m.obj", cube_obj("cube"))
        self.assertEqual(self.rules_around(alone, {"op": "create", "kind": "item", "object": box("n", 1)}),
                         [["data"], ["collision"]])


class Layers(CliTest):
    def test_a_layer_that_nothing_is_on_gets_a_remark(self):
        scene = self.write("s.json", level_of(box("a", layer="props")))
        for command in (["below", scene], ["raycast", scene, "--origin", "0,5,0", "--direction", "0,-1,0"]):
            for flag in ("--layers", "--exclude-layers"):
                with self.subTest(command=command[0], flag=flag):
                    self.assertEqual(self.plumb(*command, flag, "props", status=0).stderr, "")
                    self.assertEqual(self.plumb(*command, flag, "props,prop", status=0).stderr,
                                     's.json: nothing is on layer "prop"; the nearest is "props"\n')


class Saving(CliTest):
    def test_a_scene_that_could_not_be_loaded_again_is_not_saved(self):
        scene = self.write("s.json", level_of(box("a")))
        before = self.read(scene)
        answers = self.plumb("query", scene, stdin='{"op": "delete", "id": "a"}\n{"op": "save", "path": "s.json"}', status=0)
        self.assertIn("no objects", json.loads(answers.stdout.splitlines()[1])["error"])
        self.assertEqual(self.read(scene), before)

    def test_what_is_unchecked_keeps_its_metadata(self):
        export = json.loads((ROOT / "scenes" / "pascal-flat.json").read_text())
        export["nodes"]["stack"] = {"id": "stack", "type": "chimney", "parentId": "rseg_main", "metadata": {"sku": "R-1"}}
        export["nodes"]["vent"] = {"id": "vent", "type": "item", "parentId": "roof_main", "metadata": {"sku": "V-2"},
                                   "asset": {"dimensions": [1, 1, 1]}}
        self.plumb("query", self.write("e.json", export), stdin='{"op": "save", "path": "s.json"}', status=0)
        kept = {one["id"]: one.get("metadata") for level in json.loads(self.read("s.json"))["levels"]
                for one in level.get("unchecked", [])}
        self.assertEqual((kept["stack"], kept["vent"]), ({"sku": "R-1"}, {"sku": "V-2"}))

    def test_a_save_replaces_only_a_native_scene(self):
        def saves(scene, path):
            request = json.dumps({"op": "save", "path": path})
            return json.loads(self.plumb("query", scene, stdin=request, status=0).stdout)["ok"]

        self.write("plumb.json", {})
        self.write("cube.mesh", cube_obj("cube"))
        native = self.write("s.json", level_of({"id": "a", "position": [0, 0, 0], "mesh": "cube.mesh"}))
        export = self.write("export.json", (ROOT / "scenes" / "pascal-flat.json").read_text())
        for path in ("plumb.json", "cube.mesh", "new.obj", "-"):
            self.assertFalse(saves(native, path), path)
        self.assertFalse(saves(export, export))
        self.assertFalse(saves("cube.mesh", "cube.mesh"))
        self.assertTrue(saves(native, native))
        self.assertTrue(saves(export, "converted.json"))


class Manual(CliTest):
    def test_the_python_client_runs(self):
        (self.folder / "plumb").symlink_to(PLUMB)
        done = subprocess.run([sys.executable, "-c", example("queries.md", "python")], cwd=ROOT, capture_output=True, text=True,
                              env={**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"}, timeout=120)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertRegex(done.stdout, r"^The crate stands on (?!None)\S+\n$")

    def test_the_example_scene_passes_and_takes_the_example_rays(self):
        scene = self.write("shop.json", example("scenes.md", "json"))
        self.plumb("check", scene, "--fail-on", "info", status=0)
        results = self.json("raycast", scene, "--rays", self.write("r.csv", example("queries.md", "csv")), status=0)["results"]
        self.assertEqual([result.get("id") for result in results], ["floor", None])

    def test_the_schema_and_the_reader_know_the_same_fields(self):
        schema = json.loads((ROOT / "docs" / "schemas" / "scene.schema.json").read_text())
        text = (ROOT / "tests" / "fuzz" / "seeds" / "json" / "every-field.json").read_text(encoding="utf-8")
        jsonschema.validate(json.loads(text), schema)
        manual = (ROOT / "docs" / "scenes.md").read_text(encoding="utf-8")
        for definition in schema["definitions"].values():
            for key in definition.get("properties", {}):
                self.assertIn(f'"{key}":', text)
                if definition is not schema["definitions"]["allow"]:
                    self.assertRegex(manual, f'[`"]{key}[`"]')
