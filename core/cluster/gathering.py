"""From ranks on disk to a Cluster. They need not be open."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import wait
from dataclasses import replace

from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.digest import Digest
from lanescope.core.cluster.jobs import separate_jobs
from lanescope.core.cluster.store import Stored, packed
from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.trace.discovery import RankSource, cluster_output_beside, is_cluster_output
from lanescope.core.trace.loading import IndexedRank, Loading
from lanescope.core.trace.rank_numbers import rank_order

log = logging.getLogger(__name__)

Progress = Callable[[float], None]
# A source's digests, or why there are none.
Outcome = list[Digest] | RefusedError
_POLL_SECONDS = 0.1


def gather(
    sources: Sequence[RankSource],
    cache_limit_gb: int,
    progress: Progress = lambda _: None,
    cancel: threading.Event | None = None,
) -> Cluster:
    """Blocks. Raises CancelledError soon after `cancel` is set. A bad rank becomes a refusal."""
    ranks = [source for source in sources if not is_cluster_output(source)]
    outcomes = digest_all(ranks, cache_limit_gb, progress, cancel)
    refusals = [each for each in outcomes if isinstance(each, RefusedError)]
    job, *others = separate_jobs([x for x in outcomes if isinstance(x, list) and x]) or [[]]
    digests = [digest for capture in job for digest in capture]
    beside = [cluster_output_beside(digest.source) for digest in digests[:1]]
    named = [source for source in sources if is_cluster_output(source)]
    for output in [*filter(None, beside), *named * (not digests)][:1]:
        try:
            digests += _absent_ranks(output, digests)
        except RefusedError as refusal:
            refusals.append(refusal)
    digests.sort(key=lambda each: rank_order(each.rank))
    refusals += [fault for digest in digests for fault in digest.faults]
    return Cluster(digests, refusals, [[each[0].source for each in other] for other in others])


def digest_all(
    sources: Sequence[RankSource],
    cache_limit_gb: int,
    progress: Progress = lambda _: None,
    cancel: threading.Event | None = None,
) -> list[Outcome]:
    """From the cache; what it lacks is indexed by child processes, and digested meanwhile."""
    places = [Stored(source) for source in sources]
    outcomes: list[Outcome | None] = [place.read() for place in places]
    lacking = [n for n, outcome in enumerate(outcomes) if outcome is None]
    for place in places if lacking else ():  # indexing ends by trimming the cache
        place.hold()
    made = _made([places[n] for n in lacking], cache_limit_gb, progress, cancel) if lacking else ()
    for n, outcome in zip(lacking, made, strict=True):
        outcomes[n] = outcome
    for place in places:  # so that the far larger indexes are evicted first
        place.mark_used()
    progress(1.0)
    return [outcome for outcome in outcomes if outcome is not None]


def digest_rank(indexed: IndexedRank) -> list[Digest]:
    """All the work that is done for each rank once it has an index. Raises RefusedError."""
    from lanescope.core.cluster.reading.rank import digests_of

    try:
        return digests_of(indexed)
    except RefusedError:
        raise
    except Exception as error:
        log.exception("Digesting %s failed", indexed.source.path)
        raise RefusedError(indexed.source.path, "digest_failed", cause=repr(error)) from error


def _made(
    places: Sequence[Stored], limit_gb: int, progress: Progress, cancel: threading.Event | None
) -> Iterator[Outcome]:
    loading = Loading([place.source for place in places], limit_gb)
    try:
        for done, (place, future) in enumerate(zip(places, loading.futures, strict=True)):
            while True:
                if cancel and cancel.is_set():
                    raise CancelledError
                progress((loading.fraction + done / len(places)) / 2)
                if wait([future], _POLL_SECONDS).done:
                    break
            try:
                digests = digest_rank(future.result())
                place.try_to_write(packed(digests))
                yield digests
            except RefusedError as refusal:
                yield refusal
    except BaseException:
        loading.cancel()
        raise


def _absent_ranks(output: RankSource, present: Sequence[Digest]) -> list[Digest]:
    """Those that only `cluster_analysis_output` has, unless it is another capture's."""
    place = Stored(output)
    digests = place.read()
    if digests is None:
        from lanescope.core.cluster.reading.cluster_output import output_digests

        digests = output_digests(output)
        place.try_to_write(packed(digests))
    own, theirs = (
        {n for x in side for n in x.steps["step"].tolist()} for side in (present, digests)
    )
    if own and theirs and own.isdisjoint(theirs):
        return []
    ranks = {digest.rank for digest in present}
    absent = [digest for digest in digests if digest.rank not in ranks]
    return [*(replace(each, faults=digests[0].faults) for each in absent[:1]), *absent[1:]]
