"""The operator benchmark's file is what it claims to be."""

import pytest

from benchmarks.operator import write_operator
from lanescope.core.inputs import find_inputs
from lanescope.core.operator.analysis import OperatorRequest
from lanescope.core.operator.hot_spots.links import Place
from lanescope.core.operator.hot_spots.source_view import Choice, source_view
from lanescope.core.operator.operator import Operator


def test_it_has_its_size_a_trace_and_linked_code(tmp_path):
    path = write_operator(tmp_path, 3)
    assert path.stat().st_size == pytest.approx(3e6, rel=0.15)
    [_], [source], *_ = find_inputs(path)
    operator = Operator(source)
    view = source_view(OperatorRequest(operator), Choice())
    assert operator.roofline
    assert not view.notices
    assert len(view.links.instructions_of(Place(view.choice.path, 1))) == 8
