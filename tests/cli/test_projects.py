"""Which files of a Godot project are checked, and what reports say of the rest."""
import json
import os
import pty
import select
import shutil
import subprocess
import xml.etree.ElementTree as xml

from harness import PLUMB, ROOT, CliTest, faulty
from test_promises import validate

TORN = "[gd_scene format=3]\n\n[node name="
SCENES = ["game/props/coin.tscn", "game/props/crate.tscn", "game/yard.tscn"]


class Projects(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "scenes" / "godot", self.folder / "game")

    def checked(self, *arguments, status=1, **how):
        return [scene["path"] for scene in self.json("check", *arguments, status=status, **how)["scenes"]]

    def test_a_folder_in_or_over_a_project_stands_for_its_scenes(self):
        self.assertEqual(self.checked("."), SCENES)
        self.assertEqual(self.checked("game/props", status=0), SCENES[:2])

    def test_addons_ignored_folders_data_and_models_are_left_alone(self):
        for name in ("addons/tool/demo.tscn", "old/demo.tscn", "old/.gdignore", "data/torn.json", "art/prop.glb"):
            self.write(f"game/{name}", TORN)
        self.write("game/data/room.json", faulty())
        done = self.plumb("check", "game", "--output", "json=r", status=1)
        self.assertEqual((done.stderr, "--include" in done.stdout), ("", False))
        report = json.loads(self.read("r"))
        validate(report, "report")
        self.assertEqual(report["passedOver"], ["game/addons/", "game/data/room.json", "game/data/torn.json", "game/old/"])
        self.assertEqual(self.checked("game/addons", "game/old", status=2), ["game/addons/tool/demo.tscn", "game/old/demo.tscn"])
        self.assertIn("game/data/room.json", self.checked("game", "--include", "room.json"))

    def test_paths_can_be_excluded_unless_they_are_named(self):
        self.write("game/maps/tests/torn.tscn", TORN)
        self.refused("check", "game", "--write-baseline", "known.json", saying="--exclude")
        for pattern in ("tests/*", "tests", "game/maps/", "torn.*"):
            self.assertEqual(self.checked("game", "--exclude", pattern), SCENES)
        self.write("game/plumb.json", {"exclude": ["tests/*"]})
        self.assertEqual(self.checked("game/maps/tests", status=2), ["game/maps/tests/torn.tscn"])
        (self.folder / "tests").mkdir()
        shutil.move(self.folder / "game", self.folder / "tests")
        self.assertEqual(self.checked("tests/game"), [f"tests/{path}" for path in SCENES])

    def test_every_format_says_what_was_left_out(self):
        self.write("game/table.json", {})
        for form in ("text", "json", "sarif", "github", "gitlab", "junit", "html"):
            with self.subTest(form):
                done = self.plumb("check", "game", "--ignore", "floating", "--format", form, status=0)
                said = done.stderr if form == "gitlab" else done.stdout
                self.assertRegex(said, r'Rules off: floating\.|"rulesOff": \["floating"\]')
                self.assertRegex(said, r'\d objects? judged|"judged": \d')
                self.assertIn("game/table.json", said)

    def test_paths_count_from_the_top_of_the_checkout(self):
        def output(form, variable, top):
            return self.plumb("check", "yard.tscn", "--format", form, cwd="game", env={variable: str(top)}, status=1).stdout

        self.assertIn("file=game/yard.tscn,", output("github", "GITHUB_WORKSPACE", self.folder))
        self.assertIn("file=yard.tscn,", output("github", "GITHUB_WORKSPACE", self.folder / "elsewhere"))
        self.assertEqual(json.loads(output("gitlab", "CI_PROJECT_DIR", self.folder))[0]["location"]["path"], "game/yard.tscn")

    def test_junit_has_only_the_attributes_that_jenkins_allows(self):
        root = xml.fromstring(self.plumb("check", "game", "--format", "junit", status=1).stdout)
        self.assertEqual(set(root.attrib), {"name", "tests", "failures", "errors"})
        self.assertEqual({key for case in root.iter("testcase") for key in case.attrib}, {"name", "classname"})

    def test_a_git_lfs_pointer_is_called_that(self):
        for name in ("level.glb", "level.tscn", "level.json"):
            self.write(name, "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 1234\n")
            self.refused("check", name, "--write-baseline", "known.json", saying="Git LFS pointer")
        self.assertFalse((self.folder / "known.json").exists())

    def test_a_level_with_a_model_that_is_not_checked_out_is_still_judged_and_fails_the_run(self):
        self.write("game/bell.glb", "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 1234\n")
        head, rest = self.read("game/yard.tscn").split("\n", 1)
        self.write("game/yard.tscn", f'{head}\n[ext_resource type="PackedScene" path="res://bell.glb" id="bell"]\n{rest}\n'
                                     '[node name="Bell" parent="." instance=ExtResource("bell")]\nposition = Vector3(0, 30, 0)\n')
        found = self.json("check", "game/yard.tscn", status=2)["scenes"][0]["findings"]
        self.assertLessEqual({"data", "floating"}, {each["rule"] for each in found})
        self.refused("check", "game", "--ignore", "data", "--write-baseline", "known.json", saying="Git LFS pointer")
        self.assertFalse((self.folder / "known.json").exists())

    def test_progress_shows_while_one_file_takes_long(self):
        ours, theirs = pty.openpty()
        with subprocess.Popen([PLUMB, "check", "-"], cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=theirs) as run:
            shown = os.read(ours, 4096) if select.select([ours], [], [], 60)[0] else b""
            run.communicate(json.dumps(faulty()).encode())
        os.close(ours)
        os.close(theirs)
        self.assertIn(b"Checked 0 of 1 files", shown)
        self.assertEqual(run.returncode, 1)
