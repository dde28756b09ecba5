import json
import random

import pytest

from lanescope.core.analysis.registry import listed
from lanescope.core.analysis.subject import subjects_of
from lanescope.core.errors import RefusedError
from tests import databases as db
from tests.analyses import PROFILES, records, subject_in, table
from tests.ascend import OUTPUT, PYTHON, hardware, open_profile, process, task
from tests.core.analysis.test_memcpy import only_subject
from tests.traces import complete, event

MIB, EPOCH = 2**20, 1736412474000000
RECORDS = "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Stream Ptr,Device Type"
OPERATORS = "Name,Size(KB),Allocation Time(us),Release Time(us),Duration(us),Device Type"


def cells(found, *ids):
    return [tuple(row[each] for each in ids) for row in records(found)]


def write_csv(folder, **files):
    (folder / OUTPUT).mkdir(exist_ok=True)
    for name, lines in files.items():
        (folder / OUTPUT / f"{name}.csv").write_text("\n".join(lines) + "\n")


def operator(name, start, dur, tid=1):
    return complete(name, start, dur, pid=PYTHON, tid=tid, cat="cpu_op")


def ascend(folder, *events, **files):
    write_csv(folder, **files)
    return subjects_of(*open_profile(folder, [*process(PYTHON, "Python", "CPU"), *events]))


def instant(time, size, address, allocated=0, device=0, tid=1):
    args = {"Bytes": size, "Addr": address, "Total Allocated": allocated}
    args |= {"Total Reserved": 0 if device < 0 else 4096, "Device Type": int(device >= 0)}
    return event("i", "[memory]", time, PYTHON, tid, s="t", args=args | {"Device Id": device})


@pytest.mark.parametrize("profile", [*PROFILES[:3], "st/level2/rank_0_ascend_pt"])
def test_the_text_samples(samples, profile):
    expected = json.loads((samples / "ascend/expected.json").read_text())[profile]["memory"]
    subject = only_subject(samples / "ascend" / profile)
    peaks, blocks = table(subject, "memory-peaks"), table(subject, "memory-allocations")

    def peak(total):
        return {name: size / MIB for name, size in cells(peaks, "component", total) if size}

    assert expected == {
        "basis": "computed",
        "records_by_component": dict(cells(peaks, "component", "records")),
        "peak_reserved_mb": peak("peak_reserved_bytes"),
        "peak_allocated_mb": peak("peak_allocated_bytes"),
        "operator_rows": blocks.row_count,
        "without_release_time": cells(blocks, "release_ns").count((None,)),
        "without_allocation_time": cells(blocks, "allocation_ns").count((None,)),
    }
    assert table(subject, "memory").row_count == sum(expected["records_by_component"].values())
    assert not blocks.notices


@pytest.mark.parametrize("profile", PROFILES[2:])
def test_a_database_gives_what_the_same_job_gives_as_text(samples, profile):
    subject = only_subject(samples / "ascend" / profile)
    peaks = dict(cells(table(subject, "memory-peaks"), "component", "peak_reserved_bytes"))
    assert peaks.pop("APP") == pytest.approx(2113.7 * MIB, rel=1e-3)
    assert peaks == {"PTA+GE": 1526.75 * MIB, "PTA": 1452 * MIB, "GE": 74.75 * MIB}
    blocks = table(subject, "memory-allocations")
    assert blocks.row_count == 184
    for row, (name,) in enumerate(cells(blocks, "name")):
        linked = [subject.trace.slice(each).name for each in blocks.link(row).slices]
        assert linked == [name] or not name.startswith("aten::")
    assert table(subject, "memory-modules").row_count == 77


