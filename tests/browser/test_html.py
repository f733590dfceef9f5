"""The HTML report, as it behaves in a browser. `.ci/run browser` runs this."""
import sys
from pathlib import Path

from chromium import Chromium

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from harness import CliTest, box, level_of

HOSTILE = '</svg></script><img src=x onerror="document.title=1">'
FAR = 500_000
HOUSE = {"levels": [
    {"id": "down", "items": [box("a", FAR, name=HOSTILE), box("b", FAR + 0.5), box("kite", FAR + 30, 1.2, 20)]},
    {"id": "up", "elevation": 0, "items": [box("c", FAR, 0, 9), box("d", FAR + 0.8, 0, 9), box("e", FAR + 30, 0, 9)]}]}


class HtmlReport(CliTest):
    @classmethod
    def setUpClass(cls):
        cls.page = Chromium()
        cls.addClassCleanup(cls.page.close)

    def setUp(self):
        super().setUp()
        self.show(HOUSE, status=1)

    def tearDown(self):
        self.assertEqual(self.page.heard("Runtime.exceptionThrown") + self.page.heard("Log.entryAdded"), [])

    def show(self, scene, status):
        self.plumb("check", self.write("s.json", scene), "--output", "html=r.html", status=status)
        self.page.open(self.folder / "r.html")

    def visible(self, selector, field):
        return self.page.value(f"[...document.querySelectorAll('{selector}')]"
                               f".filter(each => each.getBoundingClientRect().width > 0).map(each => each.{field})")

    def test_it_loads_nothing_else_and_names_stay_text(self):
        self.assertEqual([sent["request"]["url"] for sent in self.page.heard("Network.requestWillBeSent")],
                         [(self.folder / "r.html").as_uri()])
        self.assertIn(HOSTILE, self.visible("li", "textContent")[0])
        self.assertEqual(self.page.value("document.images.length"), 0)

    def test_choosing_a_finding_shows_it_on_its_own_plan(self):
        self.assertEqual(self.visible(".mark", "dataset.number"), ["3", "1"])
        self.page.click("li:nth-child(2)")
        self.assertEqual(self.visible(".mark", "dataset.number"), ["2"])
        x, y, width = self.page.box(".mark.chosen .tint")
        middle_x, middle_y, viewer_width = self.page.box("main")
        self.assertLess(abs(x - middle_x) + abs(y - middle_y), 5)
        self.assertTrue(viewer_width / 8 < width < viewer_width)
        self.assertGreater(len(self.visible("li.chosen em", "textContent")[0]), 10)

    def test_a_number_on_the_plan_and_the_arrow_keys_choose_too(self):
        self.page.click('.mark[data-number="3"] circle.badge')
        self.assertEqual(self.visible("li.chosen", "dataset.rule"), ["floating"])
        self.page.call("Input.dispatchKeyEvent", type="keyDown", key="ArrowUp")
        self.assertEqual(self.visible(".mark.chosen", "dataset.number"), ["2"])

    def test_filters_narrow_the_list_and_the_marks(self):
        self.page.enter("#rule", "collision")
        self.assertEqual(self.visible("li b", "textContent"), ["1", "2"])
        self.assertEqual(self.visible(".mark", "dataset.number"), ["1"])
        self.page.enter("#level", "1")
        self.assertEqual(self.visible("li b", "textContent"), ["2"])
        self.assertEqual(self.visible(".mark", "dataset.number"), ["2"])
        for selector, value in (("#rule", ""), ("#level", ""), ("#words", "KITE")):
            self.page.enter(selector, value)
        self.assertEqual(self.visible("li b", "textContent"), ["3"])

    def test_dragging_pans_and_the_wheel_zooms_about_the_pointer(self):
        tint = '.mark[data-number="1"] .tint'
        x, y, width = self.page.box(tint)
        self.page.drag(900, 300, 60, 40)
        for got, wanted in zip(self.page.box(tint), (x + 60, y + 40, width)):
            self.assertAlmostEqual(got, wanted, delta=1)
        badge = self.page.box(".mark circle.badge")[2]
        self.page.mouse("Wheel", x + 60, y + 40, deltaX=0, deltaY=-400)
        zoomed = self.page.box(tint)
        self.assertLess(abs(zoomed[0] - x - 60) + abs(zoomed[1] - y - 40), 5)
        self.assertGreater(zoomed[2], 2 * width)
        self.assertAlmostEqual(self.page.box(".mark circle.badge")[2], badge, delta=0.5)
        self.page.click("#fit")
        self.assertAlmostEqual(self.page.box(tint)[0], x, delta=1)

    def test_a_clean_scene_shows_its_plan_and_a_broken_one_its_error(self):
        self.show(level_of(box("a")), status=0)
        self.assertEqual(self.visible("#shown", "textContent"), ["No findings"])
        self.assertEqual(len(self.visible("main > svg", "id")), 1)
        self.show("{", status=2)
        self.assertIn("s.json:1:", self.visible("header", "textContent")[0])
