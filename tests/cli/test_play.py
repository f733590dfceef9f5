"""Whether a level can be played: colliders, the start, leaks and flicker."""
import random

from harness import ROOT, CliTest
from test_promises import validate
from tscn import Tscn, arena, floor

WALL = (4, 2, 0.5)


class PlayTest(CliTest):
    def save(self, scene, name="level.tscn"):
        self.write("project.godot", "config_version=5\n")
        return self.write(name, scene.text())

    def found(self, scene, *arguments):
        self.save(scene)
        report = self.report("level.tscn", *arguments)
        return [found for found in report["scenes"][0]["findings"] if found["severity"] != "info"]

    def report(self, *arguments):
        report = self.json("check", *arguments, "--fail-on", "warning", status=None)
        validate(report, "report")
        return report

    def only(self, scene, rule, subject, *arguments):
        found = self.found(scene, *arguments)
        self.assertEqual([(each["rule"], each["subject"]) for each in found], [(rule, subject)])
        return found[0]

    def quiet(self, scene, *arguments):
        self.assertEqual([each["message"] for each in self.found(scene, *arguments)], [])


class Colliders(PlayTest):
    def wall(self, size=WALL, at=(0, 0, 0), **how):
        return arena().player().node("Wall", "StaticBody3D", (0, 1, 5)).mesh("Wall/Mesh", WALL).shape("Wall/Shape", size, at, **how)

    def test_a_sound_level_is_quiet(self):
        self.quiet(self.wall())
        self.quiet(self.wall(at=(0.1, 0, 0)))

    def test_a_shifted_collider_is_told_the_way_back(self):
        found = self.only(self.wall(at=(0, 0, 2)), "collider-mismatch", "Wall/Shape")
        self.assertEqual((found["severity"], found["move"], found["distance"]), ("error", [0, 0, -2], 2))

    def test_a_collider_of_another_size(self):
        self.assertIn("too small", self.only(self.wall((2, 1, 0.25)), "collider-mismatch", "Wall/Shape")["message"])
        self.assertIn("too large", self.only(self.wall((12, 6, 1.5)), "collider-mismatch", "Wall/Shape")["message"])

    def test_a_sheet_of_wall_that_its_collider_leaves_open(self):
        scene = arena().player().node("Wall", "StaticBody3D", (0, 1.5, 5))
        scene.node("Wall/Mesh", "MeshInstance3D", mesh=scene.resource("QuadMesh", size="Vector2(16, 6)"))
        found = self.only(scene.shape("Wall/Shape", (4, 3, 0.2)), "collider-mismatch", "Wall/Shape")
        self.assertIn("16 × 6 × 0 m", found["message"])

    def test_a_fence_needs_no_mesh(self):
        self.quiet(arena().player().node("Fence", "StaticBody3D", (0, 1, 5)).shape("Fence/Shape", WALL))

    def test_shapes_that_stop_nothing(self):
        self.assertIn("disabled", self.only(self.wall(disabled="true"), "missing-collider", "Wall/Shape")["message"])
        body = arena().player().node("Wall", "StaticBody3D", (0, 1, 5)).mesh("Wall/Mesh", WALL)
        self.assertEqual(self.only(body.node("Wall/Shape", "CollisionShape3D"), "missing-collider", "Wall/Shape")["severity"], "error")
        loose = arena().player().node("Wall", "Node3D", (0, 1, 5)).mesh("Wall/Mesh", WALL).shape("Wall/Shape", WALL)
        self.assertIn("no body", self.only(loose, "missing-collider", "Wall/Shape")["message"])

    def test_the_copy_that_is_not_solid_and_the_one_that_is_not_drawn(self):
        def crates():
            scene = arena().player()
            for n in range(3):
                scene.solid(f"Crate{n}", (1, 1, 1), (2 * n, 0.5, 5))
            return scene

        self.only(crates().mesh("Odd", (1, 1, 1), (-3, 0.5, 5)), "missing-collider", "Odd")
        self.only(crates().solid("Odd", (1, 1, 1), (-3, 0.5, 5), visible="false"), "collider-mismatch", "Odd")

    def test_one_of_several_shapes_that_was_shifted_or_shrunk(self):
        def house(size=(3, 3, 3), at=(0, 0, 0)):
            scene = arena().player().node("House", "StaticBody3D", (0, 1.5, 5)).mesh("House/Hall", (3, 3, 3)).shape("House/Main", size, at)
            return scene.mesh("House/Shed", (2, 2, 2), (4, -0.5, 0)).shape("House/Side", (2, 2, 2), (4, -0.5, 0))

        self.quiet(house())
        self.assertEqual(self.only(house(at=(0.5, 0, 0)), "collider-mismatch", "House/Main")["move"], [-0.5, 0, 0])
        self.assertIn("too small", self.only(house((1.8, 1.8, 1.8)), "collider-mismatch", "House/Main")["message"])

    def test_a_shape_under_a_model_that_cannot_be_read_is_not_called_empty(self):
        scene = Tscn().node("Model", "gone.tscn").node("Model/Cube/Body", "StaticBody3D").shape("Model/Cube/Body/Shape", WALL)
        self.assertEqual([each["rule"] for each in self.found(scene)], ["data"])

    def test_a_building_is_not_walked_through_where_no_one_walks(self):
        scene = floor(40).node("Hall", "StaticBody3D", (0, 2, 0)).mesh("Hall/Mesh", (10, 4, 10))
        scene.shape("Hall/East", (5, 4, 10), (2.5, 0, 0)).shape("Hall/West", (5, 4, 10), (-2.5, 0, 0))
        self.quiet(scene, "--select", "missing-collider")

    def test_a_floor_that_is_only_drawn(self):
        scene = floor(8).mesh("Bridge", (4, 0.5, 2), (6, -0.25, 0)).solid("Far", (8, 1, 8), (12, -0.5, 0)).player()
        self.only(scene, "missing-collider", "Bridge")

    def test_a_prop_is_judged_once_in_its_own_file(self):
        self.save(Tscn("StaticBody3D").mesh("Mesh", (1, 1, 1)).shape("Shape", (1, 1, 1), (0, 2, 0)), "crate.tscn")
        self.save(arena().player().node("A", "crate.tscn", (3, 0.5, 3)).node("B", "crate.tscn", (5, 0.5, 3)))
        self.assertEqual([(scene["path"], scene["sceneKind"], len(scene["findings"])) for scene in self.report(".")["scenes"]],
                         [("crate.tscn", "part", 1), ("level.tscn", "level", 0)])


