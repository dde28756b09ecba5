import random
from collections import defaultdict
from dataclasses import replace
from math import prod

import numpy as np
import pytest

from lanescope.core.analysis.kernels.source import kernels_of
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roofline.chart import point_chart
from lanescope.core.analysis.roofline.estimates import estimates_of
from lanescope.core.analysis.roofline.points import points_of
from lanescope.core.analysis.roofline.rules import shape_operations
from lanescope.core.analysis.roofline.tensors import parse_tensors, size_of
from lanescope.core.analysis.roofline.workload import Basis
from lanescope.core.errors import RefusedError
from lanescope.core.roofline.chips import chips
from tests import databases
from tests.analyses import records
from tests.analyses import table as table_of
from tests.core.analysis.test_kernels import T, kernel, loaded, profile, with_waits

CHIP = chips()["910B3"]
CUBE, VECTOR, GM = 294.912, 4.608, 1.75
MAC = {"aic_mac_ratio": 0.5, "aic_total_cycles": 1000}
ON_VECTOR = {"Accelerator Core": "AI_VECTOR_CORE"}


def shaped(name, start, inputs, outputs, data_type="DT_BF16", dur=5000, **cells):
    for side, shapes in (("Input", inputs), ("Output", outputs)):
        types = ";".join([data_type] * len(shapes.split(";")))
        cells = {f"{side} Shapes": f'"{shapes}"', f"{side} Data Types": types} | cells
    return kernel(name, start, dur, **{"Type": name} | cells)


def subject_of(folder, *rows):
    rows = with_waits(rows)
    return profile(folder, rows, rows)[0]


def roofline(subject, chip=CHIP, **request):
    return table_of(subject, "kernel-roofline", chip=chip, **request)


def picked(table, *columns):
    return [tuple(row[column] for column in columns) for row in records(table)]


@pytest.mark.parametrize(
    ("inputs", "output", "formats", "product"),
    [
        ("4096,1024;4096,1024", "4096,4096", "", (4096, 4096, 1024)),
        ("7,3;7,5", "3,5", "", (3, 5, 7)),
        ("3,7;5,7;5", "3,5", "", (3, 5, 7)),
        ("2,1,3,7;4,7,5", "2,4,3,5", "", (8, 3, 5, 7)),
        ("3,7;4,7,5", "4,3,5", "", (4, 3, 5, 7)),
        ("4,3,7;7,5", "12,5", "", (12, 5, 7)),
        ("12,7;7,5", "4,3,5", "", (12, 5, 7)),
        ("1,100;4,7,16,16", "1,50", "ND;FRACTAL_NZ", (1, 50, 100)),
        ("1,100;100,50", "1,50", "ND;FRACTAL_NZ", (1, 50, 100)),
        ("64,1,16,16;64,64,16,16", "3,1024", "FRACTAL_NZ;FRACTAL_NZ", (3, 1024, 1024)),
        ("3,7;121,4,7,5", "121,4,3,5", "ND;FRACTAL_Z", None),
        ("3,7;6,5", "3,5", "", None),
        ("3,7", "3,5", "", None),
        ("7;7,5", "5", "", None),
        ("0,7;7,5", "0,5", "", None),
    ],
)
def test_a_product_counts_only_where_its_shapes_agree(inputs, output, formats, product):
    tensors = (
        parse_tensors(inputs, "FLOAT" + ";FLOAT" * inputs.count(";"), formats),
        parse_tensors(output, "FLOAT", "ND"),
    )
    assert shape_operations("batchmatmulv2", *tensors) == (product and 2 * prod(product))


@pytest.mark.parametrize(("blocks", "operations"), [(64, 2 * 1024**3), (1, None)])
def test_padding_may_hide_only_a_little(blocks, operations):
    rows, square = f"64,{blocks},16,16", "64,64,16,16"
    inputs = parse_tensors(f"{rows};{square}", "FLOAT16;FLOAT16", "FRACTAL_NZ;FRACTAL_NZ")
    outputs = parse_tensors(rows, "FLOAT16", "FRACTAL_NZ")
    assert shape_operations("matmul", inputs, outputs) == operations


