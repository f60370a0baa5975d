"""dimsat learn: transcripts, the known fractions, and the optima against a brute force."""

import itertools
import json
import random
from fractions import Fraction

from support import CliTest

NAMED = """
domain: [a, b, c]
concepts: {first: "100", second: "010", third: "001"}
"""
WASTEFUL = """
concepts: ["0010", "0001", "1011", "0111"]
hypotheses: ["1110"]
"""


def singletons(count):
    return ["--family", "singletons", "-n", count]


def learners(hypotheses, scenarios, examples, queries, adversary):
    """The success vectors of all deterministic learners but the dominated, from the definitions."""
    if not queries:
        return [dict.fromkeys(scenarios, 0)]
    found = set()
    for row in [None] if examples else hypotheses:
        wrong = {(target, weights): [x for x, b in enumerate(target) if not row or row[x] != b]
                 for target, weights in scenarios}
        answers = sorted({(x, target[x]) for (target, _), xs in wrong.items() for x in xs})
        later = [learners(hypotheses, [s for s in scenarios if s[0][x] == label],
                          max(examples - 1, 0), queries - (not examples), adversary)
                 for x, label in answers]
        for choice in itertools.product(*later):
            after, vector = dict(zip(answers, choice)), []
            for (target, weights), xs in wrong.items():
                total = sum(weights[x] for x in xs)
                chances = [after[x, target[x]][target, weights] for x in xs]
                if not total:
                    vector.append(1)
                elif row and adversary:
                    vector.append(min(chances))
                else:
                    vector.append(Fraction(sum(weights[x] * c for x, c in zip(xs, chances)), total))
            found.add(tuple(vector))
    return [dict(zip(scenarios, v)) for v in found
            if not any(w != v and all(a >= b for a, b in zip(w, v)) for w in found)]


class Runs(CliTest):
    def test_a_transcript_uses_the_names_of_the_file(self):
        path = self.file("named.yaml", NAMED)
        result = self.json("learn", path, "--learner", "smallest", "--target", "third")
        self.assertEqual((result["queries"], result["target"]), (3, "third"))
        self.assertEqual(result["transcript"][0], {
            "query": {"kind": "equivalence", "hypothesis": "100", "name": "first"},
            "answer": {"point": "a", "label": 0}, "targets_left": 2})
        self.assertEqual(result["transcript"][-1]["answer"], "yes")
        table = self.dimsat("learn", path, "--learner", "certificates", "--format", "csv").stdout
        self.assertEqual(table.splitlines()[1], "1,membership,a,a=0,2")

    def test_every_learner_meets_every_teacher(self):
        dnf = ["--family", "dnf", "-n", 2, "-m", 1]
        for learner in ["halving", "halving --doubling", "certificates", "strong", "teaching",
                        "sorted", "smallest", "optimal", "optimal --model mq",
                        "optimal --model eqmq"]:
            for teacher in ["worst", "target --target 0001", "sample", "fingerprint",
                            "distribution", "distribution --examples 2"]:
                result = self.json("learn", *(singletons(4) if learner == "sorted" else dnf),
                                   *f"--learner {learner} --teacher {teacher}".split())
                asked = [t for t in result["transcript"] if t["query"]["kind"] != "example"]
                self.assertEqual(result["queries"], len(asked))
                for bound in result["bounds"]:
                    if bound["side"] == "upper":
                        self.assertLessEqual(result["queries"], bound["queries"])
                    elif teacher == "worst":
                        self.assertGreaterEqual(result["queries"], bound["queries"])

    def test_teaching_takes_rows_as_truth_tables(self):
        rows = "concepts: [0000, 1111, 0011]\n"
        for domain in ["", "domain: [00, 01, 10, 11]"]:
            result = self.json("learn", "-", "--learner", "teaching", stdin=rows + domain)
            self.assertEqual(result["queries"], 2)
        self.refused("learn", "-", "--learner", "teaching", stdin=rows + "domain: [00, 10, 01, 11]",
                     saying="in order")

    def test_a_two_term_dnf_on_five_variables_is_learnt(self):
        words = [format(i, "05b") for i in range(32)]
        target = "".join(str(int(w[:2] == "10" or w[2:] == "011")) for w in words)
        for learner in ["certificates", "strong"]:
            result = self.json("learn", "--family", "dnf", "-n", 5, "-m", 2, "--learner", learner,
                               "--target", target)
            self.assertEqual(result["targets"], 20920)
            self.assertEqual(result["transcript"][-1]["query"]["hypothesis"], target)

    def test_a_search_that_runs_out_of_time_gives_no_exact_value(self):
        large = ["learn", "--family", "random", "-n", 40, "--count", 3000, "--time", 0.2]
        for more in ["smallest", "optimal", "optimal --delta 0.1", "bayes --delta 0.1"]:
            done = self.dimsat(*large, "--learner", *more.split(), "--format", "json", code=3)
            self.assertIn("out of time", done.stderr)
            if done.stdout:
                self.assertIsNone(json.loads(done.stdout)["queries"])

    def test_what_cannot_run_says_why(self):
        path = self.file("named.yaml", NAMED)
        for options, saying in [
                ("strongg", 'did you mean "strong"'),
                ("teaching", "projection-closed"),
                ("halving --doubling", "no sizes"),
                ("strong --doubling", "is for --learner halving"),
                ("strong --teacher target", "needs --target"),
                ("strong --target thirt", 'did you mean "third"'),
                ("strong --target 111", "neither"),
                ("strong --teacher worst --queries 2", "need --teacher distribution"),
                ("bayes", "need --queries"),
                ("sorted --weights subdomains", "must know the distribution"),
                ("strong --weights 1,2", "2 weights for 3 points"),
                ("strong --weights 0,0,0", "all zero"),
                ("strong --weights 1,-1,1", "not negative"),
                ("strong --weights a=1,a=2", "two weights"),
                ("strong --delta 1", "below 1"),
                ("optimal --queries 1 --simulate 9", "cannot be simulated"),
                ("strong --examples 1 --queries 1 --convert", "the empty one is not")]:
            self.refused("learn", path, "--learner", *options.split(), saying=saying)
        self.refused("learn", "--family", "parity", "-n", 2, "--learner", "sorted", saying="sphere")
        self.refused("learn", "--family", "dfa", "-n", 3, "-m", 2, "--learner", "teaching",
                     saying="set to")
        path = self.file("bad.yaml", NAMED + "scenarios:\n- {target: first}\n- {target: fourth}\n")
        self.refused("learn", path, "--learner", "bayes", "--queries", 1, saying="bad.yaml:6")


