"""The Godot sample through the commands."""
import json
import re
import shutil

from harness import ROOT, CliTest, labels
from test_promises import validate

YARD = "game/yard.tscn"


class Godot(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "scenes" / "godot", self.folder / "game")

    def test_the_manual_shows_real_output(self):
        shown = re.search(r"\$ plumb check (\S+)\n(.*?)```", (ROOT / "docs" / "godot.md").read_text(), re.S)
        self.assertEqual(shown[2], self.plumb("check", shown[1], cwd=ROOT, status=1).stdout)

    def test_a_finding_is_on_its_nodes_line_and_its_move_mends_it(self):
        report = self.json("check", YARD, status=1)
        validate(report, "report")
        (found,) = report["scenes"][0]["findings"]
        self.assertEqual((found["rule"], found["subject"], found["move"]), ("floating", "Props/Crate4", [0, -0.5, 0]))
        self.assertIn('name="Crate4"', self.read(YARD).splitlines()[found["subjectLocation"]["line"] - 1])
        self.write(YARD, self.read(YARD).replace("2, 0.5, -2.5)", "2, 0, -2.5)"))
        self.plumb("check", YARD, status=0)

    def test_a_project_is_checked_whole_without_its_menus(self):
        self.write("game/menu.tscn", '[gd_scene format=3]\n\n[node name="Menu" type="Control"]\n')
        report = self.json("check", "game", status=1)
        self.assertEqual(self.json("check", "game", "--include", "*.tscn", status=1), report)
        self.assertEqual([scene["path"] for scene in report["scenes"]], ["game/props/coin.tscn", "game/props/crate.tscn", YARD])
        self.assertEqual(labels(report), ["floating Props/Crate4"])
        self.refused("check", "game/menu.tscn", saying="none of its nodes shows 3D geometry")

    def test_groups_and_types_select(self):
        self.plumb("check", YARD, "--static", "tag:cargo", status=0)
        self.write("game/plumb.json", {"allow": [{"match": "tag:StaticBody3D", "reason": "on a hoist"}]})
        self.plumb("check", YARD, status=0)

    def test_the_other_commands(self):
        rows = {row["id"]: row for row in self.json("objects", YARD, "--scale", 2, status=0)["objects"]}
        self.assertEqual([rows["Walls[1,0,0]"][key] for key in ("role", "min", "max")], ["scenery", [15.2, 0, 0], [16, 4, 8]])
        (hit,) = self.json("raycast", YARD, "--origin", "6.5,5,-2.5", "--direction", "0,-1,0", status=0)["results"]
        self.assertEqual((hit["id"], hit["distance"]), ("Props/Crate3", 3.7))
        self.assertEqual(self.json("below", YARD, "Props/Crate3", status=0)["results"][0]["below"], "Dock")
        self.assertIn("floats 50 cm", self.plumb("query", YARD, stdin=json.dumps({"op": "check"}), status=0).stdout)
        self.plumb("plan", YARD, "-o", "plan.svg", status=0)
        self.assertIn("Crate4", self.read("plan.svg"))
        self.plumb("export", YARD, "-o", "yard.json", status=0)
        self.assertEqual(labels(self.json("check", "yard.json", "--profile", "game", status=1)), ["floating Props/Crate4"])

    def test_no_output_replaces_a_file_of_the_project(self):
        before = {path: path.read_bytes() for path in (self.folder / "game").rglob("*.*")}
        for name in ("props/crate.tscn", "tiles.tres", "project.godot"):
            self.refused("check", YARD, "--output", f"json=game/{name}", saying="is an input of this run")
            self.refused("raycast", YARD, "--origin", "0,5,0", "--direction", "0,-1,0", "-o", f"game/{name}", saying="is an input")
        self.assertEqual({path: path.read_bytes() for path in before}, before)

    def test_it_reads_the_same_as_windows_saves_it(self):
        wanted = self.plumb("check", YARD, status=1).stdout
        for path in (self.folder / "game").rglob("*.t*"):
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.plumb("check", YARD, status=1).stdout, wanted)
