"""Points and ranges of time that the user has marked."""

import secrets
from dataclasses import dataclass, field


@dataclass(eq=False)
class Marker:
    """On the timeline's clock."""

    start_ns: int
    end_ns: int
    name: str
    colour: int
    # The fingerprint of the rank that it is saved with.
    home: str
    id: str = field(default_factory=lambda: secrets.token_hex(6))
