"""The points of a grid have names such as r0c1, and are also found by their numbers."""

from support import CliTest

BOXES = "family: boxes\nn: 3\nm: 1\n"
NAMES = [f"r{r}c{c}" for r in range(3) for c in range(3)]


class GridNames(CliTest):
    def same_output(self, text, *words):
        """Each {k} is given once as the number k and once as that point's name."""
        by_number, by_name = (
            self.dimsat(words[0], self.file("c.yaml", BOXES + text.format(*points)),
                        *(word.format(*points) for word in words[1:])).stdout
            for points in [range(9), NAMES])
        self.assertEqual(by_number, by_name)
        return by_name

    def test_names(self):
        self.assertEqual(self.json("show", "--family", "halfplanes", "-n", 3)["domain"], NAMES)

    def test_a_domain_renames_the_points(self):
        text = BOXES + "domain: [8, 7, 6, 5, 4, 3, 2, 1, 0]\nsubdomain: [8, 0]"
        self.assertEqual(self.json("show", self.file("c.yaml", text))["domain"], ["8", "0"])

    def test_class_files_take_numbers(self):
        self.assertIn("domain: r0c1, r1c2\n", self.same_output("subdomain: [{5}, {1}]", "show"))
        self.same_output('close_under: ["({0} {4})"]', "show", "--format", "rows")
        self.same_output("hypotheses:\n  sets: [[{0}, {8}]]", "show", "--format", "hypotheses")
        for point in [9, "04"]:
            self.refused("show", self.file("c.yaml", f"{BOXES}subdomain: ['{point}']"),
                         saying="no point")

    def test_options_take_numbers_on_a_subdomain_too(self):
        for text in ["", "subdomain: [{3}, {4}, {5}]"]:
            self.same_output(text, "ask", "fits", "--positive", "{3}", "--negative", "{5}")
            self.same_output(text, "learn", "--learner", "smallest", "--teacher", "distribution",
                             "--weights", "{3}=1,{4}=2,{5}=1", "--queries", "2")

    def test_hypotheses_may_have_other_names_but_not_another_order(self):
        def path(names):
            further = f"hypotheses:\n  domain: [{', '.join(names)}]\n  concepts: ['100000001']"
            return self.file("c.yaml", BOXES + further)

        self.assertEqual(self.json("show", path("abcdefghi"))["hypotheses"], 38)
        self.refused("show", path(NAMES[::-1]), saying="domains differ")

    def test_a_grid_serves_as_truth_tables(self):
        self.dimsat("learn", "--family", "boxes", "-n", 2, "-m", 1, "--learner", "teaching")
