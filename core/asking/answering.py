"""Puts a question to each kind of input that its path holds. The others are never imported."""

from collections.abc import Iterator
from importlib import import_module
from typing import Protocol, cast

from lanescope.core.asking.question import Answer, Question
from lanescope.core.errors import RefusedError

# The ids of a trace's tables are known only once it is open, so it is asked last.
_ASKED = ("operators", "graphs", "runs", "clusters", "traces")
_LISTED = ("traces", "operators", "clusters", "graphs", "runs")


class _Domain(Protocol):
    """A module of this package."""

    def available(self, question: Question) -> dict[str, str]: ...

    def answers(self, question: Question, table_id: str) -> list[Answer] | None:
        """None if it has no such table."""


def available(question: Question) -> dict[str, str]:
    """The title of each table that applies, by its id. Raises RefusedError."""
    titles: dict[str, str] = {}
    for domain in _domains(question, _LISTED):
        titles |= domain.available(question)
    return titles


def answers(question: Question, table_id: str) -> list[Answer]:
    """Raises RefusedError."""
    if question.baseline_rank is not None:
        question.refuse_if(table_id, not question.baseline, not question.found.ranks)
    for domain in _domains(question, _ASKED):
        if found := domain.answers(question, table_id):
            return found
    known = ", ".join(available(question)) or "–"
    raise RefusedError(question.path, "no_such_table", table=table_id, tables=known)


def _domains(question: Question, names: tuple[str, ...]) -> Iterator[_Domain]:
    found = question.found
    inputs = {
        "traces": found.ranks,
        "clusters": found.ranks,
        "operators": found.operators,
        "graphs": found.graphs or found.runs,
        "runs": found.runs,
    }
    return (cast(_Domain, import_module(f".{x}", __package__)) for x in names if inputs[x])
