"""The tables of each rank, with or without a baseline."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lanescope.core.analysis.choosing import applicable, chosen_analysis, require_offered
from lanescope.core.analysis.ranks import led_by_rank, tables_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.slice_table import rank_column
from lanescope.core.analysis.subject import Subject
from lanescope.core.asking.question import Answer, Question, titles_of
from lanescope.core.compare.partners import partner_of, subject_title
from lanescope.core.compare.sides import compared_table, has_device_work
from lanescope.core.compare.step_changes import OPTIONS, STEP_CHANGES, step_changes
from lanescope.core.compare.tables import BASELINE
from lanescope.core.errors import RefusedError
from lanescope.core.operator.choosing import chosen_chip
from lanescope.core.tables.table import Table
from lanescope.core.text import english


def available(question: Question) -> dict[str, str]:
    subjects = question.subjects
    titles = {x.id: x.text("title", subjects[0].platform, english) for x in applicable(subjects)}
    if question.baseline and any(map(has_device_work, subjects)):
        titles |= titles_of(STEP_CHANGES)
    return titles


def answers(question: Question, table_id: str) -> list[Answer] | None:
    if table_id == STEP_CHANGES:
        return _of_step_changes(question)
    analysis = chosen_analysis(question.path, question.subjects, table_id, question.options)
    if analysis is None:
        return None
    compare = partial(_beside_baseline, question, partial(compared_table, analysis))
    tables = tables_of(
        analysis,
        question.subjects,
        compare if question.baseline else None,
        span=question.span,
        options=question.options,
        chip=chosen_chip(question.path, question.chip),
    )
    return [_answer(x, table, analysis.text("empty", x.platform, english)) for x, table in tables]


def _of_step_changes(question: Question) -> list[Answer]:
    if not question.baseline:
        raise RefusedError(question.path, "needs_baseline", table=STEP_CHANGES)
    require_offered(question.path, question.options, OPTIONS)
    found = []
    for subject in list(filter(has_device_work, question.subjects)) or question.subjects[:1]:
        request = Request(subject, options=question.options)
        table = _beside_baseline(question, lambda *sides: step_changes(*sides).table, request)
        found.append(_answer(subject, led_by_rank(subject, table)))
    return found


def _beside_baseline(
    question: Question, compare: Callable[[Request, Request], Table], request: Request
) -> Table:
    partner = partner_of(request.subject, question.baseline_subjects)
    table = compare(request, replace(request, subject=partner))
    title = english("comparing.baseline", title=subject_title(partner, english))
    number = replace(rank_column(partner.trace), id=f"{BASELINE}rank")
    caption = "  ·  ".join(filter(None, (title, table.caption)))
    return replace(table, columns=(*table.columns, number), caption=caption)


def _answer(subject: Subject, table: Table, if_empty: str = "") -> Answer:
    return Answer(subject.place, table, "" if table.row_count else if_empty)
