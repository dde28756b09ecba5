"""Decodes an image, a text, a histogram or a tensor when someone looks at it."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from google.protobuf.message import DecodeError

from lanescope.core.errors import RefusedError
from lanescope.core.graph.readers import mindspore, tensorflow
from lanescope.core.plain_file import opened
from lanescope.core.training.log_file import FIRST_IMAGE, PYTORCH_TENSORS
from lanescope.core.training.model import (
    HISTOGRAMS,
    IMAGES,
    TENSORS,
    TEXTS,
    Histogram,
    Image,
    Place,
    Tensor,
)
from lanescope.core.training.schema import MINDSPORE, TENSORBOARD


def load(kind: str, place: Place, position: int, is_tensorboard: bool) -> Any:
    """Raises RefusedError."""
    with opened(place.path) as file:
        file.seek(place.offset)
        content = file.read(place.size)
    try:
        value = (TENSORBOARD if is_tensorboard else MINDSPORE)["Value"].FromString(content)
        if len(content) < place.size or not value.ListFields():
            raise DecodeError
        if kind == IMAGES:
            return _image(value, position)
        with np.errstate(over="ignore", invalid="ignore"):  # infinite edges are data
            return (_OF_TENSORBOARD if is_tensorboard else _OF_MINDSPORE)[kind](value)
    except (DecodeError, ValueError, TypeError, IndexError, OverflowError) as error:
        raise RefusedError(place.path, "damaged_value", offset=f"{place.offset:,}") from error


def _image(value: Any, position: int) -> Image:
    if value.HasField("image"):
        return Image(value.image.encoded, value.image.width, value.image.height)
    strings = list(getattr(value.tensor, "string_data", ()))
    return Image(strings[FIRST_IMAGE + position], int(strings[0]), int(strings[1]))


def _mindspore_histogram(value: Any) -> Histogram:
    found = value.histogram
    rows = np.array([(each.left, each.width, each.count) for each in found.buckets], np.float64)
    lefts, widths, counts = rows.reshape(-1, 3).T
    return Histogram(
        lefts, widths, counts, *(getattr(found, name) for name in Histogram._fields[3:])
    )


def _mindspore_tensor(value: Any) -> Tensor:
    """Whatever its type, the values are logged as floats."""
    tensor = value.tensor
    values = np.array(tensor.float_data, np.float32)
    return Tensor(values.reshape(_shape(tensor.dims)), mindspore.DTYPES.get(tensor.dtype, ""))


def _shape(dims: Any) -> tuple[int, ...]:
    if any(size < 0 for size in dims):
        raise ValueError(dims)
    return tuple(dims)


def _tensorboard_tensor(value: Any) -> Tensor:
    tensor = value.tensor
    dtype = tensorflow.DTYPES.get(tensor.dtype, "")
    stored = "uint16" if dtype == "bfloat16" else dtype
    if tensor.raw_data:
        values = np.frombuffer(tensor.raw_data, stored)
    elif tensor.half_data and value.metadata.plugin.name == PYTORCH_TENSORS:
        # It gives each the bits of a float32.
        values = np.array(tensor.half_data, np.int32).view(np.float32)
    elif tensor.half_data:
        values = np.array(tensor.half_data, np.uint16).view(stored)
    elif parts := tensor.complex64_parts or tensor.complex128_parts:
        values = np.array(parts, np.float64).view(np.complex128).astype(stored, casting="same_kind")
    else:
        lists = (each for field, each in tensor.ListFields() if field.name.endswith("_data"))
        values = np.array(next(lists, ()), stored)
    if dtype == "bfloat16" and values.dtype == np.uint16:
        values = (values.astype(np.uint32) << 16).view(np.float32)
    shape = _shape([dim.size for dim in tensor.shape.dims])
    if len(values) == 1 and prod(shape) < 2**24:  # one value may stand for all
        return Tensor(np.full(shape, values[0]), dtype)
    return Tensor(values.reshape(shape), dtype)


def _tensorboard_histogram(value: Any) -> Histogram:
    if value.HasField("tensor"):  # it has no sum, so the middles of its buckets stand in
        buckets = _tensorboard_tensor(value).values.astype(float, casting="same_kind")
        lefts, rights, counts = buckets.reshape(-1, 3).T
        low, high = lefts.min(initial=np.inf), rights.max(initial=-np.inf)
        total = counts @ (lefts + rights) / 2
        return Histogram(lefts, rights - lefts, counts, round(counts.sum()), low, high, total)
    found = value.histogram
    # The outermost buckets reach to the largest double.
    edges = np.clip([found.minimum, *found.limits], found.minimum, found.maximum)
    counts = np.array(found.counts, np.float64).reshape(len(edges) - 1)
    figures = round(found.total), found.minimum, found.maximum, found.sum
    return Histogram(edges[:-1], np.diff(edges), counts, *figures)


def _tensorboard_text(value: Any) -> str:
    """A table of strings has a line for each row."""
    cells = [each.decode(errors="replace") for each in value.tensor.string_data]
    dims = value.tensor.shape.dims
    width = max(dims[-1].size, 1) if len(dims) > 1 else 1
    return "\n".join("\t".join(cells[at : at + width]) for at in range(0, len(cells), width))


_Decoders = dict[str, Callable[[Any], object]]
_OF_MINDSPORE: _Decoders = {HISTOGRAMS: _mindspore_histogram, TENSORS: _mindspore_tensor}
_OF_TENSORBOARD: _Decoders = {
    HISTOGRAMS: _tensorboard_histogram,
    TENSORS: _tensorboard_tensor,
    TEXTS: _tensorboard_text,
}
