"""dimsat-check on proofs written out in full: a bad input for each message."""

import re
import resource

from support import CHECKER, ROOT, CliTest

HEAD = "dimsat-proof 1\npoints 3\n"
SINGLETONS = HEAD + "targets 3\n100\n010\n001\nothers 0\n"
WITH_ZERO = HEAD + "targets 3\n100\n010\n001\nothers 1\n000\n"
WITH_PAIR = HEAD + "targets 3\n100\n010\n001\nothers 1\n110\n"
EVERYTHING = HEAD + "targets 3\n100\n010\n001\nothers all\n"
SQUARE = HEAD + "targets 4\n000\n010\n100\n110\nothers 0\n"
TRIVIAL = "claim sph >= 0\nend\n"

BAD_FILES = {
    "the proof is cut short": "",
    "a proof is plain ASCII text": "\ufeffdimsat-proof 1",
    "a token is too long": "x" * 70000,
    'expected "dimsat-proof", not "concepts:"': "concepts: [01]",
    "expected a number": "dimsat-proof one",
    "this checker reads format 1 only": "dimsat-proof 2",
    "expected a number below 65537": "dimsat-proof 1 points 65537",
    'expected 3 characters out of "01"': HEAD + "targets 1 0*1",
    "a class needs a target": HEAD + "targets 0 others 0",
    "rows 0 and 1 are the same": HEAD + "targets 1 100 others 1 100",
    'expected "claim", not "end"': SINGLETONS + "end",
    "there is text after the end": SINGLETONS + TRIVIAL + "claim sph = 9",
}

BAD_CLAIMS = [
    ('unknown claim "ldim"', SINGLETONS, "ldim = 1"),
    ("expected =, <= or >=", SINGLETONS, "sph < 4"),
    ("the measure is at least 1 by definition", EVERYTHING, "sdim <= 0"),
    ("the measure is at least 1 by definition", EVERYTHING, "cdim <= 0"),
    ("no sample is outside H", EVERYTHING, "sing >= 1"),
    ("the sample has fewer than 3 examples", SINGLETONS, "sph >= 3 11*"),
    ("the sample is not a centre", WITH_ZERO, "sph >= 3 000"),
    ("the sample is not a centre", SINGLETONS, "centre 111"),
    ("the sample is a centre", SINGLETONS, "not-centre 000"),
    ("no target fits the sample", WITH_ZERO, "fits 000"),
    ("a target fits the sample", SINGLETONS, "not-fits 00*"),
    ("the sample is not total", SINGLETONS, "cdim >= 2 11*"),
    ("a hypothesis fits the sample", WITH_ZERO, "sdim >= 3 000"),
    ("the certificate is wider than 2", SINGLETONS, "certificate 000 <= 2 3 0 2 4"),
    ("a target fits the certificate", SINGLETONS, "certificate 000 <= 2 2 0 2"),
    ("the certificate is not in the sample", SINGLETONS, "certificate 000 <= 2 2 1 3"),
    ("the tree has reached a counterexample", SINGLETONS, "sph <= 2 0 0 0 0"),
    ('the tree is unfinished at "end"', SINGLETONS, "sph <= 2"),
    ("this tree allows no certificate", SINGLETONS, "sph <= 2 c 2 1 3"),
    ("this tree allows no symmetry", SINGLETONS, "sdim >= 3 000 s 2 0 4"),
    ("the sample lacks two examples of the certificate", SINGLETONS, "sdim <= 2 c 2 1 3"),
    ("the packing has too few rows", SINGLETONS, "sdim >= 3 000 p 2 0 1"),
    ("the rows of the packing overlap", SINGLETONS, "sdim >= 3 000 p 3 0 1 1"),
    ("two points have the same image", SINGLETONS, "sph <= 2 s 0 1 4"),
    ("the permutation takes row 0 out of its class", SINGLETONS, "sph <= 2 s 1 2 4"),
    ("the permutation takes row 3 out of its class", WITH_PAIR, "sph <= 2 s 2 4 0"),
    ("the symmetry moves the sample", SINGLETONS, "sph <= 2 0 s 2 0 4"),
    ("the nogood is no axiom", SINGLETONS, "cdim <= 2 a 0 3 0 2 4"),
    ("the nogood is no axiom", SINGLETONS, "nctd >= 2 a 0 1 1"),
    ("the nogood is no axiom", SINGLETONS, "nctd >= 2 a 0 2 1 1"),
    ("the nogood is no axiom", SINGLETONS, "nctd >= 2 a 0 3 0 2 6"),
    ("nothing follows from nogood 0", SINGLETONS, "cdim <= 2 a 0 2 1 3 d 1 0 1 0"),
    ("the hints reach no contradiction", SINGLETONS, "cdim <= 2 a 0 2 1 3 d 1 1 1 1 0"),
    ("expected 2 points", SQUARE, "vc >= 2 1 0"),
    ("the points are not shattered", SQUARE, "vc >= 2 2 0 0"),
    ("the tree has reached a shattered set", SQUARE, "vc <= 1 0 1"),
    ("point 2 is closed already", SQUARE, "vc <= 1 2"),
    ("the symmetry moves the set", SQUARE, "vc <= 1 0 s 2 0 4"),
    ("the teaching set is larger than 1", SQUARE, "td_min <= 1 0 2 0 1"),
    ("target 0 is not alone in fitting its set", SQUARE, "td <= 1 symmetries 0 1 0"),
    ("target 0 has left already", SINGLETONS, "rtd <= 1 0 1 0 0 1 1"),
    ("the subclass is empty", SINGLETONS, "rtd >= 2 0"),
    ("the teaching set is larger than 0", SINGLETONS, "nctd <= 0 1 0"),
    ("targets 0 and 1 clash", SINGLETONS, "nctd <= 1 1 2 1 2"),
    ("there are enough samples for the targets", SQUARE, "nctd >= 2 n"),
    ("a pair needs two targets", SQUARE, "nctd >= 2 w 1 3 3 1"),
    ("the best points collect the whole weight", SQUARE, "nctd >= 2 w 4 0 1 1 0 2 1 3 1 1 3 2 1"),
]

