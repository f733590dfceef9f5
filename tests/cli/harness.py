"""Runs the program that PLUMB names on small scenes, each test in a folder of its own."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLUMB = os.path.abspath(os.environ.get("PLUMB", ROOT / "build" / "plumb"))


def box(id, x=0, y=0, z=0, **more):
    return {"id": id, "position": [x, y, z], "dimensions": [1, 1, 1], **more}


def level_of(*items, **more):
    return {"levels": [{"id": "main", "items": list(items), **more}]}


def faulty():
    """One collision, 0.25 deep, and one item that floats 2 m up."""
    return level_of(box("crate", tags=["cargo"]), box("drum", 0.75), box("coin-7", 4, 2))


def cube_obj(name, x=0, y=0, z=0):
    corners = [f"v {x + i} {y + j} {z + k}" for i in (0, 1) for j in (0, 1) for k in (0, 1)]
    faces = ["-8 -7 -5 -6", "-4 -2 -1 -3", "-8 -4 -3 -7", "-6 -5 -1 -2", "-8 -6 -2 -4", "-7 -3 -1 -5"]
    return "\n".join([f"o {name}", *corners, *[f"f {face}" for face in faces], ""])


def labels(report):
    return [" ".join([found["rule"], *found["ids"]]) for scene in report["scenes"] for found in scene.get("findings", [])]


class CliTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1), encoding="utf-8")
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def plumb(self, *arguments, status, stdin="", cwd=".", **how):
        how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how}
        done = subprocess.run([PLUMB, *map(str, arguments)], input=stdin, cwd=self.folder / cwd, encoding="utf-8",
                              timeout=120, **how)
        self.assertIn(done.returncode, (0, 1) if status is None else (status,), f"plumb {arguments}: {done.stderr}")
        self.assertNotIn("Sanitizer", done.stderr or "")
        self.assertNotIn("runtime error:", done.stderr or "")
        return done

    def json(self, *arguments, **how):
        return json.loads(self.plumb(*arguments, "--format", "json", **how).stdout)

    def refused(self, *arguments, saying, **how):
        self.assertIn(saying, self.plumb(*arguments, status=2, **how).stderr)
