"""Files that a release wrote must open in every later one. Never regenerate tests/data/stored."""

from support import CHECKER, ROOT, CliTest

STORED = ROOT / "tests/data/stored"


class Stored(CliTest):
    def test_proof_format_1(self):
        values = {"cdim": 3, "sdim": 4, "sph": 4, "sing": 4, "vc": 2, "td": 3, "td_min": 3,
                  "rtd": 3, "nctd": 2}
        self.assertCountEqual(self.call(CHECKER, STORED / "warmuth-1.proof").stdout.splitlines(),
                              [f"VERIFIED {name} = {value}" for name, value in values.items()])

    def test_shard_format_1(self):
        measures = self.json("merge", *STORED.glob("compute-1-*.json"))["measures"]
        self.assertEqual({name: result["value"] for name, result in measures.items()},
                         {"cdim": 6, "sdim": 12, "sph": 12})
        hunt = self.json("merge", *STORED.glob("hunt-1-*.json"), code=1)
        self.assertEqual(len(hunt["counterexample"]["concepts"]), 10)
