"""Many files in one run, and where the results go."""
import json
import os
import pty
import signal
import subprocess

from harness import PLUMB, CliTest, box, cube_obj, faulty, labels, level_of


class Folders(CliTest):
    def test_scenes_are_sorted_and_other_files_counted(self):
        self.write("game/z.json", level_of(box("a")))
        self.write("game/act one/cellar.JSON", faulty())
        self.write("game/tsconfig.json", {"compilerOptions": {}})
        self.write("game/prop.obj", cube_obj("prop"))
        self.write("game/.cache/old.json", faulty())
        os.symlink(".", self.folder / "game/loop")
        os.mkfifo(self.folder / "game/pipe.json")
        report = self.json("check", "game", "./game/z.json", status=1)
        self.assertEqual([scene["path"] for scene in report["scenes"]], ["./game/z.json", "game/act one/cellar.JSON"])
        self.assertEqual(report["summary"], {"errors": 2, "warnings": 0, "infos": 0, "failed": 0, "passedOver": 2})

    def test_a_bad_file_fails_the_run_and_hides_nothing(self):
        self.write("a.json", '{"levels": [\n{')
        self.write("b.json", faulty())
        done = self.plumb("check", ".", "gone.json", "--format", "json", status=2)
        report = json.loads(done.stdout)
        self.assertRegex(report["scenes"][0]["error"], r"^a\.json:2:\d+: ")
        self.assertEqual(labels(report), ["collision crate drum", "floating coin-7"])
        self.assertEqual(report["summary"]["failed"], 2)
        self.assertIn("gone.json: ", done.stderr)

    def test_finding_no_scene_is_an_error(self):
        self.write("art/prop.obj", cube_obj("prop"))
        self.refused("check", "art", saying="found no scene in art")

    def test_a_named_file_must_be_a_scene(self):
        self.write("b.json", level_of(box("a")))
        self.refused("check", ".", self.write("package.json", {"name": "x"}), saying="package.json")

    def test_every_format_is_the_same_on_any_thread_count(self):
        self.write("cube.obj", cube_obj("cube"))
        for n in range(6):
            crowd = [box(f"i{k}", k % 25 * 0.96, k % 3 * 0.3, k // 25 * 1.2, rotation=[0, k + n, 0]) for k in range(300)]
            self.write(f"in/{n}.json", level_of(*crowd, {"id": "m", "position": [0, 0, 0], "mesh": "../cube.obj"}))
        formats = ["json", "sarif", "github", "gitlab", "junit", "html"]
        outputs = [f"--output={name}=out.{name}" for name in formats]
        runs = [[self.plumb("check", "in", "--threads", threads, *outputs, status=1).stdout,
                 *[self.read(f"out.{name}") for name in formats]] for threads in (1, 2, 5)]
        self.assertTrue(runs[0] == runs[1] == runs[2])
        self.assertTrue(all("collision" in text for text in runs[0]))


class Outputs(CliTest):
    def test_no_input_is_written_over(self):
        self.write("cube.obj", cube_obj("cube"))
        self.write("flawed.obj", "v 0 0 0\nf 1 2 3\n")
        self.write("plumb.json", {})
        meshes = [{"id": name, "position": [0, 0, 0], "mesh": f"{name}.obj"} for name in ("cube", "flawed")]
        self.write("s.json", level_of(*meshes))
        self.plumb("check", "s.json", "--write-baseline", "known.json", status=0)
        os.symlink("s.json", self.folder / "soft")
        os.link(self.folder / "s.json", self.folder / "hard")
        for name in ("s.json", "./soft", "hard", "cube.obj", "flawed.obj", "plumb.json", "known.json"):
            with self.subTest(name):
                before = self.read(name)
                self.refused("check", "s.json", "--baseline", "known.json", "--output", f"json={name}", saying="an input")
                self.assertEqual(self.read(name), before)
        self.refused("check", "s.json", "--write-baseline", "soft", saying="an input")

    def test_plan_and_export_spare_their_inputs(self):
        self.write("cube.obj", cube_obj("cube"))
        self.write("s.json", level_of({"id": "m", "position": [0, 0, 0], "mesh": "cube.obj"}))
        os.symlink("s.json", self.folder / "s.svg")
        for command, output in (("export", "s.json"), ("export", "cube.obj"), ("plan", "s.svg")):
            self.refused(command, "s.json", "-o", output, saying="an input")

    def test_two_reports_cannot_share_a_file(self):
        self.write("s.json", faulty())
        self.refused("check", "s.json", "--output", "json=r", "--output", "sarif=./r", saying="two outputs")

    def test_a_failed_write_exits_2_and_costs_no_other_report(self):
        self.write("s.json", faulty())
        done = self.plumb("check", "s.json", "--output", "json=missing/r", "--output", "gitlab=r", status=2)
        self.assertIn("missing/r: cannot be written", done.stderr)
        self.assertIn("error[collision]", done.stdout)
        self.assertEqual(len(json.loads(self.read("r"))), 2)
        with open("/dev/full", "w") as full:
            for arguments in (["check", "s.json"], ["below", "s.json"], ["elevations", "s.json"], ["rules"], ["--help"]):
                self.refused(*arguments, saying="cannot write", stdout=full)

    def test_a_closed_pipe_ends_quietly_after_the_files_are_written(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = self.plumb("check", self.write("s.json", faulty()), "--output", "json=r", status=-signal.SIGPIPE,
                          stdout=writer, restore_signals=False)
        os.close(writer)
        self.assertEqual(done.stderr, "")
        self.assertEqual(json.loads(self.read("r"))["summary"]["errors"], 2)

    def test_colour_is_for_terminals_that_want_it(self):
        def on_terminal(**variables):
            ours, theirs = pty.openpty()
            subprocess.run([PLUMB, "check", "s.json"], cwd=self.folder, stdout=theirs, env={"TERM": "xterm", **variables})
            text = os.read(ours, 4096)
            os.close(ours)
            os.close(theirs)
            return text

        self.assertNotIn("\x1b", self.plumb("check", self.write("s.json", faulty()), status=1).stdout)
        self.assertIn(b"\x1b[31merror[collision]", on_terminal())
        self.assertIn(b": error[collision]", on_terminal(NO_COLOR="1"))
