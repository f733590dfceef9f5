"""Rays and points as arrays, written and read by NumPy itself."""
import io
import json
import os
import re
import subprocess
import sys

import numpy as np
from harness import PLUMB, ROOT, CliTest, box, cube_obj, level_of

RAYS = np.array([[3, 5, 0, 0, -1, 0], [9, 5, 0, 0, -1, 0], [-3, 0, 0, 2, 0, 0]])


def saved(array, **how):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(array), **how)
    return file.getvalue()


class Arrays(CliTest):
    def setUp(self):
        super().setUp()
        self.write("s.json", level_of(box("b", 3, layer="glass"), box("a")))

    def save(self, array, name="r.npy"):
        (self.folder / name).write_bytes(array if isinstance(array, bytes) else saved(array))
        return name

    def load(self, name="out.npy"):
        return np.load(self.folder / name)

    def cast(self, rays, *options, scene="s.json"):
        self.plumb("raycast", scene, "--rays", self.save(rays), "-o", "out.npy", *options, status=0)
        return self.load()

    def ask(self, *requests):
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        return [json.loads(line) for line in self.plumb("query", "s.json", stdin=lines, status=0).stdout.splitlines()]

    def test_every_type_and_order_gives_the_same_from_a_pipe(self):
        forms = [saved(RAYS.astype(code, order=order)) for code in ("<f8", ">f4", "<f2", ">i8", "<i2", "i1") for order in "CF"]
        for form in [*forms, saved(RAYS, version=(2, 0)), saved(RAYS, version=(3, 0))]:
            piped = subprocess.run([PLUMB, "raycast", "s.json", "--rays", "-", "--format", "npy"], input=form,
                                   cwd=self.folder, stdout=subprocess.PIPE, check=True)
            self.assertEqual(np.load(io.BytesIO(piped.stdout))["distance"].tolist(), [4, np.inf, 2.5])

    def test_a_header_may_be_spelt_in_any_way_that_numpy_reads(self):
        for code in ("<d", ">f", "e", "<q", "=h", "b", "float32", "int64"):
            header = f'{{\t"shape"\n:\t(\n3\t,\r\n6\n)\n,"descr"\t:\n"{code}",\n"fortran_order"\t:\tFalse}}\n'.encode()
            form = b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header + RAYS.astype(code).tobytes()
            self.assertEqual(np.load(io.BytesIO(form)).tolist(), RAYS.tolist())
            self.assertEqual(self.cast(form)["distance"].tolist(), [4, np.inf, 2.5])

    def test_a_triangle_of_no_area_is_near_for_one_point_and_for_many(self):
        self.write("m.obj", "v 0 0 0\nv 4 0 0\nv 2 0 0\nv 9 9 9\nv 10 9 9\nv 9 10 9\nv 0 0 7\nf 4 5 6\nf 1 2 3\nf 7 7 7\n")
        for copies in (1, 20000):
            points = self.save(np.tile([[3, 0.3, 0.4], [0, 2, 7]], (copies, 1)))
            self.plumb("nearest", "m.obj", "--points", points, "--fields", "distance,face", "-o", "out.npy", status=0)
            self.assertEqual(self.load()["distance"].round(9).tolist(), [0.5, 2] * copies)
            self.assertEqual(self.load()["face"].tolist(), [1, 2] * copies)

    def test_the_columns_of_hits_and_misses(self):
        hits = self.cast(RAYS)
        self.assertEqual(hits.dtype, np.dtype([("hit", "?"), ("object", "i4"), ("distance", "f8"), ("point", "f8", 3),
                                               ("normal", "f8", 3), ("face", "i4")]))
        self.assertEqual(hits[["hit", "object", "face"]].tolist(), [(True, 1, -1), (False, -1, -1), (True, 0, -1)])
        self.assertEqual([hits["point"][0].tolist(), hits["normal"][2].tolist()], [[3, 1, 0], [-1, 0, 0]])
        self.assertTrue(np.isnan(hits["point"][1]).all())
        self.assertEqual(self.cast(np.zeros((0, 6))).shape, (0,))
        self.assertEqual(self.cast(RAYS, "--all")[["ray", "object"]].tolist(),
                         [(0, 1), (0, 1), (1, -1), (2, 0), (2, 0), (2, 1), (2, 1)])
        self.write("g.json", level_of(blocks=[{"id": "g", "cells": [[2, 1, -1]]}]))
        self.assertEqual(self.cast(RAYS[:1], scene="g.json")["cell"].tolist(), [[2, 1, -1]])

    def test_long_runs_keep_their_order_by_column_and_as_text(self):
        heights = 2 + np.arange(20000) / 8
        rays = np.tile([0.0, 0, 0, 0, -1, 0, 2000], (len(heights), 1))
        rays[:, 1] = heights
        wanted = np.where(heights <= 2001, heights - 1, np.inf).tolist()
        self.assertEqual(self.cast(np.asfortranarray(rays), "--threads", 1)["distance"].tolist(), wanted)
        np.savetxt(self.folder / "r.csv", rays, fmt="%.3f")
        self.plumb("raycast", "s.json", "--rays", "r.csv", "-o", "out.npy", "--threads", 1, status=0)
        self.assertEqual(self.load()["distance"].tolist(), wanted)

    def test_fields_pick_columns(self):
        self.assertEqual(self.cast(RAYS, "--fields", "y,object")[0].tolist(), (1, 1))
        cast = ["raycast", "s.json", "--rays", self.save(RAYS[:2])]
        self.assertEqual(self.plumb(*cast, "--format", "csv", "--fields", "object,id,point", status=0).stdout,
                         "object,id,x,y,z\n1,b,3,1,0\n-1,,nan,nan,nan\n")
        self.refused(*cast, "--format", "csv", "--fields", "colour", saying="the fields are ray, hit")
        self.refused(*cast, "--format", "npy", "--fields", "id", saying="plumb objects")
        self.refused(*cast, "--format", "csv", "--any", "--fields", "distance", saying="no field")

    def test_a_bad_array_is_named_and_the_old_output_stays(self):
        self.write("out.npy", "old")
        late = np.tile(RAYS, (7000, 1)).astype(float)
        late[20000, 3:] = 0
        for array, words in ((RAYS[:, :5], "(3, 5)"), (RAYS[0], "(6,)"), (RAYS.astype(complex), "c16"),
                             (RAYS.astype(object), "pickled"), (np.zeros(3, "f8,f8"), "structured"),
                             (late, "row 20000"), (np.c_[RAYS, [1, np.nan, 1]], "row 1"),
                             (saved(RAYS)[:-1], "row 2"), (saved(RAYS)[:20], "header"), (saved(RAYS) * 2, "goes on")):
            self.refused("raycast", "s.json", "--rays", self.save(array), "-o", "out.npy", saying=words)
        self.assertEqual(self.read("out.npy"), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["out.npy", "r.npy", "s.json"])
        for name in ("r.npy", "s.json"):
            self.refused("raycast", "s.json", "--rays", self.save(RAYS), "-o", name, saying="is an input")

    def test_sight_lines(self):
        lines = [[-2, 0.5, 0, -0.6, 0.5, 0], [-2, 0.5, 0, -0.5, 0.5, 0], [0, 1, 0, 0, 1, 0]] * 30
        self.assertEqual(self.cast(lines, "--segments", "--any").tolist(), [(False,), (True,), (False,)] * 30)
        self.write("l.csv", "to_x,to_y,to_z,from_x,from_y,from_z\n0,0,0,0,3,0\n")
        self.assertEqual(self.json("raycast", "s.json", "--rays", "l.csv", "--segments", status=0)["results"][0]["distance"], 2)

    def test_the_files_own_axes(self):
        model = [self.write("m.obj", cube_obj("cube", 4, 6, 8)), "--up", "z", "--scale", 0.25]
        ray = ["--origin", "4.5,0,8.25", "--direction", "0,1,0"]
        (hit,) = self.json("raycast", *model, *ray, "--file-axes", "--max-distance", 6, status=0)["results"]
        self.assertEqual([hit["distance"], hit["point"], hit["normal"]], [6, [4.5, 6, 8.25], [0, -1, 0]])
        (near,) = self.json("nearest", *model, "--point", "4.5,6.5,12", "--file-axes", status=0)["results"]
        self.assertEqual([near["distance"], near["point"]], [3, [4.5, 6.5, 9]])
        asked = json.dumps({"op": "nearest", "point": [4.5, 6.5, 12], "fileAxes": True})
        self.assertEqual(json.loads(self.plumb("query", *model, stdin=asked, status=0).stdout)["point"], [4.5, 6.5, 9])
        self.assertIn("--file-axes", self.plumb("raycast", *model, *ray, status=0).stderr)
        self.assertEqual(self.plumb("raycast", "s.json", *model[1:], *ray, status=0).stderr, "")

    def test_nearest(self):
        self.write("p.csv", "name,z,y,x\nin,0,0.75,0\nfar,0,9,0\n")
        self.assertEqual(self.plumb("nearest", "s.json", "--points", "p.csv", "--max-distance", 2, "--format", "csv", status=0).stdout,
                         "row,hit,id,distance,x,y,z,inside\n0,1,a,0.25,0,1,0,1\n1,0,,nan,nan,nan,nan,0\n")
        self.assertEqual(self.plumb("nearest", "s.json", "--point", "0,0.5,0", "--layers", "glass", status=0).stdout,
                         "point 0: b at 2.5 m, point 2.5,0.5,0\n")
        self.refused("nearest", "s.json", "--points", self.save(RAYS), saying="(N, 3)")

    def test_the_protocol_sends_arrays_to_an_edited_scene(self):
        rays = {"op": "raycast", "file": self.save(np.tile(RAYS, (40, 1))), "output": "out.npy"}
        answers = self.ask(rays, {"op": "delete", "id": "a"}, {**rays, "output": "after.npy"}, {"op": "objects"},
                           {"op": "nearest", "file": self.save(RAYS[:1, :3], "p.npy")},
                           *[{**rays, "output": name} for name in ("r.npy", "s.json", "-", "/dev/stdout")], {**rays, "file": "-"})
        self.assertEqual(answers[0], {"ok": True, "count": 120})
        self.assertEqual([self.load(name)["object"][:3].tolist() for name in ("out.npy", "after.npy")], [[1, -1, 0], [0, -1, 0]])
        self.assertEqual([row["id"] for row in answers[3]["objects"]], ["b"])
        self.assertEqual(answers[4]["results"], [{"hit": True, "id": "b", "distance": 4, "point": [3, 1, 0], "inside": False}])
        self.assertEqual([answer["ok"] for answer in answers[5:]], [False] * 5)

    def test_the_manuals_example(self):
        example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "arrays.md").read_text(), re.DOTALL)[1]
        (self.folder / "scenes").symlink_to(ROOT / "scenes")
        (self.folder / "plumb").symlink_to(PLUMB)
        path = f"{self.folder}{os.pathsep}{os.environ['PATH']}"
        said = subprocess.check_output([sys.executable, "-c", example], cwd=self.folder, env={**os.environ, "PATH": path}, text=True)
        self.assertEqual(said, "The highest point is at 6.0 m\nThe guard sees [True, False]\n")
