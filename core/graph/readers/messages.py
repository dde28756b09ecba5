"""Decodes a graph's message from its file."""

from pathlib import Path
from typing import Any

from google.protobuf.message import DecodeError

from lanescope.core.errors import RefusedError
from lanescope.core.graph.readers.wire import CutError, WireError, without_weights
from lanescope.core.plain_file import opened


def read_message(
    path: Path, message: Any, offset: int = 0, size: int | None = None, guide: Any = None
) -> Any:
    """`guide` is the class that says where the weights are, if `message` leaves parts as bytes."""
    with opened(path) as file:
        end = file.seek(0, 2) if size is None else offset + size
        try:
            descriptor = (guide or message).DESCRIPTOR
            found = message.FromString(without_weights(file, offset, end, descriptor))
        except CutError as error:
            raise RefusedError(path, "graph_cut") from error
        except (WireError, DecodeError) as error:
            raise RefusedError(path, "graph_damaged") from error
    if "graph" in descriptor.fields_by_name and not found.HasField("graph"):
        raise RefusedError(path, "graph_cut")
    return found
