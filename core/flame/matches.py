"""The frames whose name contains a text, and the time in them."""

from typing import NamedTuple

import numpy as np

from lanescope.core.flame.call_tree import CallTree
from lanescope.core.native.compiler import Array


class Matches(NamedTuple):
    # By name code.
    is_match: Array
    name_count: int
    # By layer: the time in matching frames, or their self time, and that of all frames.
    time: Array
    whole: Array

    @property
    def share(self) -> float:
        return float(self.time.sum() / max(self.whole.sum(), 1))

    def share_of(self, layer: int) -> float:
        return float(self.time[layer] / max(self.whole[layer], 1))


def find_matches(tree: CallTree, text: str, by_self_time: bool) -> Matches:
    """Case does not matter. A match under another one counts once."""
    nodes, layer_count = tree.nodes, len(tree.layers)
    is_match = tree.texts.containing(text)
    counts = is_match[np.maximum(nodes["name"], -1)]
    name_count = np.count_nonzero(np.bincount(nodes["name"][counts]))
    if by_self_time:
        times = nodes["own"]
        whole = np.bincount(tree.layer_of, times, layer_count)
    else:
        times, whole = nodes["total"], nodes["total"][:layer_count].astype(np.float64)
        counts &= ~tree.shape.with_descendants(counts)[tree.shape.parents]
    time = np.bincount(tree.layer_of[counts], times[counts], layer_count)
    # Matches that overlap each other can take more time than there is.
    return Matches(is_match, int(name_count), np.minimum(time, whole), whole)
