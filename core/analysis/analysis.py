"""One registered table: what it needs, and how it is computed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial

from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import Platform
from lanescope.core.analysis.subject import Subject
from lanescope.core.errors import RefusedError
from lanescope.core.tables.table import Table
from lanescope.core.text import Translate, catalog
from lanescope.core.trace.details import SourceChangedError

ASCEND, ACCELERATED = (Platform.ASCEND,), (Platform.ASCEND, Platform.GPU)


class Group(Enum):
    """In the order of the list. Its title is the text `group.<name in lower case>`."""

    STATISTICS = auto()
    OPERATORS = auto()
    MEMORY = auto()
    EXPERT = auto()
    FTRACE = auto()
    SERVING = auto()


@dataclass(frozen=True)
class Analysis:
    """Its texts are `analysis.<id>.` and then `title`, `tip` (what it means), `needs` (how to
    collect its data) and, optionally, `empty`. On a GPU trace, `analysis.<id>.gpu.` comes first.
    """

    id: str
    group: Group
    # Within the group.
    place: int
    compute: Callable[[Request], Table]
    # Whether the subject has the data. It must be quick.
    has_data: Callable[[Subject], bool]
    # Where it is listed, with or without data. With none, it is listed wherever there is data.
    platforms: tuple[Platform, ...] = ()
    # The choices of each option; the first is the default. Texts are `option.<id>.<choice>`.
    options: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # False if it is the same for every device of a rank.
    is_per_device: bool = True
    # Such a table has a dock of its own, which asks for the chip.
    needs_chip: bool = False
    # For a table that the input itself defines, in place of its texts.
    own_texts: Callable[[str, Translate], str] | None = None

    def is_listed(self, subject: Subject) -> bool:
        return subject.platform in self.platforms if self.platforms else self.has_data(subject)

    def applies(self, subject: Subject) -> bool:
        return self.is_listed(subject) and self.has_data(subject)

    def text(self, part: str, platform: Platform, translate: Translate) -> str:
        if self.own_texts:
            return self.own_texts(part, translate)
        owners = [f"{self.id}.gpu"] * (platform == Platform.GPU) + [self.id, "any"]
        keys = (f"analysis.{owner}.{part}" for owner in owners)
        return translate(next(key for key in keys if key in catalog("en")))

    def table(self, request: Request) -> Table:
        """Raises RefusedError, naming the file at fault or the data that is missing."""
        subject, path = request.subject, request.subject.indexed.source.path
        if not self.applies(subject):
            raise RefusedError.no_data(path, self.id, partial(self.text, "needs", subject.platform))
        defaults = {option: choices[0] for option, choices in self.options.items()}
        try:
            return self.compute(replace(request, options={**defaults, **request.options}))
        except SourceChangedError as error:
            raise RefusedError(path, "changed_since") from error
