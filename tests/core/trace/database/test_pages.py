import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import Mock

import numpy as np
import pytest

from lanescope.core.trace.database.file import DatabaseFile
from lanescope.core.trace.database.scanner import Scanner
from lanescope.core.trace.indexer.tuning import Tuning
from tests.databases import write_tables

VALUES = [None, 0, 1, *(sign * (1 << bits) - 1 for bits in range(5, 63, 4) for sign in (1, -1))]
PLAIN = "(a INTEGER, note, B, x NUMERIC)"


@pytest.mark.parametrize(
    ("columns", "change", "is_plain"),
    [
        (PLAIN, "", True),
        (PLAIN, "DELETE FROM t WHERE rowid % 500 < 300", True),
        (PLAIN, "DELETE FROM t", True),
        (PLAIN, "UPDATE t SET rowid = -rowid * 1000000007", True),
        (PLAIN, "ALTER TABLE t DROP COLUMN b", True),
        ("(a INTEGER PRIMARY KEY, note, b, x REAL)", "", True),
        ("(a INT PRIMARY KEY, note, b, x)", "", True),
        (PLAIN, "UPDATE t SET b = '0' || abs(b) WHERE rowid % 3", True),
        *[
            (PLAIN, f"UPDATE t SET b = {cell} WHERE rowid = 2000", False)
            for cell in ("''", "'-12'", "'12 '", "'1.5'", "x'3132'", f"'{2**63}'", f"'{2**64 + 1}'")
        ],
        (PLAIN, "UPDATE t SET b = 2.5 WHERE rowid = 2000", False),
        (PLAIN, "UPDATE t SET note = zeroblob(600) WHERE rowid = 2000", False),
        (PLAIN, "ALTER TABLE t DROP COLUMN b; ALTER TABLE t ADD COLUMN b DEFAULT 4", False),
        ("(a, c AS (a + 1), note, b, x)", "", False),
    ],
)
def test_pages_give_what_sqlite_gives(tmp_path, monkeypatch, columns, change, is_plain):
    rows = [(3 * n, "n" * (n % 70), VALUES[n % len(VALUES)], n / 4 or None) for n in range(3000)]
    with closing(sqlite3.connect(tmp_path / "a.db")) as connection:
        setup = "PRAGMA synchronous = OFF; PRAGMA page_size = 512"
        connection.executescript(f"{setup}; CREATE TABLE t {columns}")
        connection.executemany("INSERT INTO t (a, note, b, x) VALUES (?, ?, ?, ?)", rows)
        connection.executescript(change)
    with DatabaseFile(tmp_path / "a.db") as file, ThreadPoolExecutor(1) as pool:
        scanner, asked = Scanner(file, pool, Tuning(chunk_bytes=1 << 16)), Mock(wraps=pool.submit)
        monkeypatch.setattr(pool, "submit", asked)
        ours = list(scanner.scan("t", "rowid", "a", "b", reals=["x"]))
        assert (not asked.called) == is_plain
        theirs = list(scanner.scan("t", "rowid", "a", "b", reals=["x"], where="1"))
    for name in ("rowid", "a", "b", "x"):
        found, expected = ([v for b in each for v in b[name].tolist()] for each in (ours, theirs))
        np.testing.assert_array_equal(found, expected)


def test_a_table_whose_definition_is_damaged_counts_as_damaged(tmp_path):
    path = write_tables(tmp_path / "a.db", t=[{"a": 1}])
    path.write_bytes(path.read_bytes().replace(b"TABLE t (", b"TABLE t\xc0("))
    with DatabaseFile(path) as file, ThreadPoolExecutor(1) as pool:
        scanner = Scanner(file, pool, Tuning())
        assert not list(scanner.scan("t", "a"))
        assert scanner.damaged == {"t"}
