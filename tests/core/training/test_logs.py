import gzip
import json
import os
import random
import re
import struct

import numpy as np
import pytest

from lanescope.app import cli
from lanescope.core.errors import RefusedError
from lanescope.core.inputs import find_inputs
from lanescope.core.notebook import read_table
from lanescope.core.training import records
from lanescope.core.training.analysis import RunRequest, run_tables
from lanescope.core.training.discovery import find_runs
from lanescope.core.training.framing import framed, masked_crc
from lanescope.core.training.log_root import LogRoot
from lanescope.core.training.records import Records
from lanescope.core.training.schema import TENSORBOARD
from tests.graphs import Double, message
from tests.training_logs import (
    points_of,
    record,
    run_of,
    scalar_records,
    summary_name,
    tensor,
    write_log,
)

RUNS = "lenet_momentum", "lenet_adam", "lenet_sgd", "resnet50", "resumed", "written_by_1_0"
COUNTED = [(step, float(step)) for step in range(1, 41)]


@pytest.fixture
def expected(samples):
    return json.loads((samples / "training/expected.json").read_bytes())


def close(values):
    return pytest.approx(list(map(float, values)), rel=1e-6, nan_ok=True)


@pytest.mark.parametrize("name", RUNS)
def test_real_runs(samples, expected, name):
    folder, wanted = samples / "training/runs" / name, expected["runs"][name]
    logged = run_of(folder).logged
    counts = {file: len(list(Records(folder / file).payloads())) for file in wanted["records"]}
    assert (counts, logged.notices) == (wanted["records"], [])
    for kind in ("scalars", "histograms", "tensors", "images"):
        assert set(getattr(logged, kind)) == set(wanted.get(kind, ()))
    for tag, each in wanted["scalars"].items():
        assert logged.scalars[tag].steps.tolist() == [
            *range(each["first_step"], each["last_step"] + 1)
        ]
        assert logged.scalars[tag].values.tolist() == close(each["values"])
    for tag, each in wanted.get("histograms", {}).items():
        last, found = each["last"], logged.histograms[tag].load(-1)
        assert logged.histograms[tag].steps.tolist() == each["steps"]
        keys = "count", "min", "max", "sum", "nan", "pos_inf", "neg_inf", "buckets"
        assert [*found[3:], len(found.counts)] == close(last[key] for key in keys)
    for tag, each in wanted.get("tensors", {}).items():
        values, dtype = logged.tensors[tag].load(-1)
        assert (list(values.shape), dtype) == (each["dims"], each["dtype"])
        assert [values[np.isfinite(values)].sum(dtype=float)] == close([each["last"]["sum"]])
    for tag, each in wanted.get("images", {}).items():
        assert logged.images[tag].steps.tolist() == each["steps"]
        assert logged.images[tag].load(0)[1:] == (each["width"], each["height"])


def test_real_tensorboard_run(samples):
    logged = run_of(samples / "training/tensorboard").logged
    assert logged.scalars["train/loss"].values.tolist() == close(1 / np.arange(1, 21))
    assert logged.scalars["train/acc"].wall_times.tolist() == [
        1_700_000_000 + 2 * n for n in range(20)
    ]
    histogram = logged.histograms["weights"].load(1)
    assert (*histogram[3:7], histogram.counts.sum()) == (100, 10, 109, 5950, 100)
    assert logged.images["bars"].load(1)[1:] == (12, 8)
    assert logged.texts["note/text_summary"].load(0) == "hello"


def test_the_real_root_lists_every_run(samples, expected):
    found = find_inputs(samples / "training/runs")
    assert {run.name for run in found.runs} == {f"./{n}" for n in (*RUNS, *expected["profiler"])}
    assert (found.kind, found.own_ranks) == ("training", [])


def test_the_checksum_is_the_documented_one():
    assert masked_crc(b"123456789") == 0xC78AB0E5


@pytest.mark.parametrize("seed", range(30))
def test_restarts_follow_the_rule_point_by_point(tmp_path, seed):
    rng, kept = random.Random(seed), {}
    for start in (9, 10, 100):  # which sort otherwise as text
        points = [
            (rng.randint(-3, 25), float(rng.randrange(999))) for _ in range(rng.randrange(1, 15))
        ]
        write_log(tmp_path / summary_name(start), scalar_records(points))
        for step, value in points:
            kept = {at: old for at, old in kept.items() if at < step or old[0] == start}
            kept[step] = start, value
    assert points_of(run_of(tmp_path)) == [(step, kept[step][1]) for step in sorted(kept)]


def test_each_rank_has_its_own_series(tmp_path):
    for rank in (0, 1):
        write_log(tmp_path / summary_name(rank=rank), scalar_records([(1, rank)]))
    run = run_of(tmp_path)
    assert (points_of(run), points_of(run, "loss (rank 1)")) == ([(1, 0)], [(1, 1)])


