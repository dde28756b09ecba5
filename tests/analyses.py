"""Computes and reads registered tables."""

from lanescope.core.analysis.registry import registered
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import subjects_of
from lanescope.core.trace.discovery import find_ranks
from lanescope.core.trace.indexer.build import build_index
from lanescope.core.trace.indexer.tuning import Tuning
from lanescope.core.trace.loading import open_index
from tests.ascend import open_profile

# The Ascend samples that have a timeline.
PROFILES = [
    f"pytorch/{level}/rank{rank}_ascend_pt"
    for level, ranks in (("text/level0", "0"), ("text/level2", "01"), ("db/level1", "01"))
    for rank in ranks
]


def load(path):
    """Each rank below the path. Indexing here spares the start of a child."""

    def build(entry, folder):
        build_index(entry.source, folder, Tuning(), parts=entry.parts)

    return [open_index(source, build) for source in find_ranks(path)]


def subject_in(folder, events, timeline="trace.json"):
    return subjects_of(*open_profile(folder, events, timeline))[0]


def table(subject, table_id, **request):
    return registered()[table_id].table(Request(subject, **request))


def records(found):
    ids = [column.id for column in found.columns]
    return [dict(zip(ids, row, strict=True)) for row in found.cells()]
