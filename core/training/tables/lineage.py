"""Model lineage and data lineage."""

from lanescope.core.training.analysis import RunAnalysis
from lanescope.core.training.lineage.data_table import data_table
from lanescope.core.training.lineage.listing import rows_of
from lanescope.core.training.lineage.model_table import model_table
from lanescope.core.training.lineage.reading import lineage_of

ANALYSES = [
    RunAnalysis(
        "lineage",
        30,
        lambda request: model_table(rows_of(request.runs), request.translate),
        lambda run: bool(lineage_of(run)),
    ),
    RunAnalysis(
        "data-lineage",
        31,
        lambda request: data_table(rows_of(request.runs), request.translate),
        lambda run: lineage_of(run).last_step is not None,
    ),
]
