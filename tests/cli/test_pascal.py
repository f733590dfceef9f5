"""Pascal Editor exports through the commands."""
from harness import CliTest, labels


def export(*nodes):
    return {"nodes": {node["id"]: node for node in [{"id": "B", "type": "building"}, *nodes]}, "rootNodeIds": ["B"]}


def storey(number, tag):
    level = f"level_{tag}"
    return [{"id": level, "type": "level", "parentId": "B", "level": number, "height": 2.5},
            {"id": f"wall_{tag}", "type": "wall", "parentId": level, "start": [0, 0], "end": [4, 0]},
            {"id": f"item_{tag}", "type": "item", "parentId": level, "position": [2, 0, 0],
             "asset": {"src": "/items/sofa/model.glb"}}]


class Exports(CliTest):
    def test_orphans_and_copied_storeys_take_one_entry_each(self):
        orphans = [{"id": f"lost_{tag}", "type": "item", "parentId": f"gone_{tag}", "asset": {}} for tag in "xy"]
        self.write("s.json", export(*storey(0, "ab"), *storey(1, "kq"), *storey(2, "zt"), *orphans))
        lines = self.plumb("check", "s.json", "--select", "collision,data", status=1).stdout.splitlines()
        self.assertEqual(len(lines), 6, lines)
        self.assertIn("and 2 more like it", lines[1])
        self.assertRegex(lines[2], "lost_x is left out.*; and 1 more like it")
        self.assertEqual(len(labels(self.json("check", "s.json", "--select", "collision,data", status=1))), 5)

    def test_copied_storeys_are_one_entry_though_a_host_is_named_or_the_drop_grows(self):
        nodes = []
        for number, tag in enumerate(["ab", "kq", "zt", "mn"]):
            door = {"id": f"door_{tag}", "type": "door", "parentId": f"wall_{tag}", "position": [0.25, 1.05, 0], "width": 0.9, "height": 2.1}
            nodes += [*storey(number, tag)[:2], door]
        lines = self.plumb("check", self.write("s.json", export(*nodes)), status=0).stdout.splitlines()
        self.assertEqual(len(lines), 6, lines)
        self.assertRegex("\n".join(lines), r"(?s)wall-fit.*and 3 more like it.*a drop of 7.5 m.*and 2 more like it")

    def test_hidden_nodes_can_be_allowed_and_an_empty_roof_is_nothing(self):
        level, wall, item = storey(0, "a")
        roof = {"id": "roof_a", "type": "roof", "parentId": "level_a", "children": []}
        self.write("s.json", export(level, {**wall, "visible": False}, item, roof))
        self.assertEqual(labels(self.json("check", "s.json", status=1)), ["collision item_a wall_a"])
        self.write("plumb.json", {"allow": [{"match": "tag:pascal:hidden"}]})
        self.assertEqual(labels(self.json("check", "s.json", status=0)), [])

    def test_assets_count_from_the_settings_and_the_flag_wins(self):
        self.write("plans/s.json", export(*storey(0, "a")))
        self.write("plans/plumb.json", {"assets": "models"})
        self.write("plans/models/sofa/model.glb", "no model")
        self.write("other/readme.txt", "")
        self.assertIn("sofa (unreadable", self.plumb("check", "plans/s.json", status=1).stderr)
        self.assertIn("sofa (missing)", self.plumb("objects", "plans/s.json", "--assets", "other", status=0).stderr)
        self.refused("objects", "plans/s.json", "--assets", "nowhere", saying="not a folder")

    def test_every_missing_model_is_named(self):
        slugs = [f"model-of-a-thing-{number}" for number in range(100, 160)]
        items = [{"id": slug, "type": "item", "parentId": "level_a", "position": [3 * place, 0, 5],
                  "asset": {"src": f"/items/{slug}/model.glb"}} for place, slug in enumerate(slugs)]
        self.write("s.json", export(storey(0, "a")[0], *items))
        self.assertIn(", ".join(slugs), self.plumb("check", "s.json", "--assets", ".", status=0).stderr)

    def test_a_given_gap_wins_even_if_it_is_the_usual_one(self):
        level, _, item = storey(0, "a")
        self.write("s.json", export(level, {**item, "position": [0, 0.02, 0]}))
        self.assertEqual(labels(self.json("check", "s.json", status=0)), [])
        self.assertEqual(labels(self.json("check", "s.json", "--gap", 0.01, status=1)), ["floating item_a"])
        self.write("plumb.json", {"gap": 0.01})
        self.assertEqual(labels(self.json("check", "s.json", status=1)), ["floating item_a"])

    def test_a_first_release_baseline_hides_a_fault_whose_shape_is_now_exact(self):
        column = {"id": "post", "type": "column", "parentId": "level_a", "position": [2, 0, 0.5], "shaftStartScale": 2}
        self.write("s.json", export(*storey(0, "a"), column))
        self.write("base.json", {"version": 1, "findings": [
            {"scene": "s.json", "rule": "collision", "ids": ["item_a", "wall_a"], "depth": 0.55, "fingerprint": "bd243876a416f5b3"},
            {"scene": "s.json", "rule": "graze", "ids": ["item_a", "post"], "depth": 0.22, "fingerprint": "1d8116f19e723bb3"}]})
        self.assertIn("collision item_a post", labels(self.json("check", "s.json", status=1)))
        self.plumb("check", "s.json", "--baseline", "base.json", status=0)
