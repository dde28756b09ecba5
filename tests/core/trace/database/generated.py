"""A database with the columns, indexes and proportions of a real Level1 export with stacks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

SCHEMA = {
    "STRING_IDS": "id INTEGER PRIMARY KEY, value TEXT",
    "PYTORCH_API": "startNs TEXT, endNs TEXT, globalTid, connectionId, name, sequenceNumber, "
    "fwdThreadId, inputDtypes, inputShapes, callchainId, type",
    "CONNECTION_IDS": "id, connectionId",
    "PYTORCH_CALLCHAINS": "id, stack, stackDepth",
    "CANN_API": "startNs, endNs, type, globalTid, connectionId INTEGER PRIMARY KEY, name",
    "TASK": "startNs, endNs, deviceId, connectionId, globalTaskId, globalPid, taskType, "
    "contextId, streamId, taskId, modelId",
    "COMPUTE_TASK_INFO": "name, globalTaskId INTEGER PRIMARY KEY, blockDim, mixBlockDim, "
    "taskType, opType, inputFormats, inputDataTypes, inputShapes, outputFormats, "
    "outputDataTypes, outputShapes",
    "TASK_PMU_INFO": "globalTaskId, name, value NUMERIC",
    "COMMUNICATION_OP": "opName, startNs, endNs, connectionId, groupName, "
    "opId INTEGER PRIMARY KEY, dataType, algType, count NUMERIC, opType",
    "COMMUNICATION_TASK_INFO": "name, globalTaskId, taskType, planeId, groupName, notifyId, "
    "rdmaType, srcRank, dstRank, transportType, size, dataType, linkType, opId",
    "ACC_PMU": "accId, readBwLevel, writeBwLevel, readOstLevel, writeOstLevel, "
    "timestampNs NUMERIC, deviceId",
    "LLC": "deviceId, llcId, timestampNs, hitRate REAL, throughput, mode",
    "RANK_DEVICE_MAP": "rankId, deviceId",
    "HOST_INFO": "hostUid TEXT, hostName TEXT",
}
_INDEXES = ("TASK (startNs, globalTaskId)", "COMMUNICATION_TASK_INFO (globalTaskId)")
_WORDS = (
    *("Enqueue", "Dequeue@aclnnMatmul", "aclnnMatmul", "launch", "KERNEL_AICORE", "AI_CORE"),
    *("MatMul", "ND", "FLOAT16", '"4096,1024;1024,1024"', "group_name_0", "SDMA", "Memcpy"),
    *("hcom_allReduce_", "MESH-RING", "read", "aic_mac_time"),
)
_NAMES = 500
_OPS, _FRAMES, _KERNELS, _COLLECTIVES = (n << 28 for n in range(1, 5))
_PID, _NONE = 2_400_100, 2**32 - 1
_KERNELS_PER_COLLECTIVE = 48


def create_table(connection: sqlite3.Connection, table: str, columns: str) -> None:
    """A column without a type is an integer."""
    typed = (name if " " in name else f"{name} INTEGER" for name in columns.split(", "))
    connection.execute(f"CREATE TABLE {table} ({', '.join(typed)})")


def _inserts() -> Iterator[tuple[str, int, str, str]]:
    """A table, its rows for each kernel, their values and a condition.

    Kernel i is launched at time t, and k counts its rows.
    """
    word = {text: key for key, text in enumerate(_WORDS)}
    main, queue = (_PID << 32 | tid for tid in (_PID, _PID + 1))
    name, group = f"(i * 7 + k) % {_NAMES}", word["group_name_0"]
    collective, queue_id = f"i % {_KERNELS_PER_COLLECTIVE} = 0", "(1 << 33) + i"
    shapes = ", ".join(str(word[text]) for text in ("ND", "FLOAT16", '"4096,1024;1024,1024"'))
    nested = "t + 900 * k, t + 40000 - 900 * k"
    for table, rows, values, *condition in (
        ("PYTORCH_API", 7, f"{nested}, {main}, NULL, {_FRAMES} + {name}{', NULL' * 5}, 50003"),
        (
            "PYTORCH_API",
            4,
            f"t + 9000 + 900 * k, t + 30000 - 900 * k, {main}, iif(k = 3, 3 * i, NULL), "
            f"{_OPS} + {name}, i, 0, {word['FLOAT16']}, {word['ND']}, iif(k = 0, i, NULL), 50001",
        ),
        (
            "PYTORCH_API",
            2,
            f"t + 15000 + 9000 * k, t + 18000 + 25000 * k, {main} + k, 3 * i + 1 + k, "
            f"k{', NULL' * 5}, 50002",
        ),
        ("CONNECTION_IDS", 3, f"3 * i + k, iif(k = 0, 4 * i + 1, {queue_id})"),
        ("PYTORCH_CALLCHAINS", 25, f"i, {_FRAMES} + {name}, k"),
        (
            "CANN_API",
            4,
            f"t + 25000 + 900 * k, t + 42000 - 900 * k, 20000, {queue}, 4 * i + k, "
            f"iif(k = 1, {word['launch']}, {word['aclnnMatmul']})",
        ),
        (
            "TASK",
            3,
            f"t + 50000 + 9000 * k, t + 58000 + 9000 * k + (k = 0) * (i * 7919 % 30000), 0, "
            f"iif(k, 4 * (i - i % {_KERNELS_PER_COLLECTIVE}) + 2, 4 * i + 1), 3 * i + k, {_PID}, "
            f"iif(k, {word['SDMA']}, {word['KERNEL_AICORE']}), iif(k, k, {_NONE}), "
            f"iif(k, 4, 2), i % 65536, {_NONE}",
        ),
        (
            "COMPUTE_TASK_INFO",
            1,
            f"{_KERNELS} + {name}, 3 * i, 24, 0, {word['AI_CORE']}, {word['MatMul']}, "
            f"{shapes}, {shapes}",
        ),
        ("TASK_PMU_INFO", 27, f"3 * i, {word['aic_mac_time']}, i * k % 9000"),
        (
            "COMMUNICATION_TASK_INFO",
            2,
            f"{_COLLECTIVES} + i - i % {_KERNELS_PER_COLLECTIVE}, 3 * i + 1 + k, {word['Memcpy']}, "
            f"i % 8, {group}, 0, 65535, 0, 1, 0, 2064384, 3, 1, i - i % {_KERNELS_PER_COLLECTIVE}",
        ),
        (
            "COMMUNICATION_OP",
            1,
            f"{_COLLECTIVES} + i, t + 59000, t + 2000000, 4 * i + 2, {group}, i, 3, "
            f"{word['MESH-RING']}, 4097000, {word['hcom_allReduce_']}",
            collective,
        ),
        ("STRING_IDS", 1, f"{_COLLECTIVES} + i, 'hcom_allReduce__271_' || i || '_1'", collective),
        ("ACC_PMU", 4, "k, i % 7, i % 5, i % 3, k, t, 0"),
        ("LLC", 1, f"0, 0, t, i % 997 / 10.0, i * 7919, {word['read']}", "i % 8 = 0"),
    ):
        yield table, rows, values, condition[0] if condition else "1"


def write_generated(path: Path, kernels: int) -> None:
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        for table, columns in SCHEMA.items():
            create_table(connection, table, columns)
        names = [
            (first + number, f"{prefix}{number}")
            for first, prefix in ((_OPS, "aten::op"), (_FRAMES, "model.py: f"), (_KERNELS, "Mm"))
            for number in range(_NAMES)
        ]
        connection.executemany("INSERT INTO STRING_IDS VALUES (?, ?)", [*enumerate(_WORDS), *names])
        connection.execute("INSERT INTO RANK_DEVICE_MAP VALUES (0, 0)")
        connection.execute("INSERT INTO HOST_INFO VALUES ('1', 'synthetic')")
        for table, rows, values, condition in _inserts():
            connection.execute(
                f"""WITH RECURSIVE launches(i, t) AS (
                    SELECT 0, 1750000000000000000 UNION ALL
                    SELECT i + 1, t + 50000 + i * 31 % 900 FROM launches LIMIT {kernels}
                ), repeats(k) AS (VALUES {", ".join(f"({k})" for k in range(rows))})
                INSERT INTO {table} SELECT {values} FROM launches CROSS JOIN repeats
                WHERE {condition}"""
            )
        for number, columns in enumerate(_INDEXES):
            connection.execute(f"CREATE INDEX index{number} ON {columns}")
