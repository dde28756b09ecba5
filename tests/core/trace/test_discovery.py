import pytest

from lanescope.core.trace.discovery import find_ranks
from tests.traces import complete, write_trace

EVENTS = [complete("a", 1, 1)]
TIMELINE = "ASCEND_PROFILER_OUTPUT/trace_view.json"


def found_in(path):
    return [(each.path.relative_to(path).as_posix(), each.rank) for each in find_ranks(path)]


@pytest.mark.parametrize(
    ("name", "rank"),
    [
        ("rank3.json", 3),
        ("rank-34.Jul_15.1074.pt.trace.json", 34),
        ("sampled_rank_07.json", 7),
        ("frank1.json", None),
        ("worker2.json", None),
    ],
)
def test_rank_from_the_file_name(tmp_path, name, rank):
    assert [each.rank for each in find_ranks(write_trace(tmp_path, EVENTS, name))] == [rank]


def test_evidence_of_rank_in_a_profile_folder_best_first(tmp_path):
    profile = tmp_path / "rank_4_ascend_pt"
    timeline = write_trace(profile, EVENTS, TIMELINE)
    info = write_trace(profile, {}, "profiler_info_1.json")
    device_info = write_trace(profile, {"rank_id": 2}, "device_3/info.json.3")
    ranks = []
    for forget in (
        info.unlink,
        lambda: device_info.write_text('{"rank_id": -1}'),
        lambda: device_info.parent.rename(profile / "other"),
        lambda: None,
    ):
        assert find_ranks(timeline) == find_ranks(tmp_path)
        ranks.append(find_ranks(timeline)[0].rank)
        forget()
    assert ranks == [1, 2, 3, 4]


def test_a_folder_gives_its_traces_in_rank_order(tmp_path):
    for name in ("b/rank10.json", "c/rank2.json", "a.json", ".hidden/rank0.json"):
        write_trace(tmp_path, EVENTS, name)
    write_trace(tmp_path, {"lr": 0.1}, "config.json")
    (tmp_path / "b" / "up").symlink_to(tmp_path)
    assert found_in(tmp_path) == [("c/rank2.json", 2), ("b/rank10.json", 10), ("a.json", None)]


@pytest.mark.parametrize("has_timeline", [True, False])
def test_raw_data_inside_a_profile_counts_only_if_it_has_no_timeline(tmp_path, has_timeline):
    raw = "PROF_1/mindstudio_profiler_output/msprof_20250101.json"
    write_trace(tmp_path, EVENTS, raw)
    write_trace(tmp_path, EVENTS, TIMELINE if has_timeline else "ASCEND_PROFILER_OUTPUT/a.csv")
    assert found_in(tmp_path) == [(TIMELINE if has_timeline else raw, None)]
