"""The moves that findings offer, and `plumb fix`, which makes them."""
import json
import os
import random
import re
import resource
import shutil
import subprocess

from harness import PLUMB, ROOT, CliTest, cube_obj, labels, level_of

CORNERS = [[0, 0], [6, 0], [6, 6], [0, 6]]
FLOOR = [{"id": "floor", "polygon": CORNERS}]
WALLS = [{"id": f"w{n}", "start": CORNERS[n], "end": CORNERS[(n + 1) % 4]} for n in range(4)]
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def thing(id, x, y, z, size=(1, 1, 1), **more):
    return {"id": id, "position": [x, y, z], "dimensions": list(size), **more}


def cluttered(rng):
    def somewhere(n):
        size = [round(rng.uniform(0.3, 1.4), 2) for _ in range(3)]
        return thing(f"i{n}", round(rng.uniform(0, 6), 2), rng.choice([0, 0, 0, 0, 0.2, -0.04, 1]), round(rng.uniform(0, 6), 2), size,
                     rotation=[0, rng.choice([0, 0, 0.5, 2]), 0])
    openings = [{"id": "door", "offset": round(rng.uniform(0.2, 5.8), 2), "width": 0.9, "height": 2.1, "sill": 0}]
    dais = {"id": "dais", "polygon": [[0, 4], [2, 4], [2, 6], [0, 6]], "elevation": 0.25}
    return level_of(*map(somewhere, range(12)), slabs=[*FLOOR, dais], walls=[{**WALLS[0], "openings": openings}, *WALLS[1:]])


class FixTest(CliTest):
    def findings(self, *arguments):
        done = subprocess.run([PLUMB, "check", *arguments, "--format", "json"], cwd=self.folder, capture_output=True, check=False)
        return json.loads(done.stdout)["scenes"][0]["findings"]

    def fix(self, *arguments):
        done = subprocess.run([PLUMB, "fix", *arguments], cwd=self.folder, capture_output=True, check=False)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        self.assertEqual(done.stderr, b"")
        return done.stdout

    def bytes(self, name):
        return (self.folder / name).read_bytes()


class Moves(FixTest):
    def offer(self, *items, **more):
        (found,) = self.findings(self.write("s.json", level_of(*items, **more)))
        return found

    def test_furniture_moves_level_and_takes_along_what_is_on_it(self):
        found = self.offer(thing("bed", 2, 0, 2, (2, 0.4, 2)), thing("chest", 2.8, 0, 2, (0.6, 1.2, 0.8)), thing("vase", 2.8, 1.2, 2, (0.1, 0.2, 0.1)))
        self.assertEqual([found[key] for key in ("depth", "move", "moved", "fix", "message")],
                         [0.4, [0.5, 0, 0], ["chest", "vase"], "safe", "chest is 40 cm inside bed; move it 50 cm toward +X"])

    def test_the_other_moves_if_the_smaller_would_go_into_a_wall(self):
        found = self.offer(thing("chest", 0.3, 0, 2, (0.5, 0.9, 0.4)), thing("sofa", 1.45, 0, 2.5, (2, 0.9, 0.9)), walls=WALLS)
        self.assertEqual((found["subject"], found["other"], found["move"]), ("sofa", "chest", [0.1, 0, 0]))

    def test_what_is_in_an_outer_wall_comes_into_the_room(self):
        self.assertEqual(self.offer(thing("shelf", -0.01, 0, 2, (0.3, 1.8, 0.8)), walls=WALLS)["move"], [0.21, 0, 0])

    def test_what_is_in_a_corner_leaves_both_walls(self):
        found = self.findings(self.write("s.json", level_of(thing("box", 0.45, 0, 0.35), walls=WALLS)))
        self.assertEqual([(one["move"], one["fix"]) for one in found], [([0, 0, 0.2], "safe"), ([0.1, 0, 0], "safe")])
        self.plumb("fix", "s.json", status=0)
        self.assertEqual(json.loads(self.read("s.json"))["levels"][0]["items"][0]["position"], [0.55, 0, 0.55])

    def test_a_move_out_of_a_doorway_leaves_the_sweep_too(self):
        door = {"id": "door", "offset": 3, "width": 1.2, "height": 2, "doorType": "hinged"}
        found = self.offer(thing("stool", 2.95, 0, 0.8, (0.4, 0.4, 0.4)), walls=[{**WALLS[0], "openings": [door]}])
        self.assertGreater(sum(part * part for part in found["move"]), 0.3 ** 2)
        self.plumb("fix", "s.json", "--unsafe", "--fail-on", "warning", status=0)

    def test_with_support_not_judged_what_is_in_the_air_still_gets_a_safe_move(self):
        self.write("s.json", level_of(thing("a", 0, 3, 0), thing("b", 0.9, 3, 0, (1, 0.8, 0.8))))
        (found,) = self.findings("s.json", "--ignore", "floating", "--ignore", "hanging")
        self.assertEqual((found["subject"], found["move"], found["fix"]), ("b", [0.1, 0, 0], "safe"))
        self.write("s.json", level_of(thing("a", 0, 3, 0, (1, 0.3, 1)), thing("b", 0.05, 3, 0, (0.9, 0.3, 0.9))))
        (found,) = self.findings("s.json", "--ignore", "floating", "--ignore", "hanging")
        self.assertEqual((found["subject"], found["move"], found["fix"]), ("b", [0, 0.3, 0], "safe"))

    def test_with_support_not_judged_what_stands_on_the_other_stays_on_it(self):
        self.write("s.json", level_of(thing("table", 0, 3, 0), thing("cup", 0.49, 3.9, 0, (0.1, 0.3, 0.1))))
        found = self.findings("s.json", "--ignore", "floating", "--ignore", "hanging")[-1]
        self.assertEqual((found["subject"], found["move"]), ("cup", [0, 0.1, 0]))

    def test_what_is_too_tall_for_its_room_has_no_move(self):
        found = self.offer(thing("wardrobe", 3, 0, 3, (1, 2.6, 1)), slabs=FLOOR, walls=WALLS, ceilings=[{"id": "c", "polygon": CORNERS}])
        self.assertFalse({"move", "fix"} & found.keys())


