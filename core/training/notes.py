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
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lanescope.core.stored import StoredFile

if TYPE_CHECKING:
    from lanescope.core.training.run import Run

_HEAD_BYTES = 4096
# `folder` tells copies apart, `logs` has a mark for each file name, and `notes` is the user's.
_ENTRY = {"folder": str, "logs": dict, "notes": dict}
_Entry = dict[str, Any]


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


def _logs(run: "Run") -> tuple[Path, ...]:
    return *run.source.summaries, *run.source.lineages


def _mark(path: Path, size: int = _HEAD_BYTES) -> list[int | str] | None:
    try:
        with path.open("rb") as file:
            head = file.read(size)
    except OSError:
        return None
    return [len(head), hashlib.sha256(head).hexdigest()[:32]] if head else None


def _bears(path: Path, mark: object) -> bool:
    match mark:
        case [int(size), str()] if 0 < size <= _HEAD_BYTES:
            return _mark(path, size) == mark
    return False


def _match(content: dict[str, Any], runs: set["Run"]) -> dict["Run", _Entry]:
    """Of a run and its copies only one gets an entry: that whose folder it names."""
    by_log, by_folder = defaultdict(list), {}
    for name, entry in content.items():
        if isinstance(entry, dict) and all(type(entry.get(k)) is t for k, t in _ENTRY.items()):
            for log, mark in entry["logs"].items():
                by_log[log].append((name, mark))
            if not entry["logs"]:  # nothing had been logged yet
                by_folder[entry["folder"]] = name
    claims = []
    for run in runs if content else ():
        folder = run.source.path.absolute()
        names = {by_folder[str(folder)]} if str(folder) in by_folder else set()
        for path in _logs(run):
            names |= {name for name, mark in by_log.get(path.name, ()) if _bears(path, mark)}
        for name in names:
            known = Path(content[name]["folder"])
            claims.append(((known != folder, known.name != folder.name, folder, name), run))
    entries, taken = {}, set()
    for (*_, name), run in sorted(claims, key=lambda claim: claim[0]):
        if run not in entries and name not in taken:
            entries[run] = content[name]
            taken.add(name)
    return entries


def _apply(content: dict[str, Any], runs: set["Run"], edits: _Edits) -> dict["Run", _Entry]:
    """Makes the edits, and notes the logs that are new and the folders that have moved."""
    entries = _match(content, runs)
    for (run, key), edit in edits.items():
        if run not in entries and edit.after is not None:
            entry = {"folder": str(run.source.path.absolute()), "logs": {}, "notes": {}}
            entries[run] = content[uuid.uuid4().hex] = entry
        if run in entries:
            notes = entries[run]["notes"]
            _put(notes, key, _merged(notes.get(key), edit))
    for run, entry in entries.items():
        for path in _logs(run):
            if path.name not in entry["logs"] and (mark := _mark(path)):
                entry["logs"][path.name] = mark
        if not os.access(entry["folder"], os.F_OK):
            entry["folder"] = str(run.source.path.absolute())
    return entries
