"""Turns the fields of one event into records. Text and lanes get numbers local to the chunk."""

from typing import Annotated, NamedTuple

import numpy as np

from lanescope.core.native.bits import (
    byte_at,
    hash_bytes,
    mix,
    put_word,
    short_word,
    word_at,
    word_of,
)
from lanescope.core.native.compiler import Array, OutU8, helper, inlined, writes
from lanescope.core.native.interning import InternTable, intern
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.records import OutRecords
from lanescope.core.trace.schema import LANE_KEY, NO_CORRELATION, NONE, TIME_LIMIT, LaneKind
from lanescope.core.trace.trace_event import fields as f
from lanescope.core.trace.trace_event.fields import first_member, has, is_null, read_member
from lanescope.core.trace.trace_event.numbers import (
    EXACT,
    INVALID,
    NOT_A_NUMBER,
    parse_float,
    parse_integer,
    parse_time,
)
from lanescope.core.trace.trace_event.tokens import QUOTE, TRUE

# The reader's own phases.
METADATA = r.READER_PHASES  # `cat` is its value
UNDRAWN = METADATA + 1  # `name` is its phase
LONG_SAMPLE = METADATA + 2  # the number is text[value:link]
SKIPPED, TOO_DEEP, OVERSIZED = range(METADATA + 3, METADATA + 6)

# The buffer starts with the default pid and tid.
PREFIX = b"0"
TALLY = np.dtype(
    [
        (name, "i8")
        for name in ("records", "events", "first_ns", "last_ns", "zeros", "last_zero_end")
    ]
)
ACCEPTED, REJECTED, FULL = range(3)

_THREAD, _ASYNC, _COUNTER = map(int, (LaneKind.THREAD, LaneKind.ASYNC, LaneKind.COUNTER))
_THREAD_INSTANTS = int(LaneKind.THREAD_INSTANTS)
_PROCESS_INSTANTS = int(LaneKind.PROCESS_INSTANTS)
_GLOBAL_INSTANTS = int(LaneKind.GLOBAL_INSTANTS)
_KEY_SIZE = LANE_KEY.itemsize
_MOST_PER_STEP = 8
_LOWER_E, _G, _P, _N = b"egpn"
_ACC_ID, _LOCAL = word_of(b"acc_id"), word_of(b"local")
# How a metadata event's name ends, and how the key of its value starts.
_METADATA_KEYS = tuple(
    (word_of(key[-4:]), word_of(key[:8])) for key in (b"name", b"labels", b"sort_index")
)
_FLAG_NAMES = tuple(
    (len(name), word_of(name[:8]), word_of(name[-8:]))
    for name in (b"SET_FLAG", b"WAIT_FLAG", b"set_event", b"wait_event")
)
_PHASES = np.full(256, UNDRAWN, np.int64)
for _letters, _phase in {
    b"X": r.SLICE,
    b"B": r.BEGIN,
    b"E": r.END,
    b"iIRn": r.INSTANT,
    b"C": r.SAMPLE,
    b"bS": r.ASYNC_BEGIN,
    b"eF": r.ASYNC_END,
    b"s": r.FLOW_START,
    b"t": r.FLOW_STEP,
    b"f": r.FLOW_END,
    b"M": METADATA,
}.items():
    _PHASES[list(_letters)] = _phase


class Workspace(NamedTuple):
    text: OutU8
    spans: Annotated[Array, writes(np.int64, 2)]
    closers: OutU8
    strings: InternTable
    lanes: InternTable
    lane_keys: OutU8
    records: OutRecords
    tally: Annotated[Array, writes(TALLY)]


@inlined
def _is_full(w: Workspace) -> bool:
    return (
        w.tally[0].records + _MOST_PER_STEP > len(w.records)
        or w.strings.used[0] + _MOST_PER_STEP > len(w.strings.entries)
        or w.lanes.used[0] + _MOST_PER_STEP > len(w.lanes.entries)
    )


@inlined
def _span(spans: Array, seen: int, field: int) -> tuple[int, int]:
    """Start and length. An absent pid or tid is "0", and any other absent field is empty."""
    if has(seen, field):
        return spans[field, 0], spans[field, 1] - spans[field, 0]
    return 0, len(PREFIX) if field == f.PID or field == f.TID else 0


@inlined
def _text(w: Workspace, seen: int, field: int) -> int:
    start, length = _span(w.spans, seen, field)
    return intern(w.strings, w.text, start, length)


@inlined
def _hash(state: int, w: Workspace, seen: int, field: int) -> int:
    start, length = _span(w.spans, seen, field)
    return hash_bytes(state, w.text, start, length)


