"""The contents of profiler_metadata.json and profiler_info_<rank>.json."""

from lanescope.core.demo.rank import FIRST_STEP
from lanescope.core.demo.scenario import Scenario


def profiler_metadata(rank: int, scenario: Scenario) -> dict[str, object]:
    layout = scenario.layout
    return {
        "synthetic": True,
        "ENV_VARIABLES": {},
        "distributed_args": {
            "tensor_model_parallel_size": layout.tensor,
            "pipeline_model_parallel_size": layout.pipeline,
            "expert_model_parallel_size": 1,
            "context_parallel_size": 1,
            "data_parallel_size": layout.data,
            "world_size": scenario.ranks,
            "rank": rank,
        },
        "parallel_group_info": {
            group.id: {
                "group_name": role,
                "group_rank": group.ranks.index(rank),
                "global_ranks": group.ranks,
            }
            for role, group in layout.groups[rank].items()
        },
    }


def profiler_info(rank: int, steps: int, end_ns: int) -> dict[str, object]:
    return {
        "config": {
            "common_config": {
                "activities": ["ProfilerActivity.CPU", "ProfilerActivity.NPU"],
                "schedule": {
                    "skip_first": FIRST_STEP - 1,
                    "wait": 0,
                    "warmup": 1,
                    "active": steps,
                    "repeat": 1,
                },
                "record_shapes": True,
                "profile_memory": True,
                "with_stack": True,
                "with_modules": True,
            },
            "experimental_config": {
                "_profiler_level": "Level2",
                "_aic_metrics": "ACL_AICORE_PIPE_UTILIZATION",
                "_export_type": "text",
            },
        },
        "end_info": {"collectionTimeEnd": end_ns},
        "rank_id": rank,
    }
