"""The steps that prepare a run's data. Decoding has one worker, and is the bottleneck."""

from typing import NamedTuple

from lanescope.core.demo.runs.network import IMAGE_SIDE
from lanescope.core.demo.runs.recipes import DEVICES, Recipe


class Stage(NamedTuple):
    type: str
    workers: int
    # How full its output queue mostly is.
    usage: float
    parameters: dict[str, object]
    # Of a map step, each with its arguments.
    operations: dict[str, dict[str, object]]


def stages(recipe: Recipe) -> list[Stage]:
    """From the source on."""
    crop = {"size": [IMAGE_SIDE] * 2, "scale": [0.5, 1.0]}
    augment: dict[str, dict[str, object]] = {"Decode": {"rgb": True}, "RandomResizedCrop": {**crop}}
    if recipe.flips_images:
        augment["RandomHorizontalFlip"] = {"prob": 0.5}
    normalise: dict[str, dict[str, object]] = {
        "Normalize": {"mean": [123.7, 116.3, 103.5], "std": [58.4, 57.1, 57.4]},
        "HWC2CHW": {},
    }
    source = {"dataset_dir": "synthetic/shapes/train", "decode": False, "num_shards": DEVICES}
    return [
        Stage("ImageFolderDataset", 4, 0.96, source, {}),
        Stage("Shuffle", 1, 0.93, {"buffer_size": 16 * recipe.batch_size}, {}),
        Stage("Map", 1, 0.05, {"input_columns": ["image"]}, augment),
        Stage("Map", 4, 0.04, {"input_columns": ["image"]}, normalise),
        Stage("Batch", 2, 0.03, {"batch_size": recipe.batch_size, "drop_remainder": True}, {}),
    ]
