"""Files as other programs write them."""
import base64
import struct

from harness import CliTest, labels

NODES = {"level_a": {"id": "level_a", "type": "level", "children": ["wall_a", "slab_a"]},
         "wall_a": {"start": [0, 0], "end": [3, 0], "id": "wall_a", "type": "wall", "parentId": "level_a"},
         "slab_a": {"id": "slab_a", "type": "slab", "parentId": "level_a", "polygon": [[0, 0], [3, 0], [3, 3], [0, 3]],
                    "plateRole": "base", "floorHeight": 0.4}}


def packed_level(gap):
    """As gltfpack writes one: each mesh is in a nameless child."""
    corners = [(i, j, k) for i in (0, 1) for j in (0, 1) for k in (0, 1)]
    quads = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    data = b"".join(struct.pack("<3f", *corners[quad[at]]) for quad in quads for at in (0, 1, 2, 0, 2, 3))
    return {"asset": {"version": "2.0"},
            "nodes": [{"mesh": 0, "translation": [-10, -1, -10], "scale": [20, 1, 20]}, {"mesh": 0}, {"mesh": 0},
                      {"name": "Floor", "children": [0]}, {"name": "Crate", "translation": [2, gap, 2], "children": [1]},
                      {"name": "Drum", "translation": [5, 0, 2], "children": [2]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}]}


# Release 1.1 wrote this for a gap of 0.3 m.
KNOWN = {"version": 1, "root": ".",
         "findings": [{"scene": "level.gltf", "rule": "floating", "ids": ["node~2"], "gap": 0.3, "fingerprint": "ba6fac4b72a344c0"}]}


class Reported(CliTest):
    def test_a_pascal_save_is_read_in_each_wrapping(self):
        graph = {"nodes": NODES, "rootNodeIds": ["level_a"]}
        for save, pointer in (({"mode": "plan", "scene": {"scene": graph}}, "/scene/scene/nodes"),
                              ({"scene": {"graph": graph}}, "/scene/graph/nodes"), (NODES, "")):
            self.write("s.json", save)
            self.assertEqual([row["id"] for row in self.json("objects", "s.json", status=0)["objects"]], ["slab_a", "wall_a"])
            (found,) = self.json("check", "s.json", status=0)["scenes"][0]["findings"]
            self.assertEqual(found["location"]["pointer"], pointer + "/slab_a")
            self.assertEqual(found["message"], "1 object was checked only in part: plumb does not follow the raised floor plate")

    def test_a_nameless_meshs_own_id_still_serves_in_baselines_and_settings(self):
        self.write("level.gltf", packed_level(0.3))
        self.write("plumb.json", {"profile": "strict", "obj": {"static": ["id:node"]}})
        self.assertEqual(labels(self.json("check", "level.gltf", status=1)), ["floating Crate"])
        self.write("known.json", KNOWN)
        self.assertEqual(labels(self.json("check", "level.gltf", "--baseline", "known.json", status=0)), [])
        self.write("level.gltf", packed_level(0.6))
        self.assertEqual(labels(self.json("check", "level.gltf", "--baseline", "known.json", status=1)), ["floating Crate"])
        self.write("plumb.json", {"allow": [{"match": "id:node~2"}]})
        self.assertEqual(labels(self.json("check", "level.gltf", status=0)), [])
