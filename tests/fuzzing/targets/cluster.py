"""A rank's communication files, `cluster_analysis_output`, and what is cached of a rank."""

import json
import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from lanescope.core.cluster.analysis import ClusterRequest, cluster_tables
from lanescope.core.cluster.cluster import Cluster
from lanescope.core.cluster.digest import Digest
from lanescope.core.cluster.reading.ascend import own_entries
from lanescope.core.cluster.reading.cluster_output import output_digests
from lanescope.core.cluster.reading.draft import Draft
from lanescope.core.cluster.store import Stored, packed, unpacked
from lanescope.core.findings.culprits import culprits_of
from lanescope.core.folders import cache_folder
from lanescope.core.trace.cache import DIGESTS_FILE
from lanescope.core.trace.discovery import RankSource
from tests.cluster_outputs import write_output
from tests.fuzzing.mutating import VALUES, damaged_bytes, damaged_text, damaged_value

_GROUP, _OP = "(0, 1)", ["hcom_allReduce__123_0_1", "9123", "step0"]
_GROUPS = {
    "collective": [[1, 0]],
    "p2p": [[0, 1]],
    "comm_group_parallel_info": [{"rank_set": [0, 1], "group_name": "9123", "pg_name": "dp"}],
}
_OF_OP = "hccl_op_name, group_name, step"
_TABLES = {
    'ClusterStepTraceTime(step, type, "index", computing, free)': [
        [0, "rank", 0, 1.5, 2],
        [0, "rank", 1, 1, 2],
        [0, "stage", _GROUP, 1, 2],
    ],
    "CommunicationGroupMapping(rank_set, group_name, pg_name)": [[_GROUP, "9123", "dp"]],
    f"ClusterCommunicationTime({_OF_OP}, rank_id, start_timestamp, elapsed_time, wait_time)": [
        [*_OP, 0, 10, 3, 1],
        [*_OP, 1, 2010, 1, 1],
    ],
    f"ClusterCommunicationBandwidth({_OF_OP}, rank_id, band_type, transit_size, transit_time,"
    " large_packet_ratio, package_size, count, total_duration)": [
        [*_OP, 0, "RDMA", 20, 1, 1, 5, 2, 0.5]
    ],
    f"ClusterCommunicationMatrix({_OF_OP}, src_rank, dst_rank, transport_type, transit_size,"
    " transit_time)": [[*_OP, 0, 1, "RDMA", 20, 1], [*_OP, 1, 0, "RDMA", 20, 4]],
}
# Those just within the readers' limits reach the sums and products behind them.
_VALUES = (*VALUES, 9e9, -9e9, 4e15, -4e15, 1e-7, 2**31 - 2, "(5, 1)", "hcom_send__123_0_1")
# Joining and its tables take ten times as long as reading.
_SHARE_USED = 0.05


@cache
def _output_files():
    with tempfile.TemporaryDirectory() as folder:
        output = write_output(Path(folder), ranks=2, slow=1, steps=1)
        files = {path.name: path.read_bytes() for path in sorted(output.iterdir())}
    return files | {"communication_group.json": json.dumps(_GROUPS).encode()}


@cache
def _rank_files(rank):
    times, matrix = (
        json.loads(_output_files()[f"cluster_communication{x}.json"])[_GROUP]["step0"]
        for x in ("", "_matrix")
    )
    ops = {name: by_rank[f"{rank}"] for name, by_rank in times.items()}
    contents = {"communication.json": ops, "communication_matrix.json": matrix}
    return {name: json.dumps({"step0": {"collective": x}}).encode() for name, x in contents.items()}


def _write(files, folder, damaged=(), rng=None):
    for name, data in files.items():
        if name in damaged and name.endswith(".json") and rng.random() < 0.6:
            data = json.dumps(damaged_value(json.loads(data), rng, _VALUES)).encode()
        elif name in damaged:
            data = damaged_text(data, rng)
        (folder / name).write_bytes(data)


def _own_digest(folder, rank):
    entries, draft = own_entries(folder), Draft()
    draft.add_entries(entries.ops)
    draft.add_links(entries.links, are_global=False)
    return draft.finished(Digest(RankSource(folder, rank), rank, faults=tuple(entries.faults)))


@cache
def _partner():
    with tempfile.TemporaryDirectory() as folder:
        _write(_rank_files(1), Path(folder))
        return _own_digest(Path(folder), 1)


def _use(digests, rng):
    digests = unpacked(packed(digests), digests[0].source)
    assert all(fault.text() for digest in digests for fault in digest.faults)
    if rng.random() < _SHARE_USED:
        cluster = Cluster(digests)
        list(culprits_of(cluster))
        options = rng.choice([{}, {"op": "total"}, *({"by": x} for x in cluster.strategy)])
        for analysis in cluster_tables().values():
            if analysis.id != "findings" and analysis.has_data(cluster):
                list(analysis.compute(ClusterRequest(cluster, options)).cells())


def fuzz_communication(rng, folder):
    """Each file is read whatever became of the other, so a case damages both."""
    _write(_rank_files(0), folder, _rank_files(0), rng)
    _use([_own_digest(folder, 0), _partner()], rng)


def fuzz_cluster_output(rng, folder):
    _write(_output_files(), folder, rng.sample(list(_output_files()), 2), rng)
    _use(output_digests(RankSource(folder)), rng)


def fuzz_cluster_database(rng, folder):
    rows = [row for each in _TABLES.values() for row in each]
    changed, chance = [list(row) for row in rows], rng.random()
    for row in rng.sample(changed, rng.choice((1, 1, 3))) if chance < 0.75 else ():
        value = rng.choice((*_VALUES, b"\xff", float("inf")))
        fits = isinstance(value, str | bytes | float | None) or value in (0, 1, -1, 2**31 - 2)
        row[rng.randrange(len(row))] = value if fits else f"{value}"
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(_empty_database())
        for table, own in _TABLES.items():
            insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(own[0]))})"
            database.executemany(insert, (changed.pop(0) for _ in own))
        database.commit()
        data = database.serialize()
    (folder / "cluster_analysis.db").write_bytes(
        data if chance < 0.75 else damaged_bytes(data, rng)
    )
    _use(output_digests(RankSource(folder)), rng)


@cache
def _empty_database():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(";CREATE TABLE ".join(["PRAGMA page_size=512", *_TABLES]))
        return database.serialize()


def fuzz_cached_rank(rng, folder):
    """Digests and findings share the checksum. What fails it is never parsed."""
    place, content = Stored(RankSource(folder), rng.random()), packed([_partner()])
    place.write(content)
    file = max(cache_folder().glob(f"*/{DIGESTS_FILE}"), key=lambda each: each.stat().st_mtime_ns)
    file.write_bytes(damaged_bytes(file.read_bytes(), rng))
    assert place.content() in (b"", content)
