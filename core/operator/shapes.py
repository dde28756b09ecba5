"""Walks JSON of a known shape. A part of another shape costs that part only."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from lanescope.core.operator.model import Block
from lanescope.core.operator.values import is_missing, text, whole

T = TypeVar("T")
Fields = Mapping[str, Any]


class ShapeError(ValueError):
    """Not what the format has in this place."""


class Rows:
    """Reads the lists of one record, and counts the items that it has to leave out."""

    def __init__(self) -> None:
        self.skipped = 0

    def each(self, items: object, read: Callable[[Fields], T]) -> tuple[T, ...]:
        found = []
        for item in listed(items):
            try:
                found.append(read(fields(item)))
            except ShapeError:
                self.skipped += 1
        return tuple(found)

    def under(self, parent: Fields, key: str, read: Callable[[Fields], T]) -> tuple[T, ...]:
        """Null is an empty list, but the key must be there."""
        if key not in parent:
            raise ShapeError
        return self.each(parent[key], read)

    def beside(self, items: object, read: Callable[[Fields], T]) -> tuple[T, ...]:
        """For a list without which its parent is still worth showing."""
        try:
            return self.each(items, read)
        except ShapeError:
            self.skipped += 1
            return ()


def fields(value: object) -> Fields:
    if not isinstance(value, dict):
        raise ShapeError
    return value


def listed(value: object) -> list[Any]:
    if not isinstance(value, list | None):
        raise ShapeError
    return value or []


def required(value: T | None) -> T:
    if value is None:
        raise ShapeError
    return value


def name_of(row: Fields, key: str) -> str:
    return required(text(row.get(key)))


def block_id(value: object) -> Block:
    """A damaged id must not pass for the average over all cores."""
    return None if is_missing(value) else required(whole(value))
