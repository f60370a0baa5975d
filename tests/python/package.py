"""The package as `make python` has laid it out."""

import importlib
import sys

from support import BUILD

sys.path.insert(0, str(BUILD / "python"))
dimsat = importlib.import_module("dimsat")
