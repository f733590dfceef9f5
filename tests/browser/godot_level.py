"""Writes a small Godot level. A box is given by its size and its middle."""


class Level:
    """A floor of 20 by 20 m, fenced by unseen walls of which the east one is `gap` short, with a player."""

    def __init__(self, gap=0, start=(3, 0.1, 2)):
        self.resources, self.nodes = [], ['[node name="Level" type="Node3D"]']
        self.solid("Floor", (20, 1, 20), (0, -0.5, 0))
        for name, size, at in (("North", (20, 6, 1), (0, 3, -10.5)), ("South", (20, 6, 1), (0, 3, 10.5)),
                               ("West", (1, 6, 20), (-10.5, 3, 0)), ("East", (1, 6, 20 - gap), (10.5, 3, -gap / 2))):
            self.node(name, "StaticBody3D", at).shape(f"{name}/Shape", size)
        for n in range(4):
            self.solid(f"Crate{n}", (1, 1, 1), (3 * n - 6, 0.5, -6))
        self.node("Player", "CharacterBody3D", start).node("Player/Camera", "Camera3D", (0, 1.6, 0))
        self.node("Player/Shape", "CollisionShape3D", (0, 0.9, 0), "shape = " + self.resource("CapsuleShape3D", "radius = 0.4\nheight = 1.8"))

    def resource(self, kind, fields):
        text = f'type="{kind}"]\n{fields}'
        if text not in self.resources:
            self.resources.append(text)
        return f'SubResource("r{self.resources.index(text)}")'

    def node(self, path, kind, at=(0, 0, 0), fields=""):
        parent, _, name = path.rpartition("/")
        self.nodes.append(f'[node name="{name}" type="{kind}" parent="{parent or "."}"]\n'
                          f"transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, {at[0]}, {at[1]}, {at[2]})\n{fields}")
        return self

    def mesh(self, path, size, at=(0, 0, 0), colour=None):
        paint = "\nmaterial = " + self.resource("StandardMaterial3D", f"albedo_color = Color{colour}") if colour else ""
        return self.node(path, "MeshInstance3D", at, "mesh = " + self.resource("BoxMesh", f"size = Vector3{size}{paint}"))

    def shape(self, path, size, at=(0, 0, 0)):
        return self.node(path, "CollisionShape3D", at, "shape = " + self.resource("BoxShape3D", f"size = Vector3{size}"))

    def solid(self, path, size, at):
        return self.node(path, "StaticBody3D", at).mesh(f"{path}/Mesh", size).shape(f"{path}/Shape", size)

    def save(self, test):
        test.write("project.godot", "config_version=5\n")
        resources = [f'[sub_resource id="r{n}" {text}' for n, text in enumerate(self.resources)]
        test.write("level.tscn", "\n\n".join(["[gd_scene format=3]", *resources, *self.nodes]) + "\n")
        return test.folder / "level.tscn"
