"""Digests ranks on a Dask cluster, whose workers see the same files at the same paths."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lanescope.core.cluster.gathering import Outcome, Progress, digest_rank
from lanescope.core.cluster.store import VERSION, Stored, packed, unpacked
from lanescope.core.errors import RefusedError
from lanescope.core.settings import Settings
from lanescope.core.trace import cache
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.indexer.tuning import MEMORY_BUDGET, Tuning
from lanescope.core.trace.loading import open_index

CONNECT_SECONDS = 10
# A cluster may start workers only once it has tasks, and replace those that die.
WORKERLESS_SECONDS = 60
_POLL_SECONDS = 0.25

# Digests as bytes, or a refusal's path, code and details.
_Reply = bytes | tuple[str, str, dict[str, object]]


def digest_remotely(
    path: Path, sources: Sequence[RankSource], address: str, progress: Progress
) -> list[Outcome]:
    """Puts the digests of a path's ranks into this machine's cache. Raises RefusedError."""
    places = [Stored(source) for source in sources]
    outcomes: dict[int, Outcome] = {
        n: digests for n, place in enumerate(places) if (digests := place.read()) is not None
    }
    try:
        with _connect(address, path) as client:
            futures = {
                client.submit(_digest_here, source, _size(source), VERSION, pure=False): n
                for n, source in enumerate(sources)
                if n not in outcomes
            }
            for future in _finishing(client, set(futures), address, path):
                outcomes[futures[future]] = _kept(future, places[futures[future]])
                progress(len(outcomes) / len(sources))
            client.run(_trim_cache, on_error="ignore")
    except (OSError, TimeoutError) as error:
        raise _unreachable(address, path, error) from error
    return [outcomes[n] for n in range(len(sources))]


def _connect(address: str, path: Path) -> Any:
    try:
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError as error:
        raise RefusedError(path, "no_dask") from error
    try:
        # The client would take long over a malformed address, and then fail in a thread.
        get_address_host_port(address, strict=False)
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, RuntimeError) as error:
        raise _unreachable(address, path, error) from error


def _unreachable(address: str, path: Path, cause: object) -> RefusedError:
    return RefusedError(path, "no_scheduler", address=address, cause=str(cause))


def _finishing(client: Any, pending: set[Any], address: str, path: Path) -> Iterator[Any]:
    """The scheduler gives a dead worker's tasks to the others."""
    last_worker = time.monotonic()
    while pending:
        time.sleep(_POLL_SECONDS)
        if client.status != "running":
            raise RefusedError(path, "scheduler_lost", address=address)
        done = {future for future in pending if future.done()}
        pending -= done
        yield from done
        if done or client.nthreads():
            last_worker = time.monotonic()
        elif time.monotonic() - last_worker > WORKERLESS_SECONDS:
            raise RefusedError(path, "no_workers", address=address)


def _kept(future: Any, place: Stored) -> Outcome:
    path = place.source.path
    try:
        reply: _Reply = future.result(WORKERLESS_SECONDS)
    except Exception as error:  # whatever the worker raised, or that it kept dying
        return RefusedError(path, "worker_failed", cause=f"{type(error).__name__}: {error}")
    if isinstance(reply, tuple):
        return RefusedError(reply[0], reply[1], **reply[2])
    place.write(reply)
    return unpacked(reply, place.source)


def _size(source: RankSource) -> int | None:
    """None if it is not there. Machines need not agree on the size of a folder."""
    with suppress(OSError):
        return source.path.stat().st_size * source.has_timeline
    return None


def _digest_here(source: RankSource, size: int | None, version: tuple[int, ...]) -> _Reply:
    """On a worker, which keeps the index in its own cache."""
    from distributed import get_worker

    from lanescope.core.trace.indexer.build import build_index

    def build(entry: cache.CacheEntry, folder: Path) -> None:
        tuning = Tuning(memory_budget=MEMORY_BUDGET // get_worker().state.nthreads)
        build_index(entry.source, folder, tuning, parts=entry.parts)

    if version != VERSION:
        raise ValueError(f"digest format {VERSION}, not {version}")
    try:
        if _size(source) != size:
            raise RefusedError(source.path, "not_shared")
        return packed(digest_rank(open_index(source, build)))
    except RefusedError as refusal:
        return os.fspath(refusal.path), refusal.code, refusal.worded_details()


def _trim_cache() -> None:
    cache.trim(Settings().cache_limit_gb * 10**9)
