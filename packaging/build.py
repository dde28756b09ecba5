#!/usr/bin/env python3
"""Builds this system's installer into dist/: a .deb, a setup.exe or a .dmg."""

import argparse
import shutil
import sys
import venv

from places import ENVIRONMENT, PACKAGING, ROOT, WORK, run


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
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
