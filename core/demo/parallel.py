"""How a job's ranks divide the work, and the groups in which they communicate."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property


class GroupRole(StrEnum):
    DATA = "dp"
    TENSOR = "tp"
    PIPELINE = "pp"
    WORLD = "default_group"


@dataclass(frozen=True, eq=False)
class Group:
    number: int
    role: GroupRole
    ranks: tuple[int, ...]

    @property
    def id(self) -> str:
        return f"group_name_{self.number}"

    @property
    def hash(self) -> str:
        """Ops are named after its last three digits."""
        return str(5_862_276_114_690_318_503 + 21_474_836_837 * self.number)


@dataclass(frozen=True)
class Layout:
    """As in Megatron, neighbouring ranks share a tensor, and the stage changes slowest."""

    tensor: int
    data: int
    pipeline: int

    def stage(self, rank: int) -> int:
        return rank // (self.tensor * self.data)

    @cached_property
    def groups(self) -> list[dict[GroupRole, Group]]:
        """Those of each rank."""
        ranks = self.tensor * self.data * self.pipeline
        shapes = [(GroupRole.DATA, self.tensor, self.data)]
        if self.data < ranks:
            shapes += [
                (GroupRole.TENSOR, 1, self.tensor),
                (GroupRole.PIPELINE, self.tensor * self.data, self.pipeline),
                (GroupRole.WORLD, 1, ranks),
            ]
        members = [
            (role, tuple(range(first, first + stride * size, stride)))
            for role, stride, size in shapes
            for first in range(ranks)
            if first // stride % size == 0
        ]
        by_rank: list[dict[GroupRole, Group]] = [{} for _ in range(ranks)]
        for group in (Group(number, *each) for number, each in enumerate(members)):
            for rank in group.ranks:
                by_rank[rank][group.role] = group
        return by_rank


def layout_of(ranks: int) -> Layout:
    """Data parallel alone, unless the job is large enough and divides evenly."""
    for tensor, fewest_ranks in ((8, 64), (2, 8)):
        if ranks >= fewest_ranks and ranks % (2 * tensor) == 0:
            return Layout(tensor, ranks // (2 * tensor), pipeline=2)
    return Layout(tensor=1, data=ranks, pipeline=1)
