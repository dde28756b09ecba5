"""Findings: why the job is slow, ranked by the time at stake."""

from lanescope.core.cluster.analysis import ClusterAnalysis, ClusterRequest
from lanescope.core.findings.diagnosis import diagnose
from lanescope.core.findings.table import findings_table
from lanescope.core.tables.table import Table


def _findings(request: ClusterRequest) -> Table:
    return findings_table(diagnose(request.cluster), request.translate)


ANALYSES = (
    ClusterAnalysis("findings", 0, _findings, lambda cluster: bool(len(cluster.step_rows))),
)
