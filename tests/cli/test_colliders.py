"""The static colliders in place of what is drawn, in each command that takes --colliders."""
import json

from harness import CliTest, faulty

# The floor's collider is 0.25 m under the floor that is drawn, and the crate's is half its size.
LEVEL = """[gd_scene format=3]
[sub_resource type="BoxShape3D" id="floor"]
size = Vector3(8, 0.5, 8)
[sub_resource type="BoxShape3D" id="crate"]
size = Vector3(0.5, 0.5, 0.5)
[node name="Level" type="Node3D"]
[node name="Floor" type="StaticBody3D" parent="."]
position = Vector3(0, -0.5, 0)
[node name="Look" type="CSGBox3D" parent="Floor"]
size = Vector3(8, 1, 8)
[node name="Shape" type="CollisionShape3D" parent="Floor"]
shape = SubResource("floor")
[node name="Crate" type="StaticBody3D" parent="."]
position = Vector3(2, 0.5, 0)
[node name="Look" type="CSGBox3D" parent="Crate"]
[node name="Shape" type="CollisionShape3D" parent="Crate"]
shape = SubResource("crate")
"""
DOWN = ("--origin", "2,5,0", "--direction", "0,-1,0")


class Colliders(CliTest):
    def setUp(self):
        super().setUp()
        self.write("s.tscn", LEVEL)

    def first(self, *arguments, keys=("id", "distance")):
        result = self.json(*arguments, status=0)["results"][0]
        return tuple(result[key] for key in keys)

    def bounds(self, *arguments):
        return {row["id"]: (row["min"], row["max"]) for row in self.json("objects", *arguments, status=0)["objects"]}

    def test_rays_points_and_drops(self):
        self.assertEqual(self.first("raycast", "s.tscn", *DOWN), ("Crate/Look", 4))
        self.assertEqual(self.first("raycast", "s.tscn", *DOWN, "--colliders"), ("Crate/Shape", 4.25))
        self.assertEqual(self.first("nearest", "s.tscn", "--point", "-2,1,0"), ("Floor/Look", 1))
        self.assertEqual(self.first("nearest", "s.tscn", "--point", "-2,1,0", "--colliders"), ("Floor/Shape", 1.25))
        self.assertEqual(self.first("below", "s.tscn", "Crate/Shape", "--colliders", keys=("below", "gap")), ("Floor/Shape", 0.5))

    def test_objects_and_export(self):
        wanted = {"Crate/Shape": ([1.75, 0.25, -0.25], [2.25, 0.75, 0.25]), "Floor/Shape": ([-4, -0.75, -4], [4, -0.25, 4])}
        self.assertEqual(self.bounds("s.tscn", "--colliders"), wanted)
        for name in ("out.obj", "out.json"):
            self.plumb("export", "s.tscn", "--colliders", "-o", name, status=0)
            self.assertEqual(self.bounds(name), wanted)

    def test_a_query_chooses_for_itself(self):
        ray = {"op": "raycast", "origin": [2, 5, 0], "direction": [0, -1, 0]}
        lines = "".join(json.dumps(request) + "\n" for request in ({**ray, "colliders": True}, ray))
        answers = [json.loads(line) for line in self.plumb("query", "s.tscn", stdin=lines, status=0).stdout.splitlines()]
        self.assertEqual([(answer["id"], answer["distance"]) for answer in answers], [("Crate/Shape", 4.25), ("Crate/Look", 4)])

    def test_a_scene_with_none_says_so(self):
        self.write("plain.json", faulty())
        for command in (("raycast", *DOWN), ("nearest", "--point", "0,0,0"), ("below",), ("objects",), ("export", "-o", "out.obj")):
            self.refused(command[0], "plain.json", *command[1:], "--colliders", saying="colliders")
