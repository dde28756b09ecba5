"""The options of `write_demo`, and what it does to the folder."""

import json
import tracemalloc
from functools import cache

import pytest

from lanescope.core.demo import writer
from lanescope.core.demo.writer import write_demo

TRACE = "ASCEND_PROFILER_OUTPUT/trace_view.json"
# The files of the operators and of the runs.
OTHERS = 2 + 46


_RUN_FILES = cache(writer.run_files)


@pytest.fixture(autouse=True)
def _runs_made_once(monkeypatch):
    monkeypatch.setattr(writer, "run_files", _RUN_FILES)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def megabytes(folder):
    """Of the ranks."""
    return sum(len(file) for rank in folder.glob("rank*") for file in contents(rank).values()) / 1e6


@pytest.mark.parametrize("ranks", [1, 2, 9])
def test_each_rank_has_a_labelled_profile(tmp_path, ranks):
    write_demo(tmp_path, size_mb=0.01, ranks=ranks)
    files = contents(tmp_path)
    assert len(files) == (10 if ranks > 1 else 8) * ranks + OTHERS
    for rank in range(ranks):
        folder = f"rank{rank}_ascend_pt"
        metadata = json.loads(files[f"{folder}/profiler_metadata.json"])
        assert metadata["synthetic"] is True
        assert metadata["distributed_args"]["world_size"] == ranks
        [group] = metadata["parallel_group_info"].values()
        assert (group["group_rank"], group["global_ranks"]) == (rank, list(range(ranks)))
        assert json.loads(files[f"{folder}/profiler_info_{rank}.json"])["rank_id"] == rank
        names = {event["name"] for event in json.loads(files[f"{folder}/{TRACE}"])}
        assert "ProfilerStep#100" in names
        assert ("c10d::allreduce_" in names) == (ranks > 1)


@pytest.mark.parametrize(
    ("size_mb", "ranks", "expected"), [(None, 4, 9), (15, 2, 15), (9, 1, 9), (27, 8, 27)]
)
def test_size(tmp_path, size_mb, ranks, expected):
    write_demo(tmp_path, size_mb, ranks)
    assert megabytes(tmp_path) == pytest.approx(expected, rel=0.15 if size_mb is None else 0.06)


def test_memory_does_not_grow_with_size(tmp_path, monkeypatch):
    # The runs have one size, and their peak would hide the ranks'.
    monkeypatch.setattr("lanescope.core.demo.writer.run_files", dict)

    def peak(size_mb):
        tracemalloc.start()
        try:
            write_demo(tmp_path, size_mb, ranks=2)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(3) * 1.2 > peak(15)


def test_output_is_deterministic(tmp_path, monkeypatch):
    write_demo(tmp_path / "first", ranks=2)
    monkeypatch.setattr(writer, "run_files", _RUN_FILES.__wrapped__)
    write_demo(tmp_path / "second", ranks=2)
    assert contents(tmp_path / "first") == contents(tmp_path / "second")


@pytest.mark.parametrize(
    "options", [{"ranks": 0}, {"size_mb": 0}, {"size_mb": float("nan")}, {"size_mb": float("inf")}]
)
def test_impossible_options_are_refused(tmp_path, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        write_demo(tmp_path / "demo", **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("size_mb", [None, 0.01, 6])
def test_progress_rises_to_one(tmp_path, size_mb):
    fractions = []
    write_demo(tmp_path, size_mb, ranks=2, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert fractions[0] == 0 < fractions[-2] < fractions[-1] == 1


def test_cancelling_leaves_nothing(tmp_path):
    def cancel_half_way(fraction):
        if fraction > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_demo(tmp_path, progress=cancel_half_way)
    assert not list(tmp_path.iterdir())


def test_an_earlier_demo_is_replaced_and_other_files_stay(tmp_path):
    used, fresh = tmp_path / "used", tmp_path / "fresh"
    write_demo(used, ranks=3)
    added = {"notes.txt": b"mine", "rank0_ascend_pt/notes.txt": b"also mine"}
    added["OPPROF_synthetic_tuned/notes.txt"] = b"mine too"
    added["runs/adamw_baseline/notes.txt"] = b"and mine"
    for name, content in added.items():
        (used / name).write_bytes(content)
    write_demo(used, size_mb=1, ranks=2)
    write_demo(fresh, size_mb=1, ranks=2)
    assert contents(used) == contents(fresh) | added
    assert not (used / "rank2_ascend_pt").exists()


@pytest.mark.parametrize("rank", [1, 7])
@pytest.mark.parametrize("metadata", [None, "{}", "[]", "{", '{"synthetic": false}'])
def test_a_real_profile_is_never_touched(tmp_path, rank, metadata):
    write_demo(tmp_path, size_mb=0.01, ranks=1)
    real = tmp_path / f"rank{rank}_ascend_pt"
    (real / TRACE).parent.mkdir(parents=True)
    (real / TRACE).write_text("[]")
    if metadata is not None:
        (real / "profiler_metadata.json").write_text(metadata)
    before = contents(tmp_path)
    with pytest.raises(FileExistsError) as refusal:
        write_demo(tmp_path)
    assert refusal.value.filename == str(real)
    assert contents(tmp_path) == before


def test_a_linked_rank_folder_is_refused(tmp_path):
    write_demo(tmp_path / "kept", size_mb=0.01, ranks=1)
    (tmp_path / "rank0_ascend_pt").symlink_to(tmp_path / "kept/rank0_ascend_pt")
    with pytest.raises(FileExistsError):
        write_demo(tmp_path)
    assert len(contents(tmp_path / "kept")) == 8 + OTHERS
