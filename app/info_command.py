"""`lanescope info`."""

import json
from argparse import Namespace
from pathlib import Path

from lanescope.app.terminal import complain, load_sources
from lanescope.core.errors import RefusedError
from lanescope.core.graph.model import Graph, GraphSource
from lanescope.core.inputs import Found, find_inputs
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
    """Each kind is imported only where it is found, since a trace should not wait for numpy."""
    found = find_inputs(path)
    ranks, refusals = _loaded(found)
    told, pages = len(refusals), []
    report: dict[str, object] = {"kind": found.kind, "path": str(path)}
    if ranks:
        report["ranks"] = list(map(rank_summary, ranks))
    if found.operators:
        from lanescope.core.operator.operator import Operator
        from lanescope.core.operator.summary import operator_facts, operator_summary

        operators = list(map(Operator, found.operators))
        pages += [(each.source.path, operator_facts(each)) for each in operators if prints]
        report["operators"] = list(map(operator_summary, operators))
    graphs = _read_graphs(found, refusals)
    if not (ranks or found.operators or graphs or found.runs):
        raise refusals[-1]
    for refusal in refusals[told:]:
        complain(refusal)
    if graphs:
        from lanescope.core.graph.summary import graph_facts, graph_summary

        report["graphs"] = [graph_summary(source, graph) for source, graph in graphs]
        pages += [(source.path, graph_facts(graph)) for source, graph in graphs if prints]
    if found.runs:
        from lanescope.core.training.run import Run
        from lanescope.core.training.summary import require_content, run_facts, run_summary

        runs = list(map(Run, found.runs))
        if len(runs) == 1 and not (ranks or found.operators or graphs):
            require_content(runs[0])
        report["runs"] = list(map(run_summary, runs))
        pages += [(run.source.path, run_facts(run)) for run in runs if prints]
    if refusals:
        report["refused"] = [{"file": str(each.path), "reason": each.code} for each in refusals]
    for indexed in ranks if prints else ():
        rows = rank_facts(indexed)
        rows += [(english("info.notice"), line) for line, _ in notice_lines(indexed.manifest)]
        synthetic = f" ({english('info.synthetic')})" if indexed.source.synthetic else ""
        _print(f"{indexed.source.path}{synthetic}", rows)
    for place, rows in pages:
        _print(str(place), rows)
    return report


def _read_graphs(found: Found, refusals: list[RefusedError]) -> list[tuple[GraphSource, Graph]]:
    graphs = []
    for source in found.graphs:
        try:
            graphs.append((source, source.read()))
        except RefusedError as refusal:
            refusals.append(refusal)
    return graphs


def _loaded(found: Found) -> tuple[list[IndexedRank], list[RefusedError]]:
    """A bad trace does not cost what lies beside it."""
    try:
        return load_sources(found.ranks) if found.ranks else ([], [])
    except RefusedError as refusal:
        if not (found.operators or found.graphs or found.runs):
            raise
        complain(refusal)
        return [], [refusal]


def _print(title: str, rows: list[tuple[str, str]]) -> None:
    print(printable(title))
    width = max([16, *(len(name) for name, _ in rows)])
    for name, value in rows:
        print(f"  {name:{width}} {printable(value)}")
