"""Runs all ranks step by step. They meet only in their exchanges."""

from collections import deque
from collections.abc import Iterator
from itertools import count

from lanescope.core.demo.network import Network
from lanescope.core.demo.rank import Rank
from lanescope.core.demo.records import StepRecord
from lanescope.core.demo.scenario import Scenario


def simulate(scenario: Scenario) -> Iterator[list[StepRecord]]:
    """Steps without end, each as one record a rank."""
    ranks = [Rank(number, scenario) for number in range(scenario.ranks)]
    network = Network(scenario, ranks)
    for step in count():
        running = deque((rank, rank.run_step(step)) for rank in ranks)
        while running:
            rank, rest = running.popleft()
            network.settle(rank)
            if rank.unsettled or next(rest, None) is not None:
                running.append((rank, rest))
        yield [rank.record for rank in ranks]
