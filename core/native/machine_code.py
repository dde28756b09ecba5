"""Keeps compiled kernels on disk, and loads them. Loading numba would take a third of a second."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from lanescope.core.folders import cache_folder

ENTRY = "entry"
CHECKED = os.environ.get("NUMBA_BOUNDSCHECK") == "1"
_NATIVE = Path(__file__).parent
_CORE_IMPORT = re.compile(r"^from lanescope\.core\.([\w.]+) import (.*)", re.MULTILINE)
_SEAL_BYTES = hashlib.sha256().digest_size
# An engine owns the memory that its kernel runs in.
_engines: list[object] = []


@cache
def _processor() -> tuple[str, str]:
    """Its name and features. An installer sets numba's variables, to suit any machine."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_machine() -> Any:
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(name, features, opt=3, reloc=relocation, jit=True)


def load(code: bytes) -> int:
    """Returns the address of the entry."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return engine.get_function_address(ENTRY)


def stored(function: Callable[..., object]) -> bytes | None:
    """None if it is missing, damaged or older than its source."""
    for file in _files(function):
        with suppress(OSError):
            content = file.read_bytes()
            if content[:_SEAL_BYTES] == _seal(function, code := content[_SEAL_BYTES:]):
                return code
    return None


def store(function: Callable[..., object], code: bytes) -> None:
    for file in _files(function):
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(_seal(function, code) + code)
            return


def _files(function: Callable[..., object]) -> Iterator[Path]:
    """Beside the source or, where that is read-only, in the user's cache."""
    machine = hashlib.sha256(repr((_processor(), CHECKED)).encode()).hexdigest()[:8]
    name = f"{function.__module__.removeprefix('lanescope.core.')}.{function.__name__}"
    for folder in (_NATIVE / "__pycache__", cache_folder()):
        yield folder / "kernels" / machine / name


def _seal(function: Callable[..., object], code: bytes) -> bytes:
    sources = Path(function.__globals__["__file__"]), _NATIVE / "translating.py"
    return hashlib.sha256(b"".join((*map(_source_stamp, sources), code))).digest()


@cache
def _source_stamp(path: Path) -> bytes:
    """Covers a module and all that it imports from core: numba inlines helpers and constants."""
    source = path.with_suffix(".py").read_text(encoding="utf-8")
    digest = hashlib.sha256(source.encode())
    for module, names in _CORE_IMPORT.findall(source):
        place = _NATIVE.parent.joinpath(*module.split("."))
        members = (place / name for name in re.findall(r"\w+", names))
        for imported in members if place.is_dir() else [place]:
            if imported.with_suffix(".py").is_file():
                digest.update(_source_stamp(imported))
    return digest.digest()