def test_ranges_against_a_plain_search(tmp_path):
    rng = random.Random(5)
    points = [(rng.choice("AB"), time, rng.randrange(9)) for time in rng.sample(range(90), 40)]
    blocks = [
        (f"op{size}", size, *rng.choice([(start, None), (None, start), (start, start + size % 9)]))
        for size, start in enumerate(rng.choices(range(1, 90), k=40))
    ]
    [subject] = ascend(
        tmp_path,
        operator("op", 1, 100),
        memory_record=[RECORDS, *(f"{n},{t}.000,{v},9,,NPU:0" for n, t, v in points)],
        operator_memory=[
            OPERATORS,
            *(
                f"{name},{size},{(a and f'{a}.000') or ''},{(r and f'{r}.000') or ''},,NPU:0"
                for name, size, a, r in blocks
            ),
        ],
    )
    for _ in range(60):
        low, high = sorted(rng.choices(range(-3, 95), k=2))
        span, expected = (1000 * low, 1000 * high), set()
        alive = table(subject, "memory-allocations", span=span)
        assert cells(alive, "name") == [
            (name,) for name, _, a, r in blocks[::-1] if (a or low) <= high and (r or low) >= low
        ]
        assert sum(len(curve.x) for curve in alive.chart.curves) == 2 * len(points)
        inside = sorted((1000 * time,) for _, time, _ in points if low <= time <= high)
        assert cells(table(subject, "memory", span=span), "time_ns") == inside
        for component in "AB":
            own = sorted((time, value) for name, time, value in points if name == component)
            held = [(low, value) for time, value in own if time <= low][-1:]
            if held := held + [(time, value) for time, value in own if low < time <= high]:
                time, value = max(held, key=lambda each: each[1])
                expected.add((component, value * MIB, 1000 * time))
                assert f"{component} {value}.00 MiB" in alive.caption
        peaks = table(subject, "memory-peaks", span=span)
        found = cells(peaks, "component", "peak_allocated_bytes", "peak_allocated_at_ns")
        assert set(found) == expected
        assert [peaks.link(row).span[0] for row in range(len(found))] == [each[2] for each in found]


def test_an_allocation_links_to_its_operator_only_where_that_is_certain(tmp_path):
    rows = ["a,5,12.000,30.000", "a,4,25.000,30.000", "b,3,41.000,", "c,-2,,20.000"]
    events = [operator("a", 10, 9), operator("a", 11, 2), operator("x", 24, 2)]
    events += [operator("b", 40, 9), operator("b", 40, 10, tid=2)]
    [subject] = ascend(tmp_path, *events, operator_memory=[OPERATORS, *rows])
    found = table(subject, "memory-allocations")
    assert cells(found, "size_bytes", "lifetime_ns")[::3] == [(5120, 18_000), (2048, None)]
    assert subject.trace.slice(found.link(0).slices[0]).start_ns == 11_000
    spans = [found.link(row).span for row in (1, 2, 3)]
    assert spans == [(25_000, 30_000), (41_000, 50_000), (10_000, 20_000)]


def test_rounded_times_are_reported_and_decide_nothing_in_doubt(tmp_path):
    rows = [f"a,2,{EPOCH + 110},{EPOCH + 510},399.5", f"b,1,{EPOCH + 310},,"]
    events = operator("a", EPOCH + 105, 10), operator("b", EPOCH + 250, 150)
    coarse = [RECORDS, "PTA,1.73641E+15,1,2", "PTA,1.73641E+15,3,4"]
    [subject] = ascend(tmp_path, *events, operator_memory=[OPERATORS, *rows], memory_record=coarse)

    def between(table_id, low, high):
        return table(subject, table_id, span=(1000 * (EPOCH + low), 1000 * (EPOCH + high)))

    found = table(subject, "memory-allocations")
    assert "operator_memory.csv are rounded to about 10 µs" in found.notices[0]
    assert [len(found.link(row).slices) for row in (0, 1)] == [0, 1]
    assert cells(found, "lifetime_ns") == [(399_500,), (None,)]
    assert (found.chart, found.caption) == (None, "Peak Allocated: PTA 3.00 MiB")
    assert cells(between("memory-allocations", 150, 200), "name") == [("a",)]
    for table_id in ("memory-allocations", "memory", "memory-peaks"):
        with pytest.raises(RefusedError, match="rounded"):
            between(table_id, 0, 112)


