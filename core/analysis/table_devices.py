"""The devices of a profile whose timeline, if it has one, shows none."""

from pathlib import Path

import numpy as np

from lanescope.core.csv_columns import read_columns
from lanescope.core.errors import RefusedError
from lanescope.core.trace.kernel_table import COLUMNS, DEVICE, NAME, START, kernel_files


def devices_with_kernels(folder: Path) -> list[str]:
    try:
        table = read_columns(kernel_files(folder), COLUMNS, (NAME, START), scaled={DEVICE: 1})
    except RefusedError:  # the tables that need this file say so
        return []
    return [str(device) for device in np.unique(table.scaled[DEVICE]).tolist() if device >= 0]