@pytest.mark.parametrize("seed", range(60))
def test_damage_costs_only_its_record(log, monkeypatch, seed):
    rng, parts = random.Random(seed), scalar_records(COUNTED)
    monkeypatch.setattr(records, "_CHUNK", rng.choice([20, 97, 4096]))
    victim = rng.randrange(len(parts) - 1)
    sound, at = parts[victim], rng.randrange(1, len(parts[victim]))
    parts[victim] = rng.choice(
        [
            sound[:at] + bytes([sound[at] ^ 1 << rng.randrange(8)]) + sound[at + 1 :],
            sound[: min(at, len(sound) - 3)],
            framed(bytes(9999))[:50],
            framed(b"\xff\xff"),
            bytes(300),
        ]
    )
    run = run_of(write_log(log, parts))
    assert points_of(run) == COUNTED[:victim] + COUNTED[victim + 1 :]
    [notice] = run.notices()
    assert re.fullmatch(f"{log}: damaged records skipped: (1|at least 1; .*)", notice)


@pytest.mark.parametrize(
    ("places", "said"),
    [((20, 20, 20), "3"), ((20, 9), "at least 2; 42 bytes"), ((9, 9, 9), "at least 1; 126 bytes")],
)
def test_neighbouring_damage_is_counted_or_measured(log, places, said):
    parts = list(map(bytearray, scalar_records(COUNTED)))
    for part, at in zip(parts[5:], places, strict=False):
        part[at] ^= 1
    run = run_of(write_log(log, parts))
    assert len(points_of(run)) == len(COUNTED) - len(places)
    assert run.notices()[0].startswith(f"{log}: damaged records skipped: {said}")


@pytest.mark.parametrize("chunk", [200, 4096])
def test_many_tags_are_gathered_over_batches(log, monkeypatch, chunk):
    monkeypatch.setattr(records, "_CHUNK", chunk)
    values = (
        [{"tag": b"%d" % n, "tensor": {"float_data": [s]}} for n in (1, 2)] for s in range(99)
    )
    run = run_of(write_log(log, [record(step, *each) for step, each in enumerate(values)]))
    assert [run.logged.tensors["2"].load(at).values for at in range(99)] == list(range(99))


def test_json_tells_nan_from_the_infinities(log):
    run = run_of(write_log(log, scalar_records(enumerate([1, np.nan, np.inf, -np.inf]))))
    table = run_tables()["scalars"].compute(RunRequest([run]))
    assert table.column("not_finite").cells(table.rows) == [None, "NaN", "+Inf", "-Inf"]


