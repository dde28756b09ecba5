"""Adds the frames of PyTorch's built-in functions, through which Python calls each operator."""

from dataclasses import replace

from lanescope.core.demo.program import BUILT_IN, Frame, Node, Operator

_BUILT_IN_NS = 9_000


def with_built_ins(nodes: tuple[Node, ...]) -> tuple[Node, ...]:
    return tuple(map(_called, nodes))


def _called(node: Node) -> Node:
    if isinstance(node, Operator) and "::" in node.name:
        return Frame(f"{BUILT_IN} method {node.name.partition('::')[2]}>", (node,), _BUILT_IN_NS)
    if isinstance(node, Operator | Frame):
        return replace(node, children=with_built_ins(node.children))
    # The backward thread runs no Python.
    return node
