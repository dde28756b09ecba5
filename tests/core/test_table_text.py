import csv
import io
import json
from decimal import Decimal

import pytest

from lanescope.core.table_text import write_table


def written(format_name, columns, rows):
    out = io.StringIO()
    write_table(out, format_name, columns, iter(rows))
    return out.getvalue()


def test_text_aligns_numbers_right_and_counts_wide_characters_twice():
    assert written("text", ["name", "dur_ns"], [("前向计算", 5), ("a", 1200), (None, None)]) == (
        "name      dur_ns\n前向计算       5\na           1200\n\n"
    )


def test_text_cannot_steer_the_terminal():
    assert written("text", ["n"], [("a\n\x1b[2J",)]) == "n\na\\n\\x1b[2J\n"


def test_text_goes_on_after_the_measured_rows():
    assert written("text", ["n"], zip(range(1500))).split() == ["n", *map(str, range(1500))]


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+x", "-x", "@x", " =x", "\tx", "-1+1")),
        *((text, text) for text in ("-1", "a=b", 'a,"b"\nc', "a\r=1+1")),
        (-2.5, "-2.5"),
        (1750000000000100011, "1750000000000100011"),
    ],
)
def test_csv_keeps_text_inert_and_numbers_unaltered(value, cell):
    text = written("csv", ["=head", "b"], [(value, None)])
    assert list(csv.reader(io.StringIO(text, newline=""))) == [["'=head", "b"], [cell, ""]]


def test_json_is_exact():
    row = (2**63 + 1, Decimal("1750000000000100.011"), float("nan"), "=é\n", [True, {"k": None}])
    assert json.loads(written("json", "abcde", [row]), parse_float=Decimal) == [
        dict(zip("abcde", (*row[:2], None, *row[3:]), strict=True))
    ]


def test_json_keeps_columns_of_one_name_apart():
    rows = json.loads(written("json", ["id", "id", "id_1"], [(1, 2, 3)]))
    assert rows == [{"id": 1, "id_2": 2, "id_1": 3}]


@pytest.mark.parametrize(("name", "text"), [("text", "a  b\n"), ("csv", "a,b\n"), ("json", "[]\n")])
def test_no_rows(name, text):
    assert written(name, ["a", "b"], []) == text
