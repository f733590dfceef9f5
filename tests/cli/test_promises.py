"""What users build on: the reports' fields, the schemas, and what the manual says the program prints."""
import json
import os
import re
import shutil
import xml.etree.ElementTree as xml

import jsonschema
from harness import ROOT, CliTest, box, level_of

GOLDEN = ROOT / "tests" / "cli" / "golden"
SAMPLES = sorted((ROOT / "scenes").glob("*.json"))


def validate(document, schema_name):
    schema = json.loads((ROOT / "docs" / "schemas" / f"{schema_name}.schema.json").read_text())
    jsonschema.validate(document, schema)


class Golden(CliTest):
    """After a change that is meant, run with PLUMB_UPDATE_GOLDEN=1 and read the diff."""

    def expect(self, name, text):
        if os.environ.get("PLUMB_UPDATE_GOLDEN"):
            (GOLDEN / name).write_text(text, encoding="utf-8")
        self.assertEqual(text, (GOLDEN / name).read_text(encoding="utf-8"))

    def output(self, command, scene, *more, status):
        shutil.copy(GOLDEN / scene, self.folder)
        return self.plumb(command, scene, *more, status=status).stdout

    def test_check(self):
        for form, ending in (("text", "txt"), ("json", "json"), ("github", "github.txt"), ("gitlab", "gitlab.json"), ("junit", "xml")):
            with self.subTest(form):
                self.expect(f"shed.check.{ending}", self.output("check", "shed.json", "--format", form, status=1))

    def test_sarif_results(self):
        (run,) = json.loads(self.output("check", "shed.json", "--format", "sarif", status=1))["runs"]
        for result in run["results"]:
            self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], result["ruleId"])
        self.expect("shed.check.sarif-results.jsonl", "".join(json.dumps(result) + "\n" for result in run["results"]))

    def test_elevations_and_below(self):
        for command in ("elevations", "below"):
            self.expect(f"shed.{command}.json", self.output(command, "shed.json", "--format", "json", status=0))


class Schemas(CliTest):
    def test_native_samples_and_exports_fit_the_scene_schema(self):
        self.assertGreaterEqual(len(SAMPLES), 5)
        for path in SAMPLES:
            with self.subTest(path.name):
                if "levels" in json.loads(path.read_text()):
                    validate(json.loads(path.read_text()), "scene")
                self.plumb("export", path, "-o", "out.json", status=0)
                validate(json.loads(self.read("out.json")), "scene")

    def test_reports_fit_the_report_schema(self):
        self.write("pile.json", level_of(*[box(f"i{n}", n * 0.004) for n in range(30)]))
        self.write("known.json", {"version": 1, "findings": []})
        report = self.json("check", ROOT / "scenes", GOLDEN / "shed.json", "pile.json", "gone.json", "--clearance", 0.05,
                           "--baseline", "known.json", status=2)
        self.assertTrue(report["truncated"])
        validate(report, "report")

    def test_settings_fit_the_settings_schema_and_open(self):
        in_manual = re.search(r"## Settings.*?```json\n(.*?)```", (ROOT / "docs" / "commands.md").read_text(), re.S)[1]
        for text in (in_manual, (ROOT / "tests" / "cli" / "saved" / "plumb.json").read_text()):
            validate(json.loads(text), "settings")
            self.plumb("check", self.write("s.json", level_of(box("a"))), "--config", self.write("c.json", text), status=0)
        with self.assertRaises(jsonschema.ValidationError):
            validate({"rules": {"colision": "off"}}, "settings")

    def test_the_schemas_name_every_rule(self):
        names = [line.split()[0] for line in self.plumb("rules", status=0).stdout.split("\n\n")[0].splitlines()]
        for name in ("settings", "report", "scene"):
            self.assertIn(json.dumps(names), (ROOT / "docs" / "schemas" / f"{name}.schema.json").read_text())


class Manual(CliTest):
    def test_the_readme_shows_real_output(self):
        shown = re.search(r"\$ \S*plumb check scenes/home-faulty\.json\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
        with_cuts = "(?:.*\n)+".join(map(re.escape, shown.split("…\n")))
        self.assertRegex(self.plumb("check", "scenes/home-faulty.json", cwd=ROOT, status=1).stdout, rf"\A{with_cuts}\Z")

    def test_the_readme_picture_is_real_output(self):
        def words(path):
            return " ".join(xml.parse(path).getroot().itertext()).split()

        level = json.loads((ROOT / "scenes" / "home-faulty.json").read_text())["levels"][0]["id"]
        self.plumb("plan", "scenes/home-faulty.json", "--level", level, "-o", self.folder / "p.svg", cwd=ROOT, status=0)
        self.assertEqual(words(ROOT / "docs" / "plan.svg"), words(self.folder / "p.svg"),
                         f"run: plumb plan scenes/home-faulty.json --level {level} -o docs/plan.svg")

    def test_the_rules_page_says_what_the_program_does(self):
        def plain(text):
            return " ".join(text.replace("`", "").split())

        page = plain((ROOT / "docs" / "rules.md").read_text())
        (run,) = json.loads(self.plumb("check", self.write("s.json", level_of(box("a"))), "--format", "sarif", status=0).stdout)["runs"]
        for rule in run["tool"]["driver"]["rules"]:
            explained = plain(self.plumb("rules", rule["id"], status=0).stdout)
            summary = plain(rule["shortDescription"]["text"])
            self.assertIn(summary, explained)
            self.assertIn(plain(rule["help"]["text"]), explained)
            self.assertTrue(summary in page, f"docs/rules.md lacks: {summary}")

    def test_the_commands_page_has_every_option(self):
        page = (ROOT / "docs" / "commands.md").read_text()
        for command in ("check", "objects", "elevations", "below", "raycast", "query", "plan", "export"):
            for option in re.findall(r"--[a-z-]+", self.plumb(command, "--help", status=0).stdout):
                self.assertTrue(re.search(rf"{option}\b", page), f"docs/commands.md lacks {option}")
