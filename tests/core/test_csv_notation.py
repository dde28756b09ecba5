"""Both readers of CSV files, on numbers as spreadsheets spell them."""

import csv

import pytest

from lanescope.core.csv_columns import read_columns
from lanescope.core.errors import RefusedError
from lanescope.core.profile_csv import ProfileCsv, thousandths

HEADER = ["Name", "Time", "Shapes"]


def by_rows(path):
    return [thousandths(path, row, "Time") for row in ProfileCsv(path, {}, HEADER).rows()]


def by_columns(path):
    return read_columns([path], {}, HEADER, scaled={"Time": 1000}).scaled["Time"].tolist()


def as_reals(path):
    reals = read_columns([path], {}, HEADER, reals=["Time"]).reals["Time"]
    return [round(each * 1000) for each in reals]


@pytest.fixture(params=[by_rows, by_columns, as_reals])
def read(request, tmp_path):
    def read(delimiter, cells):
        with (path := tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
            rows = [HEADER, *(["a", cell, "32,3"] for cell in cells)]
            csv.writer(file, delimiter=delimiter).writerows(rows)
        return request.param(path)

    return read


@pytest.mark.parametrize(
    ("delimiter", "between", "before"),
    [
        *[(delimiter, ",", ".") for delimiter in ",;\t"],
        *[(delimiter, between, ",") for delimiter in ";\t" for between in ". \xa0\u202f"],
        (";", "'", "."),
        (",", " ", "."),
    ],
)
def test_digits_in_groups_give_the_plain_number(read, delimiter, between, before):
    signs = str.maketrans({",": between, ".": before})
    cells = ["100,689", "55.161", "-8,868.24", "1,234,567", "0.5", "7"]
    found = read(delimiter, [cell.translate(signs) for cell in cells])
    assert found == [100_689_000, 55_161, -8_868_240, 1_234_567_000, 500, 7000]


@pytest.mark.parametrize(
    ("delimiter", "cells"),
    [
        (",", ["100.689", "2.5"]),
        (";", ["100.689", "2.5"]),
        (";", ["100,689", "2,5"]),
        (";", ["100,689", "2,500"]),
        (";", ["100.689", "2.500"]),
    ],
)
def test_three_decimals_stay_decimals(read, delimiter, cells):
    assert read(delimiter, cells) == [100_689, 2500]


def test_a_time_that_a_spreadsheet_kept_as_text_stands_beside_decimal_commas(read):
    assert read(";", ["1736412.222\t", "55,161", "6,24"]) == [1_736_412_222, 55_161, 6240]


@pytest.mark.parametrize(
    ("delimiter", "cells"),
    [(";", ["100.689", "2,5"]), ("\t", ["100,689", "2.5"]), (",", ["100,689", "7"])],
)
def test_a_number_that_can_be_read_in_two_ways_is_refused(read, delimiter, cells):
    with pytest.raises(RefusedError) as refusal:
        read(delimiter, cells)
    assert f'"{cells[0]}", which may have thousands or decimals' in refusal.value.text()
