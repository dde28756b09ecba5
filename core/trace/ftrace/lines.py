"""From lines of `trace`, `trace_pipe` or `trace-cmd report` to events, a chunk at a time."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from lanescope.core.native.bits import BLOCK, byte_at, bytes_between, trailing_zeros
from lanescope.core.native.compiler import I64, U8, Array, OutI64, helper, inlined, kernel, writes
from lanescope.core.native.interning import Pool
from lanescope.core.trace.ftrace.patterns import NO_MATCH, Patterns, match
from lanescope.core.trace.schema import TIME_LIMIT
from lanescope.core.trace.source import Source

SWITCH, WAKEUP, RUNTIME, HARD_ENTRY, HARD_EXIT, SOFT_ENTRY, SOFT_EXIT, LOST, BAD, _OTHER = range(10)
MOST_CPUS = 1 << 14
# The fields of an event. COMM and PID are those of the task that it is about.
COMM, PID, PRIO, STATE, NEXT_COMM, NEXT_PID, NEXT_PRIO = range(7)
NUMBER, DETAIL = PRIO, STATE  # of an interrupt
TEXTS = 7
_CPU, _SECONDS, _FRACTION, _RUNTIME, _VRUNTIME, _SLOTS = range(TEXTS, TEXTS + 6)
EVENT = np.dtype(
    [
        *((name, "i8") for name in ("kind", "offset", "cpu", "time", "runtime", "vruntime")),
        ("texts", "i4", (TEXTS + 1,)),
    ]
)
Events = Annotated[Array, writes(EVENT)]


def _text(slot: int) -> str:
    return f"{{text:{slot}}}"


def _digits(slot: int) -> str:
    return f"{{digits:{slot}}}"


def _short_task(comm: int, pid: int, prio: int) -> str:
    """As trace-cmd spells it."""
    return f"{_text(comm)}:{_digits(pid)} [{_digits(prio)}]"


_HEADER = (
    f"{{gap}}{_text(COMM)}-{_digits(PID)}{{gap}}{{tgid}}{{gap}}[{_digits(_CPU)}] {{gap}}{{flags}}"
    f"{{gap}}{_digits(_SECONDS)}.{_digits(_FRACTION)}: {{gap}}"
)
_TASK, _STATE = f"comm={_text(COMM)} pid={_digits(PID)}", f"{{word:{STATE}}}"
_SWITCH = (
    f"prev_comm={_text(COMM)} prev_pid={_digits(PID)} prev_prio={_digits(PRIO)} "
    f"prev_state={_STATE} ==> next_comm={_text(NEXT_COMM)} next_pid={_digits(NEXT_PID)} "
    f"next_prio={_digits(NEXT_PRIO)}"
)
_SHORT_TASK, _SHORT_NEXT = _short_task(COMM, PID, PRIO), _short_task(NEXT_COMM, NEXT_PID, NEXT_PRIO)
_WAKEUPS = f"{_TASK} ", _SHORT_TASK
_RUNTIMES = [
    f"{_TASK} runtime={_digits(_RUNTIME)}{more}"
    for more in (f" [ns] vruntime={_digits(_VRUNTIME)}", f" vruntime={_digits(_VRUNTIME)}", "")
]
_SOFT = f"vec={_digits(NUMBER)} [action={_text(DETAIL)}]"
# Each event's kind, and the spellings of its fields.
_EVENTS = {
    "sched_switch": (SWITCH, [_SWITCH, f"{_SHORT_TASK} {_STATE} ==> {_SHORT_NEXT}"]),
    "sched_wakeup": (WAKEUP, _WAKEUPS),
    "sched_wakeup_new": (WAKEUP, _WAKEUPS),
    "sched_stat_runtime": (RUNTIME, _RUNTIMES),
    "irq_handler_entry": (HARD_ENTRY, [f"irq={_digits(NUMBER)} name={{rest:{DETAIL}}}"]),
    "irq_handler_exit": (HARD_EXIT, [f"irq={_digits(NUMBER)} ret={{word:{DETAIL}}}"]),
    "softirq_entry": (SOFT_ENTRY, [_SOFT]),
    "softirq_exit": (SOFT_EXIT, [_SOFT]),
}
# The first that fits counts, and the last of each list always fits.
_AFTER_HEADER = [
    *((kind, f"{name}:{{gap}}{each}") for name, (kind, ways) in _EVENTS.items() for each in ways),
    *((BAD, f"{name}:") for name in _EVENTS),
    (_OTHER, ""),
]
_WITHOUT_HEADER = [
    (LOST, f"CPU:{_digits(_CPU)} [{{text}}EVENTS"),
    *((_OTHER, start) for start in ("#", "cpus=", "version = ", "CPU {digits} is empty")),
    (_OTHER, "{gap}=> "),  # a frame of a stack trace
    (BAD, ""),
]
_LINES = [(_OTHER, _HEADER), *_AFTER_HEADER, *_WITHOUT_HEADER]
_FIRST_WITHOUT_HEADER = 1 + len(_AFTER_HEADER)
_PATTERNS = Patterns.of([pattern for _, pattern in _LINES])
_KINDS = np.array([kind for kind, _ in _LINES], np.int64)
_LINE_FEED, _RETURN, _SPACE, _MINUS, _ZERO = b"\n\r -0"
_BILLION, _DECIMALS, _MOST_DIGITS = 10**9, 9, 18
_LIMITS = (_CPU, MOST_CPUS), (_SECONDS, TIME_LIMIT // _BILLION), (_FRACTION, 10**_MOST_DIGITS)
_BATCH, _LONGEST_LINE = 1 << 15, 1 << 16


def read_events(source: Source, pool: Pool, chunk_bytes: int) -> Iterator[Array]:
    """Texts are numbers of the pool. A batch is valid until the next is asked for."""
    events = np.zeros(_BATCH, EVENT)
    starts, lengths = np.empty((2, _BATCH * _SLOTS), np.int64)
    for offset, lines in _whole_lines(source, chunk_bytes):
        text, at = np.frombuffer(lines + bytes(BLOCK), np.uint8), 0
        while at < len(lines):
            at, count = _parse(text, at, len(lines), _PATTERNS, _KINDS, events, starts, lengths)
            spans = (each.reshape(-1, _SLOTS)[:count, :TEXTS].ravel() for each in (starts, lengths))
            batch = events[:count]
            batch["texts"][:, :TEXTS] = pool.add_spans(text, *spans).reshape(-1, TEXTS)
            batch["offset"] += offset
            yield batch


def _whole_lines(source: Source, chunk_bytes: int) -> Iterator[tuple[int, bytes]]:
    """Each with its offset. Of a line without end, only the start is kept."""
    position, offset, rest = 0, 0, b""
    while block := source.read(position, chunk_bytes):
        first, last = block.find(b"\n") + 1, block.rfind(b"\n") + 1
        if first:
            yield offset, rest + block[:first]
            yield position + first, block[first:last]
            offset, rest = position + last, b""
        rest = (rest + block[last:])[:_LONGEST_LINE]
        position += len(block)
    yield offset, rest + b"\n"


@inlined
def _unsigned(text: Array, start: int, length: int) -> int:
    """The bits of a 64-bit number without a sign, which vruntime is."""
    value = np.uint64(0)
    for at in range(start, start + length):
        value = value * np.uint64(10) + np.uint64(byte_at(text, at) - _ZERO)
    return int(np.int64(value))


@inlined
def _is_below(text: Array, start: int, length: int, limit: int) -> bool:
    if length and byte_at(text, start) == _MINUS:
        return False
    return length <= _MOST_DIGITS and _unsigned(text, start, length) < limit


@helper
def _kind_of_line(
    text: Array, at: int, end: int, patterns: Patterns, kinds: Array, starts: Array, lengths: Array
) -> int:
    for slot in range(_SLOTS):
        starts[slot] = lengths[slot] = 0
    body = match(patterns, 0, text, at, end, starts, lengths)
    row, body = (_FIRST_WITHOUT_HEADER, at) if body == NO_MATCH else (1, body)
    while match(patterns, row, text, body, end, starts, lengths) == NO_MATCH:
        row += 1
    is_sound = True
    for slot, limit in _LIMITS:
        is_sound &= _is_below(text, starts[slot], lengths[slot], limit)
    return kinds[row] if is_sound or kinds[row] == _OTHER else BAD


@kernel
def _parse(
    text: U8,
    at: int,
    stop: int,
    patterns: Patterns,
    kinds: I64,
    events: Events,
    all_starts: OutI64,
    all_lengths: OutI64,
) -> tuple[int, int]:
    """Returns where it stopped, and the number of events."""
    count = 0
    while at < stop and count < len(events):
        end = at
        while not bytes_between(text, end, _LINE_FEED, _LINE_FEED):
            end += BLOCK
        end += trailing_zeros(bytes_between(text, end, _LINE_FEED, _LINE_FEED))
        first, at = at, end + 1
        while end > first and byte_at(text, end - 1) == _RETURN:
            end -= 1
        visible = first
        while byte_at(text, visible) == _SPACE:
            visible += 1
        if visible == end:
            continue
        starts, lengths = all_starts[count * _SLOTS :], all_lengths[count * _SLOTS :]
        event = events[count]
        event.kind = _kind_of_line(text, first, end, patterns, kinds, starts, lengths)
        if event.kind == _OTHER:
            continue
        count += 1
        event.offset = first
        if event.kind == BAD:
            for slot in range(_SLOTS):
                lengths[slot] = 0
        decimals = min(lengths[_FRACTION], _DECIMALS)
        fraction = _unsigned(text, starts[_FRACTION], decimals) * 10 ** (_DECIMALS - decimals)
        event.time = _unsigned(text, starts[_SECONDS], lengths[_SECONDS]) * _BILLION + fraction
        event.cpu = _unsigned(text, starts[_CPU], lengths[_CPU])
        event.runtime = _unsigned(text, starts[_RUNTIME], lengths[_RUNTIME])
        event.vruntime = _unsigned(text, starts[_VRUNTIME], lengths[_VRUNTIME])
    return at, count
