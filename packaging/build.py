#!/usr/bin/env python3
"""Builds this system's installer into dist/: a .deb, a setup.exe or a .dmg."""

import argparse
import shutil
import sys
import venv
from ctypes.util import find_library

from places import ENVIRONMENT, PACKAGING, ROOT, WORK, run


def _missing_on_debian() -> list[str]:
    """Only the last step needs them, minutes later."""
    programs = {"dpkg-shlibdeps": "dpkg-dev", "strip": "binutils"}
    libraries = {"wayland-client": "0", "wayland-cursor": "0", "wayland-egl": "1"}
    return [
        *(package for name, package in programs.items() if not shutil.which(name)),
        *(f"lib{name}{abi}" for name, abi in libraries.items() if not find_library(name)),
    ]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if sys.platform == "linux" and (missing := _missing_on_debian()):
        sys.exit(f"The build needs more packages: sudo apt install {' '.join(missing)}")
    # setuptools would pack a module that has been deleted since it last built.
    for stale in (WORK, ROOT / "build" / "lib"):
        if stale.exists():
            shutil.rmtree(stale)
    venv.create(ENVIRONMENT, with_pip=True)
    python = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    pins = "-r", PACKAGING / "requirements.txt", "-c", PACKAGING / "constraints.txt"
    run(python, "-I", "-m", "pip", "install", "--quiet", "--no-compile", ROOT, *pins)
    run(python, "-E", PACKAGING / "steps.py")


if __name__ == "__main__":
    main()
