"""What `lanescope info` says of a run."""

from typing import Any

from lanescope.core.errors import RefusedError
from lanescope.core.text import english
from lanescope.core.training.model import KINDS
from lanescope.core.training.run import Run


def run_summary(run: Run) -> dict[str, Any]:
    """For JSON. Each kind of series gives its tags' numbers of points."""
    source, logged = run.source, run.logged
    points = {
        kind: {tag: len(series.steps) for tag, series in getattr(logged, kind).items()}
        for kind in KINDS
    }
    return {
        "run": source.name,
        "path": str(source.path),
        **points,
        "unread_plugins": list(logged.others),
        "has_graph": bool(logged.graph or source.graph_files),
        "has_lineage": bool(source.lineages),
        "has_profiler": bool(source.profilers),
        "notices": run.notices(),
    }


def require_content(run: Run) -> None:
    """Refuses a run whose logs gave nothing but faults."""
    summary = run_summary(run)
    parts = (*KINDS, "unread_plugins", "has_graph", "has_lineage", "has_profiler")
    if summary["notices"] and not any(summary[part] for part in parts):
        raise RefusedError(run.source.path, "no_scalar_read", notice=summary["notices"][0])


def run_facts(run: Run) -> list[tuple[str, str]]:
    """Headings and values, for people."""
    summary = run_summary(run)
    facts = [(english(f"dock.{kind}"), ", ".join(summary[kind])) for kind in KINDS]
    parts = [part for part in ("graph", "lineage", "profiler") if summary[f"has_{part}"]]
    facts.append((english("logs.also"), ", ".join(english(f"logs.has.{part}") for part in parts)))
    notices, unread = summary["notices"], ", ".join(summary["unread_plugins"])
    notices += [english("logs.others", plugins=unread)] * bool(unread)
    facts += [(english("info.notice"), notice) for notice in notices]
    return [fact for fact in facts if fact[1]]
