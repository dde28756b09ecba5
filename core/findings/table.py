"""The findings as a table."""

import numpy as np

from lanescope.core.findings.diagnosis import Diagnosis
from lanescope.core.findings.wording import runs_of, scope_of, words_for
from lanescope.core.tables.column import MISSING, Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.tables.texts import Coded
from lanescope.core.text import Translate


def findings_table(diagnosis: Diagnosis, translate: Translate) -> Table:
    findings = diagnosis.findings
    words = [words_for(each, diagnosis, translate) for each in findings]
    spans = [each.place.span or (None, None) for each in findings]

    def numbers(column_id: str, unit: Unit, values: list[int | None]) -> Column:
        filled = [MISSING if each is None else each for each in values]
        return Column.of(column_id, unit, np.array(filled, np.int64))

    def texts(column_id: str, values: list[object]) -> Column:
        return Column.text(column_id, Coded.of([f"{each}" if each else None for each in values]))

    shares = np.array(list(map(diagnosis.percent, findings))).round(2)
    columns = (
        texts("kind", [each.kind for each in findings]),
        texts("priority", ["minor" if each.is_minor else "major" for each in findings]),
        numbers("time_at_stake_ns", Unit.MILLISECONDS, [each.stake_ns for each in findings]),
        Column.of("share_percent", Unit.PERCENT, shares),
        numbers("rank", Unit.ID, [each.place.rank for each in findings]),
        texts("ranks", [runs_of(each.ranks) for each in findings]),
        numbers("step", Unit.ID, [each.step for each in findings]),
        numbers("start_ns", Unit.NANOSECONDS, [start for start, _ in spans]),
        numbers("end_ns", Unit.NANOSECONDS, [end for _, end in spans]),
        texts("cause", [each.facts.get("cause") for each in findings]),
        texts("reason", [each.facts.get("reason") for each in findings]),
        texts("finding", [each.title for each in words]),
        texts("evidence", [each.evidence for each in words]),
        texts("what_to_try", [each.advice for each in words]),
    )
    caption = scope_of(diagnosis, translate)
    notices = tuple(diagnosis.notices(translate))
    return Table(columns, len(findings), caption=caption, notices=notices)
