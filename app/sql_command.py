"""`lanescope sql`."""

import sys
from argparse import Namespace

from lanescope.app.terminal import complain, load_sources
from lanescope.core.inputs import find_inputs
from lanescope.core.table_text import write_table


def sql(options: Namespace) -> int:
    found = find_inputs(options.path)
    ranks = load_sources(found.ranks)[0] if found.ranks else []
    # Late, so that the other commands start without DuckDB.
    from lanescope.core.analysis.subject import Subject
    from lanescope.core.sql.asked_tables import AskedTables
    from lanescope.core.sql.connection import QueryError
    from lanescope.core.sql.database import Database
    from lanescope.core.sql.query import Query

    subjects = [Subject(each, each.open()) for each in ranks]
    database = Database(subjects, AskedTables(options.path, found), options.chip)
    try:
        query = Query(database, options.query)
        for notice in query.notices:
            complain(notice)
        with query.rows() as (columns, rows):
            write_table(sys.stdout, options.format, columns, rows)
    except QueryError as error:
        cause = str(error).split("\n\n")[0].replace("\n", " ")
        complain(f"{options.path}: {cause}")
        return 1
    return 0
