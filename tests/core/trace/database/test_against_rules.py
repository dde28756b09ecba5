"""Random profiler databases, against the rules written out row by row."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from lanescope.core.trace.details import args_texts
from tests.core.trace.contents import links_of, slices_of
from tests.databases import (
    NO_ID,
    call,
    collective,
    connections,
    info,
    plane_task,
    task,
    torch_call,
    write_profile,
)
from tests.traces import index_here


def random_tables(chance):
    def span():
        start = chance.randrange(1, 12)
        return start, start + chance.randrange(4)

    def some(count):
        return chance.sample(range(count), chance.randrange(count))

    rowids = sorted(chance.sample(range(-(10**9), 10**9), 30))
    return {
        "TASK": [
            task(n, *span(), chance.randrange(12), chance.choice([f"task{n}", "MEMCPY_ASYNC"]))
            | {"taskId": n % 2, "contextId": chance.choice([NO_ID, NO_ID, 1]), "rowid": rowids[n]}
            | {"deviceId": chance.randrange(2), "streamId": chance.randrange(2)}
            for n in range(30)
        ],
        "COMPUTE_TASK_INFO": [info(n, f"kernel{n}") for n in some(30)],
        "COMMUNICATION_TASK_INFO": [plane_task(n, f"plane{n}", n % 3) for n in some(30)],
        "COMMUNICATION_OP": [collective(f"collective{n}", *span(), n) for n in some(12)],
        "CANN_API": [call(f"call{n}", *span(), n, tid=n % 2) for n in some(16)],
        "PYTORCH_API": [torch_call(f"op{n}", *span(), n, tid=n % 2) for n in range(10)],
        "CONNECTION_IDS": connections(
            *((chance.randrange(12), n) for n in some(12)),
            *((key, n) for n in range(20, 25) for key in chance.sample(range(12), 2)),
        ),
    }


def expected(tables):
    def family(row):
        return row["deviceId"], row["streamId"], row["taskId"], row["connectionId"]

    kernels = {row["globalTaskId"]: row["name"] for row in tables["COMPUTE_TASK_INFO"]}
    planes = {row["globalTaskId"]: row["taskType"] for row in tables["COMMUNICATION_TASK_INFO"]}
    wrapped = {family(row) for row in tables["TASK"] if row["contextId"] != NO_ID}
    named = [(row["opName"], row) for row in tables["COMMUNICATION_OP"]]
    work, copies = list(named), []
    for row in tables["TASK"]:
        number = row["globalTaskId"]
        if row["contextId"] == NO_ID and number not in kernels and family(row) in wrapped:
            continue
        named.append((kernels.get(number, row["taskType"]), row))
        if number in kernels:
            work.append(named[-1])
        elif row["taskType"] == "MEMCPY_ASYNC" and number not in planes:
            copies.append(named[-1])
        if number in planes:
            named.append((planes[number], row))
    named += [(row["name"], row) for row in tables["CANN_API"] + tables["PYTORCH_API"]]

    ops = {}
    for row in sorted(tables["PYTORCH_API"], key=lambda row: int(row["startNs"])):
        for pair in tables["CONNECTION_IDS"]:
            if pair["id"] == row["connectionId"]:
                ops.setdefault(pair["connectionId"], []).append(row["name"])
    calls = {row["connectionId"]: row["name"] for row in tables["CANN_API"]}
    links = [(calls.get(row["connectionId"]), name) for name, row in work + copies]
    links += [(op, name) for name, row in work for op in ops.get(row["connectionId"], ())]
    links += [pair for names in ops.values() for pair in pairwise(names)]
    slices = Counter((name, int(row["startNs"]), int(row["endNs"])) for name, row in named)
    return slices, Counter(link for link in links if link[0])


@pytest.mark.parametrize("seed", range(20))
def test_slices_and_flows(tmp_path, seed):
    chance = random.Random(seed)
    tables = random_tables(chance)
    trace = index_here(
        write_profile(tmp_path / "random.db", **tables),
        chunk_bytes=chance.choice([64, 500, 1 << 20]),
        bucket_bytes=chance.choice([2048, 1 << 20]),
        memory_budget=chance.choice([0, 1 << 30]),
        threads=chance.choice([1, 3]),
    )
    found = Counter((each.name, each.start_ns, each.end_ns) for each in slices_of(trace))
    assert (found, Counter(links_of(trace))) == expected(tables)
    for index, text in args_texts(trace):
        if (name := trace.slice(index).name).startswith("call"):
            assert text.endswith(f"id: {name}\nconnection_id: {name.removeprefix('call')}")
