import csv
import json
import random
from collections import Counter, defaultdict
from decimal import Decimal

import pytest

from lanescope.core.analysis.kernels.model import CUBE, UNCOUNTED, VECTOR
from lanescope.core.analysis.kernels.source import has_kernels, kernels_of
from lanescope.core.analysis.kernels.type_names import function_names
from lanescope.core.analysis.subject import subjects_of
from lanescope.core.errors import RefusedError
from lanescope.core.tables.texts import Coded
from tests import databases
from tests.analyses import load, records
from tests.analyses import table as table_of
from tests.ascend import HCCL, OUTPUT, hardware, open_profile, process, task
from tests.traces import complete

T = 1736412474730135_222
START, DURATION, WAIT = "Start Time(us)", "Duration(us)", "Wait Time(us)"
OP = "hcom_allReduce__271_0_1"
PROFILES = [
    *(
        f"pytorch/{level}/rank{rank}_ascend_pt"
        for level, ranks in (("text/level0", "0"), ("text/level2", "01"), ("db/level1", "01"))
        for rank in ranks
    ),
    "st/level2/rank_0_ascend_pt",
    "full_db/msprof_0.db",
]


def rows_of(subject, table_id, *columns, **request):
    rows = records(table_of(subject, table_id, **request))
    return [tuple(row[column] for column in columns) for row in rows] if columns else rows


def loaded(path):
    return [subject for rank in load(path) for subject in subjects_of(rank, rank.open())]


def us(ns):
    return f"{ns // 1000}.{ns % 1000:03}"


def kernel(name, start, dur=5000, stream=2, device=0, **cells):
    """A row as the profiler writes it, but for its wait."""
    core = "HCCL" if name.startswith("hcom") else "AI_CORE"
    own = {"Device_id": device, "Stream ID": stream, "Name": name, "Type": name.rstrip("0123")}
    return own | {"Accelerator Core": core, START: us(T + start), DURATION: us(dur)} | cells


def ns(cell):
    return int(Decimal(cell) * 1000)


def with_waits(rows):
    ends = [ns(rows[0][START]), *(ns(row[START]) + ns(row[DURATION]) for row in rows)]
    pairs = zip(rows, ends, strict=False)
    return [row | {WAIT: us(max(ns(row[START]) - end, 0))} for row, end in pairs]


def write_rows(folder, rows, name="kernel_details.csv", without=()):
    columns = dict.fromkeys(
        key for row in [kernel("", 0), *rows] for key in row if key not in without
    )
    (folder / OUTPUT).mkdir(parents=True, exist_ok=True)
    with (folder / OUTPUT / name).open("w", newline="") as file:
        writer = csv.DictWriter(file, list(columns), "N/A", "ignore")
        writer.writeheader()
        writer.writerows(rows)


def profile(folder, shown, rows=None, **more):
    """The subjects of a timeline with the kernels `shown`, and a table of `rows`."""
    events = process(HCCL, "HCCL", threads={1: "Group 0 Communication"})
    for device in {row["Device_id"] for row in shown}:
        events += hardware(device, (2, 3))
    for row in shown:
        times = row["Name"], row[START], float(row[DURATION])
        if row["Accelerator Core"] == "HCCL":
            events.append(complete(*times, pid=HCCL))
        else:
            events.append(task(*times, row["Stream ID"], row["Device_id"]))
    if rows is not None:
        write_rows(folder, rows, **more)
    return subjects_of(*open_profile(folder, events))


def random_kernels(seed, count=150):
    chance, start, rows = random.Random(seed), 0, []
    for index in range(count):
        start += chance.randrange(10, 9000)
        name = chance.choice(["Add1", "Add2", "MatMul", "Cast", f"hcom_send__1_{index}_1"])
        cells = {"Input Shapes": chance.choice(['"1,2"', '"3;4"', "N/A"]), "Task ID": index}
        dur = chance.randrange(1, 40) * 200
        rows.append(kernel(name, start, dur, chance.choice((2, 3)), **cells))
    return with_waits(rows)


def abridged(rows, digits=6):
    return [row | {START: f"{Decimal(row[START]):.{digits - 1}E}"} for row in rows]


def linked(subject):
    table = table_of(subject, "kernels")
    links = map(table.link, range(table.row_count))
    return [subject.trace.slice(link.slices[0]) if link and link.slices else None for link in links]


