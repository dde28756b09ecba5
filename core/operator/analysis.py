"""One registered table of an operator, and what it is asked."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lanescope.core.errors import RefusedError
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate, english

if TYPE_CHECKING:
    from lanescope.core.operator.operator import Operator
    from lanescope.core.roofline.chips import Chip


@dataclass(frozen=True)
class OperatorRequest:
    operator: "Operator"
    baseline: "Operator | None" = None
    # The user's choice. Without one, the file's own, if it names one.
    chip: "Chip | None" = None
    translate: Translate = english

    def require_comparable(self) -> None:
        """Raises RefusedError."""
        if self.baseline is None:
            return
        types = [each.info and each.info.op_type for each in (self.operator, self.baseline)]
        if all(types) and types[0] != types[1]:
            other = self.operator.source.path
            path = self.baseline.source.path
            raise RefusedError(path, "other_op_type", own=types[1], other=other, wanted=types[0])


@dataclass(frozen=True)
class OperatorAnalysis:
    """Its texts are `analysis.<id>.` and then `title`, `tip` and `needs`."""

    id: str
    place: int
    # All blocks; with a baseline, both sides and their difference.
    compute: Callable[[OperatorRequest], Table]
    has_data: Callable[["Operator"], bool]

    def table(self, request: OperatorRequest) -> Table:
        """Raises RefusedError, naming the file at fault or the data that is missing."""
        request.require_comparable()
        if not self.has_data(request.operator):
            faults = " ".join(request.operator.notices(request.translate))
            needs = (lambda _: faults) if faults else None
            raise RefusedError.no_data(request.operator.source.path, self.id, needs)
        return self.compute(request)
