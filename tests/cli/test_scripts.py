"""The scripts that check the project or make its test data."""

from support import ROOT, CliTest


class SmallTable(CliTest):
    def test_the_generator_reproduces_part_of_the_table(self):
        heading, *lines = (ROOT / "tests/data/small.tsv").read_text().splitlines()
        part = lines[::10]
        pairs = "".join("\t".join(line.split("\t")[:2]) + "\n" for line in part)
        table = self.call(ROOT / "scripts/small-table", stdin=pairs).stdout
        self.assertEqual(table.splitlines(), [heading, *part])


class Includes(CliTest):
    def check(self, name, *headers, code):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"#include {header}\n" for header in headers))
        done = self.call(ROOT / "scripts/check-includes", self.folder, code=code)
        if code:
            path.unlink()
            self.assertIn(path.name, done.stderr)

    def test_a_folder_includes_only_what_is_below_it(self):
        self.check("src/class/a.h", '"base/a.h"', '"class/b.h"', '"dimsat.h"', "<math.h>", code=0)
        self.check("encodings/words/a.c", '"sat/a.h"', '"encodings/a.h"', code=0)
        self.check("src/base/a.c", '"class/a.h"', code=1)
        self.check("src/base/a.c", "<class/a.h>", code=1)
        self.check("src/base/a.c", '"base/../class/a.h"', code=1)
        self.check("src/sat/a.c", '"search/a.h"', code=1)
        self.check("src/elsewhere/a.c", code=1)

    def test_the_programs_stand_apart(self):
        self.check("src/cli/a.c", '"dimsat.h"', '"cli/a.h"', code=0)
        self.check("src/check/a.h", code=0)
        self.check("src/check/b.c", '"a.h"', code=0)
        self.check("src/cli/b.c", '"base/a.h"', code=1)
        self.check("src/check/a.c", '"dimsat.h"', code=1)
        self.check("src/commands/a.c", '"check/a.h"', code=1)

    def test_engines_do_not_see_json(self):
        self.check("src/input/a.h", "<jansson.h>", code=0)
        self.check("src/commands/a.c", '"input/a.h"', code=0)
        self.check("src/hunt/a.c", "<jansson.h>", code=1)
        self.check("src/hunt/a.c", '"input/a.h"', code=1)