@pytest.mark.parametrize("name", PROFILES)
def test_ascend_samples(samples, name):
    expected = json.loads((samples / "ascend/expected.json").read_text())[name]
    [subject], details = loaded(samples / "ascend" / name), expected["kernel_details"]
    rows, types = rows_of(subject, "kernels"), rows_of(subject, "operator-types")
    found = {
        "basis": "computed",
        "rows": len(rows),
        "by_core": Counter(row["core"] or "N/A" for row in rows),
        "compute_total_ns": sum(row["total_ns"] for row in types),
        "top_types": [
            {key: row[key] or "N/A" for key in ("type", "core", "count", "total_ns")}
            for row in types[:3]
        ],
        "first_start_ns": rows[0]["start_ns"],
        "last_end_ns": max(row["start_ns"] + row["dur_ns"] for row in rows),
    }
    assert {key: found[key] for key in details} == details
    assert not kernels_of(subject).notices
    if subject.trace.manifest.slices:
        assert [each.name for each in linked(subject)] == [row["name"] for row in rows]
    if statistic := expected.get("op_statistic.csv"):
        assert len(types) == statistic["rows"]
        for row, written in zip(types, statistic["top"], strict=False):
            keys = written["OP Type"], written["Core Type"], written["Count"]
            assert (row["type"], row["core"], row["count"]) == keys
            assert row["percent"] == pytest.approx(written["Ratio(%)"], abs=0.006)
            for column, word in ("total", "Total"), ("min", "Min"), ("mean", "Avg"), ("max", "Max"):
                error = row[f"{column}_ns"] - round(1000 * written[f"{word} Time(us)"])
                assert abs(error) <= (row["count"] if column == "total" else 1)


def test_gpu_samples(samples):
    for name, expected in json.loads((samples / "pytorch/expected.json").read_text()).items():
        if name.endswith((".json", ".gz")) and (top := expected.get("top_kernel")):
            calls = defaultdict(list)
            for subject in loaded(samples / "pytorch" / name):
                for kernel_name, dur in rows_of(subject, "kernels", "name", "dur_ns"):
                    calls[kernel_name].append(dur)
            found = max(calls, key=lambda each: sum(calls[each]))
            assert found.startswith(top["name_starts"]), name
            assert (len(calls[found]), sum(calls[found])) == (top["count"], top["total_ns"]), name


def test_a_sample_that_went_through_a_spreadsheet(samples, tmp_path):
    source = samples / "ascend/pytorch/text/level2/rank0_ascend_pt"
    with (source / OUTPUT / "kernel_details.csv").open() as file:
        write_rows(tmp_path, abridged(csv.DictReader(file)), without=["Device_id"])
    (tmp_path / OUTPUT / "trace_view.json").symlink_to(source / OUTPUT / "trace_view.json")
    [subject], [original] = loaded(tmp_path), loaded(source)
    assert kernels_of(subject).notices == ("kernels.retimed",)
    assert kernels_of(subject).slice.tolist() == kernels_of(original).slice.tolist()


@pytest.mark.parametrize("seed", range(4))
def test_groups_agree_with_plain_sums(tmp_path, seed):
    rows, (low, high) = random_kernels(seed), (T + 100_000, T + 500_000)
    [subject] = profile(tmp_path, rows, random.Random(seed).sample(rows, len(rows)))
    assert [each.start_ns for each in linked(subject)] == [ns(row[START]) for row in rows]
    rows = rows_of(subject, "kernels")
    inside = [row for row in rows if low - row["dur_ns"] <= row["start_ns"] <= high]
    assert rows_of(subject, "kernels", span=(low, high)) == inside
    for table_id, keys in (
        ("operator-types", ("type", "core")),
        ("operator-shapes", ("name", "input_shapes", "core")),
        ("operator-communication", ("type",)),
    ):
        groups = defaultdict(list)
        for row in inside:
            if (row["core"] == "HCCL") == (table_id == "operator-communication"):
                groups[tuple(map(row.get, keys))].append(row)
        table = table_of(subject, table_id, span=(low, high))
        totals = [row["total_ns"] for row in records(table)]
        assert totals == sorted(totals, reverse=True) and table.chart.label == keys[0]
        for index, row in enumerate(records(table)):
            members = groups.pop(tuple(map(row.get, keys)))
            times = [each["dur_ns"] for each in members]
            found = row["count"], row["total_ns"], row["min_ns"], row["max_ns"]
            assert found == (len(times), sum(times), min(times), max(times))
            assert row["percent"] == pytest.approx(100 * sum(times) / sum(totals), abs=0.0051)
            assert records(table.details(index)) == members
        assert not groups
        assert table_of(subject, table_id, span=(0, 1)).row_count == 0


