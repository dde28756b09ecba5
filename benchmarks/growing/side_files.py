"""Repeats the CSV and JSON files beside an Ascend timeline."""

import csv
import io
from collections.abc import Callable, Iterable
from decimal import Decimal
from pathlib import Path

from benchmarks.growing.template import STEP_MARK, TIME_MARK, Period, Template

_Row = dict[str, str]
Grower = Callable[[Path, Path, Period, int], None]
_ALLOCATED, _RELEASED = "Allocation Time(us)", "Release Time(us)"
_TIMES = ("Start Time(us)", "Task Start Time(us)", "Timestamp(us)", "Active Release Time(us)")
_MARKS = dict.fromkeys((*_TIMES, _ALLOCATED, _RELEASED), TIME_MARK)
_MARKS |= dict.fromkeys(("Step", "Step Id"), STEP_MARK)
_SUMS = ("Count", "Time(us)", "Total Time(us)")


def _read(path: Path) -> tuple[list[str], list[_Row]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file)
        return list(reader.fieldnames or ()), list(reader)


def _text(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _closed(row: _Row, period: Period, is_first: bool, is_last: bool) -> _Row:
    """An allocation that outlives its repeat would pile up, which the memory curves deny."""
    if _RELEASED not in row or (row[_ALLOCATED] and row[_RELEASED]):
        return row
    start = row[_ALLOCATED] or ("" if is_first else f"{period.first_us}\t")
    end = row[_RELEASED] or ("" if is_last else f"{period.last_us}\t")
    duration = str(Decimal(end) - Decimal(start)) if start and end else ""
    return row | {_ALLOCATED: start, _RELEASED: end, "Duration(us)": duration}


def _marked(row: _Row) -> list[str]:
    return [_MARKS.get(key, "") + cell if cell[:1].isdigit() else cell for key, cell in row.items()]


def _repeat_rows(source: Path, output: Path, period: Period, repeats: int) -> None:
    header, rows = _read(source)
    places = [(number == 0, number == repeats - 1) for number in range(repeats)]
    templates = {
        place: Template(_text(_marked(_closed(row, period, *place)) for row in rows), period)
        for place in set(places)
    }
    with output.open("wb") as file:
        file.write(_text([header]).encode())
        file.writelines(templates[place].repeat(number) for number, place in enumerate(places))


def _multiply_sums(source: Path, output: Path, _: Period, repeats: int) -> None:
    header, rows = _read(source)
    multiplied = (
        [str(Decimal(cell) * repeats) if key in _SUMS else cell for key, cell in row.items()]
        for row in rows
    )
    output.write_bytes(_text([header, *multiplied]).encode())


def _repeat_steps(source: Path, output: Path, period: Period, repeats: int) -> None:
    """For a JSON object with a key for each step."""
    template = Template(source.read_text(encoding="utf-8").strip()[1:-1], period)
    steps = filter(None, map(template.repeat, range(repeats)))
    output.write_bytes(b"{" + b", ".join(steps) + b"}")


_ROW_FILES = ("kernel_details", "op_summary", "step_trace_time")
_MEMORY_FILES = ("memory_record", "operator_memory", "npu_module_mem")
GROWERS: dict[str, Grower] = {
    **{f"{name}*.csv": _repeat_rows for name in (*_ROW_FILES, *_MEMORY_FILES)},
    "*_statistic*.csv": _multiply_sums,
    "communication*.json": _repeat_steps,
}
