import csv
import io
import math
import random
from fractions import Fraction

import pytest

from lanescope.core.csv_columns import read_columns
from lanescope.core.errors import RefusedError
from lanescope.core.profile_csv import ProfileCsv
from lanescope.core.tables.column import MISSING

NAMES = {"Name": ("Op Name",), "Time(us)": (), "Shapes": ()}
T = 1736412474730130


@pytest.fixture
def read(tmp_path):
    def read(*parts, factor=1000):
        paths = [tmp_path / f"{index}.csv" for index in range(len(parts))]
        for path, part in zip(paths, parts, strict=True):
            path.write_bytes(part.encode())
        wanted = {"texts": ("Name", "Shapes"), "scaled": {"Time(us)": factor}, "reals": ["Ratio"]}
        return read_columns(paths, NAMES, ("Name", "Time(us)"), **wanted)

    return read


def strings(table, name):
    codes, texts = table.texts[name]
    return texts.strings(codes).tolist()


def exact(cell, factor):
    if cell is None:
        return MISSING
    value = Fraction(cell) * factor
    return math.floor(abs(value) + Fraction(1, 2)) * (-1 if value < 0 else 1)


def number(chance):
    whole, fraction = ("".join(chance.choices("0123459", k=chance.randrange(k))) for k in (9, 25))
    exponent = chance.choice(["", "", "", "e-3", "E+02", "e1", "E-12"])
    return f"{chance.choice(['', '', '-'])}{whole or 0}{'.' * bool(fraction)}{fraction}{exponent}"


@pytest.mark.parametrize("seed", range(40))
def test_agrees_with_the_csv_module(read, tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr("lanescope.core.profile_csv._SCANNED_BLOCK", chance.choice([50, 300, 9999]))
    delimiter, newline = chance.choice(",;\t|"), chance.choice(["\n", "\r\n", "\r"])
    factor, columns = (
        chance.choice([1, 1000, 2**20]),
        ["OP NAME", "time (us)", "Shapes", "Ratio", "x"],
    )
    chance.shuffle(columns)

    def cell(column):
        if chance.random() < 0.15:
            return chance.choice(["", "N/A", " n/a"])
        if column in ("time (us)", "Ratio"):
            return number(chance).replace(".", "." if delimiter == "," else ",") + "\t" * (seed % 2)
        text = "".join(chance.choices('ab算 ,;"\n\t|', k=chance.randrange(12)))
        return f'"{text}"' if column == "Shapes" else text

    out = io.StringIO()
    quoting = csv.QUOTE_ALL if newline == "\r" or seed % 3 == 0 else csv.QUOTE_MINIMAL
    writer = csv.writer(out, delimiter=delimiter, lineterminator=newline, quoting=quoting)
    writer.writerows([["Title"], [], columns][chance.randrange(3) :])
    for _ in range(chance.randrange(60)):
        writer.writerow(chance.choice([[], [""] * 5, *[list(map(cell, columns))] * 8]))
    text = "\ufeff" * chance.randrange(2) + out.getvalue()
    table = read(text.removesuffix(newline * chance.randrange(2)), factor=factor)

    rows = ProfileCsv(tmp_path / "0.csv", NAMES, ["Name"]).rows()
    rows = [row for row in rows if row.keys() & {"Name", "Time(us)"}]
    assert (table.row_count, table.is_cut) == (len(rows), False)
    for name in table.texts:
        assert strings(table, name) == [row.get(name) or None for row in rows]
    assert table.scaled["Time(us)"].tolist() == [exact(row.get("Time(us)"), factor) for row in rows]
    ratios = [float(row.get("Ratio", "nan")) for row in rows]
    assert table.reals["Ratio"].tolist() == pytest.approx(ratios, rel=1e-15, abs=0, nan_ok=True)


def test_parts_are_joined_and_absent_columns_are_missing(read):
    table = read(f"Name,Time(us)\na,{T}.0005\t\n", 'Ratio;Time(us);Op Name\n0,1;-1,5;5" b\n')
    assert table.present == ("Name", "Time(us)", "Ratio")
    assert table.scaled["Time(us)"].tolist() == [T * 1000 + 1, -1500]
    assert (strings(table, "Name"), strings(table, "Shapes")) == (["a", '5" b'], [None, None])
    assert math.isnan(table.reals["Ratio"][0]) and table.reals["Ratio"][1] == 0.1
    assert read().row_count == read("Name,Time(us)").row_count == 0


def test_a_line_with_one_value_among_many_is_a_note(tmp_path):
    (tmp_path / "a.csv").write_text("a,b,c,d,e,f\n1,2,,,,\nTotal,,,,,\n")
    table = read_columns([tmp_path / "a.csv"], {}, "abcdef", scaled={"a": 1})
    assert table.scaled["a"].tolist() == [1]


@pytest.mark.parametrize("last", ["b", "b,2", 'b,2,"""3,'])
def test_a_cut_last_line_is_left_out(read, last):
    table = read(f"Name,Time(us),Shapes\na,1,\n{last}")
    assert (strings(table, "Name"), table.is_cut) == (["a"], True)


@pytest.mark.parametrize("column", ["Time(us)", "Ratio"])
@pytest.mark.parametrize("value", ["x", "1.2.3", "-", ".", "1e", "1e999", "1 000", "1,5", "#####"])
def test_what_is_no_number_is_refused(read, column, value):
    cells = [f'"{value}"' if each == column else "1" for each in ("Time(us)", "Ratio")]
    with pytest.raises(RefusedError) as raised:
        read(f"Name,Time(us),Ratio\na,1,1\nb,{','.join(cells)}\n")
    assert raised.value.path.name == "0.csv"
    assert raised.value.details == {"column": column, "value": value}


@pytest.mark.parametrize("value", ["9223372036854776", "1e30", "9" * 40])
def test_a_number_never_overflows(read, value):
    with pytest.raises(RefusedError, match=value):
        read(f"Name,Time(us)\na,{value}\n")


@pytest.mark.parametrize("lines", [2, 400_000])
def test_a_quotation_that_swallows_rows_is_refused(read, lines):
    with pytest.raises(RefusedError, match="does not end"):
        read('Name,Time(us)\n"a,1\n' + "b,2\n" * lines)


@pytest.mark.parametrize(
    ("cells", "is_rounded"),
    [
        (["1.69512E+15"], True),
        ([f"{T}.123", "1.73641247473014E+15"], True),
        ([f"{T}", f"{T + 10}"], True),
        ([f"{T + 10 * step}.000" for step in range(40)], True),
        ([f"{T}.000"], False),
        ([f"{T}", f"{T + 1}"], False),
        ([f"{T}", f"{T}.25"], False),
        (["1.5E+03", "1E-05", "0E+20"], False),
    ],
)
def test_digits_lost_in_a_spreadsheet_are_noticed(read, cells, is_rounded):
    table = read("Name,Time(us)\n" + "".join(f"a,{cell}\n" for cell in cells))
    assert table.rounded == ({"Time(us)"} if is_rounded else set())
