"""Sizes and certificates of labelled words, in families that are not listed."""

import random

from support import BUILD, ROOT, CliTest

FAMILIES = ["dnf", "cnf", "monotone-dnf", "decision-list", "monotone-decision-list",
            "decision-tree", "dfa", "nfa"]


def options(labels):
    lists = {name: ",".join(word for word in labels if labels[word] == label)
             for label, name in enumerate(["--negative", "--positive"])}
    return [part for name, words in lists.items() if words for part in (name, words)]


class Representations(CliTest):
    def ask(self, family, *words):
        return self.json("ask", "--family", family, *words)

    def planted(self, family, size, length, count):
        made = self.call(ROOT / "scripts/labelled-words", family, "--size", size,
                         "--length", length, "--count", count)
        return self.file("words.txt", made.stdout)

    def test_encoded_and_listed_families_agree(self):
        chance = random.Random(1)
        for family in FAMILIES:
            for _ in range(3):
                points = chance.sample(range(8), chance.randint(2, 8))
                sample = options({f"{x:03b}": chance.randrange(2) for x in points})
                m = chance.randint(1, 2)
                for question in [["size"], ["-m", m, "fits"], ["-m", m, "certificate"]]:
                    with self.subTest(family=family, question=question, sample=sample):
                        listed, encoded = (self.ask(family, *question, *sample, "--encoding", how)
                                           for how in ["listed", "symbolic"])
                        self.assertEqual(listed["answer"], encoded["answer"])
                        self.assertEqual(listed.get("value"), encoded.get("value"))

    def test_parity_and_majority(self):
        for label, terms in [(lambda ones: ones % 2, 16), (lambda ones: ones > 2, 10)]:
            sample = options({f"{x:05b}": label(x.bit_count()) for x in range(32)})
            self.assertEqual(self.ask("dnf", "size", *sample)["value"], terms)

    def test_planted_representations_are_found(self):
        for family, size, length, count in [("dfa", 5, 12, 150), ("dnf", 4, 20, 200),
                                            ("decision-tree", 6, 20, 200)]:
            words = self.planted(family, size, length, count)
            for engine in ["auto", "sat"]:
                with self.subTest(family=family, engine=engine):
                    result = self.ask(family, "size", "--words", words, "--engine", engine)
                    self.assertEqual(result["value"], size)

    def test_a_certificate_needs_each_of_its_words(self):
        words = self.planted("dnf", 4, 20, 200)
        result = self.ask("dnf", "-m", 2, "certificate", "--words", words)
        labels = {word: int(key == "positive")
                  for key in ["positive", "negative"] for word in result["witness"][key]}
        self.assertEqual(len(labels), result["value"])
        self.assertLessEqual({f"{word} {label}" for word, label in labels.items()},
                             set(words.read_text().splitlines()))
        self.assertIs(self.ask("dnf", "-m", 2, "fits", *options(labels))["answer"], False)
        for left_out in labels:
            rest = {word: label for word, label in labels.items() if word != left_out}
            self.assertIs(self.ask("dnf", "-m", 2, "fits", *options(rest))["answer"], True)

    def test_constants_and_negations_read_well(self):
        for family, labels, text in [
                ("dnf", {"01": 0}, "false"), ("dnf", {"01": 1}, "true"),
                ("cnf", {"01": 0}, "false"), ("cnf", {"01": 1}, "true"),
                ("cnf", {"00": 1, "01": 0, "10": 1, "11": 1}, "x1 or not x2"),
                ("decision-list", {"01": 1}, "1"), ("decision-tree", {"01": 0}, "0")]:
            result = self.ask(family, "size", *options(labels), "--encoding", "symbolic")
            self.assertEqual(result["witness"]["text"], text)

    def test_automata_take_words_of_different_lengths(self):
        sample = ["--positive", "00", "--negative", '"",0']
        for family in ["dfa", "nfa"]:
            self.assertEqual(self.ask(family, "size", *sample)["value"], 3)
            self.assertEqual(self.ask(family, "size", "--positive", '""')["value"], 1)
            self.assertIs(self.ask(family, "-m", 2, "fits", *sample)["answer"], False)
            witness = self.ask(family, "-m", 2, "certificate", *sample)["witness"]
            self.assertEqual((witness["positive"], witness["negative"]), (["00"], ["", "0"]))
        formula = self.call(BUILD / "dimsat", "cnf", "--family", "dfa", "-m", 2, "fits", *sample)
        self.assertRegex(formula.stdout, 'c +00 1\nc +"" 0\nc +0 0\n')

    def test_words_of_different_lengths_are_never_listed(self):
        sample = ["--positive", "00", "--negative", "0"]
        fits = ["ask", "--family", "dfa", "-m", 2, "fits", *sample]
        self.refused(*fits, "--encoding", "listed", saying="no listed class")
        self.refused(*fits, "--proof", self.folder / "out.proof", saying="no proofs")
        for family in FAMILIES[:-2]:
            self.refused("ask", "--family", family, "size", *sample, saying="length")

    def test_a_bad_file_is_blamed_by_line(self):
        words = self.file("words.txt", "0110 1\n# again\n0110 0\n")
        self.refused("ask", "--family", "dfa", "size", "--words", words,
                     saying="words.txt:3: the word 0110 has the label 0 here, but 1 on line 1")
