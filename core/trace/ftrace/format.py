"""Raw ftrace text, as one of `formats`. Once it is indexed, it is Trace Event JSON."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from lanescope.core.trace.trace_event import format as converted

if TYPE_CHECKING:
    from lanescope.core.trace.indexer.builder import IndexBuilder
    from lanescope.core.trace.indexer.inputs import Inputs

DISK_SHARE = 4.0

slice_args, all_args, fill_args = converted.slice_args, converted.all_args, converted.fill_args


def read(inputs: "Inputs", builder: "IndexBuilder", progress: Callable[[float], None]) -> str:
    from lanescope.core.trace.ftrace.converter import read_file  # the window needs only args

    return read_file(inputs, builder, progress)
