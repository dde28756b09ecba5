"""Writes scalars, images, text, histograms and tensors as MindSpore and TensorBoard log them."""

import numpy as np

from lanescope.core.demo.runs.media import png
from lanescope.core.training.framing import framed
from tests.graphs import Double, field, message
from tests.training_logs import summary_name, write_log

SUMMARY, TENSORBOARD = summary_name(), "events.out.tfevents.100.host"
START = 1_700_000_000
_TYPES = {"bool": 1, "int32": 4, "float32": 11}


def append(folder, steps, name=SUMMARY):
    """`steps` gives each step's values by tag."""
    records = []
    for step, values in steps.items():
        summary = field(1, [field(1, tag) + value for tag, value in values.items()])
        records.append(framed(message({1: Double(START + 2 * step), 2: step, 5: summary})))
    write_log(folder / name, records)


def scalar(value):
    return field(3, float(value))


def image(picture):
    """Of one colour, or from its bytes."""
    if not isinstance(picture, bytes):
        picture = png(np.full((8, 12, 3), picture, np.uint8))
    return field(4, message({1: 8, 2: 12, 3: 3, 4: picture}))


def histogram(values, buckets=10):
    counts, edges = np.histogram(values, buckets)
    width, ends = Double(edges[1] - edges[0]), {5: Double(max(values)), 6: Double(min(values))}
    pairs = zip(edges, counts, strict=False)
    filled = [message({1: Double(left), 2: width, 3: int(count)}) for left, count in pairs]
    return field(9, message({1: filled, **ends, 7: Double(sum(values)), 8: len(values)}))


def tensor(values, dtype="float32"):
    values = np.asarray(values, "<f4")
    return field(8, message({1: values.shape, 2: _TYPES[dtype], 3: values.tobytes()}))


def text(content):
    """For a TensorBoard file."""
    return message({8: message({1: 7, 8: content}), 9: field(1, field(1, "text"))})


def show(user, page, run=None):
    """Of the run with that folder name, or of the root."""
    state = user.window.training
    runs = {each.source.path.name: each for each in state.root.runs}
    state.page_wanted.emit(runs.get(run), page)
    user.settle()
    return user.window.training_docks.panels[page]


def refresh(user):
    user.window.training.refresh()
    user.settle()
