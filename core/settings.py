"""The user's preferences."""

from typing import TypeVar

from lanescope.core.stored import StoredFile

T = TypeVar("T")
DEFAULT_CACHE_LIMIT_GB = 30


class Settings:
    def __init__(self) -> None:
        self.file = StoredFile("settings")
        self.values = self.file.read()

    def get(self, key: str, default: T) -> T:
        value = self.values.get(key)
        if type(default) is int and type(value) is float and value.is_integer():
            value = int(value)
        return value if type(value) is type(default) else default

    def set(self, **values: object) -> None:
        """They hold for this run even if saving raises OSError."""
        self.values.update(values)
        self.file.update(lambda content: content.update(values))

    @property
    def cache_limit_gb(self) -> int:
        return max(self.get("cache_limit_gb", DEFAULT_CACHE_LIMIT_GB), 1)
