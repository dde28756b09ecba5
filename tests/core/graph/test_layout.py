import random

import numpy as np
import pytest

from lanescope.core.errors import CancelledError
from lanescope.core.graph.grouping import Grouping
from lanescope.core.graph.layout import layering, twins
from lanescope.core.graph.layout.drawing import Sort, Style
from lanescope.core.graph.model import Tensor
from lanescope.core.graph.scene import Outlook
from lanescope.core.text import english
from tests.graph_scenes import GraphBuilder, check_drawing, random_graph, scene_of, stage_of


def tags(scene, sort):
    return sorted(scene.drawing.tags.texts[scene.drawing.tags.sorts == sort])


def rect(scene, label):
    return scene.rect_of(scene.hierarchy.labels.index(label))


def chain(length, scope=""):
    builder = GraphBuilder()
    for number in range(length):
        builder.operator(f"{scope}Sin-{number}", "Sin", [number - 1] * (number > 0))
    return builder


@pytest.mark.parametrize("seed", range(30))
def test_nothing_overlaps_whichever_scopes_are_open(seed):
    stage, rng = stage_of(random_graph(seed, is_pipeline=seed % 6 == 5)), random.Random(seed)
    scene = stage.scene(Outlook(Grouping(seed % 2 == 0), depth=99), english)
    check_drawing(scene)
    for _ in range(2):
        opened = frozenset(each for each in scene.outlook.opened if rng.random() < 0.7)
        check_drawing(stage.scene(scene.outlook._replace(opened=opened), english))


@pytest.mark.parametrize("seed", range(16))
def test_each_edge_runs_unbroken_from_its_source_to_its_target(seed):
    scene = scene_of(random_graph(seed), aggregates=False)
    hierarchy, links = scene.hierarchy, scene.drawing.links
    for edge, (source, target) in enumerate(zip(*hierarchy.edges[:2], strict=True)):
        is_own = scene.drawing.links_of(np.arange(len(hierarchy.edges.sources)) == edge)
        points, styles = links.points[is_own], links.styles[is_own]
        assert len(points)
        if hierarchy.parents[source] == hierarchy.parents[target] and styles.max() & 4 == 0:
            assert (styles & Style.CONTROL == hierarchy.edges.is_control[edge]).all()
            points = points[np.argsort(points[:, 1] + points[:, 7])]
            assert points[1:, :2] == pytest.approx(points[:-1, 6:], abs=16.1)
            upper, lower = (target, source) if styles[0] & Style.BACK else (source, target)
            assert points[0, 1] == pytest.approx(scene.rect_of(upper)[3])
            assert points[-1, 7] == pytest.approx(scene.rect_of(lower)[1])


def repeated_blocks(rng):
    """Now and then a block differs from the others in one thing."""
    builder, last = GraphBuilder(), 0
    for block in range(24):
        odd, scope = rng.randrange(14), f"stage{block // 4}/block{block % 4}"
        weights = [builder.parameter(f"w{block}.{n}") for n in range(5 if odd == 0 else 2)]
        constant, shape = builder.constant(f"{odd == 1:d}"), [Tensor("int8", (odd == 2,))]
        first = builder.operator(f"{scope}/in/a", "A", [last, *weights, constant], outputs=shape)
        side = builder.operator(f"{scope}/in/b{'x' * 9 * (odd == 3)}", "BC"[odd == 4], [first])
        ends = ([first], [side]) if odd == 5 else ([first, first if odd == 6 else side], [])
        last = builder.operator(f"{scope}/out", "D", *ends)
    return builder.build()


@pytest.mark.parametrize("seed", range(3))
def test_a_copy_of_a_twin_is_what_would_have_been_drawn(seed, monkeypatch):
    def drawn():
        boxes, tags, links, routes = stage_of(graph).scene(outlook, english).drawing[2:6]
        ends = links.points[routes.starts], links.points[routes.ends - 1]
        parts = boxes, (*tags[:3], tags.texts), links, (routes.edges, *ends)
        rounded = (
            [(c + 1e-7).round(3) if c.dtype == float else c for c in columns] for columns in parts
        )
        return [sorted(zip(*map(np.ndarray.tolist, each), strict=True)) for each in rounded]

    rng, copies, copied = random.Random(seed), [], twins.Twins.copied
    graph = repeated_blocks(rng)
    opened = frozenset(each for each in scene_of(graph).outlook.opened if rng.random() < 0.95)
    outlook = Outlook(Grouping(True), opened=opened)
    monkeypatch.setattr(Outlook, "within", lambda self, _: self)
    monkeypatch.setattr(twins.Twins, "copied", lambda *given: copies.append(1) or copied(*given))
    with_twins = drawn()
    monkeypatch.setattr(twins, "_LARGEST", 0)
    assert len(copies) > 5 and with_twins == drawn()


