"""The HTML report's 3D close-up, judged by the colours of its pixels."""
import re
import shutil

from page_case import FAR, HOME, PageTest, box, level_of, yard
from tscn import Tscn

# For each of the close-up's colours, how many pixels have its hue, and the box round them as left, top, right and bottom.
PATCHES = """(source => {
    const {width, height} = source, flat = new OffscreenCanvas(width, height).getContext('2d', {willReadFrequently: true});
    flat.drawImage(source, 0, 0);
    const {data} = flat.getImageData(0, 0, width, height), found = {};
    for (let i = 0; i < width * height; ++i) {
        const r = data[4 * i], g = data[4 * i + 1], b = data[4 * i + 2], x = i % width, y = Math.floor(i / width);
        const name = r > 2.5 * g && r > 2 * b ? 'fault' : r > b + 90 && r > g && g > b + 40 ? 'subject' : b > r + 15 && g > r + 5 && b > g ? 'other' :
            b > g + 20 && r > g + 5 ? 'space' : g > r + 8 && r > b + 30 ? 'floor' : g > r + 20 && g > b + 5 ? 'goal' : '';
        if (!name) continue;
        const [count, left, top, right, bottom] = found[name] ?? [0, x, y, x, y];
        found[name] = [count + 1, Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    }
    return found;
})(document.querySelector('canvas'))"""


