"""Has make build the library and the two programs, and puts them into the package."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

BUILD = "build/wheel"
PROGRAMS = [f"{BUILD}/dimsat", f"{BUILD}/dimsat-check"]


class BuildWithLibrary(build_py):
    def run(self) -> None:
        for command in [["scripts/packages", "require", "build"],
                        ["make", "-s", f"-j{os.cpu_count()}", f"BUILD={BUILD}", "all", "python"]]:
            if subprocess.run(command).returncode:
                raise SystemExit("dimsat's C library could not be built; the cause is above")
        super().run()
        shutil.copy(f"{BUILD}/python/dimsat/libdimsat.so", Path(self.build_lib, "dimsat"))


class PlatformDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(version=re.findall(r'DIMSAT_VERSION "(.*)"', Path("include/dimsat.h").read_text())[0],
      cmdclass={"build_py": BuildWithLibrary}, distclass=PlatformDistribution,
      data_files=[("bin", PROGRAMS)])
