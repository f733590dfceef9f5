"""Data flows one way through lib/src, so no include may point up."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ROOT / "lib" / "src"
LAYERS = ["base", "geometry", "index", "scene", "formats", "solids", "world/store", "world/assembly",
          "world/queries", "rules", "report", "commands"]


def layer_of(path):
    (layer,) = [layer for layer in LAYERS if path.startswith(layer + "/")]
    return layer


def includes(folder):
    """Each (file, header) under a folder, for the headers written in quotes."""
    found = [(str(file.relative_to(folder)), header) for file in sorted(folder.rglob("*.?pp"))
             for header in re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE)]
    assert found
    return found


class Layout(unittest.TestCase):
    def test_a_folder_includes_only_from_those_before_it(self):
        upward = [(file, header) for file, header in includes(SOURCES)
                  if LAYERS.index(layer_of(header)) > LAYERS.index(layer_of(file))]
        self.assertEqual(upward, [])

    def test_the_program_sees_only_the_public_headers(self):
        private = [(file, header) for file, header in includes(ROOT / "app") if not (ROOT / "app" / header).exists()]
        self.assertEqual(private, [])

    def test_rules_ask_the_world_and_do_not_touch_its_members(self):
        direct = [pair for pair in includes(SOURCES / "rules") if pair[1].startswith(("world/store", "world/assembly"))]
        self.assertEqual(direct, [])
        members = [(file.name, use) for file in (SOURCES / "rules").rglob("*.?pp")
                   for use in re.findall(r"\bworld_?\.[a-z]\w*", file.read_text())]
        self.assertEqual(members, [])