def test_only_a_cycle_makes_an_edge_lead_back():
    builder = GraphBuilder()
    builder.operator("last", "Z", ["b"])
    builder.operator("a", "A", ["first", "b"])
    builder.operator("b", "B", ["a"])
    builder.operator("first", "Y")
    scene = scene_of(builder.build())
    tops = [rect(scene, name)[1] for name in ("first", "a", "b", "last")]
    assert tops == sorted(set(tops))
    styles = scene.drawing.links.styles
    assert [each for each in styles if each & Style.BACK and each > 7] == [2 | Style.ARROW_AT_START]


def test_a_tree_has_no_crossings_and_a_chain_is_straight():
    rng, builder = random.Random(1), GraphBuilder()
    for number in range(60):
        builder.operator(f"n{number}", f"T{number}", [rng.randrange(number)] if number else [])
    points = scene_of(builder.build()).drawing.links.points
    above, below = (points[:, None, at] - points[None, :, at] for at in (2, 4))
    assert not ((points[:, None, 3] == points[None, :, 3]) & (above * below < 0)).any()
    rects = scene_of(chain(30).build(), aggregates=False).drawing.boxes.rects
    assert len(set(rects[:, 0] + rects[:, 2])) == 1


def test_edges_are_labelled_with_shape_tuple_length_or_count():
    builder = GraphBuilder()
    builder.operator("a", "A", outputs=[Tensor("float32", (32, 10))])
    builder.operator("b", "B", ["a", "a"], outputs=[Tensor("int64", ())] * 3)
    builder.operator("c", "C", ["b"])
    for name in ("s/d", "s/e"):
        builder.operator(name, name, ["c"], controls=["a"])
    assert tags(scene_of(builder.build(), 0), Sort.EDGE_LABEL) == [
        "2 edges",
        "3 outputs",
        "f32[32×10]",
    ]


def test_many_parameters_lie_aside_with_five_stand_ins_a_side():
    builder = GraphBuilder()
    names = [builder.parameter(f"w{number}") for number in range(9)]
    builder.operator("sum", "AddN", [*names, "sum"])
    builder.operator("scale", "Mul", ["sum", builder.constant("0.5")])
    scene = scene_of(builder.build(), 0)
    assert tags(scene, Sort.STAND_IN) == ["sum", *names[:5]]
    assert (tags(scene, Sort.MORE), tags(scene, Sort.CONSTANT)) == (["5 more"], ["0.5"])
    assert rect(scene, "0.5")[2] < rect(scene, "scale")[0]


def test_an_open_scope_has_a_port_for_each_way_that_edges_cross_it():
    builder = chain(2, "s/")
    builder.operator("after", "Cos", [1])
    scene = scene_of(builder.build())
    [port] = scene.drawing.tags.rects[scene.drawing.tags.sorts == Sort.PORT]
    assert rect(scene, "Sin-1")[3] < port[1] < rect(scene, "s")[3]


def test_a_chain_of_ten_thousand_opens():
    rects = scene_of(chain(10_000, "s/").build()).drawing.boxes.rects
    assert len(rects) == 10_002
    assert (rects[3:, 1] > rects[2:-1, 3]).all()


@pytest.mark.parametrize("scope", ["", "s/"])
def test_ten_thousand_children_on_two_hubs_fill_a_grid(scope):
    builder = GraphBuilder()
    builder.operator("start", "Start")
    middle = [builder.operator(f"{scope}op{n}", "Mul", [0]) for n in range(10_000)]
    builder.operator("end", "End", middle)
    drawing = scene_of(builder.build(), aggregates=False).drawing
    assert np.count_nonzero(~drawing.boxes.is_open) == 10_002
    assert 0.3 < drawing.width / drawing.height < 3


def test_edges_too_long_to_draw_become_stand_ins(monkeypatch):
    monkeypatch.setattr(layering, "MOST_ROPE_VERTICES", 40)
    builder = chain(20)
    builder.operator("near", "Near", [19, 17])
    builder.operator("far", "Far", [20, 0])
    scene = scene_of(builder.build(), aggregates=False)
    check_drawing(scene)
    assert tags(scene, Sort.STAND_IN) == ["Sin-0", "far"]


def test_scopes_nest_deeper_than_python_recurses():
    scene = scene_of(chain(2, "s/" * 1100).build(), depth=None)
    assert len(scene.drawing.boxes.items) == 1102


def test_a_pipeline_flows_to_the_right_and_starts_open():
    scene = scene_of(chain(30, "Map/").build(is_pipeline=True), None, aggregates=False)
    assert rect(scene, "Sin-0")[2] < rect(scene, "Sin-1")[0]
    assert rect(scene, "Sin-0")[1] == rect(scene, "Sin-29")[1]


def test_a_layout_can_be_cancelled():
    with pytest.raises(CancelledError):
        stage_of(random_graph(0)).scene(Outlook(Grouping(True)), english, lambda: True)