def test_a_release_that_follows_from_a_rounded_time_is_as_doubtful(tmp_path):
    rows = ["Name,Size(KB),Allocation Time(us),Duration(us)", f"a,1,{EPOCH + 100},1234.5"]
    [subject] = ascend(tmp_path, operator("a", EPOCH, 9000), operator_memory=rows)
    with pytest.raises(RefusedError, match="rounded"):
        table(subject, "memory-allocations", span=(1000 * (EPOCH + 1350), 1000 * (EPOCH + 5000)))


def test_each_device_has_its_own_rows_and_curves_by_stream(tmp_path):
    rows = ["PTA,1.000,1,2,77.0,NPU:0", "PTA,2.000,3,4,88,NPU:1", "PTA,3.000,5,6,99,NPU:1"]
    files = {"memory_record": [RECORDS, *rows, "APP,1.000,,9,,NPU:1", "PTA,,1,1,,NPU:1"]}
    events = [*hardware(0), *hardware(1), task("k", 1), task("k", 1, device=1)]
    first, second = ascend(tmp_path, *events, **files)
    assert cells(table(first, "memory"), "allocated_bytes", "stream") == [(MIB, "77")]
    found = table(second, "memory", options={"by": "stream"})
    assert [curve.name for curve in found.chart.curves] == [
        "APP Reserved",
        *(f"PTA {total}, stream {n}" for n in (88, 99) for total in ("Allocated", "Reserved")),
    ]
    assert found.link(1).span == (2000, 2000)
    assert "left out" in found.notices[0]
    [only] = ascend(tmp_path, *hardware(0), task("k", 1))
    assert table(only, "memory").row_count == 1


def test_split_msprof_files_without_a_timeline(tmp_path):
    header = "Device_id,Component,Timestamp(us),Total Allocated(KB),Total Reserved(KB),Device"
    write_csv(
        tmp_path,
        kernel_details=["Name,Start Time(us),Duration(us)"],
        memory_record_slice_0_20240101=[header, "0,GE,1.000,1,2,NPU:0"],
        memory_record_slice_1_20240101=[header, "1,GE,2.000,3,4,NPU:1"],
        operator_memory_20240101=["Name,Size(KB),Allocation Time(us),Duration(us)", "a,1,5.000,2"],
        npu_module_mem=["Component,Timestamp(us),Total Reserved(KB)", "A,1.000,1", "B,1.000,8"],
        static_op_mem=[
            "Device_id,Op Name,Model Name,Graph ID,Node Index Start,Node Index End,Size(KB)",
            "0,Add,net,1,3,4294967295,0.5",
        ],
    )
    subject = only_subject(tmp_path)
    peaks, blocks = table(subject, "memory-peaks"), table(subject, "memory-allocations")
    assert cells(peaks, "component", "peak_reserved_bytes") == [
        ("GE NPU:1", 4096),
        ("GE NPU:0", 2048),
    ]
    assert cells(blocks, "release_ns") == [(7000,)]
    assert blocks.link(0) is peaks.link(0) is None
    modules = table(subject, "memory-modules")
    assert cells(modules, modules.chart.label, modules.chart.value) == [("B", 8192), ("A", 1024)]
    assert list(table(subject, "memory-static").cells()) == [("Add", 512, "net", 1, 3, None)]


def test_empty_and_incomplete_files(tmp_path):
    files = {"memory_record": [RECORDS], "operator_memory": [OPERATORS]}
    [subject] = ascend(tmp_path, operator("a", 1, 1), npu_module_mem=["Component,Size"], **files)
    for table_id in ("memory", "memory-allocations", "memory-peaks"):
        assert records(table(subject, table_id)) == []
    with pytest.raises(RefusedError, match="Timestamp"):
        table(subject, "memory-modules")
    assert "memory-static" not in [each.id for each in listed(subject)]


