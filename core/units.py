"""Numbers with their units."""

_TIME_UNITS = ((10**9, "s"), (10**6, "ms"), (10**3, "µs"), (1, "ns"))


def exact_time(ns: int) -> str:
    """Every digit, in groups: `6 s 731 ms 179 µs 458 ns`. Groups that are zero are left out."""
    parts, rest = [], abs(ns)
    for size, unit in _TIME_UNITS:
        count, rest = divmod(rest, size)
        if count:
            parts.append(f"{count:,} {unit}")
    return ("-" if ns < 0 else "") + (" ".join(parts) or "0 ns")


def short_time(ns: float) -> str:
    """One unit, and at most three decimals."""
    size, unit = next((pair for pair in _TIME_UNITS if abs(ns) >= pair[0]), _TIME_UNITS[-1])
    return f"{ns / size:,.3f}".rstrip("0").rstrip(".") + f" {unit}"


def change_text(change_ns: float, baseline_ns: float = 0) -> str:
    """With its sign, and as a share of the baseline if there is one."""
    share = f" ({change_ns / baseline_ns:+.1%})" if baseline_ns else ""
    return "+" * bool(change_ns > 0) + short_time(change_ns) + share


def byte_size(count: float) -> str:
    for unit in ("B", "kB", "MB", "GB"):
        if count < 999.95 or unit == "GB":
            break
        count /= 1000
    return f"{count:,.0f} B" if unit == "B" else f"{count:,.1f} {unit}"


def plain_number(value: float) -> str:
    """All the digits that a float has."""
    return f"{value:,.0f}" if value.is_integer() and abs(value) < 1e16 else f"{value:,}"
