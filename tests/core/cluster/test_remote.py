"""`lanescope index --scheduler`, on a Dask cluster of this test's own."""

import shutil
import socket
import sys

import psutil
import pytest

from lanescope.core.cluster import gathering, remote
from lanescope.core.demo.planting import planted_scenario
from lanescope.core.demo.scenario import SlowRank
from lanescope.core.demo.writer import write_scenario
from lanescope.core.folders import cache_folder
from lanescope.core.trace.discovery import find_ranks

SCENARIO = planted_scenario(0, SlowRank, ranks=6)


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    return write_scenario(tmp_path_factory.mktemp("job"), SCENARIO, 2)


def local_cluster(folder, workers):
    """Its workers have a cache of their own, as on other machines."""
    return pytest.importorskip("distributed").LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(folder),
        env={"LANESCOPE_CACHE_DIR": str(folder / "cache")},
    )


def test_a_killed_worker_and_a_bad_rank_cost_no_other_rank(job, tmp_path, lanescope, monkeypatch):
    job = shutil.copytree(job, tmp_path / "job")
    (job / "bad.pt.trace.json").write_text("no trace")
    kept = remote._kept
    with local_cluster(tmp_path, 2) as dask:
        victims = [psutil.Process(dask.workers[0].pid)]

        def kill_once(*arguments):
            while victims:
                victims.pop().kill()
            return kept(*arguments)

        monkeypatch.setattr(remote, "_kept", kill_once)
        result = lanescope("index", job, "--scheduler", dask.scheduler_address)
    assert (result.status, result.out, victims) == (1, f"{job}: ranks summarised: 6\n", [])
    assert any("bad.pt.trace.json" in line for line in result.errors)
    assert not list(cache_folder().glob("*/manifest.*"))

    (job / "bad.pt.trace.json").unlink()
    monkeypatch.setattr(gathering, "Loading", None)
    cluster = gathering.gather(find_ranks(job), 30)
    worst = cluster.slow_ranks[0]
    assert (worst.rank, worst.cause) == (SCENARIO.faults[0].rank, "compute")
    op = cluster.ops[worst.op]
    assert cluster.subject(worst.member).trace.columns.start[op["slice"]] == op["start"]


def test_a_scheduler_without_workers(job, tmp_path, lanescope, monkeypatch):
    monkeypatch.setattr(remote, "WORKERLESS_SECONDS", 0)
    with local_cluster(tmp_path, 0) as dask:
        result = lanescope("index", job, "--scheduler", dask.scheduler_address)
    assert result.status == 1
    assert "has no workers" in result.errors[-1]


def test_a_scheduler_that_does_not_answer(job, lanescope, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(remote, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        result = lanescope("index", job, "--scheduler", address)
    assert result.status == 1
    assert f"scheduler at {address} cannot be reached" in result.errors[-1]


@pytest.mark.parametrize("address", ["", "nonsense://x", "tcp://127.0.0.1:port"])
def test_a_malformed_address(job, lanescope, address):
    pytest.importorskip("distributed")
    result = lanescope("index", job, "--scheduler", address)
    assert (result.status, len(result.errors)) == (1, 1)
    assert "cannot be reached" in result.errors[0]


def test_without_dask(job, lanescope, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = lanescope("index", job, "--scheduler", "unused")
    assert result.status == 1
    assert "pip install distributed" in result.errors[-1]


def test_a_worker_refuses_a_file_that_is_not_the_same(job):
    pytest.importorskip("distributed")
    assert remote._digest_here(find_ranks(job)[0], 1, remote.VERSION)[1] == "not_shared"
