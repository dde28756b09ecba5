"""`lanescope table`."""

import sys
from argparse import Namespace

from lanescope.app.terminal import complain, load_sources
from lanescope.core.table_text import write_table


def table(options: Namespace) -> int:
    # Late, so that the other commands start without numpy.
    from lanescope.core.analysis.ranks import stacked
    from lanescope.core.analysis.request import span_between
    from lanescope.core.asking import Question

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
        write_table(sys.stdout, options.format, ("id", "title"), question.available().items())
        return 0
    answers = question.answers(options.id)
    for place, each, why_empty in answers:
        for line in filter(None, (*each.notices, each.caption, why_empty)):
            complain(f"{place}: {line}")
    tables = [answer.table for answer in answers]
    write_table(sys.stdout, options.format, *stacked(tables, for_reading=options.format == "text"))
    return 0
