import json
import subprocess
import sys

import pytest

from lanescope.app.cli import run
from lanescope.core.analysis.registry import registered
from lanescope.core.notebook import RefusedError, list_tables, read_table
from lanescope.core.text import LANGUAGES, catalog
from tests.traces import complete, index_here, write_trace

EPOCH = 1_750_000_000_000_000
EVENTS = [
    complete("=1+1", f"{EPOCH}.001", 100, cat="cpu_op"),
    complete("f", EPOCH + 200, 50, cat="python_function"),
]


@pytest.fixture
def run_folder(tmp_path):
    for name, events in (("rank0.json", EVENTS), ("rank1.json", [complete("plain", 1, 2)])):
        index_here(write_trace(tmp_path, events, name))
    return tmp_path


@pytest.fixture
def table(capsys, run_folder):
    def call(*arguments):
        status = run(["table", str(run_folder), *map(str, arguments)])
        out, err = capsys.readouterr()
        return out if status == 0 else (status, err)

    return call


def names(text):
    return [(row["rank"], row["name"]) for row in json.loads(text)]


def test_without_an_id_it_lists_the_tables_that_apply(table, run_folder):
    ids = [row["id"] for row in json.loads(table("--format", "json"))]
    assert {"python-summary", "slice-summary", "events"} <= set(ids)
    assert "hardware-summary" not in ids
    assert "python-summary" not in table("--rank", 1)
    assert list_tables(run_folder) == ids


def test_ranks_range_and_options_narrow_a_table(table):
    def rows(*more):
        return names(table(*more, "--format", "json"))

    assert rows("slice-summary") == [(0, "=1+1"), (0, "f"), (1, "plain")]
    assert rows("slice-summary", "--rank", 1) == [(1, "plain")]
    assert rows("slice-summary", "--from-ns", (EPOCH + 150) * 1000) == [(0, "f")]
    assert rows("slice-summary", "--to-ns", 1000) == [(1, "plain")]
    assert rows("python-summary", "--option", "stacks=without") == [(0, "=1+1")]


def test_a_tree_is_indented_as_text_and_has_paths_as_data(table):
    top, below = json.loads(table("call-tree", "--rank", 1, "--format", "json"))
    assert (below["path"], below["depth"]) == (f"{top['name']}/plain", 1)
    lines = table("call-tree", "--rank", 1).splitlines()
    assert lines[2].index("plain") == lines[1].index(top["name"]) + 2 == lines[0].index("name") + 2


def test_times_are_exact_and_text_is_no_formula(table):
    assert f"0,'=1+1,{EPOCH}001,100000," in table("events", "--format", "csv")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["kernel"], "there is no table kernel; those that apply are: "),
        (["hardware-summary"], "ProfilerActivity.CUDA"),
        (["events", "--rank", 7], "no rank 7; its ranks are: 0, 1"),
        (["python-summary", "--option", "stacks=no"], "stacks=with|without"),
    ],
)
def test_what_cannot_be_given_is_refused_in_one_line(table, run_folder, arguments, cause):
    status, error = table(*arguments)
    assert status == 1
    assert cause in error
    assert str(run_folder) in error
    assert error.count("\n") == 1


def test_a_rank_that_fits_two_profiles_names_both(table, run_folder):
    index_here(write_trace(run_folder, EVENTS, "again/rank1.json"))
    _, error = table("events", "--rank", 1)
    assert all(str(run_folder / name) in error for name in ("rank1.json", "again/rank1.json"))


def test_it_needs_neither_qt_nor_pandas(run_folder):
    program = (
        "import sys; from lanescope.app.cli import main; main(); "
        "assert not {'PySide6', 'pandas', 'duckdb'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", program, "table", str(run_folder), "events"]
    assert "plain" in subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_a_notebook_gets_the_same_rows_with_exact_times(table, run_folder):
    frame = read_table(str(run_folder), "events")
    rows = json.loads(table("events", "--format", "json"))
    assert frame["start_ns"].tolist() == [row["start_ns"] for row in rows]
    assert (list(frame), str(frame["start_ns"].dtype)) == (list(rows[0]), "Int64")
    assert frame["process"].isna().all()
    assert read_table(run_folder, "python-summary", rank=0, stacks="without").shape[0] == 1
    with pytest.raises(RefusedError, match="no table nope"):
        read_table(run_folder, "nope")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_table_has_its_texts(language):
    for each in registered().values():
        keys = [f"analysis.{each.id}.{part}" for part in ("title", "tip", "needs")]
        keys += [f"option.{name}.{c}" for name, choices in each.options.items() for c in choices]
        assert [key for key in keys if key not in catalog(language)] == []
