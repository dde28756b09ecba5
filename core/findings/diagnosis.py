"""Chooses the devices to examine, and gives the findings of a profile."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

import numpy as np

from lanescope.core.analysis.subject import Subject
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.errors import RefusedError
from lanescope.core.findings.culprits import blame_on, culprits_of, place_of
from lanescope.core.findings.examination import Examination
from lanescope.core.findings.ranking import Finding, ranked
from lanescope.core.findings.recalling import examination_of
from lanescope.core.text import Translate
from lanescope.core.trace.details import SourceChangedError
from lanescope.core.trace.discovery import is_cluster_output
from lanescope.core.trace.rank_numbers import rank_order

# Of a larger cluster, so many devices are examined, evenly spread; and so many culprits.
_SPREAD, _CULPRITS = 16, 16

_Key = tuple[Path, str | None]


@dataclass(frozen=True)
class Diagnosis:
    findings: list[Finding]
    examinations: list[Examination]
    # Those of the examination.
    refusals: list[RefusedError]
    cluster: Cluster | None

    @property
    def device_count(self) -> int:
        """Examined or not."""
        return len(self.cluster.digests if self.cluster else self.examinations)

    @cached_property
    def window_ns(self) -> int:
        """The time examined on one device. If none has tasks, the time of its steps."""
        if self.examinations or not self.cluster:
            return sum(x.window_ns for x in self.examinations) // max(len(self.examinations), 1)
        rows = self.cluster.step_rows
        return int(sum(rows[x].clip(0).sum() for x in ("stage_ns", "bubble_ns"))) // max(
            self.device_count, 1
        )

    def notices(self, translate: Translate) -> list[str]:
        """What was left out."""
        own = (each.text(translate) for each in self.refusals)
        return list(
            dict.fromkeys((*(self.cluster.notices(translate) if self.cluster else ()), *own))
        )

    def percent(self, finding: Finding) -> float:
        return 100 * finding.stake_ns / max(self.window_ns, 1)


class Diagnoser:
    """Remembers the devices that it has examined. For one thread at a time."""

    def __init__(self, cluster: Cluster | None = None) -> None:
        """Without a cluster, it finds only what a device shows by itself."""
        self.cluster = cluster
        self._culprits = list(islice(culprits_of(cluster), _CULPRITS)) if cluster else []
        self._outcomes: dict[_Key, Examination | RefusedError | None] = {}

    def pending(self, opened: Sequence[Subject] = ()) -> Iterator[Callable[[], None]]:
        """A piece of work for each device that is still to be examined."""
        openers: dict[_Key, Callable[[], Subject]] = {
            (each.indexed.source.path, each.device): partial(_same, each) for each in opened
        }
        if cluster := self.cluster:
            # A capture of another job may be open beside it.
            members = {(digest.source.path, digest.device) for digest in cluster.digests}
            openers = {key: opener for key, opener in openers.items() if key in members}
            spread = np.linspace(0, len(cluster.digests) - 1, min(len(cluster.digests), _SPREAD))
            for member in [
                *(each.member for each in self._culprits),
                *spread.round().astype(int).tolist(),
            ]:
                digest = cluster.digests[member]
                if not is_cluster_output(digest.source):
                    openers.setdefault(
                        (digest.source.path, digest.device), partial(cluster.subject, member)
                    )
        return (
            partial(self._examine, *each)
            for each in openers.items()
            if each[0] not in self._outcomes
        )

    def diagnosis(self) -> Diagnosis:
        """Of the devices examined so far."""
        outcomes, cluster = list(self._outcomes.values()), self.cluster
        examinations = [each for each in outcomes if isinstance(each, Examination)]
        examinations.sort(key=lambda each: rank_order(each.place.rank))
        refusals = [each for each in outcomes if isinstance(each, RefusedError)]
        findings = ranked(examinations, self._culprits, cluster)
        return Diagnosis(findings, examinations, refusals, cluster)

    def _examine(self, key: _Key, open_subject: Callable[[], Subject]) -> None:
        try:
            subject = open_subject()
            cluster, culprits = self.cluster, self._culprits
            blame = blame_on(cluster, culprits, place_of(subject)) if cluster and culprits else None
            self._outcomes[key] = examination_of(subject, blame)
        except RefusedError as refusal:
            self._outcomes[key] = refusal
        except SourceChangedError:
            self._outcomes[key] = RefusedError(key[0], "changed_since")


def diagnose(cluster: Cluster | None, opened: Sequence[Subject] = ()) -> Diagnosis:
    diagnoser = Diagnoser(cluster)
    for work in diagnoser.pending(opened):
        work()
    return diagnoser.diagnosis()


def _same(subject: Subject) -> Subject:
    return subject
