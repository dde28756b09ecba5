"""The profiler's STRING_IDS. Most of it is shapes and stacks, so only what is asked for is read."""

from lanescope.core.native.compiler import Array
from lanescope.core.trace.database.cells import NULL, to_integer, to_text
from lanescope.core.trace.database.lookup import Memo
from lanescope.core.trace.database.scanner import Scanner
from lanescope.core.trace.indexer.catalog import Catalog

_TABLE = "STRING_IDS"


class Strings:
    """A key that the table lacks stands for itself."""

    def __init__(self, scanner: Scanner, catalog: Catalog) -> None:
        self._scanner, self._catalog = scanner, catalog
        # From keys to the index's own string numbers.
        self.ids = Memo(self._add)

    def text(self, key: int) -> str:
        return self._texts([key])[0]

    def _add(self, rows: list[list[int]]) -> Array:
        texts = self._texts([key for (key,) in rows])
        return self._catalog.strings.add_all([text.encode() for text in texts])

    def _texts(self, keys: list[int]) -> list[str]:
        clause = f"WHERE id IN ({','.join(map(str, keys))})"
        rows = self._scanner.rows(_TABLE, "id", "value", clause=clause)
        found = {to_integer(key): to_text(text) for key, text in rows} | {NULL: ""}
        return [found.get(key, str(key)) for key in keys]