def test_rows_find_their_own_slice_among_twins(tmp_path):
    shown = [kernel("Add", 0, stream=2), kernel("Add", 0, stream=3), kernel(OP, 9001)]
    shown += [kernel("DSA_SQE", 20_000), kernel("EVENT_WAIT", 30_000)]
    rows = [shown[1], shown[0], kernel(OP, 9000, stream="N/A"), shown[3], kernel("Add", 40_000)]
    [subject] = profile(tmp_path, shown, rows)
    assert [each and each.lane.tid for each in linked(subject)] == ["3", "2", "1", "2", None]
    assert table_of(subject, "kernels").link(4).span == (T + 40_000, T + 45_000)
    assert rows_of(subject, "kernels", "wait_ns") == [(0,), (0,), (4000,), (6000,), (15_000,)]
    assert not kernels_of(subject).notices


@pytest.mark.parametrize("has_table", [True, False])
def test_level0_and_a_timeline_alone(tmp_path, has_table):
    shown = [kernel("Add", 0), kernel("Cast", 9000, stream=3), kernel(OP, 20_000)]
    without = ("Type", "Accelerator Core", "Stream ID")
    [subject] = profile(tmp_path, shown, shown if has_table else None, without=without)
    assert rows_of(subject, "kernels", "stream") == [("2",), ("3",), (None,)]
    assert rows_of(subject, "operator-types", "type", "count") == [(None, 2)]
    assert "Level1" in table_of(subject, "operator-types").caption
    assert rows_of(subject, "operator-shapes", "name") == [("Add",), ("Cast",)]
    assert rows_of(subject, "operator-communication", "type") == [("hcom_allReduce_",)]
    assert "aic_metrics" in table_of(subject, "kernels", options={"metrics": "with"}).notices[0]


@pytest.mark.parametrize("without", [(), ("Device_id",)])
def test_each_device_has_its_own_rows(tmp_path, without):
    rows = [kernel(f"Add{index % 2}", 9000 * index, device=index % 2) for index in range(6)]
    for device, subject in enumerate(profile(tmp_path, rows, rows, without=without)):
        assert rows_of(subject, "operator-shapes", "name", "count") == [(f"Add{device}", 3)]
        assert not kernels_of(subject).notices


def test_split_tables_without_a_timeline(tmp_path):
    write_rows(tmp_path, [kernel("Add", 9000)], "op_summary_slice_0_20250101000000.csv")
    later = [kernel("Cast", 0), kernel("Add", 5, device=1), kernel("Add", 7) | {DURATION: "N/A"}]
    write_rows(tmp_path, later, "op_summary_slice_1_20250101000001.csv")
    subject, second = loaded(tmp_path)
    assert (second.device, rows_of(second, "kernels", "start_ns")) == ("1", [(T + 5,)])
    assert rows_of(subject, "kernels", "name", "start_ns") == [("Cast", T), ("Add", T + 9000)]
    assert kernels_of(subject).notices == ("kernels.incomplete",)
    assert table_of(subject, "kernels").link(0) is None


@pytest.mark.parametrize("digits", [6, 15, 16, 17])
def test_rounded_starts_are_taken_from_the_timeline(tmp_path, digits):
    rows = random_kernels(0)
    [subject] = profile(tmp_path, rows, abridged(rows, digits))
    expected = [(row["Task ID"], ns(row[START])) for row in rows]
    assert rows_of(subject, "kernels", "task_id", "start_ns") == expected
    assert kernels_of(subject).notices == ("kernels.retimed",)


