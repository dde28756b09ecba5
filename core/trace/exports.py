"""The names that Ascend's tools give their files, and which of those files belong together."""

import re
from collections.abc import Iterable

from lanescope.core.text import natural_key

CLUSTER_OUTPUT = "cluster_analysis_output"
OUTPUT_FOLDERS = ("ASCEND_PROFILER_OUTPUT", "mindstudio_profiler_output")
FRAMEWORK_DATABASE = re.compile(r"ascend_(?:pytorch|mindspore)_profiler(?:_(\d+))?\.db", re.I)
MSPROF_DATABASE = re.compile(r"msprof(_.*)?\.db", re.I)
FTRACE = (re.compile(r"ftrace_data_?\d*\.db", re.I), re.compile(r"ftrace_data\.json(\.gz)?", re.I))
SPLIT_SERVING = re.compile(r"ms_service_.*\.db", re.I)
SERVING_MAIN = "ms_service_parsed.db"

# The forms in which one capture may be saved, best first.
ASCEND_TIMELINE = (
    FRAMEWORK_DATABASE,
    MSPROF_DATABASE,
    re.compile(r"trace_view\.json(\.gz)?", re.I),
    re.compile(r"msprof(?!_tx_)(_.*)?\.json(\.gz)?", re.I),
    # User markers alone; the full export repeats them.
    re.compile(r"msprof_tx_.*\.json(\.gz)?", re.I),
)
SERVING = (
    re.compile(r"profiler\.db", re.I),
    SPLIT_SERVING,
    re.compile(r"chrome_tracing\.json(\.gz)?", re.I),
)

_PART = re.compile(r"_slice_(\d+)", re.I)
_TIMESTAMP = re.compile(r"_(\d{8,})")


def best_form(names: Iterable[str], forms: Iterable[re.Pattern[str]]) -> list[str]:
    """The names in the first form that any has."""
    names = list(names)
    return next(filter(None, (list(filter(form.fullmatch, names)) for form in forms)), [])


def exports(names: Iterable[str]) -> list[list[str]]:
    """Files of one form as exports, oldest first, each with its parts in order."""
    names = sorted(names, key=lambda name: (_timestamp(name), natural_key(name)))
    if names and SPLIT_SERVING.fullmatch(names[0]):
        return [sorted(names, key=lambda name: (name.lower() != SERVING_MAIN, natural_key(name)))]
    found: list[dict[int | None, str]] = []
    for name in names:
        if name.endswith(".gz") and name.removesuffix(".gz") in names:
            continue
        part = int(match[1]) if (match := _PART.search(name)) else None
        # Each part is stamped when it is written, so only a repeated number ends an export.
        if not found or part is None or found[-1].keys() & {part, None}:
            found.append({})
        found[-1][part] = name
    return [[parts[part] for part in sorted(parts, key=lambda part: part or 0)] for parts in found]


def latest_export(names: Iterable[str]) -> list[list[str]]:
    """`exports`, without those that a later run of the exporter has replaced."""
    found = exports(names)
    stamped = [export for export in found if _timestamp(export[0])]
    return stamped[-1:] or found


def _timestamp(name: str) -> str:
    return found[1] if (found := _TIMESTAMP.search(name)) else ""
