"""What the user made about runs, kept outside their folders.

A run is recognised by any one of its logs: by the file's name and by how it begins. That outlasts
a move of the folder, a log that grows, and logs that come and go.
"""

import hashlib
import json
import os
import threading
import uuid
from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import deepcopy
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lanescope.core.stored import StoredFile

if TYPE_CHECKING:
    from lanescope.core.training.run import Run

_HEAD_BYTES = 4096
# `folder` tells copies apart, `logs` has a mark for each file name, and `notes` is the user's.
_ENTRY = {"folder": str, "logs": dict, "notes": dict}
_Entry = dict[str, Any]
# A log's name, and the size and digest of its beginning.
_Mark = tuple[str, int, str]


class _Edit(NamedTuple):
    before: object
    after: object


_Edits = dict[tuple["Run", str], _Edit]


class RunNotes:
    """Of the runs that are open together. Any thread may use it."""

    def __init__(self, runs: Iterable["Run"]) -> None:
        self.runs = tuple(runs)
        self.file = StoredFile("runs")
        self._stored: dict[Run, dict[str, Any]] = {}
        self._unsaved: dict[tuple[Run, str], Any] = {}
        self._memory, self._reading = threading.Lock(), threading.Lock()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def get(self, run: "Run", key: str, default: Any = None) -> Any:
        """Gives the default for a value of another kind than it, too."""
        self._recall(run)
        with self._memory:
            value = self._unsaved.get((run, key), self._stored[run].get(key))
        fits = default is None or _kind(value) is _kind(default)
        return deepcopy(value) if fits else default

    def set(self, run: "Run", key: str, value: object) -> None:
        """None removes it. It holds at once, and `sync` saves it."""
        self._recall(run)
        with self._memory:
            self._unsaved[run, key] = json.loads(json.dumps(value))

    def sync(self) -> bool:
        """Saves, and says whether the disk had news. Raises OSError, and then keeps the edits."""
        with self._reading, self._memory:
            edits = {
                (run, key): _Edit(self._stored[run].get(key), value)
                for (run, key), value in self._unsaved.items()
            }
        runs = {*self.runs, *(run for run, _ in edits)}
        content = self.file.read()
        before = deepcopy(content)
        entries = _apply(content, runs, edits)
        if content != before:
            self.file.update(partial(_apply, runs=runs, edits=edits))
        with self._reading, self._memory:
            expected = {run: dict(self._stored[run]) for run in runs & self._stored.keys()}
            for (run, key), edit in edits.items():
                _put(expected[run], key, edit.after)
                if self._unsaved[run, key] is edit.after:
                    del self._unsaved[run, key]
            self._stored |= _notes(runs, entries)
            # As text, since NaN does not equal itself.
            text = partial(json.dumps, sort_keys=True)
            return any(text(notes) != text(self._stored[run]) for run, notes in expected.items())

    def _recall(self, run: "Run") -> None:
        with self._reading:
            if run not in self._stored:
                runs = {*self.runs, run}
                self._stored = _notes(runs, _match(self.file.read(), runs)) | self._stored


def _put(notes: dict[str, Any], key: str, value: object) -> None:
    if value is None:
        notes.pop(key, None)
    else:
        notes[key] = value


def _merged(stored: object, edit: _Edit) -> object:
    """Of an object only the members that the user changed are written: another instance's stay."""
    before, after = ({} if each is None else each for each in edit)
    if not (isinstance(stored, dict) and isinstance(before, dict) and isinstance(after, dict)):
        return edit.after
    kept = {key: value for key, value in stored.items() if key in after or key not in before}
    changed = {key: each for key, each in after.items() if key not in before or before[key] != each}
    return kept | changed or edit.after


def _kind(value: object) -> type:
    return {int: float, tuple: list}.get(type(value), type(value))


def _notes(runs: set["Run"], entries: Mapping["Run", _Entry]) -> dict["Run", dict[str, Any]]:
    return {run: entries[run]["notes"] if run in entries else {} for run in runs}


def _folder(run: "Run") -> str:
    return str(run.source.path.absolute())


def _logs(run: "Run") -> tuple[Path, ...]:
    return *run.source.summaries, *run.source.lineages


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES)
    except OSError:
        return b""


def _digest(head: bytes) -> str:
    return hashlib.sha256(head).hexdigest()[:32]


def _marks(entry: object) -> list[_Mark]:
    """None of an entry that is not ours."""
    if not isinstance(entry, dict) or any(type(entry.get(k)) is not t for k, t in _ENTRY.items()):
        return []
    logs = entry["logs"].items()
    marks = [(log, *mark) for log, mark in logs if isinstance(mark, list)]
    sound = [mark for mark in marks if [*map(type, mark)] == [str, int, str]]
    return sound if logs else [(entry["folder"], 0, "")]  # nothing had been logged yet


def _places(folder: str) -> tuple[str, str, str]:
    """From the surest sign of being the same folder to none."""
    return folder, Path(folder).name, ""


def _match(content: dict[str, Any], runs: set["Run"]) -> dict["Run", _Entry]:
    """Of a run and its copies only one gets an entry: that whose folder it names."""
    owners, sizes = defaultdict(list), defaultdict(set)
    for name, entry in content.items():
        for mark in _marks(entry):
            sizes[mark[0]].add(mark[1])
            for place in _places(entry["folder"]):
                owners[mark, place].append(name)
    claims = []
    for folder, run in sorted(((_folder(run), run) for run in runs if owners), key=itemgetter(0)):
        heads = {path.name: _head(path) for path in _logs(run) if path.name in sizes}
        marks = [(log, n, _digest(head[:n])) for log, head in heads.items() for n in sizes[log]]
        known = [mark for mark in (*marks, (folder, 0, "")) if (mark, "") in owners]
        claims.append((run, known, _places(folder)))
    entries, free = {}, dict(content)
    for surety in range(3):
        for run, known, places in claims:
            names = (name for mark in known for name in owners.get((mark, places[surety]), ()))
            if run not in entries and (found := next((n for n in names if n in free), None)):
                entries[run] = free.pop(found)
    return entries


def _apply(content: dict[str, Any], runs: set["Run"], edits: _Edits) -> dict["Run", _Entry]:
    """Makes the edits, and notes the logs that are new and the folders that have moved."""
    entries = _match(content, runs)
    for (run, key), edit in edits.items():
        if run not in entries and edit.after is not None:
            entry: _Entry = {"folder": _folder(run), "logs": {}, "notes": {}}
            entries[run] = content[uuid.uuid4().hex] = entry
        if run in entries:
            notes = entries[run]["notes"]
            _put(notes, key, _merged(notes.get(key), edit))
    for run, entry in entries.items():
        for path in _logs(run):
            if path.name not in entry["logs"] and (head := _head(path)):
                entry["logs"][path.name] = [len(head), _digest(head)]
        if not os.path.exists(entry["folder"]):  # noqa: PTH110 (Path.exists may raise)
            entry["folder"] = _folder(run)
    return entries