@pytest.mark.parametrize("seed", range(6))
def test_rounded_and_reordered_rows_never_get_a_wrong_slice(tmp_path, seed):
    rows = random_kernels(seed)
    changed = random.Random(seed).sample(rows, len(rows) - seed % 2)
    [subject] = profile(tmp_path, rows, abridged(changed, 15))
    found = rows_of(subject, "kernels", "task_id", "start_ns", span=(0, 1))
    assert len(found) == len(changed) and kernels_of(subject).is_rounded
    assert all(start in (None, ns(rows[index][START])) for index, start in found)
    assert [each and each.start_ns for each in linked(subject)] == [start for _, start in found]
    assert seed % 2 or any(start for _, start in found)


@pytest.mark.parametrize("digits", [6, 16])
def test_rounded_starts_without_a_timeline_leave_durations(tmp_path, digits):
    write_rows(tmp_path, abridged([kernel("Add", 9001 * at, 250) for at in range(40)], digits))
    [subject] = loaded(tmp_path)
    assert rows_of(subject, "kernels", "start_ns") == [(None,)] * 40
    table = table_of(subject, "operator-types", span=(0, 1))
    assert records(table)[0]["total_ns"] == 10_000
    assert "rounded" in table.notices[0] and "whole profile" in table.notices[1]


@pytest.mark.parametrize(
    ("rows", "notice", "count"),
    [
        (random_kernels(1), "kernels.other_run", 150),
        ([], "kernels.no_rows", 150),
        (random_kernels(0)[:140], "kernels.partial", 140),
    ],
)
def test_a_table_that_does_not_fit_the_timeline(tmp_path, rows, notice, count):
    [subject] = profile(tmp_path, random_kernels(0), rows)
    assert kernels_of(subject).notices == (notice,)
    assert len(list(filter(None, linked(subject)))) == count


def test_a_total_under_the_table_is_no_kernel(tmp_path):
    write_rows(tmp_path, [kernel("Add", 0), {"Device_id": "Total", DURATION: 5}])
    [subject] = loaded(tmp_path)
    assert rows_of(subject, "kernels", "name") == [("Add",)]


def test_a_cell_that_is_no_number_is_refused(tmp_path):
    [subject] = profile(tmp_path, [kernel("Add", 0)], [kernel("Add", 0) | {DURATION: "slow"}])
    with pytest.raises(RefusedError, match=r"kernel_details\.csv.*Duration.*slow"):
        table_of(subject, "kernels")


@pytest.mark.parametrize(
    ("cube", "counted"), [("aicore_time(us)", "aiv_vec_time(us)"), ("mac_time(us)",) * 2]
)
def test_counters_tell_the_engine(tmp_path, cube, counted):
    rows = [
        kernel("MatMul", 0, **{counted: 0, "aic_mac_ratio": 0.5} | {cube: 1.5}),
        kernel("Add", 9000, **{cube: 0, counted: 0, "Remark": "slow"}),
        kernel(OP, 20_000),
    ]
    [subject] = profile(tmp_path, rows, rows[::-1])
    assert kernels_of(subject).engine.tolist() == [CUBE, VECTOR, UNCOUNTED]
    columns, request = (cube.replace("(us)", "_ns"), "aic_mac_ratio"), {"metrics": "with"}
    found = rows_of(subject, "kernels", *columns, options=request, span=(T, T + 9000))
    assert found == [(1500, 0.5), (0, None)]


