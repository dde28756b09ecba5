"""The call tree, its two layouts and its table, against plain recursion."""

import random
from collections import defaultdict

import numpy as np
import pytest

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.analysis.tables.call_tree import ANALYSES
from lanescope.core.flame.call_tree import call_tree
from lanescope.core.flame.layout import Outlook, lay_out
from lanescope.core.flame.matches import find_matches
from lanescope.core.flame.parts import area_parts, calling_part, profile_parts
from lanescope.core.text import english
from lanescope.core.trace.schema import NONE
from lanescope.core.trace.view.area import Area, SliceGroup, named
from lanescope.core.trace.view.card import cards_of
from tests.analyses import load
from tests.ascend import HCCL, all_slices, hardware, open_profile, process, task
from tests.traces import complete, event

[CALL_TREE] = ANALYSES
ALL_TIME = (-(2**62), 2**62)
SEEDS = range(6)


def card_of(folder, events):
    return cards_of(open_profile(folder, events, "trace.json")[0])[0]


def random_events(seed, overlaps):
    rng, events = random.Random(seed), []
    names = rng.sample("abcdef", 4)

    def fill(start, end, depth, lane):
        while start < end and depth < 4 and rng.random() < 0.75:
            start = rng.randint(start, start + (end - start) // 4)
            length = rng.randint(0, end - start)
            events.append(complete(rng.choice(names), start, length, **lane))
            fill(start, start + length, depth + 1, lane)
            start += rng.randint(length // 2, length) if overlaps else length

    for pid, tid in ((1, 1), (1, 2), (2, 1)):
        events.append(complete(names[0], 1000, 2000, pid=pid, tid=tid))
        fill(1000, 4000 if overlaps else 3000, 0, {"pid": pid, "tid": tid})
    return events


def reference(cards, span=ALL_TIME, is_chosen=lambda card, each: True, with_callees=False):
    """For each slice: its path, and its total and self time in the span."""
    found = []

    def visit(card, children, each, path):
        shift = card.node_of(each.lane).shift
        low, high = max(each.start_ns, span[0] - shift), min(each.end_ns, span[1] - shift)
        if low <= high and (is_chosen(card, each) or (with_callees and path)):
            path = (*(path or [f"Process {each.lane.pid}"]), each.name)
            busy = {
                time
                for child in children[each.id]
                for time in range(max(child.start_ns, low), min(child.end_ns, high), 1000)
            }
            found.append((path, high - low, high - low - 1000 * len(busy)))
        else:
            path = ()
        for child in children[each.id]:
            visit(card, children, child, path)

    for card in cards:
        children = defaultdict(list)
        for each in all_slices(card.trace):
            children[each.parent].append(each)
        for root in children[None]:
            visit(card, children, root, ())
    return found


def summed(pairs):
    sums = defaultdict(lambda: np.zeros(3, int))
    for path, values in pairs:
        sums[path] += values
    return {path: tuple(values.tolist()) for path, values in sums.items()}


def top_down(slices):
    return summed((path, (total, own, 1)) for path, total, own in slices)


def bottom_up(slices):
    return summed(
        ((path[0], *path[: -depth - 1 : -1]), (total * (path[-1] not in path[1:-1]), own, 1))
        for path, total, own in slices
        for depth in range(1, len(path))
    )


def frames_of(tree, **outlook):
    layout = lay_out(tree, Outlook(**{"least_width": 0} | outlook))
    return {
        tuple(tree.name(each["name"], english) for each in layout.lineage(depth, place)): frame
        for depth, row in enumerate(layout.rows)
        for place, frame in enumerate(row)
        if frame["node"] != NONE
    }


def values_of(frames):
    return {path: f[["total", "own", "calls"]].item() for path, f in frames.items() if path[1:]}


def check(parts, slices):
    tree = call_tree(parts)
    down, up = frames_of(tree), frames_of(tree, is_bottom_up=True)
    assert values_of(down) == top_down(slices)

    def known(sums):
        return {path: values[len(path) > 2 :] for path, values in sums.items()}

    assert known(values_of(up)) == known(bottom_up(slices))
    for frames in (down, up):
        for path, frame in frames.items():
            left, width = frames[path[:-1]][["left", "width"]].item() if path[1:] else (0, 1)
            assert left - 1e-9 <= frame["left"] <= left + width - frame["width"] + 1e-9
            trace, longest = tree.longest(frame["node"])
            assert len(path) == 1 or trace.slice(longest).name == path[-1]


@pytest.fixture(params=SEEDS)
def cards(request, tmp_path):
    """Two ranks, whose string tables differ."""
    seed = request.param
    return [card_of(tmp_path / f"{k}", random_events(2 * seed + k, seed % 2)) for k in range(2)]


def area_of(cards, start, end, **more):
    lanes = tuple(node for card in cards for node in card.lane_nodes())
    return Area(start, end, (), lanes, **more)


def test_the_whole_profile(cards):
    check(profile_parts(cards), reference(cards))


@pytest.mark.parametrize("depths", [None, range(1, 3)])
def test_an_area_is_clipped_on_the_timelines_clock(cards, depths):
    cards[1].root.children[0].offset = 200_000
    area = area_of(cards, 1_400_000, 2_300_000, depths=depths)
    expected = reference(
        cards, (area.start_ns, area.end_ns), lambda _, each: not depths or each.depth in depths
    )
    check(area_parts(area, area.slices()), expected)


def test_one_name_with_what_it_calls(cards):
    name = cards[0].trace.slice(0).name
    area = area_of(cards, *ALL_TIME, name=name)
    expected = reference(cards, ALL_TIME, lambda _, each: each.name == name, with_callees=True)
    check(area_parts(area, area.slices()), expected)


def test_one_slice_with_what_it_calls(cards):
    card = cards[0]
    for chosen in range(0, card.trace.manifest.slices, card.trace.manifest.slices // 4):
        expected = reference([card], ALL_TIME, lambda _, each, at=chosen: each.id == at, True)
        check([calling_part(SliceGroup(card, np.array([chosen], np.int32)))], expected)


def test_the_table_is_the_top_down_tree_of_the_range(cards):
    card, span = cards[0], (1_400_000, 2_300_000)
    table = CALL_TREE.table(Request(Subject(card.indexed, card.trace), span))
    rows = {tuple(row[0].split("/")): row[3:] for row in table.flattened().cells()}
    assert {path: row[1:] for path, row in rows.items() if path[1:]} == top_down(
        reference([card], span)
    )
    last = {}
    for path, (share, total, *_) in rows.items():
        assert share == pytest.approx(100 * total / rows[path[:1]][1], abs=0.006)
        assert total <= last.get(path[:-1], total)
        last[path[:-1]] = total


STEP = [
    complete("step", 0, 100),
    complete("Mul", 0, 10),
    complete("Mul", 20, 40),
    complete("mul_inner", 20, 20),
    complete("add", 60, 20),
]


def test_a_row_links_to_its_longest_slice_and_a_range_may_be_empty(tmp_path):
    card = card_of(tmp_path, STEP)
    subject = Subject(card.indexed, card.trace)
    table = CALL_TREE.table(Request(subject))
    assert list(table.cells())[:3] == [
        ("Process 1", 100, 100_000, None, None),
        ("step", 100, 100_000, 30_000, 1),
        ("Mul", 50, 50_000, 30_000, 2),
    ]
    assert card.trace.slice(*table.link(2).slices).start_ns == 20_000
    assert not list(CALL_TREE.table(Request(subject, (10**6, 10**7))).flattened().cells())
    moved = CALL_TREE.table(Request(subject, (0, 10_000), offsets={"1": 65_000}))
    assert [row[0] for row in moved.cells()] == ["Process 1", "step", "add"]


def test_a_zoomed_frame_and_its_ancestors_fill_the_width(tmp_path):
    tree = call_tree(profile_parts([card_of(tmp_path, STEP)]))
    codes = {path[-1]: int(frame["name"]) for path, frame in frames_of(tree).items()}
    zoomed = frames_of(tree, zoom=(codes["Process 1"], codes["step"], codes["Mul"]))
    widths = {path[-1]: frame["width"] for path, frame in zoomed.items()}
    assert widths == pytest.approx({"Process 1": 1, "step": 1, "Mul": 1, "mul_inner": 0.4})


def test_a_match_under_a_match_counts_once(tmp_path):
    tree = call_tree(profile_parts([card_of(tmp_path, STEP)]))
    found = find_matches(tree, "MUL", by_self_time=False)
    assert (found.name_count, found.share) == (2, 0.5)
    assert find_matches(tree, "step", by_self_time=True).share == 0.3
    assert find_matches(tree, "nothing", by_self_time=False).name_count == 0


@pytest.mark.parametrize("is_bottom_up", [False, True])
def test_frames_follow_pixels_with_many_names_and_deep_stacks(tmp_path, is_bottom_up):
    stack = [complete("recurse", depth, 100_000 - 2 * depth) for depth in range(1000)]
    leaves = [complete(f"leaf {k}", 2000 + 9 * k, 9) for k in range(10_000)]
    tree = call_tree(profile_parts([card_of(tmp_path, stack + leaves)]))
    assert len(tree.nodes) == 11_001
    layout = lay_out(tree, Outlook(is_bottom_up, most_rows=2000))
    assert max(map(len, layout.rows)) == 1 + is_bottom_up
    rest = layout.rows[1 if is_bottom_up else 1001][-1]
    assert rest[["node", "calls", "weight"]].item() == (NONE, 10_000, 90_000_000)
    assert not layout.goes_deeper
    assert lay_out(tree, Outlook(is_bottom_up)).goes_deeper


def test_a_short_layer_stays_wide_enough_to_click(tmp_path):
    card = card_of(tmp_path, [complete("long", 0, 10**6), complete("short", 0, 1, pid=2)])
    frames = frames_of(call_tree(profile_parts([card])), least_width=0.01)
    assert frames["Process 2", "short"]["width"] > 0.05


def layers_of(parts):
    frames = frames_of(call_tree(parts))
    return {path[0]: frame["total"] for path, frame in frames.items() if not path[1:]}


def test_a_gpu_trace_keeps_host_stack_and_device_apart(tmp_path):
    events = [
        *(event("M", "process_name", 0, pid, args={"name": "python"}) for pid in (0, 9)),
        complete("PyTorch Profiler (0)", 0, 900, pid="Spans", tid="PyTorch Profiler", cat="Trace"),
        complete("train.py(1): main", 10, 100, pid=9, cat="python_function"),
        complete("aten::mm", 20, 50, pid=9, cat="cpu_op"),
        complete("gemm", 80, 30, pid=0, tid=7, cat="kernel"),
        event("i", "mark", 30, pid=9, s="t"),
    ]
    card = card_of(tmp_path, events)
    assert layers_of(profile_parts([card])) == {
        "Host: PyTorch stack (overlaps operators)": 100_000,
        "Host: PyTorch": 50_000,
        "Device: GPU": 30_000,
    }
    for name, layer in (
        ("Computing", "Device: Overlap Analysis"),
        (events[2]["name"], "Host: Spans"),
    ):
        assert [*layers_of([calling_part(SliceGroup(card, named(card, name)))])] == [layer]


def test_planes_are_left_out_and_a_table_is_of_one_device(tmp_path):
    events = [
        *hardware(0),
        *hardware(1),
        *process(HCCL, "HCCL", threads={1: "Group 7 Communication", 2: "Plane 0"}),
        task("MatMul", 10),
        task("Add", 10, device=1),
        complete("hcom_allReduce", 20, 8, pid=HCCL, tid=1),
        complete("Notify_Wait", 20, 7, pid=HCCL, tid=2),
    ]
    indexed, trace = open_profile(tmp_path, events)
    expected = {"Device: Ascend Hardware": 10_000, "Device: HCCL": 8_000}
    assert layers_of(profile_parts(cards_of(indexed))) == expected
    table = CALL_TREE.table(Request(subjects_of(indexed, trace)[1]))
    assert [row[0] for row in table.cells()] == ["Device: Ascend Hardware", "Add"]


def test_the_ranks_of_a_real_profile_merge(samples):
    cards = [c for rank in load(samples / "ascend/pytorch/text/level2") for c in cards_of(rank)]
    alone = [layers_of(profile_parts([card])) for card in cards]
    assert layers_of(profile_parts(cards)) == {k: alone[0][k] + alone[1][k] for k in alone[0]}
    assert "Device: Ascend Hardware" in alone[0]
    assert not any("Overlap" in layer for layer in alone[0])
