"""Jobs in tensor, data and pipeline groups, simulated straight into digests."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

import numpy as np

from lanescope.core.cluster.digest import OP, STEP, Digest, OwnGroup, records
from lanescope.core.trace.discovery import RankSource

MS, EPOCH = 10**6, 1_800_000_000 * 10**9
KINDS = ("allreduce", "allgather", "send", "receive")
# HCCL numbers its ops; NCCL may name its groups, or only list them, or do neither.
STYLES = ("numbered", "named", "configured", "bare")


@dataclass
class Job:
    seed: int = 0
    tp: int = 2
    dp: int = 3
    pp: int = 1
    steps: int = 4
    layers: int = 3
    jitter: float = 0.03
    # By rank, a factor; by rank and step, a pause; by a group's ranks, a factor.
    slow: dict = field(default_factory=dict)
    stalls: dict = field(default_factory=dict)
    slow_groups: dict = field(default_factory=dict)

    def __post_init__(self):
        self.random = Random(self.seed)
        self.ranks = range(self.tp * self.dp * self.pp)
        self.skews = [self.random.randrange(-300_000 * MS, 300_000 * MS) for _ in self.ranks]
        # By rank: (collective, role, group's ranks, kind, step, start, end, computed, free).
        self.ops = [[] for _ in self.ranks]
        self._now, self._computed, self._free = ([0] * len(self.ranks) for _ in range(3))
        self._count = 0
        for step in range(self.steps):
            self._step(step)

    def group(self, role, rank):
        shapes = {"tp": (1, self.tp), "dp": (self.tp, self.dp), "pp": (self.tp * self.dp, self.pp)}
        stride, size = shapes[role]
        first = rank - rank // stride % size * stride
        return tuple(range(first, first + stride * size, stride))

    def digests(self, style="numbered", keep=lambda rank, ops: ops):
        return [self._digest(rank, style, keep(rank, self.ops[rank])) for rank in self.ranks]

    def _step(self, step):
        for rank in self.ranks:
            pause = self._varied(MS // 5) + self.stalls.get((rank, step), 0)
            self._now[rank] += pause
            self._free[rank] += pause
        width = self.tp * self.dp
        for stages, way in ((range(self.pp), 1), (range(self.pp)[::-1], -1)):
            for stage in stages:
                ranks = range(stage * width, (stage + 1) * width)
                for layer in range(self.layers):
                    self._compute(ranks, (1 + layer % 3 + (way < 0)) * MS + stage * MS // 10)
                    self._all("tp", ranks, KINDS[layer % 2], step)
                for rank in ranks if stage != stages[-1] else ():
                    self._meet("pp", {rank: "send", rank + way * width: "receive"}, step)
        for _ in range(2):
            self._compute(self.ranks, MS)
            self._all("dp", self.ranks, "allreduce", step)

    def _varied(self, time):
        return int(time * (1 + self.random.uniform(-self.jitter, self.jitter)))

    def _compute(self, ranks, time):
        for rank in ranks:
            took = self._varied(time * self.slow.get(rank, 1))
            self._now[rank] += took
            self._computed[rank] += took

    def _all(self, role, ranks, kind, step):
        for group in sorted({self.group(role, rank) for rank in ranks}):
            if len(group) > 1:
                self._meet(role, dict.fromkeys(group, kind), step)

    def _meet(self, role, kinds, step):
        group, self._count = self.group(role, min(kinds)), self._count + 1
        end = max(self._now[rank] for rank in kinds)
        end += self._varied(MS // 2 * self.slow_groups.get(group, 1))
        for rank, kind in kinds.items():
            start, self._now[rank] = self._now[rank], end + self.random.randrange(4000)
            times = start, self._now[rank], self._computed[rank], self._free[rank]
            self.ops[rank].append((self._count, role, group, kind, step, *times))

    def _digest(self, rank, style, kept):
        """An op's `slice` is the number of its true collective."""
        number, roles, _, kinds, step, start, end, computed, free = zip(*kept, strict=True)
        groups, shift = list(dict.fromkeys(roles)), EPOCH + self.skews[rank]
        ops = records(OP, len(kept), slice=number, step=step, hidden=0, computed=computed)
        ops["start"], ops["end"] = np.array([start, end]) + shift
        ops["free"] = np.array(free) - free[0] * (kept[0] is not self.ops[rank][0])
        ops["group"], ops["kind"] = list(map(groups.index, roles)), list(map(KINDS.index, kinds))
        known = [OwnGroup(role, role, self.group(role, rank)) for role in groups]
        if style == "numbered":
            ops["name"], counts, sequence = ops["kind"], dict.fromkeys(groups, rank % 3), {}
            for each in self.ops[rank]:
                counts[each[1]] = sequence[each[0]] = counts.get(each[1], 0) + 1
            ops["sequence"] = [sequence[each] for each in number]
        elif style != "named":
            known = [OwnGroup("", lane=role) for role in groups] + known * (style == "configured")
        steps = records(STEP, len(set(step)), step=sorted(set(step)))
        before = dict(
            zip((x[0] for x in self.ops[rank]), [0, *(x[7] for x in self.ops[rank])], strict=False)
        )
        for row in steps:
            own = ops[ops["step"] == row["step"]]
            row["computing_ns"] = own["computed"][-1] - before[own["slice"][0]]
            row["communication_not_overlapped_ns"] = (own["end"] - own["start"]).sum()
        digest = Digest(RankSource(Path(f"rank{rank}"), rank), rank, groups=tuple(known))
        return replace(digest, texts=KINDS, steps=steps, ops=ops)