@pytest.mark.parametrize(
    ("shapes", "types", "size"),
    [
        ('"2,3;;4"', "DT_BF16;DT_UNDEFINED;INT64", 44),
        ("3", "INT4", 2),
        ("NULL", "NULL", 0),
        (None, "FLOAT", 0),
        ("-1,3", "FLOAT", None),
        ("2,3", "DT_NEW", None),
        ("2,3", None, None),
        ("2,3;4", "FLOAT;FLOAT;FLOAT", None),
        ("9999999999,9999999999", "FLOAT", None),
    ],
)
def test_sizes(shapes, types, size):
    tensors = parse_tensors(shapes, types, None)
    assert (None if tensors is None else size_of(tensors)) == size


@pytest.mark.parametrize("seed", range(2))
def test_against_a_plain_computation(tmp_path, seed):
    chance, rows, groups = random.Random(seed), [], defaultdict(list)
    low, high = 200_000, 1_500_000
    for start in range(0, 2_000_000, 10_000):
        m, n, k = (chance.choice((16, 2048)) for _ in range(3))
        dur, is_product = chance.randrange(100, 9000), chance.random() < 0.5
        if is_product:
            name, inputs, work = "MatMulV2", f"{m},{k};{n},{k}", 2 * m * n * k
            size, peak = 2 * (m * k + n * k + m * n), CUBE
        else:
            name, inputs, work = "Add", f"{m},{n};{n}", m * n
            size, peak = 2 * (2 * m * n + n), VECTOR
        rows.append(shaped(name, start, inputs, f"{m},{n}", dur=dur))
        if start + dur >= low and start <= high:
            groups[name, inputs, work, size, peak].append(dur)
    table = roofline(subject_of(tmp_path, *rows), span=(T + low, T + high))
    found = {(row["type"], row["input_shapes"]): (n, row) for n, row in enumerate(records(table))}
    assert len(found) == table.row_count == len(groups)
    assert picked(table, "total_ns") == sorted(picked(table, "total_ns"), reverse=True)
    for (name, inputs, work, size, peak), durs in groups.items():
        (index, row), tops = found[name, inputs], work * len(durs) / sum(durs) / 1000
        exact = row["count"], row["total_ns"], row["operations"], row["traffic_bytes"]
        assert exact == (len(durs), sum(durs), work, size)
        assert (row["ops_per_byte"], row["tops_s"]) == pytest.approx((work / size, tops), 1e-3)
        roof = min(GM * work / size, peak)
        assert row["roof_percent"] == pytest.approx(100 * tops / roof, abs=0.006)
        assert row["bound"] == ("compute" if roof == peak else "memory")
        durs.sort(reverse=True)
        assert [each["dur_ns"] for each in records(table.details(index))] == durs
        link = table.link(index)
        assert [link.trace.slice(each).dur_ns for each in link.slices] == durs


def test_the_best_source_is_taken_and_the_rest_is_accounted_for(tmp_path):
    product, mixed = ("4,8;8,2", "4,2"), {"Input Data Types": "DT_BF16;INT8"}
    subject = subject_of(
        tmp_path,
        shaped("MatMul", 0, *product, dur=9000, aic_cube_fops=700, aiv_vector_fops=7, **MAC),
        shaped("MatMul", 10_000, *product, dur=8000, aic_cube_fops=0, **MAC),
        shaped("Attention", 20_000, *product, dur=7000, **MAC),
        shaped("Cast", 30_000, "8", "8", dur=6000, aiv_vector_fops=8, **ON_VECTOR),
        shaped("Conv2D", 40_000, *product, "FLOAT", dur=4000, **MAC),
        shaped("Fused", 45_000, *product, dur=2000, **MAC, **mixed),
        shaped("Cast", 50_000, "8", "8", dur=2000),
        shaped("Add", 60_000, "-1;1", "-1", dur=1200),
        shaped("Add", 70_000, "8;8", "8", dur=800, **{"Accelerator Core": "AI_CPU"}),
        shaped("Add", 80_000, "8;8", "8", dur=0),
        kernel("hcom_send__1_1_1", 90_000),
    )
    table = roofline(subject)
    assert picked(table, "source", "unit", "operations") == [
        ("fops counters", "Cube", 707),
        ("shapes", "Cube", 128),
        ("MAC ratio", "Cube", 500 * 8192),
        ("fops counters", "Vector", 8),
    ]
    assert table.caption == "Estimates for 910B3"
    assert table.notices == (
        "Left out: 6 of 10 compute kernels, 25.0% of their time",
        "operations unknown: 2, 15.0% (Conv2D, Fused)",
        "data movement only: 1, 5.0% (Cast)",
        "no shapes, or only scalars: 1, 3.0% (Add)",
        "not on an AI Core: 1, 2.0% (Add)",
        "no duration: 1, 0.0% (Add)",
    )
    assert roofline(subject, span=(0, 1)).row_count == 0
    assert point_chart(points_of(Request(subject, (0, 1)), CHIP)).decades()


