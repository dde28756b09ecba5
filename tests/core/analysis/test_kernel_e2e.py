import json
import random
from collections import Counter, defaultdict

import pytest

from lanescope.core.analysis.subject import subjects_of
from lanescope.core.errors import RefusedError
from tests import databases as db
from tests.analyses import PROFILES, load, records, subject_in, table
from tests.ascend import CANN, PYTHON, hardware, open_profile, process, task
from tests.traces import complete, event

MAIN, QUEUE = 1, 2
ACLOP = "AscendCL@aclopCompileAndExecute"
PROCESSES = [*hardware(), *process(PYTHON, "Python", "CPU"), *process(CANN, "CANN", "CPU")]
STAGES = ("prepare", "python_api", "enqueue", "queue", "pipeline2", "launch", "e2e")
STATUSES = ("Normal", "Fallback", "Incomplete")


def python(name, cat, ts, dur, tid=MAIN, **args):
    return complete(name, ts, dur, pid=PYTHON, tid=tid, cat=cat, args=args)


def cann(name, ts, dur, tid=QUEUE, **args):
    return complete(name, ts, dur, pid=CANN, tid=tid, args=args)


def chain(api="AscendCL@aclnnAdd", at=0, number=1, device=0, **changed):
    """A part that is changed to None is left out."""
    kernel = "Add" if api == ACLOP else "aclnnAdd_Add"
    parts = {
        "call": python("<built-in add>", "python_function", at + 10, 30),
        "op": python("aten::add", "cpu_op", at + 12, 20),
        "enqueue": python("Enqueue", "enqueue", at + 15, 3, correlation_id=number),
        "dequeue": python("Dequeue@add", "dequeue", at + 50, 40, QUEUE, correlation_id=number),
        "api": cann(api, at + 52, 30),
        "launch": cann("Node@launch", at + 60, 7, connection_id=number),
        "task": task(kernel, at + 100, device=device, connection_id=number),
    }
    parts |= {key.removeprefix("the_"): part for key, part in changed.items()}
    return list(filter(None, parts.values()))


def e2e(folder, events, **request):
    return table(subject_in(folder, [*PROCESSES, *events]), "kernel-e2e", **request)


