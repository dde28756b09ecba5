"""`lanescope info`."""

import json
from argparse import Namespace
from pathlib import Path

from lanescope.app.terminal import complain, load_sources
from lanescope.core.errors import RefusedError
from lanescope.core.inputs import Found, find_inputs
from lanescope.core.operator.operator import Operator
from lanescope.core.operator.summary import operator_facts, operator_summary
from lanescope.core.table_text import printable
from lanescope.core.text import english
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.summary import notice_lines, rank_facts, rank_summary


def info(options: Namespace) -> int:
    reports, status = [], 0
    for path in options.paths:
        try:
            reports.append(_report(path, prints=not options.json))
        except RefusedError as refusal:
            complain(refusal)
            status = 1
    if options.json and reports:
        print(json.dumps(reports if len(options.paths) > 1 else reports[0], indent=2))
    return status


def _report(path: Path, prints: bool) -> dict[str, object]:
    found = find_inputs(path)
    (ranks, refusals), operators = _loaded(found), list(map(Operator, found.operators))
    kind = found.kind
    report: dict[str, object] = {"kind": kind, "path": str(path)}
    if ranks:
        report["ranks"] = list(map(rank_summary, ranks))
    if operators:
        report["operators"] = list(map(operator_summary, operators))
    if refusals:
        report["refused"] = [{"file": str(each.path), "reason": each.code} for each in refusals]
    for indexed in ranks if prints else ():
        rows = rank_facts(indexed)
        rows += [(english("info.notice"), line) for line, _ in notice_lines(indexed.manifest)]
        synthetic = f" ({english('info.synthetic')})" if indexed.source.synthetic else ""
        _print(f"{indexed.source.path}{synthetic}", rows)
    for operator in operators if prints else ():
        _print(str(operator.source.path), operator_facts(operator))
    return report


def _loaded(found: Found) -> tuple[list[IndexedRank], list[RefusedError]]:
    """A bad trace does not cost the operators beside it."""
    try:
        return load_sources(found.ranks) if found.ranks else ([], [])
    except RefusedError as refusal:
        if not found.operators:
            raise
        complain(refusal)
        return [], [refusal]


def _print(title: str, rows: list[tuple[str, str]]) -> None:
    print(printable(title))
    for name, value in rows:
        print(f"  {name:17}{printable(value)}")