class Chances(CliTest):
    def learn(self, *words):
        return self.json("learn", *words, "--teacher", "distribution")

    def test_a_contradicted_hypothesis_can_be_the_best(self):
        path = self.file("wasteful.yaml", WASTEFUL)
        for weights in ["1,2,2,2", "1/7, 2/7, 2/7, 2/7", "0.5 1 1 1", "3=2,2=2,1=2,0=1"]:
            result = self.learn(path, "--learner", "optimal", "--weights", weights, "--queries", 3)
            self.assertEqual(result["success"], "8/9")
        path = self.file("weighted.yaml", WASTEFUL + "weights: [1, 2, 2, 2]\n")
        for delta, queries in [("1/9", 3), ("0.111111111111111111111", 4)]:
            result = self.learn(path, "--learner", "optimal", "--delta", delta)
            self.assertEqual(result["queries"], queries)

    def test_enough_queries_need_no_search(self):
        result = self.learn("--family", "monomial", "-n", 4, "--learner", "optimal", "--queries", 9)
        self.assertEqual(result["success"], "1")

    def test_theorem_16(self):
        for learner in ["optimal", "sorted"]:
            result = self.learn(*singletons(4), "--learner", learner, "--delta", 0.01)
            self.assertEqual(result["by_queries"], ["0", "0", "1/2", "3/4", "1"])
        draw = random.Random(16)
        for _ in range(10):
            weights = ",".join(str(draw.randrange(9)) for _ in range(11)) + ",1"
            result = self.learn(*singletons(12), "--learner", "sorted", "--weights", weights,
                                "--delta", "1/32")
            self.assertLessEqual(result["queries"], 6)
            self.assertEqual(result["bounds"][0]["queries"], 6)
            for queries, success in enumerate(result["by_queries"][1:]):
                self.assertGreaterEqual(Fraction(success), 1 - Fraction(1, 2**queries))

    def test_a_delta_that_takes_many_queries(self):
        result = self.learn(*singletons(60), "--learner", "sorted", "--delta", f"1/{2**40}")
        self.assertEqual((result["queries"], result["success"]), (41, f"{2**40 - 1}/{2**40}"))

    def test_theorem_17(self):
        for size in range(2, 6):
            rows = [format(i, f"0{size}b") for i in range(1, 2**size)]
            path = self.file("sphere.json", json.dumps(
                {"concepts": [row for row in rows if row.count("1") == 1], "hypotheses": rows}))
            result = self.learn(path, "--learner", "bayes", "--weights", "sphere",
                                "--delta", 0.01)
            self.assertEqual(result["by_queries"],
                             [str(Fraction(q, size)) for q in range(size + 1)])

    def test_theorem_8(self):
        for seed, learner in enumerate(["halving", "strong", "smallest", "optimal"] * 2):
            words = ["learn", "--family", "random", "-n", 7, "--count", 20, "--seed", seed,
                     "--learner", learner]
            worst = self.json(*words)["queries"]
            result = self.json(*words, "--weights", "adversary", "--delta", [0.9, 0.1][seed // 4])
            self.assertEqual((result["adversary_queries"], result["queries"]), (worst, worst))
            self.assertEqual(sum(map(Fraction, result["scenario"]["weights"])), 1)

    def test_theorem_10_fails_without_its_conditions(self):
        words = [*singletons(5), "--learner", "optimal", "--weights", "subdomains", "--delta", 0.75]
        self.assertEqual(self.learn(*words, "--examples", 1)["queries"], 1)
        self.assertEqual(self.learn(*words)["queries"], 5)

    def test_theorem_10(self):
        result = self.learn("--family", "monomial", "-n", 3, "--learner", "strong", "--examples", 2,
                            "--delta", "1/2", "--convert")
        self.assertEqual(result["queries"], 3 * (2 + result["from_samples"]["queries"]))
        self.assertGreaterEqual(Fraction(result["success"]),
                                Fraction(result["from_samples"]["success"]))

    def test_two_words(self):
        def needs(name, *more):
            path = f"instances/{name}.yaml"
            return self.learn(path, "--delta", 0.1, "--learner", *more)["queries"]

        self.assertEqual(needs("two-words", "smallest"), 3)
        self.assertEqual(needs("two-words", "smallest", "--examples", 2), 4)
        self.assertEqual(needs("two-words", "optimal", "--examples", 1), 2)
        self.assertEqual(needs("two-words-monotone", "optimal"), 2)
        self.assertEqual(needs("two-words-monotone", "optimal", "--examples", 1), 3)

    def test_an_estimate_never_looks_exact(self):
        words = [*singletons(4), "--learner", "sorted", "--queries", 3, "--simulate", 4000]
        result = self.learn(*words)
        self.assertIsNone(result["success"])
        self.assertLess(result["estimate"]["low"], 0.75)
        self.assertGreater(result["estimate"]["high"], 0.75)
        self.assertEqual(result, self.learn(*words))
        self.assertNotEqual(result["estimate"]["success"],
                            self.learn(*words, "--seed", 2)["estimate"]["success"])

    def test_too_many_samples_are_simulated(self):
        result = self.learn(*singletons(40), "--learner", "smallest", "--target", "0" * 39 + "1",
                            "--examples", 20, "--queries", 1)
        self.assertIsNone(result["success"])
        self.assertLess(result["estimate"]["low"], 1 - (39 / 40)**20)
        self.assertGreater(result["estimate"]["high"], 1 - (39 / 40)**20)

    def test_the_optima_match_a_brute_force(self):
        draw = random.Random(7)
        for trial in range(25):
            hypotheses = [format(i, "03b") for i in draw.sample(range(8), 5)]
            scenarios = [(target, (draw.randrange(3), draw.randrange(3), draw.randrange(1, 4)))
                         for target in hypotheses[:4]]
            priors = [draw.randrange(4) for _ in range(3)] + [1]
            examples, queries = [(0, 2), (1, 1), (0, 3), (1, 2), (2, 1)][trial % 5]
            path = self.file("scenarios.json", json.dumps({
                "concepts": hypotheses[:4], "hypotheses": hypotheses[4:],
                "scenarios": [{"target": target, "weights": weights, "prior": prior}
                              for (target, weights), prior in zip(scenarios, priors)]}))
            vectors = [list(chances.values()) for chances in
                       learners(hypotheses, scenarios, examples, queries, examples > 0)]
            average = max(sum(p * v for p, v in zip(priors, vector)) for vector in vectors)
            for learner, expected in [("optimal", max(map(min, vectors))),
                                      ("bayes", Fraction(average) / sum(priors))]:
                result = self.learn(path, "--learner", learner, "--queries", queries,
                                    "--examples", examples)
                self.assertEqual(Fraction(result["success"]), expected, path.read_text())
