"""The witnesses in JSON prove what the manual says, and the text speaks in the user's names."""

import json
from fractions import Fraction
from itertools import combinations
from typing import Any

from support import CliTest

POINTS = ["a", "b", "c", "d", "e"]
TARGETS = {"ant": "11000", "bee": "01100", "cat": "00110", "dog": "00011", "eel": "10001",
           "fox": "11100"}
# Every row but the zero row, which makes afp a fraction.
HYPOTHESES = [f"{number:05b}" for number in range(1, 32)]


def fitting(sample: str, names: Any = TARGETS) -> list[str]:
    return [name for name in names if all(s in ("*", c) for s, c in zip(sample, TARGETS[name]))]


def breadth(sample: str) -> int:
    return len(sample) - sample.count("*")


def has(row: str, example: dict[str, Any]) -> bool:
    return row[POINTS.index(example["point"])] == str(example["label"])


class Witnesses(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.path = self.file("animals.json", json.dumps(
            {"domain": POINTS, "concepts": TARGETS, "hypotheses": HYPOTHESES}))

    def measure(self, name: str) -> tuple[Any, Any]:
        result = self.json("compute", self.path, "--measure", name)["measures"][name]
        return result["value"], result["witness"]

    def test_teaching_sets_single_out_their_targets(self) -> None:
        for name in ("td", "td_min"):
            value, witness = self.measure(name)
            self.assertEqual(breadth(witness["teaching_sets"][0]["sample"]), value)
            for teaching_set in witness["teaching_sets"]:
                self.assertEqual(fitting(teaching_set["sample"]), [teaching_set["target"]])

    def test_a_plan_teaches_every_target_in_turn(self) -> None:
        value, witness = self.measure("rtd")
        order = [teaching_set["target"] for teaching_set in witness["teaching_sets"]]
        self.assertCountEqual(order, TARGETS)
        for place, teaching_set in enumerate(witness["teaching_sets"]):
            self.assertLessEqual(breadth(teaching_set["sample"]), value)
            self.assertEqual(fitting(teaching_set["sample"], order[place:]), [order[place]])

    def test_no_two_targets_clash(self) -> None:
        value, witness = self.measure("nctd")
        samples = {entry["target"]: entry["sample"] for entry in witness["teaching_sets"]}
        self.assertEqual(max(map(breadth, samples.values())), value)
        for one, other in combinations(TARGETS, 2):
            self.assertFalse(fitting(samples[one], [other]) and fitting(samples[other], [one]))

    def test_shattered_points_show_every_pattern(self) -> None:
        value, witness = self.measure("vc")
        places = [POINTS.index(point) for point in witness["points"]]
        self.assertEqual(len({tuple(row[x] for x in places) for row in TARGETS.values()}), 2**value)

    def test_every_hypothesis_has_a_rare_fingerprint(self) -> None:
        value, witness = self.measure("afp")
        self.assertEqual(value, "5/2")
        rows = [TARGETS[name] for name in witness["subclass"]]
        for example in witness["fingerprints"]:
            share = sum(has(row, example) for row in rows)
            self.assertLessEqual(share * Fraction(value), len(rows))
        for row in HYPOTHESES:
            self.assertTrue(any(has(row, example) for example in witness["fingerprints"]))

    def longest_game(self, tree: list[Any], node: Any, row: str) -> int:
        """The most queries that the strategy asks from here, with this target."""
        if "target" in node:
            self.assertEqual(TARGETS[node["target"]], row)
            return 0
        answers = [tree[i] for i in node["children"] if has(row, tree[i]["answer"])]
        if "hypothesis" in node:
            proposal = TARGETS.get(node["hypothesis"], node["hypothesis"])
            self.assertIn(proposal, HYPOTHESES)
            self.assertEqual(len(answers), sum(h != c for h, c in zip(proposal, row)))
        else:
            self.assertEqual([answer["answer"]["point"] for answer in answers], [node["point"]])
        return 1 + max((self.longest_game(tree, answer, row) for answer in answers), default=0)

    def test_strategies_need_just_the_value(self) -> None:
        for name in ("lc_eq", "lc_mq", "lc_eqmq"):
            value, witness = self.measure(name)
            tree = witness["tree"]
            lengths = [self.longest_game(tree, tree[0], row) for row in TARGETS.values()]
            self.assertEqual(max(lengths), value)

    def test_a_mistake_tree_has_a_target_at_each_leaf(self) -> None:
        value, witness = self.measure("ldim")
        self.assertEqual(len({node["target"] for node in witness["tree"] if "target" in node}),
                         2**value)

    def test_text_uses_the_names(self) -> None:
        text = self.dimsat("compute", self.path, "--measure", "star").stdout
        self.assertRegex(text, r"flip point [a-e] to [01]: (ant|bee|cat|dog|eel|fox) fits")

    def test_a_long_witness_is_shortened_only_in_text(self) -> None:
        words = ("compute", "--family", "singletons", "-n", 200, "--measure", "rtd")
        text = self.dimsat(*words).stdout
        self.assertIn("--format json has the rest", text)
        self.assertLess(len(text.splitlines()), 50)
        self.assertEqual(len(self.json(*words)["measures"]["rtd"]["witness"]["teaching_sets"]), 200)

    def test_one_target_has_nothing_to_show(self) -> None:
        path = self.file("one.txt", "0110\n")
        results = self.json("compute", path, "--measure", "td,vc,afp,lc_eq")["measures"]
        self.assertEqual([(r["value"], r["witness"]) for r in results.values()],
                         [(0, None), (0, None), (1, None), (1, None)])
