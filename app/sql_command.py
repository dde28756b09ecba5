"""`lanescope sql`."""

import sys
from argparse import Namespace

from lanescope.app.terminal import complain, load_ranks
from lanescope.core.table_text import write_table


def sql(options: Namespace) -> int:
    ranks, _ = load_ranks(options.path)
    # Late, so that the other commands start without DuckDB.
    from lanescope.core.analysis.subject import Subject
    from lanescope.core.sql.connection import QueryError
    from lanescope.core.sql.database import Database
    from lanescope.core.sql.query import Query

    try:
        query = Query(Database([Subject(each, each.open()) for each in ranks]), options.query)
        for notice in query.notices:
            complain(notice)
        with query.rows() as (columns, rows):
            write_table(sys.stdout, options.format, columns, rows)
    except QueryError as error:
        cause = str(error).split("\n\n")[0].replace("\n", " ")
        complain(f"{options.path}: {cause}")
        return 1
    return 0
