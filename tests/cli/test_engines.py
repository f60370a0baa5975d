"""--stats, and the engine that a result names."""

from support import CliTest

DNF = ["--family", "dnf", "-n", 4, "-m", 1]


class Engines(CliTest):
    def result(self, measure, *words):
        return self.json("compute", *words, "--measure", measure)["measures"][measure]

    def test_a_result_names_its_engine(self):
        for measure, asked, engine in [("sph", "auto", "search"), ("sph", "sat", "sat"),
                                       ("sing", "sat", "sat"), ("ldim", "sat", "search")]:
            words = ["--family", "dnf", "-n", 3, "-m", 1, "--engine", asked]
            result = self.result(measure, *words)
            self.assertEqual(result["engine"], engine)
            self.assertNotIn("steps", result)
            text = self.dimsat("compute", *words, "--measure", measure).stdout
            self.assertEqual(f"engine: {engine}\n" in text, asked == "sat")

    def test_the_steps_close_in_on_the_value(self):
        for engine in ["auto", "sat"]:
            words = ["--family", "dnf", "-n", 3, "-m", 1, "--engine", engine, "--stats"]
            results = self.json("compute", *words, "--measure", "consistency,teaching,shattering")
            for name, result in results["measures"].items():
                with self.subTest(engine=engine, measure=name):
                    steps = result["steps"]
                    self.assertEqual((steps[-1]["lower"], steps[-1]["upper"]),
                                     (result["lower"], result["upper"]))
                    self.assertTrue(all(step["seconds"] >= 0 for step in steps))

    def test_the_solver_shows_each_bound(self):
        for measure in ["cdim", "sdim", "sph", "star", "vc"]:
            result = self.result(measure, *DNF, "--engine", "sat", "--stats")
            calls = [step for step in result["steps"] if step["method"] == "sat"]
            self.assertTrue(calls)
            for call in calls:
                self.assertGreater(call["variables"] * call["clauses"] * call["calls"], 0)
                holds = call["bound"] <= result["value"]
                self.assertIn(call["answer"],
                              ["satisfiable" if holds else "unsatisfiable", "unknown"])

    def test_a_search_shows_its_nodes_and_symmetry(self):
        steps = self.result("sph", *DNF, "--stats")["steps"]
        self.assertGreater(sum(step.get("nodes", 0) for step in steps), 0)
        self.assertEqual(steps[-1]["symmetries"], self.json("show", *DNF)["symmetries"])

    def test_shards_share_the_cubes(self):
        words = ["compute", *DNF, "-M", 2, "--engine", "sat"]
        files = [self.file(f"{i}.json", self.dimsat(*words, "--shard", f"{i}/3").stdout)
                 for i in [1, 2, 3]]
        merged = self.json("merge", *files)["measures"]
        whole = self.json("compute", *DNF, "-M", 2)["measures"]
        for name, result in whole.items():
            self.assertEqual(merged[name]["value"], result["value"])
            self.assertEqual(merged[name]["engine"], "sat")