@inlined
def _word(w: Workspace, seen: int, field: int) -> int:
    start, length = _span(w.spans, seen, field)
    return short_word(w.text, start, length)


@inlined
def _lane(w: Workspace, key: tuple[int, int, int, int, int, int, int]) -> int:
    at = w.lanes.used[0] * _KEY_SIZE
    put_word(w.lane_keys, at, key[0] | key[1] << 32)
    put_word(w.lane_keys, at + 8, key[2] & 0xFFFFFFFF | key[3] << 32)
    put_word(w.lane_keys, at + 16, key[4] & 0xFFFFFFFF | key[5] << 32)
    put_word(w.lane_keys, at + 24, key[6] & 0xFFFFFFFF)
    return intern(w.lanes, w.lane_keys, at, _KEY_SIZE)


@inlined
def add_record(w: Workspace, phase: int, offset: int) -> int:
    index = w.tally[0].records
    record = w.records[index]
    record.ts, record.value, record.offset, record.link = 0, 0, offset, NO_CORRELATION
    record.lane, record.name, record.cat, record.phase, record.flags = NONE, NONE, NONE, phase, 0
    w.tally[0].records += 1
    return index


@inlined
def _id_hash(w: Workspace, seen: int) -> int:
    """Of id and scope. The category is mixed in later, once escapes in it are resolved."""
    state = _hash(0, w, seen, f.SCOPE) if has(seen, f.SCOPE) else 0
    member = first_member(w.text, w.spans, seen, f.ID2)
    if member < 0:
        return _hash(state, w, seen, f.ID)
    length, start, end, _ = read_member(w.text, member, w.closers)
    if short_word(w.text, member + 1, length) == _LOCAL:
        state = _hash(state + 1, w, seen, f.PID)
    return hash_bytes(state, w.text, start, end - start)


@inlined
def _is_flag(w: Workspace, seen: int) -> bool:
    start, length = _span(w.spans, seen, f.NAME)
    if length < 8 or not has(seen, f.ID):
        return False
    return (length, word_at(w.text, start), word_at(w.text, start + length - 8)) in _FLAG_NAMES


@helper
def _add_own_flow(w: Workspace, seen: int, event: int) -> None:
    flags = r.FLOWS_IN if _word(w, seen, f.FLOW_IN) == TRUE else 0
    flags |= r.FLOWS_OUT if _word(w, seen, f.FLOW_OUT) == TRUE else 0
    if flags:
        index = add_record(w, r.OWN_FLOW, 0)
        w.records[index] = w.records[event]
        flow, key = w.records[index], _hash(2, w, seen, f.BIND_ID)
        flow.flags = flags
        if flow.phase == r.END:
            flow.phase, flow.link = r.END_FLOW, key
        else:
            flow.phase, flow.value = r.OWN_FLOW, key


@helper
def _add_samples(w: Workspace, seen: int, time: int, offset: int) -> int:
    pid, name = _text(w, seen, f.PID), _text(w, seen, f.NAME)
    counter_id = _text(w, seen, f.ID) if has(seen, f.ID) else NONE
    accelerator = NONE
    first = member = first_member(w.text, w.spans, seen, f.ARGS)
    while member >= 0 and accelerator == NONE:
        length, start, end, following = read_member(w.text, member, w.closers)
        if short_word(w.text, member + 1, length) == _ACC_ID and not is_null(w.text, start):
            accelerator = intern(w.strings, w.text, start, end - start)
        member = following
    member = first
    while member >= 0:
        length, start, end, following = read_member(w.text, member, w.closers)
        quality, value = parse_float(w.text, start, end)
        if quality != NOT_A_NUMBER and short_word(w.text, member + 1, length) != _ACC_ID:
            if _is_full(w):
                return FULL
            series = intern(w.strings, w.text, member + 1, length)
            record = w.records[add_record(w, r.SAMPLE, offset)]
            record.ts, record.value = time, np.float64(value).view(np.int64)
            record.lane = _lane(w, (_COUNTER, pid, NONE, name, counter_id, series, accelerator))
            if quality != EXACT:
                record.phase, record.value, record.link = LONG_SAMPLE, start, end
        member = following
    return ACCEPTED


