"""The JSON that MindSpore writes into its files. It may hold a bare NaN."""

import json
from typing import Any


def parsed(text: str | bytes) -> Any:
    """Raises ValueError."""
    try:
        # Half of a surrogate pair could be neither shown nor saved.
        return json.loads(json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace"))
    except RecursionError as error:
        raise ValueError(error) from error


def parsed_or_text(text: str) -> Any:
    try:
        return parsed(text)
    except ValueError:
        return text
