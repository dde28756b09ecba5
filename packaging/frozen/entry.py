"""Where the frozen program starts, as the command and as each of its children."""

import os
import runpy
import sys
from pathlib import Path

import shipped_kernels

# What core.children passes to Python.
_AS_PYTHON = ["-P", "-m"]


def main() -> int:
    shipped_kernels.use()
    # A Windows program with no console has no streams.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    if sys.platform == "win32":
        # The program for the window would show the busy pointer each time that a child starts.
        sys.executable = str(Path(sys.executable).with_name("lanescope.exe"))
    if sys.argv[1:3] == _AS_PYTHON:
        del sys.argv[:3]
        runpy.run_module(sys.argv[0], run_name="__main__")
        return 0
    from lanescope.app import cli

    return cli.main()


sys.exit(main())