def times(row):
    return [row[f"{stage}_ns"] and row[f"{stage}_ns"] // 1000 for stage in STAGES]


def linked(found, row):
    link = found.link(row)
    return [link.trace.slice(each).name for each in link.slices]


@pytest.mark.parametrize("profile", PROFILES)
def test_the_samples_give_the_expected_chains(samples, profile):
    expected = json.loads((samples / "ascend/expected.json").read_bytes())[profile]["kernel_e2e"]
    [indexed] = load(samples / "ascend" / profile)
    found = table(subjects_of(indexed, indexed.open())[0], "kernel-e2e")
    rows = records(found.flattened())
    top = [row for row in rows if row["depth"] == 0]
    chains = [
        row for row, at in zip(rows, found.rows, strict=True) if not found.tree.has_children[at]
    ]

    assert (len(chains), len(top)) == (expected["chains"], expected["top_rows"])
    assert Counter(row["dispatch_path"] for row in chains) == expected["chains_by_path"]
    for key, counted in (("chains_by_status", chains), ("top_rows_by_status", top)):
        assert Counter(row["status"].lower() for row in counted) == Counter(expected[key])
    reasons = Counter(row["notes"].replace("No", "no") for row in chains if row["notes"])
    assert reasons == expected["incomplete_reasons"]
    caption = "All {} · Normal {} · Fallback {} · Incomplete {} · Match Rate {:.2f} %"
    counts = expected["top_rows_by_status"].values()
    assert found.caption == caption.format(len(top), *counts, expected["match_rate_percent"])
    if slowest := expected.get("slowest_normal_chain"):
        row = max((row for row in chains if row["status"] == "Normal"), key=lambda r: r["e2e_ns"])
        assert {key: row[key.replace("path", "dispatch_path")] for key in slowest} == slowest


@pytest.mark.parametrize("api", ["AscendCL@aclnnAdd", ACLOP])
def test_a_whole_chain_is_timed_and_linked(tmp_path, api):
    found = e2e(tmp_path, chain(api))
    [row] = records(found)
    assert (row["operator"], row["status"], row["notes"]) == ("<built-in add>", "Normal", None)
    assert (row["python_op"], row["cann_api"]) == ("aten::add", api)
    assert times(row) == [5, 30, 3, 32, 17, 7, 57]
    names = linked(found, 0)
    assert names[0] == "<built-in add>"
    assert sorted(names) == sorted(each["name"] for each in chain(api))
    assert all(found.column(f"{stage}_ns").tip for stage in STAGES)


@pytest.mark.parametrize(
    ("changed", "operator", "status", "notes"),
    [
        ({"op": None}, "<built-in add>", "Normal", None),
        ({"launch": None}, "aclnnAdd_Add", "Incomplete", "No launch"),
        ({"the_api": None}, "Node@launch", "Incomplete", "No CANN API"),
        ({"the_api": cann("AscendCL@aclnnAdd", 52, 30, 9)}, "Node@launch", "Incomplete", "No CANN"),
        ({"the_api": cann("AscendCL@aclnnAdd", 52, 14)}, "Node@launch", "Incomplete", "No CANN"),
        ({"the_api": cann("AscendCL@aclnnAdd", 60, 7)}, "<built-in add>", "Normal", None),
        ({"dequeue": None}, "AscendCL@aclnnAdd", "Incomplete", "No dequeue"),
        ({"enqueue": None}, "AscendCL@aclnnAdd", "Incomplete", "No enqueue"),
        ({"call": None}, "aten::add", "Incomplete", "No Python call"),
        ({"call": python("f.py(1): f", "python_function", 10, 30)}, "aten", "Incomplete", "No Py"),
        (
            {"call": python("<built-in add>", "python_function", 13, 9)},
            "aten",
            "Incomplete",
            "No P",
        ),
        (
            {"dequeue": python("Dequeue", "dequeue", 17, 70, QUEUE, correlation_id=1)},
            *("<built-in add>", "Incomplete", "Out of order"),
        ),
        (
            {"dequeue": python("Dequeue", "dequeue", 18, 70, QUEUE, correlation_id=1)},
            *("<built-in add>", "Normal", None),
        ),
        ({"api": ACLOP, "launch": None}, "<built-in add>", "Fallback", "No launch: timed"),
        ({"api": ACLOP, "task": None}, "<built-in add>", "Normal", None),
        ({"api": ACLOP, "launch": None, "call": None}, "aten::add", "Incomplete", "No Python call"),
    ],
)
def test_each_status_and_its_near_miss(tmp_path, changed, operator, status, notes):
    [row] = records(e2e(tmp_path, chain(**changed)))
    assert row["operator"].startswith(operator)
    assert row["status"] == status
    assert row["notes"].startswith(notes) if notes else row["notes"] is None
    if status == "Fallback":
        assert times(row) == [5, 30, 3, 32, 40, None, 80]
    if notes == "Out of order":
        assert row["queue_ns"] is None


def test_an_arrow_pairs_the_queue_where_ids_are_absent(tmp_path):
    queue = {
        "enqueue": python("Enqueue", "enqueue", 15, 3),
        "dequeue": python("Dequeue@add", "dequeue", 50, 40, QUEUE),
    }
    arrow = [
        event("s", "queue", 15, PYTHON, MAIN, id=1, cat="async_task_queue"),
        event("f", "queue", 50, PYTHON, QUEUE, id=1, cat="async_task_queue", bp="e"),
    ]
    assert records(e2e(tmp_path, chain(**queue) + arrow))[0]["status"] == "Normal"
    assert records(e2e(tmp_path, chain(**queue)))[0]["notes"] == "No enqueue"


def test_ids_that_are_used_again_pair_by_time(tmp_path):
    rows = records(e2e(tmp_path, chain() + chain(at=1000) + chain(at=2000)))
    assert list(map(times, rows)) == [[5, 30, 3, 32, 17, 7, 57]] * 3


def family():
    """One call enqueues an ACLOP with two launches, and an ACLNN."""
    return [
        *chain(ACLOP),
        cann("Node@launch", 70, 4, connection_id=2),
        task("Cast", 110, connection_id=2),
        python("Enqueue", "enqueue", 34, 2, correlation_id=3),
        *chain(at=100, number=3, call=None, op=None, enqueue=None),
    ]


def test_parents_count_what_their_children_share_once(tmp_path):
    found = e2e(tmp_path, family())
    rows = records(found.flattened())
    assert [(row["depth"], row["operator"], row["dispatch_path"], times(row)) for row in rows] == [
        (0, "<built-in add>", "ACLOP, ACLNN", [5, 30, 5, 146, 41, 18, 157]),
        (1, "AscendCL@aclnnAdd", "ACLNN", [24, 30, 2, 114, 17, 7, 157]),
        (1, "aten::add", "ACLOP", [5, 30, 3, 32, 24, 11, 64]),
        (2, "Cast", "ACLOP", [None, None, None, None, 24, 4, 64]),
        (2, "Add", "ACLOP", [None, None, None, None, 17, 7, 57]),
    ]
    assert found.tree.open_levels == 0
    assert [len(linked(found, row)) for row in found.rows] == [len(family()), 6, 9, 7, 7]
    assert [linked(found, row)[0] for row in found.rows] == [row["operator"] for row in rows]


def test_the_path_is_chosen_before_the_tree_is_built(tmp_path):
    found = e2e(tmp_path, family(), options={"path": "aclop"})
    assert [row["operator"] for row in records(found)] == ["<built-in add>", "Cast", "Add"]
    [row] = records(e2e(tmp_path, family(), options={"path": "aclnn"}))
    assert (row["operator"], row["kernel"]) == ("<built-in add>", "aclnnAdd_Add")


def test_a_range_goes_by_the_host_slices(tmp_path):
    subject = subject_in(tmp_path, [*PROCESSES, *chain(), *chain(at=200, number=2, launch=None)])
    for span, count in (((0, 9), 0), ((0, 10), 1), ((90, 95), 1), ((91, 299), 0), ((91, 300), 1)):
        found = table(subject, "kernel-e2e", span=(span[0] * 1000, span[1] * 1000))
        assert len(records(found.flattened())) == count
        assert count or found.caption.endswith("Match Rate 0.00 %")


def test_each_device_has_its_own_chains(tmp_path):
    events = [*PROCESSES, *hardware(1), *chain(), *chain(ACLOP, at=200, number=2, device=1)]
    subjects = subjects_of(*open_profile(tmp_path, events))
    kernels = [[row["kernel"] for row in records(table(each, "kernel-e2e"))] for each in subjects]
    assert kernels == [["aclnnAdd_Add"], ["Add"]]


def test_without_cann_calls_it_says_how_to_get_them(tmp_path):
    assert "Level1" in e2e(tmp_path, chain(the_api=None, launch=None)).notices[0]
    with pytest.raises(RefusedError):
        e2e(tmp_path, [python("aten::add", "cpu_op", 1, 2)])


def test_a_database_gives_the_same_chain(tmp_path):
    path = db.write_profile(
        tmp_path / "ascend_pytorch_profiler_0.db",
        PYTORCH_API=[
            db.torch_call("<built-in add>", 10_000, 40_000, type=50003),
            db.torch_call("aten::add", 12_000, 32_000),
            db.torch_call("Enqueue", 15_000, 18_000, 1, type=50002),
            db.torch_call("Dequeue@add", 50_000, 90_000, 2, type=50002, tid=QUEUE),
        ],
        CONNECTION_IDS=db.connections((1, 7), (2, 7)),
        CANN_API=[
            db.call("aclnnAdd", 52_000, 82_000, 6, QUEUE),
            db.call("launch", 60_000, 67_000, 7, QUEUE),
        ],
        TASK=[db.task(1, 100_000, 105_000, 7)],
        COMPUTE_TASK_INFO=[db.info(1, "aclnnAdd_Add")],
    )
    [indexed] = load(path)
    [row] = records(table(subjects_of(indexed, indexed.open())[0], "kernel-e2e"))
    assert (row["status"], times(row)) == ("Normal", [5, 30, 3, 32, 17, 7, 57])


@pytest.mark.parametrize("seed", range(3))
def test_random_trees_are_sorted_and_sum_their_children(tmp_path, seed):
    pick, events, count = random.Random(seed).randrange, [], 0
    for start in range(0, 60_000, 1000):
        events += [python("<built-in f>", "python_function", start + 1, 400)] * bool(pick(4))
        for at in range(start, start + 100 * pick(1, 4), 100):
            events.append(python("Enqueue", "enqueue", at + 5, pick(1, 20), correlation_id=at))
            events.append(python("Dequeue", "dequeue", at + 20, 70, QUEUE, correlation_id=at))
            launches = [cann("Node@launch", at + 30 + 10 * n, pick(1, 9)) for n in range(pick(4))]
            events += [cann(ACLOP, at + 21, 60), *launches]
            count += max(len(launches), 1)
    found = e2e(tmp_path, events)
    rows, children = dict(zip(found.rows.tolist(), records(found), strict=True)), defaultdict(list)
    for number, row in rows.items():
        children[found.tree.parents[number]].append(row)
    assert len(rows.keys() - children.keys()) == count
    assert {row["status"] for row in rows.values()} == set(STATUSES)
    for parent, below in children.items():
        known = {key: [row[key] for row in below if row[key] is not None] for key in below[0]}
        slowest = [row["e2e_ns"] or -1 for row in below]
        assert slowest == sorted(slowest, reverse=True)
        if row := rows.get(parent):
            assert len(below) > 1
            assert row["status"] == max(known["status"], key=STATUSES.index)
            assert row["e2e_ns"] == max(known["e2e_ns"], default=None)
            assert (row["launch_ns"] or 0) == sum(known["launch_ns"])
            assert row["pipeline2_ns"] == (max if row["cann_api"] else sum)(known["pipeline2_ns"])