def test_a_framework_database(tmp_path):
    path = db.write_profile(
        tmp_path / "ascend_pytorch_profiler_0.db",
        TASK=[db.task(1, 10, 90)],
        PYTORCH_API=[db.torch_call("aten::mm", 10, 20)],
        MEMORY_RECORD=[
            {"component": 7, "time_stamp": 15, "total_allocated": 5, "device_id": device}
            for device in (3, 4)
        ],
        NPU_MEM=[
            {"type": kind, "ddr": 1, "hbm": 8, "timestampNs": 12, "deviceId": 3}
            for kind in ("app", "device")
        ],
        OP_MEMORY=[{"name": "aten::mm", "size": 5, "allocationTime": 15, "releaseTime": 40}],
        NPU_MODULE_MEM=[{"moduleId": 3, "timestampNs": 12, "totalReserved": 6}],
        ENUM_MODULE=[{"id": 3, "name": "HCCL"}],
    )
    subject = only_subject(path)
    found = cells(table(subject, "memory"), "component", "allocated_bytes", "reserved_bytes")
    assert found == [("APP", None, 9), ("7", 5, None)]
    blocks = table(subject, "memory-allocations")
    assert cells(blocks, "name", "lifetime_ns") == [("aten::mm", 25)]
    assert subject.trace.slice(blocks.link(0).slices[0]).name == "aten::mm"
    assert cells(table(subject, "memory-modules"), "module", "peak_reserved_bytes") == [("HCCL", 6)]


def test_an_msprof_database_has_only_events(tmp_path):
    block = {"operatorName": 5, "addr": 64, "size": 8, "component": 6}
    path = db.write_profile(
        tmp_path / "msprof_0.db",
        TASK=[db.task(1, 10, 90)],
        NPU_OP_MEM=[
            {**block, "type": "release", "timestampNs": 30, "totalAllocate": 0},
            {**block, "type": "allocate", "timestampNs": 20, "totalAllocate": 8},
        ],
    )
    subject = only_subject(path)
    assert cells(table(subject, "memory-allocations"), "size_bytes", "lifetime_ns") == [(8, 10)]
    assert cells(table(subject, "memory"), "allocated_bytes") == [(8,), (0,)]


def test_instants_pair_by_device_and_address(tmp_path):
    rng, events, expected = random.Random(2), [], []
    held = {(0, 0): [7, None, None]}
    expected += held.values()
    for time in [*range(1, 400), 400]:
        place = rng.choice([-1, 0, 1]), rng.randrange(5)
        if place in held:
            held[place][2] = 1000 * (time // 3 + 1)
            size = -held.pop(place)[0]
        else:
            size = 10 + time
            held[place] = [size, 1000 * (time // 3 + 1), None]
            expected.append(held[place])
        events.append(
            instant(time // 3 + 1, size, place[1], device=place[0], tid=rng.choice([1, 2]))
        )
    found = table(subject_in(tmp_path, [operator("a", 1, 1), *events]), "memory-allocations")
    rows = cells(found, "size_bytes", "allocation_ns", "release_ns")
    assert rows == sorted(map(tuple, expected), reverse=True)
    assert not found.notices


def test_instants_are_named_after_their_operator_and_belong_to_a_device(tmp_path):
    events = [
        *(complete("k", 1, 1, pid=device, cat="kernel") for device in (0, 1)),
        *(operator("aten::mm", 10, 10), operator("aten::empty", 11, 2), operator("x", 11, 1, 2)),
        *(instant(12, 9, 1, allocated=9), instant(15, 8, 1, allocated=8, device=-1)),
        *(instant(30, 7, 1, allocated=7), instant(31, 6, 2, allocated=6, device=1)),
    ]
    first, second = subjects_of(*open_profile(tmp_path, events, "trace.json"))
    found = table(first, "memory-allocations")
    assert cells(found, "name", "outer_operator", "component", "release_ns") == [
        ("aten::empty", "aten::mm", "GPU 0", 30_000),
        ("aten::mm", "aten::mm", "CPU", None),
        (None, None, "GPU 0", None),
    ]
    assert first.trace.slice(found.link(0).slices[0]).name == "aten::empty"
    assert "not recorded: 1" in found.notices[0]
    peaks = table(second, "memory-peaks")
    assert cells(peaks, "component", "peak_reserved_bytes", "peak_allocated_bytes") == [
        ("GPU 1", 4096, 6),
        ("CPU", None, 8),
    ]
