"""The PipeUtilization columns of kernel_details.csv."""

from functools import cache

from lanescope.core.demo.hardware import CUBE_FLOPS_PER_NS, HBM_BYTES_PER_NS
from lanescope.core.demo.program import Kernel

_CUBE_PIPES = ("aic_mac", "aic_scalar", "aic_mte1", "aic_mte2", "aic_fixpipe")
_VECTOR_PIPES = ("aiv_vec", "aiv_scalar", "aiv_mte2", "aiv_mte3")
PIPE_COLUMNS = tuple(
    column
    for total, pipes in (("aicore", _CUBE_PIPES), ("aiv", _VECTOR_PIPES))
    for column in (
        f"{total}_time(us)",
        *(f"{pipe}_{figure}" for pipe in pipes for figure in ("time(us)", "ratio")),
    )
)
NO_PIPES = ",".join(["N/A"] * len(PIPE_COLUMNS))

# The rest of a task's time goes into starting the cores.
_CORE_SHARE = 0.96
_SCALAR_RATIO, _VECTOR_RATIO = 0.08, 0.35


def pipe_cells(kernel: Kernel, duration_ns: int) -> str:
    template, ratios = _template(kernel)
    core_us = duration_ns * _CORE_SHARE / 1000
    return template % tuple([core_us * ratio for ratio in ratios])


@cache
def _template(kernel: Kernel) -> tuple[str, list[float]]:
    """The cells with a gap for each time, and what share of the cores' time each is."""
    if kernel.core == "AI_CPU":
        return NO_PIPES, []
    mac, read, written = (
        round(0.9 * work_ns / kernel.nominal_ns, 3)
        for work_ns in (
            kernel.flops / CUBE_FLOPS_PER_NS,
            kernel.read_bytes / HBM_BYTES_PER_NS,
            kernel.written_bytes / HBM_BYTES_PER_NS,
        )
    )
    cells, shares = [], []
    for is_used, ratios in (
        (kernel.core != "AI_VECTOR_CORE", (mac, _SCALAR_RATIO, round(mac / 2, 3), read, written)),
        (kernel.core != "AI_CORE", (_VECTOR_RATIO, _SCALAR_RATIO, read, written)),
    ):
        if is_used:
            cells += ["%.3f", *(f"%.3f,{ratio}" for ratio in ratios)]
            shares += [1.0, *ratios]
        else:
            cells += ["0.0"] * (1 + 2 * len(ratios))
    return ",".join(cells), shares
