"""Writes spans as Trace Event JSON, with the names and args that the vendor's converter gives."""

import json
import re
from typing import Annotated, BinaryIO

import numpy as np

from lanescope.core.native.bits import put_word, word_at
from lanescope.core.native.compiler import I64, U8, Array, OutU8, inlined, kernel, reads
from lanescope.core.native.interning import SLACK
from lanescope.core.trace.ftrace import lines, names, scheduling
from lanescope.core.trace.ftrace.scheduling import Spans

# In a template, a control character stands for the span's text of that number, or for a number.
_CPU, _START, _DUR, _RUNTIME, _VRUNTIME, _END = range(lines.TEXTS, lines.TEXTS + 6)
_FIELD = re.compile(b"([\0-%c])" % _END)
_MOST_DIGITS, _ZERO, _POINT = 20, *b"0."
_BUFFER_BYTES = 1 << 22


def _template(name: str, lane: tuple[str, str], /, **args: str) -> str:
    """All args are strings but vruntime."""
    members = ",".join(
        f'"{key}":{value}' if key == "vruntime" else f'"{key}":"{value}"'
        for key, value in args.items()
    )
    return (
        f'{{"name":"{name}","ph":"X","pid":"{lane[0]}","tid":"{lane[1]}",'
        f'"ts":{_START:c},"dur":{_DUR:c},"args":{{{members}}}}},{_END:c}'
    )


def _templates() -> dict[int, str]:
    comm, pid, prio, state = map(chr, (lines.COMM, lines.PID, lines.PRIO, lines.STATE))
    number, detail, result = map(chr, (lines.NUMBER, lines.DETAIL, scheduling.RESULT))
    task = f"{comm}:{pid}"
    on_cpu, of_task = (names.CPUS, f"CPU {_CPU:c}"), (names.TASKS, task)
    return {
        scheduling.RUNNING: _template(names.RUNNING, of_task, cpu=chr(_CPU)),
        scheduling.RUNNABLE: _template(names.RUNNABLE, of_task),
        scheduling.SLEEPING: _template(names.SLEEPING, of_task),
        scheduling.ON_CPU: _template(
            task,
            on_cpu,
            host_pid=pid,
            total_runtime=f"{_RUNTIME:c} [ns]",
            vruntime=chr(_VRUNTIME),
            end_state=state,
            prio=prio,
        ),
        scheduling.SWITCHED: _template(
            names.SWITCH,
            on_cpu,
            prev_comm=comm,
            prev_pid=pid,
            prev_prio=prio,
            prev_state=state,
            next_comm=chr(lines.NEXT_COMM),
            next_pid=chr(lines.NEXT_PID),
            next_prio=chr(lines.NEXT_PRIO),
        ),
        scheduling.HARD_IRQ: _template(
            names.HARD_IRQ, on_cpu, irq=number, name=detail, task=task, ret=result
        ),
        scheduling.SOFT_IRQ: _template(
            names.SOFT_IRQ, on_cpu, vec=number, action=detail, task=task
        ),
    }


class Writer:
    def __init__(self) -> None:
        self._text, self._starts = bytearray(SLACK), np.zeros(1, np.int64)
        templates = _templates()
        # By shape and step: the text to write, and the field that follows it.
        self._steps = np.zeros((max(templates) + 1, 2 * _END, 2), np.int64)
        pieces: list[bytes] = []
        for shape, template in templates.items():
            *found, _ = _FIELD.split(template.encode())
            for step, (piece, field) in enumerate(zip(found[::2], found[1::2], strict=True)):
                self._steps[shape, step] = len(pieces), ord(field)
                pieces.append(piece)
        self._first_text = len(pieces)
        self._append(pieces)

    def add_texts(self, texts: list[bytes]) -> None:
        self._append([json.dumps(text.decode(errors="replace"))[1:-1].encode() for text in texts])

    def write(self, spans: Array, file: BinaryIO) -> None:
        """Each event is followed by a comma."""
        longest = int(np.diff(self._starts).max()) + _MOST_DIGITS + SLACK
        out = np.empty(_BUFFER_BYTES + self._steps[0].size * longest, np.uint8)
        text = np.frombuffer(self._text, np.uint8)
        while len(spans):
            count, size = _write(spans, self._steps, text, self._starts, self._first_text, out)
            file.write(out[:size].data)
            spans = spans[count:]

    def _append(self, texts: list[bytes]) -> None:
        self._text[-SLACK:] = b"".join([*texts, bytes(SLACK)])
        ends = self._starts[-1] + np.cumsum(list(map(len, texts)), dtype=np.int64)
        self._starts = np.append(self._starts, ends)


@inlined
def _put_text(out: Array, at: int, text: Array, starts: Array, index: int) -> int:
    start, length = starts[index], starts[index + 1] - starts[index]
    for done in range(0, length, 8):
        put_word(out, at + done, word_at(text, start + done))
    return at + length


@inlined
def _put_number(out: Array, at: int, bits: int, least_digits: int) -> int:
    value, ten, digits = np.uint64(bits), np.uint64(10), 1
    rest = value // ten
    while rest:
        rest, digits = rest // ten, digits + 1
    end = at + max(digits, least_digits)
    for place in range(end - 1, at - 1, -1):
        out[place] = _ZERO + np.int64(value % ten)
        value //= ten
    return end


@kernel
def _write(
    spans: Spans,
    steps: Annotated[Array, reads(np.int64, 3)],
    text: U8,
    starts: I64,
    first_text: int,
    out: OutU8,
) -> tuple[int, int]:
    """Returns how many spans it wrote, and how many bytes."""
    count = at = 0
    while count < len(spans) and at < _BUFFER_BYTES:
        span = spans[count]
        for step in range(steps.shape[1]):
            at = _put_text(out, at, text, starts, steps[span.kind, step, 0])
            field = steps[span.kind, step, 1]
            if field == _END:
                break
            if field < _CPU:
                at = _put_text(out, at, text, starts, first_text + span.texts[field])
            elif field == _CPU:
                at = _put_number(out, at, span.cpu, 3)
            elif field in (_START, _DUR):
                microseconds, rest = divmod(span.time if field == _START else span.dur, 1000)
                at = _put_number(out, at, microseconds, 1)
                out[at] = _POINT
                at = _put_number(out, at + 1, rest, 3)
            else:
                at = _put_number(out, at, span.runtime if field == _RUNTIME else span.vruntime, 1)
        count += 1
    return count, at
