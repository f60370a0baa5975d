"""dimsat compute: one class, its proof, and tables."""

import csv

from support import CHECKER, ROOT, CliTest

WARMUTH = "instances/warmuth.yaml"
HARD = "--family random -n 90 --count 3000".split()


def values(result):
    return {name: bounds["value"] for name, bounds in result["measures"].items()}


class OneClass(CliTest):
    def test_the_default_measures(self):
        result = self.json("compute", WARMUTH)
        self.assertEqual([result[key] for key in ["points", "targets", "hypotheses"]], [5, 10, 10])
        self.assertEqual(list(result["measures"]), ["cdim", "sdim", "sph"])
        sph = result["measures"]["sph"]
        self.assertEqual((sph["value"], sph["lower"], sph["upper"]), (4, 4, 4))
        self.assertEqual(sph["witness"]["sample"].count("*"), 1)

    def test_measures_keep_their_order_and_count_once(self):
        result = self.json("compute", WARMUTH, "--measure", "rtd, hollow_star,vc,sph")
        self.assertEqual(list(values(result).items()), [("rtd", 3), ("sph", 4), ("vc", 2)])

    def test_groups_stand_for_their_measures_and_together_are_all(self):
        groups = self.dimsat("help", "compute").stdout.split("Measure groups: all ")[1]
        members = {group: list(values(self.json("compute", WARMUTH, "--measure", group)))
                   for group in groups.splitlines()[0].split()}
        self.assertIn("rtd", members["teaching"])
        self.assertCountEqual(sum(members.values(), []), self.measures())

    def test_the_heading_says_when_a_class_is_every_labelling(self):
        for line, heading in {
            "compute --family dnf -n 2 -m 2": "4 points, 16 targets (every labelling), H = C",
            "show --family powerset -n 3": "3 points, 8 targets (every labelling), H = C",
            "compute --family dnf -n 2 -m 1 -M 2":
                "4 points, 10 targets, 16 hypotheses (every labelling)",
            "compute --family dnf -n 2 -m 1": "4 points, 10 targets, H = C",
        }.items():
            self.assertEqual(self.dimsat(*line.split()).stdout.splitlines()[0], heading)

    def test_all_measures_match_the_table_of_small_cases(self):
        with (ROOT / "tests/data/small.tsv").open() as table:
            header, *cases = csv.reader(table, delimiter="\t")
        for targets, others, *expected in cases[::25]:
            text = f"concepts: [{targets}]\n"
            if others != "-":
                text += f"hypotheses: {others if others == 'all' else f'[{others}]'}\n"
            found = values(self.json("compute", "-", "--measure", "all", stdin=text))
            self.assertEqual(set(list(found)[:len(expected)]), set(header[2:]))
            self.assertEqual({name: str(found[name]) for name in header[2:]},
                             dict(zip(header[2:], expected)), text)

    def test_formats(self):
        def output(form):
            return self.dimsat("compute", WARMUTH, "--measure", "td_min", "--format", form).stdout

        self.assertIn("Warmuth's class: 5 points, 10 targets, H = C\ntd_min = 3\n", output("text"))
        self.assertEqual(output("csv"), "points,targets,hypotheses,td_min\n5,10,10,3\n")
        self.assertIn("td\\_min \\\\\n\\hline\n$5$ & $10$ & $3$ \\\\\n", output("latex"))

    def test_all_hypotheses_have_no_count(self):
        text = "{concepts: [01], hypotheses: all}"
        self.assertIsNone(self.json("compute", "-", stdin=text)["hypotheses"])
        self.assertIn("2,1,all,", self.dimsat("compute", "-", "--format", "csv", stdin=text).stdout)

    def test_a_bound_never_looks_like_a_value(self):
        words = ["compute", *HARD, "--measure", "sph", "--time", 0.1]
        sph = self.json(*words, code=3)["measures"]["sph"]
        self.assertIsNone(sph["value"])
        self.assertNotEqual(sph["lower"], sph["upper"])
        self.assertNotIn("sph = ", self.dimsat(*words, code=3).stdout)
        self.assertRegex(self.dimsat(*words, "--format", "csv", code=3).stdout, r'(\]"|\?)\n$')

    def test_stopping_before_the_class_is_there(self):
        rows = self.file("many.txt", "".join(f"{i:020b}\n" for i in range(100000)))
        for source in [[rows], ["--family", "threshold", "-n", 5]]:
            result = self.json("compute", *source, "--time", 1e-6, code=3)
            self.assertIsNone(result["targets"])
            self.assertEqual(result["measures"]["sph"],
                             {"value": None, "lower": 0, "upper": None, "witness": None})


