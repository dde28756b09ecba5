"""Draws lanes otherwise than they were indexed: streams merged, or flag events left out."""

import re
from collections.abc import Iterable

import numpy as np

from lanescope.core.trace.outline import Branch
from lanescope.core.trace.view.stacks import Stack, restack
from lanescope.core.trace.view.tree import Node

_NUMBER = re.compile(r"\d+")


def merge_refusal(nodes: list[Node]) -> str | None:
    """The text key of what is wrong with merging these."""
    if not all(node.is_stream for node in nodes):
        return "timeline.merge_streams_only"
    if len({node.card for node in nodes}) > 1:
        return "timeline.merge_one_card"
    return "timeline.merge_one_process" if len({node.parent for node in nodes}) > 1 else None


def merge(nodes: list[Node]) -> Node:
    """The new node takes the first one's place. It still needs `stack_for`."""
    parent = nodes[0].parent
    assert parent
    members = {each for node in nodes for each in node.merges or (node,)}
    for node in set(nodes):
        unmerge(node)
    streams = tuple(child for child in parent.children if child in members)
    first = streams[0]
    numbers = ((_NUMBER.findall(each.branch.name) or [each.branch.name])[0] for each in streams)
    branch = Branch(", ".join(numbers), "lane.merged", first.lane, first.branch.pid)
    merged = Node(branch, first.card, parent, first.level)
    merged.merges, merged.collapsed, merged.starts_collapsed = streams, False, False
    parent.children.insert(parent.children.index(first), merged)
    for stream in streams:
        stream.merged_into, stream.hidden = merged, False
    return merged


def unmerge(node: Node) -> None:
    if node.merges and node.parent:
        node.parent.children.remove(node)
        for stream in node.merges:
            stream.merged_into = None


def needing_stacks(nodes: Iterable[Node], hides_flags: bool) -> list[Node]:
    return [
        node
        for node in nodes
        if node.merges or (hides_flags and node.has_slices and node.card.flag_names)
    ]


def stack_for(node: Node, hides_flags: bool) -> Stack:
    """This takes time on long lanes."""
    trace, parts = node.card.trace, []
    for lane in sorted(node.lanes, key=lambda lane: lane.first_row):
        rows = trace.columns.rows[lane.first_row : lane.first_row + lane.row_count]
        parts.append(np.arange(rows["count"].sum(), dtype=np.int32) + int(rows["first"][0]))
    ids = np.concatenate(parts)
    if hides_flags:
        ids = ids[~np.isin(trace.columns.name[ids], node.card.flag_names)]
    return restack(trace, ids)
