"""`lanescope table`."""

import sys
from argparse import Namespace

from lanescope.app.terminal import complain, load_ranks
from lanescope.core.table_text import write_table
from lanescope.core.text import english


def table(options: Namespace) -> int:
    ranks, _ = load_ranks(options.path)
    # Late, so that the other commands start without numpy.
    from lanescope.core.analysis.choosing import applicable, chosen_analysis, chosen_subjects
    from lanescope.core.analysis.ranks import stacked, tables_of
    from lanescope.core.analysis.request import span_between

    subjects = chosen_subjects(options.path, ranks, options.rank)
    if options.id is None:
        platform = subjects[0].platform
        rows = [(each.id, each.text("title", platform, english)) for each in applicable(subjects)]
        write_table(sys.stdout, options.format, ("id", "title"), rows)
        return 0
    choices, span = dict(options.option), span_between(options.from_ns, options.to_ns)
    analysis = chosen_analysis(options.path, subjects, options.id, choices)
    found = list(tables_of(analysis, subjects, span=span, options=choices))
    for subject, each in found:
        empty = [] if each.row_count else [analysis.text("empty", subject.platform, english)]
        for line in filter(None, (*each.notices, each.caption, *empty)):
            complain(f"{subject.folder or subject.indexed.source.path}: {line}")
    tables = [each for _, each in found]
    write_table(sys.stdout, options.format, *stacked(tables, for_reading=options.format == "text"))
    return 0
