"""What a run records about itself: its data, its settings and its results."""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from lanescope.core.demo.runs.history import Moment
from lanescope.core.demo.runs.network import LOSS, NETWORK, Network
from lanescope.core.demo.runs.pipeline import stages
from lanescope.core.demo.runs.recipes import DEVICES, EPOCHS, SAMPLES, TEST_SAMPLES, Recipe
from lanescope.core.training.lineage_schema import LineageEvent

_FIELDS = {str: "texts", list: "lists", bool: "bools", int: "ints", float: "doubles"}


def opening_events(recipe: Recipe, wall_time: float) -> list[bytes]:
    step: dict[str, Any] = {}
    for stage in stages(recipe):
        own = {"op_type": stage.type, "num_parallel_workers": stage.workers, **stage.parameters}
        operations = [
            {
                "parameters": _entries(
                    {"tensor_op_name": name, "tensor_op_params": json.dumps(given)}
                )
            }
            for name, given in stage.operations.items()
        ]
        sampler = {"parameters": _entries({"sampler_name": "DistributedSampler", "shuffle": False})}
        inputs = {"children": [step]} if step else {"sampler": sampler}
        step = {"parameters": _entries(own), "operations": operations, **inputs}
    values = {"data": "synthetic", "weight_decay": float(recipe.weight_decay)}
    values["augmentation"] = "crop and flip" if recipe.flips_images else "crop"
    user = {"user_info": [_entries({key: value}) for key, value in values.items()]}
    return [_event(wall_time, dataset_graph=step), _event(wall_time, user_info=user)]


def train_event(recipe: Recipe, network: Network, last: Moment) -> bytes:
    hyper = {
        "optimizer": recipe.optimizer.encode(),
        "learning_rate": recipe.learning_rate,
        "loss_function": LOSS.encode(),
        "epoch": EPOCHS,
        "parallel_mode": b"data_parallel",
        "device_num": DEVICES,
        "batch_size": recipe.batch_size,
    }
    checkpoint = json.dumps({"ckpt": f"synthetic/checkpoints/{recipe.name}.ckpt"}).encode()
    train = {
        "hyper": hyper,
        "dataset": {"path": b"synthetic/shapes/train", "size": SAMPLES},
        "algorithm": {"network": NETWORK.encode(), "loss": last.loss},
        "model": {"path": checkpoint, "size": sum(each.byte_count for each in network.parameters)},
    }
    return _event(last.wall_time, train=train)


def evaluation_event(last: Moment, wall_time: float) -> bytes:
    metrics = {"Accuracy": round(last.accuracy, 4), "Loss": round(last.test_loss, 4)}
    dataset = {"path": b"synthetic/shapes/test", "size": TEST_SAMPLES}
    return _event(
        wall_time, evaluation={"metric": json.dumps(metrics).encode(), "dataset": dataset}
    )


def _event(wall_time: float, **content: object) -> bytes:
    return LineageEvent(wall_time=wall_time, **content).SerializeToString()


def _entries(values: Mapping[str, object]) -> dict[str, list[dict[str, object]]]:
    """The maps of a Params or a UserInfo message."""
    maps = defaultdict(list)
    for key, value in values.items():
        held = value.encode() if isinstance(value, str) else value
        if isinstance(value, list):
            held = {"texts": [json.dumps(each).encode() for each in value]}
        maps[_FIELDS[type(value)]].append({"key": key.encode(), "value": held})
    return maps
