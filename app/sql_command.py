"""`lanescope sql`."""

import sys
from argparse import Namespace

from lanescope.app.terminal import complain, load_ranks
from lanescope.core.table_text import write_table
from lanescope.core.text import english


def sql(options: Namespace) -> int:
    ranks, _ = load_ranks(options.path)
    from lanescope.core.trace.sql import Database, QueryError

    try:
        columns, rows = Database([each.open() for each in ranks]).query(options.query)
        write_table(sys.stdout, options.format, columns, rows)
    except QueryError as error:
        cause = str(error).split("\n\n")[0].replace("\n", " ") or english("error.one_select")
        complain(f"{options.path}: {cause}")
        return 1
    return 0