def test_a_database(tmp_path):
    shapes = {"inputShapes": '"1,2;3"', "inputDataTypes": "FLOAT", "outputShapes": "N/A"}
    counters = [(1, "aic_total_time", 7.5), (1, "aiv_vec_time", 0), (1, "aic_mac_ratio", 0.25)]
    counters += [(2, "aiv_vec_time", 3), (9, "aiv_vec_time", 3)]
    path = databases.write_profile(
        tmp_path / "msprof_0.db",
        TASK=[
            databases.task(2, 300, 350),
            databases.task(1, 100, 200, streamId=5),
            databases.task(3, 210, 220),
            databases.task(2, 600, 650),
            databases.task(4, 100, 150, deviceId=4),
        ],
        COMPUTE_TASK_INFO=[
            databases.info(1, "mm", opType="MatMul", taskType="AI_CORE", blockNum=8, **shapes),
            databases.info(2, "EVENT_LIKE", opType="N/A", taskType="AI_CPU"),
            databases.info(4, "elsewhere"),
        ],
        COMMUNICATION_OP=[databases.collective(OP, 340, 500, deviceId=3)],
        TASK_PMU_INFO=[databases.info(key, name, value=value) for key, name, value in counters],
    )
    subject, other = loaded(path)
    columns = "name", "type", "core", "wait_ns", "stream", "task_id", "block_num", "input_shapes"
    assert rows_of(subject, "kernels", *columns, "output_shapes") == [
        ("mm", "MatMul", "AI_CORE", 0, "5", 1, 8, "1,2;3", None),
        ("EVENT_LIKE", None, "AI_CPU", 100, "2", 2, None, None, None),
        (OP, "hcom_allReduce_", "HCCL", 0, None, None, 0, None, None),
        ("EVENT_LIKE", None, "AI_CPU", 100, "2", 2, None, None, None),
    ]
    assert [each.start_ns for each in linked(subject)] == [100, 300, 340, 600]
    assert kernels_of(subject).engine.tolist() == [CUBE, VECTOR, UNCOUNTED, VECTOR]
    found = rows_of(
        subject, "kernels", "aicore_time_ns", "aic_mac_ratio", options={"metrics": "with"}
    )
    assert found == [(8, 0.25), *[(None, None)] * 3]
    assert rows_of(other, "kernels", "name") == [("elsewhere",)]


def test_a_database_with_tasks_alone(tmp_path):
    [subject] = loaded(
        databases.write_profile(tmp_path / "msprof_0.db", TASK=[databases.task(1, 5, 9)])
    )
    assert rows_of(subject, "kernels", "name", options={"metrics": "with"}) == [("AI_CORE",)]
    assert rows_of(subject, "operator-types", "count") == [(1,)]


def test_a_gpu_trace(tmp_path):
    events = [
        complete("void at::add<float>(int)", 10, 5, pid=0, tid=7, cat="kernel", args={"grid": [2]}),
        complete("void at::add<half>(int)", 20, 2, pid=0, tid=8, cat="kernel"),
        complete("ncclKernel_AllReduce(ncclWork)", 30, 9, pid=0, tid=9, cat="kernel"),
        complete("Memset", 40, 9, pid=0, tid=7, cat="gpu_memset"),
    ]
    [subject] = subjects_of(*open_profile(tmp_path, events, "trace.json"))
    assert list(rows_of(subject, "kernels")[1].values()) == [
        *("void at::add<half>(int)", "add", 20_000, 2000, 5000, "8")
    ]
    assert rows_of(subject, "kernels", "grid", options={"metrics": "with"})[0] == ("[2]",)
    assert rows_of(subject, "operator-types", "type", "total_ns") == [("add", 7000)]
    assert [*rows_of(subject, "operator-shapes")[0]][:2] == ["name", "count"]
    assert rows_of(subject, "operator-communication", "type") == [("ncclKernel_AllReduce",)]
    assert not has_kernels(subjects_of(*open_profile(tmp_path, events[3:], "other.json"))[0])


@pytest.mark.parametrize(
    ("name", "bare"),
    [
        ("volta_sgemm_128x64_nn", "volta_sgemm_128x64_nn"),
        ("my fused op", "my fused op"),
        ("void at::(anonymous namespace)::fill<4, f<int>(x)::{lambda()#1}>(int, a::b)", "fill"),
        ("(anonymous namespace)::copy(int)", "copy"),
        ("std::enable_if<!(false), void>::type internal::gemv<int>(P<int>)", "gemv"),
        ("void scale<float>(float*) [clone .kd]", "scale"),
        ("ns::plain", "plain"),
        ("void cut_short<float, at::nat", "cut_short"),
        ("_ZN2at6native3addIfEEvi", "add"),
        ("_Z5saxpy3Foo", "saxpy"),
        ("_Z99x", "_Z99x"),
        ("", ""),
    ],
)
def test_function_names(name, bare):
    codes, texts = function_names(Coded.of([name, None, ":next"]))
    assert texts.strings(codes).tolist()[:2] == [bare, None]


def test_a_stream_that_pandas_saved_as_a_float_keeps_its_number(tmp_path):
    write_rows(tmp_path, [kernel("a", 0, stream="2.0")])
    assert rows_of(*loaded(tmp_path), "kernels", "stream") == [("2",)]
