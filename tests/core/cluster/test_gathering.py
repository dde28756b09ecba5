"""From files to tables."""

import json
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from lanescope.core.cluster import gathering
from lanescope.core.cluster.analysis import ClusterRequest, cluster_tables
from lanescope.core.cluster.digest import OP, OwnGroup, records
from lanescope.core.cluster.reading.draft import Draft
from lanescope.core.cluster.reading.entries import GroupId, OpEntry
from lanescope.core.demo.planting import planted_scenario
from lanescope.core.demo.scenario import Scenario, SlowLink, SlowRank
from lanescope.core.demo.writer import write_scenario
from lanescope.core.errors import CancelledError, RefusedError
from lanescope.core.folders import cache_folder
from lanescope.core.notebook import read_table
from lanescope.core.trace.discovery import find_ranks
from tests.gpu_clusters import write_gpu_cluster

OUTPUT = "ASCEND_PROFILER_OUTPUT"
TIMES = {
    "Elapse Time(ms)": "elapsed_ns",
    "Transit Time(ms)": "transit_ns",
    "Wait Time(ms)": "wait_ns",
    "Synchronization Time(ms)": "synchronization_ns",
    "Idle Time(ms)": "idle_ns",
}
FIGURES = {
    "Computing": "computing_ns",
    "Communication(Not Overlapped)": "communication_not_overlapped_ns",
    "Overlapped": "overlapped_ns",
    "Communication": "communication_ns",
    "Free": "free_ns",
    "Stage": "stage_ns",
    "Bubble": "bubble_ns",
    "Preparing": "preparing_ns",
}
STEP_TRACE = """Step,Type,Index,Computing,Communication(Not Overlapped),Free
100,rank,0,1,2,3
100,rank,5,10.5,20,30
100,rank,6,x,20,30
100,stage,"(0, 5)",10.5,20,30
"""


def gathered(path):
    return gathering.gather(find_ranks(path), 30)


def rows(cluster, table_id, **options):
    table = cluster_tables()[table_id].compute(ClusterRequest(cluster, options))
    ids = [column.id for column in table.columns]
    return [dict(zip(ids, cells, strict=True)) for cells in table.cells()]


def faults(cluster):
    return [(each.path.name, each.code) for each in cluster.refusals]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    scenario = planted_scenario(1, SlowLink, ranks=3)
    return write_scenario(tmp_path_factory.mktemp("job"), scenario, 2), scenario


@pytest.fixture
def tables_only(written, tmp_path):
    """Without timelines nothing is indexed, which is quick."""
    return shutil.copytree(written[0], tmp_path / "job", ignore=lambda *_: ["trace_view.json"])


def test_tables_repeat_the_files_and_the_next_time_opens_no_trace(written, monkeypatch):
    folder, scenario = written
    # The digests outlast a cache that is too small for the job.
    cluster, [link] = gathering.gather(find_ranks(folder), 0), scenario.faults
    assert [each[:2] for each in cluster.slow_links] == [(link.rank, link.destination)]
    assert rows(cluster, "slow-ranks")[0].items() >= {"rank": link.rank, "cause": "link"}.items()
    own = json.loads((folder / "rank1_ascend_pt" / OUTPUT / "communication.json").read_text())
    for key, entry in own["step101"]["collective"].items():
        options = {"step": "101", "op": key.partition("@")[0].replace("Total Op Info", "total")}
        [row] = [x for x in rows(cluster, "communication", **options) if x["rank"] == 1]
        times = entry["Communication Time Info"]
        assert [row[x] for x in TIMES.values()] == [round(times[x] * 1e6) for x in TIMES]
        sent = rows(cluster, "communication-bandwidth", **options)
        [row] = [x for x in sent if (x["rank"], x["transport"]) == (1, "HCCS")]
        speed = entry["Communication Bandwidth Info"]["HCCS"]["Bandwidth(GB/s)"]
        assert row["bandwidth_gb_per_s"] == speed
        assert rows(cluster, "communication-matrix", **options)
    op = cluster.ops[cluster.op_at(1, int(cluster.digests[1].ops["slice"][2]))]
    assert cluster.subject(1).trace.columns.start[cluster.place(1, op).slice] == op["start"]

    monkeypatch.setattr(gathering, "Loading", None)
    again = gathered(folder)
    for table_id in cluster_tables().keys() - {"findings"}:
        assert rows(again, table_id) == rows(cluster, table_id) != []
    with pytest.raises(RefusedError, match="no step 7; the choices are: 100; 101"):
        rows(again, "communication", step="7")


