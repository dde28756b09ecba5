"""A table as a line chart: its first column is x, and each further column of numbers a series."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise

import numpy as np

from lanescope.core.analysis.serving.cells import as_reals
from lanescope.core.native.compiler import Array
from lanescope.core.tables.charts import Curve, Curves
from lanescope.core.tables.column import MISSING, Column
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate

_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
_LOCAL_EPOCH = _EPOCH.replace(tzinfo=None)


def curves_of(table: Table, translate: Translate) -> Curves:
    first, *others = table.columns
    x, x_title = _axis(first, table.rows, translate)
    order = np.argsort(x, kind="stable")
    x, curves = x[order], []
    for column in others:
        if column.texts is None:
            y = as_reals(column.values(order))
            if (is_point := np.isfinite(x) & np.isfinite(y)).any():
                curves.append(Curve(column.heading, x[is_point], y[is_point]))
    return Curves(tuple(curves), x_title, curves[0].name if len(curves) == 1 else "")


def _axis(column: Column, rows: Array, translate: Translate) -> tuple[Array, str]:
    """Numbers as they are, dates as seconds from the first, and other text as its row's number."""
    values, texts = column.values(rows), column.texts
    if texts is None:
        return as_reals(values), column.heading
    joined = texts.text.tobytes().decode("latin-1").replace("/", "-")  # a character for each byte
    by_code = (_microseconds(joined[low:high]) for low, high in pairwise(texts.starts.tolist()))
    moments = np.append(np.fromiter(by_code, np.int64), MISSING)[values]
    dated = np.flatnonzero(moments != MISSING)
    if not len(dated):
        return rows + 1.0, translate("serving.row")
    earliest, seconds = dated[moments[dated].argmin()], np.full(len(rows), np.nan)
    seconds[dated] = (moments[dated] - moments[earliest]) / 1e6
    return seconds, translate("serving.since", name=column.heading, first=texts[values[earliest]])


def _microseconds(text: str) -> int:
    """The fraction may follow colons: "12:00:01:250000", or "12:00:01:250:000"."""
    pieces = text.split(":", 3)
    if len(pieces) > 3 and pieces[2].isdigit():
        text = f"{pieces[0]}:{pieces[1]}:{pieces[2]}.{pieces[3].replace(':', '')}"
    try:
        moment = datetime.fromisoformat(f"1970-01-01 {text}" if text[2:3] == ":" else text)
    except ValueError:
        return MISSING
    return (moment - (_EPOCH if moment.tzinfo else _LOCAL_EPOCH)) // _MICROSECOND
