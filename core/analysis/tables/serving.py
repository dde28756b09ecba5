"""Servitization: the tables and curves that a serving profile brings. Nothing is computed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from lanescope.core.analysis.analysis import Analysis, Group
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.serving.curves import curves_of
from lanescope.core.analysis.serving.reading import read_tab
from lanescope.core.analysis.serving.tabs import Tab, tabs_of
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate


@kept
def _already_read(_: Subject) -> dict[str, Table]:
    return {}


def _table(name: str, request: Request) -> Table:
    tab, read = tabs_of(request.subject)[name], _already_read(request.subject)
    if name not in read:
        read[name] = read_tab(request.subject, tab)
    return replace(
        read[name],
        chart=curves_of(read[name], request.translate) if tab.is_curve else None,
        notices=(request.translate("serving.untimed"),) * bool(request.span),
    )


def _has(name: str, subject: Subject) -> bool:
    return name in tabs_of(subject)


def _text(tab: Tab, part: str, translate: Translate) -> str:
    if part == "title":
        return tab.label
    tips = [tab.tips.get(translate("serving.tip_column")), *tab.tips.values()] * (part == "tip")
    return next(filter(None, tips), None) or translate(f"serving.{part}", name=tab.name)


def _provide(subject: Subject) -> Iterator[Analysis]:
    for place, (name, tab) in enumerate(tabs_of(subject).items()):
        yield Analysis(
            f"serving-{name}",
            Group.SERVING,
            place,
            partial(_table, name),
            partial(_has, name),
            is_per_device=False,
            own_texts=partial(_text, tab),
        )


ANALYSES = (_provide,)
