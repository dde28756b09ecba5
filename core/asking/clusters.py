"""The tables that span all ranks."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.choosing import require_offered
from lanescope.core.asking.question import Answer, Question, titles_of
from lanescope.core.cluster.analysis import ClusterRequest, cluster_tables
from lanescope.core.cluster.gathering import gather
from lanescope.core.compare.clusters import compared_cluster_table
from lanescope.core.compare.tables import BASELINE
from lanescope.core.errors import RefusedError
from lanescope.core.settings import Settings
from lanescope.core.tables.column import MISSING
from lanescope.core.text import english


def available(question: Question) -> dict[str, str]:
    cluster = gather(question.found.ranks, Settings().cache_limit_gb)
    return titles_of(*(x.id for x in cluster_tables().values() if x.has_data(cluster)))


def answers(question: Question, table_id: str) -> list[Answer] | None:
    if not (analysis := cluster_tables().get(table_id)):
        return None
    path, rank, limit_gb = question.path, question.rank, Settings().cache_limit_gb
    question.refuse_if(table_id, question.span, question.chip, question.baseline_rank is not None)
    require_offered(path, question.options, dict.fromkeys(analysis.options, ()))
    cluster = gather(question.found.ranks, limit_gb, cancel=question.cancel)
    analysis.require_data(cluster, path)
    if rank is not None and rank not in cluster.ranks:
        known = ", ".join(dict.fromkeys(f"{each}" for each in cluster.ranks if each != MISSING))
        raise RefusedError(path, "no_such_rank", rank=rank, ranks=known or "–")
    request, notices = ClusterRequest(cluster, question.options), cluster.notices()
    if question.baseline:
        other = gather(question.baseline_sources, limit_gb)
        analysis.require_data(other, question.baseline)
        table = compared_cluster_table(analysis, request, other)
        notices += tuple(english("comparing.of_baseline", text=x) for x in other.notices())
    else:
        table = analysis.compute(request)
    table = replace(table, notices=tuple(dict.fromkeys((*notices, *table.notices)))).flattened()
    owners = [each for each in table.columns if each.id in ("rank", f"{BASELINE}rank")]
    if rank is not None and owners and len(cluster.digests) > 1:
        rows = table.rows
        table = table.at(rows[np.any([each.values(rows) == rank for each in owners], 0)])
    return [Answer(path, table, "" if table.row_count else english("analysis.any.empty"))]
