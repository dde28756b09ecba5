import numpy as np
import pytest

from lanescope.core.training.curves.inking import ink

WHITE, BLACK = 0xFFFFFFFF, 0xFF000000


def inked(x, y):
    """How dark each pixel of 10 rows and 6 columns is, from 0 to 1."""
    pixels = np.full((10, 6), WHITE, np.uint32)
    ink(pixels, np.array(x, float), np.array(y, float), 1.0, BLACK)
    return 1 - (pixels & 255) / 255


def test_a_column_reaches_from_its_lowest_to_its_highest_point():
    darkness = inked([2.1, 2.2, 2.3, 2.4], [5, 1.5, 8, 4])
    assert darkness[:, 2] == pytest.approx([0, 1, 1, 1, 1, 1, 1, 1, 0.5, 0], abs=0.01)
    assert darkness.sum() == darkness[:, 2].sum()


def test_a_gap_stays_blank_and_nothing_is_drawn_outside():
    darkness = inked([-9, 1.5, 3, 4.5, 99], [0.5, 0.5, np.nan, 30, -900])
    assert darkness.any(axis=0).tolist() == [True, True, False, False, False, False]
    assert inked([0, 5.5], [-50, 50]).any(axis=1).all()
