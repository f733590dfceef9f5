"""plumb.json, the flags over it, and baselines."""
import json
import shutil

from harness import ROOT, CliTest, box, cube_obj, faulty, labels, level_of

SAVED = ROOT / "tests" / "cli" / "saved"


class Settings(CliTest):
    def test_each_scene_takes_the_nearest_file(self):
        self.write("plumb.json", {"rules": {"floating": "off"}})
        self.write("loose/plumb.json", {"tolerance": 0.3})
        self.write("loose/deep/a.json", faulty())
        self.write("strict/a.json", faulty())
        self.assertEqual(labels(self.json("check", ".", status=1)), ["floating coin-7", "collision crate drum"])
        self.assertEqual(labels(self.json("check", "a.json", cwd="strict", status=1)), ["collision crate drum"])

    def test_flags_win_over_config_and_config_over_the_nearest_file(self):
        self.write("plumb.json", {"rules": {"collision": "off"}})
        self.write("other.json", {"tolerance": 0.3, "rules": {"floating": "off"}})
        check = ["check", self.write("s.json", faulty()), "--config", "other.json"]
        self.assertEqual(labels(self.json(*check, status=0)), [])
        self.assertEqual(labels(self.json(*check, "--tolerance", 0.2, status=1)), ["collision crate drum"])
        self.assertEqual(labels(self.json(*check, "--select", "floating", status=1)), ["floating coin-7"])

    def test_other_commands_honour_the_file(self):
        self.write("plumb.json", {"gap": 2.5, "obj": {"up": "z", "scale": 2}})
        self.assertTrue(self.json("below", self.write("s.json", faulty()), "coin-7", status=0)["results"][0]["supported"])
        cast = ["raycast", self.write("m.obj", cube_obj("m", z=3)), "--origin", "0.5,20,-0.5", "--direction", "0,-1,0"]
        self.assertEqual(self.json(*cast, status=0)["results"][0]["distance"], 12)
        self.assertEqual(self.json(*cast, "--scale", 1, status=0)["results"][0]["distance"], 16)

    def test_an_allow_entry_is_mentioned_only_if_no_scene_used_it(self):
        self.write("plumb.json", {"allow": [{"rule": "floating", "match": "id:coin-*"}, {"match": "tag:spare"}]})
        self.write("a.json", level_of(box("a")))
        self.write("b.json", faulty())
        self.assertEqual(self.plumb("check", ".", status=1).stderr,
                         'plumb.json: this "allow" entry matched nothing: {"match": "tag:spare"}\n')

    def test_mistakes_are_refused_at_their_place(self):
        self.write("s.json", faulty())
        for text, saying in (('{\n "gaps": 1}', 'plumb.json:2:10: unknown key "gaps" (did you mean "gap"?)'),
                             ('{"rules": {"flaoting": "off"}}', '"floating"'), ('{"rules": {"data": "loud"}}', '"loud"'),
                             ('{"tolerance": -1}', '"tolerance" must be'), ('{"obj": {"scale": 0}}', '"scale" must be'),
                             ('{"obj": {"spilt": true}}', '"split"'), ('{"allow": [{"rule": "graze"}]}', '"match"'),
                             ('{"allow": [{"match": "sofa"}]}', "selector"), ('{"version": 2}', "version 2"),
                             ('{"player": "Hero"}', "selector"), ('{"player": {"radius": 0}}', '"radius" must be'),
                             ('{"player": {"hieght": 2}}', '"height"'), ("[]", "object"), ("{", "plumb.json:1:")):
            with self.subTest(text):
                self.write("plumb.json", text)
                self.refused("check", "s.json", saying=saying)

    def test_files_saved_by_release_1_keep_their_meaning(self):
        shutil.copytree(SAVED, self.folder / "team")
        report = self.json("check", "team/yard.json", "--baseline", "team/baseline.json", "--fail-on", "info", status=0)
        self.assertEqual(report["summary"]["baseline"], {"hidden": 3, "gone": 0})
        self.plumb("check", "team/yard.json", "--write-baseline", "again.json", status=0)
        for now, then in zip(*[json.loads(self.read(name))["findings"] for name in ("again.json", "team/baseline.json")], strict=True):
            self.assertEqual({key: now[key] for key in then}, then)


