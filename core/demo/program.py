"""The vocabulary of a training step: a tree of host calls whose leaves launch device tasks.

Nodes compare by identity, so that text made from one can be cached at little cost.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from math import prod

from lanescope.core.demo.parallel import GroupRole

BUILT_IN = "<built-in"


class DataType(Enum):
    """Its name in PyTorch, its name in CANN and its size in bytes."""

    BFLOAT16 = ("c10::BFloat16", "DT_BF16", 2)
    FLOAT = ("float", "FLOAT", 4)
    INT64 = ("long int", "INT64", 8)

    def __init__(self, torch_name: str, cann_name: str, size: int) -> None:
        self.torch_name = torch_name
        self.cann_name = cann_name
        self.size = size


@dataclass(frozen=True)
class Tensor:
    shape: tuple[int, ...]
    data_type: DataType = DataType.BFLOAT16

    @property
    def count(self) -> int:
        return prod(self.shape)

    @property
    def size(self) -> int:
        return self.count * self.data_type.size

    @property
    def dimensions(self) -> str:
        return ",".join(map(str, self.shape))


@dataclass(frozen=True, eq=False)
class Kernel:
    name: str
    type: str
    core: str
    inputs: tuple[Tensor, ...]
    outputs: tuple[Tensor, ...]
    read_bytes: int
    written_bytes: int
    flops: int
    nominal_ns: int


class Direction(Enum):
    TO_DEVICE = "host to device"
    ON_DEVICE = "device to device"
    TO_HOST = "device to host"


@dataclass(frozen=True, eq=False)
class Copy:
    tensor: Tensor
    direction: Direction


class Operation(StrEnum):
    ALL_REDUCE = "allReduce"
    SEND = "send"
    RECEIVE = "receive"


@dataclass(frozen=True, eq=False)
class Exchange:
    """Communication within the rank's group of this role."""

    tensor: Tensor
    role: GroupRole
    operation: Operation = Operation.ALL_REDUCE
    towards: int = 0  # the peer of a send or a receive, in stages from this one


@dataclass(frozen=True, eq=False)
class WaitForCollectives:
    """Holds the compute stream until every exchange so far has ended."""


Task = Kernel | Copy | Exchange | WaitForCollectives


class Role(Enum):
    """What an operator does besides calling its children."""

    PLAIN = auto()
    FORWARD = auto()  # goes on the autograd tape
    BACKWARD = auto()  # takes the latest forward operator off the tape
    LOAD_DATA = auto()
    SYNCHRONIZE = auto()
    EMPTY_CACHE = auto()


@dataclass(frozen=True, eq=False)
class Operator:
    name: str
    inputs: tuple[Tensor, ...] = ()
    children: tuple["Node", ...] = ()
    task: Task | None = None
    role: Role = Role.PLAIN
    host_ns: int = 38_000
    saved_bytes: int = 0  # activations that it holds until its backward operator runs
    result_bytes: int = 0  # held until the next such result is made


@dataclass(frozen=True, eq=False)
class Frame:
    """A Python function."""

    name: str
    children: tuple["Node", ...] = ()
    host_ns: int = 22_000
    may_collect_garbage: bool = False


@dataclass(frozen=True, eq=False)
class Autograd:
    """Runs its children on the backward thread while the caller waits."""

    children: tuple["Node", ...]


@dataclass(frozen=True, eq=False)
class Mark:
    name: str


Node = Operator | Frame | Autograd | Mark


@dataclass(frozen=True)
class TrainingStep:
    """Two halves, because the second needs the other ranks' gradients."""

    function: str
    compute_gradients: tuple[Node, ...]
    apply_gradients: tuple[Node, ...]
    resident_bytes: int


def kernels_in(nodes: tuple[Node, ...]) -> Iterator[Kernel]:
    for node in nodes:
        if isinstance(node, Operator) and isinstance(node.task, Kernel):
            yield node.task
        elif not isinstance(node, Mark):
            yield from kernels_in(node.children)
