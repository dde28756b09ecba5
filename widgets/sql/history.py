"""The queries that were run lately, newest first."""

from typing import Any

KEY, MOST_KEPT, LONGEST_KEPT = "sql_history", 100, 20_000


def past_queries(stored: object) -> list[str]:
    items = stored if isinstance(stored, list) else []
    return [item for item in items if isinstance(item, str)]


def add_query(query: str, settings: dict[str, Any]) -> None:
    if len(query) <= LONGEST_KEPT:  # the settings are read at every start
        others = [each for each in past_queries(settings.get(KEY)) if each != query]
        settings[KEY] = [query, *others][:MOST_KEPT]
