"""What a run logs as it trains, as MindSpore's events or as TensorBoard's."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from lanescope.core.demo.runs import media
from lanescope.core.demo.runs.graph_event import DTYPE_NUMBERS
from lanescope.core.demo.runs.history import Moment, Sitting
from lanescope.core.demo.runs.recipes import CLASSES, TEST_SAMPLES, Recipe
from lanescope.core.training.schema import MINDSPORE, TENSORBOARD

_STEPS_BETWEEN_CHECKS, _BUCKETS, _TENSORBOARD_STRING = 20, 24, 7
_Values = Iterator[tuple[str, dict[str, Any]]]


def mindspore_events(recipe: Recipe, sitting: Sitting) -> Iterator[bytes]:
    def besides(moment: Moment) -> _Values:
        for tag, weights in media.weights(moment, recipe.chance(moment.step)).items():
            yield tag, {"histogram": _mindspore_histogram(weights)}
        yield "test/confusion", _mindspore_tensor(media.confusion(moment), "int32")
        yield "encoder.0.attention", _mindspore_tensor(media.attention(moment), "float32")

    yield MINDSPORE["Event"](
        wall_time=sitting.opened, version=b"MindSpore.Event:1"
    ).SerializeToString()
    yield from _events(MINDSPORE["Event"], recipe, sitting, besides)


def tensorboard_events(recipe: Recipe, sitting: Sitting) -> Iterator[bytes]:
    def besides(moment: Moment) -> _Values:
        for tag, weights in media.weights(moment, recipe.chance(moment.step)).items():
            yield tag, {"histogram": _tensorboard_histogram(weights)}
        if moment.step == 1:
            yield "settings/text_summary", _text(_settings(recipe))
        yield "test/report/text_summary", _text(_report(moment))

    yield TENSORBOARD["Event"](
        wall_time=sitting.opened, version=b"brain.Event:2"
    ).SerializeToString()
    yield from _events(TENSORBOARD["Event"], recipe, sitting, besides)


def _events(
    event_class: Any, recipe: Recipe, sitting: Sitting, besides: Callable[[Moment], _Values]
) -> Iterator[bytes]:
    """`besides` gives what is logged for each epoch in the framework's own way."""
    per_epoch = recipe.steps_per_epoch
    for moment in sitting.moments:
        event = event_class(wall_time=moment.wall_time, step=moment.step)
        add = event.summary.values.add
        add(tag=b"loss/auto", scalar=moment.loss)
        add(tag=b"gradient_norm", scalar=moment.gradient_norm)
        if moment.step == 1 or moment.step % _STEPS_BETWEEN_CHECKS == 0:
            add(tag=b"learning_rate", scalar=moment.learning_rate)
            add(tag=b"images_per_second", scalar=moment.images_per_second)
        if moment.step == 1 or moment.step % per_epoch == 0:
            add(tag=b"test/accuracy", scalar=moment.accuracy)
            add(tag=b"test/loss", scalar=moment.test_loss)
            for tag, content in besides(moment):
                add(tag=tag.encode(), **content)
        if moment.step == 1 or moment.step % (2 * per_epoch) == 0:
            batch = media.batch_picture(recipe.chance(moment.step))
            add(tag=b"input_data/auto", image=_image(batch))
            add(tag=b"self_attention", image=_image(media.attention_picture(moment)))
        yield event.SerializeToString()


def _image(picture: np.ndarray) -> dict[str, Any]:
    height, width, channels = picture.shape
    return {"height": height, "width": width, "channels": channels, "encoded": media.png(picture)}


def _extent(values: np.ndarray) -> dict[str, Any]:
    return {"minimum": values.min(), "maximum": values.max(), "sum": values.sum()}


def _mindspore_histogram(values: np.ndarray) -> dict[str, Any]:
    if np.isnan(values).all():
        return {"total": len(values), "nan": len(values)}
    counts, edges = (each.tolist() for each in np.histogram(values, _BUCKETS))
    buckets = [
        {"left": left, "width": right - left, "count": count}
        for count, (left, right) in zip(counts, pairwise(edges), strict=True)
    ]
    return {"buckets": buckets, "total": len(values), **_extent(values)}


def _tensorboard_histogram(values: np.ndarray) -> dict[str, Any]:
    counts, edges = (each.tolist() for each in np.histogram(values, _BUCKETS))
    return {"limits": edges[1:], "counts": counts, "total": len(values), **_extent(values)}


def _mindspore_tensor(values: np.ndarray, dtype: str) -> dict[str, Any]:
    data = values.ravel().tolist()
    return {"tensor": {"dims": values.shape, "dtype": DTYPE_NUMBERS[dtype], "float_data": data}}


def _text(text: str) -> dict[str, Any]:
    shape = {"dims": [{"size": 1}]}
    tensor = {"dtype": _TENSORBOARD_STRING, "shape": shape, "string_data": [text.encode()]}
    return {"tensor": tensor, "metadata": {"plugin": {"name": b"text"}}}


def _settings(recipe: Recipe) -> str:
    names = "optimizer", "learning_rate", "batch_size", "weight_decay"
    return "\n".join(["data: synthetic", *(f"{name}: {getattr(recipe, name)}" for name in names)])


def _report(moment: Moment) -> str:
    right, each = media.confusion(moment).diagonal(), TEST_SAMPLES // len(CLASSES)
    lines = (f"{name}: {count:.0f} of {each}" for name, count in zip(CLASSES, right, strict=True))
    return "\n".join([f"Accuracy {moment.accuracy:.1%} on the synthetic test set", *lines])
