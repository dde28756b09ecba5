import os
import signal
import subprocess
import sys
import threading

import pytest

from lanescope.core.errors import CancelledError
from lanescope.core.sql import connection
from lanescope.core.sql.cancelling import Cancellation
from lanescope.core.sql.connection import QueryError, connect
from lanescope.core.sql.query import Query
from tests.queries import SLOW, rows_of, table_of

with_signals = pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current one, with a file that must stay unread and alone."""
    folder = tmp_path / "own"
    folder.mkdir()
    (folder / "private.csv").write_text("a\n1\n")
    monkeypatch.chdir(folder)
    yield folder
    assert [(each.name, each.read_text()) for each in folder.iterdir()] == [
        ("private.csv", "a\n1\n")
    ]


ESCAPES = [
    "COPY (SELECT 1) TO '{folder}/private.csv'",
    "EXPORT DATABASE '{folder}/out'",
    "ATTACH '{folder}/new.db'",
    "LOAD '{folder}/private.csv'",
    "SET enable_external_access = true",
    "SET memory_limit = '1TB'",
    "SET temp_directory = '{folder}/spill'",
    "FROM '{folder}/private.csv'",
    'FROM "private.csv"',
    "FROM read_csv('{folder}/private.csv')",
    "FROM read_blob('{folder}/private.csv')",
    "FROM glob('{folder}/*')",
    "FROM query('FROM read_text(''private.csv'')')",
    "FROM enable_logging(storage := 'file', storage_path := '{folder}/log')",
    "FROM enable_profiling(format := 'json', save_location := '{folder}/profile.json')",
]


@pytest.mark.parametrize("escape", ESCAPES)
def test_a_query_touches_no_file(database, folder, escape):
    with pytest.raises(QueryError, match=r"exactly one SELECT|Permission Error|locked"):
        rows_of(database, escape.format(folder=folder))


@pytest.mark.parametrize("escape", ESCAPES)
def test_nor_could_any_other_statement(folder, escape):
    with (
        pytest.raises(QueryError, match=r"Permission Error|locked"),
        connect(Cancellation()) as own,
    ):
        own.execute(escape.format(folder=folder)).fetchall()


def test_no_extension_and_no_python_variable_is_fetched(database):
    query = "SELECT DISTINCT value FROM duckdb_settings() WHERE name LIKE 'auto%known_extensions'"
    assert rows_of(database, query) == [("false",)]
    with pytest.raises(QueryError, match="does not exist"):
        rows_of(database, "FROM connection")


def test_the_consoles_wrapping_cannot_be_left(database, folder):
    with pytest.raises(QueryError, match="Parser Error"):
        table_of(database, "SELECT 1); COPY (SELECT 1) TO 'out.csv'; FROM (SELECT 1")


def test_a_query_that_needs_too_much_memory_fails_and_spills_nothing(database, folder, monkeypatch):
    monkeypatch.setattr(connection, "MEMORY_SHARE", 5e7 / connection.psutil.virtual_memory().total)
    with pytest.raises(QueryError, match="Out of Memory"):
        rows_of(database, "FROM range(100_000_000) ORDER BY hash(range)")
    assert rows_of(database, "SELECT count(*) FROM lanes")[0][0]


@pytest.mark.parametrize("is_early", [True, False])
def test_cancel(database, is_early):
    cancellation = Cancellation()
    query = Query(database, SLOW, cancellation)
    with pytest.raises(CancelledError), query.connected() as own:
        if is_early:  # before DuckDB has anything to interrupt
            cancellation.cancel()
        else:
            threading.Timer(0.1, cancellation.cancel).start()
        own.execute(SLOW).fetchall()
    with pytest.raises(CancelledError):
        Query(database, "FROM slices", cancellation)
    assert rows_of(database, "SELECT 1") == [(1,)]


@pytest.fixture
def ctrl_c():
    """A shell's background job ignores it, and so would its children."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@with_signals
def test_ctrl_c_ends_the_command_which_loads_no_qt(database, ctrl_c):
    program = """
import sys
from lanescope.app.cli import main
print(main(), "PySide6" in sys.modules, file=sys.stderr)"""
    query = "SELECT (SELECT count(*) FROM events) FROM range(20_000_000)"
    arguments = "sql", database.traces[0].entry.source, query, "--format", "csv"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", "-c", program, *arguments], **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].splitlines()[-1] == "130 False"


@with_signals
def test_ctrl_c_inside_duckdb(database, ctrl_c):
    query = Query(database, SLOW)
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt), query.rows() as (_, rows):
        list(rows)
