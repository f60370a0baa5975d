"""dimsat hunt on orbits of rows: maps with flips, --groups, --sweep and annealing."""

import json
import random

from support import CliTest

CLAIM = "vc <= 2 implies td_min <= 3"


class Orbits(CliTest):
    def refuted(self, claim, *words, **more):
        result = self.json("hunt", claim, *words, code=1, **more)
        self.dimsat("verify", "-", stdin=json.dumps(result["counterexample"]))
        return result

    def test_a_map_flips_labels(self):
        rows = self.dimsat("show", "-", "--format", "rows",
                           stdin='concepts: ["000"]\nclose_under: [[1, 2, ~0]]').stdout
        self.assertEqual(rows.split(), ["000", "100", "110", "111", "011", "001"])
        rows = self.dimsat("show", "-", "--format", "rows",
                           stdin='domain: [a, ~a]\nconcepts: ["10"]\nclose_under: [[~a, a]]').stdout
        self.assertEqual(rows.split(), ["10", "01"])

    def test_peeling_agrees_with_the_solver(self):
        draw = random.Random(1)
        seen = set()
        for _ in range(24):
            images = ",".join(draw.choice(["", "~"]) + str((x + 1) % 6) for x in range(6))
            vc = draw.randint(1, 3)
            teaching = draw.choice(["td_min", "rtd"])
            claim = f"vc <= {vc} implies {teaching} < {vc + draw.randint(0, 1)}"
            words = ["hunt", claim, "--points", 6, "--invariant-under", images]
            solved = self.dimsat(*words, "--engine", "sat", code=None).returncode
            self.assertIn("search on orbits", self.dimsat(*words, code=solved).stdout)
            seen.add(solved)
        self.assertEqual(seen, {0, 1})

    def test_groups_of_a_file(self):
        groups = ["1,2,3,4,5,6,~0", "1,2,3,4,0", "1,2,3,0,5,6,7,4; 4,5,6,7,0,1,2,3"]
        text = "# three groups\r\n" + "\r\n".join(groups)
        result = self.json("hunt", CLAIM, "--groups", "-", stdin=text)
        self.assertEqual(result["groups"], {"settled": groups, "open": []})
        result = self.refuted("rtd <= vc", "--groups", "-", "--points", 5, stdin=text)
        self.assertEqual(result["groups"], {"settled": [], "open": ["1,2,3,4,0"]})
        failed = self.dimsat("hunt", CLAIM, "--groups", "-", stdin="1,0\n1,1,~0\n", code=2)
        self.assertIn(":2: not a permutation", failed.stderr)

    def test_a_sweep(self):
        self.refuted("rtd <= vc", "--sweep", "--points", 6)
        result = self.json("hunt", CLAIM, "--sweep", "--points", 8, "--time", 0.3, code=3)
        self.assertFalse(result["exhaustive"])

    def test_annealing_and_then_the_solver(self):
        result = self.json("hunt", "--maximise", "targets", "--points", 6,
                           "--where", "uniform and weight = 2 and vc <= 1")
        self.assertEqual((result["best"]["value"], result["optimal"]), (5, True))
