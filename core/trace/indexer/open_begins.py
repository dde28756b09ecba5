"""Finds the open begin that an async end closes, however many of one id are open.

Each begin is on four chains, the latest first: of its name or any, in its lane or any.
"""

from typing import NamedTuple

import numpy as np

from lanescope.core.native.bits import wrapping_product
from lanescope.core.native.compiler import Array, OutI32, helper, inlined
from lanescope.core.trace.indexer import records as r
from lanescope.core.trace.indexer.scratch import Allocate
from lanescope.core.trace.schema import NONE

_CHAINS, _BY_LANE, _BY_NAME = 4, 1, 2
_MIXER = 0x2545F4914F6CDD1D


class Chains(NamedTuple):
    """They serve one id at a time. `size` below is the number of its marks."""

    heads: OutI32
    earlier: OutI32

    @classmethod
    def for_up_to(cls, size: int, allocate: Allocate) -> "Chains":
        return cls(allocate(size + _CHAINS, np.int32), allocate(_CHAINS * size, np.int32))


@inlined
def _head(chain: int, lane: int, name: int, size: int) -> int:
    key = (lane if chain & _BY_LANE else 0) << 32 | (name if chain & _BY_NAME else 0)
    share = wrapping_product(key, _MIXER) >> 32 & 0xFFFFFFFF
    return _CHAINS * (share * (size // _CHAINS + 1) >> 32) + chain


@inlined
def forget(chains: Chains, size: int) -> None:
    for place in range(size + _CHAINS):
        chains.heads[place] = NONE


@helper
def remember(chains: Chains, size: int, begins: Array, index: int) -> None:
    for chain in range(_CHAINS):
        head = _head(chain, begins[index].lane, begins[index].name, size)
        chains.earlier[_CHAINS * index + chain], chains.heads[head] = chains.heads[head], index


@helper
def latest_open(chains: Chains, size: int, begins: Array, lane: int, name: int) -> int:
    """Of this name, in the end's own process if there is one. NONE if there is none."""
    by_name = _BY_NAME * (name != r.EMPTY_TEXT)
    for chain in (by_name | _BY_LANE, by_name):
        head, later = _head(chain, lane, name, size), NONE
        index = chains.heads[head]
        while index != NONE:
            begin, earlier = begins[index], chains.earlier[_CHAINS * index + chain]
            if begin.phase == r.ASYNC_BEGIN:
                if (begin.name == name or not by_name) and (begin.lane == lane or chain == by_name):
                    return index
                later = index
            elif later == NONE:  # it was closed meanwhile, and leaves the chain
                chains.heads[head] = earlier
            else:
                chains.earlier[_CHAINS * later + chain] = earlier
            index = earlier
    return NONE
