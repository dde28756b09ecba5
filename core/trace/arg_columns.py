"""A few args of very many slices at once, as columns."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import Coded, Texts
from lanescope.core.trace.arg_values import ArgValues
from lanescope.core.trace.details import source_files
from lanescope.core.trace.formats import load_format
from lanescope.core.trace.model import Trace


class ArgColumns(NamedTuple):
    """By key, a value for each slice. Null is no value."""

    # MISSING unless it is a whole number, quoted or not, that fits in 64 bits.
    integers: dict[str, Array]
    # What is not a string is given as JSON. All keys share one `Texts`.
    texts: dict[str, Coded]


def arg_columns(
    trace: Trace, ids: Array, *, integers: Sequence[str] = (), texts: Sequence[str] = ()
) -> ArgColumns:
    """For slices or instants, in any order. Raises SourceChangedError."""
    ids = np.asarray(ids, np.int64)
    values = ArgValues(len(ids), integers, texts)
    with source_files(trace) as files:
        load_format(trace.manifest.format).fill_args(trace, ids, files, values)
    pooled = Texts.pooled(values.pool)
    return ArgColumns(
        values.integers, {key: Coded(codes, pooled) for key, codes in values.codes.items()}
    )
