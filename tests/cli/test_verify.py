"""dimsat verify, and the files in instances/."""

import csv

from support import CHECKER, ROOT, CliTest

SINGLETONS = ["--family", "singletons", "-n", 5]
HARD = ["--family", "random", "-n", 90, "--count", 3000]


class Instances(CliTest):
    def test_every_file_verifies_itself_and_says_where_it_is_from(self):
        paths = sorted((ROOT / "instances").glob("*.yaml"))
        claims = self.json("verify", *paths)["claims"]
        self.assertEqual({claim["class"] for claim in claims}, {str(path) for path in paths})
        self.assertTrue(all(claim["holds"] == claim["expected"] for claim in claims))
        for path in paths:
            self.assertRegex(path.read_text(), r"\nsource: ")


class Verify(CliTest):
    def test_a_verdict_comes_with_both_sides_and_the_witness(self):
        [claim] = self.json("verify", *SINGLETONS, "--claim", "sph / 2 < vc", code=1)["claims"]
        self.assertIs(claim["holds"], False)
        [comparison] = claim["comparisons"]
        self.assertEqual((comparison["left"]["value"], comparison["right"]["value"]), ("5/2", 1))
        self.assertEqual(claim["measures"]["sph"]["witness"]["sample"], "00000")

    def test_a_true_statement_under_refutes_fails(self):
        path = self.file("c.yaml", "concepts: [01, 10]\nrefutes: [vc = 1]\n")
        self.assertIn("FAILED: vc = 1 is true", self.dimsat("verify", path, code=1).stdout)

    def test_the_witness_of_max_subdomain_attains_it(self):
        path = "instances/cdim-below-sdim.yaml"
        claim = self.json("verify", path, "--claim", "max_subdomain(cdim) = 4")["claims"][-1]
        subdomain = ",".join(claim["subdomains"][0]["subdomain"])
        result = self.json("compute", path, "--subdomain", subdomain)
        self.assertEqual(result["measures"]["cdim"]["value"], 4)

    def test_parameters_of_a_family(self):
        self.dimsat("verify", "--family", "dnf", "-n", 3, "-m", 1, "-M", 2,
                    "--claim", "n = 3 and m = 1 and M = 2 and points = 2 ^ n")

    def test_a_formula_over_a_range(self):
        words = ["verify", "--family", "subsets", "-n", "3..4", "-m", "2..4", "--claim", "vc = m"]
        verdicts = {claim["class"]: claim["holds"] for claim in self.json(*words, code=1)["claims"]}
        self.assertEqual(verdicts, {f"subsets n={n} m={m} M={m}": m <= n
                                    for n in (3, 4) for m in (2, 3, 4)})

    def test_out_of_time_is_undecided_and_a_failure_wins(self):
        words = ["verify", *HARD, "--time", 0.3, "--claim", "sph = 14"]
        self.assertIsNone(self.json(*words, code=3)["claims"][0]["holds"])
        claims = self.json(*words, "--claim", "points = 3", code=1)["claims"]
        self.assertEqual([claim["holds"] for claim in claims], [None, False])

    def test_a_tie_that_cannot_be_resolved(self):
        done = self.dimsat("verify", *SINGLETONS, "--claim", "2 ^ log2(sph) = 5", code=3)
        self.assertIn("too close", done.stderr)

    def test_faults_name_the_file_and_line(self):
        for claim, saying in [("vc <= rdt", "c.yaml:4: column 7"),
                              ("rtd / vc <= 2", "c.yaml:4: division by zero")]:
            path = self.file("c.yaml", f"concepts: [01]\nclaims:\n  - vc = 0\n  - {claim}\n")
            self.refused("verify", "instances/warmuth.yaml", path, saying=saying)
        self.refused("verify", self.file("bare.txt", "01\n"), saying="bare.txt: nothing to verify")

    def test_a_table(self):
        text = self.dimsat("verify", *SINGLETONS, "--claim", "min(vc, 2) = 1", "--format", "csv")
        self.assertEqual(list(csv.reader(text.stdout.splitlines()))[1],
                         ["singletons", "min(vc, 2) = 1", "true", "true"])

    def test_a_proof_states_what_the_verdicts_rest_on(self):
        proof = self.folder / "proof"
        self.dimsat("verify", *SINGLETONS, "--claim", "sph > vc", "--proof", proof)
        self.assertRegex(self.call(CHECKER, proof).stdout, r"(?s)sph >= 5.*vc <= 1")
        for claim, saying in [("afp > 1", "afp"), ("max_subdomain(vc) = 1", "no proofs"),
                              ("points = 5", "nothing to prove")]:
            self.refused("verify", *SINGLETONS, "--claim", claim, "--proof", proof, saying=saying)

    def test_a_bad_proof_path_is_found_before_the_search(self):
        self.refused("verify", *HARD, "--claim", "sph = 14", "--proof", self.folder / "no/proof",
                     saying="no/proof")

    def test_an_undecided_claim_leaves_no_proof(self):
        done = self.dimsat("verify", *HARD, "--claim", "sph = 14", "--time", 0.3,
                           "--proof", self.folder / "proof", code=3)
        self.assertIn("no proof was written", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_only_a_claim_about_one_measure_uses_the_others(self):
        words = ["verify", *HARD, "--claim", "vc >= 7", "--claim"]
        ldim = self.json(*words, "ldim >= 7")["claims"][1]["measures"]["ldim"]
        self.assertEqual(ldim["lower_from"], "vc")
        ldim = self.json(*words, "vc >= 7 implies ldim >= 7")["claims"][1]["measures"]["ldim"]
        self.assertNotIn("lower_from", ldim)
        self.assertGreaterEqual(ldim["lower"], 7)

    def test_infinite_is_a_word(self):
        [claim] = self.json("verify", *SINGLETONS, "--claim", "sph < infinite")["claims"]
        self.assertEqual(claim["comparisons"][0]["right"]["value"], "infinite")
        self.refused("verify", *SINGLETONS, "--claim", "0 * infinite = 0", saying="has no value")
