import tracemalloc

import pytest

from lanescope.core.errors import RefusedError
from lanescope.core.profile_csv import ProfileCsv, nanoseconds, shows_nanoseconds

NAMES = {"Name": ("Op Name",), "Start(us)": (), "Input Shapes": ()}
PLAIN = 'Name,Start(us),Input Shapes,x\n卷积,1750000000000100.001\t,"""3,4;5""",N/A\nb,2.5,,7\n'
ROWS = [
    {"Name": "卷积", "Start(us)": "1750000000000100.001", "Input Shapes": "3,4;5"},
    {"Name": "b", "Start(us)": "2.5", "x": "7"},
]


@pytest.fixture
def table(tmp_path):
    def read(text):
        (tmp_path / "a.csv").write_bytes(text.encode())
        return ProfileCsv(tmp_path / "a.csv", NAMES, ["Name", "Start(us)"])

    return read


def start(row):
    return nanoseconds(row.get("Start(us)"))


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.rstrip(),
        "Kernels, by Name\n\n,,,\n" + PLAIN.replace("\n", "\n,,,\n\n"),
        PLAIN.replace("Name,Start(us),Input Shapes", " OP NAME ,start (µs),input_shapes"),
        'x;Input Shapes;Start(us);Name\n;"""3,4;5""";1750000000000100,001;卷积\n7;N/A;2,5;b\n',
    ],
    ids=["plain", "windows", "cr", "unended", "title", "recased", "semicolons"],
)
def test_every_way_of_reading_gives_the_same_rows(table, text):
    read = table(text)
    assert list(read.rows()) == ROWS
    assert list(read.rows_containing("1750000000000100")) == ROWS[:1]
    assert list(read.rows_containing("b")) == ROWS[1:]
    assert list(read.rows_between(start, 0, 2**62))[:1] == ROWS[:1]


def test_a_shape_is_not_a_decimal(table):
    [row] = table("Name;Start(us);Input Shapes\na;1;32,3\n").rows()
    assert row["Input Shapes"] == "32,3"


def test_a_cell_may_span_lines(table):
    assert next(table('Name,Start(us)\n"a;\r\nb",1\n').rows())["Name"] == "a;\r\nb"


def test_searches_reach_every_row_of_a_long_table(table, monkeypatch):
    monkeypatch.setattr("lanescope.core.profile_csv._SCANNED_BLOCK", 100)
    monkeypatch.setattr("lanescope.core.profile_csv._PROBED_BLOCK", 64)
    read = table("Name,Start(us)\n" + "".join(f"<{n}>,{n // 2}\n" for n in range(300)))
    for n in range(300):
        assert [row["Name"] for row in read.rows_containing(f"<{n}>")] == [f"<{n}>"]
    for n in range(150):
        found = read.rows_between(start, n * 1000, n * 1000)
        assert [row["Name"] for row in found] == [f"<{2 * n}>", f"<{2 * n + 1}>"]


@pytest.mark.parametrize("text", ["", "Name,End\na,1\n", "\0\1"])
def test_a_file_without_the_columns_is_refused(table, text):
    with pytest.raises(RefusedError, match=r"no header with the columns Name, Start\(us\)"):
        table(text)


@pytest.mark.parametrize(
    ("cell", "ns", "is_exact"),
    [
        ("1736412474730135.222", 1736412474730135222, True),
        ("1.736412474730135222e15", 1736412474730135222, True),
        ("21.9204375", 21920, True),
        ("0.0005", 1, True),
        ("1736412474730135.2", 1736412474730135200, False),
        ("1.69512E+15", 1695120000000000000, False),
        ("1,892.920", None, False),
        ("NaN", None, False),
        ("1e999999", None, False),
    ],
)
def test_times(cell, ns, is_exact):
    assert (nanoseconds(cell), shows_nanoseconds(cell)) == (ns, is_exact)


def test_an_endless_line_is_refused_before_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("lanescope.core.profile_csv._LONGEST_LINE", 1 << 20)
    with (path := tmp_path / "a.csv").open("wb") as file:
        file.write(b"Name,Count\n")
        file.truncate(1 << 26)
    tracemalloc.start()
    try:
        with pytest.raises(RefusedError, match="exceeds the limit"):
            list(ProfileCsv(path, {}, ["Name"]).rows())
        assert tracemalloc.get_traced_memory()[1] < 1 << 24
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", ["b", "b" * 100_000], ids=["short", "long"])
@pytest.mark.parametrize(("end", "is_cut"), [("2.", True), ("2.5,7", False), ("2.5\n", False)])
def test_a_last_row_is_cut_if_it_lacks_cells_and_its_end(table, name, end, is_cut):
    assert table(f"{PLAIN}3,{name},{end}").ends_within_a_row() == is_cut
