"""The names of slices that may be absent."""

import numpy as np

from lanescope.core.analysis.subject import Subject
from lanescope.core.native.compiler import Array
from lanescope.core.tables.texts import NO_TEXT
from lanescope.core.trace.schema import NONE


def names_of(subject: Subject, ids: Array) -> Array:
    """Codes of the subject's texts."""
    return np.where(ids == NONE, NO_TEXT, subject.trace.columns.name[ids])