class Start(PlayTest):
    def test_a_drop_is_usual(self):
        self.quiet(arena().player((0, 6, 0)))

    def test_inside_a_collider(self):
        found = self.only(arena().solid("Block", (5, 3, 5), (0, 1.5, 0)).player(), "spawn", "Player")
        self.assertAlmostEqual(found["move"][1], 2.9, 2)

    def test_over_nothing_that_it_meets(self):
        self.assertIn("no collider", self.only(arena().player((15, 1, 0)), "spawn", "Player")["message"])
        self.assertIn("mask", self.only(arena().player(collision_mask=2), "spawn", "Player")["message"])

    def test_settings_choose_the_player(self):
        scene = arena().node("Hero", "Marker3D", (15, 0, 0))
        self.quiet(scene)
        self.write("plumb.json", {"player": {"match": "name:Hero"}})
        self.only(scene, "spawn", "Hero")

    def test_a_trigger_that_cannot_be_entered(self):
        self.only(arena().player().node("Goal", "Area3D", (4, -3, 4)).shape("Goal/Shape", (1, 1, 1)), "buried", "Goal")


class Leaks(PlayTest):
    def test_a_break_has_its_length(self):
        chance = random.Random(7)
        for gap in (chance.uniform(1.8, 7) for _ in range(8)):
            (found,) = self.found(arena(gap).player())
            self.assertAlmostEqual(found["length"], gap - 0.5, delta=0.45)
            self.assertAlmostEqual(found["point"][0], 9.75 - gap / 2, delta=0.45)

    def test_a_hole(self):
        tiles = Tscn()
        for n in range(25):
            if n != 6:
                tiles.solid(f"Tile{n}", (4, 1, 4), (n % 5 * 4 - 8, -0.5, n // 5 * 4 - 8))
        (found,) = self.found(arena(scene=tiles).player())
        self.assertEqual(found["rule"], "leak")
        for figure, wanted in zip((found["length"], found["point"][0], found["point"][2]), (4, -4, -4)):
            self.assertAlmostEqual(figure, wanted, delta=0.45)

    def test_a_vast_level_is_walked_through_a_narrow_way_and_says_how_narrow(self):
        scene = floor(300).player()
        for name, x, z, size in (("West", -150, 0, (1, 3, 300)), ("East", 150, 0, (1, 3, 300)), ("South", 0, 150, (300, 3, 1)),
                                 ("North", -2, -150, (296, 3, 1)), ("Fence", 1.25, -140, (297.5, 3, 1))):
            scene.solid(name, size, (x, 1.5, z))
        self.save(scene)
        leak, note = sorted(self.report("level.tscn")["scenes"][0]["findings"], key=lambda each: each["rule"])
        self.assertAlmostEqual(leak["length"], 3.5, delta=0.8)
        self.assertAlmostEqual(leak["point"][0], 147.75, delta=0.8)
        self.assertRegex(note["message"], r"no way narrower than 1\.[2-6] m")

    def test_what_is_no_leak(self):
        self.quiet(arena(1).player())
        self.quiet(floor().player())
        self.quiet(arena(3).player().node("Pit", "Area3D", (0, -10, 0)).shape("Pit/Shape", (100, 2, 100)))
        self.quiet(arena(3).player().solid("Below", (100, 1, 100), (0, -8, 0)))

    def test_an_endless_plane_with_nothing_on_it_is_no_floor(self):
        scene = arena(3).player().node("Plane", "StaticBody3D")
        scene.node("Plane/Shape", "CollisionShape3D", shape=scene.resource("WorldBoundaryShape3D"))
        self.assertEqual([each["rule"] for each in self.found(scene)], ["leak"])


class Flicker(PlayTest):
    def test_the_area_is_that_which_two_rectangles_share(self):
        chance = random.Random(8)
        for _ in range(8):
            x, z, width = chance.uniform(-1, 1), chance.uniform(-1, 1), chance.uniform(1, 2)
            scene = arena().player((0, 1, 6)).mesh("Rug", (4.5, 0.1, 3), (0, 0.05, 0), colour=1)
            found = self.only(scene.mesh("Mat", (width, 0.2, 2), (x + 1, 0, z), colour=0.5), "z-fighting", "Mat")
            shared = (min(x + 1 + width / 2, 2.25) - (x + 1 - width / 2)) * (min(z + 1, 1.5) - max(z - 1, -1.5))
            self.assertAlmostEqual(found["area"], shared, 3)

    def test_a_shader_counts_unless_it_may_be_seen_through(self):
        def found_with(code):
            scene = arena().player()
            material = scene.resource("ShaderMaterial", shader=scene.resource("Shader", code=f'"void fragment() {{ {code} }}"'))
            return [each["rule"] for each in self.found(scene.mesh("Mat", (3, 0.2, 3), (4, -0.1, 4), material_override=material))]

        self.assertEqual((found_with("ALBEDO = vec3(1.0);"), found_with("ALPHA = 0.5;")), (["z-fighting"], []))

    def test_a_shader_is_read_with_what_it_includes_and_without_its_comments(self):
        def found_with(included):
            self.write("common.gdshaderinc", included)
            self.write("mat.gdshader", '#include "./common.gdshaderinc"\nvoid fragment() { } // ALPHA = 1.0;\n')
            scene = arena().player()
            scene.resources.insert(0, '[ext_resource type="Shader" path="res://mat.gdshader" id="mat"]\n')
            material = scene.resource("ShaderMaterial", shader='ExtResource("mat")')
            return [each["rule"] for each in self.found(scene.mesh("Mat", (3, 0.2, 3), (4, -0.1, 4), material_override=material))]

        self.assertEqual((found_with("float half(float x) { return x / 2.0; }"), found_with("void cut() { discard; }")), (["z-fighting"], []))

    def test_what_does_not_flicker(self):
        self.quiet(arena().player().mesh("Same", (3, 0.2, 3), (4, -0.1, 4)))
        self.quiet(arena().player().mesh("Lifted", (3, 0.2, 3), (4, -0.098, 4), colour=1))
        self.quiet(arena().player().mesh("Underneath", (5, 0.2, 5), (4, -0.9, 4), colour=1))


class Kinds(PlayTest):
    def test_a_palette_is_no_level_unless_the_settings_say_so(self):
        palette = Tscn()
        for n in range(4):
            palette.mesh(f"Tile{n}", (5 + n, 1 + n, 5), colour=n + 1)
        self.quiet(palette)
        self.assertEqual(self.report("level.tscn")["scenes"][0]["sceneKind"], "part")
        self.assertEqual(self.report("level.tscn", "--as", "level")["scenes"][0]["sceneKind"], "level")

    def test_a_mesh_that_a_prop_replaced_with_an_instance_is_a_duplicate(self):
        self.save(Tscn().mesh("Mesh", (0.1, 0.1, 0.2)), "knob.tscn")
        door = Tscn().mesh("Leaf", (1, 2, 0.05)).mesh("Knob", (0.1, 0.1, 0.2), (0.4, 0, 0))
        self.quiet(Tscn().mesh("Leaf", (1, 2, 0.05)).mesh("Knob", (0.1, 0.1, 0.2)).mesh("Glow", (0.1, 0.1, 0.2)))
        self.assertEqual(self.only(door.node("Dial", "knob.tscn", (0.4, 0, 0)), "duplicate", "Knob")["severity"], "warning")

    def test_what_stands_on_the_collider_of_an_unread_model_does_not_float(self):
        def level(top):
            scene = floor(60).node("Island", "StaticBody3D", (20, 0, 20)).node("Island/Land", "gone.tscn")
            scene.shape("Island/Shape", (30, top, 30), (-15, top / 2, -15)).mesh("Flag", (0.5, 0.9, 0.5), (-5, 1.45, -5))
            for n in range(3):
                scene.mesh(f"Crate{n}", (1, 1, 1), (-20 + 2 * n, 0.5, -20))
            return scene

        self.assertEqual([[each["subject"] for each in self.found(level(top)) if each["rule"] == "floating"] for top in (1, 0.1)], [[], ["Flag"]])

    def test_the_cells_that_two_grids_share_are_one_fault(self):
        tile = Tscn().mesh("Tile", (2, 0.2, 2))
        self.write("tiles.tres", '[gd_resource type="MeshLibrary" format=3]\n\n' + tile.resources[0] + '\n[resource]\nitem/0/mesh = SubResource("0")\n')
        scene = floor()
        scene.resources.insert(0, '[ext_resource type="MeshLibrary" path="res://tiles.tres" id="tiles"]\n')
        for name in ("A", "B"):
            scene.node(name, "GridMap", mesh_library='ExtResource("tiles")', data='{"cells": PackedInt32Array(0, 0, 0, 1, 0, 0, 2, 0, 0)}')
        self.assertEqual(len(self.only(scene, "duplicate", "A[0,0,0]", "--select", "duplicate")["repeats"]), 2)

    def test_a_corner_piece_is_built_into_its_wall(self):
        self.quiet(floor().mesh("Wall", (8, 3, 1), (0, 1.5, 0)).mesh("Corner", (1.2, 3, 1.2), (4, 1.5, 0)))
        self.only(floor().mesh("Wall", (8, 3, 1), (0, 1.5, 0)).mesh("Locker", (1.2, 2.2, 1.2), (4, 1.1, 0)), "collision", "Locker")

    def test_a_level_on_ground_that_was_not_read_is_not_passed(self):
        scene = Tscn().node("Land", "Terrain3D").player()
        for n in range(4):
            scene.solid(f"Crate{n}", (1, 1, 1), (3 * n, 5 + n, 4))
        self.assertIn("Land", self.only(scene, "unjudged", "Land")["message"])

    def test_a_fault_that_many_levels_show_is_listed_once_with_its_repeats(self):
        room = floor()
        for n in range(4):
            room.solid(f"Crate{n}", (1, 1, 1), (2 * n, 0.5 + (n == 3), 4))
        self.save(room, "room.tscn")
        for name in ("a.tscn", "b.tscn"):
            self.save(Tscn().node("Room", "room.tscn").player(), name)
        scenes = self.report(".")["scenes"]
        self.assertEqual([len(scene["findings"]) for scene in scenes], [0, 0, 1])
        self.assertEqual([(each["scene"], each["finding"]["subject"]) for each in scenes[2]["findings"][0]["repeats"]],
                         [("a.tscn", "Room/Crate3/Mesh"), ("b.tscn", "Room/Crate3/Mesh")])

    def test_a_prop_whose_root_has_no_shape_is_told_once_in_its_own_file(self):
        self.save(Tscn("StaticBody3D").mesh("Mesh", WALL), "wall.tscn")
        self.save(arena().player().node("Wall", "wall.tscn", (0, 1, 5)))
        self.assertEqual([[each["rule"] for each in scene["findings"]] for scene in self.report(".")["scenes"]], [[], ["missing-collider"]])
        (found,) = self.report("level.tscn")["scenes"][0]["findings"]
        self.assertRegex(found["subjectLocation"]["path"], r"wall\.tscn$")

    def test_a_sprite_is_not_taken_for_the_ground(self):
        scene = arena().player().node("Screen", "Sprite3D", (5, 2, 5), texture='SubResource("0")')
        for n in range(3):
            scene.mesh(f"Dot{n}", (0.2 + n / 10, 0.1, 0.1), (4.6 + 0.4 * n, 2.2, 4.6 + 0.4 * n))
        self.quiet(scene)

    def test_a_habit_is_told_once_and_a_baseline_holds_all_of_it(self):
        scene = floor(40).player()
        for n in range(9):
            scene.mesh(f"Tree{n}", (1, 3, 1), (3 * n - 12, 2, 5))
        (found,) = self.found(scene)
        self.assertEqual(len(found["repeats"]), 8)
        self.assertIn("recorded 9 findings", self.plumb("check", "level.tscn", "--write-baseline", "known.json", status=0).stderr)

    def test_the_manual_shows_real_output(self):
        shown = (ROOT / "README.md").read_text().partition("plumb check .\n")[2].partition("```")[0]
        self.assertEqual(shown, self.plumb("check", ".", cwd=ROOT / "scenes" / "arena", status=1).stdout)

    def test_the_sample_has_one_fault_of_each_kind(self):
        scenes = self.report(ROOT / "scenes" / "arena")["scenes"]
        self.assertEqual(sorted(found["rule"] for scene in scenes for found in scene["findings"]),
                         ["buried", "collider-mismatch", "floating", "leak", "missing-collider", "spawn", "z-fighting"])
