"""The names of a kernel's PMU counters, as column ids."""

import re

_DATABASE_NAMES = {"aic_total_time": "aicore_time", "aiv_total_time": "aiv_time"}
_COUNTER = re.compile(
    r"(aic|aiv|aicore|cube|mac|vec|vector|scalar|mte\d|fixpipe|icache|l[012][abc]?|ub|main_mem)_.*"
    r"|total_cycles|memory_bound"
)


def counter_id(name: str) -> str | None:
    """For a CSV heading or a name in a database. None if it is no counter's."""
    words = "_".join(re.findall(r"[a-z0-9]+", name.lower().replace("%", " percent")))
    words = re.sub(r"_time(_u?s)?$", "_time", words)
    words = _DATABASE_NAMES.get(words, words)
    return words + "_ns" * words.endswith("_time") if _COUNTER.fullmatch(words) else None


def is_time(counter: str) -> bool:
    return counter.endswith("_ns")
