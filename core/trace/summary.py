"""What was found in a trace, as `info` and the window report it."""

from typing import Any

from lanescope.core.text import Translate, english
from lanescope.core.trace.loading import IndexedRank
from lanescope.core.trace.manifest import Manifest
from lanescope.core.trace.processes import devices_with_streams
from lanescope.core.units import short_time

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
        "parts": list(map(str, indexed.source.parts)),
        "has_timeline": indexed.source.has_timeline,
        "host": indexed.manifest.host,
        "host_uid": indexed.manifest.host_uid,
        "devices": devices_with_streams(indexed.manifest),
    }


def rank_facts(indexed: IndexedRank, translate: Translate = english) -> list[tuple[str, str]]:
    """Captions and values, for people. What the profile does not say is left out."""
    manifest, source = indexed.manifest, indexed.source
    facts = {
        "rank": translate("info.none") if indexed.rank is None else f"{indexed.rank}",
        "host": manifest.host or "",
        "devices": ", ".join(map(str, devices_with_streams(manifest))),
        "parts": f"{len(source.parts) + 1}" if source.parts else "",
    }
    if source.has_timeline:
        facts |= {name: f"{getattr(manifest, name):,}" for name in COUNTS}
        facts["span"] = short_time(manifest.last_ns - manifest.first_ns)
        phases = manifest.undrawn_phases.items()
        facts["undrawn"] = ", ".join(f"{phase}: {count:,}" for phase, count in phases)
    else:
        facts["timeline"] = translate("info.no_timeline")
    return [(translate(f"info.{name}"), value) for name, value in facts.items() if value]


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


def loud_notices(ranks: list[IndexedRank]) -> list[str]:
    lines = ((each, *notice) for each in ranks for notice in notice_lines(each.manifest))
    return [f"{each.source.path}: {line}" for each, line, is_quiet in lines if not is_quiet]