@helper
def _add_metadata(w: Workspace, seen: int, offset: int) -> None:
    start, length = _span(w.spans, seen, f.NAME)
    ending = short_word(w.text, start + max(length - 4, 0), min(length, 4))
    member = first_member(w.text, w.spans, seen, f.ARGS)
    while member >= 0:
        length, start, end, following = read_member(w.text, member, w.closers)
        key = short_word(w.text, member + 1, length)
        if (ending, key) in _METADATA_KEYS and not is_null(w.text, start):
            record = w.records[add_record(w, METADATA, offset)]
            pid, tid = _text(w, seen, f.PID), _text(w, seen, f.TID)
            record.lane = _lane(w, (_THREAD, pid, tid, NONE, NONE, NONE, NONE))
            record.name = _text(w, seen, f.NAME)
            record.cat = intern(w.strings, w.text, start, end - start)
            return
        member = following


@inlined
def _time(w: Workspace, seen: int, field: int) -> int:
    return parse_time(w.text, w.spans[field, 0], w.spans[field, 1]) if has(seen, field) else INVALID


@inlined
def _count_time(w: Workspace, time: int, end: int) -> None:
    tally = w.tally[0]
    if time == 0:
        tally.zeros += 1
        tally.last_zero_end = max(tally.last_zero_end, end)
    else:
        tally.first_ns, tally.last_ns = min(tally.first_ns, time), max(tally.last_ns, end)


@inlined
def _lane_kind(w: Workspace, seen: int, phase: int, letter: int) -> int:
    if phase == r.INSTANT:
        scope = _word(w, seen, f.INSTANT_SCOPE)
        if letter == _N or scope == _P:
            return _PROCESS_INSTANTS
        return _GLOBAL_INSTANTS if scope == _G else _THREAD_INSTANTS
    return _ASYNC if r.ASYNC_BEGIN <= phase <= r.ASYNC_END else _THREAD


@inlined
def _add_drawn(w: Workspace, seen: int, index: int, letter: int) -> None:
    record = w.records[index]
    phase = record.phase
    kind, cat = _lane_kind(w, seen, phase, letter), _text(w, seen, f.CAT)
    pid = NONE if kind == _GLOBAL_INSTANTS else _text(w, seen, f.PID)
    tid = _text(w, seen, f.TID) if kind in (_THREAD, _THREAD_INSTANTS) else NONE
    record.lane = _lane(w, (kind, pid, tid, cat if kind == _ASYNC else NONE, NONE, NONE, NONE))
    record.cat = cat
    if phase >= r.ASYNC_BEGIN:
        record.value = _id_hash(w, seen)
    if phase >= r.FLOW_START:
        # No name: on Ascend every flow has its own.
        if phase == r.FLOW_END and _word(w, seen, f.BINDING_POINT) != _LOWER_E:
            record.flags = r.BINDS_NEXT
        return

    record.name = _text(w, seen, f.NAME)
    if has(seen, f.CORRELATION):
        record.link = parse_integer(w.text, w.spans[f.CORRELATION, 0], w.spans[f.CORRELATION, 1])
    if phase != r.SLICE and first_member(w.text, w.spans, seen, f.ARGS) >= 0:
        record.flags = r.HAS_ARGS
    if r.BEGIN <= phase <= r.END and _is_flag(w, seen):
        record.phase = r.FLAG_BEGIN if phase == r.BEGIN else r.FLAG_END
        record.value = mix(_hash(0, w, seen, f.NAME), _hash(0, w, seen, f.ID))
    if has(seen, f.BIND_ID) and record.phase in (r.SLICE, r.BEGIN, r.END, r.FLAG_BEGIN):
        _add_own_flow(w, seen, index)


@inlined
def emit(w: Workspace, seen: int, offset: int) -> int:
    """REJECTED is an object without a phase, or without the times that its phase needs."""
    if _is_full(w):
        return FULL
    start, length = _span(w.spans, seen, f.PH)
    if length == 0 or byte_at(w.text, start - 1) != QUOTE:
        return REJECTED
    letter = byte_at(w.text, start)
    phase = _PHASES[letter] if length == 1 else UNDRAWN
    if phase == METADATA:
        _add_metadata(w, seen, offset)
        return ACCEPTED
    time = _time(w, seen, f.TS)
    dur = _time(w, seen, f.DUR) if phase == r.SLICE else 0
    if time != INVALID and dur != INVALID and time + dur <= TIME_LIMIT:
        _count_time(w, time, time + max(dur, 0))
    elif phase != UNDRAWN or has(seen, f.TS):
        return REJECTED
    w.tally[0].events += 1

    if phase == r.SAMPLE:
        return _add_samples(w, seen, time, offset)
    index = add_record(w, phase, offset)
    if phase == UNDRAWN:
        w.records[index].name = _text(w, seen, f.PH)
    else:
        w.records[index].ts, w.records[index].value = time, dur
        _add_drawn(w, seen, index, letter)
    return ACCEPTED
