"""Output for papers: figures in SVG, TikZ and LaTeX, claims as mathematics, and lean tables."""

import itertools
import json
import re
from xml.etree import ElementTree

from support import CliTest

WARMUTH = "instances/warmuth.yaml"
SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = ["\\end{array}", "a_%$&#^~", "[x", "*", "é→😀", "};"]
CLAIMS = {
    "rtd <= vc": r"\rtd \le \vc",
    "1 < (2) <= 3.50 != n": r"1 < 2 \le 3.50 \ne n",
    "vc - (n - 1) >= -(1 + n) * 2": r"\vc - (n - 1) \ge (-(1 + n)) \cdot 2",
    "n / (2 * n) < (n / 2) * 3": r"n / (2 \cdot n) < (n / 2) \cdot 3",
    "(2^n)^2 = 2^n^2": r"(2^{n})^{2} = 2^{n^{2}}",
    "sqrt(n) > ceil(n^(1/2))": r"\sqrt{n} > \lceil n^{1 / 2} \rceil",
    "dual(vc)^2 < infinite": r"(\vc^{*})^{2} < \infty",
    "mod(n + 1, 2) + binomial(n, 2) > 0": r"((n + 1) \bmod 2) + {n \choose 2} > 0",
    "max_subdomain(vc) >= abs(min(1, n))":
        r"\mathrm{max\_subdomain}(\vc) \ge \left|\min(1, n)\right|",
    "not ample or (n = 1 and not n = 2)":
        r"\neg \mathrm{ample} \;\vee\; (n = 1 \;\wedge\; \neg (n = 2))",
    "(n = 1 implies n = 2) implies n = 3":
        r"(n = 1 \;\Rightarrow\; n = 2) \;\Rightarrow\; n = 3",
}


class PaperTest(CliTest):
    def output(self, form, *words, **how):
        return self.dimsat(*words, "--format", form, **how).stdout

    def claims_table(self):
        words = [word for claim in CLAIMS for word in ["--claim", claim]]
        return self.output("latex", "verify", "--family", "singletons", "-n", 3, *words, code=1)

    def compile(self, body, preamble=""):
        self.need("pdflatex")
        self.file("a.tex", f"\\documentclass{{article}}{preamble}\\begin{{document}}\n{body}"
                  "\\end{document}\n")
        self.call("pdflatex", "-halt-on-error", "-draftmode", "a.tex", cwd=self.folder,
                  errors="replace")

    def awkward(self, form):
        concepts = {name: f"{i:06b}" for i, name in enumerate(AWKWARD)}
        text = json.dumps({"name": "".join(AWKWARD), "domain": AWKWARD, "concepts": concepts},
                          ensure_ascii=False)
        return self.output(form, "show", "-", "--measure", "sph", stdin=text)


class Tables(PaperTest):
    def test_claims_are_mathematics(self):
        table = self.claims_table()
        for expected in CLAIMS.values():
            self.assertIn("& $" + re.sub(r"\\(vc|rtd)", r"\\mathrm{\1}", expected) + "$ &", table)

    def test_outcomes(self):
        text = "{concepts: ['0', '1'], claims: [vc = 1, vc = 2], refutes: [vc = 3, vc > 0]}"
        table = self.output("latex", "verify", self.file("c.yaml", text), code=1)
        self.assertEqual(re.findall(r"\$ & (.*) \\\\", table),
                         ["holds", r"\textbf{fails}", "refuted", r"\textbf{holds, unexpectedly}"])

    def test_only_columns_that_always_repeat_are_left_out(self):
        def header(*words):
            table = self.output("latex", "compute", "--measure", "vc,rtd", "--family", *words)
            return table.splitlines()[2].rstrip(" \\").split(" & ")

        self.assertEqual(header("intervals", "-n", "3..4", "-m", 1),
                         ["n", "m", "targets", "vc", "rtd"])
        self.assertEqual(header("boxes", "-n", "1..2", "-m", 1, "-M", "1..2"),
                         ["n", "m", "M", "points", "targets", "hypotheses", "vc", "rtd"])

    def test_claims_and_arrays_compile_with_no_package(self):
        self.compile(self.claims_table() + self.awkward("array"))


