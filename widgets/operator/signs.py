"""The colour of a difference."""

from lanescope.core.operator.model import Number


def sign_role(change: Number) -> str:
    """A role of the theme. As in tables, it tells the sign, and not whether that is good."""
    return ("rise" if change > 0 else "error") if change else "text"
