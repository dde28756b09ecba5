"""Takes scanned chunks in file order, and gives their records to the index builder."""

from collections import Counter, defaultdict

import numpy as np

from lanescope.core.native.bits import byte_at, mix
from lanescope.core.native.compiler import I32, I64, U8, Array, OutI32, OutU8, kernel
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.indexer.records import OutRecords
from lanescope.core.trace.schema import LANE_KEY, LANE_KEY_FIELDS, NONE, PART_SIZE
from lanescope.core.trace.trace_event import emitter
from lanescope.core.trace.trace_event.chunk import Chunk
from lanescope.core.trace.trace_event.repair import recode_strings
from lanescope.core.trace.trace_event.tokens import BACKSLASH

LOSSES = {
    emitter.SKIPPED: "skipped_event",
    emitter.TOO_DEEP: "too_deep",
    emitter.OVERSIZED: "oversized_event",
}
_LISTED_OFFSETS = 20


@kernel
def _mark_plain(text: U8, starts: I64, lengths: I64, plain: OutU8) -> None:
    """ASCII without escapes needs no decoding."""
    for k in range(len(starts)):
        unusual = 0
        for at in range(starts[k], starts[k] + lengths[k]):
            unusual |= (byte_at(text, at) > 127) | (byte_at(text, at) == BACKSLASH)
        plain[k] = not unusual


@kernel
def _renumber(records: OutRecords, strings: I32, lanes: I32, special: OutI32) -> tuple[int, int]:
    """Both tables end in NONE, which index NONE picks. Lists the reader's own records."""
    special_count = negative_durs = 0
    for index in range(len(records)):
        record = records[index]
        record.lane = lanes[record.lane]
        record.name, record.cat = strings[record.name], strings[record.cat]
        if record.phase == r.SLICE:
            negative_durs += record.value < 0
            record.value = max(record.value, 0)
        elif r.BEGIN <= record.phase <= r.FLAG_END:
            record.value = mix(record.value, ~record.lane)
        elif r.ASYNC_BEGIN <= record.phase <= r.FLOW_END:
            record.value = mix(record.value, record.cat)
        elif record.phase >= r.READER_PHASES:
            special[special_count] = index
            special_count += 1
    return special_count, negative_durs


class Collector:
    def __init__(self, builder: IndexBuilder) -> None:
        self._builder, self._catalog = builder, builder.catalog
        self.events = 0
        # The latest loss: its notice and offset.
        self.last_loss: tuple[str, int] | None = None
        self._first_offset = 0
        self._offsets: defaultdict[str, list[int]] = defaultdict(list)
        self._undrawn: Counter[int] = Counter()
        self._metadata: dict[tuple[int, int], int] = {}

    @property
    def saw_phase(self) -> bool:
        return bool(self.events or self._metadata)

    def start_file(self, part: int) -> None:
        self._first_offset, self.last_loss = part * PART_SIZE, None

    def add(self, chunk: Chunk) -> None:
        records, special = chunk.records, np.empty(len(chunk.records), np.int32)
        strings = self._add_strings(chunk)
        count, negative = _renumber(records, strings, self._add_lanes(chunk, strings), special)
        self._builder.notices["negative_dur"] += negative
        if count:
            self._take_special(chunk, special[:count])
        if self._first_offset:
            records["offset"] += self._first_offset
        self._builder.spill.append(records)

        _, events, *span = chunk.workspace.tally[0].item()
        self.events += events
        self._builder.extent.add(*span)

    def note_loss(self, notice: str, offsets: list[int]) -> None:
        self._builder.notices[notice] += len(offsets)
        listed = self._offsets[notice]
        listed += offsets[: _LISTED_OFFSETS - len(listed)]
        if not self.last_loss or offsets[-1] >= self.last_loss[1]:
            self.last_loss = notice, offsets[-1]

    def withdraw_last_loss(self) -> None:
        """For an event that proves to be the place where the file was cut."""
        if self.last_loss:
            notice, offset = self.last_loss
            self._builder.notices[notice] -= 1
            self._offsets[notice] = [each for each in self._offsets[notice] if each != offset]

    def finish(self) -> None:
        catalog, manifest = self._catalog, self._builder.manifest
        manifest.notice_offsets = {notice: at for notice, at in self._offsets.items() if at}
        manifest.undrawn_phases = {catalog.text(phase): n for phase, n in self._undrawn.items()}
        keys = catalog.lane_keys[["pid", "tid"]].tolist()
        catalog.metadata += [
            list(map(catalog.text, (name, *keys[lane], value)))
            for (name, lane), value in self._metadata.items()
        ]

    def _add_strings(self, chunk: Chunk) -> Array:
        text, entries = chunk.workspace.text, chunk.workspace.strings.filled()
        starts, lengths = entries["start"].copy(), entries["length"].copy()
        plain = np.empty(len(entries), np.bool_)
        _mark_plain(text, starts, lengths, plain.view(np.uint8))
        ids = np.full(len(entries) + 1, NONE, np.int32)
        ids[:-1][plain] = self._catalog.strings.add_spans(text, starts[plain], lengths[plain])
        if not plain.all():
            view = text.data
            spans = zip(starts[~plain].tolist(), lengths[~plain].tolist(), strict=True)
            decoded = recode_strings([view[at : at + n] for at, n in spans])
            ids[:-1][~plain] = self._catalog.strings.add_all(decoded)
        return ids

    def _add_lanes(self, chunk: Chunk, strings: Array) -> Array:
        entries, keys = chunk.workspace.lanes.filled(), chunk.workspace.lane_keys
        used = keys.view(LANE_KEY)[: len(entries)]
        for field in LANE_KEY_FIELDS[1:]:
            used[field] = strings[used[field]]
        ids = self._catalog.lanes.add_spans(keys, entries["start"], entries["length"])
        return np.append(ids, np.int32(NONE))

    def _take_special(self, chunk: Chunk, indices: Array) -> None:
        records, text = chunk.records, chunk.workspace.text.data
        phases = records["phase"][indices]
        for phase in np.flatnonzero(np.bincount(phases)).tolist():
            chosen = indices[phases == phase]
            if phase in LOSSES:
                self.note_loss(LOSSES[phase], records["offset"][chosen].tolist())
            elif phase == emitter.UNDRAWN:
                self._undrawn.update(records["name"][chosen].tolist())
            elif phase == emitter.METADATA:
                for name, lane, value in records[["name", "lane", "cat"]][chosen].tolist():
                    # The last wins, also among a process's entries on different tids.
                    self._metadata.pop((name, lane), None)
                    self._metadata[name, lane] = value
            else:
                spans = zip(
                    *(records[end][chosen].tolist() for end in ("value", "link")), strict=True
                )
                values = np.array([_to_float(text[start:end]) for start, end in spans])
                records["value"][chosen] = values.view(np.int64)
                records["phase"][chosen[np.isfinite(values)]] = r.SAMPLE


def _to_float(text: memoryview) -> float:
    try:
        return float(text)
    except ValueError:  # a control character beside the digits
        return float("nan")
