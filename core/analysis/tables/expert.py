"""The expert rules: findings in an Ascend profile, each with what to do about it."""

from lanescope.core.analysis.analysis import ASCEND, Analysis, Group
from lanescope.core.analysis.expert.frequency import frequency, frequency_lanes
from lanescope.core.analysis.expert.host_rules import (
    affinity_api,
    affinity_optimizer,
    online_compilation,
)
from lanescope.core.analysis.expert.kernel_rules import aclnn, aicpu, fusion
from lanescope.core.analysis.kernels.source import has_kernels
from lanescope.core.analysis.roles import FRAMEWORK, Role
from lanescope.core.analysis.subject import Subject


def _has_frequency(subject: Subject) -> bool:
    return bool(frequency_lanes(subject))


def _has_framework(subject: Subject) -> bool:
    return subject.has(*FRAMEWORK)


def _has_host(subject: Subject) -> bool:
    return subject.has(*FRAMEWORK, Role.RUNTIME)


ANALYSES = (
    Analysis("frequency", Group.EXPERT, 10, frequency, _has_frequency, ASCEND),
    Analysis(
        "affinity-api", Group.EXPERT, 20, affinity_api, _has_framework, ASCEND, is_per_device=False
    ),
    Analysis(
        "affinity-optimizer",
        Group.EXPERT,
        30,
        affinity_optimizer,
        _has_framework,
        ASCEND,
        is_per_device=False,
    ),
    Analysis("aicpu", Group.EXPERT, 40, aicpu, has_kernels, ASCEND),
    Analysis("aclnn", Group.EXPERT, 50, aclnn, has_kernels, ASCEND),
    Analysis("fusion", Group.EXPERT, 60, fusion, has_kernels, ASCEND),
    Analysis(
        "dispatch", Group.EXPERT, 70, online_compilation, _has_host, ASCEND, is_per_device=False
    ),
)
