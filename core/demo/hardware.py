"""The simulated machine. The figures are round numbers near those of a training NPU."""

from enum import Enum, IntEnum

NOMINAL_MHZ = 1800
DEVICES_PER_HOST = 8

CUBE_FLOPS_PER_NS = 260_000
# A byte per nanosecond is a GB/s.
HBM_BYTES_PER_NS = 1_000
LINK_BYTES_PER_NS = 20
PCIE_BYTES_PER_NS = 24

# Device memory that CANN's own modules hold.
MODULE_BYTES = {"HCCL": 402 * 2**20, "RUNTIME": 118 * 2**20, "GE": 64 * 2**20, "SLOG": 2 * 2**20}


class Link(Enum):
    """Its transport in a trace, and its speed."""

    ON_CHIP = ("SDMA", HBM_BYTES_PER_NS)
    HCCS = ("SDMA", LINK_BYTES_PER_NS)
    ROCE = ("RDMA", 16)

    def __init__(self, transport: str, bytes_per_ns: int) -> None:
        self.transport = transport
        self.bytes_per_ns = bytes_per_ns


def link_between(rank: int, peer: int) -> Link:
    return Link.HCCS if rank // DEVICES_PER_HOST == peer // DEVICES_PER_HOST else Link.ROCE


class Stream(IntEnum):
    COMPUTE = 2
    COPY = 3
    COMMUNICATION = 4
    REVERSE_COMMUNICATION = 5


# An all-reduce sends half of its data each way round the ring of ranks.
PLANE_STREAMS = (Stream.COMMUNICATION, Stream.REVERSE_COMMUNICATION)
