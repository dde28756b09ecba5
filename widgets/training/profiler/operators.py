"""Operator statistics: a chart of the types, and a table of them or of all operators."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from lanescope.core.tables.table import Table
from lanescope.core.training.profiler import rows
from lanescope.core.training.profiler.operators import Operator, Processor
from lanescope.core.training.profiler.profile import Profile
from lanescope.widgets.charts.bars import BarChart
from lanescope.widgets.language import tr
from lanescope.widgets.layouts import fill_column
from lanescope.widgets.tables.view import TableView
from lanescope.widgets.training.controls import Switch
from lanescope.widgets.training.profiler.parts import Choice, Section, Tile, milliseconds
from lanescope.widgets.training.profiler.shares import Pie, shares_of

_TOP_TYPES = 19
_GROUPINGS = "by_type", "all"
_TENSOR_COLUMNS = "tensor", "format", "data_type", "shape"


class Listing(NamedTuple):
    table: Table
    # For each row. None for a type.
    operators: tuple[Operator | None, ...]


def _listings_of(processor: Processor) -> tuple[Listing, Listing]:
    """As _GROUPINGS."""
    cells, operators = zip(*rows.operator_rows(processor), strict=True)
    used = [key for key in rows.OPERATOR_COLUMNS if any(row.get(key) is not None for row in cells)]
    table = rows.table_of(used, cells, tr)
    time = tr("profiler.time_per_step" if processor.is_per_step else "column.total_ns")
    columns = [replace(c, heading=time) if c.id == "time_ns" else c for c in table.columns]

    def without(column_id: str) -> Table:
        return replace(table, columns=tuple(each for each in columns if each.id != column_id))

    places = np.flatnonzero([each is not None for each in operators])
    slowest = places[np.argsort(-table.column("time_ns").values(places), kind="stable")]
    return (
        Listing(rows.as_tree(without("type"), cells), operators),
        Listing(without("operator_count").at(slowest), tuple(operators[at] for at in slowest)),
    )


class OperatorsSection(Section[dict[tuple[str, str], Listing]]):
    def __init__(self) -> None:
        super().__init__()
        self._processors: dict[str, Processor] = {}
        self._listings: dict[tuple[str, str], Listing] = {}
        self._fitted: Table | None = None
        self.processor, self.form = Choice(), Switch("profiler.form", ("pie", "bars"))
        self.grouping = Switch("profiler.grouping", _GROUPINGS)
        self.pie, self.bars = Pie(has_legend_beside=False), BarChart()
        charts = fill_column(QWidget(), self.pie, self.bars, stretched=(self.pie, self.bars))
        controls = self.processor, self.form
        self.tile = Tile(charts, export=self._export, name="operator-types", controls=controls)
        self.tile.setMinimumWidth(400)
        self.table, self.tensors = TableView("operators"), TableView("op-info", can_filter=False)
        self.table.controls.insertWidget(0, self.grouping)
        self._tables = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._tables.setObjectName("chart_card")
        self._tables.setMinimumSize(460, 300)
        self._tables.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for index, (view, stretch) in enumerate(((self.table, 3), (self.tensors, 1))):
            self._tables.addWidget(view)
            self._tables.setStretchFactor(index, stretch)
        self.grid.addWidget(self.tile, 0, 0)
        self.grid.addWidget(self._tables, 0, 1)
        self.grid.setColumnStretch(0, 1)
        self.processor.activated.connect(self._show_chart)
        self.processor.activated.connect(self._show_table)
        self.form.activated.connect(self._show_chart)
        self.grouping.activated.connect(self._show_table)
        self.table.model.modelReset.connect(self._fit_once_open)
        self.table.row_chosen.connect(self._show_tensors)

    @staticmethod
    def prepare(profile: Profile) -> dict[tuple[str, str], Listing]:
        return {
            (each.key, grouping): listing
            for each in profile.operators.content or ()
            for grouping, listing in zip(_GROUPINGS, _listings_of(each), strict=True)
        }

    def present(self, profile: Profile, prepared: dict[tuple[str, str], Listing]) -> None:
        self._listings = prepared
        self._processors = {each.key: each for each in profile.operators.content or ()}
        self.processor.offer({key: tr(f"profiler.processor.{key}") for key in self._processors})
        lack, tips = "" if prepared else tr("profiler.no_operators"), [tr("profiler.tip.operators")]
        self.tile.describe(tr("profiler.operator_types"), tips, lack, profile.operators.faults)
        self._tables.setVisible(bool(prepared))
        self.grid.setColumnStretch(1, 2 * bool(prepared))
        if prepared:
            self._show_chart()
            self._show_table()

    @property
    def _listing(self) -> Listing:
        return self._listings[self.processor.currentData(), self.grouping.currentData()]

    def _show_chart(self) -> None:
        shares = shares_of(self._processors[self.processor.currentData()], _TOP_TYPES)
        longest = max(share.time for share in shares) or 1
        self.pie.show_shares(shares)
        self.bars.show_bars(
            list(range(len(shares))),
            [share.name for share in shares],
            [milliseconds(share.time) for share in shares],
            [share.time / longest for share in shares],
        )
        self.pie.setVisible(self.form.currentData() == "pie")
        self.bars.setVisible(self.pie.isHidden())

    def _export(self, path: Path, title: str) -> None:
        chart = self.bars if self.pie.isHidden() else self.pie
        chart.export(path, f"{title} · {self.processor.currentText()}")

    def _show_table(self) -> None:
        processor, listing = self._processors[self.processor.currentData()], self._listing
        caption = tr(
            "profiler.operator_caption",
            types=f"{len(processor.types):,}",
            operators=f"{sum(each.operator_count or 0 for each in processor.types):,}",
            time=milliseconds(processor.time),
        )
        self.table.show_table(listing.table, caption, f"operators-{self.grouping.currentData()}")
        self.tensors.show_hint(tr("profiler.choose_operator"))
        self.tensors.setVisible(any(each and each.info for each in listing.operators))

    def _fit_once_open(self) -> None:
        """A type's row leaves its operators' columns blank, and so too narrow."""
        model = self.table.model
        if model.is_open is not None and model.is_open.any() and model.table is not self._fitted:
            self._fitted = model.table
            self.table.grid.fit_columns()

    def _show_tensors(self, row: int) -> None:
        if not (operator := self._listing.operators[row]):
            self.tensors.show_hint(tr("profiler.choose_operator"))
            return
        cells = [dict(zip(_TENSOR_COLUMNS, each, strict=True)) for each in operator.tensors()]
        table = rows.table_of(_TENSOR_COLUMNS, cells, tr)
        self.tensors.show_table(table, operator.full_name, empty=tr("profiler.no_tensors"))
