"""Databases as files: their logs, their damage, and what must never happen to them."""

import gzip
import json
import random
import sqlite3
from contextlib import closing

import psutil
import pytest

from lanescope.core.detect import looks_like_trace
from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.folders import cache_folder
from lanescope.core.trace.cache import CacheEntry
from lanescope.core.trace.details import SourceChangedError, args_texts, slice_args
from lanescope.core.trace.discovery import RankSource
from lanescope.core.trace.indexer.process import IndexerProcess
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.loading import IndexedRank
from tests.core.trace.contents import names_of, slices_of
from tests.core.trace.database.generated import write_generated
from tests.databases import call, files_under, task, torch_call, write_profile, write_tables
from tests.traces import index_here

PAGE = 4096


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd ?#% name" / "profile.db"


@pytest.fixture
def generated(tmp_path):
    write_generated(tmp_path / "generated.db", kernels=96)
    return tmp_path / "generated.db"


def refusal_of(path):
    with pytest.raises(RefusedError) as raised:
        index_here(path)
    assert raised.value.cause()
    return raised.value.code


def wreck(path, table):
    with closing(sqlite3.connect(path)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)


def test_a_wal_header_leaves_nothing_beside_the_input(path):
    write_profile(path, "PRAGMA journal_mode = WAL", CANN_API=[call("a", 1, 2)])
    before = files_under(path.parent)
    assert looks_like_trace(path)
    assert slice_args(index_here(path), 0)["id"] == "a"
    assert files_under(path.parent) == before == {path: path.read_bytes()}


def test_rows_still_in_the_log_are_read_from_a_copy(path):
    write_profile(path, "PRAGMA journal_mode = WAL", CANN_API=[call("a", 1, 2, 5)])
    without_log = index_here(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.execute("INSERT INTO CANN_API (name, startNs, endNs, globalTid) VALUES (0, 3, 4, 9)")
        before = files_under(path.parent)
        trace = index_here(path)
        assert (len(before), files_under(path.parent)) == (3, before)
        assert trace.entry.folder != without_log.entry.folder
    path.unlink()
    assert [slice_args(trace, each.id)["Thread Id"] for each in slices_of(trace)] == [1, 9]


def test_a_gzipped_database(path):
    write_profile(path, CANN_API=[call("a", 1, 2)]).write_bytes(gzip.compress(path.read_bytes()))
    assert slice_args(index_here(path), 0)["id"] == "a"


def test_a_changed_database_gives_no_args(path):
    trace = index_here(write_profile(path, CANN_API=[call("a", 1, 2)]))
    write_tables(path, more=[{"a": 1}])
    for ask in (lambda: slice_args(trace, 0), lambda: list(args_texts(trace))):
        with pytest.raises(SourceChangedError):
            ask()


def test_databases_without_a_timeline_are_refused(path):
    endless = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i AS startNs FROM n"
    )
    write_tables(
        path, f"CREATE VIEW CANN_API AS {endless}", StepTraceTime=[{"step": 1}], task=[{"due": 1}]
    )
    assert (refusal_of(path), looks_like_trace(path)) == ("no_timeline", False)
    assert refusal_of(write_tables(path, STRING_IDS=[{"id": 1, "value": "a"}])) == "no_events"


def test_damage_to_all_that_matters_is_refused(path):
    wreck(write_profile(path, TASK=[task(1, 1, 2)]), "TASK")
    assert refusal_of(path) == "damaged_tables"
    path.write_bytes(path.read_bytes()[:100] + b"\xff" * 2 * PAGE)
    assert (refusal_of(path), looks_like_trace(path)) == ("damaged_database", True)


@pytest.mark.parametrize(("table", "names"), [("TASK", ["a"]), ("STRING_IDS", ["0", str(1 << 28)])])
def test_a_damaged_table_costs_that_table(path, table, names):
    wreck(write_profile(path, CANN_API=[call("a", 1, 2, 5)], TASK=[task(1, 3, 4)]), table)
    trace = index_here(path)
    assert (names_of(trace), trace.manifest.notices) == (names, {"damaged_table": 1})
    assert json.loads(trace.manifest.file_info["damaged_tables"]) == [table]
    assert slice_args(trace, slices_of(trace)[0].id)["connection_id"] == 5


