"""The name that is offered for a file made of a tag."""

import re


def file_name(tag: str) -> str:
    return re.sub(r"[\W_]+", "_", tag)[:60].strip("_") or "tag"
