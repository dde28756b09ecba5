"""The panels of an operator, by the names of their docks."""

from lanescope.widgets.operator.cache_map import CacheMapPanel
from lanescope.widgets.operator.compute.panel import ComputePanel
from lanescope.widgets.operator.info.panel import InfoPanel
from lanescope.widgets.operator.memory.panel import MemoryWorkloadPanel
from lanescope.widgets.operator.occupancy.panel import OccupancyPanel
from lanescope.widgets.operator.roofline import RooflinePanel
from lanescope.widgets.operator.source.panel import SourcePanel
from lanescope.widgets.operator.stalls import StallsPanel

PANELS = {
    "operator_info": InfoPanel,
    "roofline": RooflinePanel,
    "memory_workload": MemoryWorkloadPanel,
    "compute_workload": ComputePanel,
    "occupancy": OccupancyPanel,
    "source": SourcePanel,
    "cache_map": CacheMapPanel,
    "stalls": StallsPanel,
}