def test_a_changed_file_or_a_damaged_cache_is_digested_again(tables_only):
    expected = rows(gathered(tables_only), "communication")
    for file in cache_folder().glob("*/digests"):
        file.write_bytes(file.read_bytes()[:-9] + bytes(9))
    assert rows(gathered(tables_only), "communication") == expected
    (tables_only / "rank2_ascend_pt" / OUTPUT / "communication_matrix.json").unlink()
    assert {x["source_rank"] for x in rows(gathered(tables_only), "communication-matrix")} == {0, 1}


def test_a_cache_that_takes_no_digests_costs_no_rank(tables_only, monkeypatch):
    def refuse(place, _):
        raise RefusedError(place.source.path, "cache_unusable")

    monkeypatch.setattr(gathering.Stored, "write", refuse)
    cluster = gathered(tables_only)
    assert (cluster.ranks.tolist(), cluster.refusals) == ([0, 1, 2], [])


def test_damage_costs_the_damaged_part_and_is_named(tables_only):
    files = [tables_only / f"rank{n}_ascend_pt" / OUTPUT / "communication.json" for n in range(3)]
    content = json.loads(files[0].read_text())
    first, second, *_ = content["step100"]["collective"].values()
    first["Communication Time Info"]["Wait Time(ms)"] = float("nan")
    second["Communication Bandwidth Info"] = [1]
    files[0].write_text(json.dumps(content | {"step102": 5}))
    files[1].write_text(files[1].read_text()[:500])
    files[2].with_name("trace_view.json").write_text("no trace")
    cluster = gathered(tables_only)
    assert cluster.ranks.tolist() == [0, 1]
    assert faults(cluster)[0][0] == "trace_view.json"
    assert faults(cluster)[1:] == [(files[0].name, "bad_entries"), (files[1].name, "unreadable")]
    assert cluster.refusals[1].details == {"count": 3}
    assert (cluster.collectives["count"] == 2).all()


def test_gathering_can_be_cancelled(tables_only):
    cancel = threading.Event()
    with pytest.raises(CancelledError):
        gathering.gather(find_ranks(tables_only), 30, lambda _: cancel.set(), cancel)


def test_captures_of_one_rank_are_separate_jobs(tables_only):
    later = tables_only.with_name("again")
    shutil.copytree(tables_only, later, ignore=lambda *_: ["rank0_ascend_pt"])
    cluster = gathered(tables_only.parent)
    assert [each.source.path.parent for each in cluster.digests] == [tables_only] * 3
    assert [[each.path.parent for each in job] for job in cluster.other_jobs] == [[later] * 2]
    assert "left out: 2" in cluster.notices()[0]


def test_entries_of_one_name_go_to_the_ops_that_start_nearest():
    draft = Draft()
    draft.ops = records(OP, 3, start=[30, 10, 20], name=draft.text("op"), group=0)
    draft.group(OwnGroup("?"))
    starts = 19, 31, 0, 21
    draft.add_entries([OpEntry(None, GroupId(), "op", 0, x, 1, (x,) * 4, {}) for x in starts])
    assert draft.ops["wait_ns"].tolist() == [31, 0, 19, 21]


def test_cluster_output_stands_in_for_absent_ranks_and_opens_alone(tables_only):
    output = tables_only / "cluster_analysis_output"
    output.mkdir()
    (output / "cluster_step_trace_time.csv").write_text(STEP_TRACE)
    beside = gathered(tables_only)
    assert [each.source.path == output for each in beside.digests] == [False] * 3 + [True]
    assert faults(beside) == [("cluster_step_trace_time.csv", "bad_entries")]
    for path in (output, output / "cluster_step_trace_time.csv"):
        [row] = rows(gathered(path), "rank-summary", by="stage")
        assert (row["stage_ranks"], row["computing_ns"], row["total_ns"]) == ("0, 5", 10500, 60500)
    (output / "cluster_step_trace_time.csv").write_text(STEP_TRACE.replace("100", "7"))
    assert gathered(tables_only).ranks.tolist() == [0, 1, 2]


@pytest.mark.parametrize(("step", "steps"), [("1.00E+02", [100]), ("", []), ("about 100", None)])
def test_a_step_is_read_in_any_notation_or_its_row_is_counted(tmp_path, step, steps):
    header = STEP_TRACE.splitlines()[0]
    (tmp_path / "cluster_step_trace_time.csv").write_text(f"{header}\n{step},rank,0,1,2,3\n")
    cluster = gathered(tmp_path)
    assert (cluster.steps, len(cluster.refusals)) == (steps or [], steps is None)


