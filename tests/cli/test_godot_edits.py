"""Edits that people make to Godot scenes, on a copy of the sample."""
import shutil

from harness import ROOT, CliTest, labels

INHERITS = '[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://yard.tscn" id="1"]\n[node name="Yard" instance=ExtResource("1")]\n'


class Edits(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "scenes" / "godot", self.folder, dirs_exist_ok=True)
        self.yard = self.read("yard.tscn")

    def faults(self, text, status=1):
        found = labels(self.json("check", self.write("s.tscn", text), status=status))
        return [label for label in found if not label.startswith("unchecked")]

    def with_resources(self, text):
        return self.yard.replace("[node ", text + "[node ", 1)

    def test_a_parent_that_a_read_scene_lacks_is_an_error(self):
        self.assertEqual(self.faults(INHERITS + '[node name="Lid" type="CSGBox3D" parent="Gone"]\n'), ["data Gone/Lid"])

    def test_an_inherited_node_is_judged_however_it_is_moved(self):
        moved = '[node name="Crate4" parent="Props"]\nposition = Vector3(2, 0.9, -2.5)\n'
        self.assertEqual(self.faults(INHERITS + moved), ["floating Props/Crate4"])

    def test_a_track_finds_a_node_by_its_unique_name(self):
        text = self.with_resources('[sub_resource type="Animation" id="bob"]\ntracks/0/type = "value"\n'
                                   'tracks/0/path = NodePath("%Crate4:position")\n'
                                   '[sub_resource type="AnimationLibrary" id="all"]\n_data = {"bob": SubResource("bob")}\n')
        text += '[node name="Player" type="AnimationPlayer" parent="."]\nlibraries = {"": SubResource("all")}\n'
        self.assertEqual(self.faults(text), ["floating Props/Crate4"])
        heading = next(line for line in text.splitlines() if 'name="Crate4"' in line)
        self.assertEqual(self.faults(text.replace(heading, heading + "\nunique_name_in_owner = true"), status=0), [])

    def test_a_viewport_with_another_world_shows_nothing_here(self):
        text = self.with_resources('[sub_resource type="World3D" id="elsewhere"]\n')
        text += ('[node name="View" type="SubViewport" parent="."]\nworld_3d = SubResource("elsewhere")\n'
                 '[node name="Lid" type="CSGBox3D" parent="View"]\nposition = Vector3(1, 1.2, 1)\n')
        self.assertEqual(self.faults(text), ["floating Props/Crate4"])

    def test_the_project_file_is_never_replaced(self):
        before = self.read("project.godot")
        self.plumb("check", self.write("s.tscn", self.yard + "<<<<<<< x\n"), "--output", "json=project.godot", status=2)
        self.assertEqual(self.read("project.godot"), before)
