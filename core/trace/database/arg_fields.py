"""The args of each kind of row, under the names that the text export gives them."""

from typing import NamedTuple

from lanescope.core.trace.database.rows import Origin

STRINGS = "STRING_IDS"
DIMS, TYPES, CALL_STACK = "Input Dims", "Input type", "Call stack"


class Field(NamedTuple):
    label: str
    # SQL over `own`, the slice's row, and `other`, the row that is joined to it.
    value: str
    # The table that the value is a key into.
    names: str | None = None
    # SQL around the result.
    shown: str = "{}"


class Group(NamedTuple):
    fields: tuple[Field, ...]
    # Joined on globalTaskId.
    other: str | None = None


_UNQUOTED = """trim({}, '"')"""
_TENSORS = (
    Field(f"{side} {label}", f"other.{side.lower()}{label.replace(' ', '')}", STRINGS, _UNQUOTED)
    for side in ("Input", "Output")
    for label in ("Shapes", "Data Types", "Formats")
)
_OP_TYPE = (
    Field("Type", "other.opType", STRINGS),
    Field("Accelerator Core", "other.taskType", STRINGS),
)
_THREAD = Field("Thread Id", "own.globalTid & 0xFFFFFFFF")

GROUPS: dict[Origin, tuple[Group, ...]] = {
    Origin.PYTORCH_API: (
        Group(
            (
                Field("Sequence number", "own.sequenceNumber"),
                Field("Fwd thread id", "own.fwdThreadId"),
                Field(DIMS, "own.inputShapes", STRINGS),
                Field(TYPES, "own.inputDtypes", STRINGS),
            )
        ),
    ),
    Origin.CANN_API: (
        Group(
            (_THREAD, Field("level", "own.type", "ENUM_API_TYPE"), Field("id", "own.name", STRINGS))
        ),
    ),
    Origin.TASK: (
        Group(
            (
                Field("Model Id", "own.modelId"),
                Field("Task Type", "own.taskType", STRINGS),
                Field("Physic Stream Id", "own.streamId"),
                Field("Task Id", "own.taskId"),
                Field("Subtask Id", "own.contextId"),
            )
        ),
        Group(_OP_TYPE, "COMMUNICATION_SCHEDULE_TASK_INFO"),
        Group(
            (
                *_OP_TYPE,
                *(Field("Block Dim", f"other.{name}") for name in ("blockDim", "blockNum")),
                *(
                    Field("Mix Block Dim", f"other.{name}")
                    for name in ("mixBlockDim", "mixBlockNum")
                ),
                *_TENSORS,
                Field("Attr Info", "other.attrInfo", STRINGS),
            ),
            "COMPUTE_TASK_INFO",
        ),
        Group(
            (
                Field("size(B)", "other.size"),
                Field("operation", "other.memcpyOperation", "ENUM_MEMCPY_OPERATION"),
            ),
            "MEMCPY_INFO",
        ),
    ),
    Origin.PLANE_TASK: (
        Group(
            (
                Field("notify_id", "other.notifyId"),
                Field("stream id", "own.streamId"),
                Field("task id", "own.taskId"),
                Field("context id", "own.contextId"),
                Field("task type", "other.taskType", STRINGS),
                Field("src rank", "other.srcRank"),
                Field("dst rank", "other.dstRank"),
                Field("transport type", "other.transportType", "ENUM_HCCL_TRANSPORT_TYPE"),
                Field("size(Byte)", "other.size"),
                Field("data type", "other.dataType", "ENUM_HCCL_DATA_TYPE"),
                Field("link type", "other.linkType", "ENUM_HCCL_LINK_TYPE"),
                Field("rdma type", "other.rdmaType", "ENUM_HCCL_RDMA_TYPE"),
                Field("bandwidth(GB/s)", "1.0 * other.size / (own.endNs - own.startNs)"),
                Field("model id", "own.modelId"),
                Field("op name", "other.name", STRINGS),
            ),
            "COMMUNICATION_TASK_INFO",
        ),
    ),
    Origin.COMMUNICATION_OP: (
        Group(
            (
                Field("Type", "own.opType", STRINGS),
                Field("data_type", "own.dataType", "ENUM_HCCL_DATA_TYPE"),
                Field("alg_type", "own.algType", STRINGS),
                Field("count", "own.count"),
                Field("relay", "own.relay"),
                Field("retry", "own.retry"),
            )
        ),
    ),
    Origin.MSTX_EVENTS: (
        Group(
            (
                _THREAD,
                Field("event_type", "own.eventType", "ENUM_MSTX_EVENT_TYPE"),
                Field("domain", "own.domainId", STRINGS),
            )
        ),
    ),
}
