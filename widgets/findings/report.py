"""Puts a profile's findings, key tables and charts on one page."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

from lanescope.core.analysis.first_time import first_time
from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.cluster.analysis import ClusterRequest, cluster_tables
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.wording import rough_time, sentences
from lanescope.core.compare.partners import by_rank, partner_of, subject_title
from lanescope.core.compare.sides import has_device_work
from lanescope.core.compare.step_changes import STEP_CHANGES, step_changes
from lanescope.core.errors import RefusedError
from lanescope.core.findings.culprits import member_at
from lanescope.core.findings.diagnosis import Diagnosis, diagnose
from lanescope.core.findings.ranking import Finding
from lanescope.core.findings.wording import lack_of, scope_of, words_for
from lanescope.core.report.page import Page, Share
from lanescope.core.tables.column import Column, Unit
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.summary import loud_notices
from lanescope.widgets.cluster.export import export_rank_heat_map, export_rank_summary
from lanescope.widgets.compare.waterfall import save_waterfall
from lanescope.widgets.findings.pictures import WIDTH, drawn, timeline_picture
from lanescope.widgets.language import current_language, tr
from lanescope.widgets.plain import shortened
from lanescope.widgets.tables.model import cell_text, heading, title

_RANK_TABLES = ("overall", "steps", "operator-types", "operator-communication")
_MOST_ROWS, _LONGEST_CELL, _PICTURED = 20, 120, 3
# Those of Okabe and Ito, and two greys.
_COLOURS = ("#d55e00", "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9")
_OTHERS, _REST = "#8b94a1", "#dfe3e9"


class Report:
    def __init__(self, name: str, cluster: Cluster, lone: IndexedRank | None) -> None:
        """`lone` stands in if the cluster is empty."""
        self._lone = lone
        self.page = Page(tr("report.title", name=name), current_language())
        self._cluster, self._subject_of = cluster, cache(cluster.subject)
        self.diagnosis = diagnose(cluster)

    def notices(self, baseline: Cluster | None, translate: Translate) -> list[str]:
        """What was left out of either run."""
        others = baseline.notices(translate) if baseline else ()
        labelled = (translate("comparing.of_baseline", text=each) for each in others)
        return [*self.diagnosis.notices(translate), *labelled]

    def write(self, baseline: Cluster | None, baseline_name: str) -> str:
        """The HTML. Raises RefusedError if the baseline cannot be compared."""
        page, cluster, diagnosis = self.page, self._cluster, self.diagnosis
        if any(digest.source.synthetic for digest in cluster.digests):
            page.paragraph(tr("report.synthetic"), "warning")
        for notice in self.notices(baseline, tr):
            page.paragraph(notice, "warning")
        self._findings(diagnosis)
        if baseline:
            self._changes(baseline, baseline_name)
        if len(cluster.digests) > 1:
            self._ranks()
        with self._unless_refused():
            self._one_rank(self._chief_subject())
        return page.html

    def _findings(self, diagnosis: Diagnosis) -> None:
        page = self.page
        page.heading(tr("analysis.findings.title"))
        major = [each for each in diagnosis.findings if not each.is_minor]
        if diagnosis.examinations:
            page.paragraph(
                sentences((scope_of(diagnosis, tr), tr("findings.meaning")), tr), "quiet"
            )
            page.shares(_shares(diagnosis))
            page.paragraph(tr("findings.nothing") * (not major))
        else:
            page.paragraph(lack_of(diagnosis, tr), "quiet")
        for number, finding in enumerate(major):
            self._finding(finding, is_pictured=number < _PICTURED)
        if minor := diagnosis.findings[len(major) :]:
            page.heading(tr("findings.minor", count=len(minor)))
        for finding in minor:
            self._finding(finding, is_pictured=False)

    def _finding(self, finding: Finding, is_pictured: bool) -> None:
        page, words, place = self.page, words_for(finding, self.diagnosis, tr), finding.place
        amount = f"{rough_time(finding.stake_ns)} · {self.diagnosis.percent(finding):.1f} %"
        with page.article(words.title, words.where, amount * (finding.stake_ns > 0)):
            page.paragraph(words.evidence)
            page.paragraph(tr("findings.try", advice=words.advice), "quiet")
            if is_pictured and place.span and place.source.has_timeline:
                with self._unless_refused():
                    subject = self._subject_of(member_at(self._cluster, place))
                    caption = tr("report.place", rank=subject_title(subject, tr))
                    page.picture(timeline_picture(subject, place), caption, True)

    def _changes(self, baseline: Cluster, name: str) -> None:
        own = self._chief_subject()
        ranks = ((n, each.rank, each.source.path) for n, each in enumerate(baseline.digests))
        other = baseline.subject(by_rank(ranks)(own.indexed))
        other = partner_of(own, subjects_of(other.indexed, other.trace))
        changes = step_changes(Request(own, translate=tr), Request(other, translate=tr))
        self._heading_of(tr(f"analysis.{STEP_CHANGES}.title"), own)
        self.page.paragraph(tr("report.baseline", name=f"{name} · {subject_title(other, tr)}"))
        self.page.picture(drawn(partial(save_waterfall, changes)), changes.summary(tr))
        self._table(changes.table)

    def _ranks(self) -> None:
        if self._cluster.has_step_times:
            self.page.heading(tr("dock.cluster_summary"))
            for export in (export_rank_summary, export_rank_heat_map):
                picture = drawn(partial(export, self._cluster, width=WIDTH))
                self.page.picture(picture, tr("summary_page.title"))
        if (analysis := cluster_tables()["slow-ranks"]).has_data(self._cluster):
            self.page.heading(tr(f"analysis.{analysis.id}.title"))
            self.page.paragraph(tr(f"analysis.{analysis.id}.tip"), "quiet")
            self._table(analysis.compute(ClusterRequest(self._cluster, translate=tr)))

    def _one_rank(self, subject: Subject) -> None:
        if has_timeline := subject.indexed.source.has_timeline:
            self._heading_of(tr("dock.timeline"), subject)
            for line in loud_notices([subject.indexed]):
                self.page.paragraph(line, "warning")
            self.page.picture(timeline_picture(subject), tr("dock.timeline"))
        zero_ns = subject.trace.manifest.first_ns if has_timeline else first_time(subject)
        request = Request(subject, translate=tr, zero_ns=zero_ns)
        tables = _RANK_TABLES if has_device_work(subject) else ("slice-summary",)
        for analysis in map(registered().__getitem__, tables):
            if analysis.applies(subject):
                self._heading_of(analysis.text("title", subject.platform, tr), subject)
                with self._unless_refused():
                    self._table(analysis.table(request))

    def _chief_subject(self) -> Subject:
        """That of the first finding."""
        if self._lone:
            return subjects_of(self._lone, self._lone.open())[0]
        places = (each.place for each in self.diagnosis.findings if each.place.source.has_timeline)
        return self._subject_of(next((member_at(self._cluster, each) for each in places), 0))

    def _heading_of(self, title: str, subject: Subject) -> None:
        if len(self._cluster.digests) > 1:
            title = tr("report.of", title=title, rank=subject_title(subject, tr))
        self.page.heading(title)

    def _table(self, table: Table) -> None:
        page, rows = self.page, table.rows
        columns = [each for each in table.columns if not each.is_hidden]
        if table.tree:
            columns[0] = Column.text(
                columns[0].id, table.tree.indented(columns[0]), heading=title(columns[0])
            )
            rows = rows[table.tree.depths[rows] <= 1]
        cells = [
            [shortened(cell_text(x, cell), _LONGEST_CELL) for cell in x.cells(rows[:_MOST_ROWS])]
            for x in columns
        ]
        page.paragraph(table.caption)
        for notice in table.notices:
            page.paragraph(notice, "warning")
        is_number = [each.unit != Unit.TEXT for each in columns]
        page.table(list(map(heading, columns)), is_number, zip(*cells, strict=True))
        if len(rows) > _MOST_ROWS:
            total = f"{len(rows):,}"
            page.paragraph(tr("report.first_rows", count=_MOST_ROWS, total=total), "quiet")

    @contextmanager
    def _unless_refused(self) -> Iterator[None]:
        """Damage costs only the part that needs it."""
        try:
            yield
        except RefusedError as refusal:
            self.page.paragraph(refusal.text(tr), "warning")


def _shares(diagnosis: Diagnosis) -> list[Share]:
    largest = [each for each in diagnosis.findings if each.stake_ns and not each.is_minor]
    shares = []
    for finding, colour in zip(largest, _COLOURS, strict=False):
        words = words_for(finding, diagnosis, tr)
        label = f"{words.title} ({words.where})" if "cause" in finding.facts else words.title
        shares.append(Share(label, diagnosis.percent(finding), colour))
    listed = sum(map(diagnosis.percent, diagnosis.findings))
    others = Share(tr("report.other_findings"), listed - sum(x.percent for x in shares), _OTHERS)
    rest = Share(tr("report.rest"), 100 - listed, _REST)
    return [each for each in (*shares, others, rest) if each.percent >= 0.05]
