import gzip
import json
import shlex

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.trace.discovery import find_ranks
from tests.ascend import OUTPUT
from tests.traces import complete, write_trace

EVENTS = [complete("a", 1, 1)]
TIMELINE = f"{OUTPUT}/trace_view.json"
PROF = "PROF_000001_20250101000000_AB"
MSPROF = "mindstudio_profiler_output"
OLD, NEW, NEWER = "20250101090000", "20250102080000", "20250102080007"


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


def make(folder, *names):
    for name in names:
        write_trace(folder, EVENTS, name)


def files_of(path):
    return [[file.name for file in (each.path, *each.parts)] for each in find_ranks(path)]


def refusal_of(source):
    with pytest.raises(RefusedError) as raised:
        source.require_content()
    return raised.value


@pytest.mark.parametrize(
    ("chosen", "others"),
    [
        (f"{OUTPUT}/ascend_pytorch_profiler_3.db", [TIMELINE, f"{OUTPUT}/analysis.db"]),
        (f"{OUTPUT}/ascend_mindspore_profiler.db", [TIMELINE, f"{PROF}/msprof_{NEW}.db"]),
        (TIMELINE, [f"{OUTPUT}/analysis.db", f"{TIMELINE}.gz", f"{PROF}/msprof_{NEW}.db"]),
        (f"msprof_{NEW}.db", [f"msprof_{OLD}.db", f"{MSPROF}/msprof_{NEWER}.json"]),
        (
            f"{MSPROF}/msprof_{NEW}.json",
            [
                f"{MSPROF}/{name}.json"
                for name in (f"msprof_{OLD}", f"msprof_slice_0_{OLD}", f"msprof_tx_{NEWER}")
            ],
        ),
        (f"{MSPROF}/msprof_tx_{NEW}.json", [f"{MSPROF}/step_trace_{NEW}.json"]),
        (f"{OUTPUT}/renamed.json", [f"{OUTPUT}/kernel_details.csv"]),
    ],
    ids=["database", "mindspore", "text", "msprof database", "newest", "markers", "renamed"],
)
def test_a_profile_has_one_timeline(tmp_path, chosen, others):
    make(tmp_path, chosen, *others)
    [source] = find_ranks(tmp_path)
    assert (source.path, source.parts, source.folder) == (tmp_path / chosen, (), tmp_path)


def test_an_empty_database_does_not_hide_the_text(tmp_path):
    make(tmp_path, TIMELINE)
    (tmp_path / OUTPUT / "ascend_pytorch_profiler.db").touch()
    assert found_in(tmp_path) == [(TIMELINE, None)]


def test_a_named_timeline_is_the_one_loaded_with_the_profile_around_it(tmp_path):
    nested = f"{PROF}/msprof_{NEW}.db"
    make(tmp_path, TIMELINE, f"{OUTPUT}/ascend_pytorch_profiler.db", "profiler_info_9.json", nested)
    make(tmp_path, f"{PROF}/device_1/info.json.1")
    for name, folder in [(TIMELINE, tmp_path), (nested, tmp_path / PROF)]:
        [source] = find_ranks(tmp_path / name)
        assert (source.path, source.rank, source.folder) == (tmp_path / name, 9, folder)
    assert find_ranks(tmp_path / OUTPUT) == find_ranks(tmp_path / OUTPUT / "..")


def test_a_table_is_never_a_timeline(tmp_path):
    make(tmp_path, f"{OUTPUT}/analysis.db", "profiler_info_2.json", f"{PROF}/host/data")
    [source] = find_ranks(tmp_path)
    source.require_content()
    assert (source.path, source.rank, source.has_timeline) == (tmp_path, 2, False)
    with pytest.raises(RefusedError, match="holds tables"):
        find_ranks(tmp_path / OUTPUT / "analysis.db")


def test_the_newest_split_export_is_one_rank_in_order(tmp_path):
    newest = [f"msprof_slice_{k}_{NEW if k < 5 else NEWER}.json" for k in range(11)]
    older = [f"msprof_slice_{k}_{OLD}.json" for k in range(13)]
    make(tmp_path / MSPROF, *newest, *older)
    assert files_of(tmp_path) == [newest]


