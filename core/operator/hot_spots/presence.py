"""Whether an operator has these records, from their headers alone."""

from collections.abc import Callable

from lanescope.core.operator.container import Kind, Record
from lanescope.core.operator.operator import Operator


def records_of(operator: Operator, *kinds: Kind) -> list[Record]:
    container = operator.container
    return [each for kind in kinds for each in container.of_kind(kind)] if container else []


def having(*kinds: Kind) -> Callable[[Operator], bool]:
    return lambda operator: bool(records_of(operator, *kinds))
