"""Visible text, from the JSON locale files, for code that runs without Qt."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Protocol

from lanescope.resources import FOLDER

TRANSLATIONS = FOLDER / "translations"
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}|\{(\w+)\}")
_NUMBER = re.compile(r"0*(\d+)")


class Translate(Protocol):
    def __call__(self, key: str, /, **values: object) -> str: ...


def flatten(node: object, prefix: str = "") -> Iterator[tuple[str, str]]:
    """The texts of a locale file under dotted keys. List items are numbered from 0."""
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from flatten(child, f"{prefix}.{key}" if prefix else str(key))
    else:
        yield prefix, str(node)


@cache
def catalog(language: str) -> dict[str, str]:
    files = sorted((TRANSLATIONS / language).glob("*.json"))
    return {key: text for file in files for key, text in flatten(json.loads(file.read_bytes()))}


def fill(template: str, values: Mapping[str, object]) -> str:
    return PLACEHOLDER.sub(lambda found: str(values[found[1] or found[2]]), template)


def english(key: str, /, **values: object) -> str:
    return fill(catalog("en")[key], values)


def natural_key(text: str) -> list[str | tuple[int, str]]:
    """Sorts "Stream 2" before "Stream 10"."""
    parts = _NUMBER.split(text.casefold())
    return [(len(part), part) if index % 2 else part for index, part in enumerate(parts)]
