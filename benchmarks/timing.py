"""Times work in this process."""

import time
from collections.abc import Callable
from statistics import median

RUNS = 5


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def usual_seconds(work: Callable[[], object]) -> float:
    return median(seconds(work) for _ in range(RUNS))


def milliseconds_text(duration: float) -> str:
    return f"{duration * 1000:,.{int(duration < 0.01)}f} ms"


def print_heading(*titles: str, text_columns: int = 2) -> None:
    """Of a Markdown table, with the figures set right."""
    print()
    print_row(*titles)
    print("|" + "---|" * text_columns + "--:|" * (len(titles) - text_columns))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
