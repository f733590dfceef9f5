"""Plans and exports."""
import math
import os
import re
import xml.etree.ElementTree as xml

from harness import ROOT, CliTest, box, cube_obj, faulty, labels, level_of

SVG = "{http://www.w3.org/2000/svg}"


def room(x=0, z=0):
    corners = [[x, z], [x + 6, z], [x + 6, z + 4], [x, z + 4]]
    walls = [{"id": f"w{i}", "start": corners[i], "end": corners[(i + 1) % 4]} for i in range(4)]
    walls[0]["openings"] = [{"id": "door", "offset": 1, "width": 0.9, "height": 2}]
    return level_of(box("desk", x + 3, 0, z + 2, name="<Desk> & co"), box("safe", x + 3.9, 0, z + 2), walls=walls,
                    slabs=[{"id": "floor", "polygon": corners}])


class Plans(CliTest):
    def plan(self, scene, *more):
        self.plumb("plan", scene if isinstance(scene, str) else self.write("s.json", scene), "-o", "p.svg", *more, status=0)
        return xml.parse(self.folder / "p.svg").getroot()

    def texts(self, plan):
        return ["".join(text.itertext()) for text in plan.iter(SVG + "text")]

    def shapes(self, plan, title):
        """The corners of each path that bears the title, in pixels."""
        paths = [path.get("d") for path in plan.iter(SVG + "path") if path.findtext(SVG + "title") == title]
        numbers = [[float(number) for number in re.findall(r"-?[\d.]+", path)] for path in paths]
        return [list(zip(each[::2], each[1::2])) for each in numbers]

    def test_a_room_is_drawn_to_scale_with_names_and_a_legend(self):
        plan = self.plan(room())
        (floor,), (safe,) = self.shapes(plan, "floor"), self.shapes(plan, "safe")
        left, top = min(floor)
        metre = (max(floor)[0] - left) / 6
        self.assertLess(math.dist(min(safe), (left + 3.4 * metre, top + 1.5 * metre)), 0.5)
        self.assertLessEqual({"<Desk> & co", "safe", "1", "1 m"}, set(self.texts(plan)))
        self.assertAlmostEqual(sum(float(part.get("width")) for part in plan.iter(SVG + "rect") if part.get("stroke")), metre, delta=0.5)
        self.assertIn("10\u00a0cm inside", " ".join(self.texts(plan)))

    def test_a_door_swings_toward_the_front_of_its_wall(self):
        plan = self.plan(room())
        (swing,) = [path.get("d") for path in plan.iter(SVG + "path") if "A" in path.get("d")]
        hinge_x, hinge_y, tip_x, tip_y, radius, _, _, _, clockwise, latch_x, _ = map(float, re.findall(r"[\d.]+", swing))
        self.assertEqual((tip_x, clockwise), (hinge_x, 0))
        self.assertAlmostEqual(tip_y - hinge_y, radius, delta=0.2)
        self.assertAlmostEqual(latch_x - hinge_x, radius, delta=0.2)

    def test_a_door_that_slides_has_no_arc(self):
        for door_type, arcs in (("sliding", 0), ("pocket", 0), ("double", 2)):
            scene = room()
            scene["levels"][0]["walls"][0]["openings"][0].update(doorType=door_type, swing="back")
            self.assertEqual(sum(path.get("d").count("A") for path in self.plan(scene).iter(SVG + "path")), arcs)

    def test_floor_that_is_cut_off_is_tinted_with_a_bar_across_the_gap(self):
        scene = room()
        scene["levels"][0]["items"] = [box("shelves", 4, 0, 1.85, dimensions=[0.4, 2, 3.6]), box("bed", 5.45, 0, 2)]
        plan = self.plan(scene)
        (floor,) = self.shapes(plan, "floor")
        left, top = min(floor)
        metre = (max(floor)[0] - left) / 6
        (bar,) = [path.get("d") for path in plan.iter(SVG + "path") if path.get("class") == "narrows"]
        x0, z0, x1, z1 = map(float, re.findall(r"[\d.]+", bar))
        self.assertLess(math.dist(((x0 + x1) / 2, (z0 + z1) / 2), (left + 4 * metre, top + 3.8 * metre)), 0.5)
        (lost,) = [path.get("d") for path in plan.iter(SVG + "path") if path.get("class") == "tint" and path.get("fill-rule")]
        self.assertAlmostEqual(max(map(float, re.findall(r"[\d.]+", lost)[::2])), left + 5.95 * metre, delta=0.02 * metre)
        self.write("plumb.json", {"routeWidth": 0.3})
        self.plumb("check", "s.json", status=0)

    def test_a_far_scene_is_drawn_as_a_near_one(self):
        for title in ("safe", "w2"):
            (near,), (far,) = self.shapes(self.plan(room()), title), self.shapes(self.plan(room(500_000, -500_000)), title)
            self.assertLess(max(map(math.dist, sorted(near), sorted(far))), 0.2)

    def test_each_level_gets_a_file_beside_the_whole(self):
        house = {"levels": [{"id": name, "items": [box(f"bed{n}")]} for n, name in enumerate(["../up", "A", "a"])]}
        self.assertLessEqual({"bed0", "bed1", "bed2"}, set(self.texts(self.plan(house))))
        self.assertEqual(sorted(os.listdir(self.folder)), ["p-A.svg", "p-___up.svg", "p-a.3.svg", "p.svg", "s.json"])
        alone = self.read("p-A.svg")
        self.assertNotIn("bed0", self.texts(self.plan(house, "--level", "A")))
        self.assertEqual(self.read("p.svg"), alone)

    def test_a_crowd_keeps_its_legend_short_and_its_labels_off(self):
        plan = self.plan(level_of(*[box(f"crate{n}", n % 100 * 2, 0 if n % 7 else 3, n // 100 * 2) for n in range(10_000)]))
        self.assertIn("And 1399 more.", " ".join(self.texts(plan)))
        self.assertLess(len(self.texts(plan)), 200)
        self.assertEqual(len(self.shapes(plan, "crate9999")), 1)

    def test_a_mesh_is_drawn_by_its_true_outline(self):
        ell = "".join(f"v {x} 0 {z}\n" for x, z in ((0, 0), (0, 2), (0.5, 2), (0.5, 0.5), (2, 0.5), (2, 0))) + "f 1 2 3 4 5 6\n"
        (outline,) = self.shapes(self.plan(self.write("m.obj", "o ell\n" + ell + cube_obj("cube", 20))), "ell")
        self.assertEqual(len(outline), 6)

    def test_a_stair_shows_its_treads_whichever_way_it_is_wound(self):
        flight = (ROOT / "scenes" / "meshes" / "stair.obj").read_text()
        turned = re.sub(r"(?m)^f (.*)", lambda face: "f " + " ".join(reversed(face[1].split())), flight)
        for text in (flight, turned):
            plan = self.plan(level_of({"id": "up", "kind": "stair", "position": [0, 0, 0], "mesh": self.write("m.obj", text)}))
            self.assertEqual(len(self.shapes(plan, "up")[0]), 14 * 4)

    def test_blocks_are_shaded_by_height_and_their_findings_marked(self):
        plan = self.plan(level_of(blocks=[{"id": "rock", "cells": [[0, 0, 0], [1, 0, 0], [1, 1, 0], [4, 5, 2]]}]))
        self.assertEqual(len(self.shapes(plan, "rock")), 3)
        (tint,) = [path for path in plan.iter(SVG + "path") if path.get("class") == "tint"]
        self.assertEqual(tint.get("d").count("Z"), 1)


class Exports(CliTest):
    def test_native_json_gives_the_findings_of_its_source(self):
        self.write("out/plumb.json", {})
        self.write("plumb.json", {})
        for source in [self.write("s.json", faulty()), self.write("m.obj", cube_obj("a") + cube_obj("b", 0.5)),
                       *sorted((ROOT / "scenes").glob("*.json"))]:
            with self.subTest(source):
                self.plumb("export", source, "-o", "out/e.json", status=0)
                check = ["--ignore", "data", "--config", "plumb.json", "--write-baseline", "known.json"]
                self.assertEqual(*[labels(self.json("check", path, *check, status=0)) for path in (source, "out/e.json")])

    def test_obj_keeps_apart_ids_that_it_must_respell(self):
        scene = level_of(box("a b"), box("a#b", 3), box("a_b", 0.5), box("a_b_2", 6))
        self.plumb("export", self.write("s.json", scene), "-o", "e.obj", status=0)
        self.assertEqual([line[2:] for line in self.read("e.obj").splitlines() if line.startswith("o ")],
                         ["a_b_3", "a_b_4", "a_b", "a_b_2"])
        self.assertEqual(labels(self.json("check", "e.obj", status=1)), ["collision a_b a_b_3"])

    def test_obj_stops_rays_where_its_source_does(self):
        scene = room()
        scene["levels"][0]["blocks"] = [{"id": "pile #1", "cells": [[0, 0, 2], [0, 1, 2]], "origin": [0.5, 0.05, 0]}]
        self.plumb("export", self.write("s.json", scene), "-o", "e.obj", status=0)
        rays = "".join(f"{n * 0.0613 - 0.3},{n % 5 * 0.61 + 0.2},-1,0.03,-0.11,1\n" for n in range(110))
        source, export = [[(hit.get("id", "").split("[")[0].replace(" #", "__"), round(hit.get("distance", -1), 6))
                           for hit in self.json("raycast", path, "--rays", "-", stdin=rays, status=0)["results"]]
                          for path in ("s.json", "e.obj")]
        self.assertEqual(source, export)
        self.assertLessEqual({"w0", "door", ""}, {name for name, _ in source})
        self.assertIn("\no pile__1\n", self.read("e.obj"))
