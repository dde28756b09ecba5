"""Says in words which parts of an operator's files are not whole."""

from collections.abc import Iterator

from lanescope.core.errors import RefusedError
from lanescope.core.operator.container import Container, Kind
from lanescope.core.operator.counters import Loss
from lanescope.core.operator.shapes import ShapeError
from lanescope.core.text import Translate


def _section(kind: int, translate: Translate) -> str:
    name = next((each.name.lower() for each in Kind if each == kind), "other")
    return translate(f"operator_section.{name}", kind=kind)


def of_refusal(refusal: RefusedError, translate: Translate) -> str:
    return translate("operator_loss.file", name=refusal.path.name, cause=refusal.cause(translate))


def of_container(container: Container, translate: Translate) -> Iterator[str]:
    for gap in container.gaps:
        yield translate("operator_loss.gap", first=gap[0], last=gap[-1])
    if container.cut:
        yield translate("operator_loss.cut", section=_section(container.cut.kind, translate))


def of_section(
    kind: Kind, skipped_rows: int, fault: RefusedError | ShapeError | None, translate: Translate
) -> Iterator[str]:
    section = _section(kind, translate)
    if isinstance(fault, ShapeError):
        yield translate("operator_loss.shape", section=section)
    elif fault and fault.code == "damaged_record":
        yield translate("operator_loss.damaged", section=section)
    elif fault:
        yield of_refusal(fault, translate)
    elif skipped_rows:
        yield translate("operator_loss.rows", section=section, count=skipped_rows)


def of_table(loss: Loss, translate: Translate) -> Iterator[str]:
    if loss.refusal:
        yield of_refusal(loss.refusal, translate)
    if loss.is_cut:
        yield translate("operator_loss.cut_table", name=loss.path.name)
    for what, count in (("rows", loss.rows), ("cells", loss.cells)):
        if count:
            yield translate(f"operator_loss.{what}", section=loss.path.name, count=count)
