"""The paths that were opened lately, newest first. Paths opened together are one item."""

from pathlib import Path
from typing import Any

_KEY, _MOST = "recent", 10


def recent_items(stored: object) -> list[list[Path]]:
    items = stored if isinstance(stored, list) else []
    return [[Path(str(path)) for path in item] for item in items if item and isinstance(item, list)]


def add_recent(paths: list[Path], settings: dict[str, Any]) -> None:
    others = [item for item in recent_items(settings.get(_KEY)) if item != paths]
    settings[_KEY] = [list(map(str, item)) for item in [paths, *others][:_MOST]]
