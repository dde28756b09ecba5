"""Which tables one device of a rank has the data for."""

from dataclasses import dataclass
from typing import NamedTuple

from lanescope.core.analysis.analysis import Analysis, Group
from lanescope.core.analysis.first_time import first_time
from lanescope.core.analysis.registry import listed
from lanescope.core.analysis.subject import Subject, subjects_of
from lanescope.core.trace.view.card import Card


class Offer(NamedTuple):
    analysis: Analysis
    has_data: bool


@dataclass(frozen=True)
class Survey:
    card: Card
    subject: Subject
    devices: list[str]
    offers: list[Offer]

    def best(self, wanted: str | Group) -> Offer | None:
        """What was asked for, even without data; else the first table that has some, if any."""
        fitting = [
            each for each in self.offers if wanted in (each.analysis.id, each.analysis.group)
        ]
        if not fitting and isinstance(wanted, Group) and wanted != Group.STATISTICS:
            return None
        with_data = [offer for offer in fitting or self.offers if offer.has_data]
        return next(iter(with_data or fitting), None)


def survey_of(card: Card, device: str | None) -> Survey:
    subjects = subjects_of(card.indexed, card.trace)
    subject = next((each for each in subjects if each.device == device), subjects[0])
    card = next((each for each in card.siblings if f"{each.device}" == subject.device), card)
    if not card.indexed.source.has_timeline:
        first_time(subject)  # here, so that the window need not wait for it
    offers = [
        Offer(each, each.has_data(subject)) for each in listed(subject) if not each.needs_chip
    ]
    return Survey(card, subject, [each.device for each in subjects if each.device], offers)
