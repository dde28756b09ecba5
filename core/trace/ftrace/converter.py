"""Turns raw text into a Trace Event file in the index, and reads that."""

from collections.abc import Callable

from lanescope.core.native.interning import Pool
from lanescope.core.trace.cache import unpacked_file
from lanescope.core.trace.ftrace.lines import BAD, LOST, read_events
from lanescope.core.trace.ftrace.scheduling import Schedule
from lanescope.core.trace.ftrace.writing import Writer
from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.indexer.inputs import Inputs
from lanescope.core.trace.source import Source
from lanescope.core.trace.trace_event import reader

_CONVERTING_SHARE = 0.6
_NOTICES = {BAD: "bad_line", LOST: "lost_events"}
_KEPT_OFFSETS = 5


def read_file(inputs: Inputs, builder: IndexBuilder, progress: Callable[[float], None]) -> str:
    """Raw text is never split into parts."""
    draft, offsets = inputs.folder / "converted", dict[str, list[int]]()

    def convert(_: int, source: Source) -> None:
        pool, schedule, writer, known = Pool(), Schedule(), Writer(), 0
        pool.add(b"")
        with draft.open("wb") as file:
            file.write(b"[")
            for events in read_events(source, pool, builder.tuning.chunk_bytes):
                texts, known = list(map(pool.get, range(known, len(pool)))), len(pool)
                schedule.add_texts(texts)
                writer.add_texts(texts)
                writer.write(schedule.spans_ended_by(events), file)
                for kind, notice in _NOTICES.items():
                    if found := events["offset"][events["kind"] == kind].tolist():
                        builder.notices[notice] += len(found)
                        offsets[notice] = [*offsets.get(notice, ()), *found][:_KEPT_OFFSETS]
                progress(source.fraction(events["offset"].max(initial=0)) * _CONVERTING_SHARE)
            file.write(b"]")  # the reader passes over the spare comma

    inputs.read_each(convert, builder.notices)
    # Args are read from there. It takes the place of what was unpacked from gzip.
    converted = Inputs([draft.replace(unpacked_file(inputs.folder, 0))], inputs.folder)
    reader.read_files(
        converted, builder, lambda done: progress(1 - (1 - done) * (1 - _CONVERTING_SHARE))
    )
    builder.manifest.hints.clear()  # they are about other producers of JSON
    builder.manifest.notice_offsets |= offsets
    return "no_scheduling"
