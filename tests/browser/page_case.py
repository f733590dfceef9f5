"""What the tests of the HTML report share, the one browser above all."""
import atexit
import json
import sys
from pathlib import Path

from chromium import Chromium

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from harness import ROOT, CliTest, box, level_of
from tscn import Tscn, arena

__all__ = ["FAR", "HOME", "HOSTILE", "PageTest", "ROOT", "box", "level_of", "yard"]

HOME = ROOT / "scenes" / "home-faulty.json"
HOSTILE = '</svg></script><img src=x onerror="document.title=1">&lt;\''
FAR = 500_000
SIZE = (960, 640)


def yard(gap=0, start=(3, 1, 2)):
    """A walled Godot level with a player and four crates."""
    scene = arena(gap).player(start)
    for n in range(4):
        scene.solid(f"Crate{n}", (1, 1, 1), (3 * n - 6, 0.5, -6))
    return scene


class PageTest(CliTest):
    page = None

    @classmethod
    def setUpClass(cls):
        if not PageTest.page:
            PageTest.page = Chromium(*SIZE)
            atexit.register(PageTest.page.close)

    def tearDown(self):
        # Software rendering remarks on its own speed.
        entries = [each for each in self.page.heard("Log.entryAdded") if "Performance" not in each["entry"]["text"]]
        self.assertEqual(self.page.heard("Runtime.exceptionThrown") + entries, [])

    def resize(self, width, height):
        self.page.resize(width, height)
        self.addCleanup(self.page.resize, *SIZE)

    def emulate(self, **how):
        self.page.emulate(**how)
        self.addCleanup(self.page.emulate)

    def without_webgl(self):
        """For the pages opened from now on. It also spares a test of the list or the plan the time that drawing takes."""
        script = self.page.call("Page.addScriptToEvaluateOnNewDocument", source="HTMLCanvasElement.prototype.getContext = () => null")
        self.addCleanup(self.page.call, "Page.removeScriptToEvaluateOnNewDocument", **script)

    def show(self, scene, *more, status=1):
        """Opens the page of a scene or a path, and returns the findings of the JSON report."""
        if isinstance(scene, Tscn):
            self.write("project.godot", "config_version=5\n")
            scene = self.folder / self.write("level.tscn", scene.text())
        path = scene if isinstance(scene, Path) else self.write("s.json", scene)
        report = self.json("check", path, *more, "--output", "html=r.html", status=status)
        self.page.open(self.folder / "r.html")
        return [found for each in report["scenes"] for found in each.get("findings", [])]

    def visible(self, selector, field="textContent"):
        return self.page.value(f"[...document.querySelectorAll({json.dumps(selector)})]"
                               f".filter(each => each.getClientRects().length).map(each => each.{field})")

    def choose(self, selector):
        self.page.value(f"document.querySelector({json.dumps('li' + selector)}).click()")

    def chosen(self):
        return self.visible('li[aria-current="true"] b')

    def size_on_plan(self, selector):
        """Metres along X and Z."""
        return self.page.value(f"""(shape => [shape.getBBox().width, shape.getBBox().height]
            .map(pixels => pixels / shape.ownerSVGElement.dataset.scale))(document.querySelector({json.dumps(selector)}))""")