def test_the_database_form_of_cluster_output(tmp_path):
    op = "'hcom_allReduce__123_4_1', '99123', 'step2'"
    with closing(sqlite3.connect(tmp_path / "cluster_analysis.db")) as database:
        database.executescript(f"""
            CREATE TABLE ClusterStepTraceTime(step, type, "index", computing, free);
            INSERT INTO ClusterStepTraceTime
                VALUES ('2', 'rank', '4', 1.5, 2), ('2', 'rank', 6, 1, 2);
            CREATE TABLE CommunicationGroupMapping(type, rank_set, group_name, pg_name);
            INSERT INTO CommunicationGroupMapping VALUES ('collective', '(6,4)', '99123', 'dp');
            CREATE TABLE ClusterCommunicationTime(
                hccl_op_name, group_name, step, rank_id,
                start_timestamp, elapsed_time, transit_time);
            INSERT INTO ClusterCommunicationTime VALUES ({op}, 4, 10, 3, 1), ({op}, 6, 2010, 1, 1),
                ('Total Op Info', '99123', 'step2', 4, 0, 3, 1);
            CREATE TABLE ClusterCommunicationBandwidth(hccl_op_name, group_name, step, rank_id,
                band_type, transit_size, transit_time, package_size, count, total_duration);
            INSERT INTO ClusterCommunicationBandwidth VALUES ({op}, 4, 'RDMA', 20, 1, 5, 2, 0.5),
                ({op}, 4, 'RDMA', 20, 1, 10, 1, 0.5);
            CREATE TABLE ClusterCommunicationMatrix(hccl_op_name, group_name, step,
                src_rank, dst_rank, transport_type, transit_size, transit_time);
            INSERT INTO ClusterCommunicationMatrix VALUES ({op}, 4.0, '6', 'RDMA', 20, 1);
        """)
    cluster = gathered(tmp_path)
    assert [x["computing_ns"] for x in rows(cluster, "rank-summary")] == [1500, 1000]
    found = [(x["rank"], x["group"], x["early_ns"]) for x in rows(cluster, "communication")]
    assert found == [(4, "dp (4, 6)", 2_000_000), (6, "dp (4, 6)", 0)]
    [sent], [link] = (rows(cluster, f"communication-{x}") for x in ("bandwidth", "matrix"))
    assert (sent["bandwidth_gb_per_s"], sent["packets"]) == (20, 3)
    assert (link["source_rank"], link["target_rank"], link["size_bytes"]) == (4, 6, 20_000_000)


@pytest.mark.parametrize("is_told", [True, False])
def test_gpu_ranks_with_and_without_their_groups(tmp_path, is_told):
    scenario = planted_scenario(3, SlowRank, ranks=8)
    write_gpu_cluster(tmp_path, scenario, 3, pg_config=is_told, collective_args=is_told)
    cluster = gathered(tmp_path)
    assert [x.rank for x in cluster.slow_ranks if x.is_slow] == [scenario.faults[0].rank]
    assert ("tp (0, 1)" if is_told else "(0, 1)") in [each.name for each in cluster.groups]
    for row in rows(cluster, "communication"):
        assert row["transit_ns"] + row["wait_ns"] == row["elapsed_ns"]
        assert (row["size_bytes"] is not None) == is_told


def test_real_step_traces_and_communication(samples):
    expected = json.loads((samples / "ascend/expected.json").read_text())
    names = [x for x, each in expected.items() if "step_trace_time.csv" in each and x != "about"]
    assert len(names) == 4
    for name in names:
        cluster, known = gathered(samples / "ascend" / name), expected[name]
        [row], [step] = rows(cluster, "rank-summary"), known["step_trace_time.csv"]["values"]
        assert row["step"] == step["Step"]
        for column, key in FIGURES.items():
            assert row[key] == pytest.approx(step[column] * 1000, abs=300), (name, column)
        for section, sums in known.get("communication.json", {"values": {}})["values"].items():
            ops = rows(cluster, "communication", step=f"{step['Step']}")
            ops = [x for x in ops if ("SendRecv" in x["op"]) == section.endswith("p2p")]
            assert len(ops) == sums["ops"]
            for column, key in TIMES.items():
                assert sum(x[key] for x in ops) == pytest.approx(sums[column] * 1e6, abs=4)
            if len(cluster.groups) == 1:
                [row] = rows(cluster, "communication", op="total")
                assert row["wait_ratio"] == sums["Wait Time Ratio"]
                assert row["synchronization_ratio"] == sums["Synchronization Time Ratio"]
    links = rows(cluster, "communication-matrix", group="pp (0, 2)")
    assert [(x["target_rank"], x["bandwidth_gb_per_s"]) for x in links] == [
        (0, 321.1567),
        (2, 20.9093),
    ]


