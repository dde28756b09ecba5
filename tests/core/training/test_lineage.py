"""The two lineage tables, from real and from generated files."""

import io
import json
import math
import random

import pytest

from lanescope.core.table_text import write_table
from lanescope.core.tables.arranging import Arrangement, Listing
from lanescope.core.training.analysis import RunRequest, run_tables
from lanescope.core.training.discovery import find_runs
from lanescope.core.training.lineage.reading import lineage_of
from lanescope.core.training.run import Run
from tests.lineages import evaluation, pipeline, record, step, train, user_info, write_lineage

SOURCE = step("MnistDataset", usage="all")


def table_of(root, table_id="lineage"):
    analysis = run_tables()[table_id]
    return analysis.compute(RunRequest(list(filter(analysis.has_data, map(Run, find_runs(root))))))


def rows_in(table):
    """By run, without the blanks."""
    ids = [column.id for column in table.columns]
    return {
        run.removeprefix("./"): {k: v for k, v in zip(ids[1:], cells, strict=True) if v is not None}
        for run, *cells in table.cells()
    }


def shown(table, column_id, **how):
    column, order = table.column(column_id), Listing.of(table, Arrangement(**how)).order
    return [column.shown(cell) for cell in column.cells(table.rows if order is None else order)]


@pytest.fixture
def real(samples):
    folder = samples / "training"
    return folder / "runs", json.loads((folder / "expected.json").read_bytes())["runs"]


def test_real_model_lineage(real):
    root, expected = real
    table = table_of(root)
    rows = rows_in(table)
    assert list(rows) == sorted(name for name, run in expected.items() if "dataset_graph" in run)
    for name, row in rows.items():
        wanted = dict(expected[name].get("lineage", {}))
        for group in ("metric", "user_defined"):
            wanted |= {f"{group}_{key}": value for key, value in wanted.pop(group, {}).items()}
        unlisted = {"dataset_mark", "parallel_mode", "model_path"}
        found = {key: value for key, value in row.items() if key not in unlisted}
        close = {
            k: pytest.approx(v, rel=1e-6, abs=0) for k, v in wanted.items() if type(v) is float
        }
        assert found == wanted | close
    assert table.column("user_defined_mixed").is_mixed
    assert not table.notices


def test_real_data_lineage(real):
    root, expected = real
    for name, row in rows_in(table_of(root, "data-lineage")).items():
        graph, wanted = expected[name]["dataset_graph"], []
        while graph:
            kind, inputs = graph["op_type"], graph.get("children", [])
            numbers = {key: graph[key] for key in ("batch_size", "buffer_size") if key in graph}
            assert numbers.items() <= row.items()
            wanted[:0] = (
                numbers or [f"Map_{each}" for each in graph.get("operations", ())] or [kind]
            )
            assert (len(inputs) > 1) == (row.get("merge") == kind)
            graph = inputs and inputs[0]
        assert [
            key for key in row if key not in ("dataset_mark", "merge", "drop_remainder")
        ] == wanted


def test_numbers_are_shown_as_they_were_meant(tmp_path):
    model = {"path": b'{"ckpt": "out/a.ckpt"}', "size": 494183}
    write_lineage(tmp_path / "a", train(0.0, model=model, learning_rate=0.02))
    write_lineage(tmp_path / "b", train(0.10674561560153961, model={"path": b'{"ckpt": null}'}))
    write_lineage(tmp_path / "c", train(math.nan, learning_rate=1e-5))
    write_lineage(tmp_path / "d", train())
    table = table_of(tmp_path)
    assert shown(table, "loss") == ["0", "0.1067456", "NaN", ""]
    assert shown(table, "learning_rate") == ["0.02", "", "1e-05", ""]
    assert shown(table, "model_size") == ["0.47", "", "", ""]
    assert shown(table, "model_path") == ["out/a.ckpt", "", "", ""]
    assert shown(table, "run", filters={"learning_rate": "<2e-5"}) == ["./c"]
    assert shown(table, "loss", sort_by="loss", descending=True)[:2] == ["0.1067456", "0"]


def test_a_later_file_adds_an_evaluation_or_starts_afresh(tmp_path):
    run = tmp_path / "a"
    write_lineage(run, train(9.0), train(1.0), user_info(old=1), user_info(seed=1), second=9)
    write_lineage(run, evaluation({"top1": 0.5}), user_info(split="test"), second=10)
    row = rows_in(table_of(tmp_path))["a"]
    wanted = {"loss": 1, "metric_top1": 0.5, "user_defined_seed": 1, "user_defined_split": "test"}
    assert wanted.items() <= row.items()
    assert "user_defined_old" not in row
    write_lineage(run, pipeline(SOURCE), second=11)
    assert rows_in(table_of(tmp_path)) == {"a": {"dataset_mark": 1}}


def test_metrics_of_every_kind(tmp_path):
    text = '{"a": NaN, "b": -Infinity, "c": [0.5, 1], "d": true, "e": null, "\\ud800": "\\ud800", '
    write_lineage(tmp_path / "a", evaluation(text + f'"f": {10**400}, "g": {2**62 + 1}}}'))
    table = table_of(tmp_path)
    found = [shown(table, f"metric_{key}")[0] for key in "abcdefg?"]
    assert found == ["NaN", "-Inf", "[0.5, 1]", "true", "", "Inf", str(2**62 + 1), "?"]
    out = io.StringIO()
    write_table(out, "json", [column.id for column in table.columns], table.cells())
    assert json.loads(out.getvalue().encode())[0]["metric_g"] == 2**62 + 1