class Figures(PaperTest):
    def array_rows(self, *words):
        lines = self.output("array", "show", *words).splitlines()
        return [line.rstrip(" \\").split(" & ") for line in lines if "c_{" in line]

    def picture(self, *words):
        return ElementTree.fromstring(self.output("svg", "show", *words))

    def test_the_array_is_the_class(self):
        words = ["--family", "intervals", "-n", 5, "-m", 1]
        self.assertEqual(["".join(row[1:]) for row in self.array_rows(*words)],
                         self.output("rows", "show", *words).split())

    def test_latex_with_a_measure_is_the_array(self):
        words = ["show", WARMUTH, "--measure", "vc"]
        self.assertEqual(self.output("latex", *words), self.output("array", *words))

    def test_a_shattered_set_alone_has_each_labelling_once(self):
        rows = self.array_rows("--family", "intervals", "-n", 20, "-m", 2, "--measure", "vc",
                               "--witness-only")
        marked = [tuple(re.findall(r"mathbf{(.)}", "".join(row))) for row in rows]
        self.assertEqual(sorted(marked), list(itertools.product("01", repeat=4)))

    def test_a_sphere_alone_has_a_target_for_each_flip(self):
        rows = self.array_rows("--family", "intervals", "-n", 6, "-m", 1, "--measure", "sph",
                               "--witness-only")
        self.assertEqual(["".join(row).count("underline") for row in rows], [1, 1, 1])

    def test_a_grid_family_is_drawn_on_its_grid(self):
        words = ["--family", "halfplanes", "-n", 3]
        cells = [box for box in self.picture(*words).iter(SVG + "rect") if box.get("width") == "15"]
        self.assertEqual("".join(str(int(cell.get("fill") == "#334a6b")) for cell in cells),
                         "".join(self.output("rows", "show", *words).split()))
        places = [(int(cell.get("y")), int(cell.get("x"))) for cell in cells]
        self.assertEqual(len(set(places)), len(places))
        top, left = places[0]
        self.assertEqual(places[:9], [(top + 16 * r, left + 16 * c)
                                      for r in range(3) for c in range(3)])

    def test_the_names_in_a_graph_do_not_collide(self):
        for words in [["intervals", "-n", 6, "-m", 1], ["monomial", "-n", 3], ["powerset", "-n", 5],
                      ["subsets", "-n", 6, "-m", 2]]:
            picture = self.picture("--family", *words)
            names = [[float(box.get(key)) for key in ["x", "y", "width", "height"]]
                     for box in picture.iter(SVG + "rect") if box.get("height") == "13"]
            vertices = [[float(disc.get("cx")) - 13, float(disc.get("cy")) - 13, 26, 26]
                        for disc in picture.iter(SVG + "circle")]
            self.assertEqual(len(names), len(list(picture.iter(SVG + "path"))), words)
            for a, b in itertools.combinations(names + vertices, 2):
                overlaps = [a[i] < b[i] + b[i + 2] and b[i] < a[i] + a[i + 2] for i in range(2)]
                self.assertFalse(all(overlaps), words)

    def test_the_key_explains_the_colours_in_use(self):
        plain = set(self.picture(WARMUTH).itertext())
        self.assertLessEqual({"label 0", "label 1"}, plain)
        self.assertNotIn("marked 1", plain)
        self.assertIn("marked 1", set(self.picture(WARMUTH, "--measure", "vc").itertext()))

    def test_tikz_has_the_shapes_of_svg(self):
        words = [WARMUTH, "--measure", "rtd"]
        boxes = list(self.picture(*words).iter(SVG + "rect"))[1:]  # but for the background
        corners = re.findall(r"\((\d+),(\d+)\) rectangle", self.output("tikz", "show", *words))
        self.assertEqual(corners, [(box.get("x"), box.get("y")) for box in boxes])

    def test_tikz_compiles(self):
        self.need("kpsewhich")
        if not self.call("kpsewhich", "tikz.sty", code=None).stdout:
            self.skipTest("needs TikZ")
        self.compile(self.awkward("tikz"), "\\usepackage{tikz}")

    def test_refusals(self):
        self.refused("show", WARMUTH, "--witness-only", "--format", "svg", saying="--measure")
        for form, words in [("tikz", ["singletons", "-n", 65]), ("array", ["powerset", "-n", 9])]:
            self.refused("show", "--family", *words, "--format", form, saying="limit")