@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        ([["ftrace_data.db"]], ["ftrace_data.json", "trace.txt"]),
        ([["ftrace_data.json"]], ["analysis.db"]),
        ([["profiler.db"]], ["chrome_tracing.json", "ms_service_7.db"]),
        ([["ms_service_parsed.db", "ms_service_2.db", "ms_service_10.db"]], []),
        ([["msprof_0.db"], ["msprof_1.db"]], ["msprof_0.json"]),
        ([[f"msprof_slice_0_{NEW}.json", f"msprof_slice_1_{NEW}.json"]], []),
        ([["trace.json"]], ["core0.veccore0/trace.json", "core0.cubecore0/trace.json"]),
    ],
    ids=["ftrace", "ftrace text", "serving", "split serving", "gathered", "split", "simulator"],
)
def test_timelines_outside_a_profile(tmp_path, kept, dropped):
    make(tmp_path, *(name for names in kept for name in names), *dropped)
    assert files_of(tmp_path) == kept
    assert {each.folder for each in find_ranks(tmp_path)} == {None}


def test_the_main_serving_database_brings_its_parts(tmp_path):
    names = ["ms_service_parsed.db", "ms_service_1.db"]
    make(tmp_path, *names)
    assert files_of(tmp_path / names[0]) == [names]


def test_ftrace_kept_inside_a_profile_opens_beside_it(tmp_path):
    make(tmp_path, TIMELINE, "ftrace_data.json")
    assert files_of(tmp_path) == [["trace_view.json"], ["ftrace_data.json"]]


def test_profiles_of_the_same_rank_stay_separate(tmp_path):
    for run in "ab":
        make(tmp_path / run, TIMELINE, "profiler_info_0.json")
    assert found_in(tmp_path) == [(f"a/{TIMELINE}", 0), (f"b/{TIMELINE}", 0)]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_kineto_trace_tells_its_rank_before_indexing(tmp_path, pack):
    info = {"pg_config": [{"ranks": [0, 12], "rank": 1}], "rank": 12}
    for name, head in [("a", {"distributedInfo": info}), ("b", {"distributedInfo": {}, "rank": 1})]:
        content = json.dumps(head | {"traceEvents": EVENTS}).encode()
        write_trace(tmp_path, pack(content), f"{name}.pt.trace.json")
    assert [rank for _, rank in found_in(tmp_path)] == [12, None]


def test_raw_msprof_data_names_its_export_command(tmp_path):
    raw = tmp_path / "my runs" / PROF
    write_trace(raw, {"rank_id": 5}, "device_1/info.json.1")
    make(raw, "device_1/sqlite/time.db")
    [source] = find_ranks(tmp_path)
    assert (source.path, source.rank) == (raw, 5)
    command = refusal_of(source).details["command"]
    assert shlex.split(command) == ["msprof", "--export=on", f"--output={raw}"]


@pytest.mark.parametrize(("ending", "package"), [("pt", "torch_npu"), ("ms", "mindspore")])
def test_raw_framework_data_is_one_rank_with_its_own_command(tmp_path, ending, package):
    raw = tmp_path / f"it's_ascend_{ending}"
    make(raw, "FRAMEWORK/torch.op_range", f"{PROF}/host/data")
    [source] = find_ranks(tmp_path)
    code = f'from {package}.profiler.profiler import analyse; analyse("{raw}")'
    assert shlex.split(refusal_of(source).details["command"]) == ["python", "-c", code]


def test_a_profile_with_nothing_in_it_is_a_bad_rank(tmp_path):
    (tmp_path / "rank1" / OUTPUT).mkdir(parents=True)
    [source] = find_ranks(tmp_path)
    assert (source.rank, refusal_of(source).code) == (1, "empty_export")


def test_a_folder_of_runs_may_be_called_prof(tmp_path):
    make(tmp_path / "PROF_runs", "rank1.json")
    assert found_in(tmp_path) == [("PROF_runs/rank1.json", 1)]
