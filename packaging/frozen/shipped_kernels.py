"""Kernels that the build compiled, for any processor of its family. Only the build writes them."""

import os
import platform
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Self

# numpy asks as much of an x86 processor.
_PROCESSOR = "x86-64-v2" if platform.machine().lower() in ("x86_64", "amd64") else "generic"


class Locator:
    """Tells numba where a function's compiled code is."""

    folder = Path(__file__).with_name("kernels")

    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function

    @classmethod
    def from_function(cls, function: Callable[..., object], _: str) -> Self:
        from numba.core.codegen import CPUCodegen

        # numba's own key names the very version of macOS that compiled the code.
        CPUCodegen.magic_tuple = lambda _: (_PROCESSOR,)
        return cls(function)

    def get_cache_path(self) -> str:
        return str(self.folder / self._function.__module__.removeprefix("lanescope."))

    def ensure_cache_path(self) -> None:
        """numba calls it only to save what it had to compile."""
        if getattr(sys, "frozen", False):
            raise RuntimeError(f"The installed {self._function.__name__} is missing: reinstall")
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return "shipped"

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)


def use() -> None:
    """Call it before numba is imported. Settings that the user made for other programs go."""
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ.update(
        NUMBA_CPU_NAME=_PROCESSOR,
        NUMBA_CPU_FEATURES="",
        NUMBA_CACHE_LOCATOR_CLASSES=f"{__name__}.Locator",
    )


def compile_into(folder: str) -> None:
    Locator.folder = Path(folder)
    use()
    from lanescope.core.native.compiler import compile_all

    compile_all()
