"""`lanescope table`."""

import sys
from argparse import Namespace

from lanescope.app.terminal import complain, load_sources
from lanescope.core.table_text import write_table


def table(options: Namespace) -> int:
    # Late, so that the other commands start without numpy.
    from lanescope.core.analysis.ranks import aligned
    from lanescope.core.analysis.request import span_between
    from lanescope.core.asking.answering import answers, available
    from lanescope.core.asking.question import Question
    from lanescope.core.tables.export import write_tables

    question = Question(
        options.path,
        lambda sources: load_sources(sources)[0],
        options.rank,
        span_between(options.from_ns, options.to_ns),
        dict(options.option),
        options.baseline,
        options.chip,
        options.graph,
        options.baseline_rank,
    )
    if options.id is None:
        write_table(sys.stdout, options.format, ("id", "title"), available(question).items())
        return 0
    found = answers(question, options.id)
    for place, each, why_empty in found:
        for line in filter(None, (*each.notices, each.caption, why_empty)):
            complain(f"{place}: {line}")
    tables = [answer.table for answer in found]
    write_tables(sys.stdout, options.format, aligned(tables, for_reading=options.format == "text"))
    return 0