class Fixing(FixTest):
    def test_it_never_adds_a_finding_and_touches_no_other_byte(self):
        rng, ended, promised, kept = random.Random(7), 0, 0, 0
        for trial in range(24):
            encoding = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "utf-32-be", "utf-8")[trial % 6]
            remark = "/* Küche */" if encoding == "cp1252" else "/* Küche 🪑 */"
            text = (remark + json.dumps(cluttered(rng), indent=rng.choice([None, 1, "\t"]))).replace("\n", rng.choice(["\n", "\r\n", "\r"]))
            (self.folder / "s.json").write_bytes(text.encode(encoding))
            with self.subTest(trial):
                before, slabs = self.findings("s.json"), self.json("elevations", "s.json", status=0)
                unsafe = ["--unsafe"] * (trial % 4 == 3)
                self.fix("s.json", *unsafe)
                mended = self.bytes("s.json")
                was, now = ({(one["rule"], *one["ids"]) for one in found} for found in (before, self.findings("s.json")))
                self.assertLessEqual(now, was)
                self.assertEqual(self.json("elevations", "s.json", status=0), slabs)
                places = re.compile(r'"position": \[[^\]]*\]|"offset": [-\d.]+')
                blank = [places.sub(lambda place: NUMBER.sub("#", place[0]), one) for one in (text, mended.decode(encoding))]
                self.assertEqual(*blank)
                self.assertNotRegex(mended.decode(encoding), r"\.\d{4}")
                self.fix("s.json", *unsafe)
                self.assertEqual(self.bytes("s.json"), mended)
                safe = {(one["rule"], *one["ids"]) for one in before if one.get("fix") == "safe"}
                ended, promised, kept = ended + len(was - now), promised + len(safe), kept + len(safe - now)
        self.assertGreater(ended, 100)
        self.assertGreater(kept, 0.9 * promised)

    def test_a_diff_writes_nothing_and_patches_to_the_same(self):
        plan = cluttered(random.Random(1))
        plan["levels"][0]["items"] += [thing("a", 20, 0, 0), thing("b", 20, 0, 0)]
        for indent in (None, 2):
            text = json.dumps(plan, indent=indent)
            diff = self.plumb("fix", self.write("s.json", text), "--diff", "--unsafe", status=1).stdout
            self.assertEqual(self.read("s.json"), text)
            self.fix(self.write("t.json", text), "--unsafe")
            subprocess.run(["patch", "-p0", "--fuzz=0", "--quiet"], input=diff.encode(), cwd=self.folder, check=True)
            self.assertEqual(self.read("s.json"), self.read("t.json"))
            self.assertEqual(self.plumb("fix", "s.json", "--diff", "--unsafe", status=0).stdout, "")

    def test_copies_go_only_when_asked_and_leave_the_layout(self):
        for indent in (None, 2):
            nameless = {"position": [5, 0, 0], "dimensions": [1, 1, 1]}
            kept = level_of(thing("a", 0, 0, 0), nameless, walls=[{"id": "v", "start": [0, 3], "end": [4, 3]}])
            copied = level_of(thing("a", 0, 0, 0), thing("b", 0, 0, 0), nameless, nameless, nameless,
                              walls=[{"id": id, "start": [0, 3], "end": [4, 3]} for id in "vw"])
            self.write("s.json", json.dumps(copied, indent=indent))
            self.assertIn("plumb fix --unsafe would mend 3 findings.", self.plumb("fix", "s.json", status=1).stdout)
            self.plumb("fix", "s.json", "--unsafe", status=0)
            self.assertEqual(self.read("s.json"), json.dumps(kept, indent=indent))

    def test_an_object_without_an_id_is_followed_as_it_moves(self):
        self.write("s.json", level_of({"position": [0.45, 0, 0.35], "dimensions": [1, 1, 1]}, walls=WALLS))
        self.plumb("fix", "s.json", status=0)

    def test_a_wall_is_shortened_and_its_door_stays(self):
        door = {"id": "door", "offset": 1, "width": 0.9, "height": 2}
        self.write("s.json", level_of(walls=[WALLS[0], {"id": "on", "start": [5.8, 0], "end": [9, 0], "openings": [door]}]))
        self.plumb("fix", "s.json", status=0)
        self.assertEqual(json.loads(self.read("s.json"))["levels"][0]["walls"][1],
                         {"id": "on", "start": [6, 0], "end": [9, 0], "openings": [{**door, "offset": 0.8}]})

    def test_a_pascal_node_moves_in_its_buildings_frame_and_a_copy_leaves_its_parent(self):
        def save(x, *copies):
            items = [{"id": id, "type": "item", "parentId": "l", "position": [at, 0, 0], "asset": {"dimensions": [size] * 3}}
                     for id, at, size in [("big", 0, 1.01), ("small", x, 0.51), ("far", 5, 0.51), *copies]]
            nodes = [{"id": "b", "type": "building", "rotation": [0, 0.7, 0], "position": [9, 0, 9], "children": ["l"]},
                     {"id": "l", "type": "level", "parentId": "b", "children": [one["id"] for one in items]}, *items]
            return json.dumps({"nodes": {node["id"]: node for node in nodes}, "rootNodeIds": ["b"]}, indent=2)
        self.plumb("fix", self.write("s.json", save(0.6, ("twin", 5, 0.51))), "--unsafe", status=0)
        self.assertEqual(self.read("s.json"), save(0.76))

    def test_what_is_known_or_off_and_exports_are_left(self):
        text = json.dumps(level_of(thing("kite", 0, 0.3, 0)))
        self.plumb("check", self.write("s.json", text), "--write-baseline", "known.json", status=0)
        self.plumb("fix", "s.json", "--baseline", "known.json", status=0)
        self.plumb("fix", "s.json", "--ignore", "floating", status=0)
        self.assertEqual(self.read("s.json"), text)
        self.assertIn("is an export", self.plumb("fix", self.write("m.obj", cube_obj("a") + cube_obj("b", 0.9)), status=1).stderr)
        self.refused("fix", "-", saying="standard input")

    def test_a_link_and_a_mode_stay_and_a_failed_write_loses_nothing(self):
        text = json.dumps(level_of(thing("kite", 0, 0.3, 0)))
        os.chmod(self.folder / self.write("real.json", text), 0o640)
        os.symlink("real.json", self.folder / "link.json")
        self.refused("fix", "link.json", saying="cannot be written", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
        self.assertEqual((self.read("real.json"), sorted(os.listdir(self.folder))), (text, ["link.json", "real.json"]))
        self.plumb("fix", "link.json", status=0)
        self.assertEqual((self.read("real.json"), (self.folder / "link.json").is_symlink(), os.stat(self.folder / "real.json").st_mode & 0o777),
                         (text.replace("0.3", "0"), True, 0o640))


def placed(x, y, z):
    return f"transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {x}, {y}, {z})\n"


def body(name, place, mesh="crate", shape="crate_shape"):
    return (f'\n[node name="{name}" type="StaticBody3D" parent="."]\n{place}'
            f'\n[node name="Mesh" type="MeshInstance3D" parent="{name}"]\nmesh = SubResource("{mesh}")\n'
            f'\n[node name="Shape" type="CollisionShape3D" parent="{name}"]\nshape = SubResource("{shape}")\n')


def yard(*nodes, floor=-0.5, small="0.3, 0.3, 0.3"):
    sizes = [("BoxMesh", "crate", "1, 1, 1"), ("BoxShape3D", "crate_shape", "1, 1, 1"), ("BoxShape3D", "small", small),
             ("BoxMesh", "floor", "40, 1, 40"), ("BoxShape3D", "floor_shape", "40, 1, 40")]
    return ("[gd_scene format=3]\n" + "".join(f'\n[sub_resource type="{type}" id="{id}"]\nsize = Vector3({size})\n' for type, id, size in sizes)
            + '\n[node name="Yard" type="Node3D"]\n' + body("Floor", placed(0, floor, 0), "floor", "floor_shape")
            + "".join(body(f"Crate{n}", placed(3 * n, floor + 1, -9)) for n in range(4)) + "".join(nodes))


class FixingGodot(FixTest):
    def becomes(self, before, after, *flags):
        self.write("project.godot", "config_version=5\n")
        self.plumb("fix", self.write("yard.tscn", before), *flags, status=0)
        self.assertEqual(self.read("yard.tscn"), after)

    def test_a_body_moves_and_not_its_mesh(self):
        self.becomes(yard(body("Box", placed(5, 0.9, 5))), yard(body("Box", placed(5, 0.5, 5))))

    def test_a_node_without_a_transform_gets_one(self):
        self.becomes(yard(body("Box", ""), floor=-1.5), yard(body("Box", placed(0, -0.5, 0)), floor=-1.5))

    def test_a_copy_goes_with_its_children_and_a_collider_is_fitted(self):
        self.becomes(yard(body("Box", placed(5, 0.5, 5)), body("Box2", placed(5, 0.5, 5)), body("Odd", placed(9, 0.5, 9), shape="small")),
                     yard(body("Box", placed(5, 0.5, 5)), body("Odd", placed(9, 0.5, 9), shape="small"), small="1, 1, 1"), "--unsafe")

    def test_a_fault_written_in_an_instanced_scene_is_mended_there(self):
        level = ('[gd_scene format=3]\n\n[ext_resource type="PackedScene" path="res://room.tscn" id="1"]\n\n[node name="Level" type="Node3D"]\n'
                 + "".join(f'\n[node name="Room{n}" parent="." instance=ExtResource("1")]\n{placed(40 * n, 0, 0)}' for n in range(2)))
        self.write("room.tscn", yard(body("Box", placed(5, 0.9, 5))))
        self.becomes(level, level)
        self.assertEqual(self.read("room.tscn"), yard(body("Box", placed(5, 0.5, 5))))


class Nearby(FixTest):
    def ask(self, scene, *requests):
        local = self.write("local.json", {"rules": {"no-route": "off"}})  # No excerpt can judge it.
        return [json.loads(line) for line in self.plumb("query", scene, "--config", local, stdin="\n".join(map(json.dumps, requests)), status=0).stdout.splitlines()]

    def test_a_check_of_one_object_says_what_the_whole_does(self):
        shutil.copytree(ROOT / "scenes", self.folder / "scenes")
        rng = random.Random(3)
        for scene in ["scenes/home-faulty.json", *[self.write(f"{n}.json", cluttered(rng)) for n in range(5)]]:
            whole, listed = self.ask(scene, {"op": "check"}, {"op": "objects"})
            ids = [one["id"] for one in listed["objects"]]
            for id, answer in zip(ids, self.ask(scene, *[{"op": "check", "ids": [id]} for id in ids])):
                self.assertEqual(labels({"scenes": [answer]}), labels({"scenes": [{"findings": [one for one in whole["findings"] if id in one["ids"]]}]}))

    def test_a_placement_says_what_a_check_would_once_it_is_there(self):
        rng, seen = random.Random(4), set()
        scene = self.write("s.json", cluttered(rng))
        self.write("cube.obj", cube_obj("cube"))
        requests = []
        for n in range(60):
            shape = {"position": [rng.uniform(0, 6), rng.choice([0, 0, 1.5]), rng.uniform(0, 3)], **({"dimensions": [0.4] * 3} if n % 4 else {"mesh": "cube.obj"})}
            requests += [{"op": "canPlaceOnFloor", **shape}, {"op": "create", "kind": "item", "object": {"id": "candidate", **shape}},
                         {"op": "check"}, {"op": "delete", "id": "candidate"}]
        answers = self.ask(scene, *requests)
        for placement, whole in zip(answers[::4], answers[2::4]):
            own = [one for one in whole["findings"] if "candidate" in one["ids"]]
            self.assertEqual(labels({"scenes": [placement]}), labels({"scenes": [{"findings": own}]}))
            seen |= {one["rule"] for one in own}
        self.assertLessEqual({"collision", "floating", "door-blocked"}, seen)
