"""What a trace means, computed the slow and obvious way, to compare the indexer with."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from tests.core.trace.reference.container import Container, NotATraceError, Number

NUMERIC = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
EXACT = Context(prec=2000, rounding=ROUND_HALF_UP)
DRAWN = set("XBEiIRCbenSFstf")
ON_THREAD = ("thread", "python_stack")
FLAGS = {"SET_FLAG", "WAIT_FLAG", "set_event", "wait_event"}
CATS_OF_2021 = {"Kernel": "kernel", "Runtime": "cuda_runtime", "Memcpy": "gpu_memcpy"}
SHOWN_WITH_ARGS = {"tts", "tdur", "cname", "sf", "stack", "id", "id2", "scope", "bind_id"}
METADATA = {
    "process_name": "name",
    "thread_name": "name",
    "process_labels": "labels",
    "process_sort_index": "sort_index",
    "thread_sort_index": "sort_index",
}


def number(value):
    return Decimal(value) if isinstance(value, str) and NUMERIC.fullmatch(value) else None


def nanoseconds(value):
    if number(value) is None:
        return None
    time = int(EXACT.to_integral_value(EXACT.multiply(number(value), 1000)))
    return time if abs(time) < 2**62 else None


def plain(value):
    """Numbers as Decimal, in a form that can be compared and counted."""
    if isinstance(value, dict):
        return frozenset((key, plain(each)) for key, each in value.items())
    if isinstance(value, list):
        return tuple(map(plain, value))
    return repr(Decimal(value) if isinstance(value, Number) else value)


class Event:
    def __init__(self, order, fields, renamed_cats):
        self.order = order
        self.fields = {key: value for key, value in fields.items() if value is not None}
        get = self.fields.get
        self.ph, self.name, self.scope = get("ph"), get("name", ""), get("scope", "")
        self.cat = get("cat", "")
        self.slice_cat = renamed_cats.get(self.cat, self.cat)
        self.pid, self.tid, self.id = get("pid", "0"), get("tid", "0"), get("id")
        self.ts, self.dur = nanoseconds(get("ts")), nanoseconds(get("dur"))
        args = get("args", {})
        self.args = args if isinstance(args, dict) else {}
        self.details = {key: get(key) for key in SHOWN_WITH_ARGS & self.fields.keys()}
        self.details |= args if isinstance(args, dict) else {"args": args}

    @property
    def is_flag(self):
        return self.name in FLAGS and self.id is not None

    @property
    def is_usable(self):
        if self.ts is None:
            return bool(self.ph) and self.ph not in DRAWN and "ts" not in self.fields
        if self.ph == "X":
            return self.dur is not None and self.ts + self.dur < 2**62
        return bool(self.ph)

    @property
    def key(self):
        id2 = self.fields.get("id2", {})
        if "local" in id2:
            return self.cat, self.scope, id2["local"], self.pid
        return self.cat, self.scope, id2.get("global", self.id or ""), None


@dataclass(eq=False)
class Span:
    begin: Event
    end: int
    kind: str = "thread"
    closer: Event | None = None
    depth: int = 0
    parent: "Span | None" = None

    def __post_init__(self):
        self.start = self.begin.ts
        self.args = self.begin.details | (self.closer.args if self.closer else {})
        if self.kind == "thread" and self.begin.cat == "python_function":
            self.kind = "python_stack"

    @property
    def lane(self):
        begin = self.begin
        return self.kind, begin.pid, begin.tid if self.kind in ON_THREAD else begin.cat

    @property
    def sort_key(self):
        return self.start, -self.end, self.begin.order

    @property
    def identity(self):
        return self.begin.name, self.begin.slice_cat, self.start, self.end - self.start, self.depth


class Reading:
    def __init__(self, container):
        self.notices, self.undrawn, self.metadata = container.notices, Counter(), {}
        self.events, self.spans, self.links = [], [], []
        is_kineto = container.header.keys() & {
            "schemaVersion",
            "distributedInfo",
            "deviceProperties",
        }
        for order, fields in enumerate(container.events):
            if fields != {}:
                self._admit(Event(order, fields, CATS_OF_2021 if is_kineto else {}))
        self.events.sort(key=lambda event: event.ts)
        self._bounds()
        self.spans += [Span(event, event.ts + event.dur) for event in self.of("X")]
        self._pair_threads()
        self._pair_async()
        self.spans.sort(key=lambda span: span.sort_key)
        self._nest()
        self._link_flows()
        self._link_bound_flows()

    def of(self, phases):
        return [event for event in self.events if event.ph in set(phases)]

    def _admit(self, event):
        if event.ph == "M":
            value = event.args.get(METADATA.get(event.name))
            if isinstance(value, str):
                tid = event.tid if event.name.startswith("thread") else None
                self.metadata[event.name, event.pid, tid] = value
        elif not event.is_usable:
            self.notices["skipped_event"] += 1
        else:
            if event.ph not in DRAWN:
                self.undrawn[event.ph] += 1
            if event.ph == "X" and event.dur < 0:
                self.notices["negative_dur"] += 1
            event.dur = max(event.dur, 0) if event.ph == "X" else 0
            if event.ts is not None:
                self.events.append(event)

    def _bounds(self):
        def extent(events):
            starts, ends = [e.ts for e in events], [e.ts + e.dur for e in events]
            return min(starts, default=0), max(ends, default=0)

        rest = [event for event in self.events if event.ts != 0]
        self.first, self.last = extent(rest)
        if self.first > max(60 * 10**9, 100 * (self.last - self.first)):
            self.notices["zero_ts"] += len(self.events) - len(rest)
        else:
            self.first, self.last = extent(self.events)

    def _pair_threads(self):
        opened = defaultdict(list)
        # A flag's end may come first in the file.
        for event in sorted(self.of("BE"), key=lambda e: (e.ts, e.is_flag and e.ph == "E")):
            is_flag = event.is_flag
            begins = opened[event.pid, event.tid, (event.name, event.id) if is_flag else None]
            if event.ph == "B":
                begins.append(event)
            elif begins:
                self.spans.append(Span(begins.pop(0 if is_flag else -1), event.ts, closer=event))
            else:
                self.notices["stray_end"] += 1
        self._leave_open(opened, "thread")

    def _pair_async(self):
        opened = defaultdict(list)
        for event in self.of("beSF"):
            begins = opened[event.key]
            named = [begin for begin in begins if event.name in ("", begin.name)]
            fitting = [begin for begin in named if begin.pid == event.pid] or named
            if event.ph in "bS":
                begins.append(event)
            elif fitting:
                begins.remove(fitting[-1])
                self.spans.append(Span(fitting[-1], event.ts, "async", event))
            else:
                self.notices["stray_end"] += 1
        self._leave_open(opened, "unclosed_async")

    def _leave_open(self, opened, kind):
        for begins in opened.values():
            self.notices["unclosed"] += len(begins)
            self.spans += [Span(begin, self.last, kind) for begin in begins]

    def _nest(self):
        for index, span in enumerate(self.spans):
            earlier = [other for other in self.spans[:index] if other.lane == span.lane]
            running = [other for other in earlier if span.start < other.end]
            containers = [other for other in running if span.end <= other.end]
            span.parent = containers[-1] if containers else None
            span.depth = max((other.depth + 1 for other in containers), default=0)
            while any(other.depth == span.depth for other in running):
                span.depth += 1
            if span.kind in ON_THREAD and running != containers:
                self.notices["overlap"] += 1

    def self_time(self, span):
        covered, reached = 0, span.start
        for child in self.spans:
            if child.parent is span and child.end > reached:
                covered += child.end - max(child.start, reached)
                reached = child.end
        return span.end - span.start - covered

    def _bind(self, point):
        for kind in ON_THREAD:
            lane = [span for span in self.spans if span.lane == (kind, point.pid, point.tid)]
            if point.ph == "f" and point.fields.get("bp") != "e":
                fitting = [span for span in lane if span.start >= point.ts][:1]
            else:
                fitting = [span for span in lane if span.start == point.ts]
                fitting = fitting or [span for span in lane if span.start <= point.ts <= span.end]
            if fitting:
                return fitting[-1]
        return None

    def _link_flows(self):
        chains = defaultdict(list)
        for point in sorted(self.of("stf"), key=lambda point: (point.ts, "stf".index(point.ph))):
            chains[point.key].append(point)
        for chain in chains.values():
            alone = set(chain)
            for index, point in enumerate(chain):
                sources = [other for other in chain[:index] if other.ph in "st"]
                sources = sources or [other for other in chain if other.ph == "s"][:1]
                if point.ph != "s" and sources:
                    ends = (sources[-1], point)
                    alone -= set(ends)
                    self.links.append((point.cat, *((end.ts, self._bind(end)) for end in ends)))
            self.notices["orphan_flow"] += len(alone)

    def _link_bound_flows(self):
        latest = {}
        for span in sorted(self.spans, key=lambda span: (span.start, span.begin.order)):
            carriers = [event.fields for event in (span.begin, span.closer) if event]
            for bind_id in {each["bind_id"] for each in carriers if "bind_id" in each}:
                own = [each for each in carriers if each.get("bind_id") == bind_id]
                flows_in, source = any(each.get("flow_in") for each in own), latest.get(bind_id)
                if flows_in and source:
                    self.links.append((span.begin.cat, (source.start, source), (span.start, span)))
                elif flows_in:
                    self.notices["orphan_flow"] += 1
                if any(each.get("flow_out") for each in own):
                    latest[bind_id] = span

    def instants(self):
        for event in self.of("iIRn"):
            scope = "p" if event.ph == "n" else event.fields.get("s")
            pid = None if scope == "g" else event.pid
            tid = None if scope in ("g", "p") else event.tid
            yield event.name, event.slice_cat, pid, tid, event.ts, plain(event.details)

    def counters(self):
        series = defaultdict(list)
        for event in self.of("C"):
            values = dict(event.args)
            accelerator = values.pop("acc_id", None)
            for key, value in values.items():
                if number(value) is not None and math.isfinite(float(value)):
                    identity = event.pid, event.name, event.id, key, accelerator
                    series[identity].append((event.ts, float(value)))
        return dict(series)


def read(data):
    """The same shape as `tests.core.trace.contents.contents`, or the code of a refusal."""
    try:
        container = Container(data)
    except NotATraceError:
        return "not_a_trace"
    reading = Reading(container)
    slices = Counter(
        (
            span.lane,
            span.identity,
            reading.self_time(span),
            span.parent and span.parent.identity,
            plain(span.args),
        )
        for span in reading.spans
    )
    links = Counter(
        (cat, *((time, span and (span.lane, span.identity)) for time, span in ends))
        for cat, *ends in reading.links
    )
    instants, counters = Counter(reading.instants()), reading.counters()
    if not (slices or instants or counters):
        is_trace = re.search('"ph"|"traceEvents"', container.text)
        return "no_events" if is_trace or not any(container.events) else "not_a_trace"
    rank = container.header.get("distributedInfo", {}).get("rank")
    base_time = container.header.get("baseTimeNanoseconds")
    return {
        "slices": slices,
        "instants": instants,
        "links": links,
        "counters": counters,
        "counts": {
            "slices": sum(span.kind != "unclosed_async" for span in reading.spans),
            "instants": instants.total(),
            "flows": links.total(),
            "counter_samples": sum(map(len, counters.values())),
        },
        "metadata": reading.metadata,
        "bounds": (reading.first, reading.last),
        "notices": dict(+reading.notices),
        "undrawn": dict(reading.undrawn),
        "rank": rank and int(rank),
        "base_time_ns": base_time and int(base_time),
        "file_info": {key: plain(value) for key, value in container.header.items()},
    }
