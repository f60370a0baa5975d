"""The concepts in the witness of a family, as formulas, lists, trees and automata."""

import re

from support import CliTest


def label(text, word):
    """Evaluates a representation as it is printed."""
    if text.startswith("q0:"):
        states = {line[:2]: line for line in text.split("; ")}
        now = {"q0"}
        for letter in word:
            moves = [re.search(rf" {letter} -> (q\d|{{.*?}})", states[q])[1] for q in now]
            now = set(re.findall(r"q\d", " ".join(moves)))
        return any("accepting" in states[q] for q in now)
    names = {f"x{i + 1}": letter == "1" for i, letter in enumerate(word)}
    if not text.startswith("if "):
        return bool(eval(text, {"true": True, "false": False, **names}))
    while "(" in text:
        text = re.sub(r"\(([^()]*)\)", lambda inner: str(int(label(inner[1], word))), text)
    test, then, otherwise = re.fullmatch(r"if (.*?) then (\d) else (.*)", text).groups()
    return label(then if label(test, word) else otherwise, word)


class WitnessFormulas(CliTest):
    def test_each_formula_fits_the_sample_that_it_stands_for(self):
        for family, m in [("dnf", 2), ("cnf", 2), ("monotone-dnf", 2), ("decision-list", 2),
                          ("monotone-decision-list", 2), ("decision-tree", 4), ("dfa", 2),
                          ("nfa", 2)]:
            with self.subTest(family=family):
                text = self.dimsat("compute", "--family", family, "-n", 3, "-m", m, "--measure",
                                   "sph").stdout
                centre = dict(re.findall(r"(\d{3})=(\d)", text))
                flips = re.findall(r"flip point (\d+) to (\d): \[(.*)\] fits", text)
                self.assertEqual(len(flips), int(re.search(r"sph = (\d+)", text)[1]))
                for point, flipped, formula in flips:
                    for word, expected in {**centre, point: flipped}.items():
                        self.assertEqual(label(formula, word), expected == "1", (formula, word))

    def test_a_sample_outside_h_gets_its_smallest_formula(self):
        for encoding in ["listed", "symbolic"]:
            text = self.dimsat("compute", "--family", "dnf", "-n", 3, "-m", 1, "-M", 2,
                               "--measure", "cdim", "--encoding", encoding).stdout
            row = re.search(r"hypothesis fits: (\d+)", text)[1]
            size, formula = re.search(r"it takes size (\d): \[(.*)\]", text).groups()
            self.assertGreater(int(size), 2)
            self.assertEqual(formula.count(" or ") + 1, int(size))
            self.assertEqual("".join(str(int(label(formula, f"{x:03b}"))) for x in range(8)), row)

    def test_a_subdomain_keeps_its_rows(self):
        text = self.dimsat("compute", "--family", "dnf", "-n", 3, "-m", 1, "--subdomain",
                           "000,011,101,110", "--measure", "vc").stdout
        self.assertRegex(text, r": [01]{4}\n")
        self.assertNotIn("[", text)
