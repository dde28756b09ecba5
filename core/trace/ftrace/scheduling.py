"""Follows each task and each CPU through the events, and gives the spans that they end."""

import re
from typing import Annotated, Any

import numpy as np

from lanescope.core.native.compiler import U8, Array, OutI64, helper, inlined, kernel, writes
from lanescope.core.trace.ftrace.lines import (
    COMM,
    DETAIL,
    EVENT,
    HARD_ENTRY,
    HARD_EXIT,
    LOST,
    MOST_CPUS,
    NEXT_COMM,
    NEXT_PID,
    NEXT_PRIO,
    NUMBER,
    PID,
    PRIO,
    RUNTIME,
    SOFT_ENTRY,
    SOFT_EXIT,
    STATE,
    SWITCH,
    TEXTS,
    WAKEUP,
    Events,
)

# A span is an event whose kind is one of these shapes. The first four are also states of a task.
_UNKNOWN, RUNNING, RUNNABLE, SLEEPING, ON_CPU, SWITCHED, HARD_IRQ, SOFT_IRQ = range(8)
# The text of a hard interrupt's span that says how it ended.
RESULT = NEXT_COMM
SPAN = np.dtype([("dur", "i8"), *EVENT.descr])
Spans = Annotated[Array, writes(SPAN)]
_TASK = np.dtype(
    [(name, "i8") for name in ("state", "since", "cpu", "comm", "prio", "runtime", "vruntime")]
)
# What a text means as a task's name or state. Text 0 is the empty one, and so names nothing.
_MEANINGS = [
    re.compile(each, re.DOTALL)
    for each in (rb".*(swapper|kworker|migration)", rb"<\.\.\.>$", rb"R", rb"[XZx]")
]
_LEFT_OUT, _NAMELESS, _PREEMPTED, _DEAD = (1 << bit for bit in range(len(_MEANINGS)))
_MOST_NESTED, _MOST_SPANS_OF_EVENT = 8, 4


class Schedule:
    def __init__(self) -> None:
        # By text: a task is known by its pid, since its name may change.
        self._meanings: Array = np.zeros(0, np.uint8)
        self._tasks: Array = np.zeros(0, _TASK)
        # By CPU.
        self._current, self._depths = np.zeros((2, MOST_CPUS), np.int64)
        self._interrupts = np.zeros(MOST_CPUS * _MOST_NESTED, EVENT)

    def add_texts(self, texts: list[bytes]) -> None:
        meanings = [
            sum(1 << bit for bit, meaning in enumerate(_MEANINGS) if meaning.match(text))
            for text in texts
        ]
        self._meanings = np.append(self._meanings, np.array(meanings, np.uint8))
        if len(self._meanings) > len(self._tasks):
            self._tasks = np.append(self._tasks, np.zeros(len(self._meanings), _TASK))

    def spans_ended_by(self, events: Array) -> Array:
        spans = np.zeros(len(events) * _MOST_SPANS_OF_EVENT, SPAN)
        cpus = self._current, self._depths, self._interrupts
        return spans[: _follow(events, self._meanings, self._tasks, *cpus, spans)]


@inlined
def _copy(event: Any, to: Any) -> None:
    to.kind, to.cpu, to.time = event.kind, event.cpu, event.time
    for slot in range(TEXTS):
        to.texts[slot] = event.texts[slot]


@helper
def _end_state(task: Any, pid: int, time: int, meanings: Array, span: Any) -> bool:
    """Fills the span, and returns whether it is kept."""
    span.kind, span.cpu, span.time, span.dur = task.state, task.cpu, task.since, time - task.since
    span.texts[COMM], span.texts[PID], span.texts[PRIO] = task.comm, pid, task.prio
    span.runtime, span.vruntime = task.runtime, task.vruntime
    return span.dur > 0 and not meanings[task.comm] & _LEFT_OUT


