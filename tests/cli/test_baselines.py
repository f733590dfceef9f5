"""Baselines that know where their objects were, and those of release 1.1, which did not."""
import json
import shutil

from harness import ROOT, CliTest, box, cube_obj, labels, level_of


def window_past_its_wall(by):
    window = {"id": "pane", "kind": "window", "offset": 3.5 + by, "width": 1, "height": 1, "sill": 1}
    return level_of(walls=[{"id": "wall", "start": [0, 0], "end": [4, 0], "openings": [window]}])


class Places(CliTest):
    def record(self, scene, *more, name="s.json"):
        self.plumb("check", self.write(name, scene), "--write-baseline", "known.json", *more, status=0)

    def new_in(self, scene, *more, status, name="s.json"):
        return labels(self.json("check", self.write(name, scene), "--baseline", "known.json", "--fail-on", "warning", *more, status=status))

    def rewrite(self, release=None, **fields):
        known = json.loads(self.read("known.json"))
        self.write("known.json", {**known, "release": release or known["release"], "findings": [{**entry, **fields} for entry in known["findings"]]})

    def test_what_has_not_moved_is_known_by_any_name_rule_or_measure(self):
        self.record(level_of(box("a"), box("b", 0.75)))
        self.rewrite("9.0.0", rule="graze", depth=0.01)
        self.assertEqual(self.new_in(level_of(box("x"), box("y", 0.75)), status=0), [])
        self.assertEqual(self.new_in(level_of(box("x"), box("y", 0.76)), status=1), ["collision x y"])

    def test_a_fault_that_grows_because_something_else_changed_comes_back(self):
        def over(table):
            return level_of(box("table", dimensions=[2, table, 2]), box("vase", 0, 1.5))

        self.record(over(1))
        self.assertEqual(self.new_in(over(0.5), status=1), ["floating vase"])
        self.record(level_of(box("post", dimensions=[1, 3, 1]), box("sign", 1, 1)))
        self.assertEqual(self.new_in(level_of(box("sign", 1, 1)), status=1), ["floating sign"])

    def test_namesakes_are_told_apart_by_their_places(self):
        def crates(*places):
            return cube_obj("base", 20) + "".join(cube_obj("crate", x, y) for x, y in places)

        def gaps(*places, status):
            report = self.json("check", self.write("s.obj", crates(*places)), "--baseline", "known.json", status=status)
            return [found["gap"] for found in report["scenes"][0]["findings"]]

        self.record(crates((0, 0.5), (9, 0)), name="s.obj")
        self.assertEqual(gaps((9, 0.4), (0, 0), status=1), [0.4])
        self.assertEqual(gaps((9, 0.4), (0, 0.5), status=1), [0.4])
        self.assertEqual(gaps((9, 0.4), status=1), [0.4])
        self.assertEqual(gaps((0.1, 0.3), (9, 0), status=0), [])

    def test_a_figure_of_any_kind_may_not_get_worse(self):
        self.record(window_past_its_wall(0.2))
        self.assertEqual(self.new_in(window_past_its_wall(0.1), status=0), [])
        self.assertEqual(self.new_in(window_past_its_wall(0.3), status=1), ["wall-fit pane"])
        near = ("--clearance", 0.5)
        self.record(level_of(box("a"), box("b", 1.2)), *near)
        self.assertEqual(self.new_in(level_of(box("a"), box("b", 1.3)), *near, status=0), [])
        self.assertEqual(self.new_in(level_of(box("a"), box("b", 1.1)), *near, status=1), ["clearance a b"])

    def test_a_stray_that_goes_farther_comes_back(self):
        def yard(depth):
            return level_of(box("floor", 0, -1, dimensions=[40, 1, 40], static=True), box("keg", 0, depth), ground=-1000)

        self.record(yard(-30), "--profile", "game")
        self.assertEqual(self.new_in(yard(-20), "--profile", "game", status=0), [])
        self.assertEqual(self.new_in(yard(-500), "--profile", "game", status=1), ["stray keg"])


class SecondRelease(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests" / "cli" / "saved" / "second-release", self.folder, dirs_exist_ok=True)

    def test_it_hides_what_it_recorded(self):
        self.plumb("check", "game", "shed.json", status=1)
        for paths in (["game", "shed.json"], ["game/main.tscn"]):
            self.plumb("check", *paths, "--baseline", "known.json", "--fail-on", "warning", status=0)

    def test_what_has_grown_comes_back(self):
        self.write("game/room.tscn", self.read("game/room.tscn").replace("3, 0.9, 0)", "3, 1.1, 0)"))
        self.assertIn("floats 70 cm", self.plumb("check", "game", "--baseline", "known.json", status=1).stdout)
