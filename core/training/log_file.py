"""The points of one summary file, by kind and tag, as far as it has been read."""

import os
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import Pool
from lanescope.core.plain_file import opened
from lanescope.core.text import Translate
from lanescope.core.training import entries as forms
from lanescope.core.training.entries import Entries, entries_of, numbers_of
from lanescope.core.training.log_names import LogKind, kind_of
from lanescope.core.training.model import HISTOGRAMS, IMAGES, SCALARS, TENSORS, TEXTS, Place
from lanescope.core.training.records import Batch, Records

_KIND_OF_FORM = {forms.IMAGE: IMAGES, forms.HISTOGRAM: HISTOGRAMS}
# Bytes at the start and before the offset, by which a file that was replaced is told.
_WITNESS = 256
# Sorting entries out takes a turn of Python for each tag, so they wait until it pays.
_ENTRIES_PER_TAG = 64
# An image tensor starts with its width and height.
FIRST_IMAGE = 2
# The plugin that `SummaryWriter.add_tensor` names.
PYTORCH_TENSORS = b"tensor"


class Points(NamedTuple):
    steps: Array
    wall_times: Array
    # Scalars themselves; of anything else, the offset and size of its message, and its position.
    values: Array


class Witness(NamedTuple):
    """Tells whether a file still is what was read of it."""

    path: Path
    offset: int
    identity: int
    ends: bytes
    modified: int = 0

    @classmethod
    def of(cls, path: Path, offset: int) -> "Witness":
        size = min(_WITNESS, offset)
        with opened(path) as file:
            head = file.read(size)
            file.seek(offset - size)
            status = os.fstat(file.fileno())
            return cls(path, offset, status.st_ino, head + file.read(size), status.st_mtime_ns)

    def holds(self, may_grow: bool = True) -> bool:
        now = self.of(self.path, self.offset)
        return self == (now._replace(modified=self.modified) if may_grow else now)


class LogFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._start_over()

    def _start_over(self) -> None:
        self.points: defaultdict[tuple[str, str], list[Points]] = defaultdict(list)
        self.edition = object()
        self.graph: Place | None = None
        # The step from which its writer declared all that earlier files hold void.
        self.restart: int | None = None
        # Of its values, in Unix seconds.
        self.first_time, self.last_time = np.inf, -np.inf
        # TensorBoard's plugins whose values it has, and that are not read.
        self.others: set[str] = set()
        self.is_tensorboard = False
        self._records, self._tags = Records(self.path), Pool()
        self._plugins: dict[int, bytes] = {}
        # Entries that are not yet in `points`, and the numbers of their tags.
        self._waiting: list[tuple[Entries, Array]] = []
        self.witness, self._refusals = Witness(self.path, 0, 0, b""), list[RefusedError]()

    def notices(self) -> list[Callable[[Translate], str]]:
        return [*self._records.notices(), *(each.text for each in self._refusals)]

    def read_on(self) -> None:
        try:
            # A network file system shows zeros where data is yet to arrive.
            if not self.witness.holds(may_grow=not self._records.ends_in_damage):
                self._start_over()
            self._refusals.clear()
            if not self._records.offset:
                self.is_tensorboard = kind_of(self.path) == LogKind.TENSORBOARD
            for batch in self._records.batches():
                self._add(batch)
            self.witness = Witness.of(self.path, self._records.offset)
        except RefusedError as refusal:
            self._refusals = [refusal]
        self._sort_out()

    def _add(self, batch: Batch) -> None:
        entries, broken = entries_of(batch, self.is_tensorboard)
        self._records.count_damaged(broken)
        times = entries.wall_times.view(np.float64)
        self.first_time = times.min(initial=self.first_time)
        self.last_time = times.max(initial=self.last_time)
        tags = self._tags.add_spans(batch.data, entries.tag_starts, entries.tag_sizes)
        named = np.flatnonzero(entries.plugin_sizes)
        for row in named[np.unique(tags[named], return_index=True)[1]].tolist():
            start, size = entries.plugin_starts[row], entries.plugin_sizes[row]
            self._plugins.setdefault(int(tags[row]), batch.data[start : start + size].tobytes())
        self._waiting.append((entries._replace(starts=entries.starts + batch.offset), tags))
        if sum(len(each) for _, each in self._waiting) > _ENTRIES_PER_TAG * len(self._tags):
            self._sort_out()

    def _sort_out(self) -> None:
        if not self._waiting:
            return
        parts, tag_numbers = zip(*self._waiting, strict=True)
        entries = Entries(*map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]
        tags, self._waiting = np.concatenate(tag_numbers), []
        numbers = numbers_of(entries.forms, entries.bits)
        keys = tags.astype(np.int64) * forms.FORM_COUNT + np.maximum(entries.forms, forms.INTEGER)
        order = np.argsort(keys, kind="stable")
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        for key, rows in zip(
            keys[order[firsts]].tolist(), np.split(order, firsts)[1:], strict=True
        ):
            tag_number, form = divmod(key, forms.FORM_COUNT)
            plugin = b"audio" if form == forms.AUDIO else self._plugins.get(tag_number, b"")
            if form == forms.GRAPH:
                start, size = int(entries.starts[rows[-1]]), int(entries.sizes[rows[-1]])
                self.graph = Place(self.path, start, size)
            elif form == forms.RESTART:
                self.restart = int(entries.steps[rows[0]]) if self.restart is None else self.restart
            elif kind := _kind(form, plugin):
                tag = self._tags.get(tag_number).decode(errors="replace")
                if kind == SCALARS:
                    self.points[kind, tag].append(_points(entries, rows, numbers[rows]))
                else:
                    self._add_places(kind, tag, entries, rows)
            else:
                self.others.add(plugin.decode(errors="replace"))

    def _add_places(self, kind: str, tag: str, entries: Entries, rows: Array) -> None:
        """A tensor of several images gives a series for each."""
        has_several = kind == IMAGES and entries.forms[rows[0]] == forms.STRINGS
        counts = entries.bits[rows] - FIRST_IMAGE if has_several else np.ones_like(rows)
        for position in range(counts.max()):
            own = rows[counts > position]
            columns = entries.starts[own], entries.sizes[own], np.full(len(own), position)
            name = f"{tag}/{position}" if position else tag
            self.points[kind, name].append(_points(entries, own, np.column_stack(columns)))


def _points(entries: Entries, rows: Array, values: Array) -> Points:
    return Points(entries.steps[rows], entries.wall_times[rows].view(np.float64), values)


def _kind(form: int, plugin: bytes) -> str | None:
    """None for what TensorBoard's other plugins log."""
    if plugin == PYTORCH_TENSORS and form in (forms.INTEGER, forms.TENSOR):
        return TENSORS
    if form == forms.STRINGS:
        return {b"images": IMAGES, b"text": TEXTS, b"": TEXTS}.get(plugin)
    if form == forms.INTEGER:
        return SCALARS if plugin in (b"scalars", b"") else None
    if form == forms.TENSOR:
        return {b"histograms": HISTOGRAMS, b"scalars": TENSORS, b"": TENSORS}.get(plugin)
    return _KIND_OF_FORM.get(form)
