"""The rules' patterns, names and thresholds."""

import tomllib
from functools import cache
from typing import Any

from lanescope.resources import FOLDER


@cache
def rule(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / "expert_rules.toml").read_text("utf-8"))[name]