def test_real_cluster_output(samples):
    known = json.loads((samples / "ascend/expected.json").read_text())["cluster_analysis_output"]
    cluster, steps = gathered(samples / "ascend/cluster_analysis_output"), known["step_trace"]
    ranks, stages = rows(cluster, "rank-summary"), rows(cluster, "rank-summary", by="stage")
    assert (len(ranks), len(stages)) == (steps["rank_rows"], steps["stage_rows"])
    assert list(map(str, cluster.steps)) == steps["steps"]
    for column in ("Computing", "Communication(Not Overlapped)", "Free"):
        key, most = FIGURES[column], steps[f"max {column}"]
        top = max(ranks, key=lambda row, key=key: row[key])
        assert (top["rank"], top[key], stages[1][key]) == (
            most["rank"],
            *[round(most["us"] * 1e3)] * 2,
        )
    # The one group of sends that has ops is not among those that the file lists.
    groups = rows(cluster, "communication-groups")
    roles = [x["role"] for x in groups if not (x["role"] == "p2p" and x["collectives"])]
    assert (roles.count(None), roles.count("p2p")) == tuple(
        known["groups"][x] for x in ("collective", "p2p")
    )


def test_real_ranks_wait_for_absent_ones(samples):
    for name in ("db/level1", "text/level2"):
        cluster = gathered(samples / "ascend/pytorch" / name)
        assert [(x.rank, x.is_slow) for x in cluster.slow_ranks] == [(1, False), (0, False)]
        assert (cluster.world_size, cluster.waited_for_absent_ns // 10**7) == (8, 9)
        assert len(rows(cluster, "communication-matrix")) == 16
        assert cluster.clocks.error_ns.max() < 2000


def test_a_real_sampled_gpu_trace_matches_only_what_ends_together(samples):
    cluster = gathered(samples / "pytorch/trace_filter")
    assert (cluster.collectives["count"] == 2).sum() == 5
    assert cluster.clocks.error_ns.max() < 100_000


def test_a_cut_trace_is_named_and_a_refusal_names_the_bad_rank(tmp_path):
    write_gpu_cluster(tmp_path, Scenario(ranks=2), 2)
    path = max(tmp_path.glob("*.json"))
    path.write_bytes(path.read_bytes()[:-2000])
    assert faults(gathered(tmp_path)) == [(path.name, "rank_cut")]
    path.write_text('{"traceEvents": [')
    with pytest.raises(RefusedError, match=path.name):
        read_table(tmp_path, "slow-ranks")


@pytest.mark.parametrize("factor", [1, 2])
def test_communication_files_of_another_run_are_left_out_but_not_for_their_clock(
    written, tmp_path, factor
):
    rank = shutil.copytree(written[0] / "rank1_ascend_pt", tmp_path / "rank1_ascend_pt")
    path = rank / OUTPUT / "communication.json"

    def moved(part):
        if "Start Timestamp(us)" in part:
            part["Start Timestamp(us)"] = float(part["Start Timestamp(us)"]) - 1e9
            part["Elapse Time(ms)"] *= factor
        return part

    path.write_text(json.dumps(json.loads(path.read_text(), object_hook=moved)))
    cluster = gathered(rank)
    assert [code for _, code in faults(cluster)] == ["foreign_communication"] * (factor != 1)
    assert bool(len(cluster.digests[0].links)) == (factor == 1)


@pytest.mark.parametrize(("last", "ranks"), [("10", [0]), ("10.5,20,30", [0, 5])])
def test_a_row_that_is_cut_gives_no_figure(tmp_path, last, ranks):
    (output := tmp_path / "cluster_analysis_output").mkdir()
    (output / "cluster_step_trace_time.csv").write_text(STEP_TRACE.partition("10.5")[0] + last)
    cluster = gathered(output)
    assert (cluster.ranks.tolist(), len(cluster.refusals)) == (ranks, 2 - len(ranks))
