"""The tables of all training runs."""

from lanescope.core.asking.question import Answer, Question, titles_of
from lanescope.core.errors import RefusedError
from lanescope.core.training.analysis import RunRequest, run_tables


def available(question: Question) -> dict[str, str]:
    runs = [] if question.baseline else question.runs
    return titles_of(*(x.id for x in run_tables().values() if any(map(x.has_data, runs))))


def answers(question: Question, table_id: str) -> list[Answer] | None:
    if not (analysis := run_tables().get(table_id)):
        return None
    question.refuse_if(table_id, question.span, question.options, question.baseline, question.chip)
    if not (runs := list(filter(analysis.has_data, question.runs))):
        raise RefusedError.no_data(question.path, table_id)
    return [Answer(question.path, analysis.compute(RunRequest(runs, question.rank)).flattened())]