class Baselines(CliTest):
    def record(self, scene):
        self.plumb("check", self.write("s.json", scene), "--write-baseline", "known.json", status=0)

    def against(self, scene, *more, status):
        report = self.json("check", self.write("s.json", scene), "--baseline", "known.json", *more, status=status)
        return labels(report), report["summary"]["baseline"]

    def test_a_fault_comes_back_once_it_has_grown_by_more_than_a_centimetre(self):
        def scene(depth, gap):
            return level_of(box("a"), box("b", 1 - depth), box("c", 4, gap))

        self.record(scene(0.25, 2))
        self.assertEqual(self.against(scene(0.26, 2.01), status=0), ([], {"hidden": 2, "gone": 0}))
        self.assertEqual(self.against(scene(0.261, 1), status=1), (["collision a b"], {"hidden": 1, "gone": 0}))
        self.assertEqual(self.against(scene(0.1, 2.011), status=1)[0], ["floating c"])
        self.assertIn("floating c", self.against({**scene(0.25, 2), "ground": None}, status=1)[0])

    def test_only_what_was_looked_for_can_be_gone(self):
        self.write("other.json", faulty())
        self.plumb("check", "other.json", self.write("s.json", faulty()), "--write-baseline", "known.json", status=0)
        self.assertEqual(self.against(level_of(box("a")), status=0)[1], {"hidden": 0, "gone": 2})
        self.assertEqual(self.against(faulty(), "--ignore", "floating", status=0)[1], {"hidden": 1, "gone": 0})

    def test_a_known_data_warning_hides_no_other_flaw_of_its_object(self):
        self.record(level_of(box("a"), box("b", 3, colour="red")))
        self.assertEqual(self.against(level_of(box("a"), box("b", 3, colour="red", mass=2)), status=0)[0], ["data b"])
        self.assertEqual(self.against(level_of(box("a"), box("b", "far")), status=1)[0], ["data b"])

    def test_it_holds_from_any_folder_and_in_any_order(self):
        self.write("plumb.json", {})
        self.write("levels/s.json", faulty())
        self.plumb("check", "levels", "--write-baseline", "known.json", status=0)
        self.write("levels/s.json", json.dumps(level_of(*reversed(faulty()["levels"][0]["items"]))))
        self.plumb("check", "../levels/./s.json", "--baseline", "../known.json", cwd="levels", status=0)
        before = self.read("known.json")
        self.plumb("check", self.folder / "levels", "--baseline", "known.json", "--write-baseline", "known.json", status=0)
        self.assertEqual(self.read("known.json"), before)

    def test_scenes_of_one_name_under_two_settings_files_are_kept_apart(self):
        def place(**positions):
            for folder, x in positions.items():
                self.write(f"{folder}/plumb.json", {})
                self.write(f"{folder}/s.json", level_of(box("a"), box("b", x)))

        def tally(*scenes, status, known="ci/known.json"):
            return self.json("check", *scenes, "--baseline", known, status=status)["summary"]["baseline"]

        self.write("ci/known.json", "")
        place(p=0.9, q=0.5, r=5)
        self.plumb("check", "p", "q", "r", "--write-baseline", "ci/known.json", status=0)
        self.assertEqual(tally("q", status=0), {"hidden": 1, "gone": 0})
        self.assertEqual(tally("p", "q", status=0, known=self.write("moved.json", self.read("ci/known.json"))),
                         {"hidden": 2, "gone": 0})
        place(p=5, r=0.9)
        self.assertEqual(tally("p", "q", "r", status=1), {"hidden": 1, "gone": 1})

    def test_with_no_settings_it_finds_its_scenes_from_its_own_place(self):
        self.write("ci/known.json", "")
        for path in ("s.json", "levels/a.json", "levels/s.json"):
            self.write(path, faulty())
        self.plumb("check", "s.json", "levels/a.json", "--write-baseline", "ci/known.json", status=0)
        self.plumb("check", "a.json", "../s.json", "--baseline", "../ci/known.json", cwd="levels", status=0)
        self.plumb("check", "s.json", "--baseline", "../ci/known.json", cwd="levels", status=1)

    def test_a_known_group_stays_known_as_members_come_and_go(self):
        def island(height, *more):
            return level_of(box("platform", 0, height, dimensions=[9, 1, 9]), *more)

        self.record(island(5, box("crate", 0, 6)))
        self.assertEqual(self.against(island(5, box("barrel", 2, 6)), status=0), ([], {"hidden": 1, "gone": 0}))
        self.assertEqual(self.against(island(5, box("crate", 0, 7)), status=1)[0], ["floating crate"])
        self.assertEqual(self.against(island(6, box("barrel", 2, 7)), status=1)[0], ["floating barrel platform"])
        self.record(level_of(box("a"), box("b"), box("c")))
        self.assertEqual(self.against(level_of(box("a"), box("c")), status=0)[0], [])
        self.assertEqual(self.against(level_of(*map(box, "abcd")), status=1)[0], ["duplicate a b c d"])

    def test_one_of_the_first_release_hides_its_faults_under_their_new_rules_and_ids(self):
        shutil.copytree(ROOT / "tests" / "cli" / "saved" / "first-release", self.folder, dirs_exist_ok=True)
        self.assertEqual(labels(self.json("check", "yard.json", status=1)),
                         ["collision block post", "duplicate a b c", "buried chest", "graze near padded"])
        self.assertEqual(labels(self.json("check", "clones.obj", status=1)), ["collision crate wall", "collision crate~2 wall"])
        summary = self.json("check", "yard.json", "clones.obj", "--baseline", "known.json", "--fail-on", "info", status=0)["summary"]
        self.assertEqual(summary["baseline"], {"hidden": 6, "gone": 0})
        self.write("yard.json", self.read("yard.json").replace("10.95", "10.5"))
        self.assertEqual(labels(self.json("check", "yard.json", "--baseline", "known.json", status=1)), ["collision near padded"])

    def test_none_is_written_from_part_of_the_truth(self):
        self.write("pile.json", level_of(*[box(f"i{n}", n * 0.004) for n in range(60)]))
        self.refused("check", "pile.json", "--write-baseline", "known.json", saying="truncated")
        self.refused("check", self.write("s.json", faulty()), "gone.json", "--write-baseline", "known.json", saying="not written")
        self.assertFalse((self.folder / "known.json").exists())

    def test_a_file_that_is_no_baseline_is_refused(self):
        self.write("s.json", faulty())
        for content, saying in ((faulty(), "not a baseline"), ({"version": 7, "findings": []}, "version 7"),
                                ({"findings": [{"scene": "s.json", "rule": "data", "fingerprint": "xyz"}]}, "hexadecimal")):
            self.refused("check", "s.json", "--baseline", self.write("known.json", content), saying=saying)
        self.refused("check", "s.json", "--baseline", "nowhere.json", saying="nowhere.json")


class Selecting(CliTest):
    def test_an_object_that_is_left_out_is_still_reported(self):
        scene = self.write("s.json", level_of(box("a", rotaton=1), box("flat", 5, dimensions=[1, 0, 1])))
        self.assertEqual(labels(self.json("check", scene, "--select", "collision", status=1)), ["data flat"])
        self.plumb("check", scene, "--select", "collision", "--ignore", "data", status=0)

    def test_clearance_needs_its_distance(self):
        scene = self.write("s.json", level_of(box("a"), box("b", 1.05)))
        self.refused("check", scene, "--select", "clearance", saying="--clearance")
        found = self.json("check", scene, "--select", "clearance", "--clearance", "0.1", status=0)
        self.assertEqual(labels(found), ["clearance a b"])
