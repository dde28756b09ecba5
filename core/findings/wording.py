"""A finding in words."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from lanescope.core.cluster.wording import rough_time, sentences
from lanescope.core.findings.diagnosis import Diagnosis
from lanescope.core.findings.kinds import Kind
from lanescope.core.findings.ranking import Finding
from lanescope.core.text import Translate, catalog

_LONGEST_NAME = 70
# Facts that are themselves the end of a text's key.
_CHOICES = ("state", "direction")
_RANKS = ("source", "target")


class Words(NamedTuple):
    title: str
    # Its ranks and step. It may be empty.
    where: str
    evidence: str
    advice: str


def words_for(finding: Finding, diagnosis: Diagnosis, translate: Translate) -> Words:
    facts, kind, rank = finding.facts, finding.kind, finding.place.rank
    values: dict[str, object] = {"step": finding.step, "rank": "?" if rank is None else rank}
    values |= dict(_shown(*fact, translate) for fact in facts.items())
    keys, advice = [f"finding.{kind}.evidence"], f"finding.{kind}.advice"
    title = translate(f"finding.{kind}.title")
    if kind == Kind.SLOW_RANK:
        title = translate(f"finding.{kind}.for.{facts.get('reason', facts['cause'])}")
        keys.append(f"finding.{kind}.{facts['cause']}.evidence")
        advice = f"finding.{kind}.{facts['cause']}.advice"
        if reason := facts.get("reason"):
            keys.append(f"finding.{reason}.reason")
            advice = f"finding.{reason}.advice"
    elif kind == Kind.SLOW_LINK:
        keys = [f"finding.{kind}.{facts['form']}"]
    if facts.get("name") and f"finding.{kind}.chief" in catalog("en"):
        keys.append(f"finding.{kind}.chief")
    if facts.get("waiting_ns"):
        keys.append(f"finding.{kind}.waiting")
        advice = f"finding.{kind}.waiting_advice" if facts["mostly_waits"] else advice
    if shared := facts.get("shared_ns"):
        keys.append("findings.all_shared" if shared == facts["time_ns"] else "findings.shared")
    keys += ["findings.lag"] * bool(facts.get("lag_ns"))
    evidence = sentences((translate(key, **values) for key in keys), translate)
    if len(finding.ranks) > 1 and "time_ns" in facts:
        evidence = translate("findings.on_rank", rank=values["rank"], evidence=evidence)
    is_of_ranks = diagnosis.device_count > 1 and bool(finding.ranks)
    where = [_ranks(finding.ranks, diagnosis, translate)] * is_of_ranks
    where += [translate("findings.step", step=finding.step)] * finding.is_of_one_step
    return Words(title, " · ".join(where), evidence, translate(advice))


def scope_of(diagnosis: Diagnosis, translate: Translate) -> str:
    """What was examined."""
    if not diagnosis.examinations:
        return translate("findings.scope.none") * bool(diagnosis.window_ns)
    ranks = sorted({x.place.rank for x in diagnosis.examinations if x.place.rank is not None})
    count, total = len(diagnosis.examinations), diagnosis.device_count
    key = "one" if total == 1 else "all" if count == total else "some"
    time = rough_time(diagnosis.window_ns)
    return translate(
        f"findings.scope.{key}", time=time, count=count, total=total, ranks=runs_of(ranks)
    )


def lack_of(diagnosis: Diagnosis, translate: Translate) -> str:
    """Why no device was examined."""
    return translate("findings.needs_ranks" if diagnosis.window_ns else "analysis.findings.needs")


def runs_of(numbers: Iterable[int]) -> str:
    """Ascending numbers, with each run as its first and last."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda x: x[1] - x[0]))
    return ", ".join(f"{run[0]}" + f"–{run[-1]}" * (len(run) > 1) for run in runs)


def _ranks(ranks: tuple[int, ...], diagnosis: Diagnosis, translate: Translate) -> str:
    """A list of the sample would suggest that the ranks between are free of it."""
    examined = [each.place.rank for each in diagnosis.examinations]
    if len(ranks) > 1 and set(ranks) == set(examined) and len(examined) < diagnosis.device_count:
        return translate("findings.all_examined", count=len(ranks))
    return translate("findings.ranks" if len(ranks) > 1 else "findings.rank", ranks=runs_of(ranks))


def _shown(name: str, value: object, translate: Translate) -> tuple[str, object]:
    if name in _CHOICES:
        return name, translate(f"findings.{name}.{value}")
    if isinstance(value, str):
        return name, value if len(value) <= _LONGEST_NAME else value[: _LONGEST_NAME - 1] + "…"
    if isinstance(value, int) and name.endswith("_ns"):
        return name.removesuffix("_ns"), rough_time(value)
    return name, f"{value:,}" if isinstance(value, int) and name not in _RANKS else value
