"""Reads whole columns of the profiler's CSV files, with no Python object for a cell."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lanescope.core.csv_cells import Cells, split_cells
from lanescope.core.csv_notation import not_a_number
from lanescope.core.csv_numbers import new_tally, read_reals, read_scaled, shows_rounding
from lanescope.core.errors import RefusedError
from lanescope.core.native.compiler import Array
from lanescope.core.native.interning import Pool
from lanescope.core.profile_csv import ProfileCsv
from lanescope.core.read_ahead import read_ahead
from lanescope.core.tables.texts import NO_TEXT, Coded, Texts

_LONGEST_ROW = 1 << 20
_SHOWN_BYTES = 60


@dataclass(frozen=True)
class CsvColumns:
    """A column that the header lacks has no values."""

    row_count: int
    # The header's columns.
    present: tuple[str, ...]
    texts: dict[str, Coded]
    scaled: dict[str, Array]
    reals: dict[str, Array]
    # The scaled columns whose large values lost digits in a spreadsheet.
    rounded: frozenset[str]
    # Whether a file ends in the middle of a row. That row is left out.
    is_cut: bool


class _Wanted(NamedTuple):
    required: Sequence[str]
    texts: Sequence[str]
    scaled: Mapping[str, int]
    reals: Sequence[str]


class _Block(NamedTuple):
    cells: Cells
    scaled: dict[str, Array]
    reals: dict[str, Array]
    tallies: dict[str, Array]
    # Not raised at once: a block that starts inside a quoted cell is read again.
    fault: RefusedError | None


def read_columns(
    paths: Sequence[Path],
    names: Mapping[str, Sequence[str]],
    required: Sequence[str],
    *,
    texts: Sequence[str] = (),
    scaled: Mapping[str, int] | None = None,
    reals: Sequence[str] = (),
) -> CsvColumns:
    """The parts of one table, joined. `names` and `required` are those of `ProfileCsv`.

    A row has values in two of the required columns, or in half of them; other lines are notes or
    totals. `scaled` gives each column the factor that makes it whole. Faults raise RefusedError.
    """
    wanted = _Wanted(required, texts, scaled or {}, reals)
    names = {**dict.fromkeys((*required, *texts, *wanted.scaled, *reals), ()), **names}
    parts = [_Part(ProfileCsv(path, names, required), wanted) for path in paths]
    pools = {name: Pool() for name in texts}
    codes: dict[str, list[Array]] = {name: [np.empty(0, np.int32)] for name in texts}
    wholes: dict[str, list[Array]] = {name: [np.empty(0, np.int64)] for name in wanted.scaled}
    floats: dict[str, list[Array]] = {name: [np.empty(0)] for name in reals}
    tallies, row_count = {name: new_tally() for name in wanted.scaled}, 0
    for part in parts:
        for block in part.blocks():
            if block.fault:
                raise block.fault
            row_count += block.cells.starts.shape[1]
            for name, pool in pools.items():
                codes[name].append(_interned(pool, *part.column(block.cells, name)))
            for name in wholes:
                wholes[name].append(block.scaled[name])
                tallies[name] += block.tallies[name]
            for name in floats:
                floats[name].append(block.reals[name])
    return CsvColumns(
        row_count,
        tuple(dict.fromkeys(name for part in parts for name in part.table.columns if name)),
        {name: Coded(np.concatenate(codes[name]), Texts.pooled(pools[name])) for name in pools},
        {name: np.concatenate(wholes.pop(name)) for name in list(wholes)},
        {name: np.concatenate(floats.pop(name)) for name in list(floats)},
        frozenset(name for name, tally in tallies.items() if shows_rounding(tally)),
        any(part.is_cut for part in parts),
    )


def as_whole_numbers(ids: Coded) -> Coded:
    """pandas saves a column with blanks as floats."""
    texts = [ids.texts[code].removesuffix(".0") for code in range(len(ids.texts))]
    return Coded.of([*texts, None]).at(ids.codes)


def _interned(pool: Pool, text: Array, starts: Array, lengths: Array) -> Array:
    if lengths.all():
        return pool.add_spans(text, starts, lengths)
    codes, known = np.full(len(starts), NO_TEXT, np.int32), np.flatnonzero(lengths)
    codes[known] = pool.add_spans(text, starts[known], lengths[known])
    return codes


class _Part:
    def __init__(self, table: ProfileCsv, wanted: _Wanted) -> None:
        self.table, self._wanted, self.is_cut = table, wanted, False
        read = dict.fromkeys(name for names in wanted for name in names)
        self._slot_of = {name: slot for slot, name in enumerate(read)}
        self._slots = np.full(len(table.columns), -1)
        for name in read.keys() & set(table.columns):
            self._slots[table.columns.index(name)] = self._slot_of[name]
        self._decimal_sign = ord("," if table.notation.allows_decimal_commas else ".")

    def column(self, cells: Cells, name: str) -> tuple[Array, Array, Array]:
        return cells.text, cells.starts[self._slot_of[name]], cells.lengths[self._slot_of[name]]

    def blocks(self) -> Iterator[_Block]:
        rest = b""
        # Each block is read on the guess that a row starts there.
        for text, guess in read_ahead(self._read, self.table.blocks()):
            block = self._read(rest + text) if rest else guess.result()
            yield block
            rest = block.cells.rest
            if len(rest) > _LONGEST_ROW:
                raise RefusedError(self.table.path, "endless_row", start=_shown(rest))
        if rest.strip():
            block = self._read(rest + b"\n")
            named = max(at for at, name in enumerate(self.table.columns) if name) + 1
            if b"\n" in block.cells.rest[:-1].rstrip():
                raise RefusedError(self.table.path, "endless_row", start=_shown(rest))
            self.is_cut = block.cells.last_width < named
            if not self.is_cut:
                yield block

    def _read(self, text: bytes) -> _Block:
        wanted = self._wanted
        cells = split_cells(text, self.table.delimiter, self._slots, len(self._slot_of))
        # The required columns have the first slots.
        has_value = cells.lengths[: len(set(wanted.required))] > 0
        is_row = has_value.sum(axis=0) >= min(len(has_value) / 2, 2)
        if not is_row.all():
            starts, lengths = (each.compress(is_row, 1) for each in (cells.starts, cells.lengths))
            cells = cells._replace(starts=starts, lengths=lengths)
        count = cells.starts.shape[1]
        scaled = {name: np.empty(count, np.int64) for name in wanted.scaled}
        reals = {name: np.empty(count) for name in wanted.reals}
        tallies = {name: new_tally() for name in wanted.scaled}
        faults = [
            self._numbers(cells, name, read_scaled, by, scaled[name], tallies[name])
            for name, by in wanted.scaled.items()
        ]
        faults += [self._numbers(cells, name, read_reals, reals[name]) for name in reals]
        return _Block(cells, scaled, reals, tallies, next(filter(None, faults), None))

    def _numbers(
        self, cells: Cells, name: str, read: Callable[..., int], *more: object
    ) -> RefusedError | None:
        """Cells that a kernel cannot be trusted with are first spelled plainly, one by one."""
        text, starts, lengths = column = self.column(cells, name)
        if not self._has_doubt(*column) and read(*column, self._decimal_sign, *more) < 0:
            return None
        spans = zip(starts.tolist(), lengths.tolist(), strict=True)
        written = (str(text[start : start + n].data, "utf-8", "replace") for start, n in spans)
        plain = [self.table.notation.plain(each).encode() for each in written]
        lengths = np.fromiter(map(len, plain), np.int64, len(plain))
        text = np.frombuffer(b"".join(plain) + b"\n", np.uint8)  # it ends the last cell
        row = read(text, lengths.cumsum() - lengths, lengths, ord("."), *more)
        return not_a_number(self.table.path, name, _shown(plain[row])) if row >= 0 else None

    def _has_doubt(self, text: Array, starts: Array, lengths: Array) -> bool:
        notation = self.table.notation
        if not (notation.allows_decimal_commas and notation.doubtful_sign):
            return False
        ends = (starts + lengths)[(lengths >= len("1.000")) & (lengths <= len("-100.000"))]
        return bool((text[ends - len(".000")] == ord(notation.doubtful_sign)).any())


def _shown(text: bytes) -> str:
    return " ".join(text[:_SHOWN_BYTES].decode(errors="replace").split())
