"""How many slices start where, over the whole timeline."""

import numpy as np

from lanescope.core.native.compiler import Array
from lanescope.core.trace.view.card import Card
from lanescope.core.trace.view.viewport import Viewport

_BINS, _SAMPLES = 400, 100_000


def activity(cards: list[Card], whole: Viewport) -> Array:
    """From 0 to 1. It reads a sample of the slices, and is for finding one's way only."""
    counts = np.zeros(_BINS)
    for card in cards:
        total = card.trace.manifest.slices
        wanted = min(total, _SAMPLES // len(cards) + 1)
        # At random, since a fixed stride would beat with the rhythm of training steps.
        chance = np.random.default_rng(0)
        ids = np.arange(total) if wanted == total else np.sort(chance.integers(0, total, wanted))
        positions = card.starts_of(ids, whole.time_at(0.5)) / whole.span_ns
        counts += np.histogram(positions, _BINS, (-0.5, 0.5))[0] * (total / max(wanted, 1))
    return np.sqrt(counts / max(counts.max(), 1))
