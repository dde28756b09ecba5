"""Writes lineage files."""

import json
import random

from lanescope.core.training.framing import framed
from lanescope.core.training.lineage_schema import LineageEvent

_MAPS = {str: "texts", bool: "bools", int: "ints", float: "doubles", dict: "dicts"}


def _bytes(value):
    return value.encode() if isinstance(value, str) else value


def entries(values):
    maps = {}
    for key, value in values.items():
        held = entries(value) if isinstance(value, dict) else _bytes(value)
        maps.setdefault(_MAPS[type(value)], []).append({"key": key.encode(), "value": held})
    return maps


def train(loss=None, network="Net", model=None, **hyper):
    return {
        "train": {
            "hyper": {key: _bytes(value) for key, value in hyper.items()},
            "dataset": {"path": b"data/train", "size": 640},
            "algorithm": {"network": _bytes(network), "loss": loss},
            "model": model,
        }
    }


def evaluation(metrics):
    text = json.dumps(metrics) if isinstance(metrics, dict) else metrics
    return {"evaluation": {"metric": _bytes(text), "dataset": {"path": b"data/test", "size": 160}}}


def user_info(**values):
    return {"user_info": {"user_info": [entries({key: value}) for key, value in values.items()]}}


def step(op_type, operations=None, **parameters):
    mapped = [
        {"parameters": entries({"tensor_op_name": name, "tensor_op_params": json.dumps(given)})}
        for name, given in (operations or {}).items()
    ]
    return {"parameters": entries({"op_type": op_type, **parameters}), "operations": mapped}


def pipeline(source, *steps):
    for each in steps:
        source = each | {"children": [source, *each.get("children", ())]}
    return {"dataset_graph": source}


def record(event):
    return framed(event if isinstance(event, bytes) else LineageEvent(**event).SerializeToString())


def write_lineage(folder, *events, second=1):
    """It appends to a file that is there."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"events.out.events.summary.{second}.0.{folder.name}_lineage"
    with path.open("ab") as file:
        file.write(b"".join(map(record, events)))
    return path


def write_sweep(root, runs, keys=2):
    """A search of hyperparameters, some of whose runs diverge or are killed."""
    chance = random.Random(8)
    for number in range(runs):
        rate, batch = 10 ** chance.uniform(-5, -1), chance.choice([16, 32, 64, 128])
        optimizer = chance.choice(["SGD", "Adam", "Momentum"])
        loss = abs(rate**0.2 - 0.3) * 6 + chance.random() * batch / 200 + 0.4 * (optimizer == "SGD")
        loss = float("nan") if rate > 0.08 else loss
        crop = {"RandomCrop": {"size": chance.choice([24, 28])}} if number % 3 else {}
        operations = {"Resize": {"size": [32, 32]}, **crop, "HwcToChw": {}}
        steps = step("Map", operations), step("Batch", batch_size=batch, drop_remainder=True)
        events = [
            pipeline(step("MnistDataset", num_samples=chance.choice([100, 200])), *steps),
            user_info(**{f"key_{n}": chance.gauss(loss * (n % 3), 1) for n in range(keys)}),
            train(loss, optimizer=optimizer, learning_rate=rate, batch_size=batch),
            evaluation({"Accuracy": 1 - loss / 4 + chance.random() / 20}),
        ]
        write_lineage(root / f"run_{number}", *events[: 2 if number % 50 == 49 else 4])
