"""Kernels that the build compiled, for any processor of its family."""

import os
import platform

# numpy asks as much of an x86 processor.
_PROCESSOR = "x86-64-v2" if platform.machine().lower() in ("x86_64", "amd64") else "generic"


def use() -> None:
    """Call it before any kernel is loaded. Settings that the user made for other programs go."""
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ.update(NUMBA_CPU_NAME=_PROCESSOR, NUMBA_CPU_FEATURES="")


def compile_for_any_machine() -> None:
    use()
    from lanescope.core.native.compiler import compile_all

    compile_all()
