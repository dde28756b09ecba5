"""What was found in a trace, as `info` and the window report it."""

from typing import Any

from lanescope.core.text import Translate, english
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.manifest import Manifest

# Normal in healthy traces.
QUIET_NOTICES = frozenset({"overlap", "orphan_flow"})
COUNTS = ("slices", "instants", "flows", "counter_samples")
_SHOWN_OFFSETS = 3


def rank_summary(indexed: IndexedRank) -> dict[str, Any]:
    fields = (*COUNTS, "first_ns", "last_ns", "base_time_ns", "notices", "notice_offsets")
    return {
        "rank": indexed.rank,
        "file": str(indexed.source.path),
        **{name: getattr(indexed.manifest, name) for name in (*fields, "undrawn_phases")},
        "synthetic": indexed.source.synthetic,
    }


def notice_lines(manifest: Manifest, translate: Translate = english) -> list[tuple[str, bool]]:
    """Each notice and hint as a sentence, and whether it is a quiet one. Loud ones come first."""
    lines = [(translate(f"hint.{hint}"), False) for hint in manifest.hints]
    for notice, count in manifest.notices.items():
        text = translate(f"notice.{notice}", count=f"{count:,}")
        if offsets := manifest.notice_offsets.get(notice):
            shown = [*map(str, offsets[:_SHOWN_OFFSETS]), *["…"][: count > _SHOWN_OFFSETS]]
            text = translate("notice.at_bytes", notice=text, offsets=", ".join(shown))
        lines.append((text, notice in QUIET_NOTICES))
    return sorted(lines, key=lambda line: line[1])
