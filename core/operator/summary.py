"""What `info` says about an operator."""

from lanescope.core.operator.operator import Operator
from lanescope.core.text import english

_SECTIONS = ("info", "compute", "memory", "memory_tables", "occupancy", "roofline")
_FACTS = ("name", "soc", "op_type", "duration_us", "block_dim", "mix_block_dim")


def operator_summary(operator: Operator) -> dict[str, object]:
    facts = operator.info._asdict() if operator.info else {}
    return {
        "file": str(operator.source.path),
        "title": operator.source.title,
        **{name: facts.get(name) for name in _FACTS},
        "sections": list(filter(operator.has, _SECTIONS)),
        "notices": operator.notices(),
    }


def operator_facts(operator: Operator) -> list[tuple[str, str]]:
    summary = operator_summary(operator)
    rows = [
        (name, f"{round(fact, 3) if isinstance(fact, float) else fact}")
        for name in _FACTS
        if (fact := summary[name]) is not None
    ]
    rows.append(("sections", ", ".join(filter(operator.has, _SECTIONS)) or "–"))
    return [(english(f"info.operator.{name}"), value) for name, value in rows] + [
        (english("info.notice"), line) for line in operator.notices()
    ]
