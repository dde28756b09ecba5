"""How much of the machine one indexing job may use. No value here changes a result."""

from dataclasses import dataclass

MEMORY_BUDGET = 2 << 30


@dataclass(frozen=True)
class Tuning:
    threads: int = 2
    memory_budget: int = MEMORY_BUDGET
    chunk_bytes: int = 8 << 20
    # Input for each partition of the spill.
    bucket_bytes: int = 128 << 20
