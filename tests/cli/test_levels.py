"""glTF levels through the commands, and the list of objects."""
import base64
import json
import struct
import subprocess
import xml.etree.ElementTree as xml

from harness import PLUMB, ROOT, CliTest, box, labels, level_of
from test_promises import validate

SAMPLE = ROOT / "scenes" / "courtyard.gltf"
STRUCTURE = ["--static", "tag:Structure"]


class GameProfile(CliTest):
    def level(self, lifted):
        crates = [box(f"crate{n}", 2 * n, 0.3 + n / 10 if n < lifted else 0) for n in range(20)]
        return self.write("s.json", {**level_of(box("floor", 20, -1, dimensions=[50, 1, 9]), *crates), "ground": None})

    def test_text_groups_copies_and_sums_up_what_was_excused(self):
        self.write("plumb.json", {"profile": "game"})
        lines = self.plumb("check", self.level(5), status=1).stdout.splitlines()
        self.assertIn("error[floating] crate4 floats 70 cm above floor", lines[0])
        self.assertIn("and 4 more like it", lines[1])
        self.assertEqual(lines[2], "Taken as meant: 1 scenery. --profile strict judges them all.")
        report = self.json("check", self.level(11), status=0)
        validate(report, "report")
        self.assertEqual(report["scenes"][0]["excused"], {"scenery": 1, "copies": 11})

    def test_objects_have_roles_only_under_it(self):
        self.assertNotIn("role", self.json("objects", self.level(0), status=0)["objects"][0])
        self.write("plumb.json", {"scenery": "id:crate0"})
        rows = self.json("objects", "s.json", "--profile", "game", status=0)["objects"]
        self.assertEqual([row["id"] for row in rows if row["role"] == "scenery"], ["crate0", "floor"])

    def test_a_noisy_obj_file_suggests_it(self):
        self.plumb("export", self.level(15), "-o", "level.obj", status=0)
        self.assertIn("--profile game", self.plumb("check", "level.obj", status=1).stderr)
        self.assertEqual(self.plumb("check", "level.obj", "--profile", "strict", status=1).stderr, "")


class Levels(CliTest):
    def setUp(self):
        super().setUp()
        self.level = json.loads(SAMPLE.read_text())
        self.binary = base64.b64decode(self.level["buffers"][0].pop("uri").split(",")[1])

    def glb(self, name):
        text = json.dumps(self.level).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I", len(text)) + b"JSON" + text + struct.pack("<I", len(self.binary)) + b"BIN\0" + self.binary
        self.write(name, "")
        (self.folder / name).write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks)
        return name

    def lift_a_barrel(self):
        index = [node["name"] for node in self.level["nodes"]].index("Barrel")
        self.level["nodes"][index]["translation"][1] += 0.4
        return f"/nodes/{index}"

    def test_the_sample_is_sound_in_any_form(self):
        self.plumb("check", SAMPLE, *STRUCTURE, "--fail-on", "warning", status=0)
        rows = self.json("objects", SAMPLE, status=0)
        self.plumb("export", self.glb("s.glb"), "-o", "out.json", status=0)
        validate(json.loads(self.read("out.json")), "scene")
        for name in ("s.glb", "out.json"):
            self.assertEqual(self.json("objects", name, "--profile", "game", status=0), rows)
        for content in (SAMPLE.read_bytes(), (self.folder / "s.glb").read_bytes()):
            piped = subprocess.run([PLUMB, "objects", "-", "--format", "json"], input=content, capture_output=True, check=True)
            self.assertEqual(json.loads(piped.stdout), rows)

    def test_the_manual_shows_the_samples_objects(self):
        shown = self.plumb("objects", SAMPLE, status=0).stdout.splitlines()[:4]
        self.assertIn("\n".join(shown), (ROOT / "docs" / "levels.md").read_text())

    def test_every_report_shows_a_glb_findings_pointer(self):
        pointer = self.lift_a_barrel()
        outputs = [f"--output={form}={form}.out" for form in ("json", "sarif", "github", "gitlab", "junit", "html")]
        text = self.plumb("check", self.glb("s.glb"), *STRUCTURE, *outputs, status=1).stdout
        self.assertRegex(text, rf"^s\.glb#{pointer}: error\[floating\] Barrel")
        report = json.loads(self.read("json.out"))
        validate(report, "report")
        self.assertEqual(report["scenes"][0]["findings"][0]["location"]["pointer"], pointer)
        (place,) = json.loads(self.read("sarif.out"))["runs"][0]["results"][0]["locations"]
        self.assertEqual(place["physicalLocation"]["region"]["startLine"], 1)
        self.assertEqual(place["logicalLocations"][0]["fullyQualifiedName"], pointer)
        self.assertRegex(self.read("github.out"), rf"^::error file=s\.glb,line=1,.*{pointer}: Barrel")
        (issue,) = json.loads(self.read("gitlab.out"))
        self.assertEqual((issue["location"]["lines"]["begin"], issue["description"].split(":")[0]), (1, pointer))
        self.assertIn(pointer, xml.fromstring(self.read("junit.out")).find(".//failure").get("message"))
        self.assertIn(f"s.glb#{pointer}", self.read("html.out"))

    def test_a_folder_takes_the_models_that_are_included(self):
        def checked(*more, **how):
            report = self.json("check", *more, *STRUCTURE, status=0, **how)
            return [scene["path"] for scene in report["scenes"]], report["summary"].get("passedOver", 0)

        self.write("game/a.json", level_of(box("a")))
        self.write("game/maps/grass.png", "")
        self.glb("game/maps/One.GLB")
        self.glb("game/props/crate.glb")
        self.assertEqual(checked("game"), (["game/a.json"], 2))
        self.assertIn("--include", self.plumb("check", "game", status=0).stdout)
        self.assertEqual(checked("game", "--include", "maps/*"), (["game/a.json", "game/maps/One.GLB"], 1))
        validate({"include": ["maps/*.glb"]}, "settings")
        self.write("plumb.json", {"include": ["maps/*.glb"]})
        self.assertEqual(checked(".", cwd="game/maps"), (["One.GLB"], 0))
        self.assertEqual(checked("game", "--include", "crate.glb")[1], 0)

    def test_no_output_replaces_a_model_or_its_buffer(self):
        (self.folder / "data.bin").write_bytes(self.binary)
        self.level["buffers"][0]["uri"] = "data.bin"
        self.write("s.gltf", self.level)
        self.write("s.json", level_of({"id": "yard", "position": [0, 0.2, 0], "mesh": "s.gltf"}))
        for scene in ("s.gltf", "s.json"):
            for target in ("data.bin", "s.gltf"):
                self.refused("check", scene, "--output", f"json={target}", saying="is an input")
                answer = self.plumb("query", scene, stdin=json.dumps({"op": "save", "path": target}), status=0).stdout
                self.assertFalse(json.loads(answer)["ok"])
        self.assertEqual((self.folder / "data.bin").read_bytes(), self.binary)

    def test_a_baseline_hides_a_levels_finding(self):
        self.lift_a_barrel()
        self.assertEqual(labels(self.json("check", self.glb("s.glb"), *STRUCTURE, status=1)), ["floating Barrel"])
        self.plumb("check", "s.glb", *STRUCTURE, "--write-baseline", "known.json", status=0)
        self.plumb("check", "s.glb", *STRUCTURE, "--baseline", "known.json", status=0)


