"""dimsat show: summaries, listings and pictures."""

import csv
import io
import itertools
import json
import random
from xml.etree import ElementTree

from support import CliTest

WARMUTH = "instances/warmuth.yaml"
AWKWARD = ["=1+1", "<b>&'\"", "a, b: #c", "\\end{tabular}_%$", "0110", "é→😀", "- [x"]
SVG = "{http://www.w3.org/2000/svg}"


def count_symmetries(rows):
    width = len(rows[0])
    return sum({"".join(str(int(row[x]) ^ flip) for x, flip in zip(order, flips)) for row in rows}
               == set(rows) for order in itertools.permutations(range(width))
               for flips in itertools.product([0, 1], repeat=width))


class Summary(CliTest):
    def test_majority_and_symmetries_by_brute_force(self):
        chance = random.Random(1)
        for _ in range(20):
            rows = [f"{row:04b}" for row in chance.sample(range(16), chance.randint(1, 12))]
            summary = self.json("show", "-", stdin=json.dumps({"concepts": rows}))
            majority = "".join(str(int(2 * votes.count("1") >= len(rows))) for votes in zip(*rows))
            self.assertEqual(summary["majority"], majority)
            self.assertEqual(summary["majority_is_target"], majority in rows)
            self.assertEqual(summary["symmetries"], count_symmetries(rows), rows)

    def test_a_huge_order_is_marked_as_rounded(self):
        summary = self.json("show", "--family", "singletons", "-n", 30)
        self.assertEqual(summary["symmetries"], "about 2.6525e+32")

    def test_the_time_is_not_blamed_for_symmetries_that_were_not_tried(self):
        for words in [[], ["--time", 100]]:
            text = self.dimsat("show", "--family", "parity", "-n", 12, *words).stdout
            self.assertIn("symmetries: not counted, as the class is too large", text)

    def test_projection_closed(self):
        self.assertTrue(self.json("show", "--family", "monomial", "-n", 7)["projection_closed"])
        self.assertIsNone(self.json("show", WARMUTH)["projection_closed"])
        # Setting a variable to 0 gives false, which is no monotone monomial.
        text = self.dimsat("show", "--family", "monotone-monomial", "-n", 2).stdout
        self.assertRegex(text, r"projection-closed: no \(\d{4} with x\d = 0 is not a target\)")

    def test_a_name_stays_text(self):
        def output(name, form):
            text = json.dumps({"name": name, "concepts": ["01"]})
            return self.dimsat("show", "-", "--format", form, stdin=text).stdout

        for name, cell in [("=1+1", "'=1+1"), ("@a", "'@a"), ('a,"b"', 'a,"b"')]:
            self.assertEqual(next(csv.DictReader(io.StringIO(output(name, "csv"))))["name"], cell)
        self.assertIn("{}[\\textbackslash{}x\\{a\\_\\%\\&\\}", output("[\\x{a_%&}", "latex"))

    def latex(self, name):
        text = json.dumps({"name": name, "concepts": ["01"]}, ensure_ascii=False)
        return self.dimsat("show", "-", "--format", "latex", stdin=text).stdout

    def test_latex_spells_out_what_pdflatex_lacks(self):
        self.assertIn("Gödel $\\geq$ $\\alpha$\\texttt{U+4E2D}\\texttt{U+1F600} &",
                      self.latex("Gödel ≥ α中😀"))

    def test_latex_compiles(self):
        self.need("pdflatex")
        codes = [*range(0x21, 0x7f), *range(0xa1, 0x180), *range(0x391, 0x3ca), 0x2113, 0x4e2d,
                 *range(0x2010, 0x2027), *range(0x2080, 0x208a), *range(0x2190, 0x2310), 0x27e8]
        tables = [self.latex("x" + "".join(map(chr, codes[i:i + 100])))
                  for i in range(0, len(codes), 100)]
        self.file("a.tex", "\\documentclass{article}\\begin{document}\n" + "\n".join(tables)
                  + "\\end{document}\n")
        self.call("pdflatex", "-halt-on-error", "-draftmode", "a.tex", cwd=self.folder,
                  errors="replace")


class Listing(CliTest):
    def round_trip(self, *source):
        text = self.dimsat("show", *source, "--format", "yaml").stdout
        for words in [["--format", "rows"], ["--format", "json"]]:
            first = self.dimsat("show", *source, *words).stdout
            self.assertEqual(self.dimsat("show", "-", *words, stdin=text).stdout, first)
        return text

    def test_yaml_reads_back_as_the_same_class(self):
        self.round_trip(WARMUTH)
        self.round_trip("--family", "random", "-n", 130, "--count", 5)
        self.assertIn("M: 2", self.round_trip("--family", "intervals", "-n", 5, "-m", 1, "-M", 2))
        for others in ["all", '["11"]']:
            self.round_trip(self.file("c.yaml", f"concepts: [01]\nhypotheses: {others}\n"))

    def test_awkward_names_read_back(self):
        concepts = {name: f"{i:07b}" for i, name in enumerate(AWKWARD)}
        text = json.dumps({"domain": AWKWARD, "concepts": concepts}, ensure_ascii=False)
        text = self.round_trip(self.file("c.json", text))
        self.assertEqual(self.json("show", "-", stdin=text)["domain"], AWKWARD)


class Picture(CliTest):
    def draw(self, *words, **how):
        return ElementTree.fromstring(self.dimsat("show", *words, "--format", "svg", **how).stdout)

    def marked(self, picture):
        cells = [box for box in picture.iter(SVG + "rect") if box.get("width") == "23"]
        return sum(cell.get("fill") in ["#fdd9b0", "#c2500a"] for cell in cells)

    def test_names_stay_text(self):
        text = json.dumps({"name": "</text><script/>", "domain": AWKWARD[:4], "concepts": ["0101"]})
        picture = self.draw("-", stdin=text)
        self.assertLessEqual(set(AWKWARD[:4]), {text.text for text in picture.iter(SVG + "text")})
        self.assertEqual(list(picture.iter(SVG + "script")), [])

    def test_the_graph_of_the_power_set_is_a_cube(self):
        picture = self.draw("--family", "powerset", "-n", 3)
        self.assertEqual(len({(v.get("cx"), v.get("cy")) for v in picture.iter(SVG + "circle")}), 8)
        self.assertEqual(len(list(picture.iter(SVG + "path"))), 12)

    def test_every_measure_marks_its_witness(self):
        self.assertEqual(self.marked(self.draw(WARMUTH)), 0)
        self.assertEqual(self.marked(self.draw(WARMUTH, "--measure", "vc")), 2 * 10)
        for name in self.measures():
            witness = self.json("compute", WARMUTH, "--measure", name)["measures"][name]["witness"]
            picture = self.draw(WARMUTH, "--measure", name)
            if witness and list(witness) == ["subclass"]:
                self.assertIn("Dots:", "".join(picture.itertext()), name)
            else:
                self.assertEqual(bool(self.marked(picture)), bool(witness), name)

    def test_a_stopped_run_draws_its_bounds(self):
        path = self.folder / "class.svg"
        self.dimsat("show", "--family", "random", "-n", 90, "--count", 400, "--measure", "sph",
                    "--time", 0.3, "-o", path, code=3)
        self.assertIn("&#60;= sph &#60;=", path.read_text())

    def test_refusals(self):
        self.refused("show", "--family", "powerset", "-n", 15, "--format", "svg", saying="limit")
        self.refused("show", WARMUTH, "--measure", "sph", saying="--format svg")
