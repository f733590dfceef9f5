"""Options, exit statuses, and the commands that answer questions."""
import json
import os
import re
import resource
import signal
import subprocess
import unittest

from harness import PLUMB, CliTest, box, faulty, labels, level_of

COMMANDS = ["check", "objects", "elevations", "below", "raycast", "query", "plan", "export", "rules"]
DOWN = ["--origin", "0,5,0", "--direction", "0,-1,0"]
READERS = [["objects"], ["elevations"], ["below"], ["raycast", *DOWN], ["query"], ["plan", "-o", "p.svg"], ["export", "-o", "e.obj"]]


class Usage(CliTest):
    def setUp(self):
        super().setUp()
        self.write("s.json", faulty())

    def test_help_and_version(self):
        self.assertRegex(self.plumb("--version", status=0).stdout, r"^plumb \d+\.\d+\.\d+\n$")
        for command in COMMANDS:
            self.assertIn(f"  {command} ", self.plumb("--help", status=0).stdout)
            self.assertRegex(self.plumb(command, "--help", status=0).stdout, rf"Examples:\n.*plumb {command}")

    def test_no_library_is_loaded_from_the_working_folder(self):
        for name in ("libc.so.6", "libstdc++.so.6"):
            self.write(name, "a file of the project that is checked")
        self.assertEqual(labels(self.json("check", "s.json", status=1)), ["collision crate drum", "floating coin-7"])

    def test_nonsense_is_refused(self):
        for words, saying in (("", "name a command"), ("chek s.json", "check"), ("check", "PATH"),
                              ("check s.json --colour", "--colour"), ("check s.json --tolerance -0.1", "--tolerance"),
                              ("check s.json --gap nan", "--gap"), ("check s.json --gap 0,5", "0,5"),
                              ("check s.json --threads 0", "--threads"), ("check s.json --scale 0", "--scale"),
                              ("check s.json --format xml", "junit"), ("check s.json --output r.json", "FORMAT=FILE"),
                              ("check s.json --ignore flaoting", "floating"),
                              ("check s.json --static wall", "selector"), ("below s.json crate nobody", "nobody"),
                              ("raycast s.json --origin 0,0,0", "--direction"), ("raycast - --rays -", "both"),
                              ("raycast s.json --origin 0,0 --direction 0,1,0", "X,Y,Z"), ("query -", "must be a file"),
                              ("raycast s.json --rays r --grid 513", "512"), ("rules colision", "collision"),
                              ("raycast s.json --rays r --min-distance 2 --max-distance 1", "--min-distance"),
                              ("export s.json -o s.stl", ".obj"), ("plan s.json -o p.png", ".svg"),
                              ("plan s.json -o p.svg --level attic", "attic")):
            with self.subTest(words):
                done = self.plumb(*words.split(), status=2)
                self.assertIn(saying, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_values_may_be_negative(self):
        (hit,) = self.json("raycast", "s.json", "--origin", "-3,0.5,-.25", "--direction=1,0,0", status=0)["results"]
        self.assertEqual((hit["id"], hit["distance"]), ("crate", 2.5))

    def test_a_repeated_option_takes_one_value_each_time(self):
        self.assertEqual(labels(self.json("check", "--ignore", "floating", "--ignore", "collision", "s.json", status=0)), [])

    def test_level_narrows_the_report(self):
        self.write("s.json", {"levels": [*faulty()["levels"], {"id": "attic", "items": [box("kite", 9, 1)]}]})
        self.assertEqual(labels(self.json("check", "s.json", "--level", "attic", status=1)), ["floating kite"])
        self.refused("check", "s.json", "--level", "cellar", saying="cellar")

    def test_fail_on_moves_the_threshold(self):
        self.write("s.json", level_of(box("a", margin=0.1), box("b", 0.95)))
        self.assertNotIn("info[graze]", self.plumb("check", "s.json", "--fail-on", "warning", status=0).stdout)
        self.assertIn("info[graze]", self.plumb("check", "s.json", "--fail-on", "info", status=1).stdout)

    def test_stats_are_the_last_line_of_standard_error(self):
        for command, *more in [["check", "--tolerance", 1, "--gap", 3], *READERS]:
            stats = json.loads(self.plumb(command, "s.json", *more, "--stats", status=0).stderr.splitlines()[-1])
            self.assertEqual(list(stats), ["loadSeconds", "buildSeconds", "querySeconds"])
            self.assertGreater(stats["loadSeconds"], 0)

    def test_no_answer_rests_on_part_of_a_scene(self):
        self.write("s.json", level_of(box("a"), box("b", parent="nobody")))
        for command, *more in READERS:
            done = self.plumb(command, "s.json", *more, status=2)
            self.assertRegex(done.stderr, r"^s\.json:\d+:\d+: error\[data\] .*nobody")
            self.assertEqual(done.stdout, "")
        self.assertEqual(os.listdir(self.folder), ["s.json"])

    def test_below_and_elevations_as_text(self):
        self.write("s.json", level_of(box("a", name="Chest"), box("b", 0, 1.3), box("c", 9),
                                      slabs=[{"id": "floor", "polygon": [[-2, -2], [2, -2], [2, 2], [-2, 2]]}]))
        self.assertEqual(self.plumb("below", "s.json", status=0).stdout.splitlines(),
                         ["Chest (a) rests on floor", "b is 30 cm above Chest (a)", "c rests on the ground", "2 supported, 1 not"])
        rows = [re.split(r"  +", line) for line in self.plumb("elevations", "s.json", status=0).stdout.splitlines()]
        self.assertIn(["Chest (a)", "main", "floor", "0.050"], rows)
        self.assertIn(["c", "main", "-", "0.000"], rows)

    @unittest.skipIf(os.environ.get("PLUMB_SANITIZE"), "sanitizers cannot start under a cap on memory")
    def test_running_out_of_memory_is_a_message(self):
        self.write("s.json", json.dumps(level_of(*[box(f"i{n}", 2 * n) for n in range(100_000)])))
        self.refused("check", "s.json", "--threads", 1, saying="out of memory",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (12 << 20, 12 << 20)))

    @unittest.skipIf(os.environ.get("PLUMB_SANITIZE"), "sanitizers cannot start under a cap on memory")
    def test_more_threads_than_cores_are_not_started(self):
        self.write("s.json", json.dumps(level_of(*[box(f"i{n}", 2 * n) for n in range(20_000)])))

        def confine():
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
            resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))

        self.assertIn("20000 items", self.plumb("check", "s.json", "--threads", 1000, status=0, preexec_fn=confine).stdout.replace(",", ""))

    def test_an_interrupted_run_leaves_nothing(self):
        self.write("s.json", json.dumps(level_of(*[box(f"i{n}", 2 * n, yaw=n) for n in range(20_000)])))
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            child = subprocess.Popen([PLUMB, "export", "s.json", "-o", "e.obj"], cwd=self.folder,
                                     preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL))
            while len(os.listdir(self.folder)) == 1 and child.poll() is None:
                pass
            child.send_signal(stop)
            self.assertIn(child.wait(), (-stop, 0))
            (self.folder / "e.obj").unlink(missing_ok=True)
            self.assertEqual(os.listdir(self.folder), ["s.json"])
