"""Installs from a tarball and from a clone, and uses the result with the sources gone."""

import os
import shutil
import unittest

from support import ROOT, CliTest

PLAIN = {name: value for name, value in os.environ.items()
         if name not in ["BUILD", "CFLAGS", "MAKEFLAGS", "MAKELEVEL"]}


class Install(CliTest):
    def make(self, source, *words, **how):
        return self.call("make", "-s", "-j2", "CFLAGS=-O0", *words, cwd=source, env=PLAIN, **how)

    def use(self, prefix):
        warmuth = prefix / "share/dimsat/instances/warmuth.yaml"
        self.call(prefix / "bin/dimsat", "compute", warmuth, "--proof", "proof", cwd=self.folder)
        verdict = self.call(prefix / "bin/dimsat-check", "proof", cwd=self.folder).stdout
        self.assertIn("VERIFIED sph = 4", verdict)
        self.assertIn(".TH DIMSAT 1", (prefix / "share/man/man1/dimsat.1").read_text())

        environment = {**PLAIN, "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
        flags = self.call("pkg-config", "--cflags", "--libs", "dimsat", env=environment).stdout
        self.call("cc", "-Wall", "-Wextra", "-Werror", ROOT / "examples/sphere.c", *flags.split(),
                  "-o", "sphere", cwd=self.folder)
        self.assertEqual(self.call(self.folder / "sphere", warmuth).stdout, "sph = 4\n")

        listing = self.call("nm", "-gP", "--defined-only", prefix / "lib/libdimsat.a").stdout
        exported = [line.split()[0] for line in listing.splitlines() if not line.endswith(":")]
        self.assertIn("dimsat_measure", exported)
        self.assertEqual([name for name in exported if not name.startswith("dimsat_")], [])

    def test_from_a_tarball(self):
        self.make(ROOT, "dist", f"BUILD={self.folder}")
        (tarball,) = self.folder.glob("dimsat-*.tar.gz")
        self.call("tar", "-xzf", tarball, cwd=self.folder)
        source = self.folder / tarball.name.removesuffix(".tar.gz")
        prefix, stage = self.folder / "prefix", self.folder / "stage"
        self.make(source, "install", f"PREFIX={prefix}")

        self.make(source, "install", "PREFIX=/usr", f"DESTDIR={stage}")
        self.assertIn("prefix=/usr\n", (stage / "usr/lib/pkgconfig/dimsat.pc").read_text())
        self.make(source, "uninstall", "PREFIX=/usr", f"DESTDIR={stage}")
        self.assertEqual([path for path in stage.rglob("*") if path.is_file()], [])

        shutil.rmtree(source)
        self.use(prefix)

    @unittest.skipUnless((ROOT / ".git").exists(), "this is no git checkout")
    def test_from_a_clone(self):
        source, prefix = self.folder / "clone", self.folder / "prefix"
        self.call("git", "clone", "-q", ROOT, source)
        self.make(source, "install", f"PREFIX={prefix}")
        self.assertEqual(self.call("git", "status", "--porcelain", cwd=source).stdout, "")
        shutil.rmtree(source)
        self.use(prefix)

    def test_a_missing_package_is_named(self):
        environment = {**PLAIN, "PKG_CONFIG_LIBDIR": str(self.folder), "PKG_CONFIG_PATH": ""}
        done = self.call("make", f"BUILD={self.folder}", env=environment, code=2)
        self.assertIn("libjansson-dev", done.stderr)
