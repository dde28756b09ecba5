"""The user's preferences."""

from collections.abc import Callable
from typing import Any, TypeVar

from lanescope.core.stored import StoredFile

T = TypeVar("T")
DEFAULT_CACHE_LIMIT_GB = 30


class Settings:
    def __init__(self) -> None:
        self.file = StoredFile("settings")
        self._values = self.file.read()

    def get(self, key: str, default: T) -> T:
        value = self._values.get(key)
        return value if type(value) is type(default) else default

    def set(self, **values: object) -> None:
        self.update(lambda content: content.update(values))

    def update(self, change: Callable[[dict[str, Any]], object]) -> None:
        """The change holds for this run even if saving raises OSError."""
        change(self._values)
        self.file.update(change)

    @property
    def cache_limit_gb(self) -> int:
        return max(self.get("cache_limit_gb", DEFAULT_CACHE_LIMIT_GB), 1)
