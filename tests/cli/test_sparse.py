"""vc of graphs and sets that are kept as lists, within the limits on rows and past them."""

import itertools
from pathlib import Path

from support import CHECKER, CliTest

GRAPH = ["--family", "neighbourhoods", "--edges"]
VC = ["--measure", "vc"]


def grid(side: int) -> list[tuple[int, int]]:
    """Its vertices are 10, 20, 30, ..., so that none has the number of its point."""
    cells = list(itertools.product(range(side), repeat=2))
    edges = [(r * side + c, r * side + c + 1) for r, c in cells if c + 1 < side]
    edges += [(r * side + c, (r + 1) * side + c) for r, c in cells if r + 1 < side]
    return [(10 * u + 10, 10 * v + 10) for u, v in edges]


class Sparse(CliTest):
    def graph(self, edges: list[tuple[int, int]], prefix: str = "") -> list[str | Path]:
        text = "".join(f"{prefix}{u} {prefix}{v}\n" for u, v in edges)
        return [*GRAPH, self.file("graph.txt", text)]

    def test_a_graph_past_the_limit_on_rows(self):
        edges = grid(257)
        graph = self.graph(edges)
        data = self.json("compute", *graph, *VC)
        self.assertEqual((data["points"], data["targets"]), (257 * 257, 257 * 257))
        self.assertEqual(data["measures"]["vc"]["value"], 3)
        traces = {vertex: {vertex} for edge in edges for vertex in edge}
        for u, v in edges:
            traces[u].add(v)
            traces[v].add(u)
        shattered = set(map(int, data["measures"]["vc"]["witness"]["points"]))
        self.assertEqual(len({frozenset(trace & shattered) for trace in traces.values()}), 8)

        self.assertIs(self.json("ask", *graph, "vc", "--at-least", 3)["answer"], True)
        self.assertIs(self.json("ask", *graph, "vc", "--at-most", 2)["answer"], False)
        self.dimsat("verify", *graph, "--claim", "vc = 3 and targets = points and n = 257^2")

    def test_anything_else_needs_rows(self):
        sets = self.file("sets.yaml", "domain: 70000\nsets: [[], [1], [69999], [1, 69999]]")
        proof = ["--proof", self.folder / "proof"]
        for words in [["compute", sets, "--measure", "vc,td"], ["compute", sets, *VC, *proof],
                      ["compute", sets, *VC, "--engine", "sat"], ["show", sets],
                      ["ask", sets, "td", "--at-least", 1], ["cnf", sets, "vc", "--at-least", 1],
                      ["ask", sets, "vc", "--at-least", 1, *proof],
                      ["verify", sets, "--claim", "vc <= ldim"],
                      ["verify", sets, "--claim", "max_subdomain(vc) = 2"],
                      ["verify", sets, "--claim", "vc = 2", *proof]]:
            with self.subTest(words):
                self.refused(*words, saying="over the limit of 65536 points")

    def test_ten_million_points(self):
        text = "sets: [[], [5, 5], [5], {name: last, set: [9999999]}, [9999999, 5]]\ndomain: "
        done = self.dimsat("compute", self.file("a.yaml", text + "10000000"), *VC)
        for line in ["4 targets", "vc = 2", "5=0, 9999999=1: last", "5=1, 9999999=1: {5, 9999999}"]:
            self.assertIn(line, done.stdout)
        self.assertIn("1 repeated concept", done.stderr)
        self.refused("compute", self.file("b.yaml", text + "10000001"), *VC, saying="10000000")

    def test_lists_and_rows_give_the_same_report(self):
        for prefix, flags in [("", []), ("v", ["--open"])]:
            graph = [*self.graph(grid(16), prefix), *flags, "--threads", 1]
            shown = self.dimsat("show", *graph[:-2], "--format", "yaml")
            rows = self.file("rows.yaml", shown.stdout)
            for style in ["text", "json", "csv", "latex"]:
                asked = [*VC, "--format", style]
                self.assertEqual(self.dimsat("compute", *graph, *asked).stdout,
                                 self.dimsat("compute", rows, *asked, "--threads", 1).stdout)

    def test_a_claim_on_a_sparse_class_is_proved(self):
        proof = self.folder / "proof"
        self.dimsat("verify", *self.graph(grid(13)), "--claim", "vc >= 3", "--proof", proof)
        self.assertIn("vc >= 3", self.call(CHECKER, proof).stdout)
