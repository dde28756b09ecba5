"""Scans one stretch of a file: feeds the compiled scanner, and repairs what stops it."""

from dataclasses import dataclass

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import InternTable
from lanescope.core.trace.indexer.records import RECORD
from lanescope.core.trace.schema import LANE_KEY, NONE, TIME_LIMIT
from lanescope.core.trace.source import Source
from lanescope.core.trace.trace_event import emitter, scanner
from lanescope.core.trace.trace_event.emitter import PREFIX, TALLY, Workspace
from lanescope.core.trace.trace_event.event import MAX_EVENT_BYTES, repaired_event
from lanescope.core.trace.trace_event.fields import FIELD_COUNT
from lanescope.core.trace.trace_event.repair import REACH, first_listed_object
from lanescope.core.trace.trace_event.tokens import MAX_DEPTH, OPEN_OBJECT, SENTINEL

_SENTINEL = np.frombuffer(SENTINEL, np.uint8)


@dataclass
class Outcome:
    """File offsets. A chunk that was told to seek is valid only if it found the right event."""

    first_event: int | None
    position: int
    seeking: bool
    closed: bool = False


class _OutOfRoomError(Exception):
    pass


class Chunk:
    """Reusable buffers. The text buffer holds PREFIX, repaired events, then the file's bytes."""

    def __init__(self, source: Source, chunk_bytes: int) -> None:
        self._source = source
        self._overhang = min(2 * REACH, chunk_bytes)
        self._text_room = chunk_bytes + self._overhang
        self._repair_room = chunk_bytes // 16 + 256
        self._record_room = chunk_bytes // 128 + 16
        self._name_room = chunk_bytes // 1024 + 16
        self._allocate()

    @property
    def records(self) -> Array:
        return self.workspace.records[: self.workspace.tally["records"][0]]

    def scan(self, start: int, stop: int, seeking: bool) -> Outcome:
        """Reads the events that start in [start, stop)."""
        while True:
            try:
                return self._scan(start, stop, seeking)
            except _OutOfRoomError:
                self._allocate()

    def _allocate(self) -> None:
        text = np.empty(self._repair_room + self._text_room + len(SENTINEL), np.uint8)
        text[: len(PREFIX)] = list(PREFIX)
        self.workspace = Workspace(
            text=text,
            spans=np.zeros((FIELD_COUNT, 2), np.int64),
            closers=np.empty(MAX_DEPTH, np.uint8),
            strings=InternTable.empty(self._name_room),
            lanes=InternTable.empty(self._name_room),
            lane_keys=np.empty(self._name_room * LANE_KEY.itemsize, np.uint8),
            records=np.empty(self._record_room, RECORD),
            tally=np.zeros(1, TALLY),
        )

    def _scan(self, start: int, stop: int, seeking: bool) -> Outcome:
        self.workspace.strings.clear()
        self.workspace.lanes.clear()
        self.workspace.tally[0] = (0, 0, TIME_LIMIT, -TIME_LIMIT, 0, 0)
        self._repairs_end = len(PREFIX)
        self._base, self._end, self._at_eof = start - self._repair_room, self._repair_room, False
        self._read_to(stop + self._overhang - self._base)
        at, stop = self._repair_room, min(stop - self._base, self._end)
        first_event = None
        while at < stop:
            reason, at, error, found = self._run(at, stop, self._end, self._base, seeking)
            if found >= 0:
                seeking = False
                first_event = self._base + found if first_event is None else first_event
            if reason == scanner.CLOSED:
                return Outcome(first_event, self._base + at, seeking, closed=True)
            if reason == scanner.REACHED_STOP:
                break
            loss = emitter.TOO_DEEP if reason == scanner.TOO_DEEP else emitter.SKIPPED
            if error >= self._end and not self._at_eof:
                if self._end - at < MAX_EVENT_BYTES:
                    self._read_to(at + min(4 * (self._end - at), MAX_EVENT_BYTES))
                    continue
                loss = emitter.OVERSIZED
            elif reason == scanner.BROKEN and (after := self._repair(at, seeking)):
                first_event = self._base + at if first_event is None else first_event
                at, seeking = after, False
                continue
            if not seeking:
                self._add_loss(loss, self._base + at)
                if error >= self._end and self._at_eof:
                    at += first_listed_object(self.workspace.text[at : self._end].tobytes()) - 1
            at, seeking = at + 1, True
        return Outcome(first_event, self._base + at, seeking)

    def _run(self, at: int, stop: int, end: int, base: int, seeking: bool) -> tuple[int, ...]:
        result = scanner.scan(self.workspace, at, stop, end, base, seeking)
        if result[0] == scanner.FULL:
            self._grow()
        return result

    def _grow(self) -> None:
        if 2 * len(self.records) > self._record_room - 16:
            self._record_room *= 2
        if 2 * max(self.workspace.strings.used[0], self.workspace.lanes.used[0]) > (
            self._name_room - 16
        ):
            self._name_room *= 4
        raise _OutOfRoomError

    def _read_to(self, end: int) -> None:
        text = self.workspace.text
        if end + len(SENTINEL) > len(text):
            larger = np.empty(end + len(SENTINEL), np.uint8)
            larger[: self._end] = text[: self._end]
            text, self.workspace = larger, self.workspace._replace(text=larger)
        self._end += self._source.read_into(text[self._end : end].data, self._base + self._end)
        self._at_eof = self._end < end
        text[self._end : self._end + len(SENTINEL)] = _SENTINEL

    def _repair(self, at: int, seeking: bool) -> int | None:
        """Scans a mended copy of the event at `at`, and returns the position after the original."""
        text = self.workspace.text
        repaired = text[at] == OPEN_OBJECT and repaired_event(self._source, self._base + at)
        if not repaired:
            return None
        event, original_length = repaired
        start = self._repairs_end
        end = start + len(event)
        if end + len(SENTINEL) > self._repair_room:
            self._repair_room = 4 * (end + len(SENTINEL))
            raise _OutOfRoomError
        text[start : end + len(SENTINEL)] = np.frombuffer(event + SENTINEL, np.uint8)
        self._repairs_end = end
        found = self._run(start, start + 1, end, self._base + at - start, seeking)[3]
        return None if seeking and found < 0 else at + original_length

    def _add_loss(self, phase: int, offset: int) -> None:
        count = len(self.records)
        if count == self._record_room:
            self._grow()
        self.workspace.records[count] = (0, 0, offset, 0, NONE, NONE, NONE, phase, 0)
        self.workspace.tally["records"] += 1
