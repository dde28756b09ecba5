"""Reads the Trace Event JSON files of one rank into an index builder."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from lanescope.core.errors import RefusedError
from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.indexer.inputs import Inputs
from lanescope.core.trace.source import Source
from lanescope.core.trace.trace_event import header
from lanescope.core.trace.trace_event.chunk import Chunk, Outcome
from lanescope.core.trace.trace_event.collector import Collector
from lanescope.core.trace.trace_event.envelope import Envelope, Shape, Stop
from lanescope.core.trace.trace_event.event import runs_to_end

# TensorFlow and XLA stop exporting at this many events unless told otherwise.
_EXPORT_CAP = 1_000_000


def read_files(inputs: Inputs, builder: IndexBuilder, progress: Callable[[float], None]) -> str:
    """Returns the refusal for files that gave nothing to draw."""
    collector, refusals = Collector(builder), []
    keys: dict[str, str] = {}

    def read_part(part: int, source: Source) -> None:
        collector.start_file(part)
        reader = _FileReader(
            source, builder, collector, lambda done: progress(inputs.fraction(part, done))
        )
        keys.update(reader.read())
        refusals.append(reader.why_empty())

    inputs.read_each(read_part, builder.notices)
    collector.finish()
    header.apply(keys, builder)
    if collector.events == _EXPORT_CAP:
        builder.manifest.hints.append("export_cap")
    return refusals[0]


class _FileReader:
    def __init__(
        self,
        source: Source,
        builder: IndexBuilder,
        collector: Collector,
        progress: Callable[[float], None],
    ) -> None:
        self._source, self._builder, self._tuning = source, builder, builder.tuning
        self._collector, self._envelope, self._progress = collector, Envelope(source), progress
        size, count = self._tuning.chunk_bytes, self._tuning.threads + 2
        self._chunks = [Chunk(source, size) for _ in range(count)]

    def read(self) -> dict[str, str]:
        """Returns the top-level keys."""
        opening = self._envelope.open()
        if opening is None:
            damaged = self._source.fault == "damaged_gzip"
            raise RefusedError(self._source.path, "damaged_gzip" if damaged else "not_a_trace")
        resume: int | None = opening.offset
        damaged = opening.damaged
        with ThreadPoolExecutor(self._tuning.threads) as pool:
            while resume is not None:
                if damaged:
                    self._collector.note_loss("skipped_event", [resume])
                resume = self._read_past(self._scan_array(pool, resume, damaged), opening.shape)
                damaged = True
        return self._envelope.keys

    def why_empty(self) -> str:
        """The refusal for a file that gave nothing to draw."""
        notices = self._builder.notices
        for cause in ("oversized_event", "too_deep", "damaged_gzip"):
            if notices[cause] or cause == self._source.fault:
                return cause
        head = self._source.read(0, 1 << 16)
        looks_right = self._collector.saw_phase or b'"ph"' in head or b'"traceEvents"' in head
        return "no_events" if looks_right or not self._collector.last_loss else "not_a_trace"

    def _scan_array(self, pool: ThreadPoolExecutor, start: int, seeking: bool) -> Outcome:
        """Scans chunks side by side. All but the first guess where their first event is."""
        size = self._tuning.chunk_bytes
        idle, low = list(self._chunks), start
        running: deque[tuple[Chunk, int, Future[Outcome]]] = deque()
        state = Outcome(None, start, seeking)
        try:
            while not state.closed:
                while idle and self._source.reaches(low, wait=not running):
                    chunk = idle.pop()
                    guess = pool.submit(chunk.scan, low, low + size, seeking or low > start)
                    running.append((chunk, low, guess))
                    low += size
                if not running:
                    break
                chunk, chunk_start, guess = running.popleft()
                outcome, stop = guess.result(), chunk_start + size
                if state.position < stop:
                    is_right = (
                        state.position == chunk_start
                        if state.seeking or chunk_start == start
                        else state.position == outcome.first_event
                    )
                    state = outcome if is_right else chunk.scan(state.position, stop, state.seeking)
                    self._collector.add(chunk)
                idle.append(chunk)
                self._progress(self._source.fraction(stop))
        finally:
            for _, _, guess in running:
                guess.exception()
        return state

    def _read_past(self, outcome: Outcome, shape: Shape) -> int | None:
        """Reads what follows the events. Returns an offset if more may lie beyond damage."""
        if not outcome.closed:
            self._end_unclosed(outcome.seeking, shape)
            return None
        offset = outcome.position + 1
        if shape == Shape.OBJECT:
            stop, end = self._envelope.read_keys(offset)
            if stop == Stop.CUT and b'"ph"' not in self._source.read(end, 1 << 20):
                self._builder.notices["truncated"] = 1
                return None
            offset = end if stop in (Stop.CLOSED, Stop.EVENTS) else offset
        return None if self._envelope.is_end(offset) else offset

    def _end_unclosed(self, in_damage: bool, shape: Shape) -> None:
        """A bare array may simply stop. Otherwise the file was cut, or its last event is broken."""
        loss = self._collector.last_loss
        if in_damage and loss:
            notice, offset = loss
            cut_short = notice == "skipped_event" and runs_to_end(self._source, offset)
            if not cut_short and self._envelope.closes_after(offset, shape):
                return
            if notice == "skipped_event":
                self._collector.withdraw_last_loss()
        elif shape != Shape.OBJECT:
            return
        self._builder.notices["truncated"] = 1
