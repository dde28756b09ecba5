"""Reads each record once for an operator, on any thread."""

import pickle
import threading
from typing import Any
from weakref import WeakKeyDictionary

from lanescope.core.children import Child
from lanescope.core.errors import RefusedError
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.container import Container, Kind, Record
from lanescope.core.operator.hot_spots.parsing import parse
from lanescope.core.operator.hot_spots.presence import records_of
from lanescope.core.operator.operator import Operator
from lanescope.core.text import Translate

# Parsing holds the GIL. For more than this, the window would stand still.
LARGEST_PARSED_HERE = 1 << 20
_kept: WeakKeyDictionary[Operator, dict[Kind, tuple[threading.Lock, list[Any]]]]
_kept = WeakKeyDictionary()


def parsed(operator: Operator, kind: Kind) -> Any:
    """What `parse` makes of the first such record; None without one. Raises RefusedError."""
    container, records = operator.container, records_of(operator, kind)
    if not (container and records):
        return None
    lock, outcome = _kept.setdefault(operator, {}).setdefault(kind, (threading.Lock(), []))
    with lock:
        if not outcome:
            read = parse if records[0].size <= LARGEST_PARSED_HERE else _parse_in_child
            try:
                outcome += read(container, records[0]), None
            except RefusedError as refusal:  # not kept itself: its traceback holds the operator
                outcome += None, (refusal.code, refusal.details)
    return _unpacked(container, *outcome)


def parsed_or_noted(
    operator: Operator | None, kind: Kind, notices: list[str], translate: Translate
) -> Any:
    """For a record that the rest can do without."""
    try:
        return operator and parsed(operator, kind)
    except RefusedError as refusal:
        notices.append(refusal.text(translate))
        return None


def parsed_baseline(request: OperatorRequest, kind: Kind, notices: list[str]) -> Any:
    """Where the baseline has nothing to compare, a notice says so."""
    if request.baseline and not records_of(request.baseline, kind):
        notices.append(request.translate("hot_spots.baseline_lacks"))
    return parsed_or_noted(request.baseline, kind, notices, request.translate)


def _parse_in_child(container: Container, record: Record) -> Any:
    child = Child("lanescope.core.operator.hot_spots.worker", hears_errors=False)
    try:
        # Our own child's arrays: nothing of the input is unpickled.
        reply = pickle.load(child.ask([str(container.path), record]))
    except (EOFError, pickle.UnpicklingError) as error:
        raise RefusedError(container.path, "reader_died", status=child.wait()) from error
    finally:
        child.close()
    # The child cannot tell whether the file has changed since it was opened. A read does.
    container.read(record._replace(size=0, pad=0))
    return _unpacked(container, *reply)


def _unpacked(container: Container, result: Any, refusal: tuple[str, dict[str, Any]] | None) -> Any:
    if refusal:
        raise RefusedError(container.path, refusal[0], **refusal[1])
    return result
