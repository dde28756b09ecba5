"""An operator's sections, each read when it is first asked for, on any thread."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from lanescope.core.errors import RefusedError
from lanescope.core.operator import sections
from lanescope.core.operator.container import Container, Kind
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
from lanescope.core.text import Translate, english

T = TypeVar("T")


class Operator:
    """A section is None where it is absent or damaged."""

    def __init__(self, source: OperatorSource) -> None:
        self.source = source
        self._kept: dict[object, tuple[threading.Lock, list[Any]]] = {}

    @property
    def container(self) -> Container | None:
        def index() -> Container | None:
            try:
                return Container(self.source.path) if self.source.has_container else None
            except RefusedError:
                return None

        return self._once("container", index)

    @property
    def info(self) -> Info | None:
        return self._stored(Kind.INFO, sections.info)

    @property
    def compute(self) -> Compute | None:
        pipes = self._stored(Kind.PIPES, sections.pipes)
        figures = self._stored(Kind.FIGURES, sections.figures)
        if pipes and figures:
            return Compute(pipes.pipes, figures.figures, pipes.advice + figures.advice)
        return pipes or figures

    @property
    def memory(self) -> tuple[BlockMemory, ...] | None:
        return self._stored(Kind.PATHS, sections.memory)

    @property
    def memory_tables(self) -> tuple[BlockTables, ...] | None:
        return self._stored(Kind.TABLES, sections.memory_tables)

    @property
    def occupancy(self) -> Occupancy | None:
        return self._stored(Kind.OCCUPANCY, sections.occupancy)

    @property
    def roofline(self) -> StoredRoofline | None:
        return self._stored(Kind.ROOFLINE, sections.roofline)

    @property
    def work(self) -> Work | None:
        return None

    def has(self, section: str) -> bool:
        return getattr(self, section) is not None

    def notices(self, translate: Translate = english) -> list[str]:
        return []

    def _stored(self, kind: Kind, read: Callable[[Fields, Rows], T]) -> T | None:
        def parse() -> T | None:
            if not self.container or not (records := self.container.of_kind(kind)):
                return None
            try:
                return read(fields(self.container.json(records[0])), Rows())
            except (RefusedError, ShapeError):
                return None

        return self._once(kind, parse)

    def _once(self, key: object, compute: Callable[[], T]) -> T:
        lock, result = self._kept.setdefault(key, (threading.Lock(), []))
        with lock:
            if not result:
                result.append(compute())
        found: T = result[0]
        return found
