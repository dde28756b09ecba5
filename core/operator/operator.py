"""An operator's sections, each read when it is first asked for, on any thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from lanescope.core.errors import RefusedError
from lanescope.core.operator import csv_files, csv_memory, csv_sections, losses, sections
from lanescope.core.operator.container import Container, Kind
from lanescope.core.operator.counters import Counters
from lanescope.core.operator.discovery import OperatorSource
from lanescope.core.operator.model import (
    BlockMemory,
    BlockTables,
    Compute,
    Info,
    Occupancy,
    StoredRoofline,
    Work,
)
from lanescope.core.operator.shapes import Fields, Rows, ShapeError, fields
from lanescope.core.operator.values import family
from lanescope.core.text import Translate, english

T = TypeVar("T")

_READERS: dict[Kind, Callable[[Fields, Rows], object]] = {
    Kind.INFO: sections.info,
    Kind.PIPES: sections.pipes,
    Kind.FIGURES: sections.figures,
    Kind.PATHS: sections.memory,
    Kind.TABLES: sections.memory_tables,
    Kind.OCCUPANCY: sections.occupancy,
    Kind.ROOFLINE: sections.roofline,
}
# The records that hold each section, and how the CSV files give it.
_SECTIONS: dict[str, tuple[tuple[Kind, ...], Callable[[Counters], object]]] = {
    "info": ((Kind.INFO,), csv_sections.info),
    "compute": ((Kind.PIPES, Kind.FIGURES), csv_sections.compute),
    "memory": ((Kind.PATHS,), csv_memory.memory),
    "memory_tables": ((Kind.TABLES,), csv_memory.memory_tables),
    "occupancy": ((Kind.OCCUPANCY,), csv_sections.occupancy),
    "roofline": ((Kind.ROOFLINE,), lambda _: None),
    "work": ((), csv_sections.work),
}
_QUICK_BYTES, _QUICK_ROWS = 1 << 16, 12


class _Parsed(NamedTuple):
    section: Any = None
    skipped_rows: int = 0
    fault: RefusedError | ShapeError | None = None


def _kept(compute: Callable[..., T]) -> Callable[..., T]:
    """Computes once for each operator and argument. A slow section holds up no other."""

    @wraps(compute)
    def recall(self: "Operator", *args: object) -> T:
        lock, result = self._results.setdefault((compute, args), (threading.Lock(), []))
        with lock:
            if not result:
                result.append(compute(self, *args))
        found: T = result[0]
        return found

    return recall


class Operator:
    """The container wins, and the CSV files give what it lacks. An absent section is None."""

    def __init__(self, source: OperatorSource) -> None:
        self.source = source
        self._results: dict[object, tuple[threading.Lock, list[Any]]] = {}

    @property
    def container(self) -> Container | None:
        indexed = self._indexed()
        return indexed if isinstance(indexed, Container) else None

    @property
    @_kept
    def info(self) -> Info | None:
        stored: Info | None = self._parsed(Kind.INFO).section
        listed = csv_sections.info(self._counters(None))
        if stored is None or listed is None:
            return stored or listed
        pairs = zip(stored, listed, strict=True)
        return Info._make(other if own in (None, ()) else own for own, other in pairs)

    @property
    @_kept
    def compute(self) -> Compute | None:
        stored = [self._parsed(kind).section for kind in (Kind.PIPES, Kind.FIGURES)]
        listed = None if all(stored) else csv_sections.compute(self._counters(None))
        if not any(stored):
            return listed
        chart, table = (each or listed or Compute((), (), ()) for each in stored)
        return Compute(
            chart.pipes, table.figures, tuple(dict.fromkeys(chart.advice + table.advice))
        )

    @property
    @_kept
    def memory(self) -> tuple[BlockMemory, ...] | None:
        stored: tuple[BlockMemory, ...] | None = self._parsed(Kind.PATHS).section
        return stored or csv_memory.memory(
            self._counters(None), family(self.info and self.info.soc)
        )

    @property
    @_kept
    def memory_tables(self) -> tuple[BlockTables, ...] | None:
        stored: tuple[BlockTables, ...] | None = self._parsed(Kind.TABLES).section
        return stored or csv_memory.memory_tables(self._counters(None))

    @property
    @_kept
    def occupancy(self) -> Occupancy | None:
        stored: Occupancy | None = self._parsed(Kind.OCCUPANCY).section
        return stored or csv_sections.occupancy(self._counters(None))

    @property
    def roofline(self) -> StoredRoofline | None:
        stored: StoredRoofline | None = self._parsed(Kind.ROOFLINE).section
        return stored

    @property
    @_kept
    def work(self) -> Work | None:
        return csv_sections.work(self._counters(None))

    @_kept
    def has(self, section: str) -> bool:
        """Quick: what is large counts as whole, and may yet turn out to be damaged."""
        kinds, from_counters = _SECTIONS[section]
        for kind in kinds:
            records = self.container.of_kind(kind) if self.container else []
            if records and (records[0].size > _QUICK_BYTES or self._parsed(kind).section):
                return True
        size = 0
        with suppress(OSError):
            size = sum(path.stat().st_size for path in self.source.csv_files)
        return bool(from_counters(self._counters(_QUICK_ROWS if size > _QUICK_BYTES else None)))

    def notices(self, translate: Translate = english) -> list[str]:
        """What is not whole. It reads every section above, so keep it off the UI thread."""
        found = list(dict.fromkeys(self._notices(translate)))
        has_others = self.container and any(map(self.container.of_kind, {*Kind} - {*_READERS}))
        if not found and not has_others and not any(map(self.has, _SECTIONS)):
            return [translate("operator_loss.nothing")]
        return found

    def _notices(self, translate: Translate) -> Iterator[str]:
        if isinstance(indexed := self._indexed(), RefusedError):
            yield losses.of_refusal(indexed, translate)
        for kind in _READERS:
            _, skipped_rows, fault = self._parsed(kind)
            yield from losses.of_section(kind, skipped_rows, fault, translate)
        if self.container:
            yield from losses.of_container(self.container, translate)
        if name := self._other_kernel():
            yield translate("operator_loss.other_kernel", name=name)
        for loss in self._counters(None).losses:
            yield from losses.of_table(loss, translate)

    @_kept
    def _indexed(self) -> Container | RefusedError | None:
        try:
            return Container(self.source.path) if self.source.has_container else None
        except RefusedError as refusal:
            return refusal

    @_kept
    def _parsed(self, kind: Kind) -> _Parsed:
        if not self.container or not (records := self.container.of_kind(kind)):
            return _Parsed()
        rows = Rows()
        try:
            section = _READERS[kind](fields(self.container.json(records[0])), rows)
        except (RefusedError, ShapeError) as fault:
            return _Parsed(fault=fault)
        return _Parsed(section, rows.skipped)

    @_kept
    def _counters(self, most_rows: int | None) -> Counters:
        return Counters(() if self._other_kernel() else self.source.csv_files, most_rows)

    @_kept
    def _other_kernel(self) -> str | None:
        """The name in the CSV files, if it is not the container's. Either may lack a suffix."""
        listed = csv_files.kernel_name(self.source.csv_files)
        stored: Info | None = self._parsed(Kind.INFO).section if listed else None
        if not listed or not stored or not stored.name:
            return None
        return None if listed.startswith(stored.name) or stored.name.startswith(listed) else listed
