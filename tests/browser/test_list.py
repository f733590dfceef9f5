"""The HTML report's list, filters, address and keys. `.ci/run browser` runs this."""
from collections import Counter

from page_case import HOME, HOSTILE, PageTest, box, level_of

# The least contrast of any visible text with the first background behind it, by the formula of WCAG 2.
LEAST_CONTRAST = """(() => {
    const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => part / 255)
        .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, i) => sum + part * [0.2126, 0.7152, 0.0722][i], 0.05);
    const behind = each => each.tagName === 'text' && each.parentNode.querySelector(':scope > :is(circle, rect)')
        ? getComputedStyle(each.parentNode.querySelector('circle, rect')).fill
        : getComputedStyle(each).backgroundColor.startsWith('rgba') ? behind(each.parentNode) : getComputedStyle(each).backgroundColor;
    return Math.min(...[...document.querySelectorAll('body *:not(.plan *)')]
        .filter(each => each.getClientRects().length && [...each.childNodes].some(node => node.data?.trim()))
        .map(each => light(getComputedStyle(each)[each.tagName === 'text' ? 'fill' : 'color']) / light(behind(each)))
        .map(ratio => Math.max(ratio, 1 / ratio)));
})()"""


class Listing(PageTest):
    def setUp(self):
        super().setUp()
        self.without_webgl()

    def test_the_address_keeps_the_choice(self):
        (vase,) = [found for found in self.show(HOME) if found["rule"] == "floating"]
        self.choose(":nth-child(4)")
        self.assertEqual(self.page.value("location.hash"), "#" + vase["fingerprint"])
        self.page.load("Page.reload")
        self.assertEqual(self.visible('[aria-current="true"] span'), [vase["message"]])
        self.page.enter("#rule", "collision")
        self.assertEqual(self.page.value("location.hash"), "")
        self.page.value(f"location.hash = '{vase['fingerprint']}'")
        self.assertEqual(self.chosen(), ["4"])
        self.page.value("location.hash = '0123456789abcdef'")
        self.assertEqual(self.chosen(), [])
        self.assertIn("not in this report", self.visible("#caveat")[0])

    def test_the_levels_count_as_the_json_does(self):
        scene = {"colour": "red", "levels": [
            {"id": "down", "items": [box("a", 0, 2)]},
            {"id": "up", "elevation": 0, "items": [box("b", 0.5, 2), box("c", 5, 2)]}]}
        counts = Counter(found.get("level") for found in self.show(scene))
        self.assertEqual(len(counts), 3)
        self.assertEqual(self.page.value("[...document.querySelector('#level').options].map(each => each.text)"),
                         ["All levels", f"down ({counts.pop('down')})", f"up ({counts.pop('up')})", f"No level ({counts.total()})"])
        self.page.enter("#level", "none")
        self.assertEqual(self.visible("li", "dataset.rule"), ["data"])

    def test_a_level_that_was_not_checked_is_said_not_to_be(self):
        self.show(HOME, "--level", "upper-floor", "--ignore", "headroom")
        self.assertEqual(self.visible("#plan", "selectedOptions[0].text"), ["Upper floor (6)"])
        self.assertIn("Only the level upper-floor was checked", self.visible("header")[0])
        self.page.enter("#plan", "0")
        self.assertEqual(self.visible("#plan", "selectedOptions[0].text"), ["Ground floor (not checked)"])
        self.assertIn("was not checked", self.visible("#caveat")[0])

    def test_a_list_that_was_cut_says_so_on_each_level(self):
        crowd = [box(f"cup{n}", dimensions=[1, -1, 1]) for n in range(5000)]
        self.show({"levels": [{"id": "down", "items": [box("last", colour="red")]}, {"id": "up", "elevation": 0, "items": crowd}]})
        self.assertIn("1 finding left out", self.visible("header")[0])
        self.page.enter("#plan", "0")
        self.assertEqual(self.visible("#plan", "selectedOptions[0].text"), ["down (1, 0 listed)"])
        self.assertIn("Left out of the list and the plan: 1 finding", self.visible("#caveat")[0])
        self.page.enter("#words", "cup4999")
        self.assertEqual(self.visible("#shown"), ["Showing 1 of 5000"])

    def test_words_match_in_any_order_and_in_headings(self):
        self.show(HOME)
        for words, numbers in (("collision", ["1", "2"]), ("nightstand  LAMP", ["5"]), ("warning door-drop", ["8"]),
                               ("toward −X", ["5"]), ("lamp sofa", [])):
            self.page.enter("#words", words)
            self.assertEqual(self.visible("li b"), numbers, words)

    def test_filters_narrow_the_list_and_the_plan(self):
        self.show(HOME)
        self.page.enter("#severity", "error")
        self.assertEqual(self.visible("li b"), ["1", "2", "3", "4"])
        self.assertEqual(self.visible(".pin text"), ["1", "3", "4"])
        self.page.enter("#level", "1")
        self.assertEqual(self.visible("li b"), ["2"])
        self.assertEqual(self.visible(".mark", "dataset.number"), ["2"])

    def test_the_picture_follows_a_filter_to_another_scene(self):
        self.write("maps/a.json", level_of(box("a"), box("b", 0.5)))
        self.write("maps/b.json", level_of(box("kite", 0, 3)))
        self.show(self.folder / "maps")
        self.page.click("li")
        self.page.enter("#rule", "floating")
        self.assertIn("b.json", self.visible("#plan", "selectedOptions[0].text")[0])
        self.assertEqual(self.visible(".pin text"), ["2"])

    def test_a_low_window_has_a_list_to_scroll(self):
        self.resize(740, 360)
        self.show(HOME)
        height, whole = self.page.value("(rows => [rows.clientHeight, rows.scrollHeight])(document.querySelector('#rows'))")
        self.assertTrue(150 < height < whole)
        self.assertGreater(self.visible("main", "clientHeight")[0], 250)
        self.assertEqual(self.page.value("document.documentElement.scrollHeight"), 360)

    def test_focus_follows_the_arrow_keys_and_other_keys_pan(self):
        self.show(HOME)
        self.page.click("li")
        for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
            self.page.press(key)
        self.assertEqual(self.chosen(), ["3"])
        self.assertEqual(self.visible("li :focus b"), ["3"])
        x, y, _ = self.page.box(".mark.chosen")
        self.page.press("ArrowLeft", shift=True)
        self.page.press("ArrowUp", shift=True)
        self.assertEqual([round(now - was) for now, was in zip(self.page.box(".mark.chosen"), (x, y))], [40, 40])
        self.assertIn("Shift + arrows pan", self.visible("footer")[0])
        self.page.press("Escape")
        self.assertEqual(self.chosen(), [])

    def test_a_broken_file_is_the_worst_finding(self):
        self.show("{", status=2)
        self.assertEqual(self.visible("#shown"), ["Showing 1 of 1"])
        self.page.click("li")
        self.assertIn("s.json:1:", self.visible("li.error span")[0])
        self.show("{", HOME, status=2)
        self.assertEqual(self.visible("li", "dataset.rule")[:2], ["unusable-file", "collision"])

    def test_a_clean_scene_shows_its_plan(self):
        self.show(level_of(box("a")), status=0)
        self.assertEqual(self.visible("#shown"), ["No findings"])
        self.assertEqual(len(self.visible(".plan")), 1)

    def test_a_print_has_the_whole_list(self):
        self.show(level_of(*[box(f"cup{n}", n * 2, 2) for n in range(120)]))
        self.emulate(media="print")
        last_row, page, clipped = self.page.value("""[document.querySelector('ol:last-of-type li:last-child').getBoundingClientRect().bottom,
            document.body.getBoundingClientRect().bottom, document.querySelector('#rows').scrollHeight - document.querySelector('#rows').clientHeight]""")
        self.assertTrue(120 * 40 < last_row <= page)
        self.assertEqual(clipped, 0)

    def test_a_sign_stays_with_its_axis(self):
        self.show(HOME)
        lines = self.page.value("""Array.from({length: 200}, (_, width) => {
            const span = document.querySelector('[data-rule=unstable] span'), text = document.createRange();
            span.style.width = `${60 + width}px`;
            const last = document.createTreeWalker(span, NodeFilter.SHOW_TEXT);
            while (last.nextNode() && !last.currentNode.data.includes('-X'));
            text.setStart(last.currentNode, last.currentNode.data.indexOf('-X'));
            text.setEnd(last.currentNode, text.startOffset + 2);
            return text.getClientRects().length;
        })""")
        self.assertEqual(set(lines), {1})


