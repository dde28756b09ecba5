"""Findings: why the job is slow, ranked by the time at stake."""

from lanescope.core.cluster.analysis import ClusterAnalysis, ClusterRequest
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.tables.table import Table


def _findings(request: ClusterRequest) -> Table:
    # Late, since the other tables need none of the kernels that examine a trace.
    from lanescope.core.findings.diagnosis import diagnose
    from lanescope.core.findings.table import findings_table

    return findings_table(diagnose(request.cluster), request.translate)


def _has_device_time(cluster: Cluster) -> bool:
    return bool(len(cluster.ops) or (cluster.step_rows["computing_ns"] > 0).any())


ANALYSES = (ClusterAnalysis("findings", 0, _findings, _has_device_time),)
