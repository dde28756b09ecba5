"""Summary files of both kinds, written with the protobuf library."""

from lanescope.core.training.discovery import find_runs
from lanescope.core.training.framing import framed
from lanescope.core.training.run import Run
from lanescope.core.training.schema import MINDSPORE, TENSORBOARD

VERSIONS = {False: b"MindSpore.Event:1", True: b"brain.Event:2"}


def summary_name(start=100, rank=0):
    return f"events.out.events.summary.{start}.{rank}.host_MS"


def record(step, *values, is_tensorboard=False):
    """Each value is the fields of a Value message."""
    event = (TENSORBOARD if is_tensorboard else MINDSPORE)["Event"]
    return framed(
        event(wall_time=step + 0.5, step=step, summary={"values": values}).SerializeToString()
    )


def scalar_records(points, tag=b"loss"):
    return [record(step, {"tag": tag, "scalar": value}) for step, value in points]


def write_log(path, records):
    """Appends, after the first record if the file is new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        if not file.tell():
            version = VERSIONS["tfevents" in path.name]
            file.write(framed(MINDSPORE["Event"](wall_time=1, version=version).SerializeToString()))
        file.writelines(records)
    return path


def run_of(path):
    [source] = find_runs(path)
    return Run(source)


def points_of(run, tag="loss"):
    series = run.logged.scalars[tag]
    return list(zip(series.steps.tolist(), series.values.tolist(), strict=True))


def tensor(dtype, dims=(), **data):
    return {"dtype": dtype, "shape": {"dims": [{"size": size} for size in dims]}, **data}
