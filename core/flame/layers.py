"""The top-level frames. Time in one may be the same time as in another, so they never add up."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lanescope.core.analysis.roles import FRAMEWORK, Platform, Role
from lanescope.core.analysis.subject import Subject, kept
from lanescope.core.native.compiler import Array
from lanescope.core.text import Translate
from lanescope.core.trace.devices import device_side
from lanescope.core.trace.model import Lane, Trace
from lanescope.core.trace.outline import outline
from lanescope.core.trace.schema import LaneKind

_KIND_TITLES = {LaneKind.PYTHON_STACK: "flame.layer.stack", LaneKind.ASYNC: "flame.layer.async"}


class Layer(NamedTuple):
    """One kind of lane in the processes of one name, on any rank. They sort as they are shown."""

    is_on_device: bool
    process: str
    # Text keys that wrap the name, innermost first.
    templates: tuple[str, ...]

    def title(self, translate: Translate) -> str:
        title = self.process
        for template in self.templates:
            title = translate(template, name=title)
        return title


class LaneLayers(NamedTuple):
    """All by lane id."""

    layers: list[Layer]
    is_work: Array
    # Lanes that repeat the work of others, or span the capture.
    is_echo: Array


def lane_layers(subject: Subject) -> LaneLayers:
    return _lane_layers(replace(subject, device=None))


@kept
def _lane_layers(subject: Subject) -> LaneLayers:
    trace = subject.trace
    kinds, sides = trace.columns.lanes["kind"], device_side(trace)
    is_echo = np.array([_spans_capture(trace, lane) for lane in trace.lanes], np.bool_)
    is_echo[trace.slice_rows["lane"][subject.rows_with(Role.OVERLAP, Role.PLANE_TASK)]] = True
    has_slices = (kinds <= LaneKind.ASYNC) | (kinds == LaneKind.DERIVED)
    processes = {branch.pid: branch for branch in outline(trace)}
    is_kineto = subject.platform == Platform.GPU
    hosts = {lane.pid for lane in subject.lanes_with(*FRAMEWORK, Role.RUNTIME) if is_kineto}

    def layer_of(lane: Lane) -> Layer:
        if lane.pid is None:
            return Layer(False, "", ())
        process, side = processes[lane.pid], sides.get(lane.pid, "")
        name, template = process.name, process.template
        # Kineto names all processes after the program, which may differ from rank to rank.
        if side.startswith("gpu") and lane.kind != LaneKind.DERIVED:
            name, template = "GPU", None
        elif lane.pid in hosts:
            name, template = "PyTorch", None
        place = "flame.layer.device" if side else "flame.layer.host" if sides else None
        templates = filter(None, (template, _KIND_TITLES.get(lane.kind), place))
        return Layer(bool(side), name, tuple(templates))

    return LaneLayers(list(map(layer_of, trace.lanes)), has_slices & ~is_echo, has_slices & is_echo)


def _spans_capture(trace: Trace, lane: Lane) -> bool:
    if lane.pid != "Spans" or lane.kind != LaneKind.THREAD:
        return False
    return trace.slice(int(trace.columns.rows["first"][lane.first_row])).cat == "Trace"
