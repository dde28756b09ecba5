"""Lists the values in a batch of events. Only scalars are decoded here; they come in millions."""

from typing import NamedTuple

import numpy as np

from lanescope.core.native.bits import byte_at, word_at
from lanescope.core.native.compiler import I64, U8, Array, OutI64, helper, inlined, kernel
from lanescope.core.training.records import Batch

# What an entry holds. The first four are numbers, as `bits` spell them.
FLOAT32, FLOAT64, FLOAT16, INTEGER, IMAGE, HISTOGRAM, TENSOR, STRINGS, AUDIO = range(9)
# Of an event as a whole. TensorBoard's writers mark the step from which a run starts again.
GRAPH, RESTART = 9, 10
# All of it is in its plugin's metadata, as hparams are.
METADATA, FORM_COUNT = 11, 12
_SESSION_START = 1
_SMALL_VALUE, _AMPLE_ROOM = 10, 1 << 19
_NOTHING = _BROKEN = -1
_VARINT, _EIGHT_BYTES, _SIZED, _FOUR_BYTES = 0, 1, 2, 5
_TF_FLOAT32, _TF_FLOAT64, _TF_INT32, _TF_STRING, _TF_INT64, _TF_FLOAT16 = 1, 2, 3, 7, 9, 19


class Entries(NamedTuple):
    """Places are within the batch."""

    steps: OutI64
    # As the bits of a double.
    wall_times: OutI64
    forms: OutI64
    # A number, or how many strings there are.
    bits: OutI64
    tag_starts: OutI64
    tag_sizes: OutI64
    plugin_starts: OutI64
    plugin_sizes: OutI64
    # Of the Value message or, for a graph, of the event.
    starts: OutI64
    sizes: OutI64


