"""Finds the targets, and runs one numbered case.

A target is a function `fuzz_<name>(rng, folder)` in a module of `targets/`. It damages an input,
reads it and uses the result as the views do. Only a refusal may stop it.
"""

import importlib
import random
from contextlib import suppress
from pathlib import Path

from lanescope.core.errors import RefusedError

_PREFIX = "fuzz_"


def targets():
    files = sorted((Path(__file__).parent / "targets").glob("*.py"))
    modules = (importlib.import_module(f"tests.fuzzing.targets.{file.stem}") for file in files)
    return {
        name.removeprefix(_PREFIX): target
        for module in modules
        for name, target in vars(module).items()
        if name.startswith(_PREFIX)
    }


def is_read(target, case, folder):
    """False if the input was refused."""
    with suppress(RefusedError):
        target(random.Random(case), folder)
        return True
    return False
