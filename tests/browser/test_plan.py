"""The HTML report's plan."""
from page_case import FAR, HOME, PageTest, box, level_of, yard

HOUSE = {"levels": [
    {"id": "down", "items": [box("a", FAR), box("b", FAR + 0.5), box("kite", FAR + 30, 1.2, 20)]},
    {"id": "up", "elevation": 0, "items": [box("c", FAR, 0, 9), box("d", FAR + 0.8, 0, 9), box("e", FAR + 30, 0, 9)]}]}


class Plan(PageTest):
    def setUp(self):
        super().setUp()
        self.without_webgl()

    def test_without_webgl_a_finding_is_shown_on_its_own_plan(self):
        self.show(HOUSE)
        self.assertEqual(self.visible(".mark", "dataset.number"), ["3", "1"])
        self.page.click("li:nth-child(2)")
        self.assertEqual(self.visible(".mark", "dataset.number"), ["2"])
        x, y, width = self.page.box(".mark.chosen")
        middle_x, middle_y, viewer_width = self.page.box("main")
        self.assertLess(abs(x - middle_x) + abs(y - middle_y), 5)
        self.assertTrue(viewer_width / 8 < width < viewer_width)
        self.assertGreater(len(self.visible("li em")[0]), 10)
        self.assertEqual(self.visible("canvas"), [])
        self.assertIn("no WebGL", self.visible("#caveat")[0])

    def test_each_badge_chooses_its_own_finding_among_large_tints(self):
        self.show(level_of(*[box(f"hall{n}", n, 0, n / 2, dimensions=[9 + n / 10, 3, 9]) for n in range(4)]))
        numbers = self.visible(".pin text")
        self.assertEqual(len(numbers), 6)
        for number in numbers:
            self.page.click(f'.pin[data-number="{number}"] .badge')
            self.assertEqual(self.chosen(), [number])
            self.page.press("Escape")

    def test_a_concave_mesh_is_tinted_by_its_own_outline(self):
        corners = ((0, 0), (0, 4), (1, 4), (1, 1), (4, 1), (4, 0))
        ell = self.write("ell.obj", "".join(f"v {x} 0 {z}\n" for x, z in corners) + "f 1 2 3 4 5 6\n")
        self.show(level_of({"id": "ell", "position": [0, 2, 0], "mesh": ell}))
        covered = """[[0.1, 0.9], [0.9, 0.1], [0.45, 0.45]].map(([u, v]) => {
            const tint = document.querySelector('.tint'), {x, y, width, height} = tint.getBBox();
            return tint.isPointInFill(new DOMPoint(x + u * width, y + v * height));
        })"""
        self.assertEqual(self.page.value(covered), [True, True, False])
        self.plumb("plan", "s.json", "-o", "p.svg", status=0)
        self.page.open(self.folder / "p.svg")
        self.assertEqual(self.page.value(covered), [True, True, False])

    def test_one_stray_does_not_shrink_the_overview(self):
        self.show(level_of(box("a"), box("b", 0.5), box("c", 5, 0, 4), box("lost", 9000, 2, 7000)))
        self.assertGreater(self.page.box('.mark[data-number="1"]')[2], 80)
        self.assertIn("Far outside this overview: 1 object", self.visible("#caveat")[0])
        self.page.click('.pin[data-number="2"] .badge')
        x, y, width = self.page.box(".mark.chosen")
        middle_x, middle_y, _ = self.page.box("main")
        self.assertLess(abs(x - middle_x) + abs(y - middle_y), 5)
        self.assertGreater(width, 50)

    def test_dragging_pans_and_the_wheel_zooms_about_the_pointer(self):
        self.show(HOUSE)
        tint = '.mark[data-number="1"]'
        x, y, width = self.page.box(tint)
        self.page.drag(700, 300, 60, 40)
        for got, wanted in zip(self.page.box(tint), (x + 60, y + 40, width)):
            self.assertAlmostEqual(got, wanted, delta=1)
        badge = self.page.box(".badge")[2]
        self.page.mouse("Wheel", x + 60, y + 40, deltaX=0, deltaY=-400)
        zoomed = self.page.box(tint)
        self.assertLess(abs(zoomed[0] - x - 60) + abs(zoomed[1] - y - 40), 5)
        self.assertGreater(zoomed[2], 2 * width)
        self.assertAlmostEqual(self.page.box(".badge")[2], badge, delta=0.5)
        self.page.click("#fit")
        self.assertAlmostEqual(self.page.box(tint)[0], x, delta=1)

    def test_the_axes_give_the_place_under_the_pointer(self):
        self.show(HOUSE)
        self.page.mouse("Moved", *self.page.box('.mark[data-number="3"]')[:2])
        _, _, x, _, _, z = self.visible("#axes")[0].split()
        self.assertLess(abs(float(x) - FAR - 30) + abs(float(z) - 20), 0.2)

    def test_the_plan_follows_a_level_filter_and_a_broken_file(self):
        self.show("{", HOME, status=2)
        self.choose("[data-rule=headroom]")
        for level in "01":
            self.page.enter("#level", level)
            self.assertEqual(self.visible(".plan", "dataset.level"), [level])
            self.page.click("#fit")
            self.assertEqual(set(self.visible(".pin text")), set(self.visible("li:not(.info) b")))
        self.page.enter("#level", "")
        self.choose("[data-rule=unusable-file]")
        self.assertEqual(self.visible(".plan") + self.visible(".pin"), [])
        self.assertIn("could not be read", self.visible("#caveat")[0])
        self.page.press("Escape")
        self.assertEqual(len(self.visible(".plan")), 1)

    def test_names_stay_small_in_a_large_level_and_the_subject_is_named(self):
        self.show(level_of(box("kite", 0, 2), box("hall", 8, dimensions=[14, 3, 14]), box("far", 150, 0, 100)))
        self.choose("")
        self.assertEqual(self.visible("#pins .subject"), ["kite"])
        for _ in range(3):
            heights = self.visible(".drawing text", "getBoundingClientRect().height")
            self.assertTrue(8 < max(heights) < 18, heights)
            self.page.press("-")

    def test_colliders_the_start_and_the_walkable_floor_can_be_shown(self):
        self.show(yard(), status=0)
        self.assertEqual(self.visible(".layer:not(.exempt)"), [])
        for name in ("colliders", "start", "floor"):
            self.page.click(f"#layers .{name}")
        self.assertAlmostEqual(self.size_on_plan(".layer.colliders")[0], 20, delta=0.1)
        self.assertAlmostEqual(self.size_on_plan(".layer.floor")[0], 18.4, delta=0.5)
        on_floor = """[[3, 2], [-6, -6], [-4.5, -6], [12, 0]].map(([x, z]) => {
            const floor = document.querySelector('.layer.floor'), {origin, scale} = floor.ownerSVGElement.dataset, [left, top] = origin.split(' ');
            return floor.isPointInFill(new DOMPoint(Number(left) + x * scale, Number(top) + z * scale));
        })"""
        self.assertEqual(self.page.value(on_floor), [True, False, True, False])
        self.page.mouse("Moved", *self.page.box(".layer.start")[:2])
        _, _, x, _, _, z = self.visible("#axes")[0].split()
        self.assertLess(abs(float(x) - 3) + abs(float(z) - 2), 0.2)
