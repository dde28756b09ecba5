"""What a file's top-level keys mean for its index."""

from decimal import Decimal, InvalidOperation
from typing import Any

from lanescope.core.trace.indexer.builder import IndexBuilder
from lanescope.core.trace.schema import TIME_LIMIT
from lanescope.core.trace.trace_event.repair import decode_value

_KINETO_KEYS = {"schemaVersion", "deviceProperties", "computeProperties", "distributedInfo"}
_KINETO_2021_CATS = {
    b"Kernel": b"kernel",
    b"Runtime": b"cuda_runtime",
    b"Memcpy": b"gpu_memcpy",
    b"Memset": b"gpu_memset",
    b"Operator": b"cpu_op",
}


def apply(keys: dict[str, str], builder: IndexBuilder) -> None:
    manifest = builder.manifest
    manifest.file_info = keys
    distributed = _value(keys, "distributedInfo")
    rank = _whole(distributed.get("rank")) if isinstance(distributed, dict) else None
    manifest.rank = rank if rank is not None and rank >= 0 else None
    manifest.base_time_ns = _whole(_value(keys, "baseTimeNanoseconds"))
    if manifest.base_time_ns is None:
        manifest.base_time_ns = _whole(_value(keys, "beginningOfTime"), scale=1000)

    # Other producers use these plain words with their own meaning.
    catalog = builder.catalog
    tids = set(catalog.lane_keys["tid"].tolist()) - {-1}
    if _KINETO_KEYS & keys.keys() or any(catalog.strings.get(t)[:7] == b"stream " for t in tids):
        for old, new in _KINETO_2021_CATS.items():
            catalog.renamed_cats[catalog.strings.add(old)] = catalog.strings.add(new)


def _value(keys: dict[str, str], key: str) -> Any:
    try:
        return decode_value(keys.get(key, "null").encode())
    except (ValueError, RecursionError):
        return None


def _whole(value: Any, scale: int = 1) -> int | None:
    if not isinstance(value, Decimal | str):
        return None
    try:
        number = Decimal(value)
        return round(number * scale) if number.copy_abs() <= TIME_LIMIT else None
    except InvalidOperation:
        return None
