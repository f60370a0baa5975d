"""The package repeats parts of dimsat.h, and the compiler says whether it does so rightly."""

import ctypes
import re

from package import dimsat
from support import ROOT, CliTest

c = dimsat._library


class Layout(CliTest):
    def test_structures_and_constants(self):
        facts = [f"DIMSAT_{name} == {value}" for name, value in vars(c).items()
                 if name.isupper() and isinstance(value, int)]
        for name, structure in vars(c).items():
            if name.startswith("Dimsat"):
                facts.append(f"sizeof({name}) == {ctypes.sizeof(structure)}")
                for field, _ in structure._fields_:
                    place = getattr(structure, field)
                    facts.append(f"offsetof({name}, {field}) == {place.offset}")
                    facts.append(f"sizeof((({name} *)0)->{field}) == {place.size}")
        self.assertGreater(len(facts), 100)
        source = "".join(f'_Static_assert({fact}, "");\n' for fact in facts)
        self.call("cc", "-fsyntax-only", "-include", ROOT / "include/dimsat.h", "-x", "c", "-",
                  stdin=source)

    def test_numbers_of_arguments(self):
        header = (ROOT / "include/dimsat.h").read_text()
        for name, (_, *arguments) in c.PROTOTYPES.items():
            declared = re.search(rf"\b{name}\(([^)]*)\);", header)[1]
            self.assertEqual(len(arguments), declared.count(",") + 1, name)
