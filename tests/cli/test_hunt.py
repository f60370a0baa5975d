"""dimsat hunt."""

import json

from support import CliTest


def rotated(row):
    return row[-1] + row[:-1]


class Hunt(CliTest):
    def found(self, claim, *words):
        """The counterexample, once verify has accepted it."""
        cls = self.json("hunt", claim, *words, code=1)["counterexample"]
        self.assertEqual(cls["refutes"], [claim])
        self.dimsat("verify", "-", stdin=json.dumps(cls))
        return cls

    def test_the_smallest_class_with_rtd_above_vc(self):
        result = self.json("hunt", "rtd <= vc", "--points", 4)
        self.assertEqual((result["classes"], result["exhaustive"], result["counterexample"]),
                         (429, True, None))
        rows = self.found("rtd <= vc", "--points", 5)["concepts"]
        self.assertEqual((len(rows), len(rows[0])), (10, 5))

    def test_the_text_is_a_class_file(self):
        claim = "lc_eq <= ceil(sdim * ln(targets)) + 1"
        text = self.dimsat("hunt", claim, "--points", 4, code=1).stdout
        self.dimsat("verify", "-", "--claim", "points = 4 and targets = 16", stdin=text)

    def test_pairs(self):
        self.dimsat("hunt", "sdim = max(1, sph)", "--points", 3)
        self.assertIn("hypotheses", self.found("sdim = max(1, sph)", "--points", 3, "--pairs"))

    def test_invariant_classes_are_counted_once_each(self):
        words = ["hunt", "sph <= sdim", "--points", 4, "--invariant-under", "rotation"]
        self.assertEqual(self.json(*words)["classes"], 2**6 - 1)  # 6 necklaces
        result = self.json(*words, "--pairs")
        self.assertEqual(result["classes"], 3**6 - 2**6)
        self.assertIn("exactly 4 points that are invariant under rotation", result["scope"])
        self.found("targets != 6 or hypotheses != 11", *words[2:], "--pairs")

    def test_solving_for_the_class(self):
        result = self.json("hunt", "vc <= 2 implies td_min <= 3", "--points", 6)
        self.assertTrue(result["exhaustive"])
        self.assertIn("by SAT", result["scope"])
        self.found("rtd <= vc", "--points", 7)
        rows = self.found("rtd <= vc", "--points", 7, "--invariant-under", "rotation")["concepts"]
        self.assertEqual(set(rows), set(map(rotated, rows)))

    def test_a_counterexample_with_a_small_rtd(self):
        self.found("vc <= 2 * rtd", "--points", 8)

    def test_few_invariant_classes_are_listed_where_the_formula_is_hard(self):
        result = self.json("hunt", "not (rtd = 5 and td_min = 4 and vc >= 5)", "--points", 6,
                           "--invariant-under", "rotation", "--invariant-under", "complement")
        self.assertEqual((result["classes"], result["exhaustive"]), (2**8 - 1, True))

    def test_a_claim_that_counts_the_points_is_solved_for_each_number(self):
        rows = self.found("points = 6 implies vc < 2", "--points", 7)["concepts"]
        self.assertEqual((len(rows), len(rows[0])), (4, 6))

    def test_local_search_shrinks_and_does_not_depend_on_the_threads(self):
        one, three = (self.found("sph <= 6", "--points", 9, "--seed", 5, "--threads", threads)
                      for threads in [1, 3])
        self.assertEqual(one, three)
        self.assertEqual((len(one["concepts"]), len(one["concepts"][0])), (7, 7))

    def test_local_search_on_many_points_and_under_a_map(self):
        rows = self.found("points < 65 or td < 1", "--points", 70)["concepts"]
        self.assertEqual(len(rows[0]), 65)
        rows = self.found("sph <= 5", "--points", 9, "--invariant-under", "rotation")["concepts"]
        self.assertEqual(set(rows), set(map(rotated, rows)))

    def test_an_unfinished_search_claims_nothing(self):
        for claim, points in [("vc <= ldim", 7), ("vc <= 2 implies td_min <= 3", 10),
                              ("sdim = max_subdomain(cdim)", 5)]:
            result = self.json("hunt", claim, "--points", points, "--time", 0.2, code=3)
            self.assertEqual((result["exhaustive"], result["counterexample"]), (False, None))
        self.assertFalse(self.json("hunt", "2 ^ log2(targets) = targets", "--points", 2,
                                   code=3)["exhaustive"])

    def test_refusals(self):
        self.refused("hunt", "rtd / vc <= 2", "--points", 6, saying="class {0}: division by zero")
        self.refused("hunt", "rtd <= cv", "--points", 3, saying='did you mean "vc"')
        self.refused("hunt", "vc <= n", "--points", 3, saying="no parameter n")
        self.refused("hunt", "rtd <= vc", saying="--points")
        self.refused("hunt", "rtd <= vc", "--points", 70000, saying="65536")
        self.refused("hunt", "rtd <= vc", "--points", 6, "--shard", "1/2", saying="shards")
        self.refused("hunt", "rtd <= vc", "--points", 3, "--invariant-under", "(0 3)", saying="3")