@helper
def _switch(event: Any, meanings: Array, tasks: Array, current: Array, spans: Array) -> int:
    """A state that the switch contradicts ended unseen, and gives no span."""
    texts, count = event.texts, 0
    if not meanings[texts[COMM]] & _LEFT_OUT:
        _copy(event, spans[count])
        spans[count].kind, spans[count].dur = SWITCHED, 0
        count += 1
    task = tasks[texts[PID]]
    if task.state == RUNNING:
        count += _end_state(task, texts[PID], event.time, meanings, spans[count])
        if current[event.cpu] == texts[PID] and task.cpu == event.cpu:
            span = spans[count]
            count += _end_state(task, texts[PID], event.time, meanings, span)
            span.kind, span.texts[STATE] = ON_CPU, texts[STATE]
    reason = meanings[texts[STATE]]
    task.state = RUNNABLE if reason & _PREEMPTED else _UNKNOWN if reason & _DEAD else SLEEPING
    task.since, task.comm = event.time, texts[COMM]

    task = tasks[texts[NEXT_PID]]
    if task.state >= RUNNABLE:
        count += _end_state(task, texts[NEXT_PID], event.time, meanings, spans[count])
    task.state, task.since, task.cpu = RUNNING, event.time, event.cpu
    task.comm, task.prio, task.runtime, task.vruntime = texts[NEXT_COMM], texts[NEXT_PRIO], 0, 0
    current[event.cpu] = texts[NEXT_PID]
    return count


@helper
def _enter(event: Any, stack: Array, depth: int) -> int:
    """Returns the new depth. On a full stack, the oldest entry has lost its exit."""
    if depth == _MOST_NESTED:
        depth -= 1
        for level in range(depth):
            _copy(stack[level + 1], stack[level])
    _copy(event, stack[depth])
    return depth + 1


@helper
def _level_left(event: Any, stack: Array, depth: int) -> int:
    """Negative if nothing on the stack is what the event leaves."""
    kind = HARD_ENTRY if event.kind == HARD_EXIT else SOFT_ENTRY
    for level in range(depth - 1, -1, -1):
        if stack[level].kind == kind and stack[level].texts[NUMBER] == event.texts[NUMBER]:
            return level
    return -1


@kernel
def _follow(
    events: Events,
    meanings: U8,
    tasks: Annotated[Array, writes(_TASK)],
    current: OutI64,
    depths: OutI64,
    interrupts: Events,
    spans: Spans,
) -> int:
    count = 0
    for index in range(len(events)):
        event = events[index]
        kind, cpu, texts = event.kind, event.cpu, event.texts
        task, stack, span = tasks[texts[PID]], interrupts[cpu * _MOST_NESTED :], spans[count]
        if kind == SWITCH:
            count += _switch(event, meanings, tasks, current, spans[count:])
        elif kind == WAKEUP and task.state in (SLEEPING, _UNKNOWN):
            if task.state == SLEEPING:
                count += _end_state(task, texts[PID], event.time, meanings, span)
            task.state, task.since, task.comm = RUNNABLE, event.time, texts[COMM]
        elif kind == RUNTIME:
            task.runtime += event.runtime
            task.vruntime = event.vruntime
        elif kind in (HARD_ENTRY, SOFT_ENTRY):
            if meanings[texts[COMM]] & _NAMELESS and task.comm:
                texts[COMM] = task.comm
            depths[cpu] = _enter(event, stack, depths[cpu])
        elif kind in (HARD_EXIT, SOFT_EXIT):
            level = _level_left(event, stack, depths[cpu])
            if level >= 0:
                depths[cpu] = level
                _copy(stack[level], span)
                span.kind = HARD_IRQ if kind == HARD_EXIT else SOFT_IRQ
                span.dur, span.texts[RESULT] = event.time - span.time, texts[DETAIL]
                count += span.dur > 0
        elif kind == LOST:
            task = tasks[current[cpu]]
            if task.state == RUNNING and task.cpu == cpu:
                task.state = _UNKNOWN
            current[cpu] = depths[cpu] = 0
    return count
