"""Hypotheses without a list, against the same classes listed."""

from support import CliTest

# A range of n and of m for each, where H runs from little more than C to everything.
FAMILIES = {
    "dnf": ("1..3", "0..3", "1..5"),
    "cnf": ("3", "0..2", "1..4"),
    "monotone-dnf": ("2..4", "1..2", "2..6"),
    "decision-list": ("2..4", "0..2", "1..4"),
    "monotone-decision-list": ("3..4", "1..2", "2..4"),
    "decision-tree": ("3", "1..4", "2..8"),
    "dfa": ("3..4", "1..2", "2..3"),
    "nfa": ("3", "1..2", "2..3"),
}
HUGE = ["--family", "dnf", "-n", 7, "-m", 1, "-M", 3]
SMALL = ["--family", "dnf", "-n", 3, "-m", 1, "-M", 2]


def values(cell):
    return {name: bounds["value"] for name, bounds in cell["measures"].items()}


class Unlisted(CliTest):
    def compare(self, family, n, m, M, *more):
        table = ["compute", "--family", family, "-n", n, "-m", m, "-M", M]
        listed = self.json(*table, "--encoding", "listed")
        symbolic = self.json(*table, "--encoding", "symbolic", *more)
        for expected, cell in zip(listed, symbolic, strict=True):
            with self.subTest(family=family, n=cell["n"], m=cell["m"], M=cell["M"]):
                self.assertEqual(values(cell), values(expected))
                self.assertEqual(cell["hypotheses"] is None, cell["M"] > cell["m"])
        return symbolic

    def test_the_values_are_those_of_the_listed_class(self):
        for family, ranges in FAMILIES.items():
            self.compare(family, *ranges)

    def test_so_they_are_with_many_passes_on_any_threads_and_by_sat(self):
        self.compare("dnf", 4, 2, "3..4", "--threads", 3)
        self.compare("decision-tree", 4, 3, "4..6", "--threads", 1)
        self.compare("dnf", 3, 1, "2..3", "--engine", "sat")

    def test_so_they_are_where_the_listed_class_has_other_methods(self):
        self.compare("dfa", 6, 2, "3..3")
        self.compare("monotone-dnf", 5, 2, "3..3")

    def test_no_listed_hypothesis_fits_a_witness(self):
        for family, M in [("dnf", 3), ("decision-list", 3), ("dfa", 3)]:
            cls = ["--family", family, "-n", 4]
            rows = self.dimsat("show", *cls, "-m", M, "--format", "rows").stdout.split()
            cell = self.json("compute", *cls, "-m", 2, "-M", M, "--encoding", "symbolic")
            for name, bounds in cell["measures"].items():
                self.assertEqual(bounds["witness"] is None, bounds["value"] == 0)
                if bounds["witness"]:
                    pattern = bounds["witness"]["sample"].replace("*", ".")
                    self.assertNotRegex("\n".join(rows), pattern, name)

    def test_a_large_h_is_not_listed(self):
        done = self.dimsat("compute", *HUGE, "--measure", "cdim,vc")
        self.assertIn("2188 targets, H is not listed\n", done.stdout)
        self.assertIn("\ncdim = 3\n", done.stdout)
        cell = self.json("compute", *HUGE, "--measure", "cdim")
        self.assertEqual((cell["hypotheses"], cell["encoding"]), (None, "symbolic"))
        self.assertIs(self.json("ask", *HUGE, "cdim", "--at-most", 3)["answer"], True)
        self.assertIs(self.json("ask", *HUGE, "sdim", "--at-least", 3)["answer"], True)
        self.dimsat("verify", *HUGE, "--claim", "cdim = M and m = 1")
        self.dimsat("verify", *HUGE, "--claim", "cdim > 3", code=1)

    def test_a_table_lists_what_is_small_whatever_the_bound_on_its_count(self):
        table = ["compute", "--measure", "cdim", "--format", "csv", "-n", 5, "-m", 1]
        self.assertIn("5,1,10,32,33,7581,2",
                      self.dimsat(*table, "--family", "monotone-dnf", "-M", "9..10").stdout)
        rows = self.dimsat(*table, "--family", "dfa", "-M", "7..8").stdout
        self.assertIn("5,1,8,32,2,not listed,2", rows)

    def test_parity_alone_is_outside_just_below_the_greatest_size(self):
        cells = self.json("compute", "--family", "dnf", "-n", 5, "-m", 1, "-M", "15..16",
                          "--measure", "cdim", "--encoding", "symbolic")
        self.assertEqual([values(cell) for cell in cells], [{"cdim": 3}, {"cdim": 1}])

    def test_what_needs_the_list_says_so(self):
        for command, words, saying in [
            ("compute", ["--measure", "cdim,afp"], "afp"),
            ("compute", ["--shard", "1/2"], "a shard"),
            ("compute", ["--proof", self.folder / "proof"], "a proof"),
            ("ask", ["lc_eq", "--at-most", 3], "lc_eq"),
            ("ask", ["sph", "--at-most", 3, "--proof", self.folder / "proof"], "a proof"),
            ("verify", ["--claim", "hypotheses > 28"], 'the count "hypotheses"'),
            ("verify", ["--claim", "sing > 1"], "sing"),
            ("verify", ["--claim", "max_subdomain(cdim) > 1"], "max_subdomain"),
            ("verify", ["--claim", "cdim > 1", "--proof", self.folder / "proof"], "a proof"),
        ]:
            self.refused(command, *SMALL, *words, "--encoding", "symbolic",
                         saying=f"{saying} needs a list of the hypotheses")
            self.dimsat(command, *SMALL, *words)
        huge = ["--family", "dnf", "-n", 7, "-m", 1, "-M", 9]
        self.refused("compute", *huge, "--measure", "afp", saying="afp needs a list")
        self.refused("compute", *huge, "--encoding", "listed", saying="over the limit")
        self.refused("cnf", *SMALL, "sph", "--at-least", 2, "--encoding", "symbolic",
                     saying="lists the class")
        for cls in [["--family", "junta", "-n", 3], [*SMALL, "--subdomain", "000,001"]]:
            self.refused("compute", *cls, "--encoding", "symbolic", saying="one of these families")
