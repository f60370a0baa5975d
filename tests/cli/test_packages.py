"""Which source scripts/packages turns to, on made-up systems whose installers only keep a log."""

import shutil

from support import ROOT, CliTest

TOOLS = ["awk", "cat", "dirname", "env", "grep", "mkdir", "touch"]
HEADERS = "ccadical.h nauty/nauty.h yaml.h jansson.h gmp.h mpfr.h cmocka.h"
FILL_PREFIX = f'mkdir -p "$prefix/include/nauty"; cd "$prefix/include"; touch {HEADERS}'

# The system has a compiler and Python. Once apt has run, it also has the libraries.
PROGRAMS = {
    "make": "",
    "python3": "",
    "cc": 'case $* in -print*) echo /lib ;; -E*) grep -qv ccadical || [ -e "$HOME/apt" ] ;; esac',
    "pkg-config": '[ -e "$HOME/apt" ]',
    "uname": "echo Linux",
    "id": 'if [ "$1" = -u ]; then echo 1000; else echo users; fi',
}
APT = 'echo "apt-get $*" >> "$HOME/log"; [ "$1" = update ] || touch "$HOME/apt"'
SUDO = 'echo sudo >> "$HOME/log"; "$@"'
CONDA = f"""echo "${{0##*/}} $*" >> "$HOME/log"
prefix=$5; mkdir -p "$prefix/conda-meta"; {FILL_PREFIX}"""
BREW = f"""prefix=$HOME/brew
if [ "$1" = --prefix ]; then echo "$prefix"; exit; fi
echo "brew $*" >> "$HOME/log"; {FILL_PREFIX}"""


class Packages(CliTest):
    def setUp(self):
        super().setUp()
        self.folder = self.folder.resolve()
        (self.folder / "bin").mkdir()
        (self.folder / "scripts").mkdir()
        shutil.copy(ROOT / "scripts/packages", self.folder / "scripts")
        for tool in TOOLS:
            (self.folder / "bin" / tool).symlink_to(shutil.which(tool))
        self.give(PROGRAMS)
        self.log = self.file("log", "")

    def give(self, programs):
        for name, script in programs.items():
            self.file(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def packages(self, *words, code=0, **variables):
        environment = {"PATH": str(self.folder / "bin"), "HOME": str(self.folder), **variables}
        return self.call(self.folder / "scripts/packages", *words, code=code, env=environment)

    def test_root_uses_apt_and_only_once(self):
        self.give({"apt-get": APT, "conda": CONDA, "id": "echo 0"})
        self.packages("install", "build")
        self.packages("install", "build")
        _, install = self.log.read_text().splitlines()
        self.assertIn("libcadical-dev libnauty-dev", install)
        self.assertEqual(self.packages("prefix").stdout, "\n")

    def test_a_user_goes_through_sudo(self):
        self.give({"apt-get": APT, "sudo": SUDO})
        self.packages("install", "build", "test")
        self.assertRegex(self.log.read_text(), r"sudo\napt-get install .* libcmocka-dev")

    def test_a_user_of_a_cluster_gets_conda_forge_and_never_tries_sudo(self):
        for name in ["conda", "mamba", "micromamba"]:
            self.give({"apt-get": APT, "sudo": SUDO, name: CONDA})
            self.log.write_text("")
            done = self.packages("install", "build", "test", "peers")
            (create,) = self.log.read_text().splitlines()
            self.assertRegex(create, f"^{name} create .* --channel conda-forge .*c-compiler.*nauty")
            self.assertRegex(done.stdout, "skipped:.* minisat depqbf")
            self.assertEqual(self.packages("prefix").stdout, f"{self.folder / 'dependencies'}\n")
            shutil.rmtree(self.folder / "dependencies")

    def test_conda_forge_steps_in_where_apt_lacks_a_package(self):
        self.give({"apt-get": "exit 100", "conda": CONDA, "id": "echo 0"})
        self.packages("install", "build")
        self.assertRegex(self.log.read_text(), "^conda create .* cadical")

    def test_the_environment_goes_where_it_is_asked_for(self):
        self.give({"apt-get": APT, "conda": CONDA, "id": "echo 0"})
        prefix = self.folder / "elsewhere"
        self.packages("install", "build", DEPENDENCIES=str(prefix))
        (prefix / "include/cmocka.h").unlink()
        self.packages("install", "build", "test", DEPENDENCIES=str(prefix))
        create, install = self.log.read_text().splitlines()
        self.assertIn(f"--prefix {prefix} ", create)
        self.assertRegex(install, "^conda install .* conda-forge cmocka$")

    def test_a_prefix_that_is_not_an_environment_is_left_alone(self):
        self.give({"conda": CONDA})
        done = self.packages("install", "build", code=1, DEPENDENCIES=str(self.folder))
        self.assertIn(f"under {self.folder}", done.stderr)
        self.assertEqual(self.log.read_text(), "")

    def test_a_mac_uses_homebrew(self):
        self.give({"uname": "echo Darwin", "brew": BREW, "conda": CONDA})
        self.assertIn(" libyaml ", self.packages("require", "build", code=1).stderr)
        self.packages("install", "build")
        self.assertEqual(self.log.read_text(),
                         "brew install cadical nauty libyaml jansson gmp mpfr\n")
        self.assertEqual(self.packages("prefix").stdout, f"{self.folder / 'brew'}\n")

    def test_a_mac_without_homebrew_keeps_its_own_compiler(self):
        self.give({"uname": "echo Darwin", "conda": CONDA})
        self.packages("install", "build")
        self.assertIn(" cadical ", self.log.read_text())
        self.assertNotIn("compiler", self.log.read_text())

    def test_with_no_way_to_install_the_ways_are_named(self):
        self.give({"apt-get": APT})
        done = self.packages("install", "build", code=1)
        self.assertRegex(done.stderr, "(?s)libjansson-dev.*micromamba")
        self.assertNotIn("not found", done.stderr)
        self.assertEqual(self.log.read_text(), "")
