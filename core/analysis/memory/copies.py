"""The direction and size of each copy on a device's streams."""

import re
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Role
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.tables.column import MISSING
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.trace.arg_columns import arg_columns

_SIZE_KEYS = ("data size(Byte)", "size(B)", "bytes")
_DIRECTION_KEYS = ("memcpy direction", "operation", "Operation", "OPERATION")
# CUDA has "Memcpy HtoD", and ROCm that or "CopyHostToDevice".
_IN_NAME = re.compile(r"\b([HDAP])to([HDAP])\b|(Host|Device|Peer)To(Host|Device|Peer)")
_PLACES = {"H": "host", "D": "device", "A": "array", "P": "peer"}


class Copies(NamedTuple):
    # Ascending.
    ids: Array
    directions: Coded
    sizes: Array


def copies_in(request: Request) -> Copies:
    every, ids = _all_copies(request.subject), request.slices(Role.COPY)
    rows = every.ids.searchsorted(ids)
    return Copies(ids, every.directions.at(rows), every.sizes[rows])


@kept
def _all_copies(subject: Subject) -> Copies:
    ids = np.flatnonzero(subject.roles.of_slice == Role.COPY).astype(np.int32)
    ids = ids[subject.owns_lane[subject.trace.lanes_of(ids)]]
    found = arg_columns(subject.trace, ids, integers=_SIZE_KEYS, texts=_DIRECTION_KEYS)
    sizes = np.max([*found.integers.values()], axis=0)
    stated = np.max([each.codes for each in found.texts.values()], axis=0)
    stated_texts = found.texts[_DIRECTION_KEYS[0]].texts
    names, name_of_copy = np.unique(subject.trace.columns.name[ids], return_inverse=True)
    directions = Coded.of(
        [_direction_in(subject.texts[name]) for name in names.tolist()]
        + [stated_texts[code].strip().lower() or "unknown" for code in range(len(stated_texts))]
    )
    rows = np.where(stated == NO_TEXT, name_of_copy, len(names) + stated)
    return Copies(ids, directions.at(rows), np.where(sizes < 0, MISSING, sizes))


def _direction_in(name: str) -> str:
    found = _IN_NAME.search(name)
    return " to ".join(_PLACES[end[0]] for end in found.groups() if end) if found else "unknown"
