"""The tables of each operator."""

from dataclasses import replace

from lanescope.core.asking.question import Answer, Question, led_by_title, titles_of
from lanescope.core.errors import RefusedError
from lanescope.core.operator.choosing import operator_requests
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.registry import operator_tables


def available(question: Question) -> dict[str, str]:
    operators = list(map(Operator, question.found.operators))
    return titles_of(*(x.id for x in operator_tables().values() if any(map(x.has_data, operators))))


def answers(question: Question, table_id: str) -> list[Answer] | None:
    """Those without the data are left out, unless all are."""
    if not (analysis := operator_tables().get(table_id)):
        return None
    path, sources, found = question.path, question.found.operators, []
    if question.span or question.options or question.rank is not None:
        raise RefusedError(path, "not_for_operators", table=table_id)
    requests = operator_requests(path, sources, question.baseline, question.chip)
    for request in [each for each in requests if analysis.has_data(each.operator)] or requests[:1]:
        table, source = analysis.table(request).flattened(), request.operator.source
        notices = [*request.operator.notices(), *table.notices]
        if baseline := request.baseline:
            notices += [f"{baseline.source.path}: {each}" for each in baseline.notices()]
        table = led_by_title(table, "operator", source.title, len(requests))
        found.append(Answer(source.path, replace(table, notices=tuple(notices))))
    return found