def hills(side):
    """An OBJ sheet of `side` by `side` squares of 1 m, too rough to simplify, that is level round its middle."""
    def height(i, k):
        return 0 if max(abs(i - side // 2), abs(k - side // 2)) < 3 else (i * i * 7 + k * k * 13 + i * k) % 23 / 100

    vertices = [f"v {i - side // 2} {height(i, k)} {k - side // 2}" for i in range(side + 1) for k in range(side + 1)]
    faces = [f"f {a} {a + 1} {a + side + 2} {a + side + 1}" for i in range(side) for a in range(i * (side + 1) + 1, (i + 1) * (side + 1))]
    return "\n".join(vertices + faces) + "\n"


class CloseUps(PageTest):
    def setUp(self):
        super().setUp()
        self.resize(740, 360)

    def look_at(self, selector):
        self.choose(selector)
        return self.patches()

    def patches(self):
        return {name: patch for name, patch in self.page.value(PATCHES).items() if patch[0] > 40}

    def labels(self):
        return self.visible("#signs .label")

    def arrow(self):
        """From its tail to its tip, in pixels to the right and down."""
        numbers = [float(each) for each in re.findall(r"-?[\d.]+(?:e-\d+)?", self.visible("#signs > .arrow", "getAttribute('d')")[0])]
        return numbers[6] - (numbers[0] + numbers[12]) / 2, numbers[7] - (numbers[1] + numbers[13]) / 2

    def test_what_floats_and_what_is_sunk_look_unlike_far_from_the_origin(self):
        self.show(level_of(box("crate", FAR, 1.5, FAR), box("barrel", FAR + 40, -0.4, FAR), box("lawn", FAR + 40, -1, FAR, dimensions=[20, 1, 20], static=True)))
        crate = self.look_at("[data-rule=floating]")
        self.assertEqual(self.labels(), ["1.5 m down"])
        self.assertNotIn("fault", crate)
        self.assertLess(crate["subject"][4], crate["goal"][4] - 50)
        self.assertGreater(self.arrow()[1], 50)

        barrel = self.look_at("[data-rule=collision]")
        self.assertEqual(self.labels(), ["40 cm up"])
        self.assertEqual(self.visible("#legend :is(.subject, .other)"), ["barrel", "lawn"])
        self.assertTrue(0.25 < barrel["fault"][0] / (barrel["fault"][0] + barrel["subject"][0]) < 0.45)
        self.assertGreater(barrel["fault"][2], barrel["subject"][2] + 20)
        self.assertLess(self.arrow()[1], -20)

    def test_it_turns_and_zooms_and_the_axes_follow(self):
        self.show(level_of(box("a"), box("b", 0.8, 0.1, 0.1, static=True)))
        before = self.look_at("")
        self.assertEqual(self.labels(), ["20 cm toward −X"])
        for _ in range(2):
            (x_axis, _, _), (dx, dy) = self.visible("#signs .axes path", "getAttribute('d').split('l')[1]"), self.arrow()
            along_x, down_x = map(float, x_axis.split())
            self.assertLess(dx * along_x, 0)
            self.assertAlmostEqual(dy / dx, down_x / along_x, places=3)
            self.page.drag(500, 200, 471, 0)
            self.assertLess(self.arrow()[0] * dx, 0)
        self.page.press("-")
        self.assertAlmostEqual(self.patches()["subject"][0] / before["subject"][0], 1 / 2.25, delta=0.08)
        self.page.press("0")
        self.assertEqual(self.patches(), before)
        self.page.press("v")
        self.assertEqual((len(self.visible("canvas")), len(self.visible(".plan"))), (0, 1))

    def test_a_thing_inside_another_shows_and_a_small_fault_is_magnified(self):
        self.show(level_of(box("safe", dimensions=[2, 2, 2]), box("ring", 0.1, 0.6, dimensions=[0.4, 0.4, 0.4]),
                           box("bus", 30, dimensions=[3, 3, 11]), box("van", 32.98, dimensions=[3, 3, 9])))
        self.assertLessEqual({"subject", "fault", "other", "goal"}, set(self.look_at(":nth-child(1)")))
        self.assertEqual(self.visible("#signs .power"), [])
        van = self.look_at(":nth-child(2)")
        self.assertEqual(self.labels(), ["2 cm toward +X"])
        self.assertGreater(int(self.visible("#signs .power")[0].lstrip("× ")), 10)
        self.assertGreater(van["fault"][0], 1000)

    def test_the_spaces_that_rules_need_are_drawn(self):
        self.show(HOME)
        for rule, name, label in (("door-blocked", "The space that the door needs", "43.4 cm, mostly toward +X"),
                                  ("headroom", "2 m of headroom", "only 1.35 m")):
            self.assertLessEqual({"subject", "other", "space", "fault"}, set(self.look_at(f"[data-rule={rule}]")), rule)
            self.assertEqual((self.visible("#legend .space"), self.labels()[-1]), ([name], label))

    def test_what_is_under_mirrored_terrain_is_marked(self):
        terrain = {"id": "land", "position": [0, 0, 0], "mesh": self.write("land.obj", hills(60)), "static": True, "scale": [-1, 1, 1]}
        self.show({"ground": None, **level_of(terrain, box("post", 0, -0.5))})
        post = self.look_at("")
        # Half of its sides, and none of its top.
        self.assertTrue(0.3 < post["fault"][0] / (post["fault"][0] + post["subject"][0]) < 0.45)
        self.assertGreater(post["other"][0], 10 * post["subject"][0])

    def test_a_lost_context_leaves_the_plan(self):
        self.show(level_of(box("kite", 0, 2)))
        self.page.value("""new Promise(done => {
            document.querySelector('li').click();
            const canvas = document.querySelector('canvas');
            canvas.addEventListener('webglcontextlost', done);
            canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
        })""")
        self.assertEqual((len(self.visible("canvas")), len(self.visible(".mark.chosen"))), (0, 1))
        self.page.events = [event for event in self.page.events if "CONTEXT_LOST" not in str(event)]

    def test_a_new_finding_has_its_close_up_however_many_a_baseline_hides(self):
        known = [box(f"cup{n}", n % 70 * 2, 2, n // 70 * 2) for n in range(5001)]
        self.plumb("check", self.write("s.json", level_of(*known)), "--write-baseline", "known.json", status=0)
        self.show(level_of(*known, box("new", -9, 0.5)), "--baseline", "known.json")
        self.assertIn("subject", self.look_at(""))
        self.assertEqual(self.labels(), ["50 cm down"])

    def test_headroom_shows_the_hole_and_a_length_that_mends_it(self):
        self.show(HOME)
        self.look_at("[data-rule=headroom]")
        self.assertEqual(len(self.visible("#signs .hole")), 1)
        length, unit = re.fullmatch(r"lengthen the hole by ([\d.]+) (c?m)", self.labels()[0]).groups()
        metres = float(length) / (100 if unit == "cm" else 1)
        shutil.copytree(HOME.parent / "meshes", self.folder / "meshes")
        for more, is_mended in ((metres, True), (metres - 0.3, False)):
            self.write("longer.json", HOME.read_text().replace("[9.9, 5.6], [8.92, 5.6]", f"[9.9, {5.6 + more}], [8.92, {5.6 + more}]"))
            self.assertEqual("headroom" not in self.plumb("check", "longer.json", status=1).stdout, is_mended)

    def test_the_place_where_a_thing_would_land_is_marked(self):
        self.show(level_of(box("post", 1.2, dimensions=[0.2, 1, 0.2]), box("plank", 0, 2, dimensions=[3, 0.1, 0.6])))
        post = self.look_at("[data-rule=floating]")["other"]
        self.assertEqual(self.labels(), ["1 m down", "lands on post"])
        x, y, _ = self.page.box("#signs .ruler")
        left, top = self.page.value("(({x, y}) => [x, y])(document.querySelector('canvas').getBoundingClientRect())")
        self.assertTrue(post[1] - 5 < x - left < post[3] + 5 and post[2] - 25 < y - top < post[4])

    def test_a_stair_in_a_slab_has_no_headroom(self):
        self.show({"levels": [{"id": "main", "items": [box("steps", kind="stair", static=True),
                                                       box("deck", 0, 0.9, dimensions=[3, 0.3, 3], static=True)]}]}, status=0)
        self.look_at("[data-rule=headroom]")
        self.assertEqual(self.labels(), ["no headroom: it runs into this"])

    def test_the_buttons_move_the_picture_last_touched_and_v_comes_back_to_both(self):
        self.resize(960, 640)
        self.show(level_of(box("a"), box("b", 0.5)))
        before, width = self.look_at(""), self.page.box(".mark")[2]
        x, y, _ = self.page.box("#overview")
        self.page.drag(x - 200, y, 0, 0)
        self.page.click("#zoom-in")
        self.assertAlmostEqual(self.page.box(".mark")[2] / width, 1.5, delta=0.1)
        self.assertEqual(self.patches(), before)
        panes = []
        for _ in range(3):
            self.page.press("v")
            panes.append(self.visible("section", "id"))
        self.assertEqual(panes, [["close-up"], ["overview"], ["close-up", "overview"]])

    def test_a_phone_has_whole_legends_and_large_controls(self):
        self.resize(380, 740)
        name = "A crate with a name that is far too long for one line of a phone"
        self.show(level_of(box("a", name=name), box("b", 0.5, static=True)))
        self.look_at("")
        self.assertEqual(self.visible("#legend .subject"), [name + " (a)"])
        self.assertEqual(self.visible("#legend span", "scrollWidth"), self.visible("#legend span", "clientWidth"))
        for side in ("offsetWidth", "offsetHeight"):
            self.assertGreaterEqual(min(self.visible("button, select, input", side)), 44)
        self.assertEqual(self.page.value("document.documentElement.scrollWidth"), 380)

    def test_a_collider_is_shown_against_its_mesh(self):
        wall = (6, 3, 0.4)
        self.show(yard().node("Wall", "StaticBody3D", (0, 1.5, 5)).mesh("Wall/Mesh", wall).shape("Wall/Shape", wall, (0, 0, 2)))
        self.assertLessEqual({"subject", "other"}, set(self.look_at("[data-rule=collider-mismatch]")))
        self.assertEqual(self.visible("#legend :is(.subject, .other)"), ["Wall/Shape (collider)", "Wall/Mesh"])
        self.assertEqual(self.labels(), ["2 m toward −Z"])

    def test_a_leak_is_shown_with_what_the_player_meets(self):
        self.show(yard(gap=2, start=(8, 1, -8)), status=0)
        before = self.look_at("[data-rule=leak]")
        self.assertEqual(self.visible("#legend :is(.space, .colliders, .start, .floor)"),
                         ["Where the player falls out", "Colliders", "The player’s start", "Walkable floor"])
        self.page.click("#layers .floor")
        self.assertEqual(self.visible("#legend .floor"), [])
        self.assertGreater(before["floor"][0], 2000)
        self.assertNotIn("floor", self.patches())

    def test_the_other_rules_of_play_show_their_place(self):
        level = yard().mesh("Crate4", (1, 1, 1), (4, 0.5, -3)).mesh("Rug", (4, 0.2, 4), (-5, -0.1, 2), colour=1)
        unread = Tscn().node("Ground", "lost.tscn").solid("Crate", (1, 1, 1), (0, 0.5, 0)).player((3, 1, 0))
        for scene, status, rule, name in ((level, 0, "missing-collider", "Where a collider is missing"),
                                          (level, 0, "z-fighting", "The faces that flicker"),
                                          (yard(start=(0, 1, 5)).solid("Rock", (3, 3, 3), (0, 1.5, 5)), 1, "spawn", "The player at its start"),
                                          (unread, 1, "unjudged", "Where it may be")):
            self.show(scene, status=status)
            self.assertTrue(self.look_at(f"[data-rule={rule}]"), rule)
            self.assertEqual(self.visible("#legend .space"), [name])
