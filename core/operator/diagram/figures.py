"""What a block's diagram says: the texts of its nodes and arrows, and their tooltips."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from lanescope.core.operator.amounts import ABSENT
from lanescope.core.operator.comparing import difference
from lanescope.core.operator.diagram.topology import (
    COMPUTE,
    FRAME,
    Node,
    known_paths,
    topology_of,
)
from lanescope.core.operator.model import VECTOR, BlockMemory, Number
from lanescope.core.text import Translate

BANDWIDTH, REQUESTS = "bandwidth_gb_s", "requests"
_MINUS = "\N{MINUS SIGN}"
_MOST_LISTED_PATHS, _LONGEST_PADDED = 8, 1e12
_REALS = BANDWIDTH, "percent", "peak_percent"
_FOOTNOTE_MARKS = "*†‡"


class Style(Enum):
    TITLE = auto()
    VALUE = auto()
    QUIET = auto()
    RISE = auto()
    FALL = auto()


_UNITS = {BANDWIDTH: "gb_s", REQUESTS: "requests", "percent": "percent", "peak_percent": "percent"}
_SIGNS = {1: ("+", Style.RISE), 0: ("±", Style.QUIET), -1: (_MINUS, Style.FALL)}
Run = tuple[str, Style]
Line = tuple[Run, ...]


class Caption(NamedTuple):
    lines: tuple[Line, ...]
    tip_title: str = ""
    tip_lines: tuple[str, ...] = ()


def _sources(path: int) -> tuple[str, ...]:
    return known_paths()[path].sources


def _number(value: Number, field: str) -> str:
    """Rounded like a difference, so that a small value never reads 0."""
    if (rounded := difference(value, 0)) is None:
        return ABSENT
    is_padded = field in _REALS and round(rounded, 3) == rounded and abs(rounded) < _LONGEST_PADDED
    return format(rounded, "z,.3f" if is_padded else "z,.15g")


class Figures:
    """Of one block. With `compares`, either side may lack it."""

    def __init__(
        self,
        own: BlockMemory | None,
        baseline: BlockMemory | None,
        compares: bool,
        shown_as: str,
        translate: Translate,
    ) -> None:
        leading = own or baseline
        assert leading
        self._sides = (own, baseline) if compares else (own,)
        self._translate = translate
        self.compares, self.topology = compares, topology_of(leading)
        self._has_two_vectors = sum(node.name == "Vector" for node in self.topology.nodes) > 1
        self.nodes = {node: self._node(node) for node in self.topology.nodes if node.kind != FRAME}
        hidden = {path for path, traffic in leading.paths.items() if not traffic.is_shown}
        paths = [arrow.path for arrow in self.topology.arrows if arrow.path not in hidden]
        # An arrow starts at one node, but some counters take in two.
        shared = dict.fromkeys(each for each in map(_sources, paths) if len(each) > 1)
        self._marks = dict(zip(shared, _FOOTNOTE_MARKS, strict=False))
        self.labels = {path: self._label(path, shown_as) for path in paths}
        self.peak_percents = {
            path: _values(self._traffic(path), "peak_percent")[0] for path in paths
        }
        self._undrawn = sorted(leading.paths.keys() - self.topology.paths - hidden)

    @property
    def notes(self) -> list[Line]:
        """To go below the diagram."""
        notes: list[Line] = []
        if self.compares:
            own, baseline, change = (
                self._translate(f"compare.{role}")
                for role in ("comparison", "baseline", "difference")
            )
            notes.append(((own, Style.VALUE), (f"({baseline}) ±{change}", Style.QUIET)))
        for sources, mark in self._marks.items():
            text = self._text("footnote", mark=mark, sources=self._either(sources))
            notes.append(((text, Style.QUIET),))
        if self._undrawn:
            listed = [*map(str, self._undrawn[:_MOST_LISTED_PATHS])]
            listed += ["…"] * (len(self._undrawn) > _MOST_LISTED_PATHS)
            notes.append(((self._text("undrawn", paths=", ".join(listed)), Style.QUIET),))
        return notes

    def _text(self, key: str, **values: object) -> str:
        return self._translate(f"memory_workload.{key}", **values)

    def _either(self, sources: Sequence[str]) -> str:
        return self._text("or").join(sources)

    def _traffic(self, path: int) -> list[object]:
        return [side and side.paths.get(path) for side in self._sides]

    def _label(self, path: int, shown_as: str) -> Caption:
        traffic, ends = self._traffic(path), known_paths()[path]
        (value, style), *against = self._figure(traffic, shown_as)
        mark = "" if value == ABSENT else self._marks.get(ends.sources, "")
        lines: list[Line] = [((value + mark, style),), tuple(against)]
        lines.append(self._theoretical(_values(traffic, "is_theoretical")))
        where = [self._text("path", id=path), *filter(None, [self._unit_of(path)])]
        return Caption(
            tuple(filter(None, lines)),
            f"{self._either(ends.sources)} → {ends.target}",
            (" · ".join(where), *self._tip_lines(traffic, REQUESTS, BANDWIDTH, "peak_percent")),
        )

    def _unit_of(self, path: int) -> str:
        """The vector units that the path serves, where there are two."""
        arrows = [arrow for arrow in self.topology.arrows if arrow.path == path]
        ends = [node for arrow in arrows for node in (arrow.source, arrow.target)]
        return ", ".join(sorted({node.unit for node in ends if self._is_numbered(node)}))

    def _theoretical(self, flags: Sequence[Number]) -> Line:
        if not any(flags):
            return ()
        return ((self._text("theoretical" if flags[0] else "theoretical_baseline"), Style.QUIET),)

    def _is_numbered(self, node: Node) -> bool:
        return node.unit.startswith(VECTOR) and self._has_two_vectors

    def _node(self, node: Node) -> Caption:
        name = node.name + node.unit[-1] * self._is_numbered(node)
        title, about = ((name, Style.TITLE),), self._text(f"node.{node.name}")
        if node.name == "L2":
            hits = [side and side.l2 for side in self._sides]
            runs = (self._text("figure.hit_rate"), Style.QUIET), *self._figure(hits, "percent")
            counts = self._tip_lines(hits, "hits", "misses", REQUESTS)
            tip = about, *counts, self._text("formula.L2")
            return Caption((title, *((run,) for run in runs)), name, tip)
        if node.kind == COMPUTE:
            loads = [side and side.loads.get(node.unit) for side in self._sides]
            value, *against = self._figure(loads, "percent")
            lines = title, ((self._text("figure.ratio"), Style.QUIET), value), tuple(against)
            counts = self._tip_lines(loads, "cycles", "total_cycles")
            tip = about, *counts, self._text(f"formula.{node.name}")
            return Caption(tuple(filter(None, lines)), name, tip)
        return Caption((title,), name, (about,))

    def _tip_lines(self, records: Sequence[object], *fields: str) -> list[str]:
        return [
            self._text(
                "tip_line",
                name=self._text(f"figure.{field}"),
                value=" ".join(text for text, _ in self._figure(records, field)),
            )
            for field in fields
        ]

    def _figure(self, records: Sequence[object], field: str) -> list[Run]:
        """The value with its unit; when comparing, also the baseline's and the difference."""
        value, *others = _values(records, field)
        text = _number(value, field)
        if value is not None and field in _UNITS:
            text = self._text(f"unit.{_UNITS[field]}", value=text)
        runs = [(text, Style.QUIET if value is None else Style.VALUE)]
        if others and (value, *others) != (None, None):
            [baseline] = others
            runs.append((f"({_number(baseline, field)})", Style.QUIET))
            if (change := difference(value, baseline)) is not None:
                sign, style = _SIGNS[(change > 0) - (change < 0)]
                runs.append((sign + _number(abs(change), field), style))
        return runs


def _values(records: Sequence[object], field: str) -> list[Number]:
    return [getattr(record, field) if record else None for record in records]