def test_a_mixed_column_keeps_its_numbers_and_sorts_them_first(tmp_path):
    for name, value in zip("abcd", (10, "three", 9.5, {"inner": 1}), strict=True):
        write_lineage(tmp_path / name, user_info(x=value))
    table = table_of(tmp_path)
    assert table.column("user_defined_x").is_mixed
    assert shown(table, "user_defined_x", sort_by="user_defined_x") == ["9.5", "10", "three", ""]
    assert rows_in(table)["a"] == {"user_defined_x": 10}
    assert rows_in(table)["d"] == {"user_defined_x.inner": 1}


def test_damage_costs_its_record_and_is_counted(tmp_path):
    path = write_lineage(
        tmp_path / "a", b"\xff\xff", train(1.0, network=b"N\xff"), evaluation("[1")
    )
    broken = bytearray(record(train(2.0)))
    broken[20] ^= 1
    path.write_bytes(
        path.read_bytes() + broken + record(user_info(seed=1)) + record(train(3.0))[:-9]
    )
    table = table_of(tmp_path)
    wanted = {"loss": 1, "network": "N\ufffd", "user_defined_seed": 1, "valid_dataset_size": 160}
    assert wanted.items() <= rows_in(table)["a"].items()
    assert table.notices == (
        f"{path}: damaged records skipped: 2",
        f"{path}: the metrics are no JSON object, and were skipped",
    )


def test_many_faults_make_few_lines(tmp_path):
    for number in range(10):
        write_lineage(tmp_path / str(number), b"\xff")
    write_lineage(tmp_path / "empty")
    table = table_of(tmp_path)
    assert table.row_count == 10
    assert table.notices[3:] == ("7 more faults were found in lineage files.",)


def test_only_a_run_whose_files_changed_is_read_again(tmp_path):
    path = write_lineage(tmp_path, train(1.0))
    [run] = map(Run, find_runs(tmp_path))
    assert lineage_of(run) is lineage_of(run)
    write_lineage(tmp_path, train(2.0))
    assert lineage_of(run).values["loss"] == 2
    path.unlink()
    assert len(lineage_of(run).notices) == 1


def test_data_lineage_of_both_generations(tmp_path):
    resize = step("Map", {"Resize": {"mode": 0, "size": 32}, "Flip": {}})
    batch = step("Batch", batch_size=8, drop_remainder=True, workers=2)
    write_lineage(tmp_path / "a", pipeline(SOURCE, resize, batch))
    write_lineage(
        tmp_path / "b",
        pipeline(SOURCE, resize, step("Batch", workers=2, drop_remainder=True, batch_size=8)),
    )
    old = (
        step("MapDataset", {"Resize": {"mode": 0, "size": 64}}),
        step("BatchDataset", batch_size=4),
    )
    zipped = step("ZipDataset") | {"children": [step("Other")]}
    write_lineage(tmp_path / "c", pipeline(SOURCE, zipped, *old, step("RepeatDataset", count=3)))
    write_lineage(tmp_path / "d", train(1.0))
    table = table_of(tmp_path, "data-lineage")
    first = {"dataset_mark": 1, "MnistDataset": "usage=all", "Map_Resize": "size=32, mode=0"}
    first |= {"Map_Flip": "✓", "batch_size": 8, "drop_remainder": "true"}
    last = {"dataset_mark": 2, "merge": "Zip", "MnistDataset": "usage=all", "Zip": "✓"}
    last |= {"Map_Resize": "size=64, mode=0", "batch_size": 4, "count": 3}
    assert rows_in(table) == {"a": first, "b": first, "c": last}
    assert table.column("batch_size").stages[0].parameters["workers"] == 2
    assert table.column("Map_Resize").labels["size=64, mode=0"] == "64"


def test_merged_steps_keep_each_runs_order(tmp_path):
    chance = random.Random(1)
    lists = [chance.choices(["A", "B", "A_2", "run"], k=chance.randint(1, 7)) for _ in range(30)]
    for number, names in enumerate(lists):
        steps = (step(name, place=place) for place, name in enumerate(names))
        write_lineage(tmp_path / f"r{number}", pipeline(*steps))
    table = table_of(tmp_path, "data-lineage")
    assert len({column.id for column in table.columns}) == len(table.columns) < 30
    for row, names in enumerate(lists):
        stages = filter(None, (each.stages[row] for each in table.columns if each.stages))
        assert [(each.parameters["place"], each.name) for each in stages] == list(enumerate(names))
    assert all(any(each.stages) for each in table.columns if each.stages)


def test_a_diverged_run_is_told_from_one_without_a_loss(tmp_path):
    write_lineage(tmp_path / "diverged", train(math.nan), evaluation({"top": -math.inf}))
    write_lineage(tmp_path / "blank", train())
    cells = {run: row.get("not_finite") for run, row in rows_in(table_of(tmp_path)).items()}
    assert cells == {"blank": None, "diverged": "loss=NaN, metric_top=-Inf"}