class Objects(CliTest):
    def test_each_solid_has_a_row_with_tight_bounds(self):
        wedge = {"vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 1]], "faces": [[0, 1, 2]]}
        openings = [{"id": "arch", "kind": "opening", "offset": 1, "width": 1, "height": 2},
                    {"id": "door", "offset": 3, "width": 1, "height": 2}]
        self.write("s.json", level_of(
            {"id": "wedge", "name": "Wedge", "layer": "props", "position": [0, 0, 0], "mesh": wedge, "rotation": [0, 0.7853981633974483, 0]},
            elevation=10, walls=[{"id": "wall", "start": [0, 5], "end": [4, 5], "openings": openings}],
            blocks=[{"id": "grid", "size": 2, "cells": [[1, 0, 1], [2, 1, 1]]}, {"id": "none", "cells": []}], unchecked=[{"id": "roof", "kind": "roof"}]))
        half = round(0.5 ** 0.5, 9)
        self.assertEqual(self.json("objects", "s.json", status=0), {"version": 1, "objects": [
            {"id": "door", "kind": "door", "layer": "door", "level": "main", "min": [2.5, 10, 4.95], "max": [3.5, 12, 5.05]},
            {"id": "grid", "kind": "block", "layer": "block", "level": "main", "min": [2, 10, 2], "max": [6, 14, 4]},
            {"id": "wall", "kind": "wall", "layer": "wall", "level": "main", "min": [0, 10, 4.95], "max": [4, 12.5, 5.05]},
            {"id": "wedge", "name": "Wedge", "kind": "item", "layer": "props", "level": "main", "min": [0, 10, -half], "max": [half, 11, half]}]})
        self.assertRegex(self.plumb("objects", "s.json", status=0).stdout, r"\nWedge \(wedge\) +item +props +main +0\.000 +10\.000 +-0\.707 ")

    def test_twins_made_by_queries_are_numbered_in_turn(self):
        create = json.dumps({"op": "create", "kind": "item", "object": {"position": [0, 0, 0], "dimensions": [1, 1, 1]}}) + "\n"
        answers = self.plumb("query", self.write("s.json", level_of(box("a"))), stdin=create * 300, status=0).stdout
        ids = [json.loads(line)["id"] for line in answers.splitlines()]
        self.assertEqual(ids[1:], [f"{ids[0]}-{n}" for n in range(2, 301)])