class Whole(PageTest):
    def test_it_loads_nothing_else_and_names_stay_text(self):
        self.show({"levels": [{"id": HOSTILE, "items": [box("a", name=HOSTILE), box(HOSTILE, 0.5, 0, 0, static=True)]}]})
        self.page.click("li")
        for selector in ("li span", "#legend .other", "#plan"):
            self.assertIn(HOSTILE, self.visible(selector)[0])
        self.assertEqual(self.page.value("document.images.length"), 0)
        self.assertEqual([sent["request"]["url"] for sent in self.page.heard("Network.requestWillBeSent")],
                         [(self.folder / "r.html").as_uri()])

    def test_text_has_enough_contrast_in_both_schemes(self):
        self.show(level_of(box("a"), box("b", 0.5), box("c", 4, margin=0.1), box("d", 4.95), box("e", 8, colour=1)), "--level", "main")
        self.assertEqual(set(self.visible("li", "className")), {"error", "warning", "info"})
        self.page.click("li")
        backgrounds = []
        for scheme in ("light", "dark"):
            self.emulate(scheme=scheme)
            self.assertGreaterEqual(self.page.value(LEAST_CONTRAST), 4.5)
            backgrounds += self.page.value("[parseInt(getComputedStyle(document.body).backgroundColor.slice(4))]")
        self.assertTrue(backgrounds[0] > 200 and backgrounds[1] < 50)
