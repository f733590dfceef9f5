"""Writes small Godot scenes of boxes."""


class Tscn:
    def __init__(self, root="Node3D"):
        self.resources, self.nodes = [], [f'[node name="Root" type="{root}"]\n']

    def resource(self, type, **properties):
        id = len(self.resources)
        self.resources.append(f'[sub_resource type="{type}" id="{id}"]\n' + lines(properties))
        return f'SubResource("{id}")'

    def node(self, path, type, at=(0, 0, 0), **properties):
        parent, _, name = path.rpartition("/")
        if type.endswith(".tscn"):
            self.resources.insert(0, f'[ext_resource type="PackedScene" path="res://{type}" id="{path}"]\n')
        kind = f'instance=ExtResource("{path}")' if type.endswith(".tscn") else f'type="{type}"'
        self.nodes.append(f'[node name="{name}" parent="{parent or "."}" {kind}]\n'
                          + lines({"transform": "Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, %g, %g, %g)" % at, **properties}))
        return self

    def mesh(self, path, size, at=(0, 0, 0), colour=None, **properties):
        """`at` is its middle."""
        if colour:
            properties["material_override"] = self.resource("StandardMaterial3D", albedo_color=f"Color({colour}, 0, 0, 1)")
        return self.node(path, "MeshInstance3D", at, mesh=self.resource("BoxMesh", size=f"Vector3{size}"), **properties)

    def shape(self, path, size, at=(0, 0, 0), **properties):
        return self.node(path, "CollisionShape3D", at, shape=self.resource("BoxShape3D", size=f"Vector3{size}"), **properties)

    def solid(self, path, size, at, **properties):
        return self.node(path, "StaticBody3D", at, **properties).mesh(f"{path}/Mesh", size).shape(f"{path}/Shape", size)

    def player(self, at=(0, 1, 0), **properties):
        self.node("Player", "CharacterBody3D", at, **properties).shape("Player/Shape", (0.8, 1.8, 0.8))
        return self.node("Player/Eyes", "Camera3D")

    def text(self):
        return "\n".join(["[gd_scene format=3]\n", *self.resources, *self.nodes])


def lines(properties):
    return "".join(f"{key} = {value}\n" for key, value in properties.items())


def floor(side=20):
    return Tscn().solid("Floor", (side, 1, side), (0, -0.5, 0))


def arena(gap=0, scene=None):
    """20 m square and walled, but for `gap` at the east end of the north wall."""
    scene = (scene or floor()).solid("North", (20 - gap, 3, 0.5), (-gap / 2, 1.5, -9.75)).solid("South", (20, 3, 0.5), (0, 1.5, 9.75))
    return scene.solid("West", (0.5, 3, 19), (-9.75, 1.5, 0)).solid("East", (0.5, 3, 19), (9.75, 1.5, 0))
