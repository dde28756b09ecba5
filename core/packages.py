"""Collects what the modules of a package register."""

import pkgutil
from importlib import import_module
from types import ModuleType
from typing import Any


def listed_in(package: ModuleType) -> list[Any]:
    """The `ANALYSES` of all its modules."""
    names = (f"{package.__name__}.{each.name}" for each in pkgutil.iter_modules(package.__path__))
    return [each for name in names for each in import_module(name).ANALYSES]
