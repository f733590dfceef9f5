"""What the HTML report says was checked, and the facts and advice that it gives on a finding."""
import base64
import struct

from page_case import HOME, HOSTILE, PageTest, box, level_of, yard


class Account(PageTest):
    def setUp(self):
        super().setUp()
        self.without_webgl()

    def facts(self):
        return dict(zip(self.visible(".facts dt"), self.visible(".facts dd > :first-child")))

    def test_a_clean_level_says_what_was_judged_and_what_was_excused(self):
        self.show(yard(), "--ignore", "z-fighting", status=0)
        (judged,) = [scene["judged"] for scene in self.json("check", "level.tscn", status=0)["scenes"]]
        self.assertEqual(self.visible("#scenes dd"), [f"A level, under the game profile: {judged} objects judged."])
        self.page.click("#rules summary")
        rules = set(self.visible("#rules dt"))
        self.assertEqual(rules & {"leak", "floating", "z-fighting", "hanging", "clearance"}, {"leak", "floating"})
        self.assertAlmostEqual(self.size_on_plan(".layer.exempt")[0], 20, delta=0.1)
        self.page.enter("#words", "floor/mesh")
        self.page.click("#words")
        self.page.press("Enter")
        self.assertIn("Floor/Mesh", self.visible("#exempt [aria-current]")[0])
        self.assertIn("props are judged against", self.visible("#caveat")[0])
        self.assertAlmostEqual(self.size_on_plan(".singled")[1], 20, delta=0.1)

    def test_an_unchecked_object_can_be_found_and_its_name_stays_text(self):
        self.show(self.export({"id": HOSTILE, "type": "lift-of-a-plug-in", "parentId": "level", "position": [1, 0, 1]}), status=0)
        self.page.enter("#words", "onerror")
        self.assertEqual(self.visible("#exempt button"), [HOSTILE])
        self.assertIn("Its shape is not known", self.visible("#exempt summary")[0])
        self.assertEqual(self.page.value("document.images.length"), 0)
        self.show(level_of(box("a")), status=0)
        self.assertEqual(self.visible("#exempt summary") + self.visible("#layers"), [])

    def export(self, *more):
        nodes = [{"id": "level", "type": "level"}, {"id": "wall", "type": "wall", "parentId": "level", "start": [0, 0], "end": [4, 0]}, *more]
        return {"nodes": {node["id"]: node for node in nodes}, "rootNodeIds": ["level"]}

    def test_orphans_are_one_row_that_says_what_they_are(self):
        self.show(self.export(*[{"id": f"item_{n}", "type": "item", "name": "window-large" if n else "door", "parentId": f"gone_{n}", "asset": {}}
                                for n in range(7)]), status=0)
        (row,) = self.visible("li span")
        self.assertRegex(row, r"^7 nodes are left out.*: door, window-large \(6\)$")
        self.page.enter("#words", "item_5")
        self.choose("")
        self.assertEqual(self.facts()["Nodes"].count("(line "), 7)

    def test_a_finding_has_its_place_its_move_and_its_node_to_copy(self):
        (found,) = self.show(yard().node("Props", "Node3D").solid("Props/Crate4", (1, 1, 1), (6, 1, -6)))
        self.choose("")
        facts = self.facts()
        self.assertEqual((facts["Node"], facts["Move X, Y, Z"]), (found["subjectLocation"]["node"], "0, -0.5, 0"))
        self.assertEqual([float(part) for part in facts["At X, Y, Z"].split(",")], found["point"])
        self.page.click(".facts dd:nth-of-type(3) button")
        self.assertEqual((self.page.value("String(getSelection())"), self.visible(".facts :focus")), ("0, -0.5, 0", ["Copied"]))

    def test_a_gltf_node_has_its_path_and_advice_for_an_editor(self):
        corners = [(x, y, z) for x in (0, 1) for y in (0, 1) for z in (0, 1)]
        quads = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
        data = b"".join(struct.pack("<3f", *corners[quad[n]]) for quad in quads for n in (0, 1, 2, 0, 2, 3))
        self.write("s.gltf", {
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "nodes": [{"name": "Yard", "children": [1, 2]}, {"name": "Box", "mesh": 0}, {"name": "Bin", "mesh": 0, "translation": [0.5, 0, 0]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]})
        (found,) = [each for each in self.show(self.folder / "s.gltf", "--profile", "strict") if each["rule"] == "collision"]
        self.choose("[data-rule=collision]")
        self.assertEqual(self.facts()["Node"], "Yard/" + found["subject"])
        (advice,) = self.visible("li em")
        self.assertIn("in your editor", advice)
        self.assertNotRegex(advice, "subject|collides|static")

    def test_native_advice_names_the_object(self):
        self.show(level_of(box("a"), box("b", 0.5, static=True)))
        self.choose("")
        self.assertRegex(self.visible("li em")[0], "^Move a by")

    def test_a_group_is_named_with_what_it_would_land_on(self):
        self.show(level_of(box("table"), box("tray", 0, 2), box("cup", 0, 3), box("lid", 0, 4)))
        self.choose("")
        self.assertEqual((self.facts()["With it"], self.facts()["Lands on"]), ("cup, lid", "table"))
        self.assertEqual(self.facts()["Mended by"], "plumb fix --unsafe")

    def test_enter_chooses_the_first_match_of_a_level_or_a_fingerprint(self):
        (vase,) = [found for found in self.show(HOME) if found["rule"] == "floating"]
        self.page.click("li:nth-child(2)")
        for words, number in (("upper floor", "2"), (vase["fingerprint"], "4")):
            self.page.enter("#words", words)
            self.page.click("#words")
            self.page.press("Enter")
            self.assertEqual(self.chosen(), [number])
        self.page.enter("#words", "ground floor")
        self.assertIn("4", self.visible("li b"))

    def test_a_link_to_a_far_row_puts_the_focus_on_it(self):
        self.show(level_of(*[box(f"cup{n}", n * 2, 2) for n in range(400)]))
        row = self.page.value("document.querySelectorAll('li')[330].id")
        self.page.load("Page.navigate", url="about:blank")
        self.page.open(self.folder / "r.html", "#" + row)
        self.page.value("0")
        self.assertEqual(self.visible("li :focus b"), ["331"])
        self.assertTrue(100 < self.page.box("li :focus")[1] < 640)
