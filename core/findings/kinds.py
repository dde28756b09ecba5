"""The kinds of finding, and where each has its detail."""

from enum import StrEnum, auto


class Kind(StrEnum):
    """In order of precedence: time that fits two kinds goes to the earlier.

    Their texts are `finding.<kind>.` and then `title`, `evidence` and `advice`.
    """

    SLOW_RANK = auto()
    SLOW_LINK = auto()
    FREQUENCY_DROP = auto()
    GARBAGE_COLLECTION = auto()
    DATA_LOADING = auto()
    WARM_UP = auto()
    OUTLIER_STEP = auto()
    SYNCHRONIZATION = auto()
    ONLINE_COMPILATION = auto()
    AFFINITY_OPTIMIZER = auto()
    AICPU = auto()
    FUSION = auto()
    TINY_KERNELS = auto()
    AFFINITY_API = auto()
    LATE_LAUNCH = auto()
    FREQUENT_ACLNN = auto()
    OTHER_IDLE = auto()
    EXPOSED_COMMUNICATION = auto()
    EXPOSED_COPIES = auto()
    CLOCK_SKEW = auto()


# The expert rules are listed even if other findings have all their time.
RULES = (
    Kind.FREQUENCY_DROP,
    Kind.ONLINE_COMPILATION,
    Kind.AFFINITY_OPTIMIZER,
    Kind.AICPU,
    Kind.FUSION,
    Kind.AFFINITY_API,
    Kind.FREQUENT_ACLNN,
)

# The id of a table, or of the action that leads on.
DETAILS = {
    Kind.SLOW_RANK: "show_cluster_summary",
    Kind.SLOW_LINK: "show_communication",
    Kind.CLOCK_SKEW: "align_clocks",
    Kind.FREQUENCY_DROP: "frequency",
    Kind.DATA_LOADING: "python-summary",
    Kind.WARM_UP: "steps",
    Kind.OUTLIER_STEP: "steps",
    Kind.SYNCHRONIZATION: "cann-summary",
    Kind.ONLINE_COMPILATION: "dispatch",
    Kind.AFFINITY_OPTIMIZER: "affinity-optimizer",
    Kind.AICPU: "aicpu",
    Kind.FUSION: "fusion",
    Kind.TINY_KERNELS: "kernels",
    Kind.AFFINITY_API: "affinity-api",
    Kind.LATE_LAUNCH: "launch-latency",
    Kind.FREQUENT_ACLNN: "aclnn",
    Kind.OTHER_IDLE: "overlap",
    Kind.EXPOSED_COMMUNICATION: "overall",
    Kind.EXPOSED_COPIES: "memcpy",
}
