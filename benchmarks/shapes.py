"""Rewrites a large real trace into the shapes that are hard to index.

python -m benchmarks.shapes TRACE FOLDER [--size MB]

TRACE should be about half as large again as the size, since some shapes drop events.
"""

import argparse
import gzip
import itertools
import json
import random
import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from pathlib import Path

from benchmarks.growing.events import split_trace

_SLICE = re.compile(r'"ph": ?"X"')
_NAME = re.compile(r'("name": ?")')
_ARGS = re.compile(r'"args": ?\{(?=\s*")')
_ID = r'("[^"]*"|[-\d]+)'
_PID, _TID = re.compile(rf'"pid": ?{_ID}'), re.compile(rf'"tid": ?{_ID}')
_TS, _DUR = re.compile(r'"ts": ?"?([\d.]+)'), re.compile(r'"dur": ?([-+\d.e]+),?')
_Shape = Callable[[list[str]], Iterable[str]]


def _group(pattern: re.Pattern[str], event: str) -> str:
    found = pattern.search(event)
    return found[1] if found else "0"


def begin_end(events: list[str]) -> Iterator[str]:
    for event in filter(_SLICE.search, events):
        end = Decimal(_group(_TS, event)) + round(Decimal(_group(_DUR, event)), 3)
        yield _SLICE.sub('"ph": "B"', event)
        pid, tid = _group(_PID, event), _group(_TID, event)
        yield f'{{"ph": "E", "pid": {pid}, "tid": {tid}, "ts": {end}}}'


def million_names(events: list[str]) -> Iterator[str]:
    """At least a million: each number may go with several names."""
    for index, event in enumerate(filter(_SLICE.search, events)):
        yield _NAME.sub(rf"\g<1>{index % 1_000_000} ", event, 1)


def many_lanes(events: list[str]) -> Iterator[str]:
    for index, event in enumerate(events):
        lane = index * 7919 % 10_000
        yield _TID.sub(f'"tid": {lane}', _PID.sub(f'"pid": {lane // 1000}', event, 1), 1)


def one_lane(events: list[str]) -> Iterator[str]:
    for event in filter(_SLICE.search, events):
        yield _TID.sub('"tid": 1', _PID.sub('"pid": 1', event, 1), 1)


def _retimed(event: str, start: int, length: int) -> str:
    return _DUR.sub(f'"dur": {length},', _TS.sub(f'"ts": {start}', event, 1), 1)


def deep_stacks(events: list[str]) -> Iterator[str]:
    for index, event in enumerate(one_lane(events)):
        stack, depth = divmod(index, 1000)
        yield _retimed(event, 1 + stack * 2000 + depth, 1999 - 2 * depth)


def overlapping(events: list[str]) -> Iterator[str]:
    """50,000 slices are open at any time, and none is inside another."""
    for index, event in enumerate(one_lane(events)):
        yield _retimed(event, 1 + index, 50_000)


def huge_args(events: list[str]) -> Iterator[str]:
    """About 10 kB for each slice, and 10 MB for one in 10,000."""
    usual, huge = (json.dumps([[64, 3, 224]] * count) for count in (700, 700_000))
    for index, event in enumerate(filter(_SLICE.search, events)):
        shapes = usual if index % 10_000 else huge
        yield _ARGS.sub(lambda found, text=shapes: f'{found[0]}"Shapes": {text}, ', event, 1)


def counters_only(events: list[str]) -> Iterator[str]:
    for index in itertools.count():
        counter = f'"name": "Counter {index % 50}", "pid": {index % 4}, "ts": {1 + index}'
        yield f'{{"ph": "C", {counter}, "args": {{"used": {index * 7919 % 1000}, "free": 5}}}}'


def one_async_id(events: list[str]) -> Iterator[str]:
    """50,000 are open at any time, each with its own name, and the oldest ends first."""
    for index in itertools.count():
        for phase, number in (("b", index), ("e", index - 50_000))[: 1 + (index >= 50_000)]:
            request = f'"name": "Request {number % 60_000}", "cat": "net", "id": 1, "pid": 1'
            yield f'{{"ph": "{phase}", {request}, "ts": {1 + index}}}'


def shuffled(events: list[str]) -> list[str]:
    return random.Random(0).sample(events, len(events))


def damaged(events: list[str]) -> Iterator[str]:
    chance = random.Random(0)
    for index, event in enumerate(events):
        yield event[: chance.randrange(1, len(event) - 1)] if index % 1000 == 500 else event


SHAPES: dict[str, _Shape] = {
    "tiled.json": iter,
    "gzip.json.gz": iter,
    **{
        f"{shape.__name__}.json": shape
        for shape in (
            *(begin_end, million_names, many_lanes, one_lane, deep_stacks, overlapping),
            *(huge_args, counters_only, one_async_id, shuffled, damaged),
        )
    },
}


def write(path: Path, events: Iterable[str], size: int) -> None:
    with gzip.open(path, "wt", 6) if path.suffix == ".gz" else path.open("w") as file:
        separator = "["
        for event in events:
            size -= file.write(separator + event)
            separator = ", "
            if size <= 0:
                break
        file.write("]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trace", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=float, default=1000, metavar="MB")
    parser.add_argument("--only", nargs="+", choices=SHAPES, default=SHAPES, metavar="FILE_NAME")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    events = split_trace(options.trace).events
    for name in options.only:
        write(options.folder / name, SHAPES[name](events), int(options.size * 1e6))
        print(options.folder / name, flush=True)


if __name__ == "__main__":
    main()
