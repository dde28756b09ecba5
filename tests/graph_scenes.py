"""Scenes without Qt, random graphs, and what every drawing must keep to."""

import random

import numpy as np

from lanescope.core.graph import building
from lanescope.core.graph.grouping import Grouping
from lanescope.core.graph.layout.drawing import Style
from lanescope.core.graph.model import Kind, Tensor
from lanescope.core.graph.scene import Outlook, Stage
from lanescope.core.text import english

EVERY_LEVEL = 10**6


class GraphBuilder(building.GraphBuilder):
    """Operators keep their numbers, and these other nodes follow them."""

    def parameter(self, name, outputs=()):
        return self._other(name, building.PARAMETER, Kind.PARAMETER, outputs)

    def constant(self, value, outputs=()):
        return self._other(value, building.CONSTANT, Kind.CONSTANT, outputs)

    def _other(self, name, type_name, kind, outputs):
        gives = {name: building.ALL_OUTPUTS}
        self._others.append(building.PlainNode(name, type_name, gives, (), (), kind, outputs))
        return name


def stage_of(graph, times=None):
    return Stage(graph, lambda font, character: 0.6 * font.value[0], times)


def scene_of(graph, depth=EVERY_LEVEL, aggregates=True, is_simplified=False):
    return stage_of(graph).scene(Outlook(Grouping(aggregates, is_simplified), depth=depth), english)


def random_graph(seed, has_cycles=True, **more):
    rng, builder = random.Random(seed), GraphBuilder()
    count, scopes = rng.randint(1, 70), [""]
    for number in range(rng.randint(0, 7)):
        scopes.append(f"{rng.choice(scopes)}s{'x' * rng.randrange(12)}{number}/")
    others = [builder.parameter(f"w{n}", [Tensor("int8", (n,))]) for n in range(rng.randint(1, 12))]
    others += [builder.constant(str(n / 2)) for n in range(3)]
    for number in range(count):
        choices = range(count if has_cycles and rng.random() < 0.2 else number)
        inputs = rng.choices(choices, k=rng.randint(0, 3)) if choices else []
        builder.operator(
            f"{rng.choice(scopes)}op{'y' * rng.randrange(20)}{number}",
            rng.choice(["Add", "Mul", f"Rare{number}"]),
            inputs + rng.choices(others, k=rng.choice([0, 0, 0, 1, 2, 9])),
            rng.choices(choices, k=1) if choices and rng.random() < 0.1 else (),
            [Tensor("float32", (number, 8))] * rng.choice([0, 1, 1, 2]),
        )
    return builder.build(**more)


def overlapping(rects, others):
    """A flag for each pair whose insides meet."""
    near = np.maximum(rects[:, None, :2], others[None, :, :2])
    far = np.minimum(rects[:, None, 2:], others[None, :, 2:])
    return (far - near > 0.01).all(axis=2)


def points_along(links):
    x0, y0, x1, y1, x2, y2, x3, y3 = (column[:, None] for column in links.points.T)
    t = np.linspace(0, 1, 25)
    eased, even = t * t * (3 - 2 * t), 1.5 * t * (1 - t) + t**3
    is_level = (links.styles & Style.LEVEL > 0)[:, None]
    xs = [x0 + (x1 - x0) * t, x1 + (x2 - x1) * np.where(is_level, even, eased), x2 + (x3 - x2) * t]
    ys = [y0 + (y1 - y0) * t, y1 + (y2 - y1) * np.where(is_level, eased, even), y2 + (y3 - y2) * t]
    return np.column_stack([np.hstack(xs).ravel(), np.hstack(ys).ravel()])


def check_drawing(scene):
    drawing, hierarchy = scene.drawing, scene.hierarchy
    boxes = drawing.boxes
    solids = np.vstack([boxes.rects[~boxes.is_open], drawing.tags.rects])
    assert overlapping(solids, solids).sum() == len(solids), "nodes or labels overlap"
    assert (solids > -0.01).all()
    assert (solids[:, 2:] - 0.01 < (drawing.width, drawing.height)).all()
    for rect, scope in zip(boxes.rects[boxes.is_open], boxes.items[boxes.is_open], strict=True):
        is_own = (boxes.items > scope) & (boxes.items < hierarchy.ends[scope])
        is_above = (boxes.items <= scope) & (hierarchy.ends[boxes.items] > scope)
        assert (boxes.rects[is_own, :2] > rect[:2]).all()
        assert (boxes.rects[is_own, 2:] < rect[2:]).all()
        assert not overlapping(rect[None], boxes.rects[~is_own & ~is_above]).any()
    points = points_along(drawing.links)
    for rect in boxes.rects[~boxes.is_open]:
        is_inside = (points > rect[:2] + 0.01) & (points < rect[2:] - 0.01)
        assert not is_inside.all(axis=1).any(), "an edge runs through a node"
