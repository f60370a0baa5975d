"""What the command-line tests start from. They run the programs in $BUILD (default: build) from the
project's root:

    python3 -m unittest discover -s tests/cli -p test_compute.py
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
DIMSAT = BUILD / "dimsat"
CHECKER = BUILD / "dimsat-check"
PATIENCE = 120  # seconds; only a hang should ever reach it
# Other people's programs, which not every source of packages has.
PEERS = ["cadical", "minisat", "depqbf", "parallel"]

Done = subprocess.CompletedProcess[str]


class CliTest(unittest.TestCase):
    """Each test has an empty folder of its own, `self.folder`. Arguments may be strings, numbers or
    paths, and a call fails the test unless it exits with `code` (None accepts any)."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="dimsat-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def need(self, program: str) -> None:
        """Skips the test, or the subtest that it is in, if the program is not installed."""
        if not shutil.which(program):
            self.skipTest(f"needs {program}")

    def need_linux(self) -> None:
        """For /dev/full and a limit on address space, which macOS lacks."""
        if sys.platform != "linux":
            self.skipTest("needs Linux")

    def call(self, *words: object, code: int | None = 0, stdin: str = "", **how: Any) -> Done:
        """Runs any program. `how` goes to subprocess.run."""
        how = {"cwd": ROOT, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how}
        command = [str(word) for word in words]
        if command[0] in PEERS:
            self.need(command[0])
        done = subprocess.run(command, input=stdin, encoding="utf-8", timeout=PATIENCE, **how)
        if code is not None:
            self.assertEqual(done.returncode, code, f"{command}\n{done.stdout}\n{done.stderr}")
        return done

    def dimsat(self, *words: object, **how: Any) -> Done:
        return self.call(DIMSAT, *words, **how)

    def json(self, *words: object, **how: Any) -> Any:
        """Runs dimsat with --format json, and parses the result."""
        return json.loads(self.dimsat(*words, "--format", "json", **how).stdout)

    def measures(self) -> list[str]:
        return [line.split()[0] for line in self.dimsat("help", "measures").stdout.splitlines()]

    def refused(self, *words: object, saying: str, **how: Any) -> Done:
        """Expects exit code 2, no result, and `saying` in the message."""
        done = self.dimsat(*words, code=2, **how)
        self.assertEqual(done.stdout, "")
        self.assertIn(saying, done.stderr)
        return done