@pytest.mark.parametrize("seed", range(5))
def test_a_log_is_followed_wherever_its_writer_pauses(log, seed):
    rng, content = random.Random(seed), b"".join(scalar_records(COUNTED))
    root = LogRoot([log.parent], find_runs(write_log(log, scalar_records([(0, 0)]))))
    [run], size = root.runs, len(content) // len(COUNTED)
    cuts = sorted(rng.sample(range(1, len(content)), 12))
    for start, end in zip([0, *cuts], [*cuts, len(content)], strict=True):
        write_log(log, [content[start:end]])
        assert (root.refresh(), root.runs) == (True, (run,))
        assert (points_of(run)[1:], run.notices()) == (COUNTED[: end // size], [])
    assert (root.refresh(), run.logged) == (False, run.logged)


def test_only_what_was_appended_is_read(log):
    root = LogRoot([log.parent], find_runs(write_log(log, scalar_records(COUNTED))))
    before = root.runs[0].logged.scalars["loss"]
    with log.open("r+b") as file:
        file.seek(log.stat().st_size // 2)
        file.write(bytes(50))
    write_log(log, scalar_records([(1, 5)], b"other"))
    root.refresh()
    assert (root.runs[0].logged.scalars["loss"], points_of(root.runs[0], "other")) == (
        before,
        [(1, 5)],
    )


def test_a_replaced_or_vanished_file_is_forgotten(log):
    later = write_log(log.with_name(summary_name(200)), scalar_records([(5, -1)]))
    write_log(log, scalar_records(COUNTED[:9]))
    root = LogRoot([log.parent], find_runs(log.parent))
    assert points_of(root.runs[0]) == [*COUNTED[:4], (5, -1)]
    later.unlink()
    log.unlink()
    write_log(log, scalar_records(COUNTED[20:]))
    assert (root.refresh(), points_of(root.runs[0])) == (True, COUNTED[20:])
    log.unlink()
    assert (root.refresh(), root.runs) == (True, ())


def test_a_record_over_the_limit_is_skipped_by_name(log, monkeypatch, capsys):
    monkeypatch.setattr(records, "LARGEST_RECORD", 100)
    endless = struct.pack("<Q", 2**63 + 5)
    endless += struct.pack("<I", masked_crc(endless))
    run = run_of(write_log(log, [framed(bytes(101)), endless, *scalar_records(COUNTED)]))
    assert points_of(run) == COUNTED
    assert run.notices() == [f"{log}: records skipped for exceeding the limit of 1 GB: 2"]
    log.write_bytes(framed(bytes(101)))
    with pytest.raises(RefusedError, match="limit of 1 GB"):
        read_table(log.parent, "scalars")
    assert cli.run(["info", str(log)]) == 1
    assert "limit of 1 GB" in capsys.readouterr().err


@pytest.mark.parametrize("name", [summary_name(), "events.out.tfevents.1.h"])
def test_random_events_neither_crash_nor_cost_their_neighbours(tmp_path, name):
    effort = os.environ.get("LANESCOPE_TEST_EFFORT")
    rng = random.Random(None if effort else 1)
    value = {"tag": b"x", "tensor": tensor(2, [1], double_data=[1]), "metadata": {"plugin": {}}}
    sound, noise = record(1, value, {"tag": b"y", "scalar": 1}, is_tensorboard=True)[12:-4], []
    for _ in range(3000 * int(effort or 1)):
        changed = bytearray(sound[: rng.randint(len(sound) - 9, len(sound))])
        for _ in range(rng.randint(1, 4)):
            changed[rng.randrange(len(changed))] = rng.choice([0, 1, 255, rng.randrange(256)])
        noise.append(framed(bytes(changed)))
    run = run_of(write_log(tmp_path / name, [*noise, *scalar_records(COUNTED)]))
    assert points_of(run) == COUNTED


def board_log(folder, start, points, tag=b"loss", first=b""):
    """Points are steps and values, logged a second apart."""
    event, name = TENSORBOARD["Event"], f"events.out.tfevents.{int(start)}.host.{start}"
    events = (
        event(wall_time=start + n, step=step, summary={"values": [{"tag": tag, "scalar": value}]})
        for n, (step, value) in enumerate(points)
    )
    return write_log(folder / name, [first, *(framed(e.SerializeToString()) for e in events)])


def test_a_purge_step_voids_every_tag_from_there(tmp_path):
    board_log(tmp_path, 100, COUNTED)
    board_log(tmp_path, 100, COUNTED[30:], b"late")
    root = LogRoot([tmp_path], find_runs(tmp_path))
    assert points_of(run := root.runs[0]) == COUNTED
    purge = framed(message({1: Double(900), 2: 21, 7: message({1: 1})}))
    board_log(tmp_path, 900, [], first=purge)
    root.refresh()
    assert (points_of(run), list(run.logged.scalars)) == (COUNTED[:20], ["loss"])
    assert run.logged.scalars["loss"].replaced == 20


def test_only_points_that_are_lost_count_as_replaced(log):
    points = [(1, 1), (1, 1), (2, np.nan), (2, np.nan), (3, 5), (3, 6)]
    assert run_of(write_log(log, scalar_records(points))).logged.scalars["loss"].replaced == 1


def test_processes_that_share_a_folder_do_not_erase_each_other(tmp_path):
    for start, value in ((100.1, 0), (100.2, 1), (900.1, 2), (900.2, 3)):
        board_log(tmp_path, start, [(step + value // 2, value) for step in (1, 2)])
    run = run_of(tmp_path)
    assert points_of(run) == [(1, 0), (2, 2), (3, 2)]
    assert points_of(run, "loss (writer 2)") == [(1, 1), (2, 3), (3, 3)]


def test_values_without_steps_are_all_kept(tmp_path):
    run = run_of(board_log(tmp_path, 100, [(0, 7), (0, 8), (0, 9)]))
    assert (points_of(run), "without steps" in run.notices()[0]) == ([(0, 7), (1, 8), (2, 9)], True)


@pytest.mark.parametrize(
    "content",
    [gzip.compress(record(1)), random.Random(1).randbytes(999), b"version 1\noid sha256:12ab\n"],
    ids=["compressed", "noise", "placeholder"],
)
def test_a_file_that_is_only_named_like_a_log_says_so(tmp_path, content):
    (path := tmp_path / summary_name()).write_bytes(content)
    [notice] = run_of(tmp_path).notices()
    assert notice.startswith(f"{path}: it holds no record")


def test_zeros_that_are_filled_in_later_cost_nothing(log):
    whole = write_log(log, scalar_records(COUNTED)).read_bytes()
    log.write_bytes(whole[:500].ljust(9000, b"\0"))
    root = LogRoot([log.parent], find_runs(log.parent))
    assert len(points_of(root.runs[0])) < len(COUNTED)
    log.write_bytes(whole.ljust(9000, b"\0"))
    os.utime(log, (1, 1))
    assert (root.refresh(), points_of(root.runs[0])) == (True, COUNTED)
