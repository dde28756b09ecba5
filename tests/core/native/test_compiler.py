import importlib.util
import subprocess
import sys
from typing import Annotated, NamedTuple

import numpy as np
import pytest

from lanescope.core.native import machine_code
from lanescope.core.native.compiler import F64, Array, kernel, on_compile, writes

PAIR = np.dtype([("count", "i2"), ("value", "f8")])


class Scaling(NamedTuple):
    values: F64
    factor: float
    is_negated: bool


@kernel
def fill(scaling: Scaling, out: Annotated[Array, writes(PAIR, 2)], row: int) -> tuple[float, bool]:
    total = 0.0
    for column in range(out.shape[1]):
        value = scaling.values[column] * scaling.factor
        out[row, column].value = -value if scaling.is_negated else value
        total += value
    return total, total > 0


def test_arguments_and_results_pass_whole():
    out = np.zeros((2, 3), PAIR)
    assert fill(Scaling(np.array([1.0, 2, 4]), 0.5, np.True_), out, np.int32(1)) == (3.5, True)
    assert out["value"].tolist() == [[0, 0, 0], [-0.5, -1, -2]]


@pytest.mark.parametrize(
    "out",
    [
        np.zeros((2, 3), np.int64),
        np.zeros(6, PAIR),
        np.zeros((2, 6), PAIR)[:, ::2],
        np.frombuffer(bytes(60), PAIR).reshape(2, 3),
    ],
    ids=["type", "dimensions", "gaps", "read-only"],
)
def test_an_array_of_another_kind_never_reaches_machine_code(out):
    with pytest.raises(TypeError, match="fill takes"):
        fill(Scaling(np.zeros(3), 1.0, False), out, 0)


def test_a_compiled_kernel_runs_without_numba():
    use = "import sys, lanescope.core.native.interning as i; i.Pool().add(b'')"
    for _ in range(2):  # the first may have to compile
        out = subprocess.check_output([sys.executable, "-P", "-c", f"{use}; print(*sys.modules)"])
    assert b"llvmlite" in out.split() and b"numba" not in out.split()


def test_a_kernel_is_compiled_again_if_its_source_changed_or_its_file_is_damaged(
    tmp_path, monkeypatch
):
    source, stored = tmp_path / "loop.py", tmp_path / "stored"
    monkeypatch.setattr(machine_code, "_files", lambda _: [source / "unwritable", stored])

    def result_and_compilations(factor):
        source.write_text(f"def times(number: int) -> int:\n    return {factor} * number\n")
        machine_code._source_stamp.cache_clear()
        spec, calls = importlib.util.spec_from_file_location("loop", source), []
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        with on_compile(lambda: calls.append(1)):
            return kernel(module.times)(21), len(calls)

    assert [result_and_compilations(factor) for factor in (2, 2, 10)] == [
        (42, 1),
        (42, 0),
        (210, 1),
    ]
    stored.write_bytes(stored.read_bytes()[:-1])
    assert result_and_compilations(10) == (210, 1)
