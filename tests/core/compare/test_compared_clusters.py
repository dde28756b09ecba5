import pytest

from lanescope.core.cluster.analysis import cluster_tables
from lanescope.core.demo.scenario import Scenario
from lanescope.core.notebook import RefusedError, list_tables, read_table
from tests.gpu_clusters import write_gpu_cluster
from tests.traces import index_here


@pytest.fixture
def runs(tmp_path):
    """One job, recorded for two steps and for four."""
    folders = [write_gpu_cluster(tmp_path / f"{n}", Scenario(ranks=2), n) for n in (2, 4)]
    for path in tmp_path.glob("*/*.json"):
        index_here(path)
    return folders


def test_ranks_and_options_narrow_a_table(runs):
    whole = read_table(runs[1], "rank-summary")
    step = f"{whole['step'].max()}"
    assert (len(whole), len(read_table(runs[1], "rank-summary", rank=1, step=step))) == (8, 1)
    for wrong, cause in (({"rank": 5}, "no rank 5"), ({"colour": "red"}, "no option colour")):
        with pytest.raises(RefusedError, match=cause):
            read_table(runs[1], "rank-summary", **wrong)


def test_captures_of_different_length_compare(runs):
    for table in set(list_tables(runs[0])) & set(cluster_tables()) - {"findings"}:
        assert "only_in" not in read_table(runs[0], table, baseline=runs[1]), table
    means = [read_table(run, "rank-summary").groupby("rank")["free_ns"].mean() for run in runs]
    found = read_table(runs[0], "rank-summary", baseline=runs[1])["difference_free_ns"]
    assert list(found) == pytest.approx(list(means[0] - means[1]), abs=1)
    ops = read_table(runs[0], "communication", baseline=runs[1])
    assert ops["baseline_elapsed_ns"].sum() == pytest.approx(
        read_table(runs[1], "communication")["elapsed_ns"].sum() / 4, abs=len(ops)
    )
    assert not ops["difference_count"].any()


def test_groups_of_real_runs_pair_by_their_ranks(samples):
    own, baseline = (samples / "ascend/pytorch" / each for each in ("text/level2", "db/level1"))
    frame = read_table(own, "communication", baseline=baseline, rank=0)
    assert frame[["op", "difference_elapsed_ns"]].to_numpy().tolist() == [
        ["hcom_allReduce", 99_973_276 - 102_108_100]
    ]