def entries_of(batch: Batch, is_tensorboard: bool) -> tuple[Entries, int]:
    """Also how many events make no sense."""
    # Room that is never filled costs nothing.
    room = min(int(batch.sizes.sum()) // _SMALL_VALUE, _AMPLE_ROOM) + 1
    while True:
        columns, broken = np.empty((len(Entries._fields), room), np.int64), np.zeros(1, np.int64)
        count = _list(
            batch.data, batch.starts, batch.sizes, is_tensorboard, Entries(*columns), broken
        )
        if count < room:
            return Entries(*columns[:, :count]), int(broken[0])
        room *= 8


def numbers_of(forms: Array, bits: Array) -> Array:
    """NaN for what is no single number."""
    numbers = np.full(len(bits), np.nan)
    for form, size in ((FLOAT32, 4), (FLOAT64, 8), (FLOAT16, 2)):
        with np.errstate(invalid="ignore"):
            numbers[forms == form] = bits[forms == form].astype(f"i{size}").view(f"f{size}")
    numbers[forms == INTEGER] = bits[forms == INTEGER]
    return numbers


@inlined
def _varint(data: Array, at: int, end: int) -> tuple[int, int]:
    """Its value, and where it ends: beyond `end` if it does not."""
    value = 0
    for place in range(min(end - at, 10)):
        value |= (byte_at(data, at + place) & 127) << 7 * place
        if byte_at(data, at + place) < 128:
            return value, at + place + 1
    return 0, end + 1


@inlined
def _field(data: Array, at: int, end: int) -> tuple[int, int, int]:
    """Its key, its value or else where its content starts, and where it ends."""
    key, at = _varint(data, at, end)
    if at > end:
        return _BROKEN, 0, end
    if key & 7 in (_EIGHT_BYTES, _FOUR_BYTES):
        value, after = word_at(data, at), at + (8 if key & 7 == _EIGHT_BYTES else 4)
    else:
        value, after = _varint(data, at, end)
    if key & 7 == _SIZED:
        value, after = after, after + value if 0 <= value <= end else end + 1
    is_sound = key > 7 and after <= end and (key & 7 <= _SIZED or key & 7 == _FOUR_BYTES)
    return (key, value, after) if is_sound else (_BROKEN, 0, end)


@inlined
def _key(number: int, wire_type: int) -> int:
    return number << 3 | wire_type


@kernel
def _list(
    data: U8, starts: I64, sizes: I64, is_tensorboard: bool, out: Entries, broken: OutI64
) -> int:
    """The count, which is the room in `out` if that was too little."""
    count, room = 0, len(out.steps)
    for record in range(len(starts)):
        at, end = starts[record], starts[record] + sizes[record]
        first, step, wall_time, is_sound = count, 0, 0, True
        while at < end and is_sound and count < room:
            key, value, at = _field(data, at, end)
            is_sound = key != _BROKEN
            if key == _key(1, _EIGHT_BYTES):
                wall_time = value
            elif key == _key(2, _VARINT):
                step = value
            elif key == _key(4, _SIZED) or (
                key == _key(7, _SIZED)
                and is_tensorboard
                and _field(data, value, at)[:2] == (_key(1, _VARINT), _SESSION_START)
            ):
                out.forms[count] = GRAPH if key == _key(4, _SIZED) else RESTART
                out.starts[count], out.sizes[count] = starts[record], sizes[record]
                out.tag_starts[count] = out.tag_sizes[count] = out.plugin_sizes[count] = 0
                count += 1
            elif key == _key(5, _SIZED):
                inner = value
                while inner < at and is_sound and count < room:
                    key, value, inner = _field(data, inner, at)
                    is_sound = key != _BROKEN
                    if key == _key(1, _SIZED):
                        is_sound = _read_value(data, value, inner, is_tensorboard, out, count)
                        count += out.forms[count] != _NOTHING
        if count == room:
            return room
        if not is_sound:
            count, broken[0] = first, broken[0] + 1
        for row in range(first, count):
            out.steps[row], out.wall_times[row] = step, wall_time
    return count


@helper
def _read_value(
    data: Array, at: int, end: int, is_tensorboard: bool, out: Entries, row: int
) -> bool:
    form, bits, out.starts[row], out.sizes[row] = _NOTHING, 0, at, end - at
    out.tag_starts[row] = out.tag_sizes[row] = out.plugin_starts[row] = out.plugin_sizes[row] = 0
    key = 0
    while at < end:
        key, value, at = _field(data, at, end)
        if key == _key(1, _SIZED):
            out.tag_starts[row], out.tag_sizes[row] = value, at - value
        elif key in (_key(2, _FOUR_BYTES), _key(3, _FOUR_BYTES)):
            form, bits = FLOAT32, value
        elif key == _key(4, _SIZED):
            form = IMAGE
        elif key == _key(5 if is_tensorboard else 9, _SIZED):
            form = HISTOGRAM
        elif key == _key(6, _SIZED) and is_tensorboard:
            form = AUDIO
        elif key == _key(8, _SIZED):
            form, bits = _read_tensor(data, value, at) if is_tensorboard else (TENSOR, 0)
        elif key == _key(9, _SIZED):
            start, stop = _first_field(data, value, at)
            start, stop = _first_field(data, start, stop)
            out.plugin_starts[row], out.plugin_sizes[row] = start, stop - start
    if form == _NOTHING and out.plugin_sizes[row]:
        form = METADATA
    out.forms[row], out.bits[row] = form, bits
    return key != _BROKEN


@helper
def _first_field(data: Array, at: int, end: int) -> tuple[int, int]:
    while at < end:
        key, value, at = _field(data, at, end)
        if key == _key(1, _SIZED):
            return value, at
    return 0, 0


@helper
def _read_tensor(data: Array, at: int, end: int) -> tuple[int, int]:
    """TensorFlow 2 writes a scalar as a tensor of one element."""
    dtype, bits, strings, is_single = 0, 0, 0, True
    while at < end:
        key, value, at = _field(data, at, end)
        number, is_sized = key >> 3, key & 7 == _SIZED
        if key == _key(1, _VARINT):
            dtype = value
        elif key == _key(2, _SIZED):
            is_single = _has_one_element(data, value, at)
        elif key == _key(8, _SIZED):
            strings += 1
        elif number in (4, 5, 6):
            bits = word_at(data, value) if is_sized else value
            if number == 4 and at - value == 4:
                bits = bits << 32 >> 32
        elif number in (7, 10, 13):
            bits = _varint(data, value, at)[0] if is_sized else value
    if dtype == _TF_STRING:
        return STRINGS, strings
    if is_single and dtype in (_TF_INT32, _TF_INT64):
        return INTEGER, bits
    if is_single and dtype in (_TF_FLOAT32, _TF_FLOAT64, _TF_FLOAT16):
        return (
            FLOAT32 if dtype == _TF_FLOAT32 else FLOAT64 if dtype == _TF_FLOAT64 else FLOAT16,
            bits,
        )
    return TENSOR, 0


@helper
def _has_one_element(data: Array, at: int, end: int) -> bool:
    while at < end:
        key, start, at = _field(data, at, end)
        if key == _key(2, _SIZED) and _field(data, start, at)[:2] != (_key(1, _VARINT), 1):
            return False
    return True
