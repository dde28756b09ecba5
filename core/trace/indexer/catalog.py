"""What records refer to by number: text and lanes, and how those lanes are described."""

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import Pool
from lanescope.core.trace.schema import LANE_KEY, LANE_KEY_FIELDS, NONE, LaneKind


class Catalog:
    def __init__(self) -> None:
        self.strings, self.lanes = Pool(), Pool()
        self.renamed_cats: dict[int, int] = {}
        # As in the manifest.
        self.metadata: list[list[str]] = []
        # For each process with records flagged as device work, the pid of its Overlap Analysis.
        self.overlap_pids: dict[str, str] = {}
        self._known_text: dict[str, int] = {}
        self.text_id("")  # records.EMPTY_TEXT

    @property
    def lane_keys(self) -> Array:
        return self.lanes.text.view(LANE_KEY)

    def text(self, index: int) -> str:
        return self.strings.get(index).decode(errors="replace")

    def text_id(self, text: str) -> int:
        if text not in self._known_text:
            self._known_text[text] = self.strings.add(text.encode(errors="replace"))
        return self._known_text[text]

    def lane(
        self, kind: LaneKind, pid: str, tid: str | None = None, **more_fields: str | None
    ) -> int:
        fields = {"pid": pid, "tid": tid, **more_fields}
        texts = map(fields.get, LANE_KEY_FIELDS[1:])
        key = (kind, *(NONE if text is None else self.text_id(text) for text in texts), 0)
        return self.lanes.add(np.array(key, LANE_KEY).tobytes())

    def describe_process(self, pid: str, **values: object) -> None:
        self._describe("process", pid, "0", values)

    def describe_thread(self, pid: str, tid: str, **values: object) -> None:
        self._describe("thread", pid, tid, values)

    def stored_cats(self) -> Array:
        """For each string, the one that is stored when it is a category."""
        cats = np.arange(len(self.strings), dtype=np.int32)
        cats[list(self.renamed_cats)] = list(self.renamed_cats.values())
        return cats

    def _describe(self, owner: str, pid: str, tid: str, values: dict[str, object]) -> None:
        self.metadata += [
            [f"{owner}_{key}", pid, tid, str(value)]
            for key, value in values.items()
            if value is not None
        ]
