import json
import random
from collections import defaultdict

import pytest

from lanescope.core.analysis.subject import subjects_of
from tests import databases as db
from tests.analyses import PROFILES, load, records, subject_in, table
from tests.ascend import hardware, open_profile, task
from tests.traces import complete

TOTALS = ("count", "total_ns", "total_bytes")


def by_path(subject, **request):
    return {row["path"]: row for row in records(table(subject, "memcpy", **request).flattened())}


def leaves(subject, keys=TOTALS, **request):
    rows = by_path(subject, **request).items()
    return {path: {key: row[key] for key in keys} for path, row in rows if row["depth"]}


def only_subject(path):
    [rank] = load(path)
    return subjects_of(rank, rank.open())[0]


@pytest.mark.parametrize("profile", PROFILES)
def test_the_samples(samples, profile):
    expected = json.loads((samples / "ascend/expected.json").read_text())[profile]["memcpy"]
    del expected["basis"]
    assert leaves(only_subject(samples / "ascend" / profile)) == expected


@pytest.mark.parametrize("span", [None, (2_000_000, 4_000_000), (1, 2)])
def test_random_copies_against_plain_sums(tmp_path, span):
    rng, events, expected = random.Random(3), [], defaultdict(list)
    for at in range(300):
        start, dur, size = 20 * at + 10, rng.randrange(20), rng.randrange(10**10)
        stream, device, way = rng.choice([2, 3]), rng.choice([0, 1]), rng.choice(["a to b", "c"])
        args = rng.choice(
            [
                {"memcpy direction": way, "data size(Byte)": size},
                {"operation": way.upper(), "size(B)": str(size)},
                {},
            ]
        )
        events.append(task("MEMCPY_ASYNC", start, dur, stream, device, **args))
        if device and (not span or (1000 * (start + dur) >= span[0] and 1000 * start <= span[1])):
            for path in (f"Stream {stream}", f"Stream {stream}/{way if args else 'unknown'}"):
                expected[path].append((1000 * dur, size if args else None))
    events += [*hardware(0, (2, 3)), *hardware(1, (2, 3)), task("Memcpy", 1, device=1)]
    found = by_path(subjects_of(*open_profile(tmp_path, events))[1], span=span)
    assert found.keys() == expected.keys()
    for path, copies in expected.items():
        row, durations = found[path], [dur for dur, _ in copies]
        sizes = [size for _, size in copies if size is not None]
        assert (row["count"], row["total_ns"]) == (len(copies), sum(durations))
        assert (row["min_ns"], row["max_ns"]) == (min(durations), max(durations))
        assert row["total_bytes"] == (sum(sizes) if sizes else None)
        assert row["min_bytes"] == min(sizes, default=None)
        if sizes:
            time = sum(dur for dur, size in copies if size is not None)
            assert row["mean_bytes"] == pytest.approx(sum(sizes) / len(sizes), abs=0.5)
            assert row["bandwidth_gb_per_s"] == pytest.approx(sum(sizes) / time, abs=1e-3)


def test_gpu_directions_come_from_names_and_rows_list_their_copies(tmp_path):
    names = [
        "Memcpy HtoD (Pinned -> Device)",
        "CopyHostToDevice",
        "Memcpy PtoP (Device -> Device)",
        "?",
    ]
    events = [
        complete(name, 10 * at + 10, 4 - at, pid=0, tid=7, cat="gpu_memcpy", args={"bytes": 8000})
        for at, name in enumerate(names)
    ]
    subject = subject_in(tmp_path, events)
    assert list(leaves(subject, ["count"]).items()) == [
        ("7/host to device", {"count": 2}),
        ("7/peer to peer", {"count": 1}),
        ("7/unknown", {"count": 1}),
    ]
    found = table(subject, "memcpy")
    assert found.details(0).row_count == 4
    listed = found.details(1)
    assert next(listed.cells()) == (names[0], 10_000, 4000, 8000, 2.0)
    assert subject.trace.slice(listed.link(1).slices[0]).name == names[1]


def test_a_database_with_sizes(tmp_path):
    path = db.write_profile(
        tmp_path / "msprof_1.db",
        TASK=[db.task(n, 10 * n, 10 * n + 5, n, "MEMCPY_ASYNC") for n in (1, 2)],
        MEMCPY_INFO=[{"globalTaskId": 2, "size": 64, "memcpyOperation": 1}],
        ENUM_MEMCPY_OPERATION=[{"id": 1, "name": "host to device"}],
    )
    assert leaves(only_subject(path), ["total_bytes"]) == {
        "Stream 2/unknown": {"total_bytes": None},
        "Stream 2/host to device": {"total_bytes": 64},
    }
