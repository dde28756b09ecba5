"""Fails if the frozen program lacks a module, a compiled kernel or a fast library.

lanescope -P -m self_test
"""

from importlib import import_module

import google_crc32c
from google.protobuf.internal import api_implementation

from lanescope.core.native.compiler import compile_all, on_compile
from lanescope.resources import FOLDER

_NEED_NUMBA = ("translating", "intrinsics")


def _refuse_to_compile() -> None:
    raise SystemExit("A kernel was not shipped")


def main() -> None:
    package = FOLDER.parent
    modules = [path.relative_to(package.parent).with_suffix("") for path in package.rglob("*.py")]
    modules = [module for module in modules if module.name not in _NEED_NUMBA]
    with on_compile(_refuse_to_compile):
        for module in modules:
            import_module(".".join(module.parts).removesuffix(".__init__"))
        compile_all()
    # Both would quietly fall back on plain Python.
    if (google_crc32c.implementation, api_implementation.Type()) != ("c", "upb"):
        raise SystemExit("protobuf or google_crc32c lacks its compiled part")
    print(f"{len(modules)} modules and their kernels load")


if __name__ == "__main__":
    main()
