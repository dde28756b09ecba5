"""Runs all ranks step by step. They meet only in their all-reduces."""

from collections.abc import Iterator
from itertools import count

from lanescope.core.demo.hardware import HBM_BYTES_PER_NS, LINK_BYTES_PER_NS, PLANE_STREAMS
from lanescope.core.demo.model import training_step
from lanescope.core.demo.program import AllReduce, Tensor
from lanescope.core.demo.rank import Rank
from lanescope.core.demo.records import Collective, Launch, PlaneTask, StepRecord
from lanescope.core.demo.scenario import Scenario

# Collectives are named after the last digits of their group's hash.
_GROUP_HASH_END = 503
_NOTIFY_NS = 1_200


def simulate(scenario: Scenario) -> Iterator[list[StepRecord]]:
    """Steps without end, each as one record a rank."""
    program = training_step(distributed=scenario.ranks > 1)
    ranks = [Rank(number, scenario, program) for number in range(scenario.ranks)]
    serials = count()
    for step in count():
        for rank in ranks:
            rank.compute_gradients(step)
        # Nothing so far waits for an all-reduce, so they can all be settled afterwards.
        for position, launch in enumerate(ranks[0].record.launches):
            if isinstance(launch.task, AllReduce):
                name = f"hcom_allReduce__{_GROUP_HASH_END}_{next(serials)}_1"
                launches = [rank.record.launches[position] for rank in ranks]
                _all_reduce(name, launch.task.tensor, ranks, launches)
        yield [rank.apply_gradients() for rank in ranks]


def _all_reduce(name: str, tensor: Tensor, ranks: list[Rank], launches: list[Launch]) -> None:
    for rank, launch in zip(ranks, launches, strict=True):
        launch.start = rank.device.begin_collective(ready=launch.start)
    last_arrival = max(launch.start for launch in launches)
    share = tensor.size // len(PLANE_STREAMS)
    for number, (rank, launch) in enumerate(zip(ranks, launches, strict=True)):
        tasks = [
            task
            for plane in range(len(PLANE_STREAMS))
            for task in _ring_tasks(plane, number, len(ranks), share, launch.start, last_arrival)
        ]
        launch.end = max(task.end for task in tasks)
        rank.device.end_collective(launch.end)
        rank.record.collectives.append(Collective(name, tensor.count, launch, tasks))


def _ring_tasks(
    plane: int, rank: int, ranks: int, size: int, arrival: int, last_arrival: int
) -> Iterator[PlaneTask]:
    """A reduce-scatter, then an all-gather; the hops of each are shown as one transfer."""
    peer = (rank + (-1 if plane else 1)) % ranks
    staging_ns = 2 * size // HBM_BYTES_PER_NS
    sent = size * (ranks - 1) // ranks
    transfer_ns = sent // LINK_BYTES_PER_NS
    time = arrival
    for name, destination, task_size, duration in (
        ("Memcpy", rank, size, staging_ns),
        ("Notify_Record", peer, 0, _NOTIFY_NS),
        ("Notify_Wait", peer, 0, _NOTIFY_NS + last_arrival - arrival),
        ("Reduce_Inline", peer, sent, transfer_ns),
        ("Notify_Record", peer, 0, _NOTIFY_NS),
        ("Notify_Wait", peer, 0, _NOTIFY_NS),
        ("Memcpy", peer, sent, transfer_ns),
    ):
        yield PlaneTask(name, plane, rank, destination, task_size, time, time + duration)
        time += duration