class SharedTime(CliTest):
    def path(self, points):
        """The edges of a path, on which most measures are quick and a few are slow."""
        edges = ["0" * i + "11" + "0" * (points - 2 - i) for i in range(points - 1)]
        return self.file("path.txt", "\n".join(edges))

    def test_a_slow_measure_does_not_starve_the_others(self):
        found = values(self.json("compute", self.path(50), "--measure", "all", "--time", 3,
                                 code=None))
        quick = {"td": 2, "td_min": 1, "vc": 2, "ldim": 2, "rtd": 1, "nctd": 1}
        self.assertEqual({name: found[name] for name in quick}, quick)

    def test_a_bound_from_another_measure_says_so(self):
        words = ["compute", "--family", "random", "-n", 90, "--count", 400, "--time", 0.5,
                 "--measure", "sph,sdim,afp,lc_eq"]
        measures = self.json(*words, code=3)["measures"]
        self.assertEqual([measures["sph"][side] for side in ["lower", "upper"]],
                         [measures["sdim"][side] for side in ["lower", "upper"]])
        self.assertTrue(any("own" in bounds for bounds in measures.values()))
        for bounds in measures.values():
            for side in ["lower", "upper"]:
                own = bounds.get("own", bounds)
                self.assertEqual(f"{side}_from" in bounds, own[side] != bounds[side], bounds)
        self.assertRegex(self.dimsat(*words, code=3).stdout,
                         r"\n  (lower|upper) bound from \w+.*any witness, show only \[")

    def test_values_that_follow_from_others_are_a_finished_run(self):
        result = self.dimsat("compute", self.path(50), "--measure", "sph,afp,lc_eq", "--time", 1,
                             "--format", "csv", code=None)
        is_exact = "[" not in result.stdout and "?" not in result.stdout
        self.assertEqual(result.returncode, 0 if is_exact else 3)


class Proofs(CliTest):
    def test_a_proof_is_written_and_accepted(self):
        self.dimsat("compute", WARMUTH, "--measure", "sph,vc", "--proof", self.folder / "proof")
        verdict = self.call(CHECKER, self.folder / "proof").stdout
        self.assertIn("VERIFIED sph = 4", verdict)
        self.assertIn("VERIFIED vc = 2", verdict)

    def test_what_cannot_be_proved_is_refused_before_computing(self):
        proof = self.folder / "proof"
        self.refused("compute", *HARD, "--measure", "sph,lc_eq", "--proof", proof, saying="lc_eq")
        self.refused("compute", *HARD, "--proof", proof / "absent", saying="cannot write")
        self.refused("compute", *HARD, "--proof", proof, "--shard", "1/2", saying="exclude")

    def test_a_stopped_run_leaves_no_proof(self):
        self.dimsat("compute", *HARD, "--time", 0.05, "--proof", self.folder / "proof", code=3)
        self.assertEqual(list(self.folder.iterdir()), [])


class Tables(CliTest):
    def test_cells_equal_single_runs_and_those_with_M_below_m_are_left_out(self):
        table = self.json("compute", "--family", "dnf", "-n", "2..3", "-m", "1..2", "-M", "1..2")
        self.assertEqual([(cell["n"], cell["m"], cell["M"]) for cell in table],
                         [(n, m, M) for n in [2, 3] for m, M in [(1, 1), (1, 2), (2, 2)]])
        for cell in table:
            alone = self.json("compute", "--family", "dnf", *(f"-{k}{cell[k]}" for k in "nmM"))
            self.assertEqual(values(cell), values(alone))
            self.assertEqual(cell["hypotheses"], alone["hypotheses"])

    def test_absent_parameters_get_no_column(self):
        words = ["compute", "--family", "singletons", "-n", "9..10", "--measure", "sph"]
        self.assertEqual(self.dimsat(*words).stdout, " n  points  targets  hypotheses  sph\n"
                                                     " 9       9        9           9    9\n"
                                                     "10      10       10          10   10\n")
        self.assertIsNone(self.json(*words)[0]["m"])

    def test_a_cell_that_is_too_large_fails_alone(self):
        words = "compute --family subsets -m 0 -n 65536..65537 --measure vc".split()
        done = self.dimsat(*words, "--format", "csv", code=3)
        self.assertEqual([row["vc"] for row in csv.DictReader(done.stdout.split())], ["0", "?"])
        self.assertIn("n=65537", done.stderr)
        self.assertIn("limit", self.json(*words, code=3)[1]["error"])

    def test_each_cell_has_its_own_time(self):
        words = ["compute", "--family", "random", "--count", 3000, "-n", "90..91", "--time", 0.3]
        table = self.json(*words, "--measure", "sph", code=3)
        self.assertEqual([(cell["targets"], cell["error"]) for cell in table],
                         [(3000, "out of time")] * 2)

    def test_several_files_give_a_table(self):
        plain = self.file("a,b.txt", "00\n01\n10\n11\n")
        family = self.file("f.yaml", "family: singletons\nn: 3\n")
        done = self.dimsat("compute", plain, family, "--measure", "vc", "--format", "csv")
        rows = csv.DictReader(done.stdout.splitlines())
        self.assertEqual([(row["class"], row["n"], row["vc"]) for row in rows],
                         [(str(plain), "", "2"), (str(family), "3", "1")])
        self.refused("compute", plain, "missing.txt", saying="missing.txt")
        self.refused("compute", plain, family, "--proof", "p", saying="exclude")

    def test_bad_ranges(self):
        for line, message in {"-n 3..2": "upwards", "-n 3..": "range", "-n ..3": "range",
                              "-n 1..2..3": "range", "-n 2 -m 2..3 -M 0..1": "empty",
                              "-n 1..999999": "limit", "-n 2..3 --shard 1/2": "exclude"}.items():
            with self.subTest(line):
                self.refused("compute", "--family", "dnf", *line.split(), saying=message)