def test_a_cut_file_keeps_its_whole_tables(generated):
    generated.write_bytes(generated.read_bytes()[: -30 * PAGE - 9])
    manifest = index_here(generated).manifest
    assert (manifest.slices >= 96 * 13, manifest.notices["damaged_table"] > 0) == (True, True)


def test_damage_anywhere_gives_a_trace_or_a_refusal(generated):
    sound, chance = generated.read_bytes(), random.Random(3)
    for _ in range(25):
        content = bytearray(sound)
        for _ in range(chance.choice([1, 10, 100])):
            at = chance.randrange(len(content) // PAGE) * PAGE + chance.choice([0, 8, 4000, 2000])
            content[at + 2 : at + 6] = chance.randbytes(4)
        generated.write_bytes(content)
        try:
            trace = index_here(generated)
        except RefusedError:
            continue
        assert list(args_texts(trace)) is not None


def test_odd_cells(profile):
    trace = profile(
        PYTORCH_API=[
            torch_call("fraction", "1736410576398511140.5", "1.7364105763985112e18"),
            torch_call("backwards", 1736410576398511150, 1736410576398511140),
            torch_call("lost its clock", 0, 5),
            *(torch_call("no time", time, 9) for time in ("", "x", "nan", 2**62, 10**30, "1\x1f2")),
        ],
        CANN_API=[call(77, 1736410576398511160, 1736410576398511161, rowid=2**62)],
    )
    assert [(each.name, each.dur_ns) for each in slices_of(trace)] == [
        ("lost its clock", 5),
        ("fraction", 59),
        ("backwards", 0),
        ("77", 1),
    ]
    assert trace.manifest.notices == {"negative_dur": 1, "skipped_event": 6, "zero_ts": 1}
    assert slice_args(trace, slices_of(trace)[-1].id) == {}


def test_only_times_are_needed(profile):
    tables = "TASK", "CANN_API", "PYTORCH_API", "COMMUNICATION_OP", "MSTX_EVENTS"
    trace = profile(**{table: [{"startNs": 1, "endNs": 2}] for table in tables})
    assert [slice_args(trace, each.id) for each in slices_of(trace)] == [{}] * 5


@pytest.mark.parametrize(("info", "rank"), [("profiler_info_4.json", 4), ("profiler_info.json", 9)])
def test_only_the_info_file_beats_a_databases_own_rank(path, info, rank):
    write_profile(path, TASK=[task(1, 1, 2)], RANK_DEVICE_MAP=[{"rankId": 9}])
    (path.parent / info).write_text("{}")
    trace, source = index_here(path), RankSource(path, 4, folder=path.parent)
    assert IndexedRank(source, trace.entry, trace.manifest).rank == rank


def test_progress_and_cancel(generated):
    before, process, shares = psutil.Process().children(True), IndexerProcess(), []

    def build(progress, chunk_bytes):
        with CacheEntry(generated).building() as folder:
            process.build(generated, folder, Tuning(chunk_bytes=chunk_bytes), progress)

    build(shares.append, 4096)
    shares = [share for share in shares if share is not None]
    assert shares == sorted(shares)
    assert (len(shares) > 20, shares[0] < 0.1, shares[-1]) == (True, True, 1)
    with pytest.raises(CancelledError):
        build(lambda _: process.cancel(), 1)
    assert (psutil.Process().children(True), list(cache_folder().iterdir())) == (before, [])


def test_damage_that_sqlite_reports_as_a_lack_of_memory(tmp_path):
    row = dict.fromkeys(("name", "timestamp", "duration", "track_id", "cat", "args", "end_time"), 1)
    thread = dict.fromkeys(("track_id", "tid", "pid"), 1)
    path = write_tables(tmp_path / "a.db", "PRAGMA page_size = 512", thread=[thread], slice=[row])
    data = path.read_bytes()
    at = int.from_bytes(data[108:110], "big") - 2  # into the length of the schema's first row
    path.write_bytes(data[:at] + b"\xff" * 7 + b"\x7f" + data[at:])
    with pytest.raises(RefusedError, match="malformed"):
        index_here(path)
