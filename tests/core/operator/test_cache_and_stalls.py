"""The L2 cache's lines and the stall reasons. No real sample has them."""

import numpy as np
import pytest

from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.hot_spots.cache_grid import BASELINE, DIFFERENCE, OWN, CacheGrid
from lanescope.core.operator.tables import cache_lines as cache_table
from lanescope.core.operator.tables.stalls import stall_reasons
from lanescope.core.text import english
from tests.hot_spots import cache_lines, operator_of, rows_of, stalls
from tests.operators import CACHE_LINES, record


def table_of(tmp_path, *records, compute=cache_table.cache_lines):
    operators = (operator_of(tmp_path / f"{n}", each) for n, each in enumerate(records))
    return compute(OperatorRequest(*operators))


def test_cache_lines(tmp_path):
    table = table_of(tmp_path, cache_lines({"130": ("8", "NA")}))
    assert list(table.cells()) == [(130, 8, None, 25, 50, "0x10-0x1f, 0x40", None)]


def test_cache_lines_match_by_id_and_share_a_scale(tmp_path):
    own, baseline = cache_lines({0: (4, 0), 300: (8, 1)}), cache_lines({300: (16, 1), 5: (2, 2)})
    grid = CacheGrid.of(table_of(tmp_path, own, baseline))
    found = [(row["cache_line_id"], row["difference_cache_hits"]) for row in rows_of(grid.table)]
    assert found == [(0, None), (300, -8), (5, None)]
    assert grid.first_ids.tolist() == [0, 128, 256]
    for side, level, peak in ((OWN, 0.5, 16), (BASELINE, 1, 16), (DIFFERENCE, -1, 8)):
        shades = grid.shades("cache_hits", side, is_logarithmic=False)
        assert (shades.levels[2, 44], shades.peak) == (level, peak)
        assert np.isnan(shades.levels[1]).all()
    logarithmic = grid.shades("cache_hits", OWN, is_logarithmic=True)
    assert logarithmic.levels[2, 44] == pytest.approx(np.log(9) / np.log(17))


def test_far_apart_lines_take_no_room(tmp_path):
    grid = CacheGrid.of(table_of(tmp_path, cache_lines({1: (1, 1), 2**40: (1, 1)})))
    assert grid.first_ids.tolist() == [0, 2**40]


def test_odd_cache_lines(tmp_path):
    rows = [3, {}, {"Cacheline Id": 1, "Hit": 2, "Miss": {"Value": [5], "Address Range": "x"}}]
    table = table_of(tmp_path, record(CACHE_LINES, {"Cacheline Records": rows}), cache_lines({}))
    [row] = rows_of(table)
    assert {key: cell for key, cell in row.items() if cell} == {
        "cache_line_id": 1,
        "cache_misses": 5,
    }


def test_stall_reasons(tmp_path):
    own, baseline = stalls(Others="1", IBuf_Empty=3, Nop="NA"), stalls(Others=5, Branch=5)
    assert list(table_of(tmp_path, own, baseline, compute=stall_reasons).cells()) == [
        ("IBuf_Empty", 3, None, None, 75, None, None),
        ("Others", 1, 5, -4, 25, 50, -25),
        ("Nop", *[None] * 6),
        ("Branch", None, 5, None, None, 50, None),
    ]


def test_a_baseline_without_the_record_is_said_to_lack_it(tmp_path):
    table = table_of(tmp_path, stalls(Others=0), b"", compute=stall_reasons)
    assert list(table.cells()) == [("Others", 0, None)]
    assert table.notices == (english("hot_spots.baseline_lacks"),)
