"""The trace inside an operator's file, as one of `formats`. The index keeps a copy of its JSON."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lanescope.core.errors import RefusedError
from lanescope.core.operator.container import Container, Kind
from lanescope.core.trace.cache import unpacked_file
from lanescope.core.trace.indexer.inputs import Inputs
from lanescope.core.trace.trace_event import format as copied

if TYPE_CHECKING:
    from lanescope.core.trace.indexer.builder import IndexBuilder

DISK_SHARE = 1 + copied.DISK_SHARE
_PIECE_BYTES = 4 << 20
_COPYING_SHARE = 0.2

slice_args, all_args, fill_args = copied.slice_args, copied.all_args, copied.fill_args


def read(inputs: Inputs, builder: "IndexBuilder", progress: Callable[[float], None]) -> str:
    container = Container(inputs.paths[0])
    record = container.started(Kind.TRACE)
    if record is None:
        raise RefusedError(container.path, "no_embedded_trace")
    copy = unpacked_file(inputs.folder, 0)
    with copy.open("wb") as file:
        for piece in container.pieces(record, _PIECE_BYTES):
            file.write(piece)
            progress(file.tell() / record.length * _COPYING_SHARE)
    try:
        why_empty = copied.read(
            Inputs([copy], inputs.folder),
            builder,
            lambda done: progress(1 - (1 - done) * (1 - _COPYING_SHARE)),
        )
    except RefusedError as refusal:  # it names the copy
        raise RefusedError(container.path, "damaged_record", offset=record.offset) from refusal
    if record == container.cut:
        builder.notices["truncated"] = 1
    for offsets in builder.manifest.notice_offsets.values():
        offsets[:] = [record.start + offset for offset in offsets]
    return why_empty
