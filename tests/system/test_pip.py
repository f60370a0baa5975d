"""Makes an sdist, makes a wheel of that, and uses it in a fresh environment with the sources gone.
It needs the packages build, setuptools and wheel, and no index."""

import os
import shutil
import sys

from support import ROOT, CliTest

PLAIN = {name: value for name, value in os.environ.items()
         if name not in ["BUILD", "MAKEFLAGS", "MAKELEVEL", "PYTHONPATH"]}


class Pip(CliTest):
    def build(self, *words, code=0, **settings):
        source = self.folder / "source"
        made = shutil.ignore_patterns(".git", "build", "dependencies")
        shutil.copytree(ROOT, source, ignore=made)
        done = self.call(sys.executable, "-m", "build", "--no-isolation", "--outdir",
                         self.folder / "dist", *words, source, code=code,
                         env={**PLAIN, "CFLAGS": "-O0", **settings})
        shutil.rmtree(source)
        return done

    def test_the_package_and_both_programs(self):
        self.build()
        programs = self.folder / "venv/bin"
        self.call(sys.executable, "-m", "venv", programs.parent)
        how = {"cwd": self.folder, "env": PLAIN}
        self.call(programs / "pip", "install", "--no-index", *self.folder.glob("dist/*.whl"), **how)
        self.call(programs / "python", "-m", "doctest", ROOT / "docs/python.md", **how)
        self.call(programs / "dimsat", "compute", ROOT / "instances/warmuth.yaml", "--proof", "w",
                  **how)
        self.assertIn("VERIFIED sph = 4", self.call(programs / "dimsat-check", "w", **how).stdout)

    def test_a_missing_library_is_named(self):
        done = self.build("--wheel", code=1, DEPENDENCIES=str(self.folder))
        self.assertIn("libcadical-dev", done.stdout + done.stderr)
