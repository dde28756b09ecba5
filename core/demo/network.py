"""Carries out the exchanges between ranks: who waits for whom, and how long the data takes."""

from collections import Counter
from random import Random

from lanescope.core.demo.hardware import HBM_BYTES_PER_NS, PLANE_STREAMS, Link, link_between
from lanescope.core.demo.parallel import Group
from lanescope.core.demo.program import Exchange, Operation
from lanescope.core.demo.rank import Rank
from lanescope.core.demo.records import Collective, PlaneTask
from lanescope.core.demo.scenario import Scenario

_NOTIFY_NS = 1_200
# With a jitter of 1.5%, members learn of the end within 6 µs of each other.
_RELEASE_NS = 400_000


class _Plane:
    """One member's tasks on one plane. `time` is the true one; tasks are on the rank's clock."""

    def __init__(self, number: int, member: Collective, ends: tuple[int, int], offset: int) -> None:
        self.rank, self.peer = ends
        self.time = member.launch.start - offset
        self.tasks: list[PlaneTask] = []
        self._number = number
        self._offset = offset

    def add(self, name: str, duration: int, size: int = 0, link: Link | None = None) -> None:
        destination = self.rank if link is Link.ON_CHIP else self.peer
        start = self.time + self._offset
        self.tasks.append(
            PlaneTask(
                name, self._number, self.rank, destination, link, size, start, start + duration
            )
        )
        self.time += duration


class Network:
    def __init__(self, scenario: Scenario, ranks: list[Rank]) -> None:
        self._scenario = scenario
        self._ranks = ranks
        self._offsets = [scenario.clock_offset_ns(rank.number) for rank in ranks]
        self._serials = Counter[Group]()
        self._random = Random(f"{scenario.seed}/network")

    def settle(self, rank: Rank) -> None:
        """Carries out the rank's exchanges in order, as far as their other members have come."""
        while rank.unsettled:
            group, numbers = self._meeting(rank)
            members = [self._ranks[number] for number in numbers]
            if not all(x.unsettled and self._meeting(x) == (group, numbers) for x in members):
                return
            self._carry_out(group, members)

    def _meeting(self, rank: Rank) -> tuple[Group, tuple[int, ...]]:
        """The group and the members of the rank's next exchange."""
        exchange, _ = rank.unsettled[0]
        group = self._scenario.layout.groups[rank.number][exchange.role]
        if exchange.operation is Operation.ALL_REDUCE:
            return group, group.ranks
        peer = group.ranks[group.ranks.index(rank.number) + exchange.towards]
        return group, tuple(sorted((rank.number, peer)))

    def _carry_out(self, group: Group, ranks: list[Rank]) -> None:
        members: list[tuple[Collective, list[_Plane]]] = []
        for position, rank in enumerate(ranks):
            exchange, launch = rank.unsettled.popleft()
            launch.start = rank.device.begin_collective(ready=launch.start)
            member = Collective(exchange, group, self._serials[group], launch)
            rank.record.collectives.append(member)
            peers = [ranks[(position + way) % len(ranks)].number for way in (1, -1)]
            offset = self._offsets[rank.number]
            planes = [_Plane(n, member, (rank.number, x), offset) for n, x in enumerate(peers)]
            members.append((member, planes))
        self._serials[group] += 1
        self._transfer([(x.exchange, plane) for x, planes in members for plane in planes])
        for rank, (member, planes) in zip(ranks, members, strict=True):
            member.tasks = [task for plane in planes for task in plane.tasks]
            member.launch.end = max(task.end for task in member.tasks)
            rank.device.end_collective(member.launch.end)

    def _transfer(self, planes: list[tuple[Exchange, _Plane]]) -> None:
        """An all-reduce is a reduce-scatter, then an all-gather; each is shown as one transfer."""
        first, _ = planes[0]
        share, members = first.tensor.size // len(PLANE_STREAMS), len(planes) // len(PLANE_STREAMS)
        if first.operation is Operation.ALL_REDUCE:
            phases, sent = ["Reduce_Inline", "Memcpy"], max(share * (members - 1) // members, 1)
        else:
            phases, sent = ["Memcpy"], share
        for _, plane in planes:
            plane.add("Memcpy", max(2 * share // HBM_BYTES_PER_NS, 100), share, Link.ON_CHIP)
        for phase in phases:
            ready = max(plane.time for _, plane in planes)
            for exchange, plane in planes:
                waiting = ready - plane.time
                plane.add("Notify_Record", _NOTIFY_NS)
                plane.add("Notify_Wait", _NOTIFY_NS + waiting)
                if exchange.operation is not Operation.RECEIVE:
                    self._send(plane, phase, sent)
        done = max(plane.time for _, plane in planes)
        for _, plane in planes:
            release = int(_RELEASE_NS * self._scenario.jitter * self._random.random())
            if waiting := done - plane.time + release:
                plane.add("Notify_Wait", waiting)

    def _send(self, plane: _Plane, name: str, size: int) -> None:
        link = link_between(plane.rank, plane.peer)
        slowdown = self._scenario.link_slowdown(plane.rank, plane.peer)
        slowdown *= 1 + 4 * self._scenario.jitter * self._random.random()
        duration = int(max(size // link.bytes_per_ns, _NOTIFY_NS) * slowdown)
        plane.add("RDMASend" if link is Link.ROCE else name, duration, size, link)