ROWS = "100\n010\n001\n"
# The message, the proof's class, and the user's targets and hypotheses.
OTHER_CLASSES = [
    ("the row has 2 points, and the proof 3", SINGLETONS, "10", None),
    ("the proof's class lacks this row", WITH_ZERO, ROWS + "000", None),
    ("the proof's class lacks this row", SINGLETONS, ROWS, "000"),
    ("the proof has a further target, its row 2", SINGLETONS, "100\n010", "001"),
    ("the proof has a further hypothesis, its row 3", WITH_ZERO, ROWS, None),
    ("the proof's hypotheses are not all labellings", WITH_ZERO, ROWS, "all"),
    ('the proof\'s hypotheses are all labellings; say so with "all"', EVERYTHING, ROWS, None),
]


class Checker(CliTest):
    def rejects(self, message, proof, *rows):
        with self.subTest(message):
            done = self.call(CHECKER, "-", *rows, stdin=proof, code=1)
            self.assertEqual(done.stdout, "")
            self.assertRegex(done.stderr, f"^REJECTED .*: {re.escape(message)}\n$")

    def row_files(self, targets, others):
        files = [self.file("targets", targets)]
        if others:
            files.append(others if others == "all" else self.file("others", others))
        return files

    def test_bad_files(self):
        for message, proof in BAD_FILES.items():
            self.rejects(message, proof)

    def test_bad_claims(self):
        for message, rows, claim in BAD_CLAIMS:
            self.rejects(message, f"{rows}claim sph >= 0\nclaim {claim}\nend\n")

    def test_other_classes(self):
        for message, rows, targets, others in OTHER_CLASSES:
            self.rejects(message, rows + TRIVIAL, *self.row_files(targets, others))

    def test_every_message_has_a_bad_input(self):
        tested = [*BAD_FILES, *(case[0] for case in BAD_CLAIMS + OTHER_CLASSES)]
        source = "".join(path.read_text() for path in (ROOT / "src/check").glob("*.c"))
        messages = re.findall(r'(?:REQUIRE\(k,[^;]*?|REJECTED),\s+"((?:[^"\\]|\\.)*)"', source)
        self.assertGreater(len(messages), 40)
        for message in messages:
            parts = re.split(r"%[.\d]*(?:zu|s|d)", message.replace("\\", ""))
            pattern = ".*".join(map(re.escape, parts))
            self.assertTrue(any(re.fullmatch(pattern, text) for text in tested), message)

    def test_a_rejection_names_its_line(self):
        proof = self.file("bad.proof", SINGLETONS + "claim sph >= 3\n111\n\nend\n")
        self.assertIn(f"{proof}:9: ", self.call(CHECKER, proof, code=1).stderr)

    def test_rows_as_people_save_them(self):
        for rows, targets, others in [
            (SINGLETONS, "\ufeff# mine\r\n0, 0, 1\r\n\r\n1 0 0 # first\r\n0;1\t0\r\n001", None),
            (SINGLETONS, "100\r010\r001\r", None),
            (WITH_ZERO, ROWS, "000"),
            (WITH_ZERO, ROWS, ROWS + "000"),
            (EVERYTHING, ROWS, "all"),
        ]:
            proof = (rows + TRIVIAL).replace("\n", "\r\n")
            done = self.call(CHECKER, "-", *self.row_files(targets, others), stdin=proof)
            self.assertEqual(done.stdout.splitlines(),
                             ["CONFIRMED the class is the one given", "VERIFIED sph >= 0"])

    def test_usage_and_unreadable_files(self):
        proof = self.file("proof", SINGLETONS + TRIVIAL)
        self.assertIn("usage:", self.call(CHECKER, "--help").stdout)
        for saying, words in [
            ("usage:", []),
            ("usage:", [proof, "--rows"]),
            ("No such file", [self.folder / "missing"]),
            ("Is a directory", [self.folder]),
            ("Is a directory", [proof, self.folder]),
            ("rows:2: expected a row of 0 and 1", [proof, self.file("rows", "100\na,b,c")]),
        ]:
            self.assertIn(saying, self.call(CHECKER, *words, code=2).stderr)
        with open("/dev/full", "w") as full:
            self.assertIn("cannot write", self.call(CHECKER, proof, stdout=full, code=2).stderr)

    def test_out_of_memory(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (30 << 20, 30 << 20))

        if self.call(CHECKER, "--help", preexec_fn=limit, code=None).returncode:
            self.skipTest("a sanitizer needs more address space")
        rows = "".join(f"{row:065536b}\n" for row in range(80))
        proof = f"dimsat-proof 1 points 65536 targets 80 {rows} others 0 claim nctd >= 2 w 0 end"
        done = self.call(CHECKER, "-", stdin=proof, preexec_fn=limit, code=3)
        self.assertIn("out of memory", done.stderr)
