"""Small databases for tests."""

import sqlite3
from contextlib import closing

NO_ID = 2**32 - 1
PID = 700
# These hold keys into STRING_IDS, but tests give the text.
_TEXT_KEYS = {
    *("name", "taskType", "opType", "opName", "groupName", "algType", "message", "domainId"),
    *("stack", "type", "mode", "eventName", "inputDtypes"),
    *(side + kind for side in ("input", "output") for kind in ("Shapes", "DataTypes", "Formats")),
}


def write_tables(path, setup="", **tables):
    """Each table is a list of dicts, and has the columns that any of them has."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript(f"PRAGMA synchronous = OFF; {setup}")
        for table, rows in tables.items():
            columns = list(dict.fromkeys(column for row in rows for column in row))
            if stored := [f"`{column}`" for column in columns if column != "rowid"]:
                connection.execute(f"CREATE TABLE {table} ({', '.join(stored)})")
                connection.executemany(
                    f"INSERT INTO {table} (`{'`, `'.join(columns)}`) "
                    f"VALUES ({', '.join('?' * len(columns))})",
                    [list(map(row.get, columns)) for row in rows],
                )
    return path


def write_profile(path, setup="", **tables):
    keys = {}

    def stored(table, column, value):
        is_key = column in _TEXT_KEYS and not table.startswith(("ENUM", "META", "NPU_INFO"))
        if is_key and isinstance(value, str):
            return keys.setdefault(value, len(keys) << 28)
        return value

    tables = {
        table: [{key: stored(table, key, value) for key, value in row.items()} for row in rows]
        for table, rows in tables.items()
    }
    strings = [{"id": key, "value": text} for text, key in keys.items()]
    return write_tables(path, setup, STRING_IDS=strings, **tables)


def call(name, start, end, connection=None, tid=1, **more):
    thread = {"globalTid": PID << 32 | tid, "connectionId": connection}
    return {"name": name, "startNs": start, "endNs": end, **thread, **more}


def torch_call(name, start, end, connection=None, type=50001, **more):
    return call(name, str(start), str(end), connection, type=type, **more)


def task(number, start, end, connection=None, taskType="AI_CORE", **more):
    return {
        "startNs": start,
        "endNs": end,
        "deviceId": 3,
        "connectionId": connection,
        "globalTaskId": number,
        "globalPid": PID,
        "taskType": taskType,
        "contextId": NO_ID,
        "streamId": 2,
        "taskId": number,
        "modelId": NO_ID,
        **more,
    }


def info(number, name, **more):
    return {"globalTaskId": number, "name": name, **more}


def plane_task(number, kind, plane=0, group="g", **more):
    return {"globalTaskId": number, "taskType": kind, "planeId": plane, "groupName": group, **more}


def collective(name, start, end, connection=None, group="g", **more):
    times = {"startNs": start, "endNs": end}
    return {"opName": name, **times, "connectionId": connection, "groupName": group, **more}


def connections(*pairs):
    return [{"id": key, "connectionId": real} for key, real in pairs]


def files_under(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