def test_each_precision_has_its_roof_or_none(tmp_path):
    square = "4096,4096"
    clock = {"aic_total_cycles": 16_000, "aicore_time(us)": 1.0, "Block Dim": 8}
    rows = [
        shaped("MatMul", n * 10**7, f"{square};{square}", square, name, 10**6 - n, **clock)
        for n, name in enumerate(("FLOAT16", "INT8", "FLOAT"))
    ]
    subject = subject_of(tmp_path, *rows)

    def peaks(chip):
        found = picked(roofline(subject, chip), "tops_s", "roof_percent")
        return [100 * tops / share if share else 0 for tops, share in found]

    assert peaks(CHIP) == pytest.approx([CUBE, 2 * CUBE, 0], 1e-3)
    assert peaks(replace(CHIP, cube_tops_s=200)) == pytest.approx([200, 400, 0], 1e-3)
    at_2000_mhz = 8192 * 2000 * 32 / 1e6
    wanted = [at_2000_mhz * factor for factor in (1, 2, 0.5)]
    assert peaks(chips()["950_9589"]) == pytest.approx(wanted, 1e-3)
    bound, of_gm = picked(roofline(subject), "bound", "gm_percent")[2]
    assert (bound, of_gm) == (None, pytest.approx(11.5, abs=0.01))


@pytest.mark.parametrize(("soc", "known"), [("Ascend910B4", True), ("Ascend910B", False)])
def test_a_database_gives_counters_and_may_name_the_chip(tmp_path, soc, known):
    tensors = {"inputShapes": '"4,8"', "inputDataTypes": "FLOAT16", "outputShapes": "N/A"}
    path = databases.write_profile(
        tmp_path / "msprof_0.db",
        TASK=[databases.task(1, 100, 200)],
        COMPUTE_TASK_INFO=[databases.info(1, "a", opType="Fused", taskType="MIX_AIC", **tensors)],
        TASK_PMU_INFO=[databases.info(1, name, value=value) for name, value in MAC.items()],
        NPU_INFO=[{"id": 0, "name": "Ascend910B1"}, {"id": 3, "name": soc}],
    )
    [subject] = loaded(path)
    assert picked(roofline(subject), "operations", "traffic_bytes") == [(500 * 8192, 64)]
    assert roofline(subject).caption == "Estimates for 910B3"
    if known:
        assert roofline(subject, None).caption == "Estimates for 910B4"
    else:
        with pytest.raises(RefusedError, match="--chip"):
            roofline(subject, None)


def test_level0_says_what_to_collect(tmp_path):
    with pytest.raises(RefusedError, match="Level1"):
        roofline(subject_of(tmp_path, kernel("MatMul", 0)))


def test_real_matmuls_agree_with_their_counters(samples):
    [subject] = loaded(samples / "ascend/st")
    kernels, estimates = kernels_of(subject), estimates_of(subject)
    counters = kernels.read_counters(("aic_mac_ratio", "aic_total_cycles"))
    own = kernels.type.texts.starting_with("MatMul")[kernels.type.codes]
    assert estimates.basis[estimates.group[own]].tolist() == [Basis.SHAPES] * 336
    ratios = 8192 * prod(counters.values())[own] / estimates.operations[own]
    assert np.percentile(ratios, (0, 50, 100)).round(2).tolist() == [1.01, 1.02, 1.15]
    assert max(share for (share,) in picked(roofline(subject), "roof_percent")[:10]) < 100


def test_a_real_database_and_csv_of_one_model_agree(samples):
    def work(folder):
        [subject] = loaded(samples / "ascend/pytorch" / folder / "rank0_ascend_pt")
        return sorted(picked(roofline(subject), "type", "count", "operations", "traffic_bytes"))

    assert work("db/level1") == work("text/level2") != []
