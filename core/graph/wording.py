"""What nodes and edges say of themselves."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lanescope.core.graph.model import Graph, Tensor
from lanescope.core.text import Translate

_NUMBER_TYPE = re.compile(r"(b?f|u|i|c)(?:loat|nt|int|omplex)(\d+)")


@lru_cache(4096)
def tensor_text(tensor: Tensor, is_short: bool = False) -> str:
    dtype = _NUMBER_TYPE.sub(r"\1\2", tensor.dtype) if is_short else tensor.dtype
    return f"{dtype}[{'×'.join(map(str, tensor.shape))}]" if tensor.shape else dtype


def carried(graph: Graph, edge: int) -> Sequence[Tensor]:
    if graph.is_control[edge]:
        return ()
    outputs, slot = graph.outputs(int(graph.sources[edge])), int(graph.slots[edge])
    return outputs if slot < 0 else outputs[slot : slot + 1]


def edge_label(graph: Graph, edge: int, translate: Translate) -> str:
    if graph.edge_labels is not None:
        return graph.edge_labels[edge]
    tensors = carried(graph, edge)
    if len(tensors) > 1:
        return translate("graph.tuple", count=len(tensors))
    return tensor_text(tensors[0], is_short=True) if tensors else ""


def time_text(milliseconds: float, whole: float) -> str:
    amount = f"{milliseconds:,.2f} ms" if milliseconds >= 1 else f"{milliseconds * 1e3:,.1f} µs"
    return f"{amount} · {milliseconds / whole:.1%}"
